/* Making poses from angles, pivots and translations. */
#include "src/shapes/toolkit/measures.h"

typedef enum pivot_source { AT_ORIGIN, AT_POINTS, AT_CENTERS } pivot_source;

typedef struct poses_job {
    const batch *work;
    pivot_source pivots;
    column angle, x, y;
    real *const *out;
} poses_job;

static double value_or_zero(column values, size_t row) {
    return values.data ? value_at(values, row) : 0;
}

static bool read_pivot(const poses_job *job, size_t row, memo *known, point *pivot) {
    *pivot = ORIGIN;
    if (job->pivots != AT_CENTERS)
        return job->pivots == AT_ORIGIN || read_point(&job->work->queries, row, pivot);
    posed_shape at;
    if (!read_posed_shape(&job->work->shapes, row, &at))
        return false;
    if (at.shape.kind != BH_KIND_EMPTY)
        *pivot = world_center(&at, &measure(known, &at)->moments);
    return true;
}

static bool poses_range(void *argument, size_t first, size_t end) {
    const poses_job *job = argument;
    memo known;
    known.keys.filled = 0;
    for (size_t row = first; row < end; row++) {
        point pivot;
        if (!read_pivot(job, row, &known, &pivot))
            return false;
        const double angle = value_or_zero(job->angle, row);
        const point move = {value_or_zero(job->x, row), value_or_zero(job->y, row)};
        const bool valid = isfinite(angle) && is_finite(move) && is_finite(pivot);
        const point turn = valid ? widen((vertex){(real)cos(angle), (real)sin(angle)}) : NOWHERE;

        /* The rounded rotation moves the pivot, and the shift must bring it back. */
        const point undo = {1 - turn.x, turn.y};
        const point shift =
            plus(move, (point){dot_product(undo, pivot), cross_product(undo, pivot)});
        put_point(job->out[POSE_COS], job->out[POSE_SIN], row, turn);
        put_point(job->out[POSE_X], job->out[POSE_Y], row, shift);
    }
    return true;
}

bh_status make_poses(const batch *work, const TYPED(bh_motions) *motions,
                     real *const out[POSE_COLUMNS]) {
    poses_job job = {work,
                     AT_ORIGIN,
                     plain_column(motions->angle),
                     plain_column(motions->x),
                     plain_column(motions->y),
                     out};
    if (motions->pivots)
        job.pivots = AT_POINTS;
    else if (motions->centers_of)
        job.pivots = AT_CENTERS;
    return run_over_shapes(work, poses_range, &job);
}
