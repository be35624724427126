/* The filter for many points in one triangle. In the bounds, u is REAL_EPSILON / 2. */
#ifndef KERNELS_ONE_TRIANGLE_H
#define KERNELS_ONE_TRIANGLE_H

#include "kernels/verdicts.h"

/* The barycentric coordinates of b and c are linear in p - a. */
typedef struct barycentric_map {
    wide2 a, to_b, to_c;
    wide b_at_zero, c_at_zero; /* to do without the subtraction, where that is `folded` in */
    wide bound;
    bool folded;
} barycentric_map;

/* With b and c as offsets from a, let
 *
 *     width = |b.x| + |c.x|,  height = |b.y| + |c.y|,  k = width * height / |b x c| >= 1.
 *
 * b x c is off by 4uk of itself, and each coefficient by 2u more; applying them adds 3u to each
 * product. Let s = |wb| + |wc|. As p - a = wb * b + wc * c, the four products come to at most 2ks.
 * So wb and wc together are off by (4uk + 10uk) s, and the third coordinate by 2u (1 + s) more.
 * Where the least coordinate m is negative, s <= 1 + 4|m|; elsewhere s <= 1. Hence m is off by
 * under
 *
 *     B (1 + 4|m|),  with B = 20uk.
 *
 * While B <= 1/64, a computed m beyond B has the right sign. Thinner slivers, and extreme sizes,
 * take the other filter. */
#define COORDINATE_ERROR (10 * REAL_EPSILON)

/* Folding a in rounds terms of the size of j = (|a.x| height + |a.y| width) / |area| five times:
 * that adds 5uj to wb and wc together, and so to the third. It is done while B grows at most
 * eightfold. */
#define FOLDING_ERROR (3 * REAL_EPSILON)

static bool make_barycentric_map(const vertex corners[3], barycentric_map *map) {
    const vertex a = corners[0];
    const vertex b = {corners[1].x - a.x, corners[1].y - a.y};
    const vertex c = {corners[2].x - a.x, corners[2].y - a.y};
    const real area = b.x * c.y - b.y * c.x;
    const vertex to_b = {c.y / area, -c.x / area}, to_c = {-b.y / area, b.x / area};

    const double width = fabs((double)b.x) + fabs((double)c.x);
    const double height = fabs((double)b.y) + fabs((double)c.y);
    const double plain = COORDINATE_ERROR * width * height / fabs((double)area);
    const double folding = FOLDING_ERROR *
                           (fabs((double)a.x) * height + fabs((double)a.y) * width) /
                           fabs((double)area);
    const bool folded = folding < 7 * plain;
    const double bound = folded ? plain + folding : plain;
    *map = (barycentric_map){splat2(a.x, a.y),
                             splat2(to_b.x, to_b.y),
                             splat2(to_c.x, to_c.y),
                             splat(-a.x * to_b.x - a.y * to_b.y),
                             splat(-a.x * to_c.x - a.y * to_c.y),
                             splat((real)bound),
                             folded};
    return bound <= 1.0 / 64 && lesser(width, height) > MIN_REACH && width + height < MAX_REACH;
}

/* NaN if the point is not finite, or so far outside that something overflows. */
KERNEL_INLINE wide least_coordinate(const barycentric_map *map, wide2 p, bool folded) {
    const wide2 offset = sub2(p, map->a), to_b = map->to_b, to_c = map->to_c;
    const wide of_b = folded ? mul_add(p.x, to_b.x, mul_add(p.y, to_b.y, map->b_at_zero))
                             : quick_dot(offset, to_b);
    const wide of_c = folded ? mul_add(p.x, to_c.x, mul_add(p.y, to_c.y, map->c_at_zero))
                             : quick_dot(offset, to_c);
    return minimum(minimum(of_b, of_c), sub(sub(splat(1), of_b), of_c));
}

enum { BLOCK = 16 * LANES }; /* rows between looks for an undecided lane */

KERNEL_INLINE void filter_blocks(const tile *pairs, size_t end, const barycentric_map *map,
                                 leftovers *undecided, bool folded) {
    const real *x = pairs->x, *y = pairs->y;
    uint8_t *hits = pairs->hits;
    for (size_t block = 0; block < end; block += BLOCK) {
        wide closest = splat(REAL_INFINITY);
#pragma GCC unroll 16
        for (size_t step = 0; step < BLOCK; step += LANES) {
            const wide least =
                least_coordinate(map, load2(x + block + step, y + block + step), folded);
            put_lanes(hits + block / 8, step, bits_of(less(map->bound, least)));
            closest = minimum(absolute(least), closest); /* may skip NaN, which is a miss */
        }
        if (__builtin_expect(all_but(less(map->bound, closest)) == 0, 1))
            continue;
        for (size_t row = block; row < block + BLOCK; row += LANES) {
            const wide least = least_coordinate(map, load2(x + row, y + row), folded);
            put_lanes(undecided->bits, row, bits_of(less_equal(absolute(least), map->bound)));
        }
    }
}

/* Does whole blocks, and says how many rows that was. */
static size_t filter_one_triangle(const tile *pairs, leftovers *undecided) {
    const size_t end = pairs->count / BLOCK * BLOCK;
    barycentric_map map;
    if (end == 0 || !make_barycentric_map(pairs->triangle, &map))
        return 0;
    if (map.folded)
        filter_blocks(pairs, end, &map, undecided, true);
    else
        filter_blocks(pairs, end, &map, undecided, false);
    return end;
}

#endif
