/* Rotating calipers. Rounding may dent a posed outline, and turn a short edge any way at all. So
 * corners are chosen, and directions taken, in each outline's own frame, where it is exactly
 * convex. Only the distances are measured between world vertices. */
#include "scalar/separation.h"

#include "scalar/exact/predicates.h"
#include "scalar/measure.h"

#define ORIGIN ((point){0, 0})

/* ---- Walking round the corners ---- */

/* A place on a convex or flat outline. A flat one is replaced by its two ends, which this holds, so
 * a caliper is never copied. */
typedef struct caliper {
    posed_outline shape;
    point turn;                       /* The pose's (cos, sin), as a unit vector. */
    vertex_id previous, corner, next; /* These are in counter-clockwise order. */
    outline segment;
    vertex ends[2];
} caliper;

static point own_point(const caliper *on, vertex_id at) { return point_at(on->shape.outline, at); }
static point world_corner(const caliper *on) { return posed_point(&on->shape, on->corner); }

/* Steps past the vertices that are repeated, or that lie along a side. */
static vertex_id corner_after(const outline *shape, vertex_id from, bool counter_clockwise) {
    if (shape->kind == BH_KIND_FLAT)
        return next_in_ring(shape, from);
    vertex_id (*step)(const outline *, vertex_id) =
        counter_clockwise == (shape->winding > 0) ? next_in_ring : previous_in_ring;
    vertex_id at = distinct_vertex(shape, from, step);
    while (side_of(point_at(shape, from), point_at(shape, at), point_at(shape, step(shape, at))) ==
           0)
        at = step(shape, at);
    return at;
}

static void advance(caliper *on) {
    on->previous = on->corner;
    on->corner = on->next;
    on->next = corner_after(on->shape.outline, on->corner, true);
}

static void retreat(caliper *on) {
    on->next = on->corner;
    on->corner = on->previous;
    on->previous = corner_after(on->shape.outline, on->corner, false);
}

/* Where there is no direction, any will do. */
static point any_direction(point from, point to) {
    return same_point(from, to) ? (point){1, 0} : direction(from, to);
}

static void open_caliper(caliper *on, const posed_outline *shape) {
    static const uint32_t one_ring[] = {0, 2};
    on->shape = *shape;
    on->turn = any_direction(ORIGIN, (point){shape->at.cos, shape->at.sin});
    if (shape->outline->kind == BH_KIND_FLAT) {
        point first, last;
        outline_extremes(shape->outline, &first, &last);
        on->ends[0] = narrow(first);
        on->ends[1] = narrow(last);
        on->segment = (outline){on->ends, one_ring, 1, .kind = BH_KIND_FLAT};
        on->shape.outline = &on->segment;
    }
    const outline *own = on->shape.outline;
    on->corner = corner_after(own, first_vertex(own), true);
    on->previous = corner_after(own, on->corner, false);
    on->next = corner_after(own, on->corner, true);
}

static point turned(point v, double cos, double sin) {
    return (point){cos * v.x - sin * v.y, sin * v.x + cos * v.y};
}

static point reversed(point v) { return (point){0 - v.x, 0 - v.y}; }

/* Gives the outward normal, in world space, of the side that starts at the corner. */
static point side_normal(const caliper *on) {
    const point start = own_point(on, on->corner), end = own_point(on, on->next);
    const point along = turned(any_direction(start, end), on->turn.x, on->turn.y);
    const point normal = {along.y, 0 - along.x};
    /* A lone point has two sides too, which face opposite ways. */
    return same_point(start, end) && on->corner.vertex == 1 ? reversed(normal) : normal;
}

/* ---- Trying the axes ---- */

typedef struct axis_search {
    separation best;
    bool wants_corners;
    double corner_distance; /* Between these two, which are the nearest corners so far. */
    point from, to;
} axis_search;

static void try_corners(axis_search *search, const caliper *first, const caliper *second) {
    if (!search->wants_corners)
        return;
    const point from = world_corner(first), to = world_corner(second);
    const double distance = distance_between(from, to);
    if (distance < search->corner_distance)
        *search = (axis_search){search->best, true, distance, from, to};
}

/* Whether a neighbour comes before the corner along an axis in the outline's own frame. */
static bool is_lower(const caliper *on, vertex_id neighbor, point axis) {
    return cross_sign(own_point(on, on->corner), own_point(on, neighbor), ORIGIN,
                      (point){-axis.y, axis.x}) < 0;
}

/* Moves the second caliper to its first corner along an axis, and tries each corner on the way. */
static void follow_axis(axis_search *search, const caliper *first, caliper *second, point axis) {
    const point own_axis = turned(axis, second->turn.x, -second->turn.y);
    try_corners(search, first, second);
    while (is_lower(second, second->next, own_axis)) {
        advance(second);
        try_corners(search, first, second);
    }
    while (is_lower(second, second->previous, own_axis))
        retreat(second);
}

/* Tries each side of the first outline, and so meets all pairs of corners that face each other. */
static void try_sides(axis_search *search, caliper *first, caliper *second) {
    point normal = side_normal(first);
    follow_axis(search, first, second, normal);
    const uint32_t start = first->corner.vertex;
    do {
        advance(first);
        const point before = normal;
        normal = side_normal(first);
        /* After half a turn at once, the second caliper could go round the wrong way. */
        if (before.x * normal.x + before.y * normal.y < 0)
            follow_axis(search, first, second, (point){-before.y, before.x});
        follow_axis(search, first, second, normal);
        const double distance = offset_along(world_corner(first), normal, world_corner(second));
        if (distance > search->best.distance)
            search->best = (separation){distance, normal};
    } while (first->corner.vertex != start);
}

static double least_offset(const posed_outline *shape, point origin, point axis) {
    const outline *own = shape->outline;
    double least = INFINITY;
    for (vertex_id at = first_vertex(own); in_outline(own, at); at = next_vertex(own, at))
        least = lesser(offset_along(origin, axis, posed_point(shape, at)), least);
    return least;
}

separation greatest_separation(const posed_outline *shape, const posed_outline *query,
                               bool may_be_apart) {
    caliper on_shape, on_query;
    open_caliper(&on_shape, shape);
    open_caliper(&on_query, query);
    axis_search search = {{-INFINITY, {1, 0}}, .corner_distance = INFINITY};
    try_sides(&search, &on_query, &on_shape);
    search.best.axis = reversed(search.best.axis);
    search.wants_corners = may_be_apart;
    try_sides(&search, &on_shape, &on_query);
    if (same_point(search.from, search.to))
        return search.best;

    const point axis = direction(search.from, search.to);
    const double distance =
        least_offset(query, search.from, axis) + least_offset(shape, search.from, reversed(axis));
    return distance > search.best.distance ? (separation){distance, axis} : search.best;
}
