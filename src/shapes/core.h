/* Choosing the core of a large convex polygon, which kernels/polygon.h describes. */
#ifndef SRC_SHAPES_CORE_H
#define SRC_SHAPES_CORE_H

#include "kernels/polygon.h"

/* With this many sides, a circle's core leaves a gap of about a 400th of its radius. */
enum { MAX_CORE_SIDES = 48 };

_Static_assert((int)MAX_CORE_SIDES <= (int)MAX_SIDES,
               "a core's sides take the place of a polygon's");

/* The most sides that write_core fills, for an outline that has none of its own. */
static inline size_t room_for_core(const outline *shape) {
    return has_convex_solid(shape) ? MAX_CORE_SIDES + 1 : 0;
}

#define write_core TYPED(bhi_write_core)

/* A polygon that is not convex, or has an extreme size, gets a core of no sides. */
convex_core write_core(const polygon *target, convex_side *sides);

#endif
