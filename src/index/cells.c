/* Building the nested grids.
 *
 * No hit is lost. Where cells are 1/M of the root, a query's position is off by under 6uM cells, as
 * each level's rounding is magnified only by those below it; a corner's is off by 4uM, and a point
 * along an edge by 5uM more. Every shape is widened by 32uM, and M stays below 2^42. */
#include "src/index/index.h"

#include "scalar/box.h"
#include "src/runtime/memory.h"

#define WIDENING (16 * DBL_EPSILON)
#define MAX_MAGNIFICATION 0x1p42

enum {
    WORDS_PER_SHAPE = 23,   /* the budget of memory */
    ENTRIES_PER_SHAPE = 48, /* and of work */
    SPARE = 1 << 15,        /* of both, for small indexes */
    SHORT_LIST = 5,
    MAX_NESTING = 28 /* an inner grid magnifies at least 3 times */
};

typedef struct builder {
    const spatial_index *index;
    uint32_t *words;
    size_t used, capacity, entries_left;
    bool out_of_memory;
    struct {
        void *memory;
        size_t size;
    } scratch[MAX_NESTING]; /* for the grid that is being made at each depth */
} builder;

/* A grid being made: a point of the root's unit square is at point * magnification - offset. */
typedef struct layout {
    point magnification, offset;
    int columns, rows;
    double widening;
    int depth;
} layout;

/* The cells of one row that a shape may reach. */
typedef struct span {
    uint32_t place, first, count;
} span;

typedef struct span_list {
    span *spans;
    size_t count, entries, limit; /* entries are cells covered; the limit is of both */
} span_list;

static box bounds_at(const spatial_index *index, uint32_t at) {
    if (index->polygons) {
        const polygon *own = &index->polygons->polygons[index->order[at]];
        return (box){widen(own->min), widen(own->max)};
    }
    const vertex *corners = index->triangles[at].corners;
    return box_with(box_with((box){widen(corners[0]), widen(corners[0])}, widen(corners[1])),
                    widen(corners[2]));
}

static point into_grid(const builder *state, const layout *grid, point p) {
    const point unit = into_root(&state->index->cells, p);
    return (point){unit.x * grid->magnification.x - grid->offset.x,
                   unit.y * grid->magnification.y - grid->offset.y};
}

/* The cells from `low` to `high`, along an axis that has `count`; none if *end <= *first. */
static void cells_between(const layout *grid, double low, double high, int count, int *first,
                          int *end) {
    *first = (int)lesser(greater(low - grid->widening, 0), count);
    *end = (int)lesser(greater(high + grid->widening + 1, 0), count);
}

/* An edge, from its lower end. */
typedef struct slope {
    point low;
    double run, per_y;
} slope;

static slope slope_of(point low, point high) {
    return (slope){low, high.x - low.x, 1 / greater(high.y - low.y, DBL_MIN)};
}

static double x_at(const slope *edge, double y) {
    return edge->low.x + edge->run * ((y - edge->low.y) * edge->per_y);
}

/* A triangle, as the edge from its lowest corner to its highest and the two by way of the third. */
typedef struct slopes {
    slope direct, by_middle[2];
    double top;
} slopes;

static slopes slopes_of(const point corners[3]) {
    const int b_above = corners[1].y >= corners[0].y;
    const int c_above_a = corners[2].y >= corners[0].y, c_above_b = corners[2].y >= corners[1].y;
    point sorted[3];
    sorted[!b_above + !c_above_a] = corners[0];
    sorted[b_above + !c_above_b] = corners[1];
    sorted[c_above_a + c_above_b] = corners[2];
    return (slopes){slope_of(sorted[0], sorted[2]),
                    {slope_of(sorted[0], sorted[1]), slope_of(sorted[1], sorted[2])},
                    sorted[2].y};
}

/* How far left and right the triangle reaches between two heights. */
static void clip(const slopes *edges, double bottom, double top, double *left, double *right) {
    const point middle = edges->by_middle[1].low;
    bottom = lesser(greater(bottom, edges->direct.low.y), edges->top);
    top = greater(lesser(top, edges->top), edges->direct.low.y);
    const double a = x_at(&edges->direct, bottom), b = x_at(&edges->direct, top);
    const double c = x_at(&edges->by_middle[bottom >= middle.y], bottom);
    const double d = x_at(&edges->by_middle[top >= middle.y], top);
    const double corner[2] = {a, middle.x}, e = corner[(bottom <= middle.y) & (middle.y <= top)];
    *left = lesser(lesser(lesser(a, b), lesser(c, d)), e);
    *right = greater(greater(greater(a, b), greater(c, d)), e);
}

/* A triangle reaches the cells that it crosses; a polygon, those of its box. False past the limit.
 */
static bool add_spans(const builder *state, const layout *grid, uint32_t at, span_list *list) {
    const spatial_index *index = state->index;
    point corners[3];
    for (size_t k = 0; k < 3; k++) {
        const polygon *own = index->polygons ? &index->polygons->polygons[index->order[at]] : NULL;
        const vertex corner = !own ? index->triangles[at].corners[k] : k ? own->max : own->min;
        corners[k] = into_grid(state, grid, widen(corner));
    }
    const box bounds = box_with(box_with((box){corners[0], corners[0]}, corners[1]), corners[2]);
    int row, end_row, first, end;
    cells_between(grid, bounds.min.y, bounds.max.y, grid->rows, &row, &end_row);
    cells_between(grid, bounds.min.x, bounds.max.x, grid->columns, &first, &end);

    /* A level segment is its own box, and has no slopes to clip by. */
    const bool clipped = !index->polygons && bounds.max.y > bounds.min.y &&
                         (end_row - row - 1) * (end - first - 1) > 0;
    slopes edges;
    if (clipped)
        edges = slopes_of(corners);
    for (; row < end_row; row++) {
        if (clipped) {
            double left, right;
            clip(&edges, row - grid->widening, row + 1 + grid->widening, &left, &right);
            cells_between(grid, left, right, grid->columns, &first, &end);
        }
        if (end <= first)
            continue;
        list->entries += (size_t)(end - first);
        if (list->entries > list->limit)
            return false;
        list->spans[list->count++] =
            (span){at, (uint32_t)(row * grid->columns + first), (uint32_t)(end - first)};
    }
    return true;
}

static bool take_words(builder *state, size_t count, uint32_t *first) {
    *first = (uint32_t)state->used;
    if (count > state->capacity - state->used)
        return false;
    state->used += count;
    return true;
}

static cell make_list(builder *state, const uint32_t *places, size_t count) {
    cell list = {.count = (uint16_t)count};
    if (count > LONGEST_LIST || !take_words(state, count, &list.first))
        return (cell){.count = CROWDED};
    memcpy(state->words + list.first, places, count * sizeof *places);
    return list;
}

/* Few shapes get a grid that is fine enough to be the last. Many get a coarse one, since they may
 * be crowded into a small part of it. */
static size_t cells_for(size_t count) {
    return count <= LONGEST_LIST ? 2 * count : at_most(count / 16 + 32, (size_t)1 << 24);
}

static cell make_grid(builder *state, const layout *grid, const uint32_t *places, size_t count);

/* What a cell of a grid with `outer_count` shapes becomes. */
static cell make_cell(builder *state, const layout *outer, size_t number, size_t outer_count,
                      const uint32_t *places, size_t count) {
    /* Shapes that share a vertex, or overlap, stay together however fine the grid. */
    const bool stuck =
        outer_count <= LONGEST_LIST && (count <= 2 * SHORT_LIST + 2 || 2 * count > outer_count);
    if (count <= SHORT_LIST || stuck)
        return make_list(state, places, count);
    const int side = (int)sqrt((double)cells_for(count));
    const int across = (int)number % outer->columns, row = (int)number / outer->columns;
    const layout inner = {{outer->magnification.x * side, outer->magnification.y * side},
                          {(outer->offset.x + across) * side, (outer->offset.y + row) * side},
                          side,
                          side,
                          outer->widening * side,
                          outer->depth + 1};
    if (inner.widening > WIDENING * MAX_MAGNIFICATION)
        return make_list(state, places, count);
    return make_grid(state, &inner, places, count);
}

/* Sorts the spans' places by cell. Afterwards ends[c] is where those of cell c end. */
static void sort_by_cell(const span_list *list, size_t cell_count, uint32_t *ends,
                         uint32_t *sorted) {
    memset(ends, 0, (cell_count + 1) * sizeof *ends);
    for (const span *own = list->spans; own < list->spans + list->count; own++) {
        ends[own->first]++;
        ends[own->first + own->count]--;
    }
    uint32_t in_cell = 0, start = 0;
    for (size_t c = 0; c < cell_count; c++, start += in_cell) {
        in_cell += ends[c];
        ends[c] = start;
    }
    for (const span *own = list->spans; own < list->spans + list->count; own++)
        for (uint32_t c = own->first; c < own->first + own->count; c++)
            sorted[ends[c]++] = own->place;
}

static void *scratch_for(builder *state, int depth, size_t size) {
    if (size > state->scratch[depth].size && !state->out_of_memory) {
        free(state->scratch[depth].memory);
        state->scratch[depth].size = size + size / 4;
        state->scratch[depth].memory = malloc(state->scratch[depth].size);
        state->out_of_memory = !state->scratch[depth].memory;
    }
    return state->out_of_memory ? NULL : state->scratch[depth].memory;
}

/* A list instead, if the shapes would be repeated too often or the budget has run out. */
static cell make_grid(builder *state, const layout *grid, const uint32_t *places, size_t count) {
    const size_t cell_count = (size_t)grid->columns * (size_t)grid->rows;
    span_list list = {.limit = at_most(6 * (count + cell_count), state->entries_left)};
    list.spans =
        scratch_for(state, grid->depth,
                    list.limit * sizeof(span) + (list.limit + cell_count + 1) * sizeof(uint32_t));
    bool fits = list.spans != NULL;
    for (size_t i = 0; fits && i < count; i++)
        fits = add_spans(state, grid, places[i], &list);
    state->entries_left -= at_most(list.entries + count, state->entries_left);

    cell made = {.rows = (uint16_t)grid->rows, .columns = (uint16_t)grid->columns};
    if (fits && take_words(state, CELL_WORDS * cell_count, &made.first)) {
        uint32_t *ends = (uint32_t *)(list.spans + list.limit), *sorted = ends + cell_count + 1;
        sort_by_cell(&list, cell_count, ends, sorted);
        for (size_t c = 0, start = 0; c < cell_count; start = ends[c++]) {
            const cell inner = make_cell(state, grid, c, count, sorted + start, ends[c] - start);
            memcpy(state->words + made.first + CELL_WORDS * c, &inner, sizeof inner);
        }
    } else {
        made = make_list(state, places, count);
    }
    return made;
}

/* Sets the root's frame, and gives its grid: square cells, as far as the bounds allow. */
static layout lay_out_root(cell_index *cells, box bounds, size_t count) {
    const point size = {bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y};
    cells->origin = bounds.min;
    cells->scale = (point){0.999 / size.x, 0.999 / size.y};
    const double wanted = greater((double)cells_for(count), (double)at_most(32 * count, 4096));
    const int columns =
        (int)greater(lesser(sqrt(wanted * size.x / size.y), lesser(wanted, 1 << 15)), 1);
    const int rows = (int)lesser(wanted / columns, 1 << 15);
    return (layout){{columns, rows}, {0, 0}, columns, rows, WIDENING * greater(columns, rows), 0};
}

bool build_cells(spatial_index *index, size_t listed) {
    box bounds = EMPTY_BOX;
    for (uint32_t at = 0; at < listed; at++)
        bounds = box_union(bounds, bounds_at(index, at));
    const double width = bounds.max.x - bounds.min.x, height = bounds.max.y - bounds.min.y;
    if (listed <= FAN_OUT || !(lesser(width, height) > 0x1p-400 && width + height < 0x1p400))
        return true;

    builder state = {
        .index = index,
        .capacity = at_most(WORDS_PER_SHAPE * at_most(listed, 1 << 27) + SPARE, UINT32_MAX / 4),
        .entries_left = ENTRIES_PER_SHAPE * at_most(listed, 1 << 26) + 4 * SPARE};
    state.words = malloc(state.capacity * sizeof *state.words);
    uint32_t *places = bhi_new_array(listed, sizeof *places, NULL);
    if (state.words && places) {
        for (uint32_t at = 0; at < listed; at++)
            places[at] = at;
        const layout root = lay_out_root(&index->cells, bounds, listed);
        index->cells.root = make_grid(&state, &root, places, listed);
        if (!state.out_of_memory)
            index->cells.words =
                bhi_new_array(state.used + READ_AHEAD, sizeof *state.words, &index->bytes);
    }
    if (index->cells.words)
        memcpy(index->cells.words, state.words, state.used * sizeof *state.words);
    for (int depth = 0; depth < MAX_NESTING; depth++)
        free(state.scratch[depth].memory);
    free(state.words);
    free(places);
    return index->cells.words != NULL;
}
