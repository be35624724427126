/* Samples whose shapes' boxes say little about the shapes, so that the index must look closer. */
#ifndef BULKHIT_TESTS_MAPS_H
#define BULKHIT_TESTS_MAPS_H

#include "sample.h"

typedef enum map_kind {
    WINDING_BANDS,
    CORNERED_BANDS, /* zigzags, L shapes or square frames */
    CONCENTRIC_RINGS,
    SCATTERED_PARTS, /* some of which overlap, or are flat, or are single points */
    SCRIBBLES,       /* thin loops that cross themselves and each other */
    CROSSING_CORRIDORS,
    PILED_POLYGONS,
    PILED_TRIANGLES,
    FAR_POLYGONS, /* a few vertices lie very far from the rest */
    FAR_TRIANGLES,
    MAP_KINDS
} map_kind;

/* A prepared sample of about `count` shapes, without queries. A `moderate` one keeps far from
 * overflow and underflow. */
sample *draw_map(hard_source *source, map_kind kind, size_t count, bool moderate);

/* Hard queries, and also ones within the shapes, level with their vertices, and far along their
 * edges. */
void add_map_queries(hard_source *source, sample *s, size_t count, bool circles);

/* Hard casts, and also ones between such queries. */
void add_map_casts(hard_source *source, sample *s, size_t count, bool rays);

#endif
