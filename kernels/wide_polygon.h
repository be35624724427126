/* Small convex polygons, one to a lane. `same` says that all lanes have the tile's one polygon.
 *
 * In the bounds, u is REAL_EPSILON / 2, and R is the reach (see polygon.h), which is at least the
 * length of any offset w from a vertex and at most 2 (|d| + the diameter). */
#ifndef KERNELS_WIDE_POLYGON_H
#define KERNELS_WIDE_POLYGON_H

#include "kernels/verdicts.h"

/* w's component along or across a side is off by under 8uR: 4.5u from the stored unit vector, u
 * from w itself, and 2u from the products and their sum. */
#define COMPONENT_ERROR (4 * REAL_EPSILON)

/* The polygons of one vector of pairs. */
typedef struct wide_polygon {
    wide2 min, max;
    wide side_limit;
    uint32_t side_count; /* the most in any lane */
    const real *sides[LANES];
} wide_polygon;

KERNEL_INLINE void load_polygons(wide_polygon *shapes, const tile *pairs, size_t row, bool same) {
    if (same) {
        const polygon *one = pairs->polygon;
        shapes->min = splat2(one->min.x, one->min.y);
        shapes->max = splat2(one->max.x, one->max.y);
        shapes->side_limit = splat(one->side_limit);
        shapes->side_count = one->side_count;
        for (size_t lane = 0; lane < LANES; lane++)
            shapes->sides[lane] = (const real *)one->sides;
        return;
    }
    const real *records[LANES];
    uint32_t most = 0;
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++) {
        const polygon *own = pairs->polygons[row + lane];
        records[lane] = (const real *)own;
        shapes->sides[lane] = (const real *)own->sides;
        most = own->side_count > most ? own->side_count : most;
    }
    const wide4 box = load_records(records, 0);
    shapes->min = box.first;
    shapes->max = box.second;
    shapes->side_limit = load_records(records, 4).first.x;
    shapes->side_count = most;
}

/* The start and the direction of side k. */
KERNEL_INLINE wide4 load_side(const wide_polygon *shapes, size_t k, bool same) {
    if (!same)
        return load_records(shapes->sides, 4 * k);
    const real *own = shapes->sides[0] + 4 * k;
    return (wide4){splat2(own[0], own[1]), splat2(own[2], own[3])};
}

/* Drops the lanes whose polygon has fewer sides than k + 1. */
KERNEL_INLINE mask if_side(const wide_polygon *shapes, wide k, mask m, bool same) {
    return same ? m : both(m, less(k, shapes->side_limit));
}

static inline wide reach_from(const wide_polygon *shapes, wide2 p) {
    return add(maximum(sub(p.x, shapes->min.x), sub(shapes->max.x, p.x)),
               maximum(sub(p.y, shapes->min.y), sub(shapes->max.y, p.y)));
}

/* Exact, since rounding never carries a difference past a number that is representable. */
static inline mask apart_from_box(const wide_polygon *shapes, wide2 p, wide radius) {
    const wide2 before = sub2(shapes->min, p), past = sub2(p, shapes->max);
    return less(radius, maximum(maximum(before.x, past.x), maximum(before.y, past.y)));
}

static inline mask is_in_range(wide reach) {
    return both(less(splat(MIN_REACH), reach), less(reach, splat(MAX_REACH)));
}

/* The lanes that the bounds hold for. */
static inline mask is_ordinary(const wide_polygon *shapes, wide reach) {
    return both(is_in_range(reach), less(splat(0), shapes->side_limit));
}

static inline mask is_valid_radius(wide radius) {
    return both(less_equal(splat(0), radius), less_equal(radius, splat(REAL_MAX)));
}

#endif
