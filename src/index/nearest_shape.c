/* Each candidate lowers the limit for the next, so they are measured singly, not in tiles. */
#include "src/index/nearest_shape.h"

#include "scalar/nearest.h"
#include "scalar/radius.h"
#include "src/index/filtering.h"

typedef struct nearest_so_far {
    const spatial_index *index;
    bool highest;
    const real *max_distances;
    nearest_shape *found;
} nearest_so_far;

feature_search nearest_on_polygon(const kernels *backend, const polygon *target, vertex p,
                                  double limit) {
    if (!has_chains(target))
        return find_nearest_feature(&target->outline, widen(p), limit);
    const real rounded_up = (real)(limit * (1 + (double)REAL_EPSILON) + REAL_MIN);
    return backend->find_nearest(target, p, rounded_up);
}

static double distance_to(const shape_store *shapes, const nearest_shape *own) {
    return own->feature.distance - radius_of_shape(shapes, own->shape);
}

/* No shape that is farther than this can improve a query's answer. If rounded distances decide,
 * that of a shape which is still to come may be too small by its own error. */
static double distance_limit(const nearest_so_far *state, size_t query) {
    const nearest_shape *best = &state->found[query];
    const shape_store *shapes = &state->index->shapes;
    if (best->shape == NO_SHAPE)
        return state->max_distances[query];
    const double size = best->feature.distance + state->index->tree.extent.largest_shape;
    const double error =
        has_placed_shapes(shapes) ? 16 * DBL_EPSILON * size + DBL_MIN : best->feature.error;
    return lesser(greater(distance_to(shapes, best), 0) + error, state->max_distances[query]);
}

static double limit_by_distance(const collector *answers, size_t query) {
    const nearest_so_far *state = answers->state;
    return squared_gap_within(&state->index->tree.extent, distance_limit(state, query));
}

static feature_search nearest_in_slot(const search *within, uint32_t slot, vertex p, double limit) {
    const shape_store *shapes = &within->index->shapes;
    if (shapes->kind == POLYGON_STORE)
        return nearest_on_polygon(within->backend, polygon_in_slot(shapes, slot), p, limit);
    const outline triangle = ring_of_three(shapes->mesh.triangles[slot].corners);
    return find_nearest_feature(&triangle, widen(p), limit);
}

/* Gives the user's number for an edge of a slot. A lone part shares its polygon's vertex array, so
 * the polygon's numbering applies. Duplicates number their edges alike, so the first will do. */
static uint32_t number_in_shape(const shape_store *shapes, uint32_t slot, vertex_id edge) {
    if (shapes->kind == MESH_STORE)
        return edge.vertex;
    return (uint32_t)edge_number(&polygon_of_shape(shapes, first_shape_in(shapes, slot))->outline,
                                 edge);
}

/* `p` is the point as the new shape sees it. */
static bool is_better(const nearest_so_far *state, size_t query, const nearest_shape *own,
                      vertex p) {
    const shape_store *shapes = &state->index->shapes;
    const nearest_shape *best = &state->found[query];
    const bool is_placed = has_placed_shapes(shapes);
    if (best->shape == NO_SHAPE || is_placed) {
        const real most = state->max_distances[query];
        const real grown =
            isinf(most) ? most : grow_radius(most, radius_of_shape(shapes, own->shape));
        if (!feature_is_within(&own->feature, widen(p), grown, BH_CLOSED))
            return false;
    }
    if (best->shape == NO_SHAPE)
        return true;
    const int order = is_placed && own->shape != best->shape
                          ? compare(distance_to(shapes, own), distance_to(shapes, best))
                          : compare_features(&own->feature, &best->feature, widen(p));
    if (order != 0)
        return order < 0;
    return own->shape == best->shape ? own->edge < best->edge
                                     : (own->shape > best->shape) == state->highest;
}

static bool keep_nearest(const search *within, collector *answers, const visit *candidates,
                         size_t count) {
    const nearest_so_far *state = answers->state;
    const shape_store *shapes = &within->index->shapes;
    for (size_t i = 0; i < count; i++) {
        const size_t query = query_of(candidates[i]);
        const uint32_t slot = target_of(candidates[i]);
        const uint32_t shape = shape_for(within, candidates[i], state->highest);
        /* Two slots of one shape can differ in distance only if they hold different parts. */
        if (shape == state->found[query].shape && !shapes->parts)
            continue;
        const vertex p = seen_from(shapes, shape,
                                   (vertex){within->columns[X][query], within->columns[Y][query]});
        if (!is_finite(widen(p)))
            continue;
        /* The limit allows for the errors of the tree's shapes, and a container may be larger. */
        const double limit = shape_is_container(shapes, shape) ? state->max_distances[query]
                                                               : distance_limit(state, query);
        const double radius = radius_of_shape(shapes, shape);
        const feature_search near = nearest_in_slot(
            within, slot, p, radius > 0 ? (limit + radius) * (1 + (double)REAL_EPSILON) : limit);
        if (!near.found)
            continue;
        const nearest_shape own = {shape, number_in_shape(shapes, slot, near.edge), near.nearest};
        if (is_better(state, query, &own, p))
            state->found[query] = own;
    }
    return true;
}

void find_nearest_shapes(const search *points, bool highest, const visit *roots, size_t count,
                         nearest_shape *found) {
    search within = *points;
    circle_probe probes[BLOCK_QUERIES];
    within.kind = &circle_queries;
    within.probes = probes;
    const tree_extent *extent = &within.index->tree.extent;
    collector answers = {
        NEAREST_FIRST, limit_by_distance, .take_candidates = keep_nearest,
        .state = &(nearest_so_far){within.index, highest, within.columns[MAX_DISTANCE], found}};
    for (size_t i = 0; i < count; i++)
        found[query_of(roots[i])].shape = NO_SHAPE;
    offer_containers(&within, &answers, roots, count);
    if (has_only_containers(within.index))
        return;
    within.kind->make_probes(within.columns, 0, extent, roots, count, within.probes);

    /* Points with a short limit go down the tree together. One with a long limit would visit so
     * many nodes that search_with_probes would drop it as busy, so it goes alone at once, best
     * first. */
    const double long_limit = half_perimeter(extent->bounds) / 8;
    visit together[BLOCK_QUERIES];
    size_t together_count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t query = query_of(roots[i]);
        if (within.columns[MAX_DISTANCE][query] < long_limit)
            together[together_count++] = roots[i];
        else
            search_best_first(&within, &answers, query);
    }
    if (together_count > 0)
        search_with_probes(&within, &answers, together, together_count);
}
