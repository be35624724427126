/* The entry points that measure shapes and make poses. */
#include "src/shapes/toolkit/toolkit.h"

#include "src/api/arguments.h"
#include "src/api/options.h"

static bh_status check_bodies(call *current, const TYPED(bh_shapes) *shapes, batch *work) {
    *work = (batch){.call = current};
    TRY(check_options(current));
    TRY(check_shapes(shapes, "shapes", &work->shapes, current->error));
    return count_pairs(&work->shapes, NULL, &work->count, current->error);
}

static bh_status pair_with_points(batch *work, const TYPED(bh_points) *points, const char *name) {
    TRY(check_points(points, name, &work->queries, work->call->error));
    return count_pairs(&work->shapes, &work->queries, &work->count, work->call->error);
}

static bh_status describe(call *current, const TYPED(bh_shapes) *shapes,
                          const TYPED(bh_column) *density,
                          const TYPED(bh_description) *description) {
    batch work;
    TRY(check_bodies(current, shapes, &work));
    TRY(CHECK_STRUCT(description, "description", current->error));
    return describe_shapes(&work, density ? plain_column(*density) : (column){0}, description);
}

bh_status TYPED(bh_describe)(const TYPED(bh_shapes) *shapes, const TYPED(bh_column) *density,
                             const TYPED(bh_description) *description, const bh_options *options,
                             bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, describe(&current, shapes, density, description));
}

static bh_status project(call *current, const TYPED(bh_shapes) *shapes,
                         const TYPED(bh_points) *directions,
                         const TYPED(bh_projection) *projection) {
    batch work;
    TRY(check_bodies(current, shapes, &work));
    TRY(pair_with_points(&work, directions, "directions"));
    TRY(CHECK_STRUCT(projection, "projection", current->error));
    return project_shapes(&work, projection);
}

bh_status TYPED(bh_project)(const TYPED(bh_shapes) *shapes, const TYPED(bh_points) *directions,
                            const TYPED(bh_projection) *projection, const bh_options *options,
                            bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, project(&current, shapes, directions, projection));
}

static bh_status reach_from(call *current, const TYPED(bh_shapes) *shapes,
                            const TYPED(bh_points) *points, const TYPED(bh_reach) *reach) {
    batch work;
    TRY(check_bodies(current, shapes, &work));
    TRY(pair_with_points(&work, points, "points"));
    TRY(CHECK_STRUCT(reach, "reach", current->error));
    return find_extreme_vertices(&work, reach);
}

bh_status TYPED(bh_reach_from)(const TYPED(bh_shapes) *shapes, const TYPED(bh_points) *points,
                               const TYPED(bh_reach) *reach, const bh_options *options,
                               bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, reach_from(&current, shapes, points, reach));
}

static bh_status check_and_list(call *current, const TYPED(bh_shapes) *shapes,
                                TYPED(bh_vertex_list) *list) {
    batch work;
    TRY(check_bodies(current, shapes, &work));
    TRY(CHECK_STRUCT(list, "list", current->error));
    return list_vertices(&work, list);
}

bh_status TYPED(bh_list_vertices)(const TYPED(bh_shapes) *shapes, TYPED(bh_vertex_list) *list,
                                  const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, check_and_list(&current, shapes, list));
}

/* ---- Poses ---- */

static bh_status check_length(const batch *work, const view *given) {
    if (given->repeat || given->length == work->count)
        return BH_OK;
    return FAIL(work->call->error, BH_ERROR_ARGUMENT,
                "the counts of motions (%zu) and %s (%zu) disagree; to use one row in every "
                "motion, set repeat",
                work->count, given->name, given->length);
}

static bh_status check_pivots(const TYPED(bh_motions) *motions, batch *work) {
    bh_error *error = work->call->error;
    if (motions->pivots && motions->centers_of)
        return FAIL(error, BH_ERROR_ARGUMENT, "motions: set at most one of pivots and centers_of");
    if (motions->pivots) {
        TRY(check_points(motions->pivots, "pivots", &work->queries, error));
        TRY(check_length(work, &work->queries));
    }
    if (motions->centers_of) {
        TRY(check_shapes(motions->centers_of, "shapes", &work->shapes, error));
        TRY(check_length(work, &work->shapes.rows));
        if (work->shapes.posed)
            TRY(check_length(work, &work->shapes.poses));
    }
    return refuse_layers_and_filters(&work->shapes, &work->queries, error);
}

static bh_status check_and_pose(call *current, const TYPED(bh_motions) *motions,
                                real *const poses[POSE_COLUMNS]) {
    TRY(check_options(current));
    TRY(CHECK_STRUCT(motions, "motions", current->error));
    TRY(bhi_check_count(motions->count, "motions", current->error));
    batch work = {.call = current, .count = motions->count};
    TRY(check_pivots(motions, &work));
    return make_poses(&work, motions, poses);
}

bh_status TYPED(bh_make_poses)(const TYPED(bh_motions) *motions, real *cos, real *sin, real *x,
                               real *y, const bh_options *options, bh_error *error) {
    real *const poses[] = {[POSE_X] = x, [POSE_Y] = y, [POSE_COS] = cos, [POSE_SIN] = sin};
    call current = open_call(options, error);
    return close_call(&current, check_and_pose(&current, motions, poses));
}
