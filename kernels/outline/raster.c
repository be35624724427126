/* Many points in rasters. No branch depends on what a cell holds, since that cannot be predicted.
 */
#include "kernels/outline/outline.h"
#include "kernels/outline/wide_raster.h"
#include "kernels/wide_box.h"

/* The lanes find their cells, which are then read one by one. */
void look_up_raster(const tile *pairs, row_set *undecided) {
    const tile in = *pairs;
    const raster map = in.polygon->aids->raster;
    const wide_raster frame = load_rasters(&in, 0, true);
    const wide_box bounds =
        in.polygon->outline.is_container
            ? (wide_box){splat2(-REAL_MAX, -REAL_MAX), splat2(REAL_MAX, REAL_MAX)}
            : load_outline_boxes(&in, 0, true);
    for (size_t row = 0; row < in.count; row += LANES) {
        const wide2 p = load2(in.x + row, in.y + row);
        const mask in_box =
            both(both(less_equal(bounds.min.x, p.x), less_equal(p.x, bounds.max.x)),
                 both(less_equal(bounds.min.y, p.y), less_equal(p.y, bounds.max.y)));
        if (!bits_of(in_box))
            continue;
        real x[LANES], y[LANES];
        const wide2 positions = choose2(in_box, cell_positions(&frame, p), splat2(0, 0));
        store(x, positions.x);
        store(y, positions.y);

        unsigned inside = 0, mixed = 0;
        UNROLL(16)
        for (size_t lane = 0; lane < LANES; lane++) {
            const unsigned cell =
                map.cells[(uint32_t)(int)y[lane] * map.width + (uint32_t)(int)x[lane]];
            inside |= (unsigned)(cell == CELL_INSIDE) << lane;
            mixed |= (unsigned)(cell == CELL_MIXED) << lane;
        }
        put_lanes(in.hits, row, inside & bits_of(in_box));
        put_lanes(undecided->bits, row, mixed & bits_of(in_box));
    }
}

void look_up_own_rasters(const tile *pairs, row_set *undecided) {
    const tile in = *pairs;
    for (size_t first = 0; first < in.count; first += 64) {
        uint64_t inside = 0, mixed = 0;
        for (uint64_t left = word_at(undecided->bits, first, in.count); left; left &= left - 1) {
            const size_t row = first + lowest_bit(left);
            const uint8_t cell = cell_at(&in.polygons[row]->aids->raster, query_at(&in, row));
            inside |= (uint64_t)(cell == CELL_INSIDE) << lowest_bit(left);
            mixed |= (uint64_t)(cell == CELL_MIXED) << lowest_bit(left);
        }
        /* NaN and infinity fall in the outermost cells, which a container has in its solid. */
        for (uint64_t left = in.no_containers ? 0 : inside; left; left &= left - 1)
            if (!is_finite(widen(query_at(&in, first + lowest_bit(left)))))
                inside ^= UINT64_C(1) << lowest_bit(left);
        put_word(undecided->bits, first, mixed);
        put_word(in.hits, first, word_at(in.hits, first, in.count) | inside);
    }
}
