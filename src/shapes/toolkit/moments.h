/* Area, centre and inertia, in a shape's own frame. */
#ifndef SRC_SHAPES_TOOLKIT_MOMENTS_H
#define SRC_SHAPES_TOOLKIT_MOMENTS_H

#include "scalar/box.h"
#include "src/shapes/toolkit/posed_shape.h"

/* The centre is base + offset. Apart, they keep the digits that the sum loses far from 0. */
typedef struct moments {
    double area, inertia; /* These are at density 1. */
    point base, offset;
} moments;

#define ring_winding TYPED(bhi_ring_winding)
#define find_moments TYPED(bhi_find_moments)

/* The sign of a ring's signed area, exactly. */
int ring_winding(const outline *shape, uint32_t ring);

/* For a measurable shape, and the box around its outline. */
moments find_moments(const posed_shape *at, box bounds);

#endif
