/* One shape for each point. */
#include "scalar/triangle.h"
#include "src/index/fields.h"
#include "src/index/snap.h"
#include "src/index/walk.h"
#include "src/runtime/float_mode.h"
#include "src/runtime/status.h"
#include "src/runtime/threads.h"

typedef struct locate_job {
    const spatial_index *index;
    batch search;
    const TYPED(bh_locations) *out;
    bool needs_weights;
} locate_job;

typedef struct locator {
    query_block block;
    const locate_job *job;
    uint32_t found[BLOCK_QUERIES];
} locator;

/* A candidate sink. Shapes stay where they lie in the index, and the kernels load them from there.
 */
static bool test_candidates(void *context, const visit *candidates, size_t count) {
    locator *state = context;
    const spatial_index *index = state->job->index;
    const settings *options = &state->job->search.options;
    const real *block_x = state->block.columns[X], *block_y = state->block.columns[Y];
    const bool has_polygons = index->polygons != NULL;
    const polygon *all_polygons = has_polygons ? index->polygons->polygons : NULL;

    real x[MAX_VISITS], y[MAX_VISITS];
    const vertex *triangles[MAX_VISITS];
    const polygon *polygons[MAX_VISITS];
    for (size_t i = 0; i < whole_groups(count); i++) {
        const visit candidate = candidates[at_most(i, count - 1)];
        x[i] = block_x[query_of(candidate)];
        y[i] = block_y[query_of(candidate)];
        if (has_polygons) {
            polygons[i] = all_polygons + index->order[node_of(candidate)];
            touch(polygons[i]);
        } else {
            triangles[i] = index->triangles[node_of(candidate)].corners;
            touch(triangles[i]);
        }
    }

    uint8_t hits[MASK_BYTES(MAX_VISITS)] = {0};
    tile pairs = {.count = count, .x = x, .y = y, .boundary = options->boundary, .hits = hits};
    if (has_polygons) {
        pairs.polygons = polygons;
        options->backend->points_in_polygons(&pairs);
    } else {
        pairs.triangles = triangles;
        options->backend->points_in_triangles(&pairs);
    }

    /* NO_SHAPE is above every shape as it is, and below every shape with 1 added. */
    const bool highest = options->highest;
    for (set_bits hit = set_bits_of(hits, count); next_bit(&hit);) {
        const uint32_t at = node_of(candidates[hit.row]);
        const uint32_t shape = preferred_twin(
            index, has_polygons ? index->order[at] : index->triangles[at].shape, highest);
        uint32_t *found = &state->found[query_of(candidates[hit.row])];
        *found = (highest ? shape + 1 > *found + 1 : shape < *found) ? shape : *found;
    }
    return true;
}

/* The weights of the points that were found inside; NaN for the rest. */
static void weigh_block(const locator *state, size_t count, real *const weights[3]) {
    static const vertex none[3];
    const vertex *triangles[BLOCK_QUERIES];
    uint8_t hits[MASK_BYTES(BLOCK_QUERIES)] = {0};
    for (size_t i = 0; i < whole_groups(count); i++) {
        const bool hit = i < count && state->found[i] != NO_SHAPE;
        triangles[i] = hit ? corners_of(state->job->index, state->found[i]) : none;
        put_bit(hits, i, hit);
    }
    state->job->search.options.backend->weigh_hits(
        &(tile){.count = count,
                .x = state->block.columns[X],
                .y = state->block.columns[Y],
                .triangles = triangles,
                .hits = hits,
                .values = {weights[0], weights[1], weights[2]}});
}

static void snap_block(locator *state, real *const weights[3]) {
    const locate_job *job = state->job;
    for (size_t root = 0; root < state->block.root_count; root++) {
        const size_t i = query_of(state->block.roots[root]);
        if (state->found[i] != NO_SHAPE)
            continue;
        const vertex query = {state->block.columns[X][i], state->block.columns[Y][i]};
        state->found[i] = nearest_shape(job->index, &job->search, query);
        if (state->found[i] == NO_SHAPE || !job->needs_weights)
            continue;
        real own[3];
        nearest_weights(corners_of(job->index, state->found[i]), widen(query), own);
        for (size_t k = 0; k < 3; k++)
            weights[k][i] = own[k];
    }
}

static void emit_block(const locator *state, size_t first, size_t count, real *const weights[3]) {
    const TYPED(bh_locations) *out = state->job->out;
    int64_t *shapes = out->shape;
    for (size_t i = 0; shapes && i < count; i++)
        put_index(shapes, first + i, (int32_t)state->found[i]); /* NO_SHAPE becomes -1 */
    for (size_t k = 0; k < 3; k++)
        if (out->weights[k])
            memcpy((char *)out->weights[k] + first * sizeof(real), weights[k],
                   count * sizeof(real));
    interpolate_block(state->job->index, out, first, count, state->found, weights);
}

static bool locate_range(void *argument, size_t first, size_t end) {
    const locate_job *job = argument;
    locator state;
    state.job = job;
    begin_blocks(&state.block, &job->search);
    const walker walk = {job->index, job->search.options.backend, &state.block, test_candidates,
                         &state};
    real space[3][BLOCK_QUERIES];
    real *const weights[3] = {space[0], space[1], space[2]};

    for (; first < end; first += BLOCK_QUERIES) {
        const size_t count = at_most(end - first, BLOCK_QUERIES);
        if (!load_block(&state.block, &job->search, first, count))
            return false;
        memset(state.found, 0xff, sizeof state.found);
        look_up_points(&walk);
        if (job->needs_weights)
            weigh_block(&state, count, weights);
        if (job->search.options.snap > 0)
            snap_block(&state, weights);
        emit_block(&state, first, count, weights);
    }
    return true;
}

static bh_status locate(const spatial_index *index, const TYPED(bh_points) *points,
                        const TYPED(bh_locations) *locations, const bh_options *options,
                        bh_error *error) {
    locate_job job = {.index = index, .out = locations};
    outputs wanted;
    TRY(check_search(index, options, FOR_LOCATING, &job.search, error));
    TRY(check_points(points, "points", &job.search.queries, error));
    TRY(check_fields(index, locations, error));
    TRY(check_outputs(&job.search, locations->weights, NULL, &wanted, error));
    job.needs_weights = wanted.width > 0 || locations->field_count > 0;
    if (!bhi_run_ranges(job.search.options.threads, job.search.queries.length, INDEX_GRAIN,
                        locate_range, &job))
        return explain_range(&job.search, error);
    return BH_OK;
}

bh_status TYPED(bh_locate)(const spatial_index *index, const TYPED(bh_points) *points,
                           const TYPED(bh_locations) *locations, const bh_options *options,
                           bh_error *error) {
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status = locate(index, points, locations, options, error);
    bhi_leave_float_mode(callers);
    return status;
}
