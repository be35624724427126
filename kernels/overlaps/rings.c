/* Whether one placed polygon holds a ring of another: a point-in-polygon test, in world space, for
 * each ring that may start in its solid. */
#include "kernels/overlaps/world_chains.h"

/* Adds a chain that lies to the right of a point to what its ray has met. */
static void cross_whole_chain(crossings *found, const placed_polygon *shape, chain edges,
                              double y) {
    const chain_leaf *first = first_leaf(edges), *last = last_leaf(edges);
    /* A chain of several rings has the whole of each, and each ends where it starts. */
    if (first->first.ring == last->first.ring)
        add_winding(&found->count, first->first.ring,
                    (leaf_point(shape, last, last->count).y > y) -
                        (leaf_point(shape, first, 0).y > y));
}

/* The same as cross_chain, for a ray that runs along the world's x axis. */
static void cross_posed_chain(crossings *found, const placed_polygon *shape, chain edges, point p) {
    if (edges.leaf) {
        point start = leaf_point(shape, edges.leaf, 0);
        for (size_t k = 1; k <= edges.leaf->count; k++) {
            const point end = leaf_point(shape, edges.leaf, k);
            cross_edge(found, edges.leaf->first.ring, start, end, p);
            start = end;
        }
        return;
    }
    const box ray = {p, {INFINITY, p.y}};
    for (unsigned met = children_near(shape, edges.branch, ray, 0); met; met &= met - 1) {
        const unsigned k = lowest_bit(met);
        if (p.x < child_box(shape, edges.branch, k).min.x)
            cross_whole_chain(found, shape, edges.branch->children[k], p.y);
        else
            cross_posed_chain(found, shape, edges.branch->children[k], p);
    }
}

static bool holds_point(const placed_polygon *shape, const box *bounds, point p) {
    if (!box_holds(*bounds, (box){p, p}))
        return shape->polygon->outline.is_container;
    if (!has_chains(shape->polygon)) {
        const posed_outline small = outline_of_placed(shape);
        return posed_outline_holds(&small, p);
    }
    if (is_identity(shape->at))
        return is_inside(cross_polygon(shape->polygon, narrow(p)), BH_CLOSED);
    const outline filled = with_posed_fill(shape->polygon->outline);
    crossings found = no_crossings(&filled);
    cross_posed_chain(&found, shape, shape->polygon->aids->root, p);
    return is_inside(location_of(&found), BH_CLOSED);
}

static bool holds_a_ring_of_chain(const placed_polygon *outer, const box *outer_bounds,
                                  const placed_polygon *inner, chain rings) {
    const chain_leaf *first = first_leaf(rings);
    if (first->first.ring == last_leaf(rings)->first.ring)
        return holds_point(outer, outer_bounds, leaf_point(inner, first, 0));
    unsigned near = outer->polygon->outline.is_container
                        ? first_bits(rings.branch->count)
                        : children_near(inner, rings.branch, *outer_bounds, 0);
    for (; near; near &= near - 1)
        if (holds_a_ring_of_chain(outer, outer_bounds, inner,
                                  rings.branch->children[lowest_bit(near)]))
            return true;
    return false;
}

bool holds_a_ring(const placed_polygon *outer, const box *outer_bounds,
                  const placed_polygon *inner) {
    const posed_outline rings = outline_of_placed(inner);
    if (rings.outline->ring_count > 1)
        return holds_a_ring_of_chain(outer, outer_bounds, inner, inner->polygon->aids->root);
    return holds_point(outer, outer_bounds, posed_point(&rings, first_vertex(rings.outline)));
}
