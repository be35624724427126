/* The work is done in the cast's frame. A point's advance is its offset along the cast, and its
 * height is its offset to the left of it.
 *
 *                    . - .       / b
 *                  /       \    /
 *     start ------|----+    |  /        The circle meets the edge's line at the point of its rim
 *                  \     `-x  /         that lies opposite the normal. That fixes the height of
 *                    ` - '  `/          x. If the edge does not reach that height, the circle
 *                           / a         meets the end of it that comes nearest.
 *
 * Where the cast grazes the edge, the moment of impact is ill-conditioned, and no formula could
 * give it accurately. But each step below is exact for advances and heights that are off by a few
 * roundings. So the circle is that near to touching, and was no deeper before. */
#include "scalar/impact.h"

#include "scalar/exact/dyadic.h"
#include "scalar/features.h"
#include "scalar/measure.h"

typedef struct framed_point {
    point point;
    double height;
} framed_point;

/* A smaller radius is raised to this, since it has too few digits to tell a face from a vertex. The
 * change is far below every error bound. */
#define LEAST_RADIUS 0x1p-1015

static point left_of(point unit) { return (point){0 - unit.y, unit.x}; }

static double length_of(const edge_search *search) {
    return offset_along(search->path.start, search->unit, search->path.end);
}

/* The normal at a vertex depends on height / radius. If both are tiny beside the vertex's offset,
 * the height's rounding error would swamp that ratio, so it is taken from an exact product. */
static framed_point into_cast_frame(const edge_search *search, point p) {
    const cast path = search->path;
    const double height = offset_along(path.start, left_of(search->unit), p);
    const double tiny = 0x1p-30 * (fabs(p.x - path.start.x) + fabs(p.y - path.start.y));
    if (path.radius == 0 || path.radius + fabs(height) > tiny || isinf(length_of(search)))
        return (framed_point){p, height};
    dyadic cross, length;
    bhi_dyadic_cross(&cross, path.start, path.end, path.start, p);
    bhi_dyadic_set(&length, length_of(search));
    return (framed_point){p, bhi_dyadic_ratio(&cross, &length)};
}

point normal_against(const edge_search *search, point a, point b) {
    const int turn = cross_sign(search->path.start, search->path.end, a, b);
    return turn ? normal_on_side(a, b, turn) : (point){0 - search->unit.x, 0 - search->unit.y};
}

/* The next two functions leave the fraction to impact_on_edge. */

static anchored_impact impact_on_vertex(const edge_search *search, framed_point corner,
                                        double radius) {
    const double sine = lesser(greater(corner.height / radius, -1), 1);
    const double cosine = sqrt((1 - sine) * (1 + sine));
    const point unit = search->unit, left = left_of(unit);
    const point back = {0 - cosine * unit.x - sine * left.x, 0 - cosine * unit.y - sine * left.y};
    return (anchored_impact){{.normal = direction((point){0, 0}, back), .point = corner.point},
                             corner.point,
                             -radius * cosine};
}

/* `height` lies between those of the two ends. Starting from the nearer one keeps a far vertex from
 * costing any accuracy. */
static anchored_impact impact_on_face(const edge_search *search, framed_point low,
                                      framed_point high, double height, point normal,
                                      double radius) {
    const bool from_low = height - low.height <= high.height - height;
    const framed_point from = from_low ? low : high, to = from_low ? high : low;
    const double rise = height - from.height, whole_rise = to.height - from.height;
    const double whole_run = offset_along(from.point, search->unit, to.point);
    const double share = lesser(greater(rise / whole_rise, 0), 1);
    const double run = share > DBL_MIN ? share * whole_run : rise * (whole_run / whole_rise);
    const point step = from_to(quarter(from.point), quarter(to.point));
    const point touched = {from.point.x + 4 * share * step.x, from.point.y + 4 * share * step.y};
    return (anchored_impact){{.normal = normal, .point = touched},
                             from.point,
                             run + radius * dot_product(normal, search->unit)};
}

/* Clamps an impact that rounding put before the cast's start or after its end. That end lies
 * between the true impact and the rounded one. The distance to an edge is convex along the way, so
 * the circle is within rounding of touching there too. */
static impact clamp_impact(const edge_search *search, point a, point b, bool at_start,
                           point normal) {
    const cast path = search->path;
    const point center = at_start ? path.start : path.end;
    const feature nearest = feature_of_edge(a, b, center);
    const bool faces_it = path.radius > 0 && dot_product(nearest.away, normal) > 0 &&
                          dot_product(nearest.away, search->unit) <= 0;
    return (impact){at_start ? 0 : 1, faces_it ? nearest.away : normal,
                    .point = point_on_feature(&nearest, center)};
}

anchored_impact impact_on_edge(const edge_search *search, point a, point b) {
    const cast path = search->path;
    const int turn = cross_sign(path.start, path.end, a, b);
    /* The edge rises from `low` to `high`. If it is level, the cast comes to `low` first. */
    const bool a_is_low = turn ? turn > 0 : precedes(a, b) == precedes(path.start, path.end);
    const framed_point low = into_cast_frame(search, a_is_low ? a : b);
    const framed_point high = into_cast_frame(search, a_is_low ? b : a);
    const point normal = normal_against(search, a, b);
    const double radius = path.radius > 0 ? greater(path.radius, LEAST_RADIUS) : 0;
    const double height = -radius * dot_product(normal, left_of(search->unit));

    anchored_impact found;
    if (turn != 0 && low.height < height && height < high.height) {
        found = impact_on_face(search, low, high, height, normal, radius);
    } else {
        const framed_point corner = turn == 0 || height <= low.height ? low : high;
        /* A ray has no rim to give a normal, nor has a circle that only LEAST_RADIUS lets reach. */
        const bool is_round =
            radius > 0 && (radius == path.radius || fabs(corner.height) <= path.radius);
        found = is_round
                    ? impact_on_vertex(search, corner, radius)
                    : (anchored_impact){{.normal = normal, .point = corner.point}, corner.point, 0};
    }
    const double distance =
        offset_along(path.start, search->unit, found.anchor) + found.past_anchor;
    const double fraction = found.impact.fraction = distance / length_of(search);
    if (!(fraction >= 0 && fraction <= 1))
        found.impact = clamp_impact(search, a, b, fraction < 0, found.impact.normal);
    return found;
}
