#include "src/shapes/chains.h"

#include "src/shapes/partition.h"
#include "src/shapes/strips.h"

/* A finished chain, with what its parent stores about it. */
typedef struct subtree {
    chain edges;
    box bounds;
    real first_y, last_y;
} subtree;

/* Gives how many of `count` items go to each child of a branch, if a leaf holds `unit` items. */
static size_t child_size(size_t count, size_t unit) {
    while (unit * CHAIN_WIDTH < count)
        unit *= CHAIN_WIDTH;
    return unit;
}

static size_t count_branches(size_t count, size_t unit) {
    if (count <= unit)
        return 0;
    const size_t size = child_size(count, unit);
    return 1 + count / size * count_branches(size, unit) + count_branches(count % size, unit);
}

void count_chains(const outline *shape, chain_counts *counts) {
    counts->branches += count_branches(shape->ring_count, 1);
    for (uint32_t ring = 0; ring < shape->ring_count; ring++) {
        counts->leaves += (ring_size(shape, ring) + CHAIN_WIDTH - 1) / CHAIN_WIDTH;
        counts->branches += count_branches(ring_size(shape, ring), CHAIN_WIDTH);
    }
}

static subtree make_branch(const subtree *children, size_t count, chain_space *space) {
    chain_branch *branch = space->branches++;
    subtree joined = {{branch, NULL}, EMPTY_BOX, children[0].first_y, children[count - 1].last_y};
    branch->count = (uint32_t)count;
    for (size_t k = 0; k < CHAIN_WIDTH; k++) {
        const subtree child = k < count ? children[k] : (subtree){.bounds = EMPTY_BOX};
        branch->min_x[k] = (real)child.bounds.min.x;
        branch->min_y[k] = (real)child.bounds.min.y;
        branch->max_x[k] = (real)child.bounds.max.x;
        branch->max_y[k] = (real)child.bounds.max.y;
        branch->first_y[k] = child.first_y;
        branch->last_y[k] = child.last_y;
        branch->children[k] = child.edges;
        joined.bounds = box_union(joined.bounds, child.bounds);
    }
    return joined;
}

static subtree make_leaf(const outline *shape, vertex_id first, size_t count, chain_space *space) {
    chain_leaf *leaf = space->leaves++;
    box bounds = EMPTY_BOX;
    leaf->first = first;
    leaf->count = (uint32_t)count;
    vertex_id at = first;
    for (size_t k = 0; k <= CHAIN_WIDTH; k++) {
        leaf->x[k] = shape->vertices[at.vertex].x;
        leaf->y[k] = shape->vertices[at.vertex].y;
        bounds = box_with(bounds, point_at(shape, at));
        at = k < count ? next_in_ring(shape, at) : at;
    }
    return (subtree){{NULL, leaf}, bounds, leaf->y[0], leaf->y[count]};
}

/* Builds the tree over `count` successive edges of one ring. */
static subtree chain_edges(const outline *shape, vertex_id first, size_t count,
                           chain_space *space) {
    if (count <= CHAIN_WIDTH)
        return make_leaf(shape, first, count, space);
    const size_t size = child_size(count, CHAIN_WIDTH);
    subtree children[CHAIN_WIDTH];
    size_t used = 0;
    for (size_t done = 0; done < count; done += size)
        children[used++] =
            chain_edges(shape, (vertex_id){first.ring, first.vertex + (uint32_t)done},
                        at_most(size, count - done), space);
    chain_branch *branch = space->branches;
    const subtree joined = make_branch(children, used, space);
    branch->ring = first.ring;
    fit_strips(branch, shape, first, count, size);
    return joined;
}

/* Builds the tree over whole rings, which are listed so that neighbours lie close together. */
static subtree chain_rings(const outline *shape, const uint32_t *rings, size_t count,
                           chain_space *space) {
    if (count == 1)
        return chain_edges(shape, (vertex_id){rings[0], shape->rings[rings[0]]},
                           ring_size(shape, rings[0]), space);
    const size_t size = child_size(count, 1);
    subtree children[CHAIN_WIDTH];
    size_t used = 0;
    for (size_t done = 0; done < count; done += size)
        children[used++] = chain_rings(shape, rings + done, at_most(size, count - done), space);
    subtree joined = make_branch(children, used, space);
    joined.last_y = joined.first_y; /* Each ring ends where it starts. */
    return joined;
}

/* Lists the rings part by part, with each shell before its holes. Both the parts and the holes of
 * each are sorted so that neighbours lie close together. */
static bool sort_by_parts(const outline *shape, const box *boxes, uint32_t *order, arena *scratch) {
    uint32_t *shells = bhi_new_array(scratch, shape->ring_count, sizeof *shells);
    size_t shell_count = 0;
    for (uint32_t ring = 0; shells && ring < shape->ring_count; ring++)
        if (shell_of(shape, ring) == ring)
            shells[shell_count++] = ring;
    if (!shells || !bhi_partition(boxes, shells, shell_count, CHAIN_WIDTH, &scratch->source))
        return false;
    for (size_t part = 0; part < shell_count; part++) {
        const uint32_t shell = shells[part], *first = order;
        for (uint32_t ring = shell; ring < shape->ring_count && shell_of(shape, ring) == shell;
             ring++)
            *order++ = ring;
        const size_t holes = (size_t)(order - first) - 1;
        if (holes > CHAIN_WIDTH &&
            !bhi_partition(boxes, order - holes, holes, CHAIN_WIDTH, &scratch->source))
            return false;
    }
    return true;
}

bool build_chains(const outline *shape, chain_space *space, const allocator *memory, chain *root) {
    if (shape->ring_count == 1) {
        *root = chain_edges(shape, first_vertex(shape), ring_size(shape, 0), space).edges;
        return true;
    }
    arena scratch = make_arena(memory);
    box *boxes = bhi_new_array(&scratch, shape->ring_count, sizeof *boxes);
    uint32_t *order = bhi_new_array(&scratch, shape->ring_count, sizeof *order);
    for (uint32_t ring = 0; !scratch.failed && ring < shape->ring_count; ring++) {
        boxes[ring] = ring_bounds(shape, ring);
        order[ring] = ring;
    }
    const bool sorted = !scratch.failed &&
                        (shape->fill == BH_NONZERO
                             ? sort_by_parts(shape, boxes, order, &scratch)
                             : bhi_partition(boxes, order, shape->ring_count, CHAIN_WIDTH, memory));
    if (sorted)
        *root = chain_rings(shape, order, shape->ring_count, space).edges;
    bhi_release_arena(&scratch);
    return sorted;
}
