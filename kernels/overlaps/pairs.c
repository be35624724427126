/* Shape against shape, with a pair in each lane. A pair takes the first of these that is sure of
 * it:
 *
 *   circles   round the two boxes. They drop far pairs, and are the whole test for two discs.
 *   axes.c    Separating axes, for small convex polygons.
 *   upright.c Exact comparisons, for those of them that just touch, if neither is at a slant.
 *   chains.c  Exact predicates, for any pair.
 *
 * The first two also give the depth and the normal. They take the polygons at their poses without
 * the rounding of world vertices, where they are exactly convex, and the margin allows for that. */
#include "kernels/outline/distances.h"
#include "kernels/overlaps/overlaps.h"

/* A pair's size S is the distance between its middles, plus the radii of both circles and the
 * shapes' own. A corner's offset from its middle is rounded, turned and moved, and so is off by
 * under 4.5u of its length. A normal is off by under 10u: 4.5u as it is stored, 3u from the pose's
 * scale, and 2.5u from the turn. Two dot products add 2uS each, and their difference and the offset
 * uS each. So a side's separation is off by under 21uS. A step between corners is off by under 7uS,
 * and its length by 2uS more, so the two that are chosen are under 18uS farther apart than the
 * closest. Measuring their axis adds 13uS, which makes 31uS. The comparison rounds too. */
#define SIZE_ERROR (17 * REAL_EPSILON)

/* A polygon's drift P bounds the 1-norm of every term of its pose's formula, and here is summed
 * over the two. It moves the middles by under 3uP. Together the world vertices are under e from
 * their true places, where e is 3uP in double, and a little over uP in float.
 *
 * So the distance between the polygons changes by under e if they are apart, and stays under 2e if
 * they overlap. A depth above 7e then means a radius above 2e, which hits, or an overlap above 5e.
 * Rounding can part polygons that overlap so far in only one way: the outline of one, B, comes to
 * cross itself, and the other, A, lands in the loop, which the even-odd rule puts outside B.
 *
 *     ------.   .------   the rounded outline of B
 *            \ /
 *             X
 *     B      / \
 *           / A \
 *          '-----'
 *
 * Each point p of A is then within e of the true outline of B. So its depths d_k(p) behind the
 * sides of B are all at least -e, and the least is at most e. They are affine in p, and A is
 * convex. So by the minimax theorem, some weighted mean of them is at most e all over A, and in the
 * plane it needs only three sides. One of the three has a weight of at least 1/3, so A is nowhere
 * more than 3 (e + 2e/3) = 5e behind that side. The overlap is thus not above 5e, and 7e + 3uP is
 * enough. */
#define DRIFT_ERROR ((BH_BITS == 32 ? 6 : 13) * REAL_EPSILON)

/* A circle round a polygon's box, in world space. */
typedef struct bounding_circle {
    wide2 center;
    wide2 spoke; /* Its length is the circle's radius. */
    wide drift;
    mask is_point;
} bounding_circle;

ALWAYS_INLINE bounding_circle bound_polygons(const placed_polygon *const *rows,
                                             centered_polygon *centered) {
    const wide_pose at = load_poses(rows);
    const wide_box own = load_own_boxes(rows);
    const wide zero = splat(0), half = splat((real)0.5);
    const wide2 size = sub2(own.max, own.min);
    const wide2 middle = add2(own.min, (wide2){mul(size.x, half), mul(size.y, half)});
    const wide2 below = sub2(middle, own.min), above = sub2(own.max, middle);
    const wide2 spoke = {maximum(below.x, above.x), maximum(below.y, above.y)};
    *centered = (centered_polygon){rows, at.turn, middle};

    const wide farthest = add(one_norm(middle), add(spoke.x, spoke.y));
    const wide shift = one_norm(at.shift);
    const wide drift = add(mul(one_norm(at.turn), farthest), shift);
    /* Nothing is rounded at the identity, nor for a point at its own origin. */
    const mask unmoved =
        both(equal(at.turn.x, splat(1)), equal(add(absolute(at.turn.y), shift), zero));
    return (bounding_circle){add2(turned(at.turn, middle), at.shift), turned(at.turn, spoke),
                             choose(either(unmoved, equal(farthest, zero)), zero, drift),
                             equal(add(size.x, size.y), zero)};
}

/* Sets of a tile's rows. */
typedef struct filter_results {
    uint8_t undecided[MASK_BYTES(MAX_OVERLAP_ROWS)];
    uint8_t measured[MASK_BYTES(MAX_OVERLAP_ROWS)]; /* If these hit, their values are in place. */
} filter_results;

ALWAYS_INLINE void store_values(const tile *answers, size_t row, unsigned lanes, wide depth,
                                wide2 normal) {
    const mask kept = mask_of(lanes);
    const wide nan = splat(REAL_NAN), zero = splat(0);
    store(answers->values[DEPTH] + row, choose(kept, choose(less(zero, depth), depth, zero), nan));
    store(answers->values[NORMAL_X] + row, choose(kept, normal.x, nan));
    store(answers->values[NORMAL_Y] + row, choose(kept, normal.y, nan));
}

ALWAYS_INLINE void filter_vector(const tile *answers, const placed_polygon *const *shapes,
                                 const placed_polygon *const *queries, size_t row,
                                 filter_results *results) {
    wide_pair pair;
    const bounding_circle shape = bound_polygons(shapes + row, &pair.shape);
    const bounding_circle query = bound_polygons(queries + row, &pair.query);
    pair.offset = sub2(query.center, shape.center);
    pair.radius = add(load_radii(shapes + row), load_radii(queries + row));
    wide_separation found = separation_of_points(pair.offset);

    const unsigned discs = bits_of(both(shape.is_point, query.is_point));
    wide span = pair.radius;
    if (discs != ALL_LANES)
        span = add(span, add(length_of(shape.spoke), length_of(query.spoke)));
    const wide size = add(found.distance, span), drift = add(shape.drift, query.drift);
    pair.margin = add(mul(size, splat(SIZE_ERROR)), mul(drift, splat(DRIFT_ERROR)));
    /* No world vertex of these overflows. An empty polygon or an invalid pose has no safe size. */
    const unsigned safe = bits_of(both(is_safe_reach(size), less(drift, splat(MAX_REACH))));
    const unsigned far = safe & bits_of(less(pair.margin, sub(found.distance, span)));

    unsigned measured = safe & discs;
    if (safe & ~discs & ~far)
        measured |= separate_by_sides(&pair, safe & ~discs & ~far, &found);
    const wide depth = sub(pair.radius, found.distance);
    const unsigned hits = measured & bits_of(less(pair.margin, depth));
    const unsigned misses = far | (measured & bits_of(less(pair.margin, negate(depth))));

    put_lanes(answers->hits, row, hits);
    put_lanes(results->undecided, row, (hits | misses) ^ ALL_LANES);
    put_lanes(results->measured, row, measured);
    if (answers->values[DEPTH])
        store_values(answers, row, measured & ~misses, depth, found.axis);
}

static NEVER_INLINE void filter_pairs(const tile *answers, const placed_polygon *const *shapes,
                                      const placed_polygon *const *queries,
                                      filter_results *results) {
    const tile in = *answers;
    for (size_t row = 0; row < in.count; row += LANES)
        filter_vector(&in, shapes, queries, row, results);
}

/* The filter takes a shape to lie within its box, which a container does not. */
static void reopen_containers(const tile *answers, const placed_polygon *const *shapes,
                              const placed_polygon *const *queries, filter_results *results) {
    for (size_t row = 0; row < answers->count; row++)
        if (!are_bounded(&shapes[row]->polygon->outline, &queries[row]->polygon->outline)) {
            put_bit(results->undecided, row, true);
            put_bit(results->measured, row, false);
        }
}

static void put_measured_hit(const tile *answers, size_t row, bool hit) {
    put_bit(answers->hits, row, hit);
    if (!hit && wants_contact(answers, hit))
        put_no_overlap_values(answers, row);
}

/* Settles some lanes of the vector that starts at the row `first`. */
static void settle_vector(const tile *answers, const placed_polygon *const *shapes,
                          const placed_polygon *const *queries, size_t first, unsigned undecided,
                          unsigned measured) {
    lane_answers upright = {0, 0};
    if (undecided & measured)
        upright = settle_upright(shapes + first, queries + first, undecided & measured);
    add_lanes(answers->hits, first, upright.hits);
    for (undecided &= ~upright.hits; undecided; undecided &= undecided - 1) {
        const unsigned lane = lowest_bit(undecided);
        const size_t row = first + lane;
        const bool hit =
            !(upright.known >> lane & 1) && overlap_by_chains(shapes[row], queries[row]);
        if (measured >> lane & 1)
            put_measured_hit(answers, row, hit);
        else
            put_overlap(answers, row, shapes[row], queries[row], hit);
    }
}

void PER_BACKEND(overlap_polygons)(const tile *answers, const placed_polygon *const *shapes,
                                   const placed_polygon *const *queries) {
    filter_results results = {{0}, {0}};
    filter_pairs(answers, shapes, queries, &results);
    if (!answers->no_containers)
        reopen_containers(answers, shapes, queries, &results);
    for (size_t row = 0; row < answers->count; row += LANES) {
        const unsigned in_tile = (1U << at_most(answers->count - row, LANES)) - 1;
        const unsigned undecided = lanes_at(results.undecided, row) & in_tile;
        if (undecided)
            settle_vector(answers, shapes, queries, row, undecided,
                          lanes_at(results.measured, row));
    }
}
