/* The entry points that test the caller's own pairs of shapes. */
#include "src/api/overlaps.h"

#include "src/api/arguments.h"
#include "src/api/options.h"
#include "src/api/results.h"
#include "src/shapes/overlaps.h"

bh_status check_overlap_options(call *current) {
    TRY(check_query_options(current, &shape_queries, HITS));
    if (current->boundary != BH_CLOSED)
        return FAIL(current->error, BH_ERROR_ARGUMENT,
                    "shapes that touch overlap, so the boundary must be closed");
    return BH_OK;
}

bh_status check_query_shapes(const TYPED(bh_shapes) *queries, shape_view *checked,
                             bh_error *error) {
    TRY(check_shapes(queries, "queries", checked, error));
    checked->poses.name = "the queries' poses";
    return BH_OK;
}

static bh_status check_overlaps(call *current, const TYPED(bh_shapes) *shapes,
                                const TYPED(bh_shapes) *queries, overlap_batch *work) {
    bh_error *error = current->error;
    batch *pairs = &work->pairs;
    const shape_view *own = &work->queries;
    TRY(check_overlap_options(current));
    TRY(check_shapes(shapes, "shapes", &pairs->shapes, error));
    TRY(check_query_shapes(queries, &work->queries, error));
    pairs->call = current;
    pairs->kind = &shape_queries;
    pairs->queries = own->rows;

    /* Once the queries agree with their poses, whichever does not repeat stands for both. */
    TRY(count_pairs(own, NULL, &pairs->count, error));
    const view *leader = own->rows.repeat && own->posed ? &own->poses : &own->rows;
    return count_pairs(&pairs->shapes, leader, &pairs->count, error);
}

static bh_status answer_each(call *current, const TYPED(bh_shapes) *shapes,
                             const TYPED(bh_shapes) *queries, const TYPED(bh_hits) *hits) {
    overlap_batch work;
    outputs wanted;
    TRY(check_overlaps(current, shapes, queries, &work));
    TRY(CHECK_STRUCT(hits, "hits", current->error));
    TRY(check_outputs(&work.pairs, hits->weights, &hits->contacts, hits->impacts, &wanted));
    return answer_overlaps(&work, hits, &wanted);
}

static bh_status list_hits(call *current, const TYPED(bh_shapes) *shapes,
                           const TYPED(bh_shapes) *queries, TYPED(bh_hit_list) *given) {
    overlap_batch work;
    hit_list list;
    TRY(check_overlaps(current, shapes, queries, &work));
    TRY(open_list(&work.pairs, given, &list));
    return close_list(&list, list_overlaps(&work, &list), given);
}

bh_status TYPED(bh_overlap)(const TYPED(bh_shapes) *shapes, const TYPED(bh_shapes) *queries,
                            const TYPED(bh_hits) *hits, const bh_options *options,
                            bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, answer_each(&current, shapes, queries, hits));
}

bh_status TYPED(bh_overlap_list)(const TYPED(bh_shapes) *shapes, const TYPED(bh_shapes) *queries,
                                 TYPED(bh_hit_list) *list, const bh_options *options,
                                 bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_hits(&current, shapes, queries, list));
}
