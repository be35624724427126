/* Cancelling twins: edges that join the same two points, in opposite directions. This takes linear
 * time and no geometry, and of a mesh it leaves only the boundary. */
#include "src/shapes/weld/steps.h"

/* The edges are sorted into a bucket for each point, by the lesser of their two numbers. */
typedef struct buckets {
    uint32_t *ends;    /* Where each point's bucket ends, and the next one starts. */
    uint32_t *entries; /* Twice the edge's other point, plus 1 if the edge leads to it. */
} buckets;

static uint32_t bucket_of(directed_edge edge) { return edge.from < edge.to ? edge.from : edge.to; }

static void fill_buckets(const edge_graph *graph, buckets sorted) {
    for (uint32_t k = 0; k < graph->edge_count; k++)
        sorted.ends[bucket_of(graph->edges[k])]++;
    for (uint32_t number = 0, start = 0; number < graph->point_count; number++) {
        const uint32_t size = sorted.ends[number];
        sorted.ends[number] = start;
        start += size;
    }
    for (uint32_t k = 0; k < graph->edge_count; k++) {
        const directed_edge edge = graph->edges[k];
        const uint32_t own = bucket_of(edge), other = edge.from + edge.to - own;
        sorted.entries[sorted.ends[own]++] = 2 * other + (own == edge.from);
    }
}

/* For each other point, `surplus` counts the bucket's edges to it, less those from it. */
static void keep_surplus(edge_graph *graph, buckets sorted, int32_t *surplus) {
    graph->edge_count = 0;
    for (uint32_t own = 0, start = 0; own < graph->point_count; start = sorted.ends[own++]) {
        for (uint32_t k = start; k < sorted.ends[own]; k++)
            surplus[sorted.entries[k] / 2] += (int32_t)(sorted.entries[k] % 2) * 2 - 1;
        for (uint32_t k = start; k < sorted.ends[own]; k++) {
            const uint32_t other = sorted.entries[k] / 2;
            for (; surplus[other] > 0; surplus[other]--)
                graph->edges[graph->edge_count++] = (directed_edge){own, other};
            for (; surplus[other] < 0; surplus[other]++)
                graph->edges[graph->edge_count++] = (directed_edge){other, own};
        }
    }
}

bool cancel_twins(edge_graph *graph, const allocator *source) {
    arena scratch = make_arena(source);
    buckets sorted;
    sorted.ends = bhi_new_array(&scratch, graph->point_count, sizeof *sorted.ends);
    sorted.entries = bhi_new_unset_array(&scratch, graph->edge_count, sizeof *sorted.entries);
    int32_t *surplus = bhi_new_array(&scratch, graph->point_count, sizeof *surplus);
    if (!scratch.failed) {
        fill_buckets(graph, sorted);
        keep_surplus(graph, sorted, surplus);
    }
    bhi_release_arena(&scratch);
    return !scratch.failed;
}
