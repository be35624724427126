#include "src/batch.h"

#include "src/runtime/status.h"

bh_status check_outputs(const batch *work, real *const weights[3],
                        const TYPED(bh_contacts) *contacts, outputs *checked, bh_error *error) {
    const bool has_weights = weights[0] || weights[1] || weights[2];
    const bool has_contacts = contacts && (contacts->depth || contacts->normal_x ||
                                           contacts->normal_y || contacts->x || contacts->y);
    if (has_weights && (work->circles || work->shapes.polygons))
        return FAIL(error, BH_ERROR_ARGUMENT, "weights are only for points in triangles");
    if (has_contacts && !work->circles)
        return FAIL(error, BH_ERROR_ARGUMENT, "contacts are only for circles");
    if (has_contacts)
        *checked = (outputs){
            {contacts->depth, contacts->normal_x, contacts->normal_y, contacts->x, contacts->y}, 5};
    else
        *checked = (outputs){{weights[0], weights[1], weights[2]}, has_weights ? 3 : 0};
    return BH_OK;
}

static size_t query_width(const batch *work) { return work->circles ? 3 : 2; }

void begin_batch(workspace *space, const batch *work) {
    space->work = work;
    space->queries = (stager){&work->queries, query_width(work), space->query_space, 0};
    space->poses = (stager){&work->shapes.poses, 4, space->pose_space, 0};
    begin_shapes(&space->shapes, &work->shapes);
}

size_t tile_rows_for(const batch *work, const outputs *wanted) {
    const shape_view *shapes = &work->shapes;
    if (work->circles && !shapes->polygons && !shapes->rows.repeat)
        return SPOT_TRIANGLES;
    const bool shapes_ready = shapes->rows.repeat || (!shapes->polygons && !shapes->has_faces &&
                                                      lies_packed(&shapes->rows, 6));
    const bool needs_no_room = shapes_ready && !shapes->posed && wanted->width == 0 &&
                               lies_packed(&work->queries, query_width(work));
    return needs_no_room ? LONG_TILE_ROWS : TILE_ROWS;
}

static void run_kernels(const kernels *backend, const tile *pairs) {
    if (pairs->radius) {
        backend->circles_against_polygons(pairs);
    } else if (pairs->polygon || pairs->polygons) {
        backend->points_in_polygons(pairs);
    } else {
        backend->points_in_triangles(pairs);
        if (pairs->values[0])
            backend->weigh_hits(pairs);
    }
}

bool run_tile(workspace *space, size_t first, tile *pairs) {
    const batch *work = space->work;
    const kernels *backend = work->options.backend;
    const real *query[3] = {NULL}, *pose[4] = {NULL};
    if (!stage_view(&space->queries, backend, first, pairs->count, query) ||
        (work->shapes.posed && !stage_view(&space->poses, backend, first, pairs->count, pose)))
        return false;
    pairs->x = query[X];
    pairs->y = query[Y];
    pairs->radius = query[RADIUS];
    if (!stage_shapes(&space->shapes, backend, first, pairs))
        return false;
    pairs->boundary = work->options.boundary;
    pairs->margin = work->options.margin;
    pairs->hits = memset(space->hits, 0, MASK_BYTES(pairs->count));

    const pose_columns poses = {pose[POSE_X], pose[POSE_Y], pose[POSE_COS], pose[POSE_SIN]};
    if (work->shapes.posed) {
        backend->to_local(pairs, &poses, space->local[X].rows, space->local[Y].rows);
        pairs->x = space->local[X].rows;
        pairs->y = space->local[Y].rows;
    }
    run_kernels(backend, pairs);
    pairs->x = query[X];
    pairs->y = query[Y];
    if (work->shapes.posed && pairs->values[CONTACT_X])
        backend->to_world(pairs, &poses);
    return true;
}

bh_status explain_range(const batch *work, bh_error *error) {
    TRY(check_shape_rows(&work->shapes, error));
    TRY(check_rows(&work->queries, error));
    return FAIL(error, BH_ERROR_RANGE, "an index changed during the call");
}
