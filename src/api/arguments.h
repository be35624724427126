/* Checking the caller's shapes and queries, and turning them into views. These checks take constant
 * time: the indices in row lists and face tables are checked later, as they are read. */
#ifndef SRC_API_ARGUMENTS_H
#define SRC_API_ARGUMENTS_H

#include "src/batch/batch.h"

/* Says which kind of query an entry point takes, and how to check the public struct of that kind.
 */
typedef struct query_argument {
    const query_kind *kind;
    bh_status (*check)(const void *given, const char *name, view *checked, bh_error *error);
    const void *given;
    bool skip_start_hits;
} query_argument;

#define check_points TYPED(bhi_check_points)
#define check_circles TYPED(bhi_check_circles)
#define check_casts TYPED(bhi_check_casts)
#define check_poses TYPED(bhi_check_poses)
#define check_shapes TYPED(bhi_check_shapes)
#define check_filter TYPED(bhi_check_filter)
#define count_shapes TYPED(bhi_count_shapes)
#define count_pairs TYPED(bhi_count_pairs)

/* These take a bh_points, a bh_circles and a bh_casts. */
bh_status check_points(const void *given, const char *name, view *checked, bh_error *error);
bh_status check_circles(const void *given, const char *name, view *checked, bh_error *error);
bh_status check_casts(const void *given, const char *name, view *checked, bh_error *error);

bh_status check_poses(const TYPED(bh_poses) *poses, view *checked, bh_error *error);
bh_status check_shapes(const TYPED(bh_shapes) *shapes, const char *name, shape_view *checked,
                       bh_error *error);

/* Checks a filter for `count` queries. `given` may be null. An error calls them `count_name`. */
bh_status check_filter(const bh_filter *given, const char *count_name, size_t count,
                       query_filter *checked, bh_error *error);

/* A call refuses the layers and the filters that it does not use, so that none is ignored. */

static inline bh_status refuse_filter(const view *given, bh_error *error) {
    if (given->filter)
        return FAIL(error, BH_ERROR_ARGUMENT, "a filter is only for the queries of a search");
    return BH_OK;
}

static inline bh_status refuse_layers(const shape_view *shapes, bh_error *error) {
    if (shapes->layers.data)
        return FAIL(error, BH_ERROR_ARGUMENT, "layers are only for making an index or a scene");
    return BH_OK;
}

/* `queries` may be null. */
static inline bh_status refuse_layers_and_filters(const shape_view *shapes, const view *queries,
                                                  bh_error *error) {
    TRY(refuse_filter(&shapes->rows, error));
    if (queries)
        TRY(refuse_filter(queries, error));
    return refuse_layers(shapes, error);
}

/* Finds the length on which the shapes and their poses agree. */
bh_status count_shapes(const shape_view *shapes, size_t *count, bh_error *error);

/* The same with the queries too, which may be null. This is for the calls that use no index, so it
 * also refuses layers and filters. */
bh_status count_pairs(const shape_view *shapes, const view *queries, size_t *count,
                      bh_error *error);

static inline query_argument given_points(const TYPED(bh_points) *points) {
    return (query_argument){&point_queries, check_points, points, false};
}

static inline query_argument given_circles(const TYPED(bh_circles) *circles) {
    return (query_argument){&circle_queries, check_circles, circles, false};
}

static inline query_argument given_casts(const TYPED(bh_casts) *casts) {
    return (query_argument){&cast_queries, check_casts, casts, casts && casts->skip_start_hits};
}

static inline bh_status check_queries(call *current, const query_argument *queries, batch *work) {
    current->skip_start_hits = queries->skip_start_hits;
    work->call = current;
    work->kind = queries->kind;
    return queries->check(queries->given, queries->kind->name, &work->queries, current->error);
}

#endif
