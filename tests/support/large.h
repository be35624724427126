/* Polygons of tens to thousands of vertices. The library has several ways to test those, and picks
 * one by the size, the layout, the backend and the other rows. All must give the same answers. */
#ifndef BULKHIT_TESTS_LARGE_H
#define BULKHIT_TESTS_LARGE_H

#include "sample.h"

/* A prepared sample of one polygon, with queries on its edges, at ties and all around it. */
sample *draw_large_polygon(hard_source *source, size_t most_vertices, size_t queries, bool circles);

/* Holds each vector backend's hits to the scalar one's, and its contacts to those of the others, in
 * one batch, in pairs and by value. Needs no oracle. */
const char *judge_every_way(const sample *s, bool circles, bh_boundary boundary);
const char *judge_casts_every_way(const sample *s, bh_boundary boundary);

#endif
