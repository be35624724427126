/* Settling points and circles against small convex polygons, in vector lanes, where all the numbers
 * lie on a coarse grid: pixels, tiles, a navigation mesh. There, touching is common. */
#ifndef KERNELS_GRID_H
#define KERNELS_GRID_H

#include "kernels/exact_lanes.h"
#include "kernels/wide_polygon.h"

/* Adding size * GRID_ROUNDER to a number, and taking it away again, leaves a multiple of some g
 * with size <= 2^11 g in float, or 2^25 g in double. If the reach and the radius are within `size`,
 * and every number is such a multiple, then offsets and edges are at most 2 * size long, and so
 * their dot and cross products are exact. The limits keep those products fit to be factors. */
#if BH_BITS == 32
#define GRID_ROUNDER 0x1p14F
#define MIN_GRID_SIZE 0x1p-6F
#define MAX_GRID_SIZE 0x1p28F
#else
#define GRID_ROUNDER 0x1p29
#define MIN_GRID_SIZE 0x1p-190
#define MAX_GRID_SIZE 0x1p240
#endif

static inline mask on_grid(wide value, wide rounder) {
    return equal(sub(add(value, rounder), rounder), value);
}

static inline mask on_grid2(wide2 p, wide rounder) {
    return both(on_grid(p.x, rounder), on_grid(p.y, rounder));
}

typedef struct grid_verdict {
    unsigned settled, hits;
} grid_verdict;

/* Is the signed distance at most the radius or, if open, below it? */
KERNEL_INLINE grid_verdict settle_on_grid(const wide_polygon *shapes, wide2 p, wide radius,
                                          bh_boundary boundary, bool same) {
    const wide zero = splat(0), reach = reach_from(shapes, p), size = maximum(radius, reach);
    const wide rounder = mul(size, splat(GRID_ROUNDER));
    const mask fits = both(less(splat(MIN_GRID_SIZE), size), less(size, splat(MAX_GRID_SIZE)));
    mask exact = both(both(fits, is_ordinary(shapes, reach)),
                      both(on_grid2(p, rounder), on_grid(radius, rounder)));
    if (!bits_of(exact))
        return (grid_verdict){0, 0};

    /* A centre outside is nearest to the side that it faces, if there is one, or else to a vertex.
     */
    wide most_across = splat(-REAL_INFINITY), to_vertex = splat(REAL_INFINITY), k = zero;
    wide faced_across = splat(-1), faced_length = zero;
    for (size_t n = 0; n < shapes->side_count; n++, k = add(k, splat(1))) {
        const mask own = less(k, shapes->side_limit);
        const wide2 start = load_side(shapes, n, same).first,
                    end = load_side(shapes, n + 1, same).first;
        const wide2 edge = sub2(end, start), offset = sub2(p, start);
        const wide across = quick_cross(offset, edge), along = quick_dot(offset, edge);
        const wide length = quick_dot(edge, edge);

        const mask faces =
            both(both(own, less_equal(zero, across)), both(less(zero, along), less(along, length)));
        faced_across = choose(faces, across, faced_across);
        faced_length = choose(faces, length, faced_length);
        most_across = choose(own, maximum(most_across, across), most_across);
        to_vertex = choose(own, minimum(to_vertex, quick_dot(offset, offset)), to_vertex);
        exact = both(exact, either(on_grid2(start, rounder), less_equal(shapes->side_limit, k)));
    }

    const wide squared = mul(radius, radius);
    const wide excess = choose(less_equal(zero, faced_across),
                               compare_products(faced_across, faced_across, squared, faced_length),
                               sub(to_vertex, squared));
    const mask near = boundary == BH_CLOSED ? less_equal(excess, zero) : less(excess, zero);
    return (grid_verdict){bits_of(exact), bits_of(either(less(most_across, zero), near))};
}

#endif
