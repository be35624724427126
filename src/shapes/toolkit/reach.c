/* Each shape's nearest and farthest vertex from a point. */
#include "scalar/exact/dyadic.h"
#include "src/shapes/toolkit/posed_shape.h"

/* Whether a is nearer to p than b is, exactly. */
static bool is_nearer(point a, point b, point p) {
    const double to_a = dot_product(from_to(p, a), from_to(p, a)),
                 to_b = dot_product(from_to(p, b), from_to(p, b));
    /* Each square has four roundings; this allows six. DBL_MIN covers underflow. */
    if (fabs(to_a - to_b) > 3 * DBL_EPSILON * (to_a + to_b) + DBL_MIN)
        return to_a < to_b;
    dyadic wide_a, wide_b, excess;
    bhi_dyadic_squared_distance(&wide_a, a, p);
    bhi_dyadic_squared_distance(&wide_b, b, p);
    bhi_dyadic_subtract(&excess, &wide_a, &wide_b);
    return excess.sign < 0;
}

typedef struct extremes {
    double radius;
    int64_t closest;
    point axis;
} extremes;

static extremes find_extremes(const posed_shape *at, point from) {
    const outline *shape = &at->shape;
    const point p = turned_to_local(at, from_to(at->shift, from));
    if (!is_measurable(at) || !is_finite(p))
        return (extremes){NAN, -1, NOWHERE};

    vertex_id closest = first_vertex(shape), farthest = closest;
    for (vertex_id corner = next_vertex(shape, closest); in_outline(shape, corner);
         corner = next_vertex(shape, corner)) {
        if (is_nearer(point_at(shape, corner), point_at(shape, closest), p))
            closest = corner;
        else if (is_nearer(point_at(shape, farthest), point_at(shape, corner), p))
            farthest = corner;
    }
    const point corner = point_at(shape, closest);
    return (extremes){distance_between(p, point_at(shape, farthest)) + at->radius,
                      number_of(shape, closest),
                      same_point(corner, p) ? ORIGIN : turned_to_world(at, direction(corner, p))};
}

typedef struct extremes_job {
    const batch *work;
    const TYPED(bh_reach) *out;
} extremes_job;

static bool extremes_range(void *argument, size_t first, size_t end) {
    const extremes_job *job = argument;
    for (size_t row = first; row < end; row++) {
        posed_shape at;
        point from;
        if (!read_posed_shape(&job->work->shapes, row, &at) ||
            !read_point(&job->work->queries, row, &from))
            return false;
        const extremes found = find_extremes(&at, from);
        put_value(job->out->radius, row, found.radius);
        put_index(job->out->closest_vertex, row, found.closest);
        put_point(job->out->axis_x, job->out->axis_y, row, found.axis);
    }
    return true;
}

bh_status find_extreme_vertices(const batch *work, const TYPED(bh_reach) *out) {
    return run_over_shapes(work, extremes_range, &(extremes_job){work, out});
}
