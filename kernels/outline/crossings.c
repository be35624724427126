/* A point against a tree of chains: count the edges that a ray to the right crosses. */
#include "kernels/outline/outline.h"

/* The masks have a bit for each edge or child of a node. */
static inline void add_crossings(crossings *found, uint32_t ring, unsigned crossed,
                                 unsigned rising) {
    if (found->count.shape->fill == BH_EVEN_ODD)
        found->count.winding ^= has_odd_bits(crossed);
    else
        add_winding(&found->count, ring,
                    (int)count_bits(crossed & rising) - (int)count_bits(crossed & ~rising));
}

static void cross_leaf(crossings *found, const chain_leaf *leaf, vertex query) {
    const wide2 p = splat2(query.x, query.y);
    const wide zero = splat(0);
    unsigned crossed = 0, rising = 0, undecided = 0; /* These have a bit for each edge. */
    for (size_t k = 0; k < leaf->count; k += LANES) {
        const wide2 a = sub2(load2(leaf->x + k, leaf->y + k), p);
        const wide2 b = sub2(load2(leaf->x + k + 1, leaf->y + k + 1), p);

        /* Find the point's side of each edge, by the same filter as cross_sign's. */
        const wide left = mul(a.x, b.y), right = mul(a.y, b.x);
        const wide bound = add(mul(add(absolute(left), absolute(right)), splat(2 * REAL_EPSILON)),
                               splat(REAL_MIN));
        const unsigned to_left = bits_of(less(bound, sub(left, right)));
        const unsigned to_right = bits_of(less(bound, sub(right, left)));

        /* The ray crosses a rising edge if the point is on its left, and a falling one if it is on
         * its right. For an edge wholly above or below the point, the side does not matter. */
        const unsigned a_above = bits_of(less(zero, a.y)), b_above = bits_of(less(zero, b.y));
        const unsigned below = bits_of(less(maximum(a.y, b.y), zero));
        crossed |= ((b_above & ~a_above & to_left) | (a_above & ~b_above & to_right)) << k;
        rising |= b_above << k;
        undecided |= (~(to_left | to_right | below | (a_above & b_above)) & ALL_LANES) << k;
    }
    add_crossings(found, leaf->first.ring, crossed, rising);
    for (undecided &= first_bits(leaf->count); undecided; undecided &= undecided - 1) {
        const unsigned k = lowest_bit(undecided);
        cross_edge(found, leaf->first.ring, (point){leaf->x[k], leaf->y[k]},
                   (point){leaf->x[k + 1], leaf->y[k + 1]}, widen(query));
    }
}

/* Take a chain that the ray's line meets only to the right of the point. However it winds, its
 * crossings add up to those of one edge from its start to its end.
 * That is so if the point is to the left of its box, or on the low side of its strip. So only the
 * children whose boxes and strips both hold the point need to be opened. */
void cross_chain(crossings *found, chain edges, vertex query) {
    const chain_branch *branch = edges.branch;
    if (!branch) {
        cross_leaf(found, edges.leaf, query);
        return;
    }
    const wide2 p = splat2(query.x, query.y);
    unsigned crossed = 0, rising = 0, holding = 0; /* These have a bit for each child. */
    for (size_t k = 0; k < entries_to_read(branch->count); k += LANES) {
        const wide2 min = load2(branch->min_x + k, branch->min_y + k);
        const mask level = both(less_equal(min.y, p.y), less_equal(p.y, load(branch->max_y + k)));
        unsigned to_right = bits_of(less(p.x, min.x));
        unsigned holds = bits_of(both(level, less_equal(p.x, load(branch->max_x + k)))) & ~to_right;
        if (branch->has_strips) {
            const wide across = across_strips(&branch->strips, k, sub2(p, min));
            to_right |= holds & bits_of(less(across, load(branch->strips.low + k)));
            holds &= ~to_right & ~bits_of(less(load(branch->strips.high + k), across));
        }
        const unsigned ends_above = bits_of(less(p.y, load(branch->last_y + k)));
        const unsigned straddles = bits_of(less(p.y, load(branch->first_y + k))) ^ ends_above;
        rising |= ends_above << k;
        crossed |= (to_right & straddles) << k;
        holding |= holds << k;
    }
    add_crossings(found, branch->ring, crossed, rising);
    for (; holding; holding &= holding - 1)
        cross_chain(found, branch->children[lowest_bit(holding)], query);
}
