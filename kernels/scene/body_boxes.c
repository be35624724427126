/* A box in world space for the body in each lane. */
#include "kernels/overlaps/wide_placed.h"

/* Besides its pose's error, a box allows for its own roundings, and for those of the world vertices
 * that a test of two shapes uses, since a scene's self-join compares boxes with no allowance of its
 * own. With F for `farthest` and c for a coordinate of the box's middle, they are under:
 *
 *     the middle                      3uF + u|c|
 *     the half size, and its growth   8uF
 *     the corners                     2uF + u|c|
 *     a world vertex                  6uF + 3u|c|
 *
 * That is 19uF + 5u|c|, and the constants are 24u and 6u. REAL_MIN allows for underflow. */
#define SHAPE_ROUNDING (12 * (double)REAL_EPSILON)
#define MIDDLE_ROUNDING (3 * REAL_EPSILON)

static inline wide at_least_lowest(wide a) { return maximum(a, splat(-BOX_LIMIT)); }
static inline wide at_most_highest(wide a) { return minimum(a, splat(BOX_LIMIT)); }

/* Stores one axis of the boxes. The middle is clamped first, as it may have overflowed. */
ALWAYS_INLINE void store_range(real *low, real *high, wide middle, wide half_size, mask is_valid) {
    middle = at_most_highest(at_least_lowest(middle));
    half_size = add(half_size, mul(absolute(middle), splat(MIDDLE_ROUNDING)));
    store(low, choose(is_valid, at_least_lowest(sub(middle, half_size)), splat(REAL_INFINITY)));
    store(high, choose(is_valid, at_most_highest(add(middle, half_size)), splat(-REAL_INFINITY)));
}

static inline mask are_finite(wide2 a) {
    return both(less_equal(absolute(a.x), splat(REAL_MAX)),
                less_equal(absolute(a.y), splat(REAL_MAX)));
}

void PER_BACKEND(bound_bodies)(body_rows *rows) {
    const wide share = splat((real)(rows->pose_error + SHAPE_ROUNDING));
    for (size_t row = 0; row < rows->count; row += LANES) {
        const real *records[LANES];
        UNROLL(16)
        for (size_t lane = 0; lane < LANES; lane++)
            records[lane] = (const real *)rows->shapes[row + lane];
        const wide4 own = load_records(records, 0), sizes = load_records(records, 4);
        const wide circle = sizes.first.x, radius = sizes.first.y, farthest = sizes.second.x;
        const wide_pose at = load_poses(rows->bodies + row);

        const wide2 middle = add2(turned(at.turn, own.first), at.shift);
        const wide cos = absolute(at.turn.x), sin = absolute(at.turn.y);
        const wide growth = add(add(radius, mul(share, farthest)), splat(REAL_MIN));
        /* Both the turned box and the circle hold the polygon, so the smaller of them will do. */
        const wide2 half = {add(minimum(dot((wide2){cos, sin}, own.second), circle), growth),
                            add(minimum(dot((wide2){sin, cos}, own.second), circle), growth)};
        const mask is_valid =
            both(both(are_finite(at.turn), are_finite(at.shift)), less_equal(splat(0), farthest));
        store_range(rows->min_x + row, rows->max_x + row, middle.x, half.x, is_valid);
        store_range(rows->min_y + row, rows->max_y + row, middle.y, half.y, is_valid);
    }
}
