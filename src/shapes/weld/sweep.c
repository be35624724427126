/* Sweeping a line across the plane, to find what lies just below each segment. As in Shamos and
 * Hoey's algorithm, the first crossing shows as two neighbours on the sweep line that cross. */
#include "src/shapes/weld/segments.h"
#include "src/shapes/weld/sort.h"

typedef struct sweep_line {
    const segment_list *list;
    sweep_node *nodes;
    uint32_t outside; /* A node with no segment. It closes the list, and its child is the root. */
    uint32_t *touched, touched_count; /* These got a new upper neighbour at the current point. */
    bool crossed;
} sweep_line;

/* ---- The treap */

static uint32_t priority_of(uint32_t node) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15), spread = node * golden;
    return (uint32_t)((spread ^ spread >> 29) * golden >> 32);
}

static void set_child(sweep_node *nodes, uint32_t parent, int side, uint32_t child) {
    nodes[parent].children[side] = child;
    if (child != NO_NUMBER)
        nodes[child].parent = parent;
}

static int side_in_parent(const sweep_node *nodes, uint32_t node) {
    return nodes[nodes[node].parent].children[1] == node;
}

static void rotate_up(sweep_node *nodes, uint32_t node) {
    const uint32_t parent = nodes[node].parent;
    const int side = side_in_parent(nodes, node);
    set_child(nodes, nodes[parent].parent, side_in_parent(nodes, parent), node);
    set_child(nodes, parent, side, nodes[node].children[!side]);
    set_child(nodes, node, !side, parent);
}

static bool starts_above(const segment_list *list, uint32_t added, uint32_t other) {
    const bool same_start = list->segments[added].low == list->segments[other].low;
    const int side =
        same_start ? 0 : side_of(low_end(list, other), high_end(list, other), low_end(list, added));
    return (side ? side : compare_slopes(list, other, added)) >= 0;
}

/* Gives the node just below the new one. */
static uint32_t add_to_treap(const sweep_line *line, uint32_t added) {
    sweep_node *nodes = line->nodes;
    uint32_t parent = line->outside, lower = line->outside;
    int side = 0;
    while (nodes[parent].children[side] != NO_NUMBER) {
        parent = nodes[parent].children[side];
        side = starts_above(line->list, added, parent);
        lower = side ? parent : lower;
    }
    nodes[added].children[0] = nodes[added].children[1] = NO_NUMBER;
    set_child(nodes, parent, side, added);
    while (nodes[added].parent != line->outside &&
           priority_of(added) > priority_of(nodes[added].parent))
        rotate_up(nodes, added);
    return lower;
}

/* This compares no segments, so it works after a crossing has spoilt their order. */
static void remove_from_treap(sweep_node *nodes, uint32_t removed) {
    const uint32_t *children = nodes[removed].children;
    while (children[0] != NO_NUMBER && children[1] != NO_NUMBER)
        rotate_up(nodes, children[priority_of(children[1]) > priority_of(children[0])]);
    set_child(nodes, nodes[removed].parent, side_in_parent(nodes, removed),
              children[children[0] == NO_NUMBER]);
}

/* ---- The sweep */

static bool straddles(const segment_list *list, uint32_t a, uint32_t b) {
    const point from = low_end(list, b), to = high_end(list, b);
    return side_of(from, to, low_end(list, a)) * side_of(from, to, high_end(list, a)) < 0;
}

static bool segments_cross(const segment_list *list, uint32_t a, uint32_t b) {
    const weighted_segment *segments = list->segments;
    return segments[a].low != segments[b].low && segments[a].high != segments[b].high &&
           straddles(list, a, b) && straddles(list, b, a);
}

static void make_neighbors(sweep_line *line, uint32_t lower, uint32_t upper) {
    line->nodes[lower].upper = upper;
    line->nodes[upper].lower = lower;
    if (lower != line->outside && upper != line->outside && !line->crossed)
        line->crossed = segments_cross(line->list, lower, upper);
}

static int64_t winding_above(const sweep_line *line, uint32_t node) {
    return node == line->outside
               ? 0
               : line->nodes[node].winding_below + line->list->segments[node].weight;
}

static void start_segment(sweep_line *line, uint32_t added) {
    const uint32_t lower = add_to_treap(line, added);
    make_neighbors(line, added, line->nodes[lower].upper);
    make_neighbors(line, lower, added);
    line->nodes[added].first_lower = lower;
    line->nodes[added].winding_below = winding_above(line, lower);
    line->touched[line->touched_count++] = added;
}

static void end_segment(sweep_line *line, uint32_t removed) {
    sweep_node *node = &line->nodes[removed];
    remove_from_treap(line->nodes, removed);
    make_neighbors(line, node->lower, node->upper);
    node->upper = NO_NUMBER;
    line->touched[line->touched_count++] = node->lower;
}

/* An outline may also cross a segment at one of its own vertices. Some neighbours then disagree
 * about the winding number between them. */
static void check_windings(sweep_line *line) {
    while (line->touched_count > 0) {
        const uint32_t lower = line->touched[--line->touched_count];
        const uint32_t upper = line->nodes[lower].upper;
        if (upper != NO_NUMBER && winding_above(line, lower) != line->nodes[upper].winding_below)
            line->crossed = true;
    }
}

/* The segments that start at one point are added from the lowest up. */
static bool starts_before(const void *context, uint32_t a, uint32_t b) {
    const segment_list *list = context;
    return list->segments[a].low == list->segments[b].low
               ? compare_slopes(list, a, b) > 0
               : precedes(low_end(list, a), low_end(list, b));
}

static bool ends_before(const void *list, uint32_t a, uint32_t b) {
    return precedes(high_end(list, a), high_end(list, b));
}

bool sweep_plane(segment_list *list) {
    const uint32_t count = list->count, *starts = list->order, *ends = list->ends;
    list_in_order(list->order, list->spare, count, starts_before, list);
    list_in_order(list->ends, list->spare, count, ends_before, list);

    sweep_line line = {list, list->nodes, .outside = count, .touched = list->spare};
    list->nodes[count] =
        (sweep_node){.children = {NO_NUMBER, NO_NUMBER}, .lower = count, .upper = count};
    for (uint32_t started = 0, ended = 0; ended < count;) {
        uint32_t at = list->segments[ends[ended]].high;
        if (started < count && precedes(low_end(list, starts[started]), widen(list->points[at])))
            at = list->segments[starts[started]].low;
        while (ended < count && list->segments[ends[ended]].high == at)
            end_segment(&line, ends[ended++]);
        while (started < count && list->segments[starts[started]].low == at)
            start_segment(&line, starts[started++]);
        check_windings(&line);
    }
    return !line.crossed;
}
