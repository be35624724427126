/* One cast against a tree of chains, from front to back. The lanes rule out the children and the
 * edges that are far from its path, and the scalar reference takes the rest. A node is measured
 * whole before any of it is entered, so every backend meets the edges in the same order. */
#include "kernels/casts/casts.h"
#include "kernels/outline/distances.h"

/* A height is off by under 8u of the 1-norm of its offset, as COMPONENT_ERROR shows. An advance is
 * compared with the bounds of the stretch, which were measured along the same unit vector. That
 * vector's error then cancels, but for its rounding to a real, and each of the two is off by under
 * 4u. The sums and the comparisons round too, so this allows 16u of that norm plus the radius. */
#define FRAME_ERROR (8 * REAL_EPSILON)

/* What a box or an edge covers in the cast's frame. */
typedef struct footprint {
    wide_range advance, height;
    wide size; /* This is at least the 1-norm of its points' offsets from the start. */
} footprint;

static inline wide_range range_of(wide a, wide b) {
    return (wide_range){minimum(a, b), maximum(a, b)};
}

/* Gives the range of the dot product of an axis with the points of a box. */
static inline wide_range project_box(wide2 min, wide2 max, wide2 axis) {
    const wide_range x = range_of(mul(min.x, axis.x), mul(max.x, axis.x));
    const wide_range y = range_of(mul(min.y, axis.y), mul(max.y, axis.y));
    return (wide_range){add(x.least, y.least), add(x.most, y.most)};
}

static inline footprint footprint_of_box(wide2 min, wide2 max, wide2 unit) {
    return (footprint){project_box(min, max, unit),
                       project_box(min, max, (wide2){negate(unit.y), unit.x}),
                       add(maximum(negate(min.x), max.x), maximum(negate(min.y), max.y))};
}

static inline footprint footprint_of_edge(wide2 a, wide2 b, wide2 unit) {
    return (footprint){range_of(dot(a, unit), dot(b, unit)),
                       range_of(cross(unit, a), cross(unit, b)), maximum(one_norm(a), one_norm(b))};
}

/* Gives a bit for each child or edge of a node that the circle may touch, and the distance that it
 * surely goes before that. After an overflow, nothing is ruled out. */
static unsigned measure_node(chain node, const edge_search *search, real distances[CHAIN_WIDTH]) {
    const wide2 start = splat2((real)search->path.start.x, (real)search->path.start.y);
    const wide2 unit = splat2((real)search->unit.x, (real)search->unit.y);
    const wide radius = splat((real)search->path.radius), from = splat((real)search->from);
    const chain_branch *branch = node.branch;
    const chain_leaf *leaf = node.leaf;
    const uint32_t count = branch ? branch->count : leaf->count;
    unsigned near = 0;
    for (size_t k = 0; k < entries_to_read(count); k += LANES) {
        const footprint own =
            branch
                ? footprint_of_box(sub2(load2(branch->min_x + k, branch->min_y + k), start),
                                   sub2(load2(branch->max_x + k, branch->max_y + k), start), unit)
                : footprint_of_edge(sub2(load2(leaf->x + k, leaf->y + k), start),
                                    sub2(load2(leaf->x + k + 1, leaf->y + k + 1), start), unit);
        const wide size = add(own.size, radius);
        const wide grown = add(radius, add(mul(size, splat(FRAME_ERROR)), splat(REAL_MIN)));
        const mask known = less(size, splat(REAL_MAX / 4));
        const mask aside =
            either(less(grown, own.height.least), less(own.height.most, negate(grown)));
        near |= all_but(both(known, either(aside, less(add(own.advance.most, grown), from)))) << k;
        store(distances + k, choose(known, sub(own.advance.least, grown), splat(-REAL_INFINITY)));
    }
    return near & first_bits(count);
}

/* Gives a bit for each child whose box comes within the radius of the path's. As in apart_from_box,
 * this needs no error bound. */
static unsigned children_near_path(const chain_branch *branch, const cast *path) {
    const box around = box_with((box){path->start, path->start}, path->end);
    const wide2 min = splat2((real)around.min.x, (real)around.min.y);
    const wide2 max = splat2((real)around.max.x, (real)around.max.y);
    const wide radius = splat((real)path->radius);
    unsigned near = 0;
    for (size_t k = 0; k < CHAIN_WIDTH; k += LANES) {
        const wide2 before = sub2(load2(branch->min_x + k, branch->min_y + k), max);
        const wide2 past = sub2(min, load2(branch->max_x + k, branch->max_y + k));
        const wide gap = maximum(maximum(before.x, past.x), maximum(before.y, past.y));
        near |= bits_of(less_equal(gap, radius)) << k;
    }
    return near;
}

static void walk_node(chain node, edge_search *search) {
    /* A short path is near only one child, or none, so there is no order to find. */
    while (node.branch && search->from >= 0) {
        const unsigned near = children_near_path(node.branch, &search->path);
        if (near == 0)
            return;
        if (near & (near - 1))
            break;
        node = node.branch->children[lowest_bit(near)];
    }
    real distances[CHAIN_WIDTH];
    for (unsigned left = measure_node(node, search, distances); left;) {
        const unsigned next = search->by_rings ? lowest_bit(left) : nearest_among(distances, left);
        left ^= 1U << next;
        if (distances[next] > search->until) {
            if (search->by_rings)
                continue;
            return;
        }
        if (node.branch)
            walk_node(node.branch->children[next], search);
        else
            search->try_edge(search,
                             (vertex_id){node.leaf->first.ring, node.leaf->first.vertex + next});
    }
}

void walk_chains(const void *target, edge_search *search) {
    walk_node(((const polygon *)target)->aids->root, search);
}
