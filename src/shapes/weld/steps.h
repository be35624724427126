/* The steps of welding, and what they hand to each other. Those that give a bool fail only when
 * memory runs out. */
#ifndef SRC_SHAPES_WELD_STEPS_H
#define SRC_SHAPES_WELD_STEPS_H

#include "src/shapes/polygons.h"
#include "src/shapes/weld/segments.h"

/* No two points are equal, and as many edges arrive at each as leave it. */
typedef struct edge_graph {
    vertex *points;
    directed_edge *edges;
    uint32_t point_count, edge_count;
} edge_graph;

/* A shape in world space. */
typedef struct world_shape {
    outline outline;
    const uint32_t *numbers; /* Each vertex's point in the graph. */
    const bool *holes;       /* For each ring, whether it comes after the first of its part. */
    uint8_t fill;
} world_shape;

/* Ring r is vertices[starts[r]] up to vertices[starts[r + 1]]. */
typedef struct ring_list {
    vertex *vertices;
    uint32_t *numbers; /* Each vertex's point in the graph. */
    uint32_t *starts;
    uint32_t count;
} ring_list;

#define gather_edges TYPED(bhi_gather_edges)
#define add_oriented_edges TYPED(bhi_add_oriented_edges)
#define cancel_twins TYPED(bhi_cancel_twins)
#define cancel_shared_stretches TYPED(bhi_cancel_shared_stretches)
#define link_rings TYPED(bhi_link_rings)
#define create_parts TYPED(bhi_create_parts)

bh_status gather_edges(const batch *work, edge_graph *graph, arena *memory);

/* Adds at most two edges for each vertex. `scratch` has room for the shape's own edges. */
void add_oriented_edges(edge_graph *graph, const world_shape *shape, segment_list *scratch);

/* Neither of these leaves more edges than it finds. `scratch` has room for the graph's edges. */
bool cancel_twins(edge_graph *graph, const allocator *source);
void cancel_shared_stretches(edge_graph *graph, segment_list *scratch);

bool link_rings(const edge_graph *graph, ring_list *rings, arena *memory);

bh_status create_parts(const call *current, const ring_list *rings, segment_list *scratch,
                       bool container, polygon_set **created);

#endif
