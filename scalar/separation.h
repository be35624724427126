/* The reference for the depth and the normal of two convex or flat shapes.
 *
 * Their separation along a unit axis is the gap from the shape's last point to the query's first,
 * and is negative if they overlap along it. The greatest of all separations is their distance, or
 * minus the least move that parts them. Its axis is the normal of a side, unless they are apart and
 * their closest features are two corners.
 *
 * The corners that are nearest by rounded distances may not be the closest ones. So their axis is
 * measured like any other, and competes with the sides. Say that they are e farther apart than the
 * closest two, which are d apart. Along their axis, and along any between it and the best one, the
 * closest two are then at least d - e apart. Either those two still give the separation along that
 * axis, or the normal of a side lies on the way to it. So the winner is within e of the best. */
#ifndef SCALAR_SEPARATION_H
#define SCALAR_SEPARATION_H

#include "scalar/posed_outline.h"

typedef struct separation {
    double distance;
    point axis; /* From the shape towards the query. */
} separation;

#define greatest_separation TYPED(bhi_greatest_separation)

/* Takes linear time. The outlines are finite in world space. Unless `may_be_apart` is set, they
 * overlap. A flat outline counts as the segment between its ends. */
separation greatest_separation(const posed_outline *shape, const posed_outline *query,
                               bool may_be_apart);

#endif
