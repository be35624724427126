/* A circle against a tree of chains, by a nearest-first search for the edges near its centre.
 * A node is measured whole before any child is entered, so every backend meets the edges in the
 * same order, and breaks exact ties alike. */
#include "kernels/edges/feature_contact.h"
#include "kernels/exact_rows.h"
#include "kernels/outline/distances.h"
#include "scalar/measure.h"

/* ---- Finding the leaves near a point ---- */

typedef struct leaf_search leaf_search;

/* The search calls `on_leaf` for each leaf that may be within `limit` of the centre. That may lower
 * the limit, and gives false to end the search. */
struct leaf_search {
    vertex center;
    real limit;
    bool (*on_leaf)(leaf_search *search, const chain_leaf *leaf);
};

/* False if `on_leaf` ended the search. */
static bool search_chain(leaf_search *search, chain edges) {
    const chain_branch *branch = edges.branch;
    if (!branch)
        return search->on_leaf(search, edges.leaf);
    const wide2 p = splat2(search->center.x, search->center.y);
    real distances[CHAIN_WIDTH];
    for (size_t k = 0; k < entries_to_read(branch->count); k += LANES)
        store(distances + k, child_distances(branch, k, p));

    for (unsigned left = first_bits(branch->count);;) {
        unsigned near = 0;
        for (size_t k = 0; k < entries_to_read(branch->count); k += LANES)
            near |= bits_of(less_equal(load(distances + k), splat(search->limit))) << k;
        left &= near;
        if (!left)
            return true;
        if (!(left & (left - 1)))
            return search_chain(search, branch->children[lowest_bit(left)]);
        const unsigned next = nearest_among(distances, left);
        left ^= 1U << next;
        if (!search_chain(search, branch->children[next]))
            return false;
    }
}

/* ---- Hits ---- */

typedef struct hit_search {
    leaf_search leaves; /* Its limit is the radius. */
    bh_boundary boundary;
} hit_search;

static bool misses_leaf(leaf_search *search, const chain_leaf *leaf) {
    const wide2 p = splat2(search->center.x, search->center.y);
    const wide radius = splat(search->limit);
    unsigned unsure = 0;
    for (size_t k = 0; k < entries_to_read(leaf->count); k += LANES) {
        const wide_range distances = edge_distances(leaf, k, p);
        if (bits_of(less(distances.most, radius)))
            return false;
        unsure |= bits_of(less_equal(distances.least, radius)) << k;
    }
    for (unsure &= first_bits(leaf->count); unsure; unsure &= unsure - 1) {
        const unsigned k = lowest_bit(unsure);
        if (segment_is_within((point){leaf->x[k], leaf->y[k]},
                              (point){leaf->x[k + 1], leaf->y[k + 1]}, widen(search->center),
                              search->limit, ((hit_search *)search)->boundary))
            return false;
    }
    return true;
}

static bool hits_some_edge(const polygon *target, vertex center, real radius,
                           bh_boundary boundary) {
    hit_search search = {{center, radius, misses_leaf}, boundary};
    return !search_chain(&search.leaves, target->aids->root);
}

/* ---- Contacts ---- */

/* Rounded distances only rule edges out: those that are surely farther than some other. The
 * reference picks among the rest. That is slow, so they wait in case they are ruled out too. */
enum { MAX_WAITING = 2 * CHAIN_WIDTH };

typedef struct nearest_search {
    leaf_search leaves;
    const outline *shape;
    feature_search features;
    size_t waiting_count;
    struct {
        vertex_id edge;
        real least_distance;
    } waiting[MAX_WAITING];
} nearest_search;

static void try_waiting_edges(nearest_search *search) {
    for (size_t i = 0; i < search->waiting_count; i++)
        if (search->waiting[i].least_distance <= search->leaves.limit)
            try_features_at(&search->features, search->shape, search->waiting[i].edge,
                            widen(search->leaves.center));
    search->waiting_count = 0;
}

static bool note_near_edges(leaf_search *leaves, const chain_leaf *leaf) {
    nearest_search *search = (nearest_search *)leaves;
    const wide2 p = splat2(leaves->center.x, leaves->center.y);
    real least[CHAIN_WIDTH];
    wide limit = splat(leaves->limit);
    for (size_t k = 0; k < entries_to_read(leaf->count); k += LANES) {
        const wide_range distances = edge_distances(leaf, k, p);
        store(least + k, distances.least);
        limit = minimum(limit, distances.most);
    }
    leaves->limit = -first_lane(spread_greatest(negate(limit)));

    unsigned near = 0;
    for (size_t k = 0; k < entries_to_read(leaf->count); k += LANES)
        near |= bits_of(less_equal(load(least + k), splat(leaves->limit))) << k;
    if (search->waiting_count + CHAIN_WIDTH > MAX_WAITING)
        try_waiting_edges(search);
    for (near &= first_bits(leaf->count); near; near &= near - 1) {
        const unsigned k = lowest_bit(near);
        search->waiting[search->waiting_count].edge =
            (vertex_id){leaf->first.ring, leaf->first.vertex + k};
        search->waiting[search->waiting_count++].least_distance = least[k];
    }
    return true;
}

feature_search PER_BACKEND(find_nearest)(const polygon *target, vertex center, real limit) {
    static const feature_search none; /* Compilers copy this more quickly than they zero one. */
    nearest_search search;            /* Its long array needs no zeroing. */
    search.leaves = (leaf_search){center, limit, note_near_edges};
    search.shape = &target->outline;
    search.features = none;
    search.waiting_count = 0;
    search_chain(&search.leaves, target->aids->root);
    try_waiting_edges(&search);
    return search.features;
}

/* Where the loop over edges might have answered instead, this gives the bits that it would. */
static contact contact_with(const polygon *target, const feature_search *search, vertex center,
                            bool inside) {
    const feature *nearest = &search->nearest;
    const real reach = reach_of(target, center);
    if (!(target->edge_count > 0 && is_safe_size(reach) &&
          nearest->distance - nearest->error > reach * FEATURE_CLEARANCE))
        return contact_at_feature(search, widen(center), inside);

    const bool is_vertex = same_point(nearest->a, nearest->b);
    const segment edge = target->outline.winding < 0 ? (segment){nearest->b, nearest->a}
                                                     : (segment){nearest->a, nearest->b};
    const vertex start = narrow(edge.start);
    const vertex along = is_vertex ? (vertex){0, 0} : narrow(direction(edge.start, edge.end));
    const wide_contact found = feature_contact(mask_of(is_vertex ? ALL_LANES : 0),
                                               splat2(center.x - start.x, center.y - start.y),
                                               splat2(along.x, along.y), splat(inside ? -1 : 1));
    return (contact){first_lane(found.distance),
                     {first_lane(found.normal.x), first_lane(found.normal.y)}};
}

void collide_with_outline(const tile *pairs, size_t row) {
    const polygon *target = polygon_at(pairs, row);
    const vertex center = query_at(pairs, row);
    const real grown = pairs->radius[row] + pairs->margin;
    const location found = cross_polygon(target, center);
    bool hit = is_inside(found, pairs->boundary) || isinf(grown);
    const bool is_decided = hit || grown == 0;
    if (!pairs->values[DEPTH] || (is_decided && !wants_contact(pairs, hit))) {
        put_bit(pairs->hits, row,
                is_decided ? hit : hits_some_edge(target, center, grown, pairs->boundary));
        return;
    }
    const feature_search search = PER_BACKEND(find_nearest)(
        target, center, wants_contact(pairs, hit) ? REAL_INFINITY : grown);
    hit = hit || (search.found &&
                  feature_is_within(&search.nearest, widen(center), grown, pairs->boundary));
    if (wants_contact(pairs, hit))
        put_contact(pairs, row, contact_with(target, &search, center, found.in_solid));
    put_circle_hit(pairs, row, hit);
}
