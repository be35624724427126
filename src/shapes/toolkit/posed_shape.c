#include "src/shapes/toolkit/posed_shape.h"

static bool read_pose(const view *poses, size_t pair, posed_shape *at) {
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

bool read_posed_shape(const shape_view *shapes, size_t pair, posed_shape *at) {
    at->row = row_of(&shapes->rows, pair);
    at->set = shapes->set;
    at->posed = shapes->posed;
    at->turn = (point){1, 0};
    at->shift = ORIGIN;
    at->radius = 0;
    if (at->row == SIZE_MAX)
        return false;
    if (at->set) {
        at->shape = at->set->polygons[at->row].outline;
        at->radius = radius_of(at->set, at->row);
    } else {
        if (!read_triangle(shapes, at->row, at->corners))
            return false;
        at->shape = triangle_outline(at->corners);
        at->shape.ring_count = 1; /* Even an invalid triangle has three vertices to list. */
    }
    return !at->posed || read_pose(&shapes->poses, pair, at);
}

bh_status run_over_shapes(const batch *work, range_task *run, void *job) {
    /* Each range measures its shapes anew, so every task gets one long range. */
    scheduler workers = work->call->workers;
    workers.threads = bhi_count_tasks(&workers, work->count, 1024);
    const size_t grain = work->count / (size_t)workers.threads;
    return bhi_run_ranges(&workers, work->count, grain, run, job) ? BH_OK : explain_range(work);
}
