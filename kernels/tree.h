/* The nodes of the spatial index, as the kernels see them.
 *
 * A node holds its children's boxes in a frame of its own: moved, perhaps rotated, and scaled to
 * 16-bit integers. So its resolution follows its size, wherever it lies, and slivers get thin
 * boxes.
 *
 * No hit is lost. The builder keeps scale * extent below 2^40, so for a point of the node's shapes
 * the frame's few roundings come to under 2^-10 of a unit, and every box is a unit larger than it
 * need be. For a circle they also grow with the radius, which make_probe enlarges to match. */
#ifndef KERNELS_TREE_H
#define KERNELS_TREE_H

#include "scalar/exact/point.h"

#include <stdint.h>

enum {
    FAN_OUT = 16,     /* child k of node n is number FAN_OUT * n + k on the level below */
    BOX_SPAN = 32000, /* the children lie within this of the origin, and a unit or two */
    BOX_RIM = 32100   /* past every child; an unused child is a box turned inside out, past this */
};

typedef struct tree_node {
    int16_t low[2][FAN_OUT], high[2][FAN_OUT]; /* along u, then along v */
    double origin[2];
    double straight[2], crossed[2]; /* (u, v) = (x, y) * straight + (y, x) * crossed */
    double scale[2];                /* units of u and of v in a unit of distance */
} tree_node;

/* The tree sees coordinates clamped to this, and scales up by no more, so it never overflows.
 * Clamping brings no two points farther apart. */
#define TREE_LIMIT 0x1p500

static inline double clamp_to_tree(double value) {
    return lesser(greater(value, -TREE_LIMIT), TREE_LIMIT);
}

/* A query, as the tree sees it. */
typedef struct probe {
    double center[2], radius;
} probe;

static inline probe make_probe(double x, double y, double radius) {
    return (probe){{clamp_to_tree(x), clamp_to_tree(y)},
                   lesser(radius, 4 * TREE_LIMIT) * (1 + 0x1p-40)};
}

/* A probe and a node that it meets, as probe << 32 | node. */
typedef uint64_t visit;

static inline visit make_visit(size_t query, size_t node) { return (uint64_t)query << 32 | node; }
static inline uint32_t query_of(visit v) { return (uint32_t)(v >> 32); }
static inline uint32_t node_of(visit v) { return (uint32_t)v; }

/* One step down the tree, for many probes. It takes visits from `next` on, and writes their
 * children's in the same order, until it runs out of either visits or room. */
typedef struct descent {
    const tree_node *nodes;
    const probe *probes;
    bool has_radius;
    bool far; /* the level is too large for the nearer caches */
    const visit *next, *end;
    visit *children; /* with space for room + FAN_OUT */
    size_t room;
} descent;

static inline point into_frame(const tree_node *node, const probe *query) {
    const double x = query->center[0] - node->origin[0], y = query->center[1] - node->origin[1];
    return (point){x * node->straight[0] + y * node->crossed[0],
                   y * node->straight[1] + x * node->crossed[1]};
}

/* No point of a child's shapes is nearer to the probe's centre, at `uv`, than this on each axis. */
static inline point gap_to_child(const tree_node *node, point uv, int child) {
    const double u = greater(node->low[0][child] - uv.x, uv.x - node->high[0][child]);
    const double v = greater(node->low[1][child] - uv.y, uv.y - node->high[1][child]);
    return (point){greater(u, 0) / node->scale[0], greater(v, 0) / node->scale[1]};
}

static inline bool has_child(const tree_node *node, int child) {
    return node->low[0][child] <= node->high[0][child];
}

#endif
