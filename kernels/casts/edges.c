/* Casts against small polygons that have edges, by a loop over those. The loop does two things
 * that do not depend on each other:
 *
 * - It finds how far the circle gets before it touches something, as scalar/impact.c describes.
 * - It measures the clearance: the least distance from a vertex to the path, or from an end of the
 *   path to an edge. Unless the path crosses an edge, that is its distance from the outline.
 *
 * If the circle starts clear, and the clearance is surely not the radius, then it either misses by
 * more than rounding or goes in by more than rounding. The first touch then says which. */
#include "kernels/casts/wide_impact.h"
#include "kernels/edges/wide_edges.h"

/* Let S be the reach plus the radius. The circle touches nothing after it has gone that far, so a
 * longer path is cut there, and its length adds no error. An edge is at most 2S long.
 *
 * The cast's unit vector is turned by under 2u and stretched by under 4u. So a vertex's advance and
 * height are together off by under 10uS, and an edge's cosine and sine by under 13u.
 *
 * A touch is exact for an edge that is moved by as much: 10uS for its start, 26uS for the run along
 * it and the radius, 6uS for its length, and 6uS for the formulas' own roundings. That is 48uS.
 * Each edge and each vertex is moved on its own, which leaves cracks between them. A vertex covers
 * the cracks beside it, unless the circle only grazes it.
 *
 * The start's distance from an edge is off by 17uS (see edges/distances.h), and the end's adds 19uS
 * for the path. A vertex's distance is off by 16uS. So the clearance is off by under 36uS. The
 * margin exceeds the sum of both errors, 84uS.
 *
 * docs/exactness.md adds up the errors of the values, in terms of the contract's size. */
#define CLEARANCE_MARGIN (64 * REAL_EPSILON)

typedef struct wide_cast {
    wide2 start, unit;
    wide radius;
    wide span; /* The length of the path once it is cut. */
} wide_cast;

/* ---- One edge ---- */

/* The first touch of the circle, on its endless line, with an edge or with the start of that edge.
 * The edge's end is left to the next edge. */
typedef struct edge_touch {
    wide advance, height; /* Of the edge's start. */
    wide cosine, sine;    /* Of the edge's angle to the cast. */
    mask on_face;
    wide run; /* On the face, how far from the edge's start the circle touches. */
    /* At the edge's start, how far the centre is behind that. It is NaN if the circle passes by. */
    wide lag, lag_squared;
    wide distance; /* How far the centre has gone, or NaN. */
} edge_touch;

ALWAYS_INLINE edge_touch touch_edge(const wide_cast *casts, const wide_edge *edge) {
    const wide2 offset = sub2(edge->start, casts->start);
    const wide radius = casts->radius;
    edge_touch at = {dot(offset, casts->unit), cross(casts->unit, offset),
                     dot(edge->along, casts->unit), .sine = cross(casts->unit, edge->along)};
    at.lag_squared = mul(sub(radius, at.height), add(radius, at.height));
    at.lag = root(at.lag_squared);

    const wide signed_radius = flip_sign(radius, at.sine);
    at.run = divide(add(mul(signed_radius, at.cosine), at.height), negate(at.sine));
    at.on_face = both(less_equal(splat(0), at.run), less_equal(at.run, edge->length));
    const wide face_lag = sub(mul(signed_radius, at.sine), mul(at.run, at.cosine));
    at.distance = sub(at.advance, choose(at.on_face, face_lag, at.lag));
    return at;
}

/* Gives the squared distance to a segment from 0 to `length`, from a point given in its frame. */
static inline wide squared_gap(wide along, wide across, wide length) {
    const wide beyond = sub(along, minimum(maximum(along, splat(0)), length));
    return add(mul(beyond, beyond), mul(across, across));
}

/* ---- All edges ---- */

/* Readies the loop for the vector at a row. False if none of its polygons can take part. */
ALWAYS_INLINE bool list_all_edges(edge_lists *lists, const tile *in, size_t row, bool one_polygon) {
    real counts[LANES];
    const polygon *largest = NULL;
    lists->longest = 0;
    for (size_t lane = 0; lane < (one_polygon ? 1 : LANES); lane++) {
        const polygon *own = one_polygon ? in->polygon : in->polygons[row + lane];
        const size_t count = own->edge_count <= MAX_OWN_EDGES ? own->edge_count : 0;
        largest = count > lists->longest ? own : largest;
        lists->longest = count > lists->longest ? count : lists->longest;
        counts[lane] = (real)(int)count;
    }
    if (!largest)
        return false;
    /* After a polygon's sides there may be too little room to read so many edges. */
    for (size_t lane = 0; lane < LANES; lane++) {
        const polygon *own = one_polygon || counts[lane] == 0 ? largest : in->polygons[row + lane];
        lists->edges[lane] = (const real *)own->edges;
    }
    lists->counts = one_polygon ? splat(counts[0]) : load(counts);
    return true;
}

typedef struct edge_scan {
    wide first, number; /* The least distance to a touch that lies ahead, and a tag of its edge. */
    wide second, least_sine; /* The next such distance, and the flattest such angle. */
    wide graze;              /* The least size of a squared lag. */
    wide start_gap, end_gap; /* The squared clearances of the start, and of all else. */
    wide odd;                /* Its sign bit says that the start is in the solid. */
} edge_scan;

ALWAYS_INLINE edge_scan scan_edges(const edge_lists *lists, const wide_cast *casts, wide odd,
                                   bool one_polygon) {
    const wide zero = splat(0), none = splat(REAL_INFINITY);
    edge_scan scan = {none, zero, none, none, none, none, none, odd};
    for (size_t n = 0; n < lists->longest; n++) {
        const wide_edge edge = load_edge(lists, n, one_polygon);
        const edge_touch at = touch_edge(casts, &edge);
        const mask ahead =
            less_equal(zero, if_edge_exists(lists, n, at.distance, splat(-1), one_polygon));
        const wide distance = choose(ahead, at.distance, none);
        scan.number = choose(less(distance, scan.first), splat(make_tag(n)), scan.number);
        scan.second = minimum(scan.second, maximum(scan.first, distance));
        scan.first = minimum(scan.first, distance);
        scan.least_sine = minimum(scan.least_sine, choose(ahead, absolute(at.sine), none));

        const wide2 offset = sub2(casts->start, edge.start);
        const wide along = dot(offset, edge.along), across = cross(offset, edge.along);
        const wide start_gap = squared_gap(along, across, edge.length);
        const wide end_gap =
            minimum(squared_gap(add(along, mul(casts->span, at.cosine)),
                                add(across, mul(casts->span, at.sine)), edge.length),
                    squared_gap(at.advance, at.height, casts->span));
        const wide crosses = ray_crosses(casts->start, &edge, offset, across);
        scan.start_gap =
            minimum(scan.start_gap, if_edge_exists(lists, n, start_gap, none, one_polygon));
        scan.end_gap = minimum(scan.end_gap, if_edge_exists(lists, n, end_gap, none, one_polygon));
        scan.graze = minimum(scan.graze,
                             if_edge_exists(lists, n, absolute(at.lag_squared), none, one_polygon));
        scan.odd = bitwise_xor(scan.odd, if_edge_exists(lists, n, crosses, zero, one_polygon));
    }
    return scan;
}

/* ---- From the scan to the answers ---- */

ALWAYS_INLINE wide_impact first_impact(const edge_lists *lists, const wide_cast *casts,
                                       const edge_scan *scan, wide length) {
    const real *firsts[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        firsts[lane] = lists->edges[lane] + EDGE_REALS * number_in(&scan->number, lane);
    const wide_edge edge = load_edges(firsts, 0);
    const edge_touch at = touch_edge(casts, &edge);
    const wide zero = splat(0);
    const wide2 face = {sub(zero, flip_sign(edge.along.y, at.sine)),
                        add(zero, flip_sign(edge.along.x, at.sine))};
    return (wide_impact){
        divide(at.distance, length),
        choose2(at.on_face, face, away_from_vertex(casts->unit, at.lag, at.height)),
        add_scaled(edge.start, choose(at.on_face, at.run, zero), edge.along), scan->number};
}

ALWAYS_INLINE void answer_casts(const tile *in, size_t row, const edge_lists *lists,
                                row_set *pending, bool one_polygon) {
    const wide2 start = load_queries(in, row), step = load_steps(in, row);
    const wide radius = load(in->radius + row), length = root(dot(step, step));
    const wide_box bounds = load_outline_boxes(in, row, one_polygon);
    const wide reach = wide_reach(&bounds, start), size = add(reach, radius);
    const wide_cast casts = {
        start, {divide(step.x, length), divide(step.y, length)}, radius, minimum(length, size)};
    const edge_scan scan =
        scan_edges(lists, &casts, parity_from_afar(in, row, one_polygon), one_polygon);

    const wide margin = mul(size, splat(CLEARANCE_MARGIN));
    const wide outer = add(radius, margin), inner = sub(radius, margin);
    const wide start_distance = flip_sign(root(scan.start_gap), scan.odd);
    const mask starts_clear = less(outer, start_distance);
    const mask starts_within = less(start_distance, inner);

    const wide clearance = root(scan.end_gap);
    const mask stays_clear = less(outer, clearance);
    const mask goes_in =
        both(less(clearance, inner), less(mul(margin, add(radius, outer)), scan.graze));

    /* A ray must meet one edge clearly before any other. Near a sharp corner it might else take the
     * far edge, and where two edges meet there may be no inside for an open ray to enter. A
     * distance is off by under half the margin, over its edge's sine. */
    const mask is_first = either(less(add(margin, margin), radius),
                                 less(margin, mul(sub(scan.second, scan.first), scan.least_sine)));
    const mask enters = both(both(starts_clear, either(stays_clear, goes_in)),
                             both(less_equal(scan.first, casts.span), is_first));
    const mask misses = both(both(starts_clear, stays_clear), less(casts.span, scan.first));

    /* The contact at the start is left to the circles' kernel. */
    const bool needs_contact = in->values[FRACTION] && !in->skip_start_hits;
    mask sure = either(enters, misses);
    sure = needs_contact ? sure : either(sure, starts_within);
    sure =
        both(both(sure, both(can_filter_edges(lists, reach, one_polygon), is_safe_reach(length))),
             both(is_safe_reach(size), is_valid_radius(radius)));
    put_impacts(in, row, pending, sure,
                in->skip_start_hits ? enters : either(enters, starts_within),
                first_impact(lists, &casts, &scan, length));
}

ALWAYS_INLINE void filter_casts(const tile *pairs, row_set *pending, bool one_polygon) {
    const tile in = *pairs;
    edge_lists lists;
    if (one_polygon && !list_all_edges(&lists, &in, 0, true))
        return;
    for (size_t row = 0; find_vector(pending, in.count, &row); row += LANES)
        if (one_polygon || list_all_edges(&lists, &in, row, false))
            answer_casts(&in, row, &lists, pending, one_polygon);
}

void cast_at_edges(const tile *pairs, row_set *pending) {
    if (pairs->form == ONE_POLYGON)
        filter_casts(pairs, pending, true);
    else
        filter_casts(pairs, pending, false);
}
