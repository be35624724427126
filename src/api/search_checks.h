/* The checks that every search of an index begins with. */
#ifndef SRC_API_SEARCH_CHECKS_H
#define SRC_API_SEARCH_CHECKS_H

#include "src/api/arguments.h"
#include "src/api/options.h"
#include "src/index/index.h"

static inline bh_status check_index(const spatial_index *index, bh_error *error) {
    return index ? BH_OK : FAIL(error, BH_ERROR_ARGUMENT, "index is null");
}

/* A search's batch knows only the kind and the count of the index's shapes. */
static inline void describe_index(const spatial_index *index, shape_view *shapes) {
    shapes->source = index->shapes.kind == POLYGON_STORE ? POLYGON_SET : TRIANGLE_TABLE;
    shapes->rows.count = shapes->rows.length = index->shapes.count;
    shapes->rows.listed = shapes->rows.repeat = shapes->posed = false;
}

static inline bh_status check_search(call *current, const spatial_index *index,
                                     query_argument queries, answer_kind answer, batch *work) {
    TRY(check_index(index, current->error));
    TRY(check_query_options(current, queries.kind, answer));
    describe_index(index, &work->shapes);
    TRY(check_queries(current, &queries, work));
    work->count = work->queries.length;
    if (index->shapes.kind == POLYGON_STORE)
        TRY(check_boundary(current, index->shapes.set));
    return check_filter(work->queries.filter, "the count of queries", work->queries.count,
                        &work->filter, current->error);
}

#endif
