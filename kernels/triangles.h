/* Points in triangles. In the bounds, u is REAL_EPSILON / 2, the error of one rounding. */
#ifndef KERNELS_TRIANGLES_H
#define KERNELS_TRIANGLES_H

#include "kernels/exact_lanes.h"
#include "kernels/verdicts.h"

typedef struct wide_triangle {
    wide2 a, b, c;
} wide_triangle;

typedef enum triangle_form { IN_COLUMNS, JUST_ONE, IN_RECORDS } triangle_form;

static inline triangle_form form_of(const tile *pairs) {
    if (pairs->corners[0])
        return IN_COLUMNS;
    return pairs->triangle ? JUST_ONE : IN_RECORDS;
}

KERNEL_INLINE wide_triangle load_triangles(const tile *pairs, size_t row, triangle_form form) {
    const real *const *columns = pairs->corners;
    if (form == IN_COLUMNS)
        return (wide_triangle){load2(columns[0] + row, columns[1] + row),
                               load2(columns[2] + row, columns[3] + row),
                               load2(columns[4] + row, columns[5] + row)};
    const vertex *one = pairs->triangle;
    if (form == JUST_ONE)
        return (wide_triangle){splat2(one[0].x, one[0].y), splat2(one[1].x, one[1].y),
                               splat2(one[2].x, one[2].y)};
    const real *records[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        records[lane] = (const real *)pairs->triangles[row + lane];
    const wide4 ab = load_records(records, 0);
    return (wide_triangle){ab.first, ab.second, load_records(records, 2).second};
}

/* ---- A triangle to a lane ---- */

/* With the point as the origin, the areas that it spans with the three edges are a x b, b x c and
 * c x a. It is inside if they agree in sign, and outside if two differ.
 *
 * The two products of a x b have three roundings each, and come to at most |a| |b|, which is at
 * most half of size = |a|^2 + |b|^2 + |c|^2. With the subtraction, an area is off by 2u size; 3u
 * leaves room for the rounding of `size`. REAL_MIN covers underflow. If anything overflows or is
 * NaN, so is `size`, and no lane is sure. */
#define AREA_ERROR ((real)1.5 * REAL_EPSILON)

static inline wide plus_square(wide sum, wide2 v) {
    return mul_add(v.x, v.x, mul_add(v.y, v.y, sum));
}

KERNEL_INLINE void filter_triangles(const tile *pairs, size_t first, leftovers *undecided,
                                    triangle_form form) {
    const tile in = *pairs;
    for (size_t row = first; row < in.count; row += LANES) {
        const wide_triangle t = load_triangles(&in, row, form);
        const wide2 p = load2(in.x + row, in.y + row);
        const wide2 a = sub2(t.a, p), b = sub2(t.b, p), c = sub2(t.c, p);

        const wide area_a = quick_cross(b, c), area_b = quick_cross(c, a),
                   area_c = quick_cross(a, b);
        const wide least = minimum(area_a, minimum(area_b, area_c));
        const wide most = maximum(area_a, maximum(area_b, area_c));

        const wide size =
            plus_square(plus_square(plus_square(splat(REAL_MIN / AREA_ERROR), a), b), c);
        const wide bound = mul(size, splat(AREA_ERROR));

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
    wide b_at_zero, c_at_zero; /* to do without the subtraction, where that is `folded` in */
    wide bound;
    bool folded;
} barycentric_map;

/* With b and c as offsets from a, let width = |b.x| + |c.x|, height = |b.y| + |c.y|, area = b x c,
 * and k = width * height / |area| >= 1. The area is off by 4uk of itself, and each coefficient by
 * 2u more. Applying them adds 3u to each product. As p - a = wb * b + wc * c, the four products
 * come to at most 2k (|wb| + |wc|). So wb and wc together are off by (4uk + 10uk)(|wb| + |wc|), and
 * the third coordinate by 2u (1 + |wb| + |wc|) more. Where the least coordinate m is negative, |wb|
 * + |wc| <= 1 + 4|m|; elsewhere it is at most
 * 1. Hence m is off by under B (1 + 4|m|), with B = 20uk. While B <= 1/64, a computed m beyond B
 * has the right sign. Slivers past that, and extreme sizes, take the other filter. */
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

/* ---- Settling ---- */

static inline mask are_exact_factors(wide2 a, wide2 b) {
    return both(is_exact_factor(a.x, b.x), is_exact_factor(a.y, b.y));
}

/* The lanes in which the point is to the left of some edge, to the right of one, and on one's line.
 */
typedef struct sides_seen {
    mask left, right, on;
} sides_seen;

/* The edge runs from a to b, both given as exact offsets from the point. */
static inline void see_side(sides_seen *seen, wide2 a, wide2 b, bool nudge) {
    const wide zero = splat(0);
    wide side = compare_products(a.x, b.y, a.y, b.x);
    seen->on = either(seen->on, equal(side, zero));
    if (nudge) /* as side_of_nudge does */
        side =
            choose(equal(side, zero), choose(equal(a.y, b.y), sub(b.x, a.x), sub(a.y, b.y)), side);
    seen->left = either(seen->left, less(zero, side));
    seen->right = either(seen->right, less(side, zero));
}

/* Settles the lanes whose corners' offsets from the point are exact, unless the triangle is flat.
 */
static void settle_exact_offsets(const tile *pairs, leftovers *undecided) {
    const tile in = *pairs;
    for (size_t row = 0; next_vector(undecided, in.count, &row); row += LANES) {
        const wide_triangle t = load_triangles(&in, row, form_of(&in));
        const wide2 p = load2(in.x + row, in.y + row);
        const unsigned exact = bits_of(both(
            are_exact_factors(t.a, p), both(are_exact_factors(t.b, p), are_exact_factors(t.c, p))));
        const wide2 a = sub2(t.a, p), b = sub2(t.b, p), c = sub2(t.c, p);

        sides_seen seen = {mask_of(0), mask_of(0), mask_of(0)};
        see_side(&seen, a, b, in.boundary == BH_HALF_OPEN);
        see_side(&seen, b, c, in.boundary == BH_HALF_OPEN);
        see_side(&seen, c, a, in.boundary == BH_HALF_OPEN);
        const unsigned left = bits_of(seen.left), right = bits_of(seen.right);
        const unsigned refused = in.boundary == BH_OPEN ? bits_of(seen.on) : 0;
        settle_lanes(&in, undecided, row, exact & (left | right), (left ^ right) & ~refused);
    }
}

static void points_in_triangles(const tile *pairs) {
    leftovers undecided;
    clear_leftovers(&undecided, pairs->count);
    if (form_of(pairs) == IN_COLUMNS)
        filter_triangles(pairs, 0, &undecided, IN_COLUMNS);
    else if (form_of(pairs) == IN_RECORDS)
        filter_triangles(pairs, 0, &undecided, IN_RECORDS);
    else
        filter_triangles(pairs, filter_one_triangle(pairs, &undecided), &undecided, JUST_ONE);
    settle_exact_offsets(pairs, &undecided);
    for (set_bits lane = set_bits_of(undecided.bits, pairs->count); next_bit(&lane);)
        refer_point_in_triangle(pairs, lane.row);
}

#endif
