/* Many circles against one small convex polygon, when only the hits are wanted.
 *
 * The greatest separation s along a side's normal brackets the distance: s <= d <= s / c outside,
 * where c is the cosine of half the sharpest turn. That decides all but a thin band, in three
 * operations a side, and no vertex is looked at. */
#ifndef KERNELS_CIRCLE_HITS_H
#define KERNELS_CIRCLE_HITS_H

#include "kernels/side_lines.h"

/* A circle surely misses if s > radius * slope + offset for the one pair, and surely hits if
 * s < radius * slope + offset for the other. */
typedef struct bracket {
    real miss_slope, miss_offset, hit_slope, hit_offset;
    real deepest; /* no finite point has a separation below this */
} bracket;

/* Let `size` be the box's width plus its height. The point is within max(d, 0) + size / 2 of the
 * origin, so s is off by under LINE_ERROR * (max(d, 0) + size). Solving the two inequalities for d
 * gives these lines. Doubling the error also covers the radius plus the margin, and the lines' own
 * rounding. False for extreme sizes, and for needles, whose c is too near 0. */
#define BRACKET_ERROR (2 * LINE_ERROR)

static bool make_bracket(const polygon *target, real margin, bracket *out) {
    const real size = (target->max.x - target->min.x) + (target->max.y - target->min.y);
    real least_cosine = 1;
    for (size_t k = 0; k < target->side_count; k++) {
        const vertex a = target->sides[k].along, b = target->sides[k + 1].along;
        least_cosine = (real)lesser(a.x * b.x + a.y * b.y, least_cosine);
    }
    const real squared = (1 + least_cosine) / 2 - BRACKET_ERROR; /* that cosine is off by 11u */
    if (!(target->side_count > 0 && size > MIN_REACH && size < MAX_REACH && margin < MAX_REACH &&
          squared > BRACKET_ERROR))
        return false;
    const real miss_slope = 1 + BRACKET_ERROR,
               hit_slope = (real)sqrt((double)squared) - BRACKET_ERROR;
    *out = (bracket){miss_slope, margin * miss_slope + size * BRACKET_ERROR, hit_slope,
                     margin * hit_slope - size * BRACKET_ERROR, -size};
    return true;
}

static inline void judge_circles(const tile *in, size_t row, const bracket *limits, wide separation,
                                 leftovers *undecided) {
    const wide radius = load(in->radius + row);
    const mask miss =
        less(mul_add(radius, splat(limits->miss_slope), splat(limits->miss_offset)), separation);
    const mask hit =
        both(less(separation, mul_add(radius, splat(limits->hit_slope), splat(limits->hit_offset))),
             both(is_valid_radius(radius), less(splat(limits->deepest), separation)));
    put_lanes(in->hits, row, bits_of(hit));
    put_lanes(undecided->bits, row, all_but(either(hit, miss)));
}

static void bracket_circles(const tile *pairs, const vector_list *vectors, bracket limits,
                            leftovers *undecided) {
    const tile in = *pairs;
    side_lines sides;
    make_side_lines(in.polygon, &sides);
    for (size_t v = 0; v < vectors->count; v += TOGETHER) {
        wide2 offsets[TOGETHER];
        wide most[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++) {
            offsets[i] = from_origin(&sides, &in, vectors->rows[v + i]);
            most[i] = separation_from(&sides.lines[0], offsets[i]);
        }
        for (size_t k = 1; k < sides.count; k++)
            for (size_t i = 0; i < TOGETHER; i++)
                most[i] = maximum(most[i], separation_from(&sides.lines[k], offsets[i]));
#pragma GCC unroll 4
        for (size_t i = 0; i < TOGETHER; i++)
            judge_circles(&in, vectors->rows[v + i], &limits, most[i], undecided);
    }
}

#endif
