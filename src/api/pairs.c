/* The entry points that test the caller's own pairs. */
#include "src/batch/pairs.h"

#include "src/api/arguments.h"
#include "src/api/options.h"
#include "src/api/results.h"
#include "src/shapes/polygons.h"

ALWAYS_INLINE bh_status check_pairs(call *current, const TYPED(bh_shapes) *shapes,
                                    const query_argument *queries, batch *work) {
    TRY(check_query_options(current, queries->kind, HITS));
    TRY(check_shapes(shapes, "shapes", &work->shapes, current->error));
    if (work->shapes.radii)
        TRY(check_boundary(current, work->shapes.set));
    TRY(check_queries(current, queries, work));
    return count_pairs(&work->shapes, &work->queries, &work->count, current->error);
}

ALWAYS_INLINE bh_status answer_each(call *current, const TYPED(bh_shapes) *shapes,
                                    query_argument queries, const TYPED(bh_hits) *hits) {
    batch work;
    outputs wanted;
    TRY(check_pairs(current, shapes, &queries, &work));
    TRY(CHECK_STRUCT(hits, "hits", current->error));
    TRY(check_outputs(&work, hits->weights, &hits->contacts, hits->impacts, &wanted));
    return answer_pairs(&work, hits, &wanted);
}

static bh_status list_hits(call *current, const TYPED(bh_shapes) *shapes, query_argument queries,
                           TYPED(bh_hit_list) *given) {
    batch work;
    hit_list list;
    TRY(check_pairs(current, shapes, &queries, &work));
    TRY(open_list(&work, given, &list));
    return close_list(&list, list_pairs(&work, &list), given);
}

bh_status TYPED(bh_contains)(const TYPED(bh_shapes) *shapes, const TYPED(bh_points) *points,
                             const TYPED(bh_hits) *hits, const bh_options *options,
                             bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, answer_each(&current, shapes, given_points(points), hits));
}

bh_status TYPED(bh_contains_list)(const TYPED(bh_shapes) *shapes, const TYPED(bh_points) *points,
                                  TYPED(bh_hit_list) *list, const bh_options *options,
                                  bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_hits(&current, shapes, given_points(points), list));
}

bh_status TYPED(bh_collide)(const TYPED(bh_shapes) *shapes, const TYPED(bh_circles) *circles,
                            const TYPED(bh_hits) *hits, const bh_options *options,
                            bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, answer_each(&current, shapes, given_circles(circles), hits));
}

bh_status TYPED(bh_collide_list)(const TYPED(bh_shapes) *shapes, const TYPED(bh_circles) *circles,
                                 TYPED(bh_hit_list) *list, const bh_options *options,
                                 bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_hits(&current, shapes, given_circles(circles), list));
}

bh_status TYPED(bh_cast)(const TYPED(bh_shapes) *shapes, const TYPED(bh_casts) *casts,
                         const TYPED(bh_hits) *hits, const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, answer_each(&current, shapes, given_casts(casts), hits));
}

bh_status TYPED(bh_cast_list)(const TYPED(bh_shapes) *shapes, const TYPED(bh_casts) *casts,
                              TYPED(bh_hit_list) *list, const bh_options *options,
                              bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_hits(&current, shapes, given_casts(casts), list));
}
