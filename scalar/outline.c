#include "scalar/outline.h"

#include "scalar/exact/predicates.h"

void outline_extremes(const outline *shape, point *first, point *last) {
    *first = *last = point_at(shape, first_vertex(shape));
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at)) {
        const point p = point_at(shape, at);
        *first = precedes(p, *first) ? p : *first;
        *last = precedes(*last, p) ? p : *last;
    }
}

static bool is_flat(const outline *shape) {
    point first, last;
    outline_extremes(shape, &first, &last);
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at))
        if (side_of(first, last, point_at(shape, at)) != 0)
            return false;
    return true;
}

/* Gives the winding of a single ring if it is convex, and 0 if not. Turning only one way is not
 * enough, since a pentagram does that too. A convex ring also reverses its direction in x only
 * twice. */
static int convex_winding(const outline *shape) {
    int winding = 0, reversals = 0;
    for (vertex_id at = first_vertex(shape); in_outline(shape, at); at = next_vertex(shape, at)) {
        const point corner = point_at(shape, at), to = point_at(shape, next_in_ring(shape, at));
        if (same_point(corner, to))
            continue;
        const point from = distinct_neighbor(shape, at, previous_in_ring);
        const int turn = side_of(from, corner, to);
        reversals += precedes(from, corner) != precedes(corner, to);
        if (turn * winding < 0 || reversals > 2)
            return 0;
        winding = turn ? turn : winding;
    }
    return winding;
}

outline make_outline(const vertex *vertices, const uint32_t *rings, uint32_t ring_count) {
    outline shape = {vertices, rings, ring_count, .kind = BH_KIND_EMPTY};
    if (ring_count == 0)
        return shape;
    shape.winding = (int8_t)(ring_count == 1 ? convex_winding(&shape) : 0);
    if (shape.winding)
        shape.kind = BH_KIND_CONVEX;
    else
        shape.kind = is_flat(&shape) ? BH_KIND_FLAT : BH_KIND_CONCAVE;
    return shape;
}

void set_fill(outline *shape, uint8_t fill) {
    shape->is_container = (fill & BH_CONTAINER) && shape->ring_count > 0;
    shape->fill = fill & (uint8_t)~BH_CONTAINER;
    if (shape->kind != BH_KIND_CONCAVE)
        shape->fill = BH_EVEN_ODD;
    else if (shape->fill == BH_NONZERO && shape->ring_count == 1)
        shape->fill = BH_SIGNED;
    shape->posed_fill = shape->fill % 4U;
}

outline triangle_outline(const vertex corners[3]) {
    outline shape = ring_of_three(corners);
    const point a = widen(corners[0]), b = widen(corners[1]), c = widen(corners[2]);
    if (!is_finite(a) || !is_finite(b) || !is_finite(c))
        return (outline){corners, shape.rings, 0, .kind = BH_KIND_INVALID};
    shape.winding = (int8_t)side_of(a, b, c);
    shape.kind = shape.winding ? BH_KIND_CONVEX : BH_KIND_FLAT;
    return shape;
}
