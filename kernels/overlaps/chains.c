/* The exact test of any two placed polygons, as in scalar/overlap.h. Their two trees of chains are
 * descended together, until one comes to a run of edges. That run then goes down the rest of the
 * other tree, and sheds the edges that pass each box by. */
#include "kernels/overlaps/overlaps.h"
#include "kernels/overlaps/world_chains.h"

/* Up to CHAIN_WIDTH successive edges, in world space. Edge k runs from point k to point k + 1. */
typedef struct edge_run {
    point points[CHAIN_WIDTH + 1];
    box bounds;
    uint32_t count;
} edge_run;

static segment edge_of(const edge_run *run, unsigned k) {
    return (segment){run->points[k], run->points[k + 1]};
}

static void place_run(edge_run *run, const placed_polygon *shape, vertex_id first, uint32_t count) {
    const posed_outline own = outline_of_placed(shape);
    run->count = count;
    for (uint32_t k = 0; k <= count; k++, first = next_in_ring(own.outline, first))
        run->points[k] = posed_point(&own, first);
    run->bounds = box_around(run->points, count + 1);
}

/* Whether the box lies to the left of the line from a to b, by more than the radius. */
static bool is_left_of(box region, point a, point b, double radius) {
    const point nearest = {b.y > a.y ? region.max.x : region.min.x,
                           b.x > a.x ? region.min.y : region.max.y};
    return side_of(a, b, nearest) > 0 &&
           (radius == 0 || bhi_compare_line_distance(a, b, nearest, radius) > 0);
}

/* Gives a bit for each of some edges whose own box is near a region. */
static unsigned edges_near(const edge_run *run, unsigned edges, box region, double radius) {
    for (unsigned left = edges; left; left &= left - 1)
        if (boxes_are_beyond(box_of_edge(edge_of(run, lowest_bit(left))), region, radius))
            edges ^= 1U << lowest_bit(left);
    return edges;
}

/* The same, but their lines come near it too. A long, slanted edge has a very loose box. */
static unsigned edges_through(const edge_run *run, unsigned edges, box region, double radius) {
    edges = edges_near(run, edges, region, radius);
    for (unsigned left = edges; left; left &= left - 1) {
        const segment edge = edge_of(run, lowest_bit(left));
        if (is_left_of(region, edge.start, edge.end, radius) ||
            is_left_of(region, edge.end, edge.start, radius))
            edges ^= 1U << lowest_bit(left);
    }
    return edges;
}

/* Tests some edges of a run against `count` edges of a polygon. */
static NEVER_INLINE bool run_meets_edges(const edge_run *run, unsigned edges,
                                         const placed_polygon *shape, vertex_id first,
                                         uint32_t count, double radius) {
    edge_run other;
    place_run(&other, shape, first, count);
    const unsigned others = edges_near(&other, first_bits(count), run->bounds, radius);
    for (edges = others ? edges_near(run, edges, other.bounds, radius) : 0; edges;
         edges &= edges - 1) {
        const segment edge = edge_of(run, lowest_bit(edges));
        for (unsigned near = edges_near(&other, others, box_of_edge(edge), radius); near;
             near &= near - 1)
            if (edges_meet(edge, edge_of(&other, lowest_bit(near)), radius))
                return true;
    }
    return false;
}

static bool run_meets_chain(const edge_run *run, unsigned edges, const placed_polygon *shape,
                            chain node, double radius) {
    if (node.leaf)
        return run_meets_edges(run, edges, shape, node.leaf->first, node.leaf->count, radius);
    for (unsigned near = children_near(shape, node.branch, run->bounds, radius); near;
         near &= near - 1) {
        const unsigned k = lowest_bit(near);
        const unsigned kept = edges_through(run, edges, child_box(shape, node.branch, k), radius);
        if (kept && run_meets_chain(run, kept, shape, node.branch->children[k], radius))
            return true;
    }
    return false;
}

/* ---- Two polygons that have chains ---- */

typedef struct world_chain {
    const placed_polygon *shape;
    chain node;
    box bounds;
} world_chain;

static NEVER_INLINE bool leaf_meets_chain(const world_chain *leaf, const world_chain *other,
                                          double radius) {
    edge_run run;
    place_run(&run, leaf->shape, leaf->node.leaf->first, leaf->node.leaf->count);
    return run_meets_chain(&run, first_bits(run.count), other->shape, other->node, radius);
}

static bool chains_meet(const world_chain *a, const world_chain *b, double radius) {
    if (a->node.leaf || b->node.leaf)
        return a->node.leaf ? leaf_meets_chain(a, b, radius) : leaf_meets_chain(b, a, radius);
    const bool opens_a = half_perimeter(a->bounds) >= half_perimeter(b->bounds);
    const world_chain *larger = opens_a ? a : b, *smaller = opens_a ? b : a;
    const chain_branch *branch = larger->node.branch;
    for (unsigned near = children_near(larger->shape, branch, smaller->bounds, radius); near;
         near &= near - 1) {
        const unsigned k = lowest_bit(near);
        const world_chain child = {larger->shape, branch->children[k],
                                   child_box(larger->shape, branch, k)};
        if (chains_meet(&child, smaller, radius))
            return true;
    }
    return false;
}

/* ---- A polygon that has sides, and so only one short ring ---- */

/* Gives the length of the run that starts at a vertex of that ring, or 0 past its end. */
static uint32_t run_length(const outline *shape, vertex_id first) {
    return first.vertex < shape->rings[1]
               ? (uint32_t)at_most(shape->rings[1] - first.vertex, CHAIN_WIDTH)
               : 0;
}

static bool run_meets_polygon(const edge_run *run, const placed_polygon *shape, double radius) {
    const unsigned edges = first_bits(run->count);
    if (has_chains(shape->polygon))
        return run_meets_chain(run, edges, shape, shape->polygon->aids->root, radius);
    const outline *ring = &shape->polygon->outline;
    for (vertex_id at = first_vertex(ring); run_length(ring, at); at.vertex += CHAIN_WIDTH)
        if (run_meets_edges(run, edges, shape, at, run_length(ring, at), radius))
            return true;
    return false;
}

static bool ring_meets_polygon(const placed_polygon *small, const placed_polygon *other,
                               double radius) {
    const outline *ring = &small->polygon->outline;
    for (vertex_id at = first_vertex(ring); run_length(ring, at); at.vertex += CHAIN_WIDTH) {
        edge_run run;
        place_run(&run, small, at, run_length(ring, at));
        if (run_meets_polygon(&run, other, radius))
            return true;
    }
    return false;
}

/* ---- Any two ---- */

static bool outlines_meet(const world_chain *a, const world_chain *b, double radius) {
    if (!has_chains(a->shape->polygon))
        return ring_meets_polygon(a->shape, b->shape, radius);
    return has_chains(b->shape->polygon) ? chains_meet(a, b, radius)
                                         : ring_meets_polygon(b->shape, a->shape, radius);
}

static bool is_finite_box(box a) { return is_finite(a.min) && is_finite(a.max); }

bool overlap_by_chains(const placed_polygon *shape, const placed_polygon *query) {
    if (shape->polygon->outline.ring_count == 0 || query->polygon->outline.ring_count == 0)
        return false;
    const world_chain a = {shape, shape->polygon->aids->root, placed_box(shape)};
    const world_chain b = {query, query->polygon->aids->root, placed_box(query)};
    /* Only the vertices themselves can tell whether one of them overflows. */
    if (!is_finite_box(a.bounds) || !is_finite_box(b.bounds))
        return overlap_exactly(shape, query);
    const double radius = sum_of_radii(shape, query);
    if (boxes_are_beyond(a.bounds, b.bounds, radius))
        return !are_bounded(&shape->polygon->outline, &query->polygon->outline);
    return holds_a_ring(shape, &a.bounds, query) || holds_a_ring(query, &b.bounds, shape) ||
           outlines_meet(&a, &b, radius);
}
