/* The index's bounding volume hierarchy. Each leaf stands in it once, so its memory is linear
 * however the shapes lie. kernels/index/tree.h describes a node. */
#ifndef SRC_INDEX_TREE_H
#define SRC_INDEX_TREE_H

#include "kernels/index/tree.h"
#include "src/index/leaves.h"
#include "src/index/slabs.h"

enum { MAX_DEPTH = 8 };

_Static_assert(FAN_OUT == 16 && BH_MAX_SHAPES >> 4 * (MAX_DEPTH - 1) < FAN_OUT,
               "MAX_DEPTH levels hold the largest index");

/* The least and the greatest number among the shapes below a node. */
typedef struct shape_range {
    uint32_t lowest, highest;
} shape_range;

/* The tree is balanced. Level 0 is the root, and the last level's children are leaf slots. */
typedef struct box_tree {
    int depth;
    tree_extent extent;
    tree_node *levels[MAX_DEPTH];
    shape_range *ranges[MAX_DEPTH];
    uint64_t *layers[MAX_DEPTH]; /* The union of the layers under each node. It may be null. */
    size_t level_sizes[MAX_DEPTH];
    slab *slabs; /* One for each leaf slot, or null unless many leaves are slender polygons. */
} box_tree;

/* Fills in an extent's bounds and densities. The leaves' boxes were clamped to `limit`, and `sum`
 * is that of their half perimeters. */
static inline void measure_leaves(tree_extent *extent, box bounds, double limit, double sum,
                                  size_t count) {
    const bool is_clamped = largest_coordinate(bounds) >= limit;
    extent->bounds = is_clamped ? (box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}} : bounds;
    const double area = area_of(extent->has_outliers ? extent->domain : bounds);
    extent->leaf_density = (double)count / area;
    /* Over all directions, a circle is half as wide as its box's width plus height. */
    extent->width_density = sum / 2 / area;
}

#define build_tree TYPED(bhi_build_tree)

/* Reorders the leaves, and builds the tree over them. False if memory runs out. */
bool build_tree(box_tree *tree, leaf_list *leaves, arena *owner, const scheduler *workers);

#endif
