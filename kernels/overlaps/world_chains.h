/* A polygon's tree of chains, seen from world space. A chain's box there holds its rounded vertices
 * exactly, as posed_box shows, so no test of such boxes needs a margin. */
#ifndef KERNELS_OVERLAPS_WORLD_CHAINS_H
#define KERNELS_OVERLAPS_WORLD_CHAINS_H

#include "kernels/outline/outline.h"
#include "scalar/overlap.h"

static inline box child_box(const placed_polygon *shape, const chain_branch *branch, size_t k) {
    return posed_box(shape->at, (vertex){branch->min_x[k], branch->min_y[k]},
                     (vertex){branch->max_x[k], branch->max_y[k]});
}

/* Gives a bit for each child whose box may be within the radius of a region. This is posed_box with
 * its choice of corners taken out of the loop, which compilers then turn into vector code. */
static inline unsigned children_near(const placed_polygon *shape, const chain_branch *branch,
                                     box region, double radius) {
    const pose at = shape->at;
    const real *const x[] = {branch->min_x, branch->max_x}, *const y[] = {branch->min_y,
                                                                          branch->max_y};
    const bool cos_low = at.cos < 0, sin_low = at.sin < 0;
    real beyond[CHAIN_WIDTH];
    for (size_t k = 0; k < CHAIN_WIDTH; k++) {
        const real min_x = posed_x(at, x[cos_low][k], y[!sin_low][k]);
        const real max_x = posed_x(at, x[!cos_low][k], y[sin_low][k]);
        const real min_y = posed_y(at, x[sin_low][k], y[cos_low][k]);
        const real max_y = posed_y(at, x[!sin_low][k], y[!cos_low][k]);
        beyond[k] =
            greater_real(greater_real(min_x - (real)region.max.x, (real)region.min.x - max_x),
                         greater_real(min_y - (real)region.max.y, (real)region.min.y - max_y));
    }
    unsigned near = 0;
    for (size_t k = 0; k < CHAIN_WIDTH; k += LANES)
        near |= all_but(less(splat((real)radius), load(beyond + k))) << k;
    return near & first_bits(branch->count);
}

static inline const chain_leaf *first_leaf(chain edges) {
    while (edges.branch)
        edges = edges.branch->children[0];
    return edges.leaf;
}

static inline const chain_leaf *last_leaf(chain edges) {
    while (edges.branch)
        edges = edges.branch->children[edges.branch->count - 1];
    return edges.leaf;
}

static inline point leaf_point(const placed_polygon *shape, const chain_leaf *leaf, size_t k) {
    return widen(placed_vertex(shape, (vertex){leaf->x[k], leaf->y[k]}));
}

#define holds_a_ring PER_BACKEND(holds_a_ring)

/* Whether the first vertex of some ring of `inner` is in `outer`, whose outline lies in the box.
 * Both are finite in world space. */
bool holds_a_ring(const placed_polygon *outer, const box *outer_bounds,
                  const placed_polygon *inner);

#endif
