/* Each shape's kind, bounding box and mass properties, at its pose. */
#include "src/shapes/toolkit/measures.h"

typedef struct describe_job {
    const batch *work;
    column density;
    const TYPED(bh_description) *out;
} describe_job;

static box world_box(const posed_shape *at, box local) {
    const outline *shape = &at->shape;
    if (!is_measurable(at))
        return local;
    if (at->turn.y == 0) /* the sides stay upright */
        return box_with(box_with(EMPTY_BOX, in_world(at, local.min)), in_world(at, local.max));
    box bounds = EMPTY_BOX;
    for (vertex_id corner = first_vertex(shape); in_outline(shape, corner);
         corner = next_vertex(shape, corner))
        bounds = box_with(bounds, world_vertex(at, corner));
    return bounds;
}

/* These take no walk along the outline. */
static void put_stored_facts(const TYPED(bh_description) *out, size_t row, const posed_shape *at) {
    if (out->kind)
        out->kind[row] = at->shape.kind;
    if (out->fill)
        out->fill[row] = given_fill(at);
    put_index(out->vertex_count, row, count_vertices(&at->shape));
    put_value(out->corner_radius, row, at->radius);
}

static bool wants_box(const TYPED(bh_description) *out) {
    return out->min_x || out->min_y || out->max_x || out->max_y;
}

static bool wants_measures(const TYPED(bh_description) *out) {
    return out->winding || out->coincident || out->area || out->center_x || out->center_y ||
           out->radius || out->mass || out->inertia || wants_box(out);
}

static void put_measures(const TYPED(bh_description) *out, size_t row, const posed_shape *at,
                         const measures *found, double density) {
    if (out->winding)
        out->winding[row] = found->winding;
    if (out->coincident)
        out->coincident[row] = found->coincident;
    put_value(out->area, row, found->moments.area);
    put_point(out->center_x, out->center_y, row, world_center(at, &found->moments));
    put_value(out->radius, row, found->radius);
    put_value(out->mass, row, density * found->moments.area);
    put_value(out->inertia, row, density * found->moments.inertia);
    if (wants_box(out)) {
        const box core = world_box(at, found->bounds);
        const box bounds = at->radius > 0 ? box_grown(core, at->radius) : core;
        put_point(out->min_x, out->min_y, row, bounds.min);
        put_point(out->max_x, out->max_y, row, bounds.max);
    }
}

static bool describe_range(void *argument, size_t first, size_t end) {
    const describe_job *job = argument;
    memo known;
    overlap_memo overlaps;
    known.keys.filled = overlaps.keys.filled = 0;
    const bool takes_measures = wants_measures(job->out);
    for (size_t row = first; row < end; row++) {
        posed_shape at;
        if (!read_posed_shape(&job->work->shapes, row, &at))
            return false;
        const double density = job->density.data ? value_at(job->density, row) : 1;
        put_stored_facts(job->out, row, &at);
        if (takes_measures)
            put_measures(job->out, row, &at, measure(&known, &at), density);
        if (job->out->overlapping)
            job->out->overlapping[row] = has_overlapping_parts(&overlaps, &at);
    }
    return true;
}

bh_status describe_shapes(const batch *work, column density, const TYPED(bh_description) *out) {
    return run_over_shapes(work, describe_range, &(describe_job){work, density, out});
}
