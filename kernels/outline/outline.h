/* One query at a time against a polygon that has chains: any polygon, of any size. The lanes hold
 * the edges of a leaf, or the children of a branch. */
#ifndef KERNELS_OUTLINE_OUTLINE_H
#define KERNELS_OUTLINE_OUTLINE_H

#include "kernels/vector_backend.h"
#include "scalar/crossing.h"

_Static_assert(CHAIN_WIDTH % LANES == 0, "a node is read in whole vectors");

/* A mask of the lowest `count` bits. */
static inline unsigned first_bits(uint32_t count) { return (1U << count) - 1; }

/* Gives how much of a node to read. If two vectors cover it, reading its unused entries too costs
 * less than a branch that cannot be predicted. */
static inline size_t entries_to_read(uint32_t count) {
    return 2 * LANES >= CHAIN_WIDTH ? CHAIN_WIDTH : count;
}

/* Gives a point's positions across some children's strips. Each is off by under 3u of the 1-norm of
 * `from_min`, its offset from that child's box. src/shapes/strips.c allows for that within the box.
 */
static inline wide across_strips(const chain_strips *strips, size_t k, wide2 from_min) {
    return dot(from_min, load2(strips->normal_x + k, strips->normal_y + k));
}

#define cross_chain PER_BACKEND(cross_chain)
#define look_up_raster PER_BACKEND(look_up_raster)
#define look_up_own_rasters PER_BACKEND(look_up_own_rasters)
#define settle_clear_circles PER_BACKEND(settle_clear_circles)
#define settle_clear_casts PER_BACKEND(settle_clear_casts)
#define collide_with_outline PER_BACKEND(collide_with_outline)

/* Adds a chain's edges to what the ray from the query has met, exactly. */
void cross_chain(crossings *found, chain edges, vertex query);

/* The same as cross_outline. Most points need only the polygon's box or its raster. */
static inline location cross_polygon(const polygon *target, vertex query) {
    if (!(query.x >= target->min.x && query.x <= target->max.x && query.y >= target->min.y &&
          query.y <= target->max.y))
        return (location){target->outline.is_container && is_finite(widen(query)), false};
    const uint8_t cell = cell_at(&target->aids->raster, query);
    if (cell != CELL_MIXED)
        return (location){cell == CELL_INSIDE, false};
    crossings found = no_crossings(&target->outline);
    cross_chain(&found, target->aids->root, query);
    return location_of(&found);
}

/* For ONE_POLYGON, which has a raster. It leaves the points in mixed cells undecided. */
void look_up_raster(const tile *pairs, row_set *undecided);

/* For POLYGON_POINTERS. It takes the rows that a raster decides out of the set. Their hits were 0.
 */
void look_up_own_rasters(const tile *pairs, row_set *undecided);

/* These answer the pending rows that a raster shows to be far from every edge, and take them out of
 * the set. They leave the hits that need values. A circle that misses must need none. */
void settle_clear_circles(const tile *pairs, row_set *pending);
void settle_clear_casts(const tile *pairs, row_set *pending);

/* Answers one row of a tile of circles, exactly. Its centre is finite, and its radius valid. */
void collide_with_outline(const tile *pairs, size_t row);

#endif
