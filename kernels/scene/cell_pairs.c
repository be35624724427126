/* Cell against cell. The lanes hold the boxes of one, and those of the other go past in turn. The
 * comparisons are exact. */
#include "kernels/index/descend.h"
#include "kernels/wide_box.h"

enum { CELL_VECTORS = FAN_OUT / LANES, USUAL_NEIGHBOURS = 2 };

ALWAYS_INLINE void load_cell(const real_box *boxes, wide_box cell[CELL_VECTORS]) {
    UNROLL(8)
    for (size_t v = 0; v < CELL_VECTORS; v++) {
        const real *records[LANES];
        UNROLL(16)
        for (size_t lane = 0; lane < LANES; lane++)
            records[lane] = (const real *)&boxes[v * LANES + lane];
        const wide4 corners = load_records(records, 0);
        cell[v] = (wide_box){corners.first, corners.second};
    }
}

/* Gives a bit for each of a cell's boxes that meets one box. */
ALWAYS_INLINE unsigned boxes_meeting(const wide_box cell[CELL_VECTORS], const real_box *own) {
    const wide2 min = splat2(own->min.x, own->min.y), max = splat2(own->max.x, own->max.y);
    unsigned met = 0;
    UNROLL(8)
    for (size_t v = 0; v < CELL_VECTORS; v++) {
        const mask in_x = both(less_equal(cell[v].min.x, max.x), less_equal(min.x, cell[v].max.x));
        const mask in_y = both(less_equal(cell[v].min.y, max.y), less_equal(min.y, cell[v].max.y));
        met |= bits_of(both(in_x, in_y)) << v * LANES;
    }
    return met;
}

size_t PER_BACKEND(pair_cells)(cell_pairing *step) {
    const cell_pairing in = *step;
    const visit *next = in.next;
    visit *out = in.pairs;
    for (; next < in.end && out < in.pairs + in.room; next++) {
        const size_t own = query_of(*next), other = target_of(*next);
        const real_box *boxes = in.slots + own * FAN_OUT;
        /* Rounding is monotone, so this still holds the other cell's boxes. */
        const real_box around = {narrow(in.cells[other].min), narrow(in.cells[other].max)};
        wide_box cell[CELL_VECTORS];
        load_cell(boxes, cell);
        unsigned near = boxes_meeting(cell, &around);
        load_cell(in.slots + other * FAN_OUT, cell);
        /* Within one cell, a slot pairs only with the slots before it. */
        const unsigned always = own == other ? 0 : ALL_CHILDREN;
        for (; near; near &= near - 1) {
            const unsigned k = lowest_bit(near), wanted = always | ((1U << k) - 1);
            out = write_children(out, make_visit(own * FAN_OUT + k, other),
                                 boxes_meeting(cell, &boxes[k]) & wanted, USUAL_NEIGHBOURS);
        }
    }
    step->next = next;
    return (size_t)(out - in.pairs);
}
