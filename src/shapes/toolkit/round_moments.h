/* Area, centre and inertia of a shape that is grown by a radius. */
#ifndef SRC_SHAPES_TOOLKIT_ROUND_MOMENTS_H
#define SRC_SHAPES_TOOLKIT_ROUND_MOMENTS_H

#include "src/shapes/toolkit/moments.h"

#define grow_moments TYPED(bhi_grow_moments)

/* For a measurable shape whose radius is above 0, and the box and the moments of its outline. If
 * that is concave or has several rings, the area and the inertia are NaN, and the centre stays. */
moments grow_moments(const posed_shape *at, box bounds, moments core);

#endif
