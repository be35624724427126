#include "src/shapes/prepare.h"

#include "src/shapes/chains.h"
#include "src/shapes/core.h"
#include "src/shapes/edges.h"
#include "src/shapes/plain_fill.h"
#include "src/shapes/raster.h"

/* All the polygons of a set share a few arrays. These are their sizes. */
typedef struct array_sizes {
    size_t sides, aids, edges, cells;
    chain_counts chains;
} array_sizes;

/* The unused rest of each. */
typedef struct array_space {
    convex_side *sides;
    polygon_aids *aids;
    polygon_edge *edges;
    uint8_t *cells;
    chain_space chains;
} array_space;

static void add_needs(const outline *shape, array_sizes *sizes) {
    if (has_sides(shape)) {
        sizes->sides += room_for_sides(shape);
        return;
    }
    sizes->aids++;
    sizes->sides += room_for_core(shape);
    sizes->edges += room_for_edges(shape);
    /* With 32-bit sizes the sum could wrap. It stops at SIZE_MAX, which no allocation grants. */
    sizes->cells += at_most(count_raster_cells(shape), SIZE_MAX - sizes->cells);
    count_chains(shape, &sizes->chains);
}

static bool prepare_polygon(polygon *target, array_space *space, const allocator *memory) {
    const outline shape = target->outline;
    start_polygon(&shape, &space->sides, target);
    if (has_sides(&shape))
        return true;
    polygon_aids *aids = space->aids++;
    target->aids = aids;
    target->edges = space->edges;
    if (!has_chains(target))
        return true;
    if (!build_chains(&shape, &space->chains, memory, &aids->root))
        return false;
    if (fills_as_even_odd(target))
        target->outline.fill = BH_EVEN_ODD;
    aids->core = write_core(target, space->sides);
    space->sides += room_for_core(&shape);
    target->edge_count = write_edges(&target->outline, space->edges);
    space->edges += room_for_edges(&shape);
    uint8_t *cells = space->cells;
    space->cells += count_raster_cells(&shape);
    return build_raster(target, cells, memory, &aids->raster);
}

bool prepare_polygons(polygon *polygons, size_t count, arena *owner) {
    array_sizes sizes = {0};
    for (size_t i = 0; i < count; i++)
        add_needs(&polygons[i].outline, &sizes);
    /* Kernels read on past the last polygon's sides, edges and cells. */
    sizes.sides += MAX_SIDES + 1;
    sizes.edges += sizes.aids > 0 ? MAX_OWN_EDGES + 1 : 0;
    sizes.cells += sizes.cells > 0 ? at_most(CELLS_AT_ONCE - 1, SIZE_MAX - sizes.cells) : 0;

    array_space space;
    space.sides = bhi_new_array(owner, sizes.sides, sizeof *space.sides);
    space.aids = bhi_new_array(owner, sizes.aids, sizeof *space.aids);
    space.edges = bhi_new_array(owner, sizes.edges, sizeof *space.edges);
    space.cells = bhi_new_array(owner, sizes.cells, 1);
    space.chains.leaves = bhi_new_array(owner, sizes.chains.leaves, sizeof(chain_leaf));
    space.chains.branches = bhi_new_array(owner, sizes.chains.branches, sizeof(chain_branch));
    bool prepared = !owner->failed;
    for (size_t i = 0; prepared && i < count; i++)
        prepared = prepare_polygon(&polygons[i], &space, &owner->source);
    return prepared;
}
