/* Listing a polygon's edges, for the kernels in kernels/edges/. */
#ifndef SRC_SHAPES_EDGES_H
#define SRC_SHAPES_EDGES_H

#include "kernels/polygon.h"

/* The most entries that write_edges fills. */
static inline size_t room_for_edges(const outline *shape) {
    return count_vertices(shape) <= MAX_EDGES ? count_vertices(shape) + (shape->winding != 0) : 0;
}

#define write_edges TYPED(bhi_write_edges)

/* Gives the number of edges, or 0 if the kernels cannot take this outline. A convex one's first
 * edge comes again after its last. */
uint16_t write_edges(const outline *shape, polygon_edge *edges);

#endif
