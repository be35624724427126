/* Turning an outline into the polygon that the kernels read. */
#ifndef SRC_PREPARE_H
#define SRC_PREPARE_H

#include "kernels/polygon.h"

/* The arrays that polygons are prepared into, as counts while they are being measured. */
typedef struct polygon_needs {
    size_t sides, leaves, branches, cells;
} polygon_needs;

/* The unused rest of those arrays. */
typedef struct polygon_space {
    convex_side *sides;
    chain_leaf *leaves;
    chain_branch *branches;
    uint8_t *cells;
} polygon_space;

#define add_polygon_needs TYPED(bhi_add_polygon_needs)
#define prepare_polygon TYPED(bhi_prepare_polygon)

void add_polygon_needs(const outline *shape, polygon_needs *needs);

/* Takes what it needs from `space`. False if memory runs out; a triangle needs none. */
bool prepare_polygon(const outline *shape, polygon_space *space, polygon *prepared);

#endif
