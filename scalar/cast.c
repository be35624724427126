#include "scalar/cast.h"

#include "scalar/features.h"
#include "scalar/impact.h"
#include "scalar/measure.h"
#include "scalar/ray.h"

void try_every_edge(const void *context, edge_search *search) {
    (void)context;
    const outline *shape = search->shape;
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
        search->try_edge(search, at);
}

/* Two segments either cross, or are nearest at an end of one of them, so this needs no square root.
 * The path's start is known to miss. The first test rules out an edge that is far to one side. */
static bool meets_edge(cast path, point a, point b, bh_boundary boundary) {
    const point start = path.start, end = path.end;
    const int sides = side_of(start, end, a) * side_of(start, end, b);
    if (sides > 0 && bhi_compare_line_distance(start, end, a, path.radius) > 0 &&
        bhi_compare_line_distance(start, end, b, path.radius) > 0)
        return false;
    return (sides < 0 && side_of(a, b, start) * side_of(a, b, end) < 0) ||
           segment_is_within(start, end, a, path.radius, boundary) ||
           segment_is_within(start, end, b, path.radius, boundary) ||
           segment_is_within(a, b, end, path.radius, boundary);
}

/* A circle with a radius must touch the outline before it gets inside. So it hits only by meeting
 * an edge, and the earliest such meeting is its impact. */
typedef struct circle_sweep {
    edge_search edges; /* This comes first, so that sweep_edge can cast its pointer back. */
    bh_boundary boundary;
    double length;
    bool hit;
    anchored_impact first;
} circle_sweep;

static void sweep_edge(edge_search *search, vertex_id edge) {
    circle_sweep *sweep = (circle_sweep *)search;
    const point a = point_at(search->shape, edge);
    const point b = point_at(search->shape, next_in_ring(search->shape, edge));
    if (!meets_edge(search->path, a, b, sweep->boundary))
        return;
    const anchored_impact own = impact_on_edge(search, a, b);
    if (sweep->hit && !comes_earlier(search, &own, &sweep->first))
        return;
    sweep->hit = true;
    sweep->first = own;
    sweep->first.impact.edge = edge;
    search->until = own.impact.fraction * sweep->length;
}

bool find_impact(const outline *shape, cast path, bh_boundary boundary, edge_walk walk,
                 impact *found) {
    const point unit = direction(path.start, path.end);
    const double length = offset_along(path.start, unit, path.end);
    edge_search search = {shape, path, unit, 0, length, .try_edge = sweep_edge};
    if (path.radius == 0)
        return trace_ray(&search, boundary, walk, found);
    circle_sweep sweep = {search, boundary, length, .hit = false};
    walk.run(walk.context, &sweep.edges);
    *found = sweep.first.impact;
    return sweep.hit;
}
