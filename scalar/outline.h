/* A polygon as the user gave it, and what kind of shape that makes. */
#ifndef SCALAR_OUTLINE_H
#define SCALAR_OUTLINE_H

#include "scalar/real.h"

/* Ring r is vertices[rings[r]] up to vertices[rings[r + 1]]. No ring is empty, and every vertex is
 * finite, but successive vertices may be equal. */
typedef struct outline {
    const vertex *vertices;
    const uint32_t *rings;
    uint32_t ring_count;
    uint8_t kind;   /* a bh_kind */
    int8_t winding; /* of a convex outline: 1 counter-clockwise, -1 clockwise. Otherwise 0 */
} outline;

static inline uint32_t ring_size(const outline *shape, uint32_t ring) {
    return shape->rings[ring + 1] - shape->rings[ring];
}

static inline uint32_t count_vertices(const outline *shape) {
    return shape->rings[shape->ring_count] - shape->rings[0];
}

/* A vertex of an outline, or the edge that starts there. */
typedef struct place {
    uint32_t ring, vertex;
} place;

static inline point point_at(const outline *shape, place at) {
    return widen(shape->vertices[at.vertex]);
}

static inline place first_place(const outline *shape) { return (place){0, shape->rings[0]}; }
static inline bool is_place(const outline *shape, place at) { return at.ring < shape->ring_count; }

/* The next vertex of the whole outline; with the two above, this walks every edge. */
static inline place next_place(const outline *shape, place at) {
    return (place){at.ring + (at.vertex + 1 == shape->rings[at.ring + 1]), at.vertex + 1};
}

/* The neighbours of a vertex in its ring. */
static inline place after(const outline *shape, place at) {
    const bool last = at.vertex + 1 == shape->rings[at.ring + 1];
    return (place){at.ring, last ? shape->rings[at.ring] : at.vertex + 1};
}

static inline place before(const outline *shape, place at) {
    const bool first = at.vertex == shape->rings[at.ring];
    return (place){at.ring, (first ? shape->rings[at.ring + 1] : at.vertex) - 1};
}

/* The first vertex `after` or `before` a vertex that differs from it; itself, if there is none. */
static inline place distinct_place(const outline *shape, place at,
                                   place (*step)(const outline *, place)) {
    place other = step(shape, at);
    while (other.vertex != at.vertex && same_point(point_at(shape, other), point_at(shape, at)))
        other = step(shape, other);
    return other;
}

static inline point distinct_neighbor(const outline *shape, place at,
                                      place (*step)(const outline *, place)) {
    return point_at(shape, distinct_place(shape, at, step));
}

#define make_outline TYPED(bhi_make_outline)
#define triangle_outline TYPED(bhi_triangle_outline)
#define outline_extremes TYPED(bhi_outline_extremes)

/* Borrows the arrays, and finds the kind and the winding, exactly. */
outline make_outline(const vertex *vertices, const uint32_t *rings, uint32_t ring_count);

/* The same for three corners. If one is not finite, it is BH_KIND_INVALID and has no ring. */
outline triangle_outline(const vertex corners[3]);

/* The first and the last vertex in the order of precedes(): the ends of a flat outline. */
void outline_extremes(const outline *shape, point *first, point *last);

#endif
