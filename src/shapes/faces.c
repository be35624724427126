#include "src/shapes/faces.h"

#include "scalar/exact/predicates.h"

/* A unit of work tests the boxes, or the edges, of one chain's children. Most polygons take about 2
 * for each vertex, and a chessboard, whose rings touch at every vertex, takes 20. */
enum { WORK_PER_VERTEX = 128 };

static point point_in(const chain_leaf *leaf, uint32_t k) {
    return (point){leaf->x[k], leaf->y[k]};
}

static box box_of_child(const chain_branch *branch, uint32_t k) {
    return (box){{branch->min_x[k], branch->min_y[k]}, {branch->max_x[k], branch->max_y[k]}};
}

static box box_between(point a, point b) { return box_with((box){a, a}, b); }

/* ---- The face beside a segment ---- */

/* The ray goes to the right. It starts an infinitely small step from `from` towards `to`, and a far
 * smaller one to the side. So it starts on no edge, and passes through no vertex. */
typedef struct winding_ray {
    face_search *state;
    point from, to;
    int side;      /* 1 for the left, and -1 for the right. */
    bool is_lower; /* Those steps take it below `from`. */

    face found;
    uint32_t ring;   /* The ring that it crossed last, which is not yet in `found`. */
    int64_t winding; /* That ring's, so far. */
} winding_ray;

static bool is_above_ray(const winding_ray *ray, double y) {
    return ray->is_lower ? y >= ray->from.y : y > ray->from.y;
}

/* Gives 1 for a path that ends up above the ray from below it, -1 for the reverse, or else 0. */
static int rise_across(const winding_ray *ray, double first_y, double last_y) {
    return is_above_ray(ray, last_y) - is_above_ray(ray, first_y);
}

/* Gives the side of the edge from a to b that the ray starts on: 1 for the left, or else -1. */
static int side_of_start(const winding_ray *ray, point a, point b) {
    int side = side_of(a, b, ray->from);
    side = side ? side : side_of(a, b, ray->to);
    if (side)
        return side;
    return precedes(a, b) == precedes(ray->from, ray->to) ? ray->side : -ray->side;
}

static void finish_ring(winding_ray *ray) {
    face *found = &ray->found;
    if (ray->winding == 0)
        return;
    if (found->ring_count < LISTED_RINGS)
        found->rings[found->ring_count] = ray->ring;
    found->ring_count++;
    found->hole_count += ray->state->holes && ray->ring > 0 && ray->state->holes[ray->ring];
    found->winding += ray->winding;
    ray->winding = 0;
}

/* The tree keeps each ring's chains together, so a ring never comes back after another. */
static void add_crossing(winding_ray *ray, chain crossed, int rise) {
    while (crossed.branch)
        crossed = crossed.branch->children[0];
    if (crossed.leaf->first.ring != ray->ring)
        finish_ring(ray);
    ray->ring = crossed.leaf->first.ring;
    ray->winding += rise;
}

static void count_crossings(winding_ray *ray, chain node) {
    ray->state->work_left--;
    for (uint32_t k = 0; node.leaf && k < node.leaf->count; k++) {
        const point a = point_in(node.leaf, k), b = point_in(node.leaf, k + 1);
        const int rise = rise_across(ray, a.y, b.y);
        if (rise && side_of_start(ray, a, b) == rise)
            add_crossing(ray, node, rise);
    }
    const chain_branch *branch = node.branch;
    for (uint32_t k = 0; branch && k < branch->count; k++) {
        const box bounds = box_of_child(branch, k);
        if (bounds.max.x < ray->from.x || !rise_across(ray, bounds.min.y, bounds.max.y))
            continue;
        /* Of a chain that is wholly to the right, only the two ends matter. */
        const int rise = rise_across(ray, branch->first_y[k], branch->last_y[k]);
        if (bounds.min.x <= ray->from.x)
            count_crossings(ray, branch->children[k]);
        else if (rise)
            add_crossing(ray, branch->children[k], rise);
    }
}

/* This, and each function below that takes the search, gives true if the search is to end. */
static bool look_to_both_sides(face_search *state, point from, point to) {
    for (int side = -1; side <= 1; side += 2) {
        const int lift = from.y != to.y ? compare(to.y, from.y) : side * compare(to.x, from.x);
        winding_ray ray = {state, from, to, side, .is_lower = lift < 0};
        count_crossings(&ray, state->target->aids->root);
        finish_ring(&ray);
        if (state->work_left < 0 || state->stops_at_face(state, &ray.found))
            return true;
    }
    return false;
}

/* ---- Edges that meet ---- */

static bool lies_between(point a, point b, point p) {
    return box_holds(box_between(a, b), (box){p, p}) && !same_point(p, a) && !same_point(p, b) &&
           side_of(a, b, p) == 0;
}

/* Edges that share an end do not cross. To rule those out first only saves time. */
static bool cross_properly(point a, point b, point c, point d) {
    return !same_point(a, d) && !same_point(b, c) && side_of(a, b, c) * side_of(a, b, d) < 0 &&
           side_of(c, d, a) * side_of(c, d, b) < 0;
}

/* Finds what the edges of `other` do to edge k of `own`. A touch at the end of either edge is found
 * at the start of the edge after that one. */
static bool meet_edges(face_search *state, const chain_leaf *own, uint32_t k,
                       const chain_leaf *other) {
    const point a = point_in(own, k), b = point_in(own, k + 1);
    const box bounds = box_between(a, b);
    for (uint32_t i = 0; i < other->count; i++) {
        const point c = point_in(other, i), d = point_in(other, i + 1);
        if (!boxes_meet(bounds, box_between(c, d)) || same_point(c, d) || (own == other && i == k))
            continue;
        if ((same_point(a, c) || lies_between(c, d, a)) && look_to_both_sides(state, a, b))
            return true;
        if (lies_between(a, b, c) && look_to_both_sides(state, c, b))
            return true;
        if (own->first.vertex + k < other->first.vertex + i && cross_properly(a, b, c, d) &&
            state->stops_at_crossing(state, own->first.ring, other->first.ring))
            return true;
    }
    return --state->work_left < 0;
}

typedef struct bounded_chain {
    chain node;
    box bounds;
} bounded_chain;

static bounded_chain child_of(const chain_branch *branch, uint32_t k) {
    return (bounded_chain){branch->children[k], box_of_child(branch, k)};
}

static bool meet_chain(face_search *state, const bounded_chain *own, bounded_chain other) {
    const chain_leaf *leaf = own->node.leaf;
    const chain_branch *branch = other.node.branch;
    if (--state->work_left < 0)
        return true;
    if (branch) {
        for (uint32_t k = 0; k < branch->count; k++)
            if (boxes_meet(own->bounds, box_of_child(branch, k)) &&
                meet_chain(state, own, child_of(branch, k)))
                return true;
        return false;
    }
    if (state->skips_own_ring && leaf->first.ring == other.node.leaf->first.ring)
        return false;
    for (uint32_t k = 0; k < leaf->count; k++) {
        const point a = point_in(leaf, k), b = point_in(leaf, k + 1);
        if (boxes_meet(box_between(a, b), other.bounds) && !same_point(a, b) &&
            meet_edges(state, leaf, k, other.node.leaf))
            return true;
    }
    return false;
}

/* Takes each leaf below `own` down the whole tree. */
static bool meet_leaves(face_search *state, bounded_chain own, const bounded_chain *root) {
    if (!own.node.branch)
        return meet_chain(state, &own, *root);
    for (uint32_t k = 0; k < own.node.branch->count; k++)
        if (meet_leaves(state, child_of(own.node.branch, k), root))
            return true;
    return false;
}

static bool look_beside_rings(face_search *state) {
    const outline *shape = &state->target->outline;
    for (uint32_t ring = 0; ring < shape->ring_count; ring++) {
        const vertex_id first = {ring, shape->rings[ring]};
        const point from = point_at(shape, first),
                    to = distinct_neighbor(shape, first, next_in_ring);
        if (!same_point(from, to) && look_to_both_sides(state, from, to))
            return true;
    }
    return false;
}

face_outcome search_faces(face_search *state) {
    const polygon *target = state->target;
    const bounded_chain root = {target->aids->root, {widen(target->min), widen(target->max)}};
    state->work_left = (int64_t)WORK_PER_VERTEX * count_vertices(&target->outline);
    if (!look_beside_rings(state) && !meet_leaves(state, root, &root))
        return SAW_ALL_FACES;
    return state->work_left < 0 ? OUT_OF_WORK : STOPPED;
}
