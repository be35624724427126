/* A small convex or flat outline as a loop of sides, which is how the vector kernels read it. */
#ifndef SCALAR_CONVEX_SIDES_H
#define SCALAR_CONVEX_SIDES_H

#include "scalar/outline.h"

/* Up to this many, testing every side is quicker than searching for the near ones. */
enum { MAX_SIDES = 64 };

/* A side is an edge, or several edges in a straight line. Sides run counter-clockwise. A flat
 * outline has two, there and back again, and only those of a lone point have no length. */
typedef struct convex_side {
    vertex start;
    vertex along; /* A unit vector. */
} convex_side;

static inline bool has_sides(const outline *shape) {
    return is_convex_or_flat(shape) && shape->ring_count == 1 && ring_size(shape, 0) <= MAX_SIDES;
}

/* The most entries that write_sides fills. */
static inline uint32_t room_for_sides(const outline *shape) {
    return (shape->kind == BH_KIND_FLAT ? 2 : ring_size(shape, 0)) + 1;
}

#define write_sides TYPED(bhi_write_sides)

/* Writes the sides of an outline that has_sides, and gives their count. The first side comes again
 * after the last, so that each side ends where the next entry starts. */
uint32_t write_sides(const outline *shape, convex_side *sides);

#endif
