/* Barycentric weights for the hits of a tile. Nothing here is fused, so every backend gets the same
 * bits and leaves the same rows to the reference. */
#ifndef KERNELS_WEIGHTS_H
#define KERNELS_WEIGHTS_H

#include "kernels/triangles.h"

/* Plain areas are good enough except on slivers, so try them, and see how far the weighted corners
 * fall from the point. That residual, in x plus in y, is itself computed to 3 epsilons of the
 * diameter, and the weights sum to 1 within 2; with 10 more allowed, the promised 16 hold. */
#define RESIDUAL_LIMIT (10 * REAL_EPSILON)

static inline wide extent_of(wide a, wide b, wide c) {
    return sub(maximum(a, maximum(b, c)), minimum(a, minimum(b, c)));
}

static inline mask is_clean(wide area, wide noise) {
    return either(equal(area, splat(0)), less(noise, area));
}

static void weigh_hits(const tile *pairs) {
    const tile in = *pairs;
    leftovers referred;
    clear_leftovers(&referred, in.count);

    for (size_t row = 0; row < in.count; row += LANES) {
        const unsigned hits = lanes_at(in.hits, row);
        const mask hit = mask_of(hits);
        const wide_triangle t = load_triangles(&in, row, form_of(&in));
        const wide2 p = load2(in.x + row, in.y + row);
        const wide2 a = sub2(t.a, p), b = sub2(t.b, p), c = sub2(t.c, p);

        const wide area_a = absolute(cross(b, c)), area_b = absolute(cross(c, a));
        const wide area_c = absolute(cross(a, b)), total = add(add(area_a, area_b), area_c);
        const wide of_a = divide(area_a, total), of_b = divide(area_b, total);
        const wide of_c = divide(area_c, total);
        store(in.values[0] + row, choose(hit, of_a, splat(REAL_NAN)));
        store(in.values[1] + row, choose(hit, of_b, splat(REAL_NAN)));
        store(in.values[2] + row, choose(hit, of_c, splat(REAL_NAN)));

        const wide2 residual = {add(add(mul(of_a, a.x), mul(of_b, b.x)), mul(of_c, c.x)),
                                add(add(mul(of_a, a.y), mul(of_b, b.y)), mul(of_c, c.y))};
        const wide extent = maximum(extent_of(a.x, b.x, c.x), extent_of(a.y, b.y, c.y));
        const mask in_range = both(less(splat(MIN_REACH), extent), less(extent, splat(MAX_REACH)));
        const mask close = less(add(absolute(residual.x), absolute(residual.y)),
                                mul(extent, splat(RESIDUAL_LIMIT)));

        /* On an edge, the opposite weight must be 0 and not mere noise: its value may be NaN. */
        const wide noise = mul(mul(extent, extent), splat(5 * REAL_EPSILON));
        const mask clean =
            both(is_clean(area_a, noise), both(is_clean(area_b, noise), is_clean(area_c, noise)));
        put_lanes(referred.bits, row, hits & all_but(both(in_range, both(close, clean))));
    }

    for (set_bits lane = set_bits_of(referred.bits, in.count); next_bit(&lane);)
        refer_weights(pairs, lane.row);
}

#endif
