/* Many circles against one small convex polygon, when only the hits are wanted.
 *
 * The greatest separation s from some lines that touch the polygon brackets the distance: outside,
 * s <= d <= s / c, where c is the cosine of half the sharpest turn between them. That decides all
 * but a thin band, in three operations a line, and no vertex is looked at. */
#ifndef KERNELS_BRACKET_H
#define KERNELS_BRACKET_H

#include "kernels/side_lines.h"

/* A circle surely misses if s > radius * slope + offset for the one pair, and surely hits if
 * s < radius * slope + offset for the other. */
typedef struct bracket {
    side_lines sides;
    real miss_slope, miss_offset, hit_slope, hit_offset;
    real deepest; /* no finite point has a separation below this */
} bracket;

/* Let `size` be the box's width plus its height. The origin is in the box, so a side's start is
 * within `size` of it, the point within max(d, 0) + size, and s is off by under
 * 9u (max(d, 0) + 2 size). Solving the two inequalities for d gives these lines. What is left of
 * 20u covers the radius plus the margin, and the lines' own rounding. */
#define BRACKET_ERROR (2 * LINE_ERROR)

/* Adds a line across each corner that turns by over 66 degrees, of which there are at most five,
 * and gives the cosine of the sharpest turn that is left. */
static real blunt_corners(const polygon *target, side_lines *sides) {
    real least = 1;
    for (const convex_side *side = target->sides; side < target->sides + target->side_count;
         side++) {
        const vertex a = side[0].along, b = side[1].along;
        real cosine = a.x * b.x + a.y * b.y;
        if (cosine < (real)0.4) {
            const vertex out = {a.x - b.x, a.y - b.y};
            const real length = (real)sqrt((double)(out.x * out.x + out.y * out.y));
            const vertex normal = {out.x / length, out.y / length};
            add_line(sides, side[1].start, normal);
            cosine = (real)lesser(normal.x * a.y - normal.y * a.x, normal.x * b.y - normal.y * b.x);
        }
        least = (real)lesser(cosine, least);
    }
    return least;
}

/* False for extreme sizes. */
static bool make_bracket(const polygon *target, real margin, bracket *out) {
    const real size = (target->max.x - target->min.x) + (target->max.y - target->min.y);
    if (!(target->side_count > 0 && size > MIN_REACH && size < MAX_REACH && margin < MAX_REACH))
        return false;
    make_side_lines(target, &out->sides);
    /* A thousandth off c is ample for its own rounding, and costs nothing. */
    const real c = (real)(0.999 * sqrt((1 + (double)blunt_corners(target, &out->sides)) / 2));
    out->miss_slope = 1 + BRACKET_ERROR;
    out->miss_offset = margin * out->miss_slope + size * BRACKET_ERROR;
    out->hit_slope = c - BRACKET_ERROR;
    out->hit_offset = margin * out->hit_slope - size * BRACKET_ERROR;
    out->deepest = -size;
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

static void bracket_circles(const tile *pairs, const vector_list *vectors, const bracket *limits,
                            leftovers *undecided) {
    const tile in = *pairs;
    const side_lines *sides = &limits->sides;
    for (size_t v = 0; v < vectors->count; v += TOGETHER) {
        wide2 offsets[TOGETHER];
        wide most[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++) {
            offsets[i] = from_origin(sides, &in, vectors->rows[v + i]);
            most[i] = separation_from(&sides->lines[0], offsets[i]);
        }
        for (size_t k = 1; k < sides->count; k++)
            for (size_t i = 0; i < TOGETHER; i++)
                most[i] = maximum(most[i], separation_from(&sides->lines[k], offsets[i]));
#pragma GCC unroll 4
        for (size_t i = 0; i < TOGETHER; i++)
            judge_circles(&in, vectors->rows[v + i], limits, most[i], undecided);
    }
}

#endif
