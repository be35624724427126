/* A convex outline that is grown by R gains a rim. That is a strip on each edge, and a sector at
 * each vertex, between the strips on either side of it:
 *
 *         +--------------+-.
 *         |    strip     |   \  sector
 *         +--------------+---+
 *              core      |   |
 *
 * On any other outline these pieces may overlap, and there is no such formula. */
#include "src/shapes/toolkit/round_moments.h"

#define PI 3.14159265358979323846

/* A rectangle and two half discs, about the middle. With no length, it is a disc. */
static moments capsule_moments(double length, double radius, moments core) {
    const double strip = radius * length, disc = PI * radius * radius;
    core.area = 2 * strip + disc;
    core.inertia = strip * length * length / 6 + PI / 4 * strip * strip +
                   2 * strip * radius * radius + disc * radius * radius / 2;
    return core;
}

static point times(double factor, point v) { return (point){factor * v.x, factor * v.y}; }
static point in_units(point p, double unit) { return (point){p.x / unit, p.y / unit}; }

/* Sums about the core's centre. They are measured in a unit near the shape's size, and those of the
 * rim are divided by R. So none overflows or vanishes, whatever the sizes are. */
typedef struct rim_sums {
    double area, polar;
    point first;
    double core_area;
} rim_sums;

/* The strip on an edge that has this middle, length and outward normal. */
static void add_strip(rim_sums *sums, point middle, double length, point normal, double radius) {
    const point center = plus(middle, times(radius / 2, normal));
    sums->area += length;
    sums->first = plus(sums->first, times(length, center));
    sums->polar +=
        length * (dot_product(center, center) + (length * length + radius * radius) / 12);
    sums->core_area += length * dot_product(middle, normal) / 2;
}

/* The sector at a vertex, where the outline turns from one unit vector to another. About that
 * vertex, an angle t has the area t R^2 / 2, the first moment (before - after) R^3 / 3, and the
 * polar moment t R^4 / 4. */
static void add_sector(rim_sums *sums, point corner, point before, point after, double radius) {
    const double area =
        atan2(fabs(cross_product(before, after)), dot_product(before, after)) * radius / 2;
    const point first = times(radius * radius / 3, from_to(after, before));
    sums->area += area;
    sums->first = plus(sums->first, plus(first, times(area, corner)));
    sums->polar +=
        area * (dot_product(corner, corner) + radius * radius / 2) + 2 * dot_product(first, corner);
}

static rim_sums sum_rim(const posed_shape *at, const moments *core, double unit) {
    const outline *shape = &at->shape;
    const point base = in_units(core->base, unit), offset = in_units(core->offset, unit);
    rim_sums sums = {0};
    for (vertex_id edge = first_vertex(shape); in_outline(shape, edge);
         edge = next_vertex(shape, edge)) {
        const point a = point_at(shape, edge), b = point_at(shape, next_in_ring(shape, edge));
        if (same_point(a, b))
            continue;
        const point start = from_to(offset, from_to(base, in_units(a, unit)));
        const point step = from_to(in_units(a, unit), in_units(b, unit)), along = direction(a, b);
        add_strip(&sums, plus(start, times(0.5, step)), dot_product(step, along),
                  normal_on_side(a, b, -shape->winding), at->radius / unit);
        add_sector(&sums, start, direction(distinct_neighbor(shape, edge, previous_in_ring), a),
                   along, at->radius / unit);
    }
    return sums;
}

static moments convex_moments(const posed_shape *at, box bounds, moments core) {
    const double size = greater(greater(size_of(bounds).x, size_of(bounds).y), at->radius);
    const double unit = ldexp(1, ilogb(lesser(size, DBL_MAX)));
    const rim_sums rim = sum_rim(at, &core, unit);

    /* The core's own area is the more accurate, unless it has overflowed or underflowed. */
    const double core_weight =
        isnormal(core.area) ? core.area / unit / at->radius
                            : greater(rim.core_area, 0) / greater(at->radius / unit, DBL_MIN);
    const point shift = in_units(rim.first, rim.area + core_weight);
    const double scale = at->radius * unit;
    core.area += rim.area * scale;
    core.inertia += (rim.polar - dot_product(shift, rim.first)) * scale * unit * unit;
    core.offset = plus(core.offset, times(unit, shift));
    return core;
}

moments grow_moments(const posed_shape *at, box bounds, moments core) {
    if (at->shape.kind == BH_KIND_CONVEX)
        return convex_moments(at, bounds, core);
    if (at->shape.kind == BH_KIND_FLAT && at->shape.ring_count == 1)
        return capsule_moments(distance_between(bounds.min, bounds.max), at->radius, core);
    core.area = core.inertia = NAN;
    return core;
}
