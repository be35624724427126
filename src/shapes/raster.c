/* A coordinate's cell never decreases as the coordinate grows. So an edge stays within the block of
 * cells between those of its ends, and a cell outside every such block holds no point of the
 * outline. All its points are then inside, or all are outside, and the blocks alone tell how
 * the rings wind round it. A long slanted edge gets a smaller block in each row that it crosses. */
#include "src/shapes/raster.h"

#include "src/platform/compiler.h"

enum { MIN_EDGES = 12, MAX_WIDTH = 1024 };

/* A container has a finer raster, since no box keeps queries away from it. */
static uint32_t raster_width(const outline *shape) {
    const uint32_t edges = count_vertices(shape);
    return edges < MIN_EDGES
               ? 0
               : (uint32_t)lesser((shape->is_container ? 14 : 7) * sqrt(edges), MAX_WIDTH);
}

size_t count_raster_cells(const outline *shape) {
    return (size_t)raster_width(shape) * raster_width(shape);
}

/* ---- Where the cells lie ---- */

typedef struct interval {
    real low, high;
} interval;

static real coordinate(const outline *shape, size_t k, bool is_y) {
    const vertex v = shape->vertices[shape->rings[0] + k];
    return is_y ? v.y : v.x;
}

/* A few far vertices would squeeze all the others into one cell. So if the whole range along an
 * axis is many times that of a typical vertex, this gives the range of the near ones alone. */
static interval useful_range(const outline *shape, bool is_y, interval whole) {
    enum { SAMPLE = 16, DROPPED = 2, FAR = 32, NEAR = 4 };
    const size_t count = count_vertices(shape);
    if (count < 4 * SAMPLE)
        return whole;
    real sorted[SAMPLE];
    for (size_t n = 0; n < SAMPLE; n++) {
        const real value = coordinate(shape, n * (count / SAMPLE), is_y);
        size_t at = n;
        for (; at > 0 && sorted[at - 1] > value; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    const interval typical = {sorted[DROPPED], sorted[SAMPLE - 1 - DROPPED]};
    const real span = typical.high - typical.low;
    if (!(span > 0 && whole.high - whole.low > FAR * span))
        return whole;

    interval near = typical;
    for (size_t k = 0; k < count; k++) {
        const real value = coordinate(shape, k, is_y);
        if (value > typical.low - NEAR * span && value < typical.high + NEAR * span)
            near = (interval){lesser_real(value, near.low), greater_real(value, near.high)};
    }
    return near;
}

/* ---- Marking the edges ---- */

/* The arrays are written as differences: a block marks only its corners, and sums turn the
 * marks into totals. `covers` then counts the blocks that hold each cell, and `cells` has the
 * parity of the edges that cross the top of its row to its left. The other fills need more
 * than the parity, so for them `windings` takes the place of `cells`. */
typedef struct canvas {
    const raster *map;
    uint32_t *covers;
    uint8_t *cells;
    uint32_t *windings;   /* Null under BH_EVEN_ODD. Its sums wrap around. */
    uint32_t crossing;    /* What the edge that is being marked adds to them. */
    size_t rows_to_trace; /* A budget, which keeps the time linear. */
} canvas;

/* The cells between two corners, in either order. */
typedef struct block {
    size_t columns[2], rows[2];
} block;

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

/* The edge crosses the tops of the block's rows, but that of the last only if `goes_on`. */
static void mark_block(const canvas *on, block cells, bool goes_on) {
    const size_t width = on->map->width, stride = width + 1;
    const size_t left = at_most(cells.columns[0], cells.columns[1]);
    const size_t right = larger(cells.columns[0], cells.columns[1]);
    const size_t bottom = cells.rows[0], top = cells.rows[1];
    on->covers[bottom * stride + left]++;
    on->covers[bottom * stride + right + 1]--;
    on->covers[(top + 1) * stride + left]--;
    on->covers[(top + 1) * stride + right + 1]++;
    const size_t first = bottom * width + left, past_last = (top + goes_on) * width + left;
    if (on->windings) {
        on->windings[first] += on->crossing;
        on->windings[past_last] -= on->crossing;
    } else {
        on->cells[first] ^= 1;
        on->cells[past_last] ^= 1;
    }
}

/* A query's position is off by 2u of up to MAX_WIDTH cells, which is 2^-13 of a cell in float. An
 * edge is traced in double, from an end within MAX_ANCHOR cells, so its points within the raster
 * are off by under 2^-28. Each row and each block is widened by far more than both. */
#define MAX_ANCHOR 0x1p20
#define TRACE_WIDENING 0x1p-6

static point in_cells(const raster *map, vertex v) {
    return (point){((double)v.x - map->origin.x) * map->scale.x,
                   ((double)v.y - map->origin.y) * map->scale.y};
}

/* Gives the column at a position, or else the nearest one of a block. */
static size_t column_within(const raster *map, double position, block whole) {
    return at_most(larger(raster_line(map, position), at_most(whole.columns[0], whole.columns[1])),
                   larger(whole.columns[0], whole.columns[1]));
}

/* Marks an edge row by row, from its lower end to its upper one. False if it cannot. */
static bool trace_edge(const canvas *on, vertex lower, vertex upper, block whole) {
    const point a = in_cells(on->map, lower), b = in_cells(on->map, upper);
    const point anchor = fabs(a.x) + fabs(a.y) < MAX_ANCHOR ? a : b;
    const point step = {b.x - a.x, b.y - a.y};
    if (!(fabs(anchor.x) + fabs(anchor.y) < MAX_ANCHOR && is_finite(step)))
        return false;
    const double slope = step.x / step.y, widening = copysign(TRACE_WIDENING, step.x);
    for (size_t row = whole.rows[0]; row <= whole.rows[1]; row++) {
        const double enters = anchor.x + ((double)row - TRACE_WIDENING - anchor.y) * slope;
        const double leaves = anchor.x + ((double)row + 1 + TRACE_WIDENING - anchor.y) * slope;
        const bool first = row == whole.rows[0], last = row == whole.rows[1];
        mark_block(
            on,
            (block){{first ? whole.columns[0] : column_within(on->map, enters - widening, whole),
                     last ? whole.columns[1] : column_within(on->map, leaves + widening, whole)},
                    {row, row}},
            !last);
    }
    return true;
}

static block block_between(const raster *map, vertex lower, vertex upper) {
    return (block){{raster_column(map, lower.x), raster_column(map, upper.x)},
                   {raster_row(map, lower.y), raster_row(map, upper.y)}};
}

static void mark_edge(canvas *on, vertex a, vertex b) {
    const vertex lower = a.y < b.y ? a : b, upper = a.y < b.y ? b : a;
    const block whole = block_between(on->map, lower, upper);
    on->crossing = a.y < b.y ? 1 : UINT32_MAX;
    const size_t rise = whole.rows[1] - whole.rows[0];
    const bool slanted = rise >= 2 && (whole.columns[0] >= whole.columns[1] + 2 ||
                                       whole.columns[1] >= whole.columns[0] + 2);
    if (slanted && rise < on->rows_to_trace && trace_edge(on, lower, upper, whole))
        on->rows_to_trace -= rise;
    else
        mark_block(on, whole, false);
}

static void mark_rings(canvas *on, const outline *shape, uint32_t first, uint32_t end) {
    for (vertex_id at = {first, shape->rings[first]}; at.ring < end; at = next_vertex(shape, at))
        mark_edge(on, shape->vertices[at.vertex], shape->vertices[next_in_ring(shape, at).vertex]);
}

/* ---- From the marks to the cells ---- */

/* Turns the marks of `windings` within a block into totals. */
static void sum_windings(const canvas *on, block within) {
    const size_t width = on->map->width;
    for (size_t row = within.rows[0]; row <= within.rows[1]; row++) {
        uint32_t sum = 0, *own = on->windings + row * width;
        for (size_t column = within.columns[0]; column <= within.columns[1]; column++) {
            sum += own[column];
            own[column] = row > within.rows[0] ? sum + (own - width)[column] : sum;
        }
    }
}

static void fill_signed(canvas *on, const outline *shape) {
    const size_t width = on->map->width;
    mark_rings(on, shape, 0, shape->ring_count);
    sum_windings(on, (block){{0, width - 1}, {0, width - 1}});
    for (size_t cell = 0; cell < width * width; cell++)
        on->cells[cell] = on->windings[cell] != 0;
}

static block block_of_ring(const raster *map, const outline *shape, uint32_t ring) {
    const box bounds = ring_bounds(shape, ring);
    return block_between(map, narrow(bounds.min), narrow(bounds.max));
}

/* Takes one ring at a time, and backwards, so that a shell comes after its holes. In each cell that
 * a hole holds, it sets `cut_from` to its shell's number plus 1, and the shell then skips that. */
static void fill_nonzero(canvas *on, const outline *shape, uint32_t *cut_from) {
    for (uint32_t ring = shape->ring_count; ring-- > 0;) {
        const uint32_t shell = shell_of(shape, ring);
        const block own = block_of_ring(on->map, shape, ring);
        mark_rings(on, shape, ring, ring + 1);
        sum_windings(on, own);
        for (size_t row = own.rows[0]; row <= own.rows[1]; row++)
            for (size_t column = own.columns[0]; column <= own.columns[1]; column++) {
                const size_t cell = row * on->map->width + column;
                if (on->windings[cell] != 0 && ring != shell)
                    cut_from[cell] = shell + 1;
                else if (on->windings[cell] != 0 && cut_from[cell] != shell + 1)
                    on->cells[cell] = CELL_INSIDE;
                on->windings[cell] = 0;
            }
    }
}

/* Whether fill_nonzero takes linear time. If not, a typical point lies in the boxes of many rings.
 */
static bool are_rings_shallow(const raster *map, const outline *shape) {
    enum { MAX_MEAN_DEPTH = 32 };
    uint64_t cells = 0;
    for (uint32_t ring = 0; ring < shape->ring_count; ring++) {
        const block own = block_of_ring(map, shape, ring);
        cells += (own.columns[1] - own.columns[0] + 1) * (own.rows[1] - own.rows[0] + 1);
    }
    return cells <= (uint64_t)MAX_MEAN_DEPTH * map->width * map->width + shape->ring_count;
}

static void fill_even_odd(canvas *on, const outline *shape) {
    mark_rings(on, shape, 0, shape->ring_count);
    const size_t width = on->map->width;
    uint8_t *cells = on->cells;
    for (size_t row = 1; row < width; row++)
        for (size_t column = 0; column < width; column++)
            cells[row * width + column] ^= cells[(row - 1) * width + column];
}

/* The cells say whether the fill holds them, or if `are_flips`, whether that changes from the cell
 * to their left. This gives them their final values. */
ALWAYS_INLINE void finish_cells(const canvas *on, bool are_flips, bool is_container) {
    const size_t width = on->map->width, stride = width + 1;
    uint32_t *covers = on->covers;
    uint8_t *cells = on->cells;
    for (size_t row = 1; row < width; row++)
        for (size_t column = 0; column < width; column++)
            covers[row * stride + column] += covers[(row - 1) * stride + column];
    for (size_t row = 0; row < width; row++) {
        uint32_t covered = 0;
        uint8_t solid = is_container;
        for (size_t column = 0; column < width; column++) {
            covered += covers[row * stride + column];
            solid = (uint8_t)((are_flips ? solid : is_container) ^ cells[row * width + column]);
            cells[row * width + column] = covered ? CELL_MIXED : solid;
        }
    }
}

static bool draw_raster(const raster *map, const outline *shape, uint8_t *cells, arena *scratch) {
    const size_t width = map->width, count = width * width;
    canvas on = {map, bhi_new_array(scratch, (width + 1) * (width + 1), sizeof *on.covers), cells,
                 .rows_to_trace = count / 2};
    if (shape->fill != BH_EVEN_ODD)
        on.windings = bhi_new_array(scratch, count, sizeof *on.windings);
    uint32_t *cut_from =
        shape->fill == BH_NONZERO ? bhi_new_array(scratch, count, sizeof *cut_from) : NULL;
    if (scratch->failed)
        return false;
    if (!on.windings) {
        fill_even_odd(&on, shape);
        finish_cells(&on, true, shape->is_container);
        return true;
    }
    if (cut_from)
        fill_nonzero(&on, shape, cut_from);
    else
        fill_signed(&on, shape);
    finish_cells(&on, false, shape->is_container);
    return true;
}

bool build_raster(const polygon *target, uint8_t *cells, const allocator *memory, raster *map) {
    const outline *shape = &target->outline;
    const uint32_t width = raster_width(shape);
    const interval x = useful_range(shape, false, (interval){target->min.x, target->max.x});
    const interval y = useful_range(shape, true, (interval){target->min.y, target->max.y});
    const vertex size = {x.high - x.low, y.high - y.low};
    if (width == 0 || !(lesser(size.x, size.y) > MIN_REACH && size.x + size.y < MAX_REACH))
        return true;
    const raster own = {cells, {x.low, y.low}, {(real)width / size.x, (real)width / size.y}, width};
    if (shape->fill == BH_NONZERO && !are_rings_shallow(&own, shape))
        return true;
    *map = own;
    arena scratch = make_arena(memory);
    const bool drawn = draw_raster(map, shape, cells, &scratch);
    bhi_release_arena(&scratch);
    return drawn;
}
