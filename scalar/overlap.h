/* The reference for whether two shapes overlap. They do if two of their edges are within the sum of
 * their radii. If none are, each ring lies wholly inside or wholly outside the other shape, and any
 * one of its vertices tells which. That holds for containers too, since whatever two solids share
 * has some ring on its border. */
#ifndef SCALAR_OVERLAP_H
#define SCALAR_OVERLAP_H

#include "scalar/measure.h"
#include "scalar/posed_outline.h"

static inline segment posed_edge(const posed_outline *shape, vertex_id edge) {
    return (segment){posed_point(shape, edge),
                     posed_point(shape, next_in_ring(shape->outline, edge))};
}

static inline box box_of_edge(segment edge) {
    return box_with((box){edge.start, edge.start}, edge.end);
}

/* Whether the gap along an axis is surely more than the radius. This needs no error bound, since
 * rounding never carries a difference past a number that is representable. */
static inline bool boxes_are_beyond(box a, box b, double radius) {
    return greater(greater(a.min.x - b.max.x, b.min.x - a.max.x),
                   greater(a.min.y - b.max.y, b.min.y - a.max.y)) > radius;
}

/* Whether both solids lie within the boxes of their outlines. */
static inline bool are_bounded(const outline *a, const outline *b) {
    return !a->is_container && !b->is_container;
}

#define edges_meet TYPED(bhi_edges_meet)
#define posed_outline_holds TYPED(bhi_posed_outline_holds)
#define outlines_overlap TYPED(bhi_outlines_overlap)

/* Whether two finite edges are within the radius of each other. Either may have no length. */
bool edges_meet(segment a, segment b, double radius);

/* Whether a point is in the solid or on the outline. All of them are finite. */
bool posed_outline_holds(const posed_outline *shape, point p);

/* An outline that is empty, or has a vertex that is not finite in world space, overlaps nothing. */
bool outlines_overlap(const posed_outline *a, const posed_outline *b, double radius);

#endif
