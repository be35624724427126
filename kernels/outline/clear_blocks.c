/* Small circles and short casts that are far from every edge. If no cell of the raster under a
 * query's box is mixed, then the outline does not enter that box, and any one cell is the answer.
 *
 *     . . . . x x # #      .  outside
 *     . [. . .] x # #      #  inside
 *     . [. . .] x x #      x  mixed
 *     . . . . . . x #
 */
#include "kernels/casts/wide_impact.h"
#include "kernels/outline/outline.h"
#include "kernels/outline/wide_raster.h"

/* A block that is wider or taller than this is seldom clear, and is not worth reading. */
enum { MAX_BLOCK = 3 * CELLS_AT_ONCE };

/* The loop over this many edges takes about as long as reading a block and packing its row. */
enum { FEW_EDGES = 6 * LANES };

/* The filter pays only if it decides one row in ROWS_REPAID. So each row that it tries costs one
 * credit, and each that it decides earns that many. It starts a tile with TRIAL_ROWS credits, and
 * gives up when they are spent. */
enum { ROWS_REPAID = 6, TRIAL_ROWS = 16 };

/* The box must hold the whole query even after its corners are rounded, so it is padded by the
 * radius and by 4u of `size`, the sum of the radius and of the coordinates' magnitudes. Rounding
 * the pad loses about u of `size`, and rounding a corner as much again. Where 4u of `size`
 * underflows to 0, these sums are exact. */
#define CORNER_ERROR (2 * REAL_EPSILON)

/* The first and the last cell of each lane's block, along both axes. */
typedef struct cell_blocks {
    real left[LANES], right[LANES], bottom[LANES], top[LANES];
    size_t tallest; /* No small block has more rows. */
} cell_blocks;

/* Gives a bit for each lane that is valid, and whose block is small. */
ALWAYS_INLINE unsigned find_blocks(const tile *in, size_t row, const wide_raster *map, bool casts,
                                   cell_blocks *out) {
    const wide2 start = load2(in->x + row, in->y + row);
    const wide2 end = casts ? load2(in->end_x + row, in->end_y + row) : start;
    const wide radius = load(in->radius + row), grown = add(radius, splat(in->margin));
    const wide size = add(add(add(absolute(start.x), absolute(start.y)), grown),
                          add(absolute(end.x), absolute(end.y)));
    const wide pad = add(grown, mul(size, splat(CORNER_ERROR)));
    const wide2 low = cell_positions(
        map, (wide2){sub(minimum(start.x, end.x), pad), sub(minimum(start.y, end.y), pad)});
    const wide2 high = cell_positions(
        map, (wide2){add(maximum(start.x, end.x), pad), add(maximum(start.y, end.y), pad)});
    store(out->left, low.x);
    store(out->right, high.x);
    store(out->bottom, low.y);
    store(out->top, high.y);
    const wide2 extent = sub2(high, low);
    const mask small =
        both(both(is_valid_radius(radius), less(size, splat(REAL_MAX / 2))),
             both(less(extent.x, splat(MAX_BLOCK)), less(extent.y, splat(MAX_BLOCK))));
    out->tallest =
        (uint32_t)(int)first_lane(spread_greatest(choose(small, extent.y, splat(0)))) + 2;
    return bits_of(small);
}

/* Gives the value that all of a lane's cells share. If any is mixed, the result has the bit
 * CELL_MIXED. Every lane reads `tallest` rows, repeating its last, so that the loop's end can be
 * predicted. */
static inline unsigned read_block(const raster *map, const cell_blocks *blocks, size_t lane) {
    const size_t left = (uint32_t)(int)blocks->left[lane];
    const size_t bottom = (uint32_t)(int)blocks->bottom[lane];
    const size_t rise = (uint32_t)(int)blocks->top[lane] - bottom, width = map->width;
    const uint8_t *corner = map->cells + bottom * width + left;
    size_t columns = (uint32_t)(int)blocks->right[lane] - left + 1;
    uint64_t all = 0;
    for (const uint8_t *band = corner;; band += CELLS_AT_ONCE, columns -= CELLS_AT_ONCE) {
        uint64_t own = 0, cells;
        for (size_t k = 0; k < blocks->tallest; k++, own |= cells)
            memcpy(&cells, band + at_most(k, rise) * width, CELLS_AT_ONCE);
        if (columns <= CELLS_AT_ONCE) {
            all |= own << 8 * (CELLS_AT_ONCE - columns); /* This drops the surplus cells. */
            return *corner | ((all & UINT64_MAX / 0xff * CELL_MIXED) != 0) * (unsigned)CELL_MIXED;
        }
        all |= own;
    }
}

/* Gives a bit for each lane whose polygon has a raster that is worth asking. */
ALWAYS_INLINE unsigned lanes_with_rasters(const tile *in, size_t row, unsigned lanes, bool casts) {
    for (unsigned left = lanes; left; left &= left - 1) {
        const polygon *own = polygon_at(in, row + lowest_bit(left));
        if (!own->aids->raster.cells ||
            (!casts && own->edge_count > 0 && own->edge_count <= FEW_EDGES))
            lanes ^= 1U << lowest_bit(left);
    }
    return lanes;
}

ALWAYS_INLINE void filter_by_blocks(const tile *pairs, row_set *pending, bool casts,
                                    bool one_polygon) {
    const tile in = *pairs;
    if (one_polygon && !lanes_with_rasters(&in, 0, 1, casts))
        return;
    const bool skips_hits = casts && in.skip_start_hits;
    /* A query in the solid hits at its start. That settles it, unless the hit needs values. */
    const bool settles_hits = skips_hits || !in.values[DEPTH];
    int credit = TRIAL_ROWS;
    for (size_t row = 0; credit > 0 && find_vector(pending, in.count, &row); row += LANES) {
        unsigned lanes = lanes_at(pending->bits, row);
        credit -= (int)count_bits(lanes);
        if (!one_polygon && !(lanes = lanes_with_rasters(&in, row, lanes, casts)))
            continue;
        const wide_raster map = load_rasters(&in, row, one_polygon);
        cell_blocks blocks;
        unsigned outside = 0, inside = 0;
        for (lanes &= find_blocks(&in, row, &map, casts, &blocks); lanes; lanes &= lanes - 1) {
            const unsigned lane = lowest_bit(lanes);
            const polygon *own = one_polygon ? in.polygon : in.polygons[row + lane];
            const unsigned cell = read_block(&own->aids->raster, &blocks, lane);
            outside |= (unsigned)(cell == CELL_OUTSIDE) << lane;
            inside |= (unsigned)(cell == CELL_INSIDE) << lane;
        }
        const unsigned known = outside | (settles_hits ? inside : 0);
        credit += ROWS_REPAID * (int)count_bits(known);
        if (casts && in.values[FRACTION])
            put_misses(&in, row, pending, mask_of(known));
        else
            settle_lanes(&in, pending, row, known, skips_hits ? 0 : inside);
    }
}

void settle_clear_circles(const tile *pairs, row_set *pending) {
    if (pairs->form == ONE_POLYGON)
        filter_by_blocks(pairs, pending, false, true);
    else
        filter_by_blocks(pairs, pending, false, false);
}

void settle_clear_casts(const tile *pairs, row_set *pending) {
    if (pairs->form == ONE_POLYGON)
        filter_by_blocks(pairs, pending, true, true);
    else
        filter_by_blocks(pairs, pending, true, false);
}
