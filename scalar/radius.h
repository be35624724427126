/* The sum of two radii, as the contract fixes it for round shapes. */
#ifndef SCALAR_RADIUS_H
#define SCALAR_RADIUS_H

#include "scalar/real.h"

/* Adds a shape's radius to a query's. A sum that overflows counts as the largest number. A query's
 * radius that is negative or not finite gives NaN, so that it still misses. Subtracting lets a
 * radius of -0 keep its sign where `by` is 0. */
static inline real grow_radius(real radius, real by) {
    const real sum = lesser_real(radius - (0 - by), REAL_MAX);
    return isgreaterequal(radius, 0) & islessequal(radius, REAL_MAX) ? sum : REAL_NAN;
}

#endif
