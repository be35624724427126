/* The nodes of the index's bounding volume hierarchy, and one step down it.
 *
 * A node holds its children's boxes in a frame of its own, with the axes u and v. The frame is
 * centred on the node, may be rotated, and is scaled so that the boxes fit in 16-bit integers. So a
 * node's resolution follows its size, wherever it lies, and slanted slivers get thin boxes.
 *
 * Rounding loses no hit. The builder keeps scale * extent below 2^40, so for a point of the node's
 * shapes the frame's few roundings come to under 2^-10 of a unit, and every box is a unit larger
 * than it need be. */
#ifndef KERNELS_INDEX_TREE_H
#define KERNELS_INDEX_TREE_H

#include "scalar/box.h"

#include <stdint.h>

enum {
    FAN_OUT = 16,     /* Child k of node n is number FAN_OUT * n + k on the level below. */
    BOX_SPAN = 32000, /* The children lie within this of the origin, plus a unit or two. */
    BOX_RIM = 32100   /* This lies beyond every child, and short of the limits of int16_t. */
};

typedef struct tree_node {
    /* The boxes, along u and then along v. An unused child runs from INT16_MAX to INT16_MIN. */
    int16_t low[2][FAN_OUT], high[2][FAN_OUT];
    double origin[2];
    /* For an offset (x, y) from the origin, (u, v) = (x, y) * diagonal + (y, x) * off_diagonal. */
    double diagonal[2], off_diagonal[2];
    double scale[2]; /* Units of u, and of v, in a unit of distance. */
} tree_node;

static inline bool has_child(const tree_node *node, int child) {
    return node->low[0][child] <= node->high[0][child];
}

/* Gives one more than the number of the last child. In a scene, empty nodes may come before that,
 * but empty leaf slots never do. */
static inline size_t count_children(const tree_node *node) {
    int count = FAN_OUT;
    while (count > 0 && !has_child(node, count - 1))
        count--;
    return (size_t)count;
}

/* The tree sees coordinates clamped to its domain, which is at most this large. It scales up by no
 * more, so it never overflows. Clamping moves no two points farther apart, so it loses no hit. */
#define TREE_LIMIT 0x1p500
#define LARGEST_DOMAIN ((box){{-TREE_LIMIT, -TREE_LIMIT}, {TREE_LIMIT, TREE_LIMIT}})

/* What a search needs to know about all the shapes together. */
typedef struct tree_extent {
    box domain; /* Every probe is clamped to this. See src/index/domain.h. */
    bool has_outliers;
    /* The shapes' box, and the greatest width plus height of one. These are not clamped, and may
     * be infinite. A scene counts the size of every body that it has ever had. */
    box bounds;
    double largest_shape;
    /* How densely the leaves lie: their count, and their mean widths, for each unit of area. */
    double leaf_density, width_density;
    /* A pose, or a shape's radius, rounds a query before it is tested. So a probe grows by
     * radius_error times its radius, plus path_error times the distance that it has travelled. */
    double radius_error, path_error;
} tree_extent;

static inline point clamp_to(box domain, point p) {
    return (point){lesser(greater(p.x, domain.min.x), domain.max.x),
                   lesser(greater(p.y, domain.min.y), domain.max.y)};
}

/* A visit pairs a query with a target that it may meet. The target is a node or, below the lowest
 * level, a leaf slot or a shape's number. Visits sort by query, and adding a number to one moves
 * its target. */
typedef uint64_t visit;

static inline visit make_visit(size_t query, size_t target) {
    return (uint64_t)query << 32 | target;
}

static inline uint32_t query_of(visit v) { return (uint32_t)(v >> 32); }
static inline uint32_t target_of(visit v) { return (uint32_t)v; }

/* One step down the tree, for many queries. The kernel takes visits from `next` on, and writes a
 * visit to each child that the query's probe meets, in order. It stops when it has no visits left,
 * or has written `room` or more, and leaves `next` at the first that it did not take. */
typedef struct descent {
    const tree_node *nodes; /* The level that the visits are on. */
    bool prefetch;          /* That level is too large for the nearer caches. */
    const void *probes;     /* One for each query, of the kind that the kernel is for. */
    const visit *next, *end;
    visit *children; /* This has space for room + FAN_OUT. */
    size_t room;
    bool to_leaves; /* The children are leaf slots. */
} descent;

#endif
