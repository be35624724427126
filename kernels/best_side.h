/* The quick way to a contact: find the side of greatest separation, then look only at that side and
 * its two ends. Near ties would mislead it, as between nearly collinear sides, so the runner-up is
 * tracked too. Where the winner is clear, the result has the very bits that separate() gives; where
 * it is not, the row is left to separate(). */
#ifndef KERNELS_BEST_SIDE_H
#define KERNELS_BEST_SIDE_H

#include "kernels/separate.h"
#include "kernels/side_lines.h"

/* Each separation carries its side's number in its low bits, so `maximum` also says which won. */
typedef struct ranking {
    wide best, second;
} ranking;

static inline ranking no_ranking(void) {
    return (ranking){splat(-REAL_INFINITY), splat(-REAL_INFINITY)};
}

static inline void rank(ranking *so_far, wide tagged) {
    so_far->second = maximum(so_far->second, minimum(so_far->best, tagged));
    so_far->best = maximum(so_far->best, tagged);
}

/* A tag moves a separation by up to 64 epsilons of R, and it was off by 2 * LINE_ERROR before;
 * separate() is off by COMPONENT_ERROR. With twice their sum in hand, the winner is the true one,
 * and separate()'s as well. */
#define CLEAR_LEAD (160 * REAL_EPSILON)

/* Ranks an even number of vectors: `count`, or one more. */
static void rank_sides_of_one(const tile *pairs, const side_lines *sides, const uint16_t *rows,
                              size_t count, ranking *out) {
    const tile in = *pairs;
    for (size_t v = 0; v < count; v += 2) {
        const wide2 offsets[2] = {from_origin(sides, &in, rows[v]),
                                  from_origin(sides, &in, rows[v + 1])};
        ranking pair[2] = {no_ranking(), no_ranking()};
        for (size_t i = 0; i < 2 && sides->count > 0; i++)
            pair[i].best = with_tag(separation_from(sides->lines, offsets[i]), splat(0));
        for (const side_line *line = sides->lines + 1; line < sides->lines + sides->count; line++)
            for (size_t i = 0; i < 2; i++)
                rank(&pair[i], with_tag(separation_from(line, offsets[i]), splat(line->tag)));
        out[v] = pair[0];
        out[v + 1] = pair[1];
    }
}

KERNEL_INLINE ranking rank_sides_of_many(const wide_polygon *shapes, wide2 p) {
    ranking ranked = no_ranking();
    wide k = splat(0);
    for (size_t n = 0; n < shapes->side_count; n++, k = add(k, splat(1))) {
        const wide4 side = load_side(shapes, n, false);
        const wide across = quick_cross(sub2(p, side.first), side.second);
        rank(&ranked, choose(less(k, shapes->side_limit), with_tag(across, splat(make_tag(n))),
                             splat(-REAL_INFINITY)));
    }
    return ranked;
}

typedef struct wide_side {
    wide2 start, along, end;
} wide_side;

/* A side ends where the next one starts. */
KERNEL_INLINE wide_side load_whole_sides(const real *const sides[LANES]) {
    const wide4 side = load_records(sides, 0);
    return (wide_side){side.first, side.second, load_records(sides, 4).first};
}

KERNEL_INLINE wide_side load_winners(const wide_polygon *shapes, const ranking *ranked, bool same) {
    const real *sides[LANES];
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++)
        sides[lane] = shapes->sides[same ? 0 : lane] + 4 * tag_in(&ranked->best, lane);
    return load_whole_sides(sides);
}

/* The same for one polygon. If its sides fit in a vector, and the CPU can pick from one, that is
 * much quicker than loading them. */
typedef struct side_table {
    bool usable;
    wide_side sides;
} side_table;

static inline side_table make_side_table(const polygon *target) {
    const real *sides[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        sides[lane] = (const real *)&target->sides[lane < target->side_count ? lane : 0];
    return (side_table){target->side_count <= LANES, load_whole_sides(sides)};
}

KERNEL_INLINE wide_side find_winners(const wide_polygon *shape, const side_table *table,
                                     const ranking *ranked) {
#if defined(HAS_LOOK_UP)
    const wide_side all = table->sides;
    const wide tags = ranked->best;
    if (table->usable)
        return (wide_side){{look_up(all.start.x, tags), look_up(all.start.y, tags)},
                           {look_up(all.along.x, tags), look_up(all.along.y, tags)},
                           {look_up(all.end.x, tags), look_up(all.end.y, tags)}};
#else
    (void)table;
#endif
    return load_winners(shape, ranked, true);
}

/* The axis from each lane's winning side, and the lanes in which it stands.
 *
 * Past an end of the true winner, the centre is at least as far past the other side at that vertex.
 * So at three errors, separate() surely takes the vertex, and up to one it surely takes the side.
 */
KERNEL_INLINE wide_axis best_side_axis(wide_side winner, const ranking *ranked, wide2 p, wide reach,
                                       mask *clear) {
    const wide2 along = winner.along, from_start = sub2(p, winner.start),
                from_end = sub2(p, winner.end);
    const wide before_start = negate(dot(from_start, along)), past_end = dot(from_end, along);
    const wide beyond = maximum(before_start, past_end), error = mul(reach, splat(COMPONENT_ERROR));
    const mask at_vertex = less(mul(error, splat(3)), beyond);
    *clear = both(less(mul(reach, splat(CLEAR_LEAD)), sub(ranked->best, ranked->second)),
                  either(at_vertex, less_equal(beyond, error)));
    return make_axis(at_vertex, choose2(less(error, past_end), from_end, from_start),
                     cross(from_start, along), along);
}

#endif
