/* The signed distance from a point to a small convex polygon, and the way out, by separating axes.
 */
#ifndef KERNELS_SEPARATE_H
#define KERNELS_SEPARATE_H

#include "kernels/wide_polygon.h"

/* A distance is off by COMPONENT_ERROR. Where a vertex is missed (see below), the centre is up to
 * 8uR + 8u|w| past the side that serves. That adds in quadrature to the side's separation, so it
 * counts in full only where |w| is about as small, and the second term is nothing. */
#define DISTANCE_ERROR (9 * REAL_EPSILON)

typedef struct wide_contact {
    wide distance;
    wide2 normal;
} wide_contact;

/* The axis of greatest separation: through a vertex, or along a side's normal. */
typedef struct wide_axis {
    mask at_vertex;
    wide2 direction; /* the offset from that vertex, or that normal */
    wide across;     /* the separation from that side */
} wide_axis;

static inline wide_axis make_axis(mask at_vertex, wide2 from_vertex, wide across, wide2 along) {
    return (wide_axis){at_vertex,
                       choose2(at_vertex, from_vertex, (wide2){along.y, negate(along.x)}), across};
}

static inline wide_contact contact_on(wide_axis axis) {
    const wide length = root(dot(axis.direction, axis.direction));
    const wide divisor = choose(axis.at_vertex, length, splat(1));
    return (wide_contact){choose(axis.at_vertex, length, axis.across),
                          {divide(axis.direction.x, divisor), divide(axis.direction.y, divisor)}};
}

/* The signed distance is the greatest separation along any axis. That axis runs through a vertex if
 * the centre is past both of its sides, and is otherwise the normal of a side that the centre
 * faces.
 *
 * Who faces what is judged by offsets from each vertex, not by comparing distances, so near ties
 * cannot mislead it. A vertex is chosen only when both components pass their error, and so never
 * wrongly. If it is missed, the centre is within an error of facing one of its sides, and no
 * farther from facing the nearer of the two. Three errors of leeway then admit that one, which
 * matters beside a needle's tip, where the farther side points the opposite way. */
KERNEL_INLINE wide_axis separate(const wide_polygon *shapes, wide2 p, wide reach, bool same) {
    const wide zero = splat(0), error = mul(reach, splat(COMPONENT_ERROR)),
               leeway = mul(error, splat(3));
    wide separation = splat(-REAL_INFINITY), k = zero;
    wide2 best_along = {zero, zero}, from_vertex = {zero, zero};
    mask at_vertex = mask_of(0);

    wide4 side = load_side(shapes, 0, same);
    wide2 offset = sub2(p, side.first);
    wide before_start = negate(dot(offset, side.second));
    for (size_t n = 0; n < shapes->side_count; n++, k = add(k, splat(1))) {
        const wide4 next = load_side(shapes, n + 1, same);
        const wide2 from_end = sub2(p, next.first);
        const wide across = cross(offset, side.second), past_end = dot(from_end, side.second);
        const wide before_next = negate(dot(from_end, next.second));

        const mask faces = less_equal(maximum(before_start, past_end), leeway);
        const mask better = if_side(shapes, k, both(faces, less(separation, across)), same);
        separation = choose(better, across, separation);
        best_along = choose2(better, side.second, best_along);

        const mask past_both =
            if_side(shapes, k, less(error, minimum(past_end, before_next)), same);
        from_vertex = choose2(past_both, from_end, from_vertex);
        at_vertex = either(at_vertex, past_both);

        side = next;
        offset = from_end;
        before_start = before_next;
    }
    return make_axis(at_vertex, from_vertex, separation, best_along);
}

/* An axis, and how far from the radius the distance along it must be for the hit to stand:
 * infinitely far, in the lanes where the axis itself may be wrong. */
typedef struct bounded_axis {
    wide_axis axis;
    wide error;
} bounded_axis;

static inline wide error_of(wide reach, mask stands) {
    return choose(stands, mul(reach, splat(DISTANCE_ERROR)), splat(REAL_INFINITY));
}

KERNEL_INLINE void put_circles(const tile *in, size_t row, const bounded_axis *best,
                               leftovers *undecided) {
    const wide_contact found = contact_on(best->axis);
    const wide2 p = load2(in->x + row, in->y + row);
    const wide radius = load(in->radius + row);
    if (in->values[DEPTH]) {
        store(in->values[DEPTH] + row, sub(radius, found.distance));
        store(in->values[NORMAL_X] + row, found.normal.x);
        store(in->values[NORMAL_Y] + row, found.normal.y);
        store(in->values[CONTACT_X] + row, sub(p.x, mul(radius, found.normal.x)));
        store(in->values[CONTACT_Y] + row, sub(p.y, mul(radius, found.normal.y)));
    }
    const wide overlap = sub(add(radius, splat(in->margin)), found.distance);
    const mask sure = less(best->error, absolute(overlap));
    put_lanes(in->hits, row, bits_of(less(splat(0), overlap)));
    put_lanes(undecided->bits, row, all_but(both(is_valid_radius(radius), sure)));
}

#endif
