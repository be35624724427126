/* Points in triangles. In the bounds, u is REAL_EPSILON / 2, the error of one rounding. */
#ifndef KERNELS_TRIANGLES_H
#define KERNELS_TRIANGLES_H

#include "kernels/exact_lanes.h"
#include "kernels/one_triangle.h"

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

/* ---- Filtering ---- */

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
    if (!any_leftovers(&undecided, pairs->count))
        return;
    settle_exact_offsets(pairs, &undecided);
    for (set_bits lane = set_bits_of(undecided.bits, pairs->count); next_bit(&lane);)
        refer_point_in_triangle(pairs, lane.row);
}

#endif
