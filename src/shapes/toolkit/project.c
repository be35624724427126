/* Each shape's extent along a direction, with the vertex and the edge that lie farthest along it.
 */
#include "scalar/exact/predicates.h"
#include "src/shapes/toolkit/posed_shape.h"

/* Whether b lies farther along the axis than a does, exactly. */
static bool is_farther(point b, point a, point axis) {
    return cross_sign(a, b, ORIGIN, (point){-axis.y, axis.x}) > 0;
}

/* From the farthest vertex both edges fall back, and the one that does so less steeply faces the
 * axis more, however the ring winds. Edges of no length are passed over. */
static vertex_id facing_edge(const outline *shape, vertex_id tip, point axis) {
    const vertex_id from = distinct_vertex(shape, tip, previous_in_ring),
                    to = distinct_vertex(shape, tip, next_in_ring);
    if (from.vertex == tip.vertex || same_point(axis, ORIGIN))
        return from;
    const point unit = direction(ORIGIN, axis);
    const point back = direction(point_at(shape, tip), point_at(shape, from));
    const point on = direction(point_at(shape, tip), point_at(shape, to));
    const bool less_steep = fabs(dot_product(on, unit) * cross_product(back, unit)) <
                            fabs(dot_product(back, unit) * cross_product(on, unit));
    return less_steep ? previous_in_ring(shape, to) : from;
}

typedef struct support {
    int64_t vertex, edge;
    point nearest, farthest, edge_a, edge_b;
} support;

static support find_support(const posed_shape *at, point world_axis) {
    const outline *shape = &at->shape;
    const point axis = turned_to_local(at, world_axis);
    if (!is_measurable(at) || !is_finite(axis))
        return (support){-1, -1, NOWHERE, NOWHERE, NOWHERE, NOWHERE};

    vertex_id nearest = first_vertex(shape), farthest = nearest;
    for (vertex_id corner = next_vertex(shape, nearest); in_outline(shape, corner);
         corner = next_vertex(shape, corner)) {
        if (is_farther(point_at(shape, corner), point_at(shape, farthest), axis))
            farthest = corner;
        else if (is_farther(point_at(shape, nearest), point_at(shape, corner), axis))
            nearest = corner;
    }
    const vertex_id edge = facing_edge(shape, farthest, axis);
    return (support){.vertex = number_of(shape, farthest),
                     .edge = number_of(shape, edge),
                     .nearest = world_vertex(at, nearest),
                     .farthest = world_vertex(at, farthest),
                     .edge_a = world_vertex(at, edge),
                     .edge_b = world_vertex(at, next_in_ring(shape, edge))};
}

typedef struct project_job {
    const batch *work;
    const TYPED(bh_projection) *out;
} project_job;

static bool project_range(void *argument, size_t first, size_t end) {
    const project_job *job = argument;
    const TYPED(bh_projection) *out = job->out;
    for (size_t row = first; row < end; row++) {
        posed_shape at;
        point axis;
        if (!read_posed_shape(&job->work->shapes, row, &at) ||
            !read_point(&job->work->queries, row, &axis))
            return false;
        const support found = find_support(&at, axis);
        /* Rounding could put the two ends of a thin shape out of order. */
        double max = dot_product(found.farthest, axis),
               min = lesser(max, dot_product(found.nearest, axis));
        if (at.radius > 0) {
            const double rim = at.radius * distance_between(ORIGIN, axis);
            min -= rim;
            max += rim;
        }
        put_value(out->min, row, min);
        put_value(out->max, row, max);
        put_index(out->vertex, row, found.vertex);
        put_point(out->vertex_x, out->vertex_y, row, found.farthest);
        put_index(out->edge, row, found.edge);
        put_point(out->edge_ax, out->edge_ay, row, found.edge_a);
        put_point(out->edge_bx, out->edge_by, row, found.edge_b);
    }
    return true;
}

bh_status project_shapes(const batch *work, const TYPED(bh_projection) *out) {
    return run_over_shapes(work, project_range, &(project_job){work, out});
}
