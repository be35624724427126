/* An event is a place where a ray meets the outline. Events are put in order by exact signs.
 * Rounded fractions would not do: near a sharp corner they tie, and might pick the far edge, whose
 * normal faces the wrong way.
 *
 * Under the closed rule, a ray hits at its first event. Under the open rule, it hits at the first
 * event that leaves it strictly inside: the edges that it has crossed put it in the solid, and it
 * does not run along one. Crossings are counted on a line that is nudged to the ray's left, and so
 * passes through no vertex.
 *
 *                \   /             |          +---+
 *     . . . . . . \./. . . . . . . | . . . . .|. .|. .     the nudged line
 *     start -------+---------------+-----+====+---|-->
 *                two crossings,    |      \       |
 *                so still outside  one: inside    */
#include "scalar/ray.h"

#include "scalar/exact/dyadic.h"
#include "scalar/exact/predicates.h"
#include "scalar/fill.h"
#include "scalar/impact.h"
#include "scalar/measure.h"

/* ---- Events and their order ---- */

/* The place where an edge from `left` to `right` crosses the ray's line. If the two are the same,
 * it is that point, which is on the line. */
typedef struct event {
    point left, right;
} event;

static event event_at(point p) { return (event){p, p}; }
static bool is_at_point(event e) { return same_point(e.left, e.right); }

/* A crossing's fraction is -(edge x (start - left)) / (edge x ray), with a positive divisor. */
static int compare_crossings(cast ray, event first, event second) {
    dyadic offset, slope, products[2];
    for (int k = 0; k < 2; k++) {
        const event own = k ? first : second, other = k ? second : first;
        bhi_dyadic_cross(&offset, own.left, own.right, own.left, ray.start);
        bhi_dyadic_cross(&slope, other.left, other.right, ray.start, ray.end);
        bhi_dyadic_multiply(&products[k], &offset, &slope);
    }
    bhi_dyadic_subtract(&offset, &products[0], &products[1]);
    return offset.sign;
}

/* Gives 1 if an event's whole edge lies after a crossing, -1 if before it, and 0 if neither. One of
 * its ends may lie on the crossing's line. */
static int compare_edge_to_crossing(event crossing, event other) {
    return compare(side_of(crossing.left, crossing.right, other.left) +
                       side_of(crossing.left, crossing.right, other.right),
                   0);
}

/* Gives the sign of the first event's fraction minus the second's. */
static int compare_events(cast ray, event first, event second) {
    if (same_point(first.left, second.left) && same_point(first.right, second.right))
        return 0;
    if (is_at_point(first) && is_at_point(second))
        return precedes(first.left, second.left) == precedes(ray.start, ray.end) ? -1 : 1;
    if (is_at_point(first))
        return side_of(second.left, second.right, first.left);
    if (is_at_point(second))
        return -side_of(first.left, first.right, second.left);
    int order = compare_edge_to_crossing(second, first);
    order = order ? order : -compare_edge_to_crossing(first, second);
    return order ? order : compare_crossings(ray, first, second);
}

/* Bounds an event's distance from the start: from above if `sign` is 1, from below if it is -1. */
static double bound_advance(const edge_search *search, event e, int sign) {
    const point start = search->path.start, ends[2] = {e.left, e.right};
    double farthest = -INFINITY;
    for (int k = 0; k < 2; k++) {
        const double error =
            8 * DBL_EPSILON * (fabs(ends[k].x - start.x) + fabs(ends[k].y - start.y));
        const double advance = sign * offset_along(start, search->unit, ends[k]) + error;
        farthest = isfinite(advance) ? greater(advance, farthest) : INFINITY;
    }
    return sign * farthest;
}

/* ---- The next event ---- */

/* An edge as it leaves an event, in the direction from `from` to `to`. */
typedef struct spoke {
    point from, to;
    int side;     /* The side of the ray that it goes to: 1 is the left, and 0 is along it. */
    int crossing; /* What it adds to the winding along the nudged line. */
    vertex_id edge;
} spoke;

typedef struct ray_trace {
    edge_search edges; /* This comes first, so that `try_edge` can cast its pointer back. */
    bh_boundary boundary;

    /* The search looks strictly after the last event that was passed. Until there is one, `passed`
     * is the ray's start, and an event there counts too. */
    bool has_passed;
    event passed;

    /* The earliest event that the search has found, or else the ray's end. */
    bool found;
    event next;

    /* These sum up all the edges that meet at `next`. */
    int64_t crossings;   /* What they add to the winding along the nudged line. */
    int64_t edges_along; /* Those that begin to run along the ray, less those that stop. */
    spoke facing;        /* The one that gives the impact its normal. */
} ray_trace;

/* Whether a spoke should replace `facing`. The spokes divide the plane around an event into wedges.
 * The best one bounds the wedge that the ray comes from, or under the open rule the wedge that it
 * enters. Its normal against the ray then points out of the polygon. */
static bool faces_better(const ray_trace *trace, spoke own) {
    const spoke best = trace->facing;
    if (own.side != best.side)
        return own.side > 0 || best.side == 0;
    const int backwards = own.side * cross_sign(best.from, best.to, own.from, own.to);
    if (backwards == 0)
        return own.edge.vertex < best.edge.vertex;
    return (backwards > 0) == (trace->boundary == BH_CLOSED);
}

static void note_event(ray_trace *trace, event at, spoke own, int edges_along) {
    const cast ray = trace->edges.path;
    if (compare_events(ray, at, trace->passed) < (trace->has_passed ? 1 : 0))
        return;
    const int order = compare_events(ray, at, trace->next);
    if (order > 0)
        return;
    const bool is_new = order < 0 || !trace->found;
    if (is_new) {
        trace->found = true;
        trace->crossings = 0;
        trace->edges_along = 0;
        trace->edges.until = lesser(bound_advance(&trace->edges, at, 1), trace->edges.until);
    }
    if (order < 0 || is_at_point(at))
        trace->next = at;
    if (is_new || faces_better(trace, own))
        trace->facing = own;
    trace->crossings += own.crossing;
    trace->edges_along += edges_along;
}

/* An edge, and the side of the ray's line that each of its ends is on. */
typedef struct sided_edge {
    point from, to;
    int from_side, to_side;
    int crossing; /* 1 if its ring crosses the nudged line to the left, -1 to the right, or 0. */
} sided_edge;

/* Puts an edge's ends in order: one on the line comes first, or else one on its right. */
static sided_edge order_ends(const edge_search *search, vertex_id edge) {
    const cast ray = search->path;
    const point a = point_at(search->shape, edge);
    const point b = point_at(search->shape, next_in_ring(search->shape, edge));
    const int a_side = side_of(ray.start, ray.end, a), b_side = side_of(ray.start, ray.end, b);
    const bool a_is_first = a_side == 0 || (b_side != 0 && a_side < b_side);
    const int crossing = (b_side > 0) - (a_side > 0);
    return a_is_first ? (sided_edge){a, b, a_side, b_side, crossing}
                      : (sided_edge){b, a, b_side, a_side, crossing};
}

/* This is for an edge that meets the ray's line at one point. */
static event event_of(sided_edge edge) {
    return edge.from_side == 0 ? event_at(edge.from) : (event){edge.to, edge.from};
}

static void note_events_of(edge_search *search, vertex_id edge) {
    ray_trace *trace = (ray_trace *)search;
    const sided_edge own = order_ends(search, edge);
    const spoke leaving = {own.from, own.to, own.to_side, own.crossing, edge};
    if (own.from_side != own.to_side)
        note_event(trace, event_of(own), leaving, 0);
    if (own.to_side != 0)
        return;

    /* The edge lies on the ray's line. What lies before the start does not count. */
    const cast ray = search->path;
    const bool forwards = compare_events(ray, event_at(own.from), event_at(own.to)) < 0;
    const event first = event_at(forwards ? own.from : own.to), start = event_at(ray.start);
    const event last = event_at(forwards ? own.to : own.from);
    if (compare_events(ray, last, start) < 0)
        return;
    note_event(trace, compare_events(ray, first, start) < 0 ? start : first, leaving, 1);
    note_event(trace, last, leaving, -1);
}

static bool find_next_event(ray_trace *trace, const edge_search *whole, edge_walk walk) {
    trace->edges = *whole;
    trace->edges.try_edge = note_events_of;
    if (trace->has_passed)
        trace->edges.from = greater(bound_advance(whole, trace->passed, -1), 0);
    trace->found = false;
    trace->next = event_at(whole->path.end);
    walk.run(walk.context, &trace->edges);
    return trace->found;
}

/* ---- From events to an impact ---- */

typedef struct count_behind {
    edge_search edges; /* This comes first, so that `try_edge` can cast its pointer back. */
    event last;
    winding_count count;
} count_behind;

static void count_crossing(edge_search *search, vertex_id edge) {
    count_behind *behind = (count_behind *)search;
    const sided_edge own = order_ends(search, edge);
    if (own.crossing != 0 && compare_events(search->path, event_of(own), behind->last) <= 0)
        add_winding(&behind->count, edge.ring, own.crossing);
}

/* Counts all the crossings of the nudged line, from far behind the start up to just past an event.
 */
static winding_count count_up_to(const edge_search *whole, edge_walk walk, event last) {
    count_behind behind = {{whole->shape, whole->path, whole->unit, -INFINITY,
                            bound_advance(whole, last, 1), count_crossing, .by_rings = true},
                           last,
                           begin_count(whole->shape)};
    walk.run(walk.context, &behind.edges);
    return behind.count;
}

/* Moves on from the first event to the one at which an open ray gets inside. False if none does. */
static bool find_entry(ray_trace *trace, const edge_search *whole, edge_walk walk) {
    const cast ray = whole->path;
    const outline *shape = whole->shape;
    const bool starts_on_outline = compare_events(ray, trace->next, event_at(ray.start)) == 0;
    if (starts_on_outline)
        trace->next = event_at(ray.start);

    /* A start that is off the outline is free. That gives its parity, and gives its winding unless
     * the shape is a container. BH_NONZERO needs each ring's own, so it counts anew each time. */
    winding_count count = begin_count(shape);
    count.winding = shape->is_container;
    bool is_known = !starts_on_outline && (shape->fill == BH_EVEN_ODD || !shape->is_container);
    int64_t edges_along = 0;
    while (compare_events(ray, trace->next, event_at(ray.end)) < 0) {
        count.winding += trace->crossings;
        edges_along += trace->edges_along;
        if (edges_along == 0) {
            if (!is_known || shape->fill == BH_NONZERO)
                count = count_up_to(whole, walk, trace->next);
            is_known = true;
            if (is_solid(count))
                return true;
        }
        trace->has_passed = true;
        trace->passed = trace->next;
        find_next_event(trace, whole, walk);
    }
    return false;
}

bool trace_ray(const edge_search *whole, bh_boundary boundary, edge_walk walk, impact *found) {
    const cast ray = whole->path;
    ray_trace trace = {.boundary = boundary, .passed = event_at(ray.start)};
    if (!find_next_event(&trace, whole, walk) ||
        (boundary != BH_CLOSED && !find_entry(&trace, whole, walk)))
        return false;
    const spoke facing = trace.facing;
    const point at = trace.next.left;
    if (is_at_point(trace.next))
        *found = (impact){fraction_along(ray.start, ray.end, at),
                          normal_against(whole, facing.from, facing.to), .point = at};
    else
        *found = impact_on_edge(whole, facing.from, facing.to).impact;
    found->edge = facing.edge;
    return true;
}
