#include "scalar/circle.h"

#include "scalar/crossing.h"
#include "scalar/measure.h"

/* Whether the centre lies past both edges at a vertex of a convex outline, which makes that vertex
 * the closest point. Otherwise the axis through it separates no more than an edge's normal does. */
static bool beyond_vertex(const outline *shape, place at, point center) {
    const point corner = point_at(shape, at);
    return ahead_of(corner, point_at(shape, after(shape, at)), center) < 0 &&
           ahead_of(corner, distinct_neighbor(shape, at, before), center) < 0;
}

static bool has_separating_axis(const outline *shape, point center, double radius,
                                bh_boundary boundary) {
    for (place at = first_place(shape); is_place(shape, at); at = next_place(shape, at)) {
        const point a = point_at(shape, at), b = point_at(shape, after(shape, at));
        if (!same_point(a, b) && side_of(a, b, center) != shape->winding &&
            !within(bhi_compare_line_distance(a, b, center, radius), boundary))
            return true;
    }
    for (place at = first_place(shape); is_place(shape, at); at = next_place(shape, at))
        if (beyond_vertex(shape, at, center))
            return !within(bhi_compare_point_distance(point_at(shape, at), center, radius),
                           boundary);
    return false;
}

bool circle_hits(const outline *shape, point center, double radius, bh_boundary boundary) {
    if (shape->kind == BH_KIND_CONVEX)
        return !has_separating_axis(shape, center, radius, boundary);
    for (place at = first_place(shape); is_place(shape, at); at = next_place(shape, at)) {
        const point a = point_at(shape, at), b = point_at(shape, after(shape, at));
        if (within(bhi_compare_segment_distance(a, b, center, radius), boundary))
            return true;
    }
    return is_inside(cross_outline(shape, center), boundary);
}

static contact vertex_contact(point corner, point center) {
    const point away = direction(corner, center);
    return (contact){offset_along(corner, away, center), away};
}

void try_axes_at(axis_search *search, const outline *shape, place edge, point center) {
    const point a = point_at(shape, edge), b = point_at(shape, after(shape, edge));
    if (search->at_vertex || same_point(a, b))
        return;
    if (beyond_vertex(shape, edge, center)) {
        *search = (axis_search){vertex_contact(a, center), true};
        return;
    }
    /* Among nearly parallel edges, rounded separations tie; only a faced edge has the right normal.
     */
    if (ahead_of(a, b, center) < 0 || ahead_of(b, a, center) < 0)
        return;
    const point normal = normal_on_side(a, b, -shape->winding);
    const double separation = offset_along(a, normal, center);
    if (separation > search->best.distance)
        search->best = (contact){separation, normal};
}

static bool faces_edge(point a, point b, point center) {
    return ahead_of(a, b, center) > 0 && ahead_of(b, a, center) > 0;
}

static contact edge_contact(point a, point b, point center) {
    const point normal = normal_on_side(a, b, nudged_side_of(a, b, center));
    return (contact){fabs(offset_along(a, normal, center)), normal};
}

/* For a centre right on a corner: the normal of one edge, on the side of the path that the nudged
 * centre is on. If the two edges disagree about that side, it is the outside of the turn. */
static contact corner_contact(point from, point corner, point to) {
    if (same_point(corner, to))
        return (contact){0, {1, 0}};
    const int side = side_of_nudge(corner, to);
    const bool agree = side == side_of_nudge(from, corner);
    return (contact){0, normal_on_side(corner, to, agree ? side : -side_of(from, corner, to))};
}

/* The distance to an edge, and the direction from it to the nudged centre. */
static contact unsigned_contact(const outline *shape, place edge, point center) {
    const place end = after(shape, edge);
    const point a = point_at(shape, edge), b = point_at(shape, end);
    if (faces_edge(a, b, center))
        return edge_contact(a, b, center);

    /* Beside a vertex, rounded distances cannot tell its two edges apart, so look at both. */
    const place at = ahead_of(a, b, center) <= 0 ? edge : end;
    const point corner = point_at(shape, at);
    const point from = distinct_neighbor(shape, at, before);
    const point to = distinct_neighbor(shape, at, after);
    if (same_point(corner, center))
        return corner_contact(from, corner, to);
    if (faces_edge(from, corner, center))
        return edge_contact(from, corner, center);
    if (faces_edge(corner, to, center))
        return edge_contact(corner, to, center);
    return vertex_contact(corner, center);
}

contact contact_at_edge(const outline *shape, place edge, point center, bool inside) {
    const contact out = unsigned_contact(shape, edge, center);
    return inside ? (contact){0 - out.distance, {0 - out.normal.x, 0 - out.normal.y}} : out;
}

contact circle_contact(const outline *shape, point center) {
    if (shape->kind == BH_KIND_CONVEX) {
        axis_search search = NO_AXIS_YET;
        for (place at = first_place(shape); is_place(shape, at); at = next_place(shape, at))
            try_axes_at(&search, shape, at, center);
        return search.best;
    }
    place nearest = first_place(shape);
    double least = INFINITY;
    for (place at = first_place(shape); is_place(shape, at); at = next_place(shape, at)) {
        const point a = point_at(shape, at), b = point_at(shape, after(shape, at));
        const double distance = distance_to_segment(a, b, center);
        if (distance < least) {
            least = distance;
            nearest = at;
        }
    }
    return contact_at_edge(shape, nearest, center, cross_outline(shape, center).odd);
}
