/* What the loops over edges share: choosing the lanes, loading edges, and the even-odd rule. */
#ifndef KERNELS_EDGES_WIDE_EDGES_H
#define KERNELS_EDGES_WIDE_EDGES_H

#include "kernels/edges/edges.h"
#include "kernels/wide_box.h"

enum { EDGE_REALS = sizeof(polygon_edge) / sizeof(real) };

_Static_assert(EDGE_REALS == 6, "edges are loaded as records of reals");

/* A loop over one polygon's edges may take this many vectors at once, which share the loads. */
enum { MAX_AT_ONCE = 2 };

/* What one run of a loop goes over. */
typedef struct edge_lists {
    size_t rows[MAX_AT_ONCE]; /* The first of each vector. At a tile's end, two may be the same. */
    size_t longest;           /* The most edges in any lane. */
    wide counts;              /* This is 0 in a lane that takes no part. */
    const real *edges[LANES];
} edge_lists;

/* The time that it takes to search the chains for one query, measured on AVX2. Its unit is the time
 * that a loop takes to test one vector of queries against one edge. */
typedef struct search_cost {
    size_t shared_edges; /* Where all lanes have the same polygon. */
    size_t own_edges;    /* Where each lane has its own. */
} search_cost;

/* Readies a loop for some vectors from row `first` on. If searching the chains would be quicker,
 * this leaves them undecided instead, and gives false. */
ALWAYS_INLINE bool list_edges(edge_lists *lists, const tile *in, size_t first, size_t at_once,
                              search_cost cost, row_set *undecided, bool one_polygon) {
    for (size_t i = 0; i < at_once; i++)
        lists->rows[i] = first + i * LANES < in->count ? first + i * LANES : first;
    const size_t queries = at_most(in->count - first, at_once * LANES);
    if (one_polygon) {
        const size_t count = in->polygon->edge_count;
        lists->longest = count * at_once <= queries * cost.shared_edges ? count : 0;
        lists->edges[0] = (const real *)in->polygon->edges;
    } else {
        const size_t most = at_most(queries * cost.own_edges, MAX_OWN_EDGES);
        real counts[LANES];
        lists->longest = 0;
        UNROLL(16)
        for (size_t lane = 0; lane < LANES; lane++) {
            const polygon *own = in->polygons[first + lane];
            const size_t count = own->edge_count <= most ? own->edge_count : 0;
            lists->longest = count > lists->longest ? count : lists->longest;
            lists->edges[lane] = (const real *)own->edges;
            counts[lane] = (real)(int)count;
        }
        lists->counts = load(counts);
    }
    for (size_t i = 0; lists->longest == 0 && i < at_once; i++)
        put_lanes(undecided->bits, lists->rows[i], ALL_LANES);
    return lists->longest > 0;
}

/* The lanes that this folder's error bounds hold for. */
ALWAYS_INLINE mask can_filter_edges(const edge_lists *lists, wide reach, bool one_polygon) {
    return one_polygon ? is_safe_reach(reach)
                       : both(is_safe_reach(reach), less(splat(0), lists->counts));
}

/* A polygon_edge in each lane. */
typedef struct wide_edge {
    wide2 start, along;
    wide end_y, length;
} wide_edge;

ALWAYS_INLINE wide_edge load_edges(const real *const edges[LANES], size_t number) {
    const wide4 line = load_records(edges, EDGE_REALS * number);
    const wide2 rest = load_records(edges, EDGE_REALS * number + 4).first;
    return (wide_edge){line.first, line.second, rest.x, rest.y};
}

ALWAYS_INLINE wide_edge splat_edge(const polygon_edge *own) {
    return (wide_edge){splat2(own->start.x, own->start.y), splat2(own->along.x, own->along.y),
                       splat(own->end_y), splat(own->length)};
}

/* A lane whose polygon has too few edges reads whatever lies after them. See if_edge_exists. */
ALWAYS_INLINE wide_edge load_edge(const edge_lists *lists, size_t number, bool one_polygon) {
    return one_polygon ? splat_edge((const polygon_edge *)lists->edges[0] + number)
                       : load_edges(lists->edges, number);
}

/* Gives `value` in the lanes whose polygon has an edge of this number, and `otherwise` in the rest.
 */
ALWAYS_INLINE wide if_edge_exists(const edge_lists *lists, size_t number, wide value,
                                  wide otherwise, bool one_polygon) {
    return one_polygon ? value
                       : choose(less(splat((real)(int)number), lists->counts), value, otherwise);
}

/* Adding 0 turns a y of -0 into +0. Then p.y - y has its sign bit set just if y is above the point.
 */
static inline wide2 load_queries(const tile *in, size_t row) {
    return (wide2){load(in->x + row), add(load(in->y + row), splat(0))};
}

/* Gives a real whose sign bit is set in the lanes of containers. The crossings flip that bit, and
 * it then says that the point is in the solid. */
ALWAYS_INLINE wide parity_from_afar(const tile *in, size_t row, bool one_polygon) {
    if (one_polygon)
        return splat(in->polygon->outline.is_container ? (real)-0.0 : 0);
    if (LIKELY(in->no_containers))
        return splat(0);
    unsigned containers = 0;
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++)
        containers |= (unsigned)in->polygons[row + lane]->outline.is_container << lane;
    return choose(mask_of(containers), splat((real)-0.0), splat(0));
}

/* Gives a real whose sign bit is set if a ray to the right from p crosses the edge. One end must be
 * above the ray and the other not, and p must be to the left of a rising edge, or to the right of
 * a falling one. `offset` is p's from the start, and `across` its component to the right.
 *
 * This is right unless p is within 16uR of the edge. Let the ray's line meet the edge at q. Divided
 * by along.y, the two products in `across` are p.x - start.x and q.x - start.x, and each is off by
 * under 7.5u of itself. src/shapes/edges.c sees to it that they do not underflow first. */
static inline wide ray_crosses(wide2 p, const wide_edge *edge, wide2 offset, wide across) {
    const wide straddles = bitwise_xor(offset.y, sub(p.y, edge->end_y));
    return bitwise_and(straddles, bitwise_xor(across, offset.y));
}

#endif
