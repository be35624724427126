/* The entry points that search an index, but for those in locations.c. */
#include "src/api/overlaps.h"
#include "src/api/results.h"
#include "src/api/search_checks.h"
#include "src/index/all_hits.h"
#include "src/index/best_hits.h"
#include "src/index/nearest.h"
#include "src/scene/self_join.h"
#include "src/slide/slide.h"

/* ---- Every hit ---- */

static bh_status list_all(call *current, const spatial_index *index, query_argument queries,
                          TYPED(bh_hit_list) *given) {
    batch work;
    hit_list list;
    TRY(check_search(current, index, queries, HITS, &work));
    TRY(open_list(&work, given, &list));
    return close_list(&list, list_all_hits(index, &work, &list), given);
}

bh_status TYPED(bh_locate_all)(const spatial_index *index, const TYPED(bh_points) *points,
                               TYPED(bh_hit_list) *list, const bh_options *options,
                               bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_all(&current, index, given_points(points), list));
}

bh_status TYPED(bh_collide_all)(const spatial_index *index, const TYPED(bh_circles) *circles,
                                TYPED(bh_hit_list) *list, const bh_options *options,
                                bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_all(&current, index, given_circles(circles), list));
}

bh_status TYPED(bh_cast_all)(const spatial_index *index, const TYPED(bh_casts) *casts,
                             TYPED(bh_hit_list) *list, const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, list_all(&current, index, given_casts(casts), list));
}

/* ---- Every overlap ---- */

/* There are `count` queries. If `queries` is null, they are the index's own shapes. */
static bh_status search_overlaps(call *current, const spatial_index *index,
                                 const shape_view *queries, size_t count, const bh_filter *filter,
                                 TYPED(bh_hit_list) *given) {
    batch work = {.call = current, .kind = &shape_queries, .count = count};
    hit_list list;
    TRY(check_overlap_options(current));
    describe_index(index, &work.shapes);
    const scene *world = queries ? NULL : scene_of(index);
    TRY(check_filter(filter, world ? "the scene's capacity" : "the count of queries", count,
                     &work.filter, current->error));
    TRY(open_list(&work, given, &list));
    if (world && join_cells(world, &work, &list))
        return close_list(&list, BH_OK, given);
    return close_list(&list, list_all_overlaps(index, &work, queries, &list), given);
}

static bh_status overlap_all(call *current, const spatial_index *index,
                             const TYPED(bh_shapes) *given, TYPED(bh_hit_list) *list) {
    shape_view queries;
    size_t count;
    TRY(check_index(index, current->error));
    TRY(check_query_shapes(given, &queries, current->error));
    TRY(refuse_layers(&queries, current->error));
    TRY(count_shapes(&queries, &count, current->error));
    return search_overlaps(current, index, &queries, count, given->filter, list);
}

bh_status TYPED(bh_overlap_all)(const spatial_index *index, const TYPED(bh_shapes) *queries,
                                TYPED(bh_hit_list) *list, const bh_options *options,
                                bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, overlap_all(&current, index, queries, list));
}

static bh_status overlap_self(call *current, const spatial_index *index, const bh_filter *filter,
                              TYPED(bh_hit_list) *list) {
    TRY(check_index(index, current->error));
    return search_overlaps(current, index, NULL, index->shapes.count, filter, list);
}

bh_status TYPED(bh_overlap_self)(const spatial_index *index, const bh_filter *filter,
                                 TYPED(bh_hit_list) *list, const bh_options *options,
                                 bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, overlap_self(&current, index, filter, list));
}

/* ---- The best hit of each circle or cast ---- */

static bh_status find_best(call *current, const spatial_index *index, query_argument queries,
                           const TYPED(bh_best_hits) *best) {
    batch work;
    outputs wanted;
    TRY(check_search(current, index, queries, HITS, &work));
    TRY(CHECK_STRUCT(best, "best", current->error));
    TRY(check_outputs(&work, NULL, &best->contacts, best->impacts, &wanted));
    return find_best_hits(index, &work, best, &wanted);
}

bh_status TYPED(bh_collide_deepest)(const spatial_index *index, const TYPED(bh_circles) *circles,
                                    const TYPED(bh_best_hits) *best, const bh_options *options,
                                    bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, find_best(&current, index, given_circles(circles), best));
}

bh_status TYPED(bh_cast_first)(const spatial_index *index, const TYPED(bh_casts) *casts,
                               const TYPED(bh_best_hits) *best, const bh_options *options,
                               bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, find_best(&current, index, given_casts(casts), best));
}

/* ---- Sliding ---- */

/* Outputs are packed, so one that starts in an array of structs would overwrite other fields. */
static bool writes_over_structs(const real *output, TYPED(bh_column) start, size_t count) {
    return count > 1 && output == start.data &&
           plain_column(start).stride != (ptrdiff_t)sizeof(real);
}

static bh_status slide(call *current, const spatial_index *index, const TYPED(bh_casts) *moves,
                       int turns, real gap, const TYPED(bh_slides) *slides) {
    bh_error *error = current->error;
    batch work;
    TRY(check_search(current, index, given_casts(moves), HITS, &work));
    TRY(CHECK_STRUCT(slides, "slides", error));
    if (writes_over_structs(slides->x, moves->x, moves->count) ||
        writes_over_structs(slides->y, moves->y, moves->count))
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "outputs are packed, so starts with a stride cannot be moved in place");
    if (current->boundary != BH_CLOSED)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "a circle that touches is not clear, so the boundary must be closed");
    if (current->skip_start_hits)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "skip_start_hits is not for sliding: use a filter to ignore a shape");
    if (turns < 0 || turns > BH_MAX_TURNS)
        return FAIL(error, turns < 0 ? BH_ERROR_ARGUMENT : BH_ERROR_LIMIT,
                    "turns must be from 0 to %d, but is %d", BH_MAX_TURNS, turns);
    if (!(gap >= 0 && gap <= REAL_MAX))
        return FAIL(error, BH_ERROR_ARGUMENT, "gap must be finite and not negative, but is %g",
                    (double)gap);
    return slide_circles(index, &work, turns, gap, slides);
}

bh_status TYPED(bh_slide)(const spatial_index *index, const TYPED(bh_casts) *moves, int turns,
                          real gap, const TYPED(bh_slides) *slides, const bh_options *options,
                          bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, slide(&current, index, moves, turns, gap, slides));
}

/* ---- The nearest shape to each point ---- */

static bh_status find_nearest(call *current, const spatial_index *index,
                              const TYPED(bh_points) *points, const TYPED(bh_column) *max_distance,
                              const TYPED(bh_nearest_shapes) *nearest) {
    static const real no_limit = REAL_INFINITY;
    const TYPED(bh_column) unlimited = {&no_limit, BH_REPEAT};
    batch work;
    TRY(check_search(current, index, given_points(points), NEAREST_SHAPES, &work));
    TRY(check_column(max_distance ? *max_distance : unlimited, points->count, "points",
                     "max_distance", &work.queries.columns[MAX_DISTANCE], current->error));
    TRY(CHECK_STRUCT(nearest, "nearest", current->error));
    return answer_nearest(index, &work, nearest);
}

bh_status TYPED(bh_nearest)(const spatial_index *index, const TYPED(bh_points) *points,
                            const TYPED(bh_column) *max_distance,
                            const TYPED(bh_nearest_shapes) *nearest, const bh_options *options,
                            bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, find_nearest(&current, index, points, max_distance, nearest));
}
