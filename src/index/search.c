/* Every hit of each query, in order, without allocating: collect a block's candidates, sort them,
 * and test them as a pair list. */
#include "src/index/walk.h"
#include "src/lists.h"
#include "src/runtime/float_mode.h"
#include "src/runtime/status.h"
#include "src/runtime/threads.h"

enum {
    MAX_CANDIDATES = 2048,
    WINDOW = 1 << 16, /* shapes that one walk can mark, for a query with more candidates */
    CROWD_SHARE = 16  /* a query that meets more than one shape in so many is crowded */
};

typedef struct search_job {
    const spatial_index *index;
    batch search;
} search_job;

typedef struct searcher {
    query_block block;
    const search_job *job;
    hit_list *list;
    size_t first; /* the query that the block starts with */

    visit pairs[MAX_CANDIDATES]; /* of queries with shapes */
    size_t count;
    size_t overflowing; /* the query whose candidates did not fit */

    uint8_t marks[MASK_BYTES(WINDOW)];
    size_t window, beyond; /* the first shape of the window, and the first candidate past it */
    size_t met;
} searcher;

/* Tests the collected pairs, and lists the hits. False if the list is full. */
static __attribute__((noinline)) bool list_hits(searcher *state) {
    hit_list *list = state->list;
    visit rows[TILE_ROWS];
    rows[0] = 0; /* or GCC takes it for read before it is written */
    const batch work = pair_up(&state->job->search, state->block.columns, rows, TILE_ROWS);
    const size_t most = tile_rows_for(&work, &list->values);
    workspace space;
    begin_batch(&space, &work);
    for (size_t done = 0; done < state->count; done += most) {
        tile pairs = tile_for_hits(&space, list->values.width, at_most(state->count - done, most));
        for (size_t i = 0; i < pairs.count; i++) {
            const visit pair = state->pairs[done + i];
            rows[i] = make_visit(query_of(pair), row_of_shape(state->job->index, node_of(pair)));
        }
        run_tile(&space, 0, &pairs);
        for (set_bits hit = set_bits_of(pairs.hits, pairs.count); next_bit(&hit);) {
            const visit pair = state->pairs[done + hit.row];
            if (!append_hit(list, state->first + query_of(pair), node_of(pair), &pairs, hit.row))
                return false;
        }
    }
    state->count = 0;
    return true;
}

/* ---- Queries with few candidates ---- */

static bool collect_candidates(void *context, const visit *candidates, size_t count) {
    searcher *state = context;
    const spatial_index *index = state->job->index;
    const visit resume = make_visit(0, state->list->next.shape);
    size_t kept = state->count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t query = query_of(candidates[i]);
        uint32_t shape = index->order[node_of(candidates[i])];
        for (; shape != NO_SHAPE; shape = twin_after(index, shape)) {
            if (kept == MAX_CANDIDATES) {
                while (kept > 0 && query_of(state->pairs[kept - 1]) == query)
                    kept--;
                state->count = kept;
                state->overflowing = query;
                return false;
            }
            state->pairs[kept] = make_visit(query, shape);
            kept += state->pairs[kept] >= resume;
        }
    }
    state->count = kept;
    return true;
}

/* Shell's sort, since qsort may allocate. Pairs come in order of query, so most runs are short. */
static void sort_pairs(visit *pairs, size_t count) {
    static const size_t gaps[] = {1, 10, 57, 301};
    size_t passes = 1;
    for (size_t i = 0; passes < 4 && i + 4 * gaps[passes] < count;) {
        if (query_of(pairs[i]) == query_of(pairs[i + 4 * gaps[passes]]))
            passes++;
        else
            i += gaps[passes];
    }
    while (passes > 0) {
        const size_t gap = gaps[--passes];
        for (size_t i = gap; i < count; i++) {
            const visit moved = pairs[i];
            size_t at = i;
            for (; at >= gap && pairs[at - gap] > moved; at -= gap)
                pairs[at] = pairs[at - gap];
            pairs[at] = moved;
        }
    }
}

/* ---- A query with many ---- */

static bool mark_candidates(void *context, const visit *candidates, size_t count) {
    searcher *state = context;
    const spatial_index *index = state->job->index;
    for (size_t i = 0; i < count; i++) {
        uint32_t shape = index->order[node_of(candidates[i])];
        for (; shape != NO_SHAPE; shape = twin_after(index, shape), state->met++) {
            if (shape >= state->window + WINDOW)
                state->beyond = at_most(state->beyond, shape);
            else if (shape >= state->window)
                put_bit(state->marks, shape - state->window, true);
        }
    }
    return state->met <= index->count / CROWD_SHARE;
}

/* A bit for each shape sorts the block's first query's candidates, a window at a time. A crowded
 * query tests every shape instead, which costs less than walking the tree for each window. */
static bool list_many_hits(searcher *state, walker walk) {
    position *next = &state->list->next;
    const size_t shapes = state->job->index->count;
    walk.sink = mark_candidates;
    for (state->window = next->shape; state->window < shapes; state->window = state->beyond) {
        const size_t width = at_most(shapes - state->window, WINDOW);
        memset(state->marks, 0, MASK_BYTES(width));
        state->beyond = shapes;
        state->met = 0;
        next->crowded = next->crowded || !walk_tree(&walk, 0, state->block.roots, 1);
        if (next->crowded) {
            memset(state->marks, 0xff, MASK_BYTES(width));
            state->beyond = state->window + width;
        }
        for (set_bits mark = set_bits_of(state->marks, width); next_bit(&mark);) {
            state->pairs[state->count++] = make_visit(0, state->window + mark.row);
            if (state->count == TILE_ROWS && !list_hits(state))
                return false;
        }
    }
    return list_hits(state);
}

/* ---- Either ---- */

static bh_status list_search(const void *argument, size_t end, hit_list *list) {
    const search_job *job = argument;
    searcher state;
    state.job = job;
    state.list = list;
    begin_blocks(&state.block, &job->search);
    const walker walk = {job->index, job->search.options.backend, &state.block, collect_candidates,
                         &state};

    /* Blocks start small for a small list, and shrink when their candidates do not fit. */
    size_t size = at_most(list->capacity - list->count, BLOCK_QUERIES - 1) + 1;
    while (list->next.query < end) {
        state.first = list->next.query;
        state.count = 0;
        size_t done = at_most(end - state.first, size);
        if (!load_block(&state.block, &job->search, state.first, done))
            return BH_ERROR_RANGE;
        if (list->next.crowded)
            done = 0;
        else if (!walk_tree(&walk, 0, state.block.roots, state.block.root_count))
            done = state.overflowing;
        sort_pairs(state.pairs, state.count);
        if (!(done > 0 ? list_hits(&state) : list_many_hits(&state, walk)))
            return BH_MORE;
        list->next = (position){.query = state.first + (done > 0 ? done : 1)};
        size = at_most(done + done / 4 + 1, BLOCK_QUERIES);
    }
    return BH_OK;
}

static bh_status check_and_search(const spatial_index *index, purpose use,
                                  const TYPED(bh_points) *points, const TYPED(bh_circles) *circles,
                                  TYPED(bh_hit_list) *list, const bh_options *options,
                                  bh_error *error) {
    search_job job = {.index = index};
    TRY(check_search(index, options, use, &job.search, error));
    TRY(use == FOR_CIRCLES ? check_circles(circles, &job.search.queries, error)
                           : check_points(points, "points", &job.search.queries, error));
    job.search.count = job.search.queries.length;
    return run_list(&job.search, INDEX_GRAIN, list_search, &job, list, error);
}

bh_status TYPED(bh_locate_all)(const spatial_index *index, const TYPED(bh_points) *points,
                               TYPED(bh_hit_list) *list, const bh_options *options,
                               bh_error *error) {
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status =
        check_and_search(index, FOR_POINTS, points, NULL, list, options, error);
    bhi_leave_float_mode(callers);
    return status;
}

bh_status TYPED(bh_collide_all)(const spatial_index *index, const TYPED(bh_circles) *circles,
                                TYPED(bh_hit_list) *list, const bh_options *options,
                                bh_error *error) {
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status =
        check_and_search(index, FOR_CIRCLES, NULL, circles, list, options, error);
    bhi_leave_float_mode(callers);
    return status;
}
