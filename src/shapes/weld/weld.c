#include "src/shapes/weld/weld.h"

#include "src/shapes/weld/steps.h"

static bh_status weld(const batch *work, bool container, arena *memory, polygon_set **created) {
    const call *current = work->call;
    edge_graph graph;
    TRY(gather_edges(work, &graph, memory));

    ring_list rings;
    segment_list segments;
    if (!cancel_twins(&graph, current->memory) ||
        !reserve_segments(&segments, graph.points, graph.edge_count, memory))
        return OUT_OF_MEMORY(current->error);
    cancel_shared_stretches(&graph, &segments);
    if (!link_rings(&graph, &rings, memory))
        return OUT_OF_MEMORY(current->error);
    return create_parts(current, &rings, &segments, container, created);
}

bh_status weld_shapes(const batch *work, bool container, polygon_set **created) {
    arena memory = make_arena(work->call->memory);
    const bh_status status = weld(work, container, &memory, created);
    bhi_release_arena(&memory);
    return status;
}
