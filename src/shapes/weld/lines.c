/* Summing the segments that lie in one line, which cancels the seams at T-junctions.
 *
 *     edges    o------------------------->o
 *                      o<-------o<-----------------o
 *     weights  o   1   o   0    o    0    o   -1   o
 */
#include "src/shapes/weld/sort.h"
#include "src/shapes/weld/steps.h"

/* Orders lines by slope, and parallel ones from below to above. It is 1 if b's line comes later. */
static int compare_lines(const segment_list *list, uint32_t a, uint32_t b) {
    const int slopes = compare_slopes(list, a, b);
    return slopes ? slopes : side_of(low_end(list, a), high_end(list, a), low_end(list, b));
}

static bool line_comes_before(const void *list, uint32_t a, uint32_t b) {
    return compare_lines(list, a, b) > 0;
}

/* An end is twice its segment's number, plus 1 if it is the high one. */
static uint32_t point_of_end(const segment_list *list, uint32_t end) {
    return end % 2 ? list->segments[end / 2].high : list->segments[end / 2].low;
}

static bool end_comes_before(const void *context, uint32_t a, uint32_t b) {
    const segment_list *list = context;
    return precedes(widen(list->points[point_of_end(list, a)]),
                    widen(list->points[point_of_end(list, b)]));
}

/* Writes the stops of some segments that lie in one line, and gives their count. */
static size_t list_stops_of_line(const segment_list *list, const uint32_t *members, uint32_t count,
                                 line_stop *stops) {
    const size_t end_count = 2 * (size_t)count;
    for (uint32_t k = 0; k < end_count; k++)
        list->ends[k] = 2 * members[k / 2] + k % 2;
    sort_numbers(list->ends, list->spare, end_count, end_comes_before, list);

    size_t stop_count = 0;
    int64_t weight = 0;
    for (size_t k = 0; k < end_count; k++) {
        const uint32_t end = list->ends[k], at = point_of_end(list, end);
        weight += end % 2 ? -list->segments[end / 2].weight : list->segments[end / 2].weight;
        if (k + 1 == end_count || point_of_end(list, list->ends[k + 1]) != at)
            stops[stop_count++] = (line_stop){at, weight};
    }
    return stop_count;
}

size_t list_stops(segment_list *list) {
    const uint32_t *order = list->order;
    list_in_order(list->order, list->spare, list->count, line_comes_before, list);
    size_t count = 0;
    for (uint32_t first = 0, end = 0; first < list->count; first = end) {
        end++;
        while (end < list->count && compare_lines(list, order[first], order[end]) == 0)
            end++;
        count += list_stops_of_line(list, order + first, end - first, list->stops + count);
    }
    return count;
}

/* Where shapes overlap, a stretch may have any weight, and that many edges must cover it. Each
 * runs on for as long as the weight allows, or there could be n^2 of them. */
void cancel_shared_stretches(edge_graph *graph, segment_list *scratch) {
    scratch->count = 0;
    for (uint32_t k = 0; k < graph->edge_count; k++)
        add_segment(scratch, graph->edges[k], 1);
    const size_t stop_count = list_stops(scratch);

    uint32_t *open = scratch->spare; /* The low ends of the edges that are still running. */
    int64_t before = 0, open_count = 0;
    graph->edge_count = 0;
    for (size_t k = 0; k < stop_count; k++) {
        const line_stop stop = scratch->stops[k];
        const int64_t wanted = stop.weight < 0 ? -stop.weight : stop.weight;
        int64_t kept = (stop.weight < 0) == (before < 0) ? wanted : 0;
        /* An edge is cut even where nothing changes, since its ring may have to turn off there. */
        if (stop.weight == before && kept > 0)
            kept--;
        while (open_count > kept)
            graph->edges[graph->edge_count++] =
                edge_along((weighted_segment){open[--open_count], stop.point, before});
        while (open_count < wanted)
            open[open_count++] = stop.point;
        before = stop.weight;
    }
}
