/* The boxes of a tile's polygons, one to a lane, and the error bounds that follow from them.
 *
 * Here and in the kernels that use this, the flag `one_polygon` says that the tile's form is
 * ONE_POLYGON. A hot loop passes it as a constant, so that the choice folds away. */
#ifndef KERNELS_WIDE_BOX_H
#define KERNELS_WIDE_BOX_H

#include "kernels/vector_backend.h"

/* The component of an offset w along or across an edge is off by under 8u |w|, and so by under 8uR,
 * where R is the reach. Of that, 4.5u come from the stored unit vector, u from w itself, and 2u
 * from the products and their sum. */
enum { COMPONENT_EPSILONS = 4 };
#define COMPONENT_ERROR (COMPONENT_EPSILONS * REAL_EPSILON)

typedef struct wide_box {
    wide2 min, max;
} wide_box;

/* Gives a polygon whose box holds the solid of another. For a container, that is the whole plane.
 */
static inline const polygon *around_solid(const polygon *target) {
    static const polygon plane = {.min = {-REAL_INFINITY, -REAL_INFINITY},
                                  .max = {REAL_INFINITY, REAL_INFINITY}};
    return target->outline.is_container ? &plane : target;
}

ALWAYS_INLINE wide_box load_some_boxes(const tile *pairs, size_t row, bool of_solids,
                                       bool one_polygon) {
    if (one_polygon) {
        const polygon *one = of_solids ? around_solid(pairs->polygon) : pairs->polygon;
        return (wide_box){splat2(one->min.x, one->min.y), splat2(one->max.x, one->max.y)};
    }
    const real *records[LANES];
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++) {
        const polygon *own = pairs->polygons[row + lane];
        records[lane] = (const real *)(of_solids ? around_solid(own) : own);
    }
    const wide4 corners = load_records(records, 0);
    return (wide_box){corners.first, corners.second};
}

ALWAYS_INLINE wide_box load_outline_boxes(const tile *pairs, size_t row, bool one_polygon) {
    return load_some_boxes(pairs, row, false, one_polygon);
}

/* Loads the boxes of the solids. No query is apart from a container's, or has a safe reach. */
ALWAYS_INLINE wide_box load_boxes(const tile *pairs, size_t row, bool one_polygon) {
    return !one_polygon && LIKELY(pairs->no_containers)
               ? load_outline_boxes(pairs, row, false)
               : load_some_boxes(pairs, row, true, one_polygon);
}

/* The same as reach_of, for each lane. */
static inline wide wide_reach(const wide_box *bounds, wide2 p) {
    return add(maximum(sub(p.x, bounds->min.x), sub(bounds->max.x, p.x)),
               maximum(sub(p.y, bounds->min.y), sub(bounds->max.y, p.y)));
}

/* The lanes whose circle lies wholly to one side of the box. This needs no error bound, since
 * rounding never carries a difference past a number that is representable. */
static inline mask apart_from_box(const wide_box *bounds, wide2 p, wide radius) {
    const wide2 before = sub2(bounds->min, p), past = sub2(p, bounds->max);
    return less(radius, maximum(maximum(before.x, past.x), maximum(before.y, past.y)));
}

static inline mask is_safe_reach(wide reach) {
    return both(less(splat(MIN_REACH), reach), less(reach, splat(MAX_REACH)));
}

static inline mask is_valid_radius(wide radius) {
    return both(less_equal(splat(0), radius), less_equal(radius, splat(REAL_MAX)));
}

#endif
