/* Directing the edges of a shape that is not convex, so that what it holds is on their left.
 *
 * Its rings may wind either way, touch, share edges, and be holes without saying so. So a sweep
 * finds the winding number on each side of every stretch of outline, and the fill says which of
 * the two sides is inside. */
#include "src/shapes/toolkit/moments.h"
#include "src/shapes/weld/steps.h"

/* Under BH_NONZERO one hole outweighs its shell, however often that winds round. */
#define HOLE_WEIGHT (-(int64_t)BH_MAX_SHAPES)

/* Rings that are judged together: a part under BH_NONZERO, and else the whole shape. */
typedef struct ring_range {
    uint32_t first, end;
} ring_range;

static bool fill_holds(uint8_t fill, int64_t winding) {
    return fill == BH_EVEN_ODD ? winding % 2 != 0 : fill == BH_SIGNED ? winding != 0 : winding > 0;
}

static void add_ring(segment_list *list, const world_shape *shape, uint32_t ring, int64_t weight) {
    const outline *rings = &shape->outline;
    for (vertex_id at = {ring, rings->rings[ring]}; at.ring == ring; at = next_vertex(rings, at)) {
        const directed_edge edge = {shape->numbers[at.vertex],
                                    shape->numbers[next_in_ring(rings, at).vertex]};
        if (edge.from != edge.to && weight != 0)
            add_segment(list, edge, weight);
    }
}

/* Gives the weight for a ring's edges that makes its inside count as 1, or as `as_hole` if it is
 * marked as a hole, whichever way it winds. */
static int64_t weight_as_marked(const world_shape *shape, uint32_t ring, int64_t as_hole) {
    return ring_winding(&shape->outline, ring) * (ring > 0 && shape->holes[ring] ? as_hole : 1);
}

/* Replaces segments that overlap along a line by pieces that do not. */
static void cut_at_stops(segment_list *list) {
    const size_t stop_count = list_stops(list);
    const line_stop *stops = list->stops;
    list->count = 0;
    for (size_t k = 0; k < stop_count; k++)
        if (stops[k].weight != 0)
            list->segments[list->count++] =
                (weighted_segment){stops[k].point, stops[k + 1].point, stops[k].weight};
}

/* False, with nothing added, if the rings cross. */
static bool add_by_fill(edge_graph *graph, const world_shape *shape, ring_range rings,
                        segment_list *list) {
    list->count = 0;
    for (uint32_t ring = rings.first; ring < rings.end; ring++)
        add_ring(list, shape, ring,
                 shape->fill == BH_NONZERO ? weight_as_marked(shape, ring, HOLE_WEIGHT) : 1);
    cut_at_stops(list);
    if (!sweep_plane(list))
        return false;
    for (uint32_t k = 0; k < list->count; k++) {
        weighted_segment piece = list->segments[k];
        const int64_t below = list->nodes[k].winding_below;
        piece.weight =
            fill_holds(shape->fill, below + piece.weight) - fill_holds(shape->fill, below);
        if (piece.weight != 0)
            graph->edges[graph->edge_count++] = edge_along(piece);
    }
    return true;
}

/* Where rings cross, an edge has no one inside, so each ring is taken whole for what it claims to
 * be. That is right for an earlier weld of shapes that overlap. */
static void add_as_marked(edge_graph *graph, const world_shape *shape, ring_range rings,
                          segment_list *list) {
    const bool is_signed = shape->fill == BH_SIGNED;
    const int direction = is_signed && ring_winding(&shape->outline, 0) < 0 ? -1 : 1;
    list->count = 0;
    for (uint32_t ring = rings.first; ring < rings.end; ring++)
        add_ring(list, shape, ring, is_signed ? direction : weight_as_marked(shape, ring, -1));
    for (uint32_t k = 0; k < list->count; k++)
        graph->edges[graph->edge_count++] = edge_along(list->segments[k]);
}

void add_oriented_edges(edge_graph *graph, const world_shape *shape, segment_list *scratch) {
    const uint32_t count = shape->outline.ring_count;
    for (ring_range rings = {0, 0}; rings.first < count; rings.first = rings.end) {
        rings.end++;
        while (rings.end < count && (shape->fill != BH_NONZERO || shape->holes[rings.end]))
            rings.end++;
        if (!add_by_fill(graph, shape, rings, scratch))
            add_as_marked(graph, shape, rings, scratch);
    }
}
