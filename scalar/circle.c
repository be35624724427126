#include "scalar/circle.h"

#include "scalar/crossing.h"
#include "scalar/measure.h"

/* Whether the centre is in the Voronoi region of a convex outline's vertex: past the ends of both
 * its edges, so that the vertex is the closest feature. Elsewhere, the axis through that vertex
 * separates no more than some edge's normal does.
 *
 *        edge's region  |  vertex's region
 *     ------------------+ . . . . . . . . .
 *        polygon        |  edge's region
 */
static bool in_vertex_region(const outline *shape, vertex_id at, point center) {
    const point corner = point_at(shape, at);
    return ahead_of(corner, point_at(shape, next_in_ring(shape, at)), center) < 0 &&
           ahead_of(corner, distinct_neighbor(shape, at, previous_in_ring), center) < 0;
}

static bool has_separating_axis(const outline *shape, point center, double radius,
                                bh_boundary boundary) {
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at)) {
        const point a = point_at(shape, at), b = point_at(shape, next_in_ring(shape, at));
        if (!same_point(a, b) && side_of(a, b, center) != shape->winding &&
            !counts_as_hit(bhi_compare_line_distance(a, b, center, radius), boundary))
            return true;
    }
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
        if (in_vertex_region(shape, at, center))
            return !counts_as_hit(bhi_compare_point_distance(point_at(shape, at), center, radius),
                                  boundary);
    return false;
}

bool circle_hits(const outline *shape, point center, double radius, bh_boundary boundary) {
    if (has_convex_solid(shape))
        return !has_separating_axis(shape, center, radius, boundary);
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at)) {
        const point a = point_at(shape, at), b = point_at(shape, next_in_ring(shape, at));
        if (counts_as_hit(bhi_compare_segment_distance(a, b, center, radius), boundary))
            return true;
    }
    return is_inside(cross_outline(shape, center), boundary);
}

static contact vertex_contact(point corner, point center) {
    const point away = direction(corner, center);
    return (contact){offset_along(corner, away, center), away};
}

/* The axis of greatest separation so far. If the centre is not inside, the closest feature's axis
 * ends the search. */
typedef struct axis_search {
    contact best;
    bool is_final;
} axis_search;

/* Tries the normal of a convex outline's edge, and the axis through its start. */
static void try_axes_at(axis_search *search, const outline *shape, vertex_id edge, point center) {
    const point a = point_at(shape, edge), b = point_at(shape, next_in_ring(shape, edge));
    if (search->is_final || same_point(a, b))
        return;
    if (in_vertex_region(shape, edge, center)) {
        *search = (axis_search){vertex_contact(a, center), true};
        return;
    }
    /* The rounded separations of nearly parallel edges tie, so an edge competes only if the centre
     * projects onto it. */
    if (ahead_of(a, b, center) < 0 || ahead_of(b, a, center) < 0)
        return;
    const point normal = normal_on_side(a, b, -shape->winding);
    const double separation = offset_along(a, normal, center);
    const bool faces_center = side_of(a, b, center) != shape->winding;
    if (faces_center || separation > search->best.distance)
        *search = (axis_search){{separation, normal}, faces_center};
}

/* No edge lies between the nearest feature and the nudged centre. So the direction from the one to
 * the other leads out of the solid if that centre is outside, and into it if not. */
contact contact_at_feature(const feature_search *search, point center, bool inside) {
    contact out = {search->nearest.distance, search->nearest.away};
    if (search->nearest.holds_point)
        out.normal = same_point(search->spoke, center) ? (point){1, 0}
                                                       : normal_on_side(center, search->spoke, -1);
    return inside ? (contact){0 - out.distance, {0 - out.normal.x, 0 - out.normal.y}} : out;
}

contact circle_contact(const outline *shape, point center) {
    if (has_convex_solid(shape)) {
        axis_search search = {{-INFINITY, {1, 0}}, false};
        for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
            try_axes_at(&search, shape, at, center);
        return search.best;
    }
    feature_search search = {0};
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
        try_features_at(&search, shape, at, center);
    return contact_at_feature(&search, center, cross_outline(shape, center).in_solid);
}
