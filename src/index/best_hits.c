/* The best hit is the best of those that bh_cast_all or bh_collide_all would list, by their rounded
 * values. So the search may skip a shape only if even its rounded value could not win. */
#include "src/index/best_hits.h"

#include "kernels/bits.h"
#include "src/index/filtering.h"
#include "src/index/stretches.h"

typedef struct best_job {
    const spatial_index *index;
    const batch *work;
    const TYPED(bh_best_hits) *out;
    const outputs *wanted;
} best_job;

/* ---- Keeping the best ---- */

/* Which hit wins cannot be predicted, so this does not branch on it. A loser's values go to a spare
 * row. */
static bool keep_best(collector *answers, const visit *candidates, const tile *tested) {
    best_search *state = answers->state;
    const search *within = &state->block.within;
    const real sign = within->kind->values == IMPACTS ? 1 : -1;
    const size_t value_count = answers->value_count;
    const tile in = *tested;
    for (set_bits hit = set_bits_of(in.hits, in.count); next_bit(&hit);) {
        const visit candidate = candidates[hit.row];
        const uint32_t query = query_of(candidate), target = target_of(candidate);
        const uint32_t shape =
            state->tests_whole_shapes ? target : shape_for(within, candidate, false);
        const real own = value_count ? sign * in.values[0][hit.row] : 0, best = state->ranks[query];
        const bool wins = (own < best) | ((own == best) & (shape < state->shapes[query]));
        const size_t row = wins ? query : SPARE_ROW;
        state->ranks[row] = own;
        state->shapes[row] = shape;
        UNROLL(6)
        for (size_t k = 0; k < MAX_VALUES && k < value_count; k++)
            state->values[k][row] = in.values[k][hit.row];
    }
    return true;
}

/* Drops the candidates that can change nothing, and tests the others. */
static bool filter_and_test(const search *within, collector *answers, const visit *candidates,
                            size_t count) {
    best_search *state = answers->state;
    candidate_sink *test = state->tests_whole_shapes ? test_shapes : test_candidates;
    visit useful[BEST_QUERIES];
    for (size_t i = 0; i < count;) {
        size_t kept = 0;
        for (; i < count && kept < BEST_QUERIES; i++) {
            const uint32_t query = query_of(candidates[i]);
            bool is_useful = !state->takes_any || state->shapes[query] == NO_SHAPE;
            useful[kept] = candidates[i];
            if (state->tests_whole_shapes) {
                const uint32_t shape = shape_for(within, candidates[i], false);
                visit *seen = &state->tested[(shape + 17 * query) % REMEMBERED_PAIRS];
                useful[kept] = make_visit(query, shape);
                is_useful = is_useful && *seen != useful[kept];
                *seen = useful[kept];
            }
            kept += is_useful;
        }
        if (!test(within, answers, useful, kept))
            return false;
    }
    return true;
}

static double limit_by_depth(const collector *answers, size_t query) {
    const best_search *state = answers->state;
    const search *within = &state->block.within;
    const tree_extent *extent = &within->index->tree.extent;
    const real radius = within->columns[RADIUS][query], grown = radius + within->margin;
    if (state->shapes[query] == NO_SHAPE)
        return squared_gap_within(extent, grown);
    if (state->takes_any)
        return NOTHING_BETTER;
    const double distance = greater((double)radius - state->values[DEPTH][query], 0);
    const double error = value_error(extent, radius + distance);
    return squared_gap_within(extent, lesser(distance + error, grown));
}

/* ---- Block after block ---- */

static void emit_best(const best_job *job, best_search *state, size_t first, size_t count) {
    const outputs *wanted = job->wanted;
    for (size_t i = 0; i < count; i++) {
        const bool hit = state->shapes[i] != NO_SHAPE;
        if (job->out->bytes)
            job->out->bytes[first + i] = hit;
        put_index(job->out->shape, first + i, (int32_t)state->shapes[i]); /* NO_SHAPE becomes -1. */
    }
    for (size_t k = 0; k < wanted->value_count; k++)
        put_value_rows(wanted, k, first, state->values[k], count);
}

static void search_for_deepest(best_search *state) {
    const query_block *block = &state->block;
    offer_containers(&block->within, &state->answers, block->roots, block->root_count);
    if (has_only_containers(block->within.index))
        return;
    make_probes(&block->within, block->roots, block->root_count);
    search_with_probes(&block->within, &state->answers, block->roots, block->root_count);
}

void begin_best_search(best_search *state, const spatial_index *index, const batch *work,
                       real *columns, size_t value_count) {
    begin_blocks(&state->block, index, work, columns, BEST_QUERIES);
    state->block.within.probes = state->probes;
    state->takes_any = value_count == 0;
    state->stretch.first_length = FIRST_STRETCH;
    state->tests_whole_shapes = index->shapes.kind == POLYGON_STORE && index->shapes.has_pieces;
    state->answers = (collector){NEAREST_FIRST,
                                 work->kind->values == IMPACTS ? limit_by_fraction : limit_by_depth,
                                 state->takes_any || state->tests_whole_shapes ? filter_and_test
                                                                               : test_candidates,
                                 value_count,
                                 keep_best,
                                 state};
}

void search_best_hits(best_search *state, size_t count) {
    for (size_t i = 0; i < count; i++) {
        state->shapes[i] = NO_SHAPE;
        state->ranks[i] = REAL_INFINITY;
    }
    if (state->tests_whole_shapes)
        memset(state->tested, 0xff, sizeof state->tested);
    if (state->block.within.kind->values == IMPACTS)
        search_in_stretches(state);
    else
        search_for_deepest(state);
}

/* Ranking needs the values, even if the caller wants only the shape. */
static size_t values_needed(const best_job *job) {
    if (!job->out->shape && job->wanted->value_count == 0)
        return 0;
    return job->wanted->edges ? MAX_VALUES : CONTACT_VALUES;
}

static bool find_best_in_range(void *argument, size_t first, size_t end) {
    const best_job *job = argument;
    const bool casts = job->work->kind->values == IMPACTS;
    _Alignas(CACHE_LINE) real columns[MAX_QUERY_COLUMNS * BEST_QUERIES];
    best_search state;
    begin_best_search(&state, job->index, job->work, columns, values_needed(job));

    for (; first < end; first += BEST_QUERIES) {
        const size_t count = at_most(end - first, BEST_QUERIES);
        if (!load_block(&state.block, first, count))
            return false;
        for (size_t k = 0; k < job->wanted->value_count; k++)
            for (size_t i = 0; i < count; i++)
                state.values[k][i] = k == EDGE ? edge_as_real(-1) : REAL_NAN;
        search_best_hits(&state, count);
        /* With outliers, the stretches can change which shape wins. They then stay fixed, so that
         * a cast's answer does not depend on the casts before it. */
        if (casts && first + count < end && !job->index->tree.extent.has_outliers)
            adjust_first_stretch(&state, count);
        emit_best(job, &state, first, count);
    }
    return true;
}

bh_status find_best_hits(const spatial_index *index, const batch *work,
                         const TYPED(bh_best_hits) *out, const outputs *wanted) {
    return run_batch(work, QUERIES_PER_TASK, find_best_in_range,
                     &(best_job){index, work, out, wanted});
}
