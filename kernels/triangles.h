/* Points in triangles. In the bounds, u is REAL_EPSILON / 2, the error of one rounding. */
#ifndef KERNELS_TRIANGLES_H
#define KERNELS_TRIANGLES_H

#include "kernels/verdicts.h"

typedef struct wide_triangle {
    wide2 a, b, c;
} wide_triangle;

KERNEL_INLINE wide_triangle load_triangles(const tile *pairs, size_t row) {
    const real *const *columns = pairs->corners;
    if (columns[0])
        return (wide_triangle){load2(columns[0] + row, columns[1] + row),
                               load2(columns[2] + row, columns[3] + row),
                               load2(columns[4] + row, columns[5] + row)};
    const vertex *one = pairs->triangle;
    if (one)
        return (wide_triangle){splat2(one[0].x, one[0].y), splat2(one[1].x, one[1].y),
                               splat2(one[2].x, one[2].y)};
    const real *records[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        records[lane] = (const real *)pairs->triangles[row + lane];
    const wide4 ab = load_records(records, 0);
    return (wide_triangle){ab.first, ab.second, load_records(records, 2).second};
}

/* ---- A triangle to a lane ---- */

/* With a as the origin, the areas that p spans with the three edges are p x c, b x p, and what
 * those two leave of b x c. The point is inside if they agree in sign, and outside if two differ.
 *
 * Each of the six products is off by 3u of itself, and the three levels of subtraction add 3u of
 * their sum, which `size` bounds; 8u leaves room for the rounding of `size`. REAL_MIN covers
 * underflow. If anything overflows or is NaN, so is `size`, and no lane is sure. */
#define AREA_ERROR (4 * REAL_EPSILON)

KERNEL_INLINE void filter_triangles(const tile *pairs, size_t first, size_t end,
                                    leftovers *undecided) {
    const tile in = *pairs;
    for (size_t row = first; row < end; row += LANES) {
        const wide_triangle t = load_triangles(&in, row);
        const wide2 b = sub2(t.b, t.a), c = sub2(t.c, t.a);
        const wide2 p = sub2(load2(in.x + row, in.y + row), t.a);

        const wide area_b = quick_cross(p, c), area_c = quick_cross(b, p);
        const wide area_a = sub(sub(quick_cross(b, c), area_b), area_c);
        const wide least = minimum(area_a, minimum(area_b, area_c));
        const wide most = maximum(area_a, maximum(area_b, area_c));

        const wide2 extent = {add(absolute(b.x), absolute(c.x)), add(absolute(b.y), absolute(c.y))};
        const wide size =
            mul_add(extent.x, add(absolute(p.y), extent.y), mul(extent.y, absolute(p.x)));
        const wide bound = mul_add(add(size, size), splat(AREA_ERROR / 2), splat(REAL_MIN));

        /* Positive if the signs agree, and negative if they differ. */
        const wide agreement = maximum(least, negate(most));
        put_lanes(in.hits, row, bits_of(less(bound, agreement)));
        put_lanes(undecided->bits, row, all_but(less(bound, absolute(agreement))));
    }
}

/* ---- One triangle ---- */

/* The barycentric coordinates of b and c are linear in p - a. */
typedef struct barycentric_map {
    wide2 a, to_b, to_c;
    wide bound;
} barycentric_map;

/* Let k = width * height / |area|, with the extents summed as above and the area doubled; k >= 1.
 * The area is off by 4uk of itself, and each coefficient by 2u more. Applying them adds 3u to each
 * product. As p - a = wb * b + wc * c, the four products come to at most 2k (|wb| + |wc|). So wb
 * and wc together are off by (4uk + 10uk)(|wb| + |wc|), and the third coordinate by 2u (1 + |wb| +
 * |wc|) more. Where the least coordinate m is negative, |wb| + |wc| <= 1 + 4|m|; elsewhere it is at
 * most
 * 1. Hence m is off by under B (1 + 4|m|), with B = 20uk. While B <= 1/64, a computed m beyond B
 * has the right sign. Slivers past that, and extreme sizes, take the other filter. */
#define COORDINATE_ERROR (10 * REAL_EPSILON)

static bool make_barycentric_map(const vertex corners[3], barycentric_map *map) {
    const vertex a = corners[0];
    const vertex b = {corners[1].x - a.x, corners[1].y - a.y};
    const vertex c = {corners[2].x - a.x, corners[2].y - a.y};
    const double width = fabs((double)b.x) + fabs((double)c.x);
    const double height = fabs((double)b.y) + fabs((double)c.y);
    const real area = b.x * c.y - b.y * c.x;
    const double bound = COORDINATE_ERROR * width * height / fabs((double)area);
    if (!(bound <= 1.0 / 64 && lesser(width, height) > MIN_REACH && width + height < MAX_REACH))
        return false;
    *map = (barycentric_map){splat2(a.x, a.y), splat2(c.y / area, -c.x / area),
                             splat2(-b.y / area, b.x / area), splat((real)bound)};
    return true;
}

/* NaN if the point is not finite, or so far outside that something overflows. */
static inline wide least_coordinate(const barycentric_map *map, const real *x, const real *y) {
    const wide2 p = sub2(load2(x, y), map->a);
    const wide of_b = quick_dot(p, map->to_b), of_c = quick_dot(p, map->to_c);
    return minimum(minimum(of_b, of_c), sub(sub(splat(1), of_b), of_c));
}

/* Does whole blocks, and says how many rows that was. */
static size_t filter_one_triangle(const tile *pairs, leftovers *undecided) {
    enum { BLOCK = 8 * LANES };
    const real *x = pairs->x, *y = pairs->y;
    uint8_t *hits = pairs->hits;
    const size_t end = pairs->count / BLOCK * BLOCK;
    barycentric_map map;
    if (end == 0 || !make_barycentric_map(pairs->triangle, &map))
        return 0;

    for (size_t block = 0; block < end; block += BLOCK) {
        wide closest = splat(REAL_INFINITY);
#pragma GCC unroll 8
        for (size_t step = 0; step < BLOCK; step += LANES) {
            const wide least = least_coordinate(&map, x + block + step, y + block + step);
            put_lanes(hits + block / 8, step, bits_of(less(map.bound, least)));
            closest = minimum(absolute(least), closest); /* may skip NaN, which is a miss */
        }
        if (__builtin_expect(all_but(less(map.bound, closest)) == 0, 1))
            continue;
        for (size_t row = block; row < block + BLOCK; row += LANES) {
            const wide least = least_coordinate(&map, x + row, y + row);
            put_lanes(undecided->bits, row, bits_of(less_equal(absolute(least), map.bound)));
        }
    }
    return end;
}

static void points_in_triangles(const tile *pairs) {
    leftovers undecided;
    clear_leftovers(&undecided, pairs->count);
    const size_t done = pairs->triangle ? filter_one_triangle(pairs, &undecided) : 0;
    filter_triangles(pairs, done, pairs->count, &undecided);
    for (set_bits lane = set_bits_of(undecided.bits, pairs->count); next_bit(&lane);)
        refer_point_in_triangle(pairs, lane.row);
}

#endif
