/* What gets a leaf slot, while an index is being built.
 *
 * Usually a leaf is a whole shape. Two kinds of shape get a leaf for each of several pieces
 * instead, because their boxes would be met by many queries that the shapes miss:
 *
 * - hollow polygons, such as rings, winding bands or scattered parts, where many of them overlap;
 * - shapes that reach out of the domain, which domain.h describes.
 *
 * A piece only says where to look, and the exact test is still that of the shape. But a lone part,
 * whose box meets that of no other part of its polygon, is prepared as a polygon of its own. The
 * points in its box are outside every other ring, so a query that hits it hits the whole. */
#ifndef SRC_INDEX_LEAVES_H
#define SRC_INDEX_LEAVES_H

#include "kernels/index/tree.h"
#include "src/index/cutting.h"
#include "src/index/store.h"

enum { LEAVES_PER_TASK = 1 << 13 }; /* So many are worth handing to another thread. */

typedef struct leaf_list {
    const shape_store *shapes;

    /* A leaf is the number of a shape, or else the count of shapes plus the number of a piece. */
    uint32_t *leaves;
    size_t count;
    box *boxes; /* The upright box of each such number, until the tree is built. */
    cutter cuts;

    bool has_outliers;    /* Some shapes reach out of the domain. */
    box usual_bounds;     /* If so, this holds the others. */
    size_t hollow_pieces; /* So many pieces come from parts that took more than one. */

    arena leaf_memory, box_memory; /* Each holds one array that grows. */
} leaf_list;

/* Gives null for a whole shape. */
static inline const piece *piece_of(const leaf_list *list, uint32_t leaf) {
    return leaf < list->shapes->count ? NULL : &list->cuts.pieces[leaf - list->shapes->count];
}

static inline uint32_t shape_of(const leaf_list *list, uint32_t leaf) {
    return leaf < list->shapes->count ? leaf : piece_of(list, leaf)->shape;
}

/* Gives the distance by which a leaf's bounds must grow, to hold all that hits its round shape. The
 * sum of the two radii is rounded, and so are the grown bounds. */
static inline double growth_of(const leaf_list *list, uint32_t leaf) {
    const double radius =
        lesser(radius_of_shape(list->shapes, shape_of(list, leaf)), 4 * TREE_LIMIT);
    if (radius == 0)
        return 0;
    return radius * (1 + 2 * (double)REAL_EPSILON) +
           2 * DBL_EPSILON * greater(largest_coordinate(list->boxes[leaf]), 0);
}

#define list_leaves TYPED(bhi_list_leaves)
#define fill_slots TYPED(bhi_fill_slots)
#define release_leaves TYPED(bhi_release_leaves)

/* Links a store's duplicates, prepares its lone parts, and lists the leaves. False if memory runs
 * out. The list must be released either way. */
bool list_leaves(leaf_list *list, shape_store *shapes, arena *owner);

/* Gives the store a slot for each leaf, once they are in order, and for each container. False if
 * memory runs out. */
bool fill_slots(const leaf_list *list, shape_store *shapes, arena *owner, const scheduler *workers);

void release_leaves(const leaf_list *list);

#endif
