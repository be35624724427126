/* Points in polygons. Lanes whose polygon is not small and convex go on to chains.h. */
#ifndef KERNELS_POLYGON_POINTS_H
#define KERNELS_POLYGON_POINTS_H

#include "kernels/chains.h"
#include "kernels/grid.h"

/* Says whether it left any lane that has sides. */
KERNEL_INLINE bool filter_points(const tile *pairs, leftovers *undecided, bool same) {
    const tile in = *pairs;
    unsigned any_sides = 0;
    for (size_t row = 0; row < in.count; row += LANES) {
        wide_polygon shapes;
        load_polygons(&shapes, &in, row, same);
        const wide2 p = load2(in.x + row, in.y + row);
        const mask apart = apart_from_box(&shapes, p, splat(0));
        if (!all_but(apart) || shapes.side_count == 0) {
            put_lanes(undecided->bits, row, all_but(apart));
            continue;
        }

        wide separation = splat(-REAL_INFINITY), k = splat(0);
        for (size_t n = 0; n < shapes.side_count; n++, k = add(k, splat(1))) {
            const wide4 edge = load_side(&shapes, n, same);
            const wide across = quick_cross(sub2(p, edge.first), edge.second);
            separation = same ? maximum(separation, across)
                              : choose(if_side(&shapes, k, less(separation, across), same), across,
                                       separation);
        }
        const wide reach = reach_from(&shapes, p), error = mul(reach, splat(COMPONENT_ERROR));
        const mask sure = both(is_ordinary(&shapes, reach), less(error, absolute(separation)));
        put_lanes(in.hits, row, bits_of(both(sure, less(separation, splat(0)))));
        const unsigned left = all_but(either(sure, apart));
        put_lanes(undecided->bits, row, left);
        any_sides |= left & bits_of(less(splat(0), shapes.side_limit));
    }
    return any_sides != 0;
}

static void settle_grid_points(const tile *pairs, leftovers *undecided, bool same) {
    for (size_t row = 0; next_vector(undecided, pairs->count, &row); row += LANES) {
        wide_polygon shapes;
        load_polygons(&shapes, pairs, row, same);
        const wide2 p = load2(pairs->x + row, pairs->y + row);
        const grid_verdict exact = settle_on_grid(&shapes, p, splat(0), pairs->boundary, same);
        settle_lanes(pairs, undecided, row, exact.settled, exact.hits);
    }
}

static void settle_point(const tile *pairs, size_t row) {
    const polygon *target = polygon_at(pairs, row);
    if (target->side_count) {
        refer_point_in_polygon(pairs, row);
        return;
    }
    const vertex p = {pairs->x[row], pairs->y[row]};
    put_bit(pairs->hits, row, is_inside(cross_polygon(target, p), pairs->boundary));
}

static void points_in_polygons(const tile *pairs) {
    leftovers undecided;
    clear_leftovers(&undecided, pairs->count);
    const bool any_sides = pairs->polygon ? filter_points(pairs, &undecided, true)
                                          : filter_points(pairs, &undecided, false);
    if (any_sides && pairs->boundary != BH_HALF_OPEN)
        settle_grid_points(pairs, &undecided, pairs->polygon != NULL);
    for (set_bits lane = set_bits_of(undecided.bits, pairs->count); next_bit(&lane);)
        settle_point(pairs, lane.row);
}

#endif
