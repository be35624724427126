/* Holds welded polygons to the contract. */
#ifndef BULKHIT_TESTS_JUDGE_WELD_H
#define BULKHIT_TESTS_JUDGE_WELD_H

#include "judge.h"

/* A welded polygon, and its vertices as the toolkit lists them. */
typedef struct welded {
    bh_polygons *polygons;
    size_t vertex_count, ring_count;
    real *x, *y;
    size_t *ring_offsets;
    double area;
} welded;

welded weld_shapes(const bh_shapes *shapes);
welded weld_sample(const sample *s);
void free_welded(const welded *w);

/* Whatever the shapes: it has no seam and no vertex in a straight run, no ring comes back to a
 * vertex, and every vertex is one of the sample's. */
const char *judge_welded_outline(const sample *s, const welded *w);

/* It holds just those of the sample's queries that a shape holds. No shape may cross itself. */
const char *judge_welded_points(const sample *s, const welded *w);

/* Tiles in the square from 0 to `side`, before a scale and an offset. They have T-junctions, holes,
 * islands, spikes and either winding, and some are missing or repeated. Its queries are a lattice
 * that is four times as fine. Without overlaps, `area` is what they cover, before the scale. */
typedef struct tile_plan {
    int side, overlapping_tiles;
    double scale, offset;
} tile_plan;

sample *draw_tiles(hard_source *source, tile_plan plan, double *area);

#endif
