/* Points and circles against polygons, a pair to a lane, by separating axes. Lanes whose polygon is
 * not small and convex go on to chains.h.
 *
 * In the bounds, u is REAL_EPSILON / 2, and R is the reach (see polygon.h), which is at least the
 * length of any offset w from a vertex and at most twice |d| + the diameter. */
#ifndef KERNELS_CONVEX_H
#define KERNELS_CONVEX_H

#include "kernels/chains.h"

/* w's component along or across a side is off by under 8uR: 4.5u from the stored unit vector, u
 * from w itself, and 2u from the products and their sum. */
#define COMPONENT_ERROR (4 * REAL_EPSILON)

/* A distance is off by that, and by as much again where a vertex region is missed (see separate).
 */
#define DISTANCE_ERROR (9 * REAL_EPSILON)

/* The polygons of one vector of pairs. */
typedef struct wide_polygon {
    wide2 min, max, last_along;
    wide side_limit;
    uint32_t side_count; /* the most in any lane */
    const real *sides[LANES];
} wide_polygon;

KERNEL_INLINE wide_polygon load_polygons(const tile *pairs, size_t row, bool same) {
    if (same) {
        const polygon *one = pairs->polygon;
        return (wide_polygon){splat2(one->min.x, one->min.y),
                              splat2(one->max.x, one->max.y),
                              splat2(one->last_along.x, one->last_along.y),
                              splat(one->side_limit),
                              one->side_count,
                              {(const real *)one->sides}};
    }
    wide_polygon many = {.side_count = 0};
    const real *records[LANES];
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++) {
        const polygon *own = pairs->polygons[row + lane];
        records[lane] = (const real *)own;
        many.sides[lane] = (const real *)own->sides;
        many.side_count = own->side_count > many.side_count ? own->side_count : many.side_count;
    }
    const wide4 box = load_records(records, 0), rest = load_records(records, 4);
    many.min = box.first;
    many.max = box.second;
    many.last_along = rest.first;
    many.side_limit = rest.second.x;
    return many;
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

/* The lanes that the bounds above hold for. */
static inline mask is_ordinary(const wide_polygon *shapes, wide reach) {
    return both(both(less(splat(MIN_REACH), reach), less(reach, splat(MAX_REACH))),
                less(splat(0), shapes->side_limit));
}

/* ---- Points ---- */

KERNEL_INLINE void filter_points(const tile *pairs, leftovers *undecided, bool same) {
    const tile in = *pairs;
    for (size_t row = 0; row < in.count; row += LANES) {
        const wide_polygon shapes = load_polygons(&in, row, same);
        const wide2 p = load2(in.x + row, in.y + row);
        const mask apart = apart_from_box(&shapes, p, splat(0));
        if (!all_but(apart))
            continue;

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
        put_lanes(undecided->bits, row, all_but(either(sure, apart)));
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
    if (pairs->polygon)
        filter_points(pairs, &undecided, true);
    else
        filter_points(pairs, &undecided, false);
    for (set_bits lane = set_bits_of(undecided.bits, pairs->count); next_bit(&lane);)
        settle_point(pairs, lane.row);
}

/* ---- Circles ---- */

typedef struct wide_contact {
    wide distance;
    wide2 normal;
} wide_contact;

/* The signed distance is the greatest separation along any axis. That axis runs through a vertex if
 * the centre is past both of its sides, and is otherwise a side's normal.
 *
 * Each vertex is judged by the offset from itself, so near ties between collinear sides cannot
 * mislead it. It is chosen only when both components pass their error, so never wrongly. If it is
 * missed, the centre is within that error of a side's own strip, and that side's normal serves. */
KERNEL_INLINE wide_contact separate(const wide_polygon *shapes, wide2 p, wide error, bool same) {
    const wide zero = splat(0), minus_error = negate(error);
    wide separation = splat(-REAL_INFINITY), k = zero;
    wide2 best_along = {zero, zero}, from_vertex = {zero, zero}, previous = shapes->last_along;

    for (size_t n = 0; n < shapes->side_count; n++, k = add(k, splat(1))) {
        const wide4 edge = load_side(shapes, n, same);
        const wide2 offset = sub2(p, edge.first), along = edge.second;

        const wide across = cross(offset, along);
        const mask better = if_side(shapes, k, less(separation, across), same);
        separation = same ? maximum(separation, across) : choose(better, across, separation);
        best_along = choose2(better, along, best_along);

        const mask past_both =
            both(less(error, dot(offset, previous)), less(dot(offset, along), minus_error));
        from_vertex = choose2(if_side(shapes, k, past_both, same), offset, from_vertex);
        previous = along;
    }

    const wide length = root(dot(from_vertex, from_vertex));
    const mask at_vertex = less(zero, length);
    const wide2 away = {divide(from_vertex.x, length), divide(from_vertex.y, length)};
    /* Adding 0 makes -0 into 0, whichever of the two `maximum` took. */
    return (wide_contact){choose(at_vertex, length, add(separation, zero)),
                          choose2(at_vertex, away, (wide2){best_along.y, negate(best_along.x)})};
}

/* Lists the vectors in which some circle meets its polygon's box. Most real pairs miss, and making
 * a list costs less than a branch that cannot be predicted. */
KERNEL_INLINE size_t list_near_vectors(const tile *in, uint16_t *rows, bool same) {
    const bool skip = !in->values[DEPTH] || in->skip_misses;
    size_t count = 0;
    for (size_t row = 0; row < in->count; row += LANES) {
        rows[count] = (uint16_t)row;
        if (!skip || !same) {
            count++;
            continue;
        }
        const wide_polygon shapes = load_polygons(in, row, same);
        const wide grown = add(load(in->radius + row), splat(in->margin));
        count += all_but(apart_from_box(&shapes, load2(in->x + row, in->y + row), grown)) != 0;
    }
    return count;
}

typedef struct circle_leftovers {
    leftovers undecided; /* the values stand, but the flag needs exact arithmetic */
    leftovers referred;  /* nothing stands */
} circle_leftovers;

KERNEL_INLINE void filter_circles(const tile *pairs, circle_leftovers *left, bool same,
                                  bool contacts) {
    const tile in = *pairs;
    uint16_t rows[LONG_TILE_ROWS / LANES];
    const size_t vectors = list_near_vectors(&in, rows, same);

    for (size_t v = 0; v < vectors; v++) {
        const size_t row = rows[v];
        const wide_polygon shapes = load_polygons(&in, row, same);
        const wide2 p = load2(in.x + row, in.y + row);
        const wide radius = load(in.radius + row), grown = add(radius, splat(in.margin));
        if (!same && (!contacts || in.skip_misses) && !all_but(apart_from_box(&shapes, p, grown)))
            continue;

        const wide reach = reach_from(&shapes, p);
        const wide_contact found = separate(&shapes, p, mul(reach, splat(COMPONENT_ERROR)), same);
        if (contacts) {
            store(in.values[DEPTH] + row, sub(radius, found.distance));
            store(in.values[NORMAL_X] + row, found.normal.x);
            store(in.values[NORMAL_Y] + row, found.normal.y);
        }
        const wide overlap = sub(grown, found.distance);
        const mask valid = both(less_equal(splat(0), radius), less_equal(radius, splat(REAL_MAX)));
        put_lanes(in.hits, row, bits_of(less(splat(0), overlap)));
        put_lanes(left->undecided.bits, row,
                  all_but(less(mul(reach, splat(DISTANCE_ERROR)), absolute(overlap))));
        put_lanes(left->referred.bits, row, all_but(both(is_ordinary(&shapes, reach), valid)));
    }
}

/* For a circle that grazes the polygon from outside. The nearest point lies on a side of greatest
 * separation, so only those that may be one need the exact test. */
static bool grazes(const polygon *target, vertex center, real radius, real error,
                   bh_boundary boundary) {
    const convex_side *sides = target->sides;
    real across[MAX_SIDES], greatest = -REAL_INFINITY;
    for (uint32_t k = 0; k < target->side_count; k++) {
        across[k] = (center.x - sides[k].start.x) * sides[k].along.y -
                    (center.y - sides[k].start.y) * sides[k].along.x;
        greatest = greatest > across[k] ? greatest : across[k];
    }
    uint64_t suspects = 0;
    for (uint32_t k = 0; k < target->side_count; k++)
        suspects |= (uint64_t)(across[k] >= greatest - error) << k;

    for (; suspects; suspects &= suspects - 1) {
        const unsigned k = lowest_bit(suspects), next = k + 1 < target->side_count ? k + 1 : 0;
        const int comparison = bhi_compare_segment_distance(
            widen(sides[k].start), widen(sides[next].start), widen(center), radius);
        if (within(comparison, boundary))
            return true;
    }
    return false;
}

static void settle_circle(const tile *pairs, size_t row) {
    const polygon *target = polygon_at(pairs, row);
    const vertex center = {pairs->x[row], pairs->y[row]};
    const real radius = pairs->radius[row] + pairs->margin;
    const real error = reach_of(target, center) * DISTANCE_ERROR;
    const bool outside = radius > 2 * error; /* as the distance is within 2 errors of the radius */
    put_circle_hit(pairs, row,
                   outside ? grazes(target, center, radius, error, pairs->boundary)
                           : circle_hits(&target->shape, widen(center), radius, pairs->boundary));
}

static void circles_against_polygons(const tile *pairs) {
    circle_leftovers left;
    clear_leftovers(&left.undecided, pairs->count);
    clear_leftovers(&left.referred, pairs->count);
    if (pairs->polygon && pairs->values[DEPTH])
        filter_circles(pairs, &left, true, true);
    else if (pairs->polygon)
        filter_circles(pairs, &left, true, false);
    else if (pairs->values[DEPTH])
        filter_circles(pairs, &left, false, true);
    else
        filter_circles(pairs, &left, false, false);

    for (set_bits lane = set_bits_of(left.undecided.bits, pairs->count); next_bit(&lane);)
        if (!bit_at(left.referred.bits, lane.row))
            settle_circle(pairs, lane.row);
    for (set_bits lane = set_bits_of(left.referred.bits, pairs->count); next_bit(&lane);) {
        if (polygon_at(pairs, lane.row)->side_count)
            refer_circle(pairs, lane.row);
        else
            circle_against_chains(pairs, lane.row);
    }
}

#endif
