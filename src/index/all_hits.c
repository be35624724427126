/* A list is ordered by query and then by shape, but the tree gives a query's candidates in the
 * order of their leaf slots. So they are sorted before they are tested, and without allocating:
 *
 * - Usually all the candidates of a block of queries fit in one array, and are sorted there.
 * - If one query has more, they are marked in a bitmap, one window of shape numbers at a time.
 * - If it is crowded, and meets a large share of all the shapes, then every shape is tested. */
#include "src/index/all_hits.h"

#include "kernels/bits.h"
#include "src/index/filtering.h"
#include "src/index/shape_queries.h"

enum {
    MAX_CANDIDATES = 1536,
    WINDOW = 1 << 16, /* Shapes in the bitmap. */
    CROWD_SHARE = 16  /* A query is crowded if it meets more than one shape in so many. */
};

typedef struct search_job {
    const spatial_index *index;
    const batch *work;
    const shape_view *query_shapes; /* Null in a self-join, and if the queries are not shapes. */
} search_job;

typedef struct lister {
    query_block block;
    size_t first; /* The block's first query, in the batch. */
    hit_list *list;
    bool is_self_join; /* The queries are the index's own shapes, and each meets only later ones. */
    collector answers;

    union {
        visit candidates[MAX_CANDIDATES]; /* Their targets are the numbers of shapes. */
        /* A query that goes by windows uses only the first TILE_ROWS candidates, so its bitmap lies
         * over the rest. */
        struct {
            visit first_candidates[TILE_ROWS];
            uint8_t marks[MASK_BYTES(WINDOW)];
        };
    };
    size_t candidate_count;
    size_t overflowing; /* The first query whose candidates did not fit there. */

    size_t window;      /* The shape of the first bit. */
    size_t next_window; /* The lowest candidate that lies past the bitmap. */
    size_t shapes_met;
} lister;

static bool append_hits(collector *answers, const visit *candidates, const tile *tested) {
    const lister *state = answers->state;
    for (set_bits hit = set_bits_of(tested->hits, tested->count); next_bit(&hit);) {
        const visit candidate = candidates[hit.row];
        if (!append_hit(state->list, state->first + query_of(candidate), target_of(candidate),
                        tested, hit.row))
            return false;
    }
    return true;
}

/* In a self-join, a pair must also pass the filter of its shape. */
static size_t keep_mutual(lister *state, size_t count) {
    const query_filter *filter = state->block.filter;
    const shape_store *shapes = &state->block.within.index->shapes;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const visit pair = state->candidates[kept] = state->candidates[i];
        const size_t query = state->first + query_of(pair), shape = target_of(pair);
        kept += (layers_of(shapes, query) & layers_at(filter->mask, shape)) &&
                ignored_at(filter, shape) != (int64_t)query;
    }
    return kept;
}

/* Tests the candidates, lists those that hit, and empties the array. False if the list fills up. */
static bool flush_candidates(lister *state) {
    const search *within = &state->block.within;
    const size_t count = state->is_self_join && within->filters
                             ? keep_mutual(state, state->candidate_count)
                             : state->candidate_count;
    state->candidate_count = 0;
    return (within->shapes ? test_overlaps : test_shapes)(within, &state->answers,
                                                          state->candidates, count);
}

/* Gives the lowest shape that may be listed for a query of the block. */
static size_t lowest_shape(const lister *state, size_t query) {
    return state->is_self_join ? state->first + query + 1 : 0;
}

/* ---- Queries with few candidates ---- */

/* When the array is full, this drops the candidates of the unfinished query, and stops the search.
 */
static bool collect_candidates(const search *within, collector *answers, const visit *leaves,
                               size_t count) {
    lister *state = answers->state;
    const shape_store *shapes = &within->index->shapes;
    /* A resumed list skips those of its first query's shapes that it has already listed. */
    const visit first_unlisted = make_visit(0, state->list->next.shape);
    size_t kept = state->candidate_count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t query = query_of(leaves[i]), ignored = ignored_by(within, query);
        const size_t lowest = lowest_shape(state, query);
        uint32_t shape = first_shape_in(shapes, target_of(leaves[i]));
        for (; shape != NO_SHAPE; shape = duplicate_after(shapes, shape)) {
            if (kept == MAX_CANDIDATES) {
                while (kept > 0 && query_of(state->candidates[kept - 1]) == query)
                    kept--;
                state->candidate_count = kept;
                state->overflowing = query;
                return false;
            }
            state->candidates[kept] = make_visit(query, shape);
            kept += (state->candidates[kept] >= first_unlisted) & (shape != ignored) &
                    (shape >= lowest);
        }
    }
    state->candidate_count = kept;
    return true;
}

/* This is Shell's sort, since qsort may allocate. The candidates are already in order of query, so
 * a gap is used only if some query has four times that many candidates. */
static void sort_candidates(visit *candidates, size_t count) {
    static const size_t gaps[] = {1, 10, 57, 301};
    size_t passes = 1;
    for (size_t i = 0; passes < 4 && i + 4 * gaps[passes] < count;) {
        if (query_of(candidates[i]) == query_of(candidates[i + 4 * gaps[passes]]))
            passes++;
        else
            i += gaps[passes];
    }
    while (passes > 0) {
        const size_t gap = gaps[--passes];
        for (size_t i = gap; i < count; i++) {
            const visit moved = candidates[i];
            size_t at = i;
            for (; at >= gap && candidates[at - gap] > moved; at -= gap)
                candidates[at] = candidates[at - gap];
            candidates[at] = moved;
        }
    }
}

/* A query may have met several pieces of one shape. This keeps one, and gives the new count. */
static size_t drop_repeats(visit *sorted, size_t count) {
    size_t kept = count > 0;
    for (size_t i = 1; i < count; i++) {
        sorted[kept] = sorted[i];
        kept += sorted[kept] != sorted[kept - 1];
    }
    return kept;
}

/* Leaves the sorted candidates of as many of the block's queries as fit, and gives that number. */
static size_t sort_block(lister *state, size_t query_count) {
    const query_block *block = &state->block;
    state->answers.take_candidates = collect_candidates;
    const bool all_fit =
        find_candidates(&block->within, &state->answers, block->roots, block->root_count);
    sort_candidates(state->candidates, state->candidate_count);
    if (block->within.index->shapes.has_pieces)
        state->candidate_count = drop_repeats(state->candidates, state->candidate_count);
    return all_fit ? query_count : state->overflowing;
}

/* ---- One query with many ---- */

/* This stops the search as soon as the query proves to be crowded. */
static bool mark_shapes(const search *within, collector *answers, const visit *leaves,
                        size_t count) {
    lister *state = answers->state;
    const shape_store *shapes = &within->index->shapes;
    for (size_t i = 0; i < count; i++) {
        uint32_t shape = first_shape_in(shapes, target_of(leaves[i]));
        for (; shape != NO_SHAPE; shape = duplicate_after(shapes, shape), state->shapes_met++) {
            if (shape >= state->window + WINDOW)
                state->next_window = at_most(state->next_window, shape);
            else if (shape >= state->window)
                put_bit(state->marks, shape - state->window, true);
        }
    }
    return state->shapes_met <= shapes->count / CROWD_SHARE;
}

/* Lists the hits of the block's first query alone. False if the list fills up. */
static bool list_by_windows(lister *state) {
    const query_block *block = &state->block;
    list_position *next = &state->list->next;
    const size_t shapes = block->within.index->shapes.count;
    state->answers.take_candidates = mark_shapes;
    state->window = next->shape > lowest_shape(state, 0) ? next->shape : lowest_shape(state, 0);
    for (; state->window < shapes; state->window = state->next_window) {
        const size_t width = at_most(shapes - state->window, WINDOW);
        memset(state->marks, 0, MASK_BYTES(width));
        state->next_window = shapes;
        state->shapes_met = 0;
        next->crowded =
            next->crowded || !find_candidates(&block->within, &state->answers, block->roots, 1);
        if (next->crowded) {
            memset(state->marks, 0xff, MASK_BYTES(width));
            state->next_window = state->window + width;
        }
        for (set_bits mark = set_bits_of(state->marks, width); next_bit(&mark);) {
            const uint32_t shape = (uint32_t)(state->window + mark.row);
            state->candidates[state->candidate_count] = make_visit(0, shape);
            state->candidate_count += allows_shape(&block->within, 0, shape);
            if (state->candidate_count == TILE_ROWS && !flush_candidates(state))
                return false;
        }
    }
    return flush_candidates(state);
}

/* ---- Block after block ---- */

/* `room` is null unless the queries are shapes. */
static bh_status append_blocks(const search_job *job, shape_block *room, size_t end,
                               hit_list *list) {
    _Alignas(CACHE_LINE) real columns[MAX_QUERY_COLUMNS * BLOCK_QUERIES];
    lister state;
    state.is_self_join = room && !job->query_shapes;
    state.list = list;
    state.candidate_count = 0;
    state.answers = (collector){BY_QUERY, .value_count = list->wanted.value_count,
                                .take_hits = append_hits, .state = &state};
    begin_blocks(&state.block, job->index, job->work, columns, BLOCK_QUERIES);

    /* Blocks start small for a small list, and shrink when their candidates do not fit. */
    size_t size = at_most(list->capacity - list->count, BLOCK_QUERIES - 1) + 1;
    while (list->next.query < end) {
        state.first = list->next.query;
        size_t loaded = at_most(end - state.first, size);
        if (!(room ? load_shape_block(&state.block, room, job->query_shapes, state.first, &loaded)
                   : load_block(&state.block, state.first, loaded)))
            return BH_ERROR_RANGE;
        /* If no query fitted, the first has too many candidates alone, and goes by windows. */
        const size_t fitted = list->next.crowded ? 0 : sort_block(&state, loaded);
        if (!(fitted > 0 ? flush_candidates(&state) : list_by_windows(&state)))
            return BH_MORE;
        list->next = (list_position){.query = state.first + (fitted > 0 ? fitted : 1)};
        size = at_most(fitted + fitted / 4 + 1, BLOCK_QUERIES);
    }
    return BH_OK;
}

static bh_status append_search_hits(const void *job, size_t end, hit_list *list) {
    return append_blocks(job, NULL, end, list);
}

static bh_status append_overlaps(const void *job, size_t end, hit_list *list) {
    shape_block room;
    return append_blocks(job, &room, end, list);
}

bh_status list_all_hits(const spatial_index *index, const batch *work, hit_list *list) {
    return fill_list(work, QUERIES_PER_TASK, append_search_hits,
                     &(search_job){.index = index, .work = work}, list);
}

bh_status list_all_overlaps(const spatial_index *index, const batch *work,
                            const shape_view *queries, hit_list *list) {
    const bh_status status = fill_list(work, QUERIES_PER_TASK, append_overlaps,
                                       &(search_job){index, work, queries}, list);
    /* The batch's own message knows nothing of the queries' faces and poses. */
    if (status == BH_ERROR_RANGE && queries)
        TRY(check_shape_rows(queries, work->call->error));
    return status;
}
