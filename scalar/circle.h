/* The reference for a circle against a polygon. The outline has a ring, the centre is finite, and
 * the radius is finite and not negative. */
#ifndef SCALAR_CIRCLE_H
#define SCALAR_CIRCLE_H

#include "scalar/outline.h"

/* The signed distance from a centre to an outline, and the way out. */
typedef struct contact {
    double distance;
    point normal;
} contact;

/* The best of the separating axes seen so far. */
typedef struct axis_search {
    contact best;
    bool at_vertex;
} axis_search;

#define NO_AXIS_YET ((axis_search){{-INFINITY, {1, 0}}, false})

/* Whether a distance that compares so with the radius is a hit. */
static inline bool within(int comparison, bh_boundary boundary) {
    return comparison < 0 || (comparison == 0 && boundary == BH_CLOSED);
}

#define circle_hits TYPED(bhi_circle_hits)
#define circle_contact TYPED(bhi_circle_contact)
#define try_axes_at TYPED(bhi_try_axes_at)
#define contact_at_edge TYPED(bhi_contact_at_edge)

bool circle_hits(const outline *shape, point center, double radius, bh_boundary boundary);
contact circle_contact(const outline *shape, point center);

/* The two steps of circle_contact, for code that has a quicker way to the edges that matter.
 * For a convex outline: offers the normal of an edge, and the axis through its first vertex. */
void try_axes_at(axis_search *search, const outline *shape, place edge, point center);

/* For any other: the contact, given the nearest edge and the centre's half-open answer. */
contact contact_at_edge(const outline *shape, place edge, point center, bool inside);

#endif
