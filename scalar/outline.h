/* A polygon's outline: its rings of vertices as the user gave them, and ways to walk along them. */
#ifndef SCALAR_OUTLINE_H
#define SCALAR_OUTLINE_H

#include "scalar/box.h"
#include "scalar/real.h"

/* Ring r is vertices[rings[r]] up to vertices[rings[r + 1]]. No ring is empty, and every vertex is
 * finite, but successive vertices may be equal. Under BH_NONZERO, `rings` goes on: see shell_of. */
typedef struct outline {
    const vertex *vertices;
    const uint32_t *rings;
    uint32_t ring_count;
    uint8_t kind;   /* A bh_kind. */
    int8_t winding; /* 1 if convex and counter-clockwise, -1 if convex and clockwise, or else 0. */
    /* The bh_fill that the tests apply. It is BH_EVEN_ODD wherever that is known to do the same. */
    uint8_t fill;
    /* Its solid is what the fill does not hold. An empty outline is not one. */
    bool is_container : 1;
    /* The fill for its vertices in world space. Those are rounded, so rings that only touch may
     * come to cross, and the even-odd rule may no longer do the same. */
    uint8_t posed_fill : 2;
} outline;

/* Gives the first ring of the part that a ring is in. Only an outline under BH_NONZERO has these
 * numbers. They follow its offsets, since a pointer to them would not fit a polygon's cache line.
 */
static inline uint32_t shell_of(const outline *shape, uint32_t ring) {
    return shape->rings[(size_t)shape->ring_count + 1 + ring];
}

static inline outline with_posed_fill(outline shape) {
    shape.fill = shape.posed_fill;
    return shape;
}

static inline bool has_convex_solid(const outline *shape) {
    return shape->kind == BH_KIND_CONVEX && !shape->is_container;
}

static inline bool is_convex_or_flat(const outline *shape) {
    return (shape->kind == BH_KIND_CONVEX || shape->kind == BH_KIND_FLAT) && !shape->is_container;
}

static inline uint32_t ring_size(const outline *shape, uint32_t ring) {
    return shape->rings[ring + 1] - shape->rings[ring];
}

static inline uint32_t count_vertices(const outline *shape) {
    return shape->rings[shape->ring_count] - shape->rings[0];
}

/* Names a vertex of an outline, or the edge that starts there. `vertex` indexes outline.vertices.
 */
typedef struct vertex_id {
    uint32_t ring, vertex;
} vertex_id;

static inline point point_at(const outline *shape, vertex_id at) {
    return widen(shape->vertices[at.vertex]);
}

/* Gives the number by which the user knows an edge. */
static inline int64_t edge_number(const outline *shape, vertex_id edge) {
    return edge.vertex - shape->rings[0];
}

static inline vertex_id first_vertex(const outline *shape) {
    return (vertex_id){0, shape->rings[0]};
}
static inline bool in_outline(const outline *shape, vertex_id at) {
    return at.ring < shape->ring_count;
}

/* Steps to the next vertex, from ring to ring. This loop visits every vertex, and so every edge:
 *
 *     for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
 */
static inline vertex_id next_vertex(const outline *shape, vertex_id at) {
    return (vertex_id){at.ring + (at.vertex + 1 == shape->rings[at.ring + 1]), at.vertex + 1};
}

/* These two step within one ring, and wrap around at its ends. */
static inline vertex_id next_in_ring(const outline *shape, vertex_id at) {
    const bool last = at.vertex + 1 == shape->rings[at.ring + 1];
    return (vertex_id){at.ring, last ? shape->rings[at.ring] : at.vertex + 1};
}

static inline vertex_id previous_in_ring(const outline *shape, vertex_id at) {
    const bool first = at.vertex == shape->rings[at.ring];
    return (vertex_id){at.ring, (first ? shape->rings[at.ring + 1] : at.vertex) - 1};
}

/* Steps along the ring to the first vertex at another point. If there is none, this gives `at`. */
static inline vertex_id distinct_vertex(const outline *shape, vertex_id at,
                                        vertex_id (*step)(const outline *, vertex_id)) {
    vertex_id other = step(shape, at);
    while (other.vertex != at.vertex && same_point(point_at(shape, other), point_at(shape, at)))
        other = step(shape, other);
    return other;
}

static inline point distinct_neighbor(const outline *shape, vertex_id at,
                                      vertex_id (*step)(const outline *, vertex_id)) {
    return point_at(shape, distinct_vertex(shape, at, step));
}

static inline box ring_bounds(const outline *shape, uint32_t ring) {
    box bounds = EMPTY_BOX;
    for (uint32_t at = shape->rings[ring]; at < shape->rings[ring + 1]; at++)
        bounds = box_with(bounds, widen(shape->vertices[at]));
    return bounds;
}

/* Gives three finite corners as an outline that is not classified, which is enough to walk it. */
static inline outline ring_of_three(const vertex corners[3]) {
    static const uint32_t one_ring[] = {0, 3};
    return (outline){corners, one_ring, 1, .kind = BH_KIND_CONCAVE};
}

#define make_outline TYPED(bhi_make_outline)
#define set_fill TYPED(bhi_set_fill)
#define triangle_outline TYPED(bhi_triangle_outline)
#define outline_extremes TYPED(bhi_outline_extremes)

/* Classifies the rings exactly, by kind and winding. The outline borrows the arrays. */
outline make_outline(const vertex *vertices, const uint32_t *rings, uint32_t ring_count);

/* The same for three corners. If one is not finite, it is BH_KIND_INVALID and has no ring. */
outline triangle_outline(const vertex corners[3]);

/* Gives a classified outline a bh_fill, or a simpler one that is plainly the same for it. */
void set_fill(outline *shape, uint8_t fill);

/* Finds the first and the last vertex in the order of precedes(). They are a flat outline's ends.
 */
void outline_extremes(const outline *shape, point *first, point *last);

#endif
