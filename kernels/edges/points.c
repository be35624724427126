/* Points in polygons, by the even-odd rule over every edge. A point that is surely off the line of
 * every edge is surely on the computed side of each, and is not on the outline. */
#include "kernels/edges/wide_edges.h"

static const search_cost crossing_cost = {.shared_edges = 48, .own_edges = 3};

ALWAYS_INLINE void filter_points(const tile *pairs, row_set *undecided, bool one_polygon) {
    const tile in = *pairs;
    const wide zero = splat(0);
    const size_t at_once = one_polygon ? MAX_AT_ONCE : 1;
    for (size_t first = 0; first < in.count; first += at_once * LANES) {
        edge_lists lists;
        if (!list_edges(&lists, &in, first, at_once, crossing_cost, undecided, one_polygon))
            continue;
        wide2 p[MAX_AT_ONCE];
        wide odd[MAX_AT_ONCE], nearest_line[MAX_AT_ONCE];
        for (size_t i = 0; i < at_once; i++) {
            p[i] = load_queries(&in, lists.rows[i]);
            odd[i] = parity_from_afar(&in, lists.rows[i], one_polygon);
            nearest_line[i] = splat(REAL_INFINITY);
        }
        for (size_t n = 0; n < lists.longest; n++) {
            const wide_edge edge = load_edge(&lists, n, one_polygon);
            for (size_t i = 0; i < at_once; i++) {
                const wide2 offset = sub2(p[i], edge.start);
                const wide across = quick_cross(offset, edge.along);
                const wide crosses = ray_crosses(p[i], &edge, offset, across);
                const wide nearest = minimum(nearest_line[i], absolute(across));
                odd[i] = bitwise_xor(odd[i], if_edge_exists(&lists, n, crosses, zero, one_polygon));
                nearest_line[i] = if_edge_exists(&lists, n, nearest, nearest_line[i], one_polygon);
            }
        }
        UNROLL(2)
        for (size_t i = 0; i < at_once; i++) {
            const wide_box bounds = load_outline_boxes(&in, lists.rows[i], one_polygon);
            const wide reach = wide_reach(&bounds, p[i]);
            const mask sure = both(can_filter_edges(&lists, reach, one_polygon),
                                   less(mul(reach, splat(COMPONENT_ERROR)), nearest_line[i]));
            put_lanes(in.hits, lists.rows[i], bits_of(less(flip_sign(splat(1), odd[i]), zero)));
            put_lanes(undecided->bits, lists.rows[i], all_but(sure));
        }
    }
}

void contain_by_edges(const tile *pairs, row_set *undecided) {
    if (pairs->form == ONE_POLYGON)
        filter_points(pairs, undecided, true);
    else
        filter_points(pairs, undecided, false);
}
