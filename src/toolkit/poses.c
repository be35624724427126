/* bh_make_poses. */
#include "src/options.h"
#include "src/runtime/float_mode.h"
#include "src/runtime/status.h"
#include "src/toolkit/measures.h"

typedef struct poses_job {
    survey call; /* of the pivots, or of the shapes whose centres they are */
    column angle, x, y;
    real *out[4];
} poses_job;

static double value_or_zero(column values, size_t row) {
    return values.data ? value_at(values, row) : 0;
}

static bool read_pivot(const survey *call, size_t row, memo *known, point *pivot) {
    *pivot = ORIGIN;
    if (!call->has_shapes)
        return !call->has_points || read_point(&call->points, row, pivot);
    body at;
    if (!read_body(&call->shapes, row, &at))
        return false;
    if (at.shape.kind != BH_KIND_EMPTY)
        *pivot = world_center(&at, &measure(known, &at)->moments);
    return true;
}

static bool poses_range(void *argument, size_t first, size_t end) {
    const poses_job *job = argument;
    memo known;
    known.filled = 0;
    for (size_t row = first; row < end; row++) {
        point pivot;
        if (!read_pivot(&job->call, row, &known, &pivot))
            return false;
        const double angle = value_or_zero(job->angle, row);
        const point move = {value_or_zero(job->x, row), value_or_zero(job->y, row)};
        const bool valid = isfinite(angle) && is_finite(move) && is_finite(pivot);
        const point turn = valid ? widen((vertex){(real)cos(angle), (real)sin(angle)}) : NOWHERE;

        /* Move back by as much as the turn, rounded as it is, takes the pivot away. */
        const point undo = {1 - turn.x, turn.y};
        const point shift = plus(move, (point){dot(undo, pivot), cross(undo, pivot)});
        put_point(job->out[POSE_COS], job->out[POSE_SIN], row, turn);
        put_point(job->out[POSE_X], job->out[POSE_Y], row, shift);
    }
    return true;
}

static bh_status check_length(const view *given, size_t count, bh_error *error) {
    if (given->repeat || given->length == count)
        return BH_OK;
    return FAIL(error, BH_ERROR_ARGUMENT,
                "the counts of motions (%zu) and %s (%zu) disagree; to use one row in every "
                "motion, set repeat",
                count, given->name, given->length);
}

static bh_status check_pivots(const TYPED(bh_motions) *motions, survey *call, bh_error *error) {
    call->has_points = motions->pivots != NULL;
    call->has_shapes = motions->centers_of != NULL;
    if (call->has_points && call->has_shapes)
        return FAIL(error, BH_ERROR_ARGUMENT, "motions: set at most one of pivots and centers_of");
    if (call->has_points) {
        TRY(check_points(motions->pivots, "pivots", &call->points, error));
        TRY(check_length(&call->points, motions->count, error));
    }
    if (call->has_shapes) {
        TRY(check_shapes(motions->centers_of, &call->shapes, error));
        TRY(check_length(&call->shapes.rows, motions->count, error));
        if (call->shapes.posed)
            TRY(check_length(&call->shapes.poses, motions->count, error));
    }
    return BH_OK;
}

static bh_status make_poses(const TYPED(bh_motions) *motions, poses_job *job,
                            const bh_options *options, bh_error *error) {
    settings checked;
    TRY(check_options(options, FOR_SHAPES, &checked, error));
    TRY(CHECK_STRUCT(motions, "motions", error));
    TRY(bhi_check_count(motions->count, "motions", error));
    TRY(check_pivots(motions, &job->call, error));
    job->call.count = motions->count;
    job->call.threads = checked.threads;
    job->angle = plain_column(motions->angle);
    job->x = plain_column(motions->x);
    job->y = plain_column(motions->y);
    return run_survey(&job->call, poses_range, job, error);
}

bh_status TYPED(bh_make_poses)(const TYPED(bh_motions) *motions, real *cos, real *sin, real *x,
                               real *y, const bh_options *options, bh_error *error) {
    poses_job job = {.out = {[POSE_COS] = cos, [POSE_SIN] = sin, [POSE_X] = x, [POSE_Y] = y}};
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status = make_poses(motions, &job, options, error);
    bhi_leave_float_mode(callers);
    return status;
}
