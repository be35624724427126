/* Circles against polygons, as a series of sieves. Each decides most of what reaches it:
 *
 *   the polygon's box, a vector at a time     if misses need no contact
 *   bracket.h or best_side.h                  then the rest is packed into a small tile
 *   separate.h                                its values stand for every small convex polygon
 *   grid.h                                    exact, in vector lanes
 *   chains.h, or the scalar reference         exact, a row at a time */
#ifndef KERNELS_CIRCLES_H
#define KERNELS_CIRCLES_H

#include "kernels/best_side.h"
#include "kernels/bracket.h"
#include "kernels/circle_leftovers.h"

/* Most real pairs miss, and making a list costs less than a branch that cannot be predicted. */
KERNEL_INLINE size_t list_near_vectors(const tile *pairs, vector_list *near, bool same) {
    enum { TRIAL = 4 };
    const tile in = *pairs;
    wide_polygon shapes;
    load_polygons(&shapes, &in, 0, same);
    size_t count = 0, row = 0;
    /* If the first few are all near, looking at the rest is unlikely to pay. */
    for (size_t end = TRIAL * LANES; row < in.count && count < TRIAL; end = in.count) {
        end = at_most(end, in.count);
#pragma GCC unroll 2
        for (; row < end; row += LANES) {
            if (!same)
                load_polygons(&shapes, &in, row, same);
            const wide grown = add(load(in.radius + row), splat(in.margin));
            near->rows[count] = (uint16_t)row;
            count += all_but(apart_from_box(&shapes, load2(in.x + row, in.y + row), grown)) != 0;
        }
    }
    near->count = count;
    return row;
}

static void list_vectors(const tile *pairs, vector_list *vectors) {
    size_t row = 0;
    vectors->count = 0;
    if (!wants_contact(pairs, false))
        row = pairs->polygon ? list_near_vectors(pairs, vectors, true)
                             : list_near_vectors(pairs, vectors, false);
    size_t count = vectors->count;
    for (; row < pairs->count; row += LANES)
        vectors->rows[count++] = (uint16_t)row;
    for (size_t i = 0; count > 0 && i < TOGETHER; i++)
        vectors->rows[count + i] = vectors->rows[count - 1];
    vectors->count = count;
}

KERNEL_INLINE void find_best_axis(const tile *in, size_t row, const wide_polygon *shapes,
                                  const ranking *ranked, wide_side winner, bounded_axis *best) {
    const wide2 p = load2(in->x + row, in->y + row);
    const wide reach = reach_from(shapes, p);
    mask clear;
    best->axis = best_side_axis(winner, ranked, p, reach, &clear);
    best->error = error_of(reach, both(clear, is_in_range(reach)));
}

/* Vectors go through the steps so many at a time: short loops overlap their iterations. */
enum { RUN = 16 };

static void best_sides_of_many(const tile *pairs, const vector_list *vectors,
                               leftovers *undecided) {
    const tile in = *pairs;
    for (size_t done = 0; done < vectors->count; done += RUN) {
        const uint16_t *rows = vectors->rows + done;
        const size_t count = at_most(vectors->count - done, RUN);
        wide_polygon shapes[RUN];
        ranking ranked[RUN];
        bounded_axis best[RUN];
        for (size_t v = 0; v < count; v++)
            load_polygons(&shapes[v], &in, rows[v], false);
        for (size_t v = 0; v < count; v++)
            ranked[v] = rank_sides_of_many(&shapes[v], load2(in.x + rows[v], in.y + rows[v]));
        for (size_t v = 0; v < count; v++)
            find_best_axis(&in, rows[v], &shapes[v], &ranked[v],
                           load_winners(&shapes[v], &ranked[v], false), &best[v]);
        for (size_t v = 0; v < count; v++)
            put_circles(&in, rows[v], &best[v], undecided);
    }
}

static void best_sides_of_one(const tile *pairs, const vector_list *vectors, leftovers *undecided) {
    const tile in = *pairs;
    wide_polygon shape;
    load_polygons(&shape, &in, 0, true);
    const side_table table = make_side_table(in.polygon);
    side_lines sides;
    make_side_lines(in.polygon, &sides);
    for (size_t done = 0; done < vectors->count; done += RUN) {
        const uint16_t *rows = vectors->rows + done;
        const size_t count = at_most(vectors->count - done, RUN);
        ranking ranked[RUN];
        bounded_axis best[RUN];
        rank_sides_of_one(&in, &sides, rows, count, ranked);
        for (size_t v = 0; v < count; v++)
            find_best_axis(&in, rows[v], &shape, &ranked[v],
                           find_winners(&shape, &table, &ranked[v]), &best[v]);
        for (size_t v = 0; v < count; v++)
            put_circles(&in, rows[v], &best[v], undecided);
    }
}

static void circles_against_polygons(const tile *pairs) {
    leftovers undecided;
    vector_list vectors;
    bracket limits;
    clear_leftovers(&undecided, pairs->count);
    list_vectors(pairs, &vectors);
    if (!pairs->polygon)
        best_sides_of_many(pairs, &vectors, &undecided);
    else if (!pairs->values[DEPTH] && make_bracket(pairs->polygon, pairs->margin, &limits))
        bracket_circles(pairs, &vectors, &limits, &undecided);
    else
        best_sides_of_one(pairs, &vectors, &undecided);
    settle_leftovers(pairs, &undecided);
}

#endif
