/* Linking edges into rings, each of which visits a point only once. */
#include "src/shapes/weld/sort.h"
#include "src/shapes/weld/steps.h"

typedef struct linker {
    const edge_graph *graph;
    uint32_t *spokes, *spare;
    uint32_t *next;     /* The edge that follows each, or NO_NUMBER once it has been walked. */
    uint32_t *position; /* Each point's place on the current path plus one, or else 0. */
} linker;

/* A spoke is an edge as seen from one of its ends, the hub. It is twice the edge's number, plus 1
 * if the edge arrives at the hub. */
static bool arrives(uint32_t spoke) { return spoke % 2; }

static uint32_t hub_of(const edge_graph *graph, uint32_t spoke) {
    return arrives(spoke) ? graph->edges[spoke / 2].to : graph->edges[spoke / 2].from;
}

/* Orders spokes by hub, and counter-clockwise round it. */
static bool spoke_comes_before(const void *context, uint32_t a, uint32_t b) {
    const edge_graph *graph = context;
    if (hub_of(graph, a) != hub_of(graph, b))
        return hub_of(graph, a) < hub_of(graph, b);
    const point hub = widen(graph->points[hub_of(graph, a)]);
    const point a_tip = widen(graph->points[hub_of(graph, a ^ 1)]);
    const point b_tip = widen(graph->points[hub_of(graph, b ^ 1)]);
    if (precedes(hub, a_tip) != precedes(hub, b_tip))
        return precedes(hub, a_tip);
    return side_of(hub, a_tip, b_tip) > 0;
}

/* Going counter-clockwise round a hub, an edge that leaves opens a solid wedge, and one that
 * arrives closes it. Matching them like brackets keeps shapes that touch at a corner apart. The
 * second lap closes the wedges that span the start of the first. */
static void match_spokes(const linker *links, const uint32_t *spokes, size_t count) {
    uint32_t *open = links->spare;
    size_t open_count = 0;
    for (int lap = 0; lap < 2; lap++) {
        for (size_t k = 0; k < count; k++) {
            const uint32_t edge = spokes[k] / 2;
            if (!arrives(spokes[k]) && lap == 0)
                open[open_count++] = edge;
            else if (arrives(spokes[k]) && open_count > 0 && links->next[edge] == NO_NUMBER)
                links->next[edge] = open[--open_count];
        }
    }
}

static void find_next_edges(const linker *links) {
    const edge_graph *graph = links->graph;
    const uint32_t count = 2 * graph->edge_count, *spokes = links->spokes;
    list_in_order(links->spokes, links->spare, count, spoke_comes_before, graph);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        links->next[edge] = NO_NUMBER;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && hub_of(graph, spokes[end]) == hub_of(graph, spokes[first]))
            end++;
        match_spokes(links, spokes + first, end - first);
    }
}

/* A ring starts at its least point, and has no vertex in the middle of a straight run. */
static void add_ring(ring_list *rings, const vertex *points, const uint32_t *loop, uint32_t count) {
    uint32_t least = 0, end = rings->starts[rings->count];
    for (uint32_t k = 1; k < count; k++)
        least = precedes(widen(points[loop[k]]), widen(points[loop[least]])) ? k : least;
    for (uint32_t k = least; k < least + count; k++) {
        const uint32_t before = loop[(k + count - 1) % count], after = loop[(k + 1) % count];
        const uint32_t corner = loop[k % count];
        if (side_of(widen(points[before]), widen(points[corner]), widen(points[after])) != 0) {
            rings->vertices[end] = points[corner];
            rings->numbers[end++] = corner;
        }
    }
    rings->starts[++rings->count] = end;
}

/* Follows the links round from one edge. Whenever the path returns to a point that is on it, the
 * loop is cut off as a ring. That frees a hole from the shell that it touches. */
static void walk_from(const linker *links, uint32_t edge, ring_list *rings) {
    const edge_graph *graph = links->graph;
    uint32_t *path = links->spare, length = 0;
    while (links->next[edge] != NO_NUMBER) {
        const directed_edge step = graph->edges[edge];
        path[length++] = step.from;
        links->position[step.from] = length;
        if (links->position[step.to] != 0) {
            const uint32_t first = links->position[step.to] - 1;
            add_ring(rings, graph->points, path + first, length - first);
            while (length > first)
                links->position[path[--length]] = 0;
        }
        const uint32_t next = links->next[edge];
        links->next[edge] = NO_NUMBER;
        edge = next;
    }
}

bool link_rings(const edge_graph *graph, ring_list *rings, arena *memory) {
    const size_t count = graph->edge_count;
    *rings = (ring_list){0};
    rings->vertices = bhi_new_raw_array(memory, count, sizeof *rings->vertices);
    rings->numbers = bhi_new_raw_array(memory, count, sizeof *rings->numbers);
    rings->starts = bhi_new_array(memory, count / 3 + 1, sizeof *rings->starts);

    arena scratch = make_arena(&memory->source);
    linker links = {.graph = graph};
    links.spokes = bhi_new_raw_array(&scratch, 2 * count, sizeof *links.spokes);
    links.spare = bhi_new_raw_array(&scratch, 2 * count, sizeof *links.spare);
    links.next = bhi_new_raw_array(&scratch, count, sizeof *links.next);
    links.position = bhi_new_array(&scratch, graph->point_count, sizeof *links.position);
    const bool enough_memory = !memory->failed && !scratch.failed;
    if (enough_memory) {
        find_next_edges(&links);
        for (uint32_t edge = 0; edge < count; edge++)
            walk_from(&links, edge, rings);
    }
    bhi_release_arena(&scratch);
    return enough_memory;
}
