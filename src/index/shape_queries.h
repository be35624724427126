/* Searches whose queries are shapes. The broad phase sees each as its box, in the columns of a
 * cast: from (X, Y) to (END_X, END_Y), and grown by RADIUS. */
#ifndef SRC_INDEX_SHAPE_QUERIES_H
#define SRC_INDEX_SHAPE_QUERIES_H

#include "src/index/search.h"
#include "src/shapes/placing.h"

enum { BLOCK_TRIANGLES = GROUP }; /* They take much room, so their blocks are short. */

/* The memory for a block's shapes. It needs no zeroing. */
typedef union shape_block {
    placed_polygon placed[BLOCK_QUERIES];
    /* A block of triangles uses only the start of `placed`, so their polygons lie over the rest. */
    struct {
        placed_polygon placed_triangles[BLOCK_TRIANGLES];
        triangle_polygon triangles[BLOCK_TRIANGLES];
    };
} shape_block;

#define load_shape_block TYPED(bhi_load_shape_block)
#define test_overlaps TYPED(bhi_test_overlaps)

/* This is load_block for shapes, which may lower *count. If `queries` is null, they are the shapes
 * of the index itself. */
bool load_shape_block(query_block *block, shape_block *room, const shape_view *queries,
                      size_t first, size_t *count);

/* This is test_shapes for such a block. */
bool test_overlaps(const search *within, collector *answers, const visit *candidates, size_t count);

#endif
