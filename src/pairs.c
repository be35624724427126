/* The entry points that test pairs, and how their answers are emitted. */
#include "src/lists.h"
#include "src/runtime/float_mode.h"
#include "src/runtime/status.h"
#include "src/runtime/threads.h"

/* Pairs that take long enough, some 50 microseconds, to be worth handing to another thread. */
static size_t grain_of(const batch *work) {
    if (work->shapes.polygons || work->circles)
        return 1 << 14;
    return work->shapes.rows.repeat ? 1 << 18 : 1 << 16;
}

/* ---- An answer for each pair ---- */

typedef struct answer_job {
    const batch *work;
    const TYPED(bh_hits) *hits;
    outputs wanted;
    _Atomic size_t count;
} answer_job;

static void emit_mask(uint8_t *mask, const tile *pairs) {
    memcpy(mask, pairs->hits, pairs->count / 8);
    if (pairs->count % 8 != 0)
        mask[pairs->count / 8] =
            pairs->hits[pairs->count / 8] & (uint8_t)((1U << pairs->count % 8) - 1);
}

static void emit_bytes(uint8_t *bytes, const uint8_t *hits, size_t count) {
    const uint64_t ones = UINT64_C(0x0101010101010101), diagonal = UINT64_C(0x8040201008040201);
    size_t row = 0;
    for (; row + 8 <= count; row += 8) {
        /* Byte k keeps bit k, and adding 127 carries that to its top. */
        const uint64_t eight = ((hits[row / 8] * ones & diagonal) + 127 * ones) >> 7 & ones;
        memcpy(bytes + row, &eight, sizeof eight);
    }
    for (; row < count; row++)
        bytes[row] = bit_at(hits, row);
}

static bool answer_range(void *argument, size_t first, size_t end) {
    answer_job *job = argument;
    const outputs *wanted = &job->wanted;
    const size_t most = tile_rows_for(job->work, wanted);
    size_t hit_count = 0;
    workspace space;
    begin_batch(&space, job->work);

    for (tile pairs = {0}; first < end; first += pairs.count) {
        pairs.count = next_tile(end - first, most);
        for (size_t k = 0; k < wanted->width; k++) {
            real *own = wanted->columns[k];
            const bool in_place = own && is_aligned(own) && pairs.count % GROUP == 0;
            pairs.values[k] = in_place ? own + first : space.values[k].rows;
        }
        if (!run_tile(&space, first, &pairs))
            return false;

        for (size_t k = 0; k < wanted->width; k++)
            if (wanted->columns[k] && pairs.values[k] == space.values[k].rows)
                memcpy((char *)wanted->columns[k] + first * sizeof(real), pairs.values[k],
                       pairs.count * sizeof(real));
        if (job->hits->mask)
            emit_mask(job->hits->mask + first / 8, &pairs);
        if (job->hits->bytes)
            emit_bytes(job->hits->bytes + first, pairs.hits, pairs.count);
        if (job->hits->count)
            hit_count += job->work->options.backend->count_hits(pairs.hits, pairs.count);
    }
    if (hit_count > 0)
        job->count += hit_count;
    return true;
}

static bh_status answer_all(const batch *work, const TYPED(bh_hits) *hits, bh_error *error) {
    TRY(CHECK_STRUCT(hits, "hits", error));
    answer_job job = {.work = work, .hits = hits};
    TRY(check_outputs(work, hits->weights, &hits->contacts, &job.wanted, error));
    if (!bhi_run_ranges(work->options.threads, work->count, grain_of(work), answer_range, &job))
        return explain_range(work, error);
    if (hits->count)
        *hits->count = job.count;
    return BH_OK;
}

/* ---- An entry for each hit ---- */

static bh_status list_pairs(const void *job, size_t end, hit_list *list) {
    const batch *work = job;
    const size_t most = tile_rows_for(work, &list->values);
    workspace space;
    begin_batch(&space, work);

    for (size_t first = list->next.query; first < end;) {
        /* Little is wasted on a list that is about to be full. */
        const size_t room = at_most(list->capacity - list->count, most);
        const size_t rows = at_most(whole_groups(4 * room + 64), most);
        tile pairs = tile_for_hits(&space, list->values.width, next_tile(end - first, rows));
        if (!run_tile(&space, first, &pairs))
            return BH_ERROR_RANGE;
        for (set_bits hit = set_bits_of(pairs.hits, pairs.count); next_bit(&hit);)
            if (!append_hit(list, first + hit.row, row_of(&work->shapes.rows, first + hit.row),
                            &pairs, hit.row))
                return BH_MORE;
        first += pairs.count;
    }
    return BH_OK;
}

/* ---- Entry points ---- */

/* Each has points or circles, and hits or a list. */
typedef struct request {
    const TYPED(bh_shapes) *shapes;
    bool for_circles, for_list;
    const TYPED(bh_points) *points;
    const TYPED(bh_circles) *circles;
    const TYPED(bh_hits) *hits;
    TYPED(bh_hit_list) *list;
} request;

static bh_status check_and_run(const request *call, const bh_options *options, bh_error *error) {
    batch work;
    work.circles = call->for_circles;
    TRY(check_options(options, work.circles ? FOR_CIRCLES : FOR_POINTS, &work.options, error));
    TRY(check_shapes(call->shapes, &work.shapes, error));
    TRY(work.circles ? check_circles(call->circles, &work.queries, error)
                     : check_points(call->points, "points", &work.queries, error));
    TRY(count_pairs(&work.shapes, &work.queries, &work.count, error));
    if (call->for_list)
        return run_list(&work, at_most(grain_of(&work), 1 << 16), list_pairs, &work, call->list,
                        error);
    return answer_all(&work, call->hits, error);
}

static bh_status serve(request call, const bh_options *options, bh_error *error) {
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status = check_and_run(&call, options, error);
    bhi_leave_float_mode(callers);
    return status;
}

bh_status TYPED(bh_contains)(const TYPED(bh_shapes) *shapes, const TYPED(bh_points) *points,
                             const TYPED(bh_hits) *hits, const bh_options *options,
                             bh_error *error) {
    return serve((request){shapes, .points = points, .hits = hits}, options, error);
}

bh_status TYPED(bh_contains_list)(const TYPED(bh_shapes) *shapes, const TYPED(bh_points) *points,
                                  TYPED(bh_hit_list) *list, const bh_options *options,
                                  bh_error *error) {
    return serve((request){shapes, .for_list = true, .points = points, .list = list}, options,
                 error);
}

bh_status TYPED(bh_collide)(const TYPED(bh_shapes) *shapes, const TYPED(bh_circles) *circles,
                            const TYPED(bh_hits) *hits, const bh_options *options,
                            bh_error *error) {
    return serve((request){shapes, .for_circles = true, .circles = circles, .hits = hits}, options,
                 error);
}

bh_status TYPED(bh_collide_list)(const TYPED(bh_shapes) *shapes, const TYPED(bh_circles) *circles,
                                 TYPED(bh_hit_list) *list, const bh_options *options,
                                 bh_error *error) {
    return serve(
        (request){shapes, .for_circles = true, .for_list = true, .circles = circles, .list = list},
        options, error);
}
