#include "src/toolkit/bodies.h"

#include "src/options.h"

static bool read_pose(const view *poses, size_t pair, body *at) {
    const size_t row = row_of(poses, pair);
    if (row == SIZE_MAX)
        return false;
    const column *columns = poses->columns;
    at->turn = (point){value_at(columns[POSE_COS], row), value_at(columns[POSE_SIN], row)};
    at->shift = (point){value_at(columns[POSE_X], row), value_at(columns[POSE_Y], row)};
    if (!is_finite(at->turn) || !is_finite(at->shift))
        at->shape.kind = BH_KIND_INVALID;
    return true;
}

bool read_body(const shape_view *shapes, size_t pair, body *at) {
    at->row = row_of(&shapes->rows, pair);
    at->set = shapes->polygons;
    at->posed = shapes->posed;
    at->turn = (point){1, 0};
    at->shift = ORIGIN;
    if (at->row == SIZE_MAX)
        return false;
    if (at->set) {
        at->shape = at->set->polygons[at->row].shape;
    } else {
        if (!read_triangle(shapes, at->row, at->corners))
            return false;
        at->shape = triangle_outline(at->corners);
        at->shape.ring_count = 1; /* an invalid triangle still has three entries in a list */
    }
    return !at->posed || read_pose(&shapes->poses, pair, at);
}

bh_status open_survey(const TYPED(bh_shapes) *shapes, const bh_options *options, survey *call,
                      bh_error *error) {
    settings checked;
    TRY(check_options(options, FOR_SHAPES, &checked, error));
    call->threads = checked.threads;
    call->has_shapes = true;
    call->has_points = false;
    TRY(check_shapes(shapes, &call->shapes, error));
    return count_pairs(&call->shapes, NULL, &call->count, error);
}

bh_status add_points(survey *call, const TYPED(bh_points) *points, const char *name,
                     bh_error *error) {
    call->has_points = true;
    TRY(check_points(points, name, &call->points, error));
    return count_pairs(&call->shapes, &call->points, &call->count, error);
}

bh_status run_survey(const survey *call, range_work *work, void *job, bh_error *error) {
    /* One long range a thread, because each range measures its shapes anew. */
    const int size = bhi_team_size(call->threads, call->count, 1024);
    if (bhi_run_ranges(size, call->count, call->count / (size_t)size, work, job))
        return BH_OK;
    return explain_survey(call, error);
}
