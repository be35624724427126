/* A spatial index: the shapes, and one tree of boxes over them. Each shape stands in the tree once,
 * so memory is linear however the shapes lie. kernels/tree.h describes a node. */
#ifndef SRC_INDEX_INDEX_H
#define SRC_INDEX_INDEX_H

#include "src/batch.h"
#include "src/index/cells.h"
#include "src/polygons.h"

enum { MAX_DEPTH = 8 }; /* FAN_OUT^8 > BH_MAX_SHAPES */

#define NO_SHAPE UINT32_MAX

/* A query waits for each cache line that it touches, so a triangle and its number share one. */
typedef struct placed_triangle {
    _Alignas(8 * sizeof(real)) vertex corners[3];
    uint32_t shape;
} placed_triangle;

struct TYPED(bh_index) {
    size_t count;
    polygon_set *polygons;

    /* Or else: */
    vertex *corners;            /* three for each shape, only until the tree is built */
    placed_triangle *triangles; /* in the tree's order, so that one query's candidates lie close */
    uint32_t *places;           /* of each shape there, or of its first twin */
    uint32_t *faces;            /* three for each shape, if they came with a face table */
    size_t vertex_count;

    /* Every leaf is at the same depth, and its children are places in `order`. */
    int depth;
    tree_node *levels[MAX_DEPTH];
    uint32_t *order;
    cell_index cells;

    /* No tree can tell identical shapes apart, so only the first of them is in it. Null if no
     * shape has a twin. */
    uint32_t *next_twin; /* of each shape, or NO_SHAPE */
    uint32_t *last_twin; /* of each first shape */

    void *node_memory, *triangle_memory; /* before they were aligned */
    size_t bytes;
};

typedef struct TYPED(bh_index) spatial_index;

/* Where the kernels find a shape. */
static inline uint32_t row_of_shape(const spatial_index *index, uint32_t shape) {
    return index->polygons ? shape : index->places[shape];
}

static inline const vertex *corners_of(const spatial_index *index, uint32_t shape) {
    return index->triangles[index->places[shape]].corners;
}

static inline uint32_t twin_after(const spatial_index *index, uint32_t shape) {
    return index->next_twin ? index->next_twin[shape] : NO_SHAPE;
}

/* While the tree is built: all the vertices of a shape, ring after ring. */
static inline const vertex *vertices_of(const spatial_index *index, size_t shape, size_t *count) {
    if (!index->polygons) {
        *count = 3;
        return index->corners + 3 * shape;
    }
    const outline *own = &index->polygons->polygons[shape].shape;
    *count = count_vertices(own);
    return own->vertices + own->rings[0];
}

/* Of a shape in the tree and its twins, the one that a location gives. */
static inline uint32_t preferred_twin(const spatial_index *index, uint32_t shape, bool highest) {
    return highest && index->last_twin ? index->last_twin[shape] : shape;
}

#define find_twins TYPED(bhi_find_twins)
#define build_cells TYPED(bhi_build_cells)
#define build_tree TYPED(bhi_build_tree)

/* All are false if memory runs out. The first lists the shapes for the tree in index->order. */
bool find_twins(spatial_index *index, size_t *listed);
bool build_tree(spatial_index *index, size_t listed);
bool build_cells(spatial_index *index, size_t listed);

#endif
