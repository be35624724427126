/* The reference for a point in any polygon: count the crossings of a ray to the right. */
#ifndef SCALAR_CROSSING_H
#define SCALAR_CROSSING_H

#include "scalar/exact/predicates.h"
#include "scalar/fill.h"

/* Where a point is. `in_solid` is said of the nudged point (see predicates.h), and so is the answer
 * under the half-open rule. */
typedef struct location {
    bool in_solid, on_outline;
} location;

static inline bool is_inside(location found, bh_boundary boundary) {
    return found.on_outline && boundary != BH_HALF_OPEN ? boundary == BH_CLOSED : found.in_solid;
}

/* What the ray has met so far. It starts at the nudged point, so it passes through no vertex. A
 * rising edge counts as 1, and a falling one as -1. */
typedef struct crossings {
    winding_count count;
    bool on_outline;
} crossings;

static inline crossings no_crossings(const outline *shape) {
    return (crossings){begin_count(shape), false};
}

static inline location location_of(const crossings *found) {
    return (location){is_solid(found->count), found->on_outline};
}

/* Adds a ring's edge from a to b to what the ray from p has met. */
static inline void cross_edge(crossings *found, uint32_t ring, point a, point b, point p) {
    if (p.y < lesser(a.y, b.y) || p.y > greater(a.y, b.y) || p.x > greater(a.x, b.x))
        return;
    const int side = side_of(a, b, p);
    /* From a point on the edge, the nudge to the right has already passed it. */
    if ((a.y > p.y) != (b.y > p.y) && side == compare(b.y, a.y))
        add_winding(&found->count, ring, side);
    if (side == 0 && p.x >= lesser(a.x, b.x))
        found->on_outline = true;
}

static inline location cross_outline(const outline *shape, point p) {
    crossings found = no_crossings(shape);
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
        cross_edge(&found, at.ring, point_at(shape, at), point_at(shape, next_in_ring(shape, at)),
                   p);
    return location_of(&found);
}

#endif
