/* Circles against polygons, when only the hits are wanted. The distance is the least to any edge,
 * and the even-odd rule gives its sign. */
#include "kernels/edges/distances.h"

static const search_cost hit_cost = {.shared_edges = 56, .own_edges = 8};

ALWAYS_INLINE void filter_hits(const tile *pairs, row_set *undecided, bool one_polygon) {
    const tile in = *pairs;
    const wide zero = splat(0);
    const size_t at_once = one_polygon ? MAX_AT_ONCE : 1;
    for (size_t first = 0; first < in.count; first += at_once * LANES) {
        edge_lists lists;
        if (!list_edges(&lists, &in, first, at_once, hit_cost, undecided, one_polygon))
            continue;
        wide2 p[MAX_AT_ONCE];
        wide odd[MAX_AT_ONCE], least[MAX_AT_ONCE];
        for (size_t i = 0; i < at_once; i++) {
            p[i] = load_queries(&in, lists.rows[i]);
            odd[i] = parity_from_afar(&in, lists.rows[i], one_polygon);
            least[i] = splat(REAL_INFINITY);
        }
        for (size_t n = 0; n < lists.longest; n++) {
            const wide_edge edge = load_edge(&lists, n, one_polygon);
            UNROLL(2)
            for (size_t i = 0; i < at_once; i++) {
                const wide2 offset = sub2(p[i], edge.start);
                const wide across = quick_cross(offset, edge.along);
                const wide crosses = ray_crosses(p[i], &edge, offset, across);
                odd[i] = bitwise_xor(odd[i], if_edge_exists(&lists, n, crosses, zero, one_polygon));

                const wide along = quick_dot(offset, edge.along);
                const wide beyond = sub(along, minimum(maximum(along, zero), edge.length));
                const wide squared =
                    minimum(least[i], mul_add(beyond, beyond, mul(across, across)));
                least[i] = if_edge_exists(&lists, n, squared, least[i], one_polygon);
            }
        }
        UNROLL(2)
        for (size_t i = 0; i < at_once; i++) {
            const wide_box bounds = load_outline_boxes(&in, lists.rows[i], one_polygon);
            const wide reach = wide_reach(&bounds, p[i]);
            put_hits(&in, lists.rows[i], flip_sign(root(least[i]), odd[i]), reach,
                     can_filter_edges(&lists, reach, one_polygon), undecided);
        }
    }
}

void find_hits_by_edges(const tile *pairs, row_set *undecided) {
    if (pairs->form == ONE_POLYGON)
        filter_hits(pairs, undecided, true);
    else
        filter_hits(pairs, undecided, false);
}
