#include "scalar/overlap.h"

#include "scalar/crossing.h"

/* Whether b's ends are not both strictly on one side of a's line. */
static bool reaches_line(segment a, segment b) {
    return side_of(a.start, a.end, b.start) * side_of(a.start, a.end, b.end) <= 0;
}

static bool has_end_near(segment a, segment b, double radius) {
    return bhi_compare_segment_distance(b.start, b.end, a.start, radius) <= 0 ||
           bhi_compare_segment_distance(b.start, b.end, a.end, radius) <= 0;
}

bool edges_meet(segment a, segment b, double radius) {
    /* The boxes decide for edges that lie in one line. */
    if (boxes_meet(box_of_edge(a), box_of_edge(b)) && reaches_line(a, b) && reaches_line(b, a))
        return true;
    return radius > 0 && (has_end_near(a, b, radius) || has_end_near(b, a, radius));
}

bool posed_outline_holds(const posed_outline *shape, point p) {
    const outline *own = shape->outline, filled = with_posed_fill(*own);
    crossings found = no_crossings(&filled);
    for (vertex_id at = first_vertex(own); in_outline(own, at); at = next_vertex(own, at)) {
        const segment edge = posed_edge(shape, at);
        cross_edge(&found, at.ring, edge.start, edge.end, p);
    }
    return is_inside(location_of(&found), BH_CLOSED);
}

/* Gives an empty box if a vertex is not finite. */
static box world_bounds(const posed_outline *shape) {
    const outline *own = shape->outline;
    box bounds = EMPTY_BOX;
    for (vertex_id at = first_vertex(own); in_outline(own, at); at = next_vertex(own, at)) {
        const point p = posed_point(shape, at);
        if (!is_finite(p))
            return EMPTY_BOX;
        bounds = box_with(bounds, p);
    }
    return bounds;
}

static bool holds_a_ring(const posed_outline *outer, const posed_outline *inner) {
    for (uint32_t ring = 0; ring < inner->outline->ring_count; ring++) {
        const vertex_id first = {ring, inner->outline->rings[ring]};
        if (posed_outline_holds(outer, posed_point(inner, first)))
            return true;
    }
    return false;
}

static bool edge_meets_outline(segment edge, const posed_outline *shape, double radius) {
    const outline *own = shape->outline;
    for (vertex_id at = first_vertex(own); in_outline(own, at); at = next_vertex(own, at)) {
        const segment other = posed_edge(shape, at);
        if (!boxes_are_beyond(box_of_edge(edge), box_of_edge(other), radius) &&
            edges_meet(edge, other, radius))
            return true;
    }
    return false;
}

bool outlines_overlap(const posed_outline *a, const posed_outline *b, double radius) {
    const box a_bounds = world_bounds(a), b_bounds = world_bounds(b);
    if (is_empty_box(a_bounds) || is_empty_box(b_bounds) ||
        (are_bounded(a->outline, b->outline) && boxes_are_beyond(a_bounds, b_bounds, radius)))
        return false;
    if (holds_a_ring(a, b) || holds_a_ring(b, a))
        return true;
    const outline *own = a->outline;
    for (vertex_id at = first_vertex(own); in_outline(own, at); at = next_vertex(own, at)) {
        const segment edge = posed_edge(a, at);
        if (!boxes_are_beyond(box_of_edge(edge), b_bounds, radius) &&
            edge_meets_outline(edge, b, radius))
            return true;
    }
    return false;
}
