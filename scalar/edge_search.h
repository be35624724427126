/* A cast, its impact, and the search for the edges that lie along its way. */
#ifndef SCALAR_EDGE_SEARCH_H
#define SCALAR_EDGE_SEARCH_H

#include "scalar/outline.h"

typedef struct cast {
    point start, end;
    double radius;
} cast;

/* Where a cast first meets an outline. */
typedef struct impact {
    double fraction;
    point normal, point;
    vertex_id edge;
} impact;

/* A search for the edges that come within the radius of a stretch of the cast's line. */
typedef struct edge_search edge_search;

struct edge_search {
    const outline *shape;
    cast path;
    point unit; /* The cast's direction. */
    /* The stretch, as distances from the cast's start. `try_edge` may lower `until`. */
    double from, until;
    void (*try_edge)(edge_search *search, vertex_id edge);
    bool by_rings; /* The edges must come in an order that suits a winding_count. */
};

/* A way to find those edges. `run` calls `try_edge` once for each, and perhaps for others too.
 * `context` is its own data, such as a polygon's tree of chains. */
typedef struct edge_walk {
    void (*run)(const void *context, edge_search *search);
    const void *context;
} edge_walk;

#endif
