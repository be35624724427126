/* Circles against polygons, as a series of sieves. Each decides most of what reaches it:
 *
 *   the polygon's box, a vector at a time     if misses need no contact
 *   circle_hits.h or best_side.h              then the rest is packed into a small tile
 *   separate.h                                its values stand for every small convex polygon
 *   grid.h                                    exact, in vector lanes
 *   chains.h, or the scalar reference         exact, a row at a time */
#ifndef KERNELS_CIRCLES_H
#define KERNELS_CIRCLES_H

#include "kernels/best_side.h"
#include "kernels/chains.h"
#include "kernels/circle_hits.h"
#include "kernels/grid.h"

/* Most real pairs miss, and making a list costs less than a branch that cannot be predicted. */
KERNEL_INLINE size_t list_near_vectors(const tile *pairs, vector_list *near, bool same) {
    enum { TRIAL = 4 };
    const tile in = *pairs;
    wide_polygon shapes;
    load_polygons(&shapes, &in, 0, same);
    size_t count = 0, row = 0;
    /* If the first few are all near, looking at the rest is unlikely to pay. */
    for (size_t end = TRIAL * LANES; row < in.count && count < TRIAL; end = in.count) {
        end = end < in.count ? end : in.count;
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
    if (!pairs->values[DEPTH] || pairs->skip_misses)
        row = pairs->polygon ? list_near_vectors(pairs, vectors, true)
                             : list_near_vectors(pairs, vectors, false);
    size_t count = vectors->count;
    for (; row < pairs->count; row += LANES)
        vectors->rows[count++] = (uint16_t)row;
    for (size_t i = 0; count > 0 && i < TOGETHER; i++)
        vectors->rows[count + i] = vectors->rows[count - 1];
    vectors->count = count;
}

/* An axis, and how far from the radius the distance along it must be for the hit to stand:
 * infinitely far, in the lanes where the axis itself may be wrong. */
typedef struct bounded_axis {
    wide_axis axis;
    wide error;
} bounded_axis;

static inline wide error_of(wide reach, mask stands) {
    return choose(stands, mul(reach, splat(DISTANCE_ERROR)), splat(REAL_INFINITY));
}

KERNEL_INLINE void put_circles(const tile *in, size_t row, const bounded_axis *best,
                               leftovers *undecided) {
    const wide_contact found = contact_on(best->axis);
    const wide2 p = load2(in->x + row, in->y + row);
    const wide radius = load(in->radius + row);
    if (in->values[DEPTH]) {
        store(in->values[DEPTH] + row, sub(radius, found.distance));
        store(in->values[NORMAL_X] + row, found.normal.x);
        store(in->values[NORMAL_Y] + row, found.normal.y);
        store(in->values[CONTACT_X] + row, sub(p.x, mul(radius, found.normal.x)));
        store(in->values[CONTACT_Y] + row, sub(p.y, mul(radius, found.normal.y)));
    }
    const wide overlap = sub(add(radius, splat(in->margin)), found.distance);
    const mask sure = less(best->error, absolute(overlap));
    put_lanes(in->hits, row, bits_of(less(splat(0), overlap)));
    put_lanes(undecided->bits, row, all_but(both(is_valid_radius(radius), sure)));
}

/* ---- The rows that the quick sieves leave ---- */

static void separate_circles(const tile *pairs, leftovers *undecided) {
    for (size_t row = 0; row < pairs->count; row += LANES) {
        wide_polygon shapes;
        load_polygons(&shapes, pairs, row, pairs->polygon != NULL);
        const wide2 p = load2(pairs->x + row, pairs->y + row);
        const wide reach = reach_from(&shapes, p);
        const bounded_axis best = {pairs->polygon ? separate(&shapes, p, reach, true)
                                                  : separate(&shapes, p, reach, false),
                                   error_of(reach, is_ordinary(&shapes, reach))};
        put_circles(pairs, row, &best, undecided);
    }
}

static void settle_grid_circles(const tile *pairs, leftovers *undecided) {
    const bool same = pairs->polygon != NULL;
    for (size_t row = 0; next_vector(undecided, pairs->count, &row); row += LANES) {
        wide_polygon shapes;
        load_polygons(&shapes, pairs, row, same);
        const wide2 p = load2(pairs->x + row, pairs->y + row);
        const wide radius = load(pairs->radius + row), grown = add(radius, splat(pairs->margin));
        const grid_verdict exact = settle_on_grid(&shapes, p, grown, pairs->boundary, same);
        unsigned settled = exact.settled & bits_of(is_valid_radius(radius));
        settled = settle_lanes(pairs, undecided, row, settled, exact.hits);
        for (; settled && pairs->values[DEPTH]; settled &= settled - 1)
            put_circle_hit(pairs, row + lowest_bit(settled), exact.hits >> lowest_bit(settled) & 1);
    }
}

static void settle_circle(const tile *pairs, size_t row) {
    const polygon *target = polygon_at(pairs, row);
    const vertex center = {pairs->x[row], pairs->y[row]};
    const real radius = pairs->radius[row], grown = radius + pairs->margin;
    const real reach = reach_of(target, center);
    if (!(reach > MIN_REACH && reach < MAX_REACH && radius >= 0 && radius <= REAL_MAX))
        refer_circle(pairs, row);
    else if (target->side_count == 0)
        circle_against_chains(pairs, row, reach);
    else
        put_circle_hit(pairs, row,
                       isinf(grown) ||
                           circle_hits(&target->shape, widen(center), grown, pairs->boundary));
}

enum { PACKED_ROWS = 64 };

/* Packs some rows of a tile into one of their own, decides them for good, and puts them back. */
static void settle_rows(const tile *pairs, const uint16_t *rows, size_t count) {
    real x[PACKED_ROWS], y[PACKED_ROWS], radius[PACKED_ROWS], values[MAX_VALUES][PACKED_ROWS];
    const polygon *polygons[PACKED_ROWS];
    uint8_t hits[MASK_BYTES(PACKED_ROWS)] = {0};
    for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++) {
        const size_t row = rows[i < count ? i : 0];
        x[i] = pairs->x[row];
        y[i] = pairs->y[row];
        radius[i] = pairs->radius[row];
        polygons[i] = polygon_at(pairs, row);
    }
    tile packed = {count,
                   x,
                   y,
                   radius,
                   .polygon = pairs->polygon,
                   .polygons = polygons,
                   .boundary = pairs->boundary,
                   .margin = pairs->margin,
                   .skip_misses = pairs->skip_misses,
                   .hits = hits};
    for (size_t k = 0; pairs->values[DEPTH] && k < MAX_VALUES; k++)
        packed.values[k] = values[k];

    leftovers undecided;
    clear_leftovers(&undecided, count);
    separate_circles(&packed, &undecided);
    settle_grid_circles(&packed, &undecided);
    for (set_bits lane = set_bits_of(undecided.bits, count); next_bit(&lane);)
        settle_circle(&packed, lane.row);

    for (size_t i = 0; i < count; i++)
        put_bit(pairs->hits, rows[i], bit_at(hits, i));
    for (size_t k = 0; pairs->values[DEPTH] && k < MAX_VALUES; k++)
        for (size_t i = 0; i < count; i++)
            pairs->values[k][rows[i]] = values[k][i];
}

static void settle_leftovers(const tile *pairs, const leftovers *undecided) {
    uint16_t rows[PACKED_ROWS];
    size_t count = 0;
    for (set_bits lane = set_bits_of(undecided->bits, pairs->count); next_bit(&lane);) {
        rows[count++] = (uint16_t)lane.row;
        if (count == PACKED_ROWS) {
            settle_rows(pairs, rows, count);
            count = 0;
        }
    }
    if (count > 0)
        settle_rows(pairs, rows, count);
}

/* ---- The whole tile ---- */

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
        const size_t count = vectors->count - done < RUN ? vectors->count - done : RUN;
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
        const size_t count = vectors->count - done < RUN ? vectors->count - done : RUN;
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
