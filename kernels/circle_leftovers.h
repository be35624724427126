/* Deciding, for good, the circles that the quick sieves leave. circles.h lists the steps. */
#ifndef KERNELS_CIRCLE_LEFTOVERS_H
#define KERNELS_CIRCLE_LEFTOVERS_H

#include "kernels/chains.h"
#include "kernels/grid.h"
#include "kernels/separate.h"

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
    const real gap = (real)greater(greater(target->min.x - center.x, center.x - target->max.x),
                                   greater(target->min.y - center.y, center.y - target->max.y));
    if (gap > grown && !wants_contact(pairs, false)) /* as apart_from_box, for this lane alone */
        put_bit(pairs->hits, row, false);
    else if (!(reach > MIN_REACH && reach < MAX_REACH && radius >= 0 && radius <= REAL_MAX))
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
        if (polygon_at(pairs, lane.row)->side_count == 0) /* no vector pass would decide it */
            settle_circle(pairs, lane.row);
        else
            rows[count++] = (uint16_t)lane.row;
        if (count == PACKED_ROWS) {
            settle_rows(pairs, rows, count);
            count = 0;
        }
    }
    if (count > 0)
        settle_rows(pairs, rows, count);
}

#endif
