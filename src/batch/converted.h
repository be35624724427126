/* Triangles as polygons, for the kinds of query that have no kernel for triangles. */
#ifndef SRC_BATCH_CONVERTED_H
#define SRC_BATCH_CONVERTED_H

#include "kernels/tile.h"

enum {
    /* They take much room, so their tiles are short. */
    MAX_CONVERTED_TRIANGLES = 128 / sizeof(real),
    TRIANGLE_SIDE_ROOM = 4 /* The most that room_for_sides gives for a triangle. */
};

_Static_assert(MAX_CONVERTED_TRIANGLES % GROUP == 0, "the pointers are padded to whole groups");

typedef struct converted_triangles {
    const polygon *pointers[MAX_CONVERTED_TRIANGLES];
    polygon polygons[MAX_CONVERTED_TRIANGLES];
    convex_side sides[TRIANGLE_SIDE_ROOM * (MAX_CONVERTED_TRIANGLES + 1)];
} converted_triangles;

#define convert_triangles TYPED(bhi_convert_triangles)

/* Changes a tile's form from ONE_TRIANGLE to ONE_POLYGON, or from TRIANGLE_POINTERS to
 * POLYGON_POINTERS. The polygons lie in `space`, and borrow the triangles' corners. */
void convert_triangles(tile *pairs, converted_triangles *space);

#endif
