/* Weighted segments, and the two sweeps over them: along each line, and across the plane.
 *
 * Points are ordered by precedes(), so a vertical segment counts as leaning slightly to the right.
 * Going from its low end to its high end, "above" is on the left and "below" is on the right. */
#ifndef SRC_SHAPES_WELD_SEGMENTS_H
#define SRC_SHAPES_WELD_SEGMENTS_H

#include "scalar/exact/predicates.h"
#include "scalar/real.h"
#include "src/platform/memory.h"

#define NO_NUMBER UINT32_MAX

/* An edge joins two distinct points, which it names by their numbers. */
typedef struct directed_edge {
    uint32_t from, to;
} directed_edge;

typedef struct weighted_segment {
    uint32_t low, high;
    int64_t weight; /* The winding number above it, less that below it. */
} weighted_segment;

/* A point where segments end, and the sum of the weights from there to the next stop on the line.
 * That is 0 at a line's last stop. */
typedef struct line_stop {
    uint32_t point;
    int64_t weight;
} line_stop;

/* A segment's place among those that the sweep line meets. They form a treap, and a circular list
 * from the lowest to the highest. */
typedef struct sweep_node {
    uint32_t parent, children[2], lower, upper;
    uint32_t first_lower; /* The segment just below its low end, or `count` if there is none. */
    int64_t winding_below;
} sweep_node;

typedef struct segment_list {
    const vertex *points;
    weighted_segment *segments;
    uint32_t count;

    line_stop *stops;
    sweep_node *nodes;
    uint32_t *order, *ends, *spare;
} segment_list;

/* Makes room for so many edges, and for the pieces that their stops cut them into. */
static inline bool reserve_segments(segment_list *list, const vertex *points, size_t edges,
                                    arena *memory) {
    const size_t pieces = 2 * edges;
    *list = (segment_list){.points = points};
    list->segments = bhi_new_raw_array(memory, pieces, sizeof *list->segments);
    list->stops = bhi_new_raw_array(memory, pieces, sizeof *list->stops);
    list->nodes = bhi_new_raw_array(memory, pieces + 1, sizeof *list->nodes);
    list->order = bhi_new_raw_array(memory, pieces, sizeof *list->order);
    list->ends = bhi_new_raw_array(memory, pieces, sizeof *list->ends);
    list->spare = bhi_new_raw_array(memory, pieces, sizeof *list->spare);
    return !memory->failed;
}

static inline point low_end(const segment_list *list, uint32_t number) {
    return widen(list->points[list->segments[number].low]);
}

static inline point high_end(const segment_list *list, uint32_t number) {
    return widen(list->points[list->segments[number].high]);
}

/* 1 if segment b is steeper than a, -1 if it is less steep, and 0 if they are parallel. */
static inline int compare_slopes(const segment_list *list, uint32_t a, uint32_t b) {
    return cross_sign(low_end(list, a), high_end(list, a), low_end(list, b), high_end(list, b));
}

/* Adds an edge, across which the winding number rises by `weight` from right to left. */
static inline void add_segment(segment_list *list, directed_edge edge, int64_t weight) {
    const bool rising = precedes(widen(list->points[edge.from]), widen(list->points[edge.to]));
    list->segments[list->count++] = rising ? (weighted_segment){edge.from, edge.to, weight}
                                           : (weighted_segment){edge.to, edge.from, -weight};
}

/* Gives the edge that has the higher winding number on its left. */
static inline directed_edge edge_along(weighted_segment along) {
    return along.weight > 0 ? (directed_edge){along.low, along.high}
                            : (directed_edge){along.high, along.low};
}

#define list_stops TYPED(bhi_list_stops)
#define sweep_plane TYPED(bhi_sweep_plane)

/* Lists the stops of each line in turn, from low to high, and gives their count. */
size_t list_stops(segment_list *list);

/* Finds each node's `first_lower` and `winding_below`, and leaves the segments' numbers in `order`,
 * each after its `first_lower`. The weights must balance at every point, as those of rings do.
 *
 * False if the outline crosses a segment between its ends. The results are then only a guess. */
bool sweep_plane(segment_list *list);

#endif
