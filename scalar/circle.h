/* The reference for a circle against a polygon. The outline has a ring, the centre is finite, and
 * the radius is finite and not negative. */
#ifndef SCALAR_CIRCLE_H
#define SCALAR_CIRCLE_H

#include "scalar/nearest.h"

/* The distance from a centre to an outline, negative inside, and the direction out of the shape. */
typedef struct contact {
    double distance;
    point normal;
} contact;

#define circle_hits TYPED(bhi_circle_hits)
#define circle_contact TYPED(bhi_circle_contact)
#define contact_at_feature TYPED(bhi_contact_at_feature)

bool circle_hits(const outline *shape, point center, double radius, bh_boundary boundary);
contact circle_contact(const outline *shape, point center);

/* The last step of circle_contact, for code that finds the nearest feature more quickly. `inside`
 * says whether the nudged centre is in the solid. */
contact contact_at_feature(const feature_search *search, point center, bool inside);

#endif
