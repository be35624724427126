/* Circles against polygons, with contacts. A loop ranks the edges, and the winner then gives the
 * nearest feature. A row is decided only if that is surely the true one. */
#include "kernels/edges/distances.h"
#include "kernels/edges/feature_contact.h"

typedef struct verdict {
    wide_contact found;
    mask reliable; /* In these lanes the feature is right, unless the centre is all but on it. */
} verdict;

/* The two least scores, and the number of the edge that has the first. */
typedef struct ranking {
    wide best, second, winner;
} ranking;

static inline ranking no_ranking(void) {
    return (ranking){splat(REAL_INFINITY), splat(REAL_INFINITY), splat(make_tag(0))};
}

static inline void rank(ranking *so_far, wide score, size_t number) {
    so_far->winner = choose(less(score, so_far->best), splat(make_tag(number)), so_far->winner);
    so_far->second = minimum(so_far->second, maximum(so_far->best, score));
    so_far->best = minimum(so_far->best, score);
}

ALWAYS_INLINE void point_at_winners(const edge_lists *lists, const ranking *ranked,
                                    const real *winners[LANES], bool one_polygon) {
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++)
        winners[lane] =
            lists->edges[one_polygon ? 0 : lane] + EDGE_REALS * number_in(&ranked->winner, lane);
}

/* Where a centre surely projects onto an edge's line. Near an end, none of these is true. */
typedef struct projection {
    mask before_start, within, past_end;
} projection;

static inline projection project(wide2 offset, const wide_edge *edge, wide reach) {
    const wide error = mul(reach, splat(PROJECTION_ERROR));
    const wide along = quick_dot(offset, edge->along), past = sub(along, edge->length);
    return (projection){less(error, negate(along)), less(error, minimum(along, negate(past))),
                        less(error, past)};
}

/* The score is the squared distance. Two edges would tie at the vertex that they share, so each
 * stands only for itself and its start. It drops out if the centre is surely past its end, where
 * the next edge is at least as near. An edge that leads by two errors then has the nearest feature.
 */
ALWAYS_INLINE verdict nearest_of_any(const edge_lists *lists, wide2 p, wide reach, wide odd,
                                     bool one_polygon) {
    const wide zero = splat(0), never = splat(REAL_INFINITY);
    const wide error = mul(reach, splat(PROJECTION_ERROR));
    ranking ranked = no_ranking();
    for (size_t n = 0; n < lists->longest; n++) {
        const wide_edge edge = load_edge(lists, n, one_polygon);
        const wide2 offset = sub2(p, edge.start);
        const wide across = quick_cross(offset, edge.along), along = quick_dot(offset, edge.along);
        const wide before = minimum(along, zero);
        const wide score = choose(less(error, sub(along, edge.length)), never,
                                  mul_add(before, before, mul(across, across)));
        const wide crosses = ray_crosses(p, &edge, offset, across);
        rank(&ranked, if_edge_exists(lists, n, score, never, one_polygon), n);
        odd = bitwise_xor(odd, if_edge_exists(lists, n, crosses, zero, one_polygon));
    }

    const real *winners[LANES];
    point_at_winners(lists, &ranked, winners, one_polygon);
    const wide_edge edge = load_edges(winners, 0);
    const wide2 offset = sub2(p, edge.start);
    const projection at = project(offset, &edge, reach);
    const wide_contact found = feature_contact(at.before_start, offset, edge.along, odd);
    const wide clear = mul_add(reach, splat(2 * UNSIGNED_DISTANCE_ERROR), absolute(found.distance));
    return (verdict){
        found, both(either(at.before_start, at.within), less(mul(clear, clear), ranked.second))};
}

/* A convex polygon's nearest feature is the edge of greatest separation, or one of its ends. The
 * score is minus the separation, which takes under half the work. */
static inline void rank_separations(const edge_lists *lists, const tile *in,
                                    ranking out[MAX_AT_ONCE]) {
    wide2 p[MAX_AT_ONCE];
    ranking ranked[MAX_AT_ONCE];
    for (size_t i = 0; i < MAX_AT_ONCE; i++) {
        p[i] = load_queries(in, lists->rows[i]);
        ranked[i] = no_ranking();
    }
    for (size_t n = 0; n < lists->longest; n++) {
        const wide_edge edge = load_edge(lists, n, true);
        for (size_t i = 0; i < MAX_AT_ONCE; i++)
            rank(&ranked[i], quick_cross(edge.along, sub2(p[i], edge.start)), n);
    }
    for (size_t i = 0; i < MAX_AT_ONCE; i++)
        out[i] = ranked[i];
}

static inline verdict nearest_of_convex(const edge_lists *lists, ranking ranked, wide2 p,
                                        wide reach, wide odd) {
    const real *winners[LANES];
    point_at_winners(lists, &ranked, winners, true);
    const wide_edge edge = load_edges(winners, 0);
    const wide2 offset = sub2(p, edge.start), from_end = sub2(p, load_edges(winners, 1).start);
    const projection at = project(offset, &edge, reach);
    const mask is_vertex = either(at.before_start, at.past_end);
    const wide error = mul(reach, splat(COMPONENT_ERROR));
    const mask clear = both(less(add(error, error), sub(ranked.second, ranked.best)),
                            less(error, absolute(ranked.best)));
    return (verdict){feature_contact(is_vertex, choose2(at.past_end, from_end, offset), edge.along,
                                     bitwise_xor(negate(ranked.best), odd)),
                     both(either(is_vertex, at.within), clear)};
}

ALWAYS_INLINE void put_verdict(const tile *in, size_t row, verdict nearest, wide reach, mask safe,
                               row_set *undecided) {
    /* A computed distance of over 50uR is a true one of over 32uR. The sign needs 16uR, and
     * FEATURE_CLEARANCE needs 29.5uR. */
    const mask off_outline =
        less(mul(reach, splat(SIGNED_DISTANCE_ERROR)), absolute(nearest.found.distance));
    store_contacts(in, row, nearest.found);
    put_hits(in, row, nearest.found.distance, reach,
             both(both(nearest.reliable, off_outline), safe), undecided);
}

ALWAYS_INLINE void filter_any(const tile *pairs, row_set *undecided, bool one_polygon) {
    const search_cost cost = {.shared_edges = 128, .own_edges = 16};
    const tile in = *pairs;
    for (size_t row = 0; row < in.count; row += LANES) {
        edge_lists lists;
        if (!list_edges(&lists, &in, row, 1, cost, undecided, one_polygon))
            continue;
        const wide_box bounds = load_outline_boxes(&in, row, one_polygon);
        const wide2 p = load_queries(&in, row);
        const wide reach = wide_reach(&bounds, p);
        const wide odd = parity_from_afar(&in, row, one_polygon);
        put_verdict(&in, row, nearest_of_any(&lists, p, reach, odd, one_polygon), reach,
                    can_filter_edges(&lists, reach, one_polygon), undecided);
    }
}

static void filter_convex(const tile *pairs, row_set *undecided) {
    const search_cost cost = {.shared_edges = 224};
    const tile in = *pairs;
    const wide_box bounds = load_outline_boxes(&in, 0, true);
    const wide odd = parity_from_afar(&in, 0, true);
    for (size_t first = 0; first < in.count; first += MAX_AT_ONCE * LANES) {
        edge_lists lists;
        if (!list_edges(&lists, &in, first, MAX_AT_ONCE, cost, undecided, true))
            continue;
        ranking ranked[MAX_AT_ONCE];
        rank_separations(&lists, &in, ranked);
        for (size_t i = 0; i < MAX_AT_ONCE; i++) {
            const wide2 p = load_queries(&in, lists.rows[i]);
            const wide reach = wide_reach(&bounds, p);
            put_verdict(&in, lists.rows[i], nearest_of_convex(&lists, ranked[i], p, reach, odd),
                        reach, is_safe_reach(reach), undecided);
        }
    }
}

void find_contacts_by_edges(const tile *pairs, row_set *undecided) {
    if (pairs->form != ONE_POLYGON)
        filter_any(pairs, undecided, false);
    else if (pairs->polygon->outline.kind == BH_KIND_CONVEX)
        filter_convex(pairs, undecided);
    else
        filter_any(pairs, undecided, true);
}
