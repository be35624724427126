#include "src/batch/queries.h"

#include "kernels/index/segments.h"

/* ---- What points and circles share ---- */

static void center_to_local(const kernels *backend, tile *pairs, const pose_columns *poses,
                            real *const local[]) {
    backend->to_local(pairs, poses, local[X], local[Y]);
    pairs->x = local[X];
    pairs->y = local[Y];
}

/* A child's rank is its squared distance from the centre. */
static size_t rank_by_distance(const tree_node *node, const void *probes, size_t query,
                               double ranks[FAN_OUT]) {
    const point uv = center_into_frame(node, (const circle_probe *)probes + query);
    const point units = frame_units(node);
    for (int child = 0; child < FAN_OUT; child++)
        ranks[child] = squared_gap_to_child(node, uv, units, child);
    return count_children(node);
}

/* ---- Points ---- */

static void test_points(const kernels *backend, const tile *pairs) {
    if (holds_polygons(pairs)) {
        backend->points_in_polygons(pairs);
        return;
    }
    backend->points_in_triangles(pairs);
    if (pairs->values[0])
        backend->weigh_hits(pairs);
}

static bool test_one_point(const kernels *backend, const one_query *query) {
    return backend->contains_one(query);
}

static size_t list_valid_points(const real *const columns[], size_t count, visit *roots) {
    const real *x = columns[X], *y = columns[Y];
    size_t valid = 0;
    for (size_t query = 0; query < count; query++) {
        roots[valid] = make_visit(query, 0);
        valid += is_finite((point){x[query], y[query]});
    }
    return valid;
}

static void probe_points(const real *const columns[], real margin, const tree_extent *extent,
                         const visit *roots, size_t count, void *probes) {
    (void)margin;
    const real *x = columns[X], *y = columns[Y];
    const box limits = extent->domain;
    for (size_t i = 0; i < count; i++) {
        const size_t query = query_of(roots[i]);
        ((circle_probe *)probes)[query] = make_circle_probe(limits, (point){x[query], y[query]}, 0);
    }
}

const query_kind point_queries = {
    .name = "points",
    .column_count = POINT_COLUMNS,
    .values = WEIGHTS,
    .takes_half_open = true,
    .test = test_points,
    .test_one = test_one_point,
    .to_local = center_to_local,
    .probe = POINT_PROBE,
    .list_valid = list_valid_points,
    .make_probes = probe_points,
    .rank_children = rank_by_distance,
};

/* ---- Circles ---- */

static void test_circles(const kernels *backend, const tile *pairs) {
    backend->circles_against_polygons(pairs);
}

static bool test_one_circle(const kernels *backend, const one_query *query) {
    return backend->collide_one(query);
}

static void contacts_to_world(const kernels *backend, const tile *pairs,
                              const pose_columns *poses) {
    backend->to_world(pairs, poses);
}

static size_t list_valid_circles(const real *const columns[], size_t count, visit *roots) {
    const real *x = columns[X], *y = columns[Y], *radii = columns[RADIUS];
    size_t valid = 0;
    for (size_t query = 0; query < count; query++) {
        const real radius = radii[query];
        roots[valid] = make_visit(query, 0);
        valid += is_finite((point){x[query], y[query]}) && radius >= 0 && radius <= REAL_MAX;
    }
    return valid;
}

static void probe_circles(const real *const columns[], real margin, const tree_extent *extent,
                          const visit *roots, size_t count, void *probes) {
    const real *x = columns[X], *y = columns[Y], *radii = columns[RADIUS];
    const box limits = extent->domain;
    const double growth = 1 + extent->radius_error;
    for (size_t i = 0; i < count; i++) {
        const size_t query = query_of(roots[i]);
        ((circle_probe *)probes)[query] = make_circle_probe(limits, (point){x[query], y[query]},
                                                            (radii[query] + margin) * growth);
    }
}

const query_kind circle_queries = {
    .name = "circles",
    .column_count = CIRCLE_COLUMNS,
    .values = CONTACTS,
    .takes_margin = true,
    .test = test_circles,
    .needs_polygons = true,
    .test_one = test_one_circle,
    .to_local = center_to_local,
    .to_world = contacts_to_world,
    .probe = CIRCLE_PROBE,
    .list_valid = list_valid_circles,
    .make_probes = probe_circles,
    .rank_children = rank_by_distance,
};

/* ---- Casts ---- */

static void test_casts(const kernels *backend, const tile *pairs) {
    backend->casts_against_polygons(pairs);
}

static void ends_to_local(const kernels *backend, tile *pairs, const pose_columns *poses,
                          real *const local[]) {
    const tile ends = {.count = pairs->count, .query = {pairs->end_x, pairs->end_y}};
    backend->to_local(&ends, poses, local[END_X], local[END_Y]);
    pairs->end_x = local[END_X];
    pairs->end_y = local[END_Y];
    center_to_local(backend, pairs, poses, local);
}

static void impacts_to_world(const kernels *backend, const tile *pairs, const pose_columns *poses) {
    backend->impacts_to_world(pairs, poses);
}

static size_t list_valid_casts(const real *const columns[], size_t count, visit *roots) {
    const size_t valid_starts = list_valid_circles(columns, count, roots);
    size_t valid = 0;
    for (size_t i = 0; i < valid_starts; i++) {
        roots[valid] = roots[i];
        valid += is_finite(path_of(columns, query_of(roots[i])).end);
    }
    return valid;
}

static void probe_casts(const real *const columns[], real margin, const tree_extent *extent,
                        const visit *roots, size_t count, void *probes) {
    (void)margin;
    for (size_t i = 0; i < count; i++) {
        const size_t query = query_of(roots[i]);
        const segment path = path_of(columns, query);
        const double radius = columns[RADIUS][query];
        ((segment_probe *)probes)[query] =
            make_segment_probe(extent, path, 0, last_fraction(extent, path, radius), radius);
    }
}

static size_t rank_by_entry(const tree_node *node, const void *probes, size_t query,
                            double ranks[FAN_OUT]) {
    find_entries(node, (const segment_probe *)probes + query, ranks);
    return count_children(node);
}

const query_kind cast_queries = {
    .name = "casts",
    .column_count = CAST_COLUMNS,
    .values = IMPACTS,
    .test = test_casts,
    .needs_polygons = true,
    .to_local = ends_to_local,
    .to_world = impacts_to_world,
    .probe = SEGMENT_PROBE,
    .list_valid = list_valid_casts,
    .make_probes = probe_casts,
    .rank_children = rank_by_entry,
};

/* ---- Shapes ---- */

/* Each query comes as its box and its radius, in the columns of a cast: see
 * src/index/shape_queries.h.
 *
 * Rounding a body's vertex into world space moves it by u times its coordinates. Near the query,
 * those are at most the query's coordinates plus the body's size. `error` allows for the first, and
 * the body's own box for the second. The rest of `error` is for the rounded sum of the two radii,
 * and for the roundings in this function. */
static void probe_shapes(const real *const columns[], real margin, const tree_extent *extent,
                         const visit *roots, size_t count, void *probes) {
    (void)margin;
    for (size_t i = 0; i < count; i++) {
        const size_t query = query_of(roots[i]);
        const segment diagonal = path_of(columns, query);
        const box bounds = {diagonal.start, diagonal.end};
        const double radius = columns[RADIUS][query];
        const double error = 2 * (double)REAL_EPSILON * largest_coordinate(bounds) +
                             4 * (double)REAL_EPSILON * radius + REAL_MIN;
        ((box_probe *)probes)[query] =
            make_box_probe(extent->domain, box_grown(bounds, radius + error));
    }
}

/* These reach their kernel as placed polygons: see src/shapes/placing.h. */
const query_kind shape_queries = {
    .name = "shapes",
    .probe = BOX_PROBE,
    .list_valid = list_valid_casts,
    .make_probes = probe_shapes,
    .values = PENETRATIONS,
    .needs_polygons = true,
};
