#include "src/index/walk.h"

#include "src/runtime/status.h"

bh_status check_search(const spatial_index *index, const bh_options *options, purpose use,
                       batch *search, bh_error *error) {
    if (!index)
        return FAIL(error, BH_ERROR_ARGUMENT, "index is null");
    *search = (batch){.circles = use == FOR_CIRCLES,
                      .shapes = {.rows.count = index->count, .polygons = index->polygons}};
    for (size_t k = 0; index->triangles && k < 6; k++)
        search->shapes.rows.columns[k] =
            (column){(const char *)index->triangles + k * sizeof(real), sizeof(placed_triangle)};
    return check_options(options, use, &search->options, error);
}

bool load_block(query_block *block, const batch *search, size_t first, size_t count) {
    if (!stage_view(&block->stage, search->options.backend, first, count, block->columns))
        return false;
    const real *x = block->columns[X], *y = block->columns[Y], *radii = block->columns[RADIUS];
    const real margin = search->options.margin;
    size_t valid = 0;
    for (size_t query = 0; query < count; query++) {
        const real radius = radii ? radii[query] : 0;
        block->probes[query] = make_probe(x[query], y[query], radius + margin);
        block->roots[valid] = make_visit(query, 0);
        valid += is_finite((point){x[query], y[query]}) && radius >= 0 && radius <= REAL_MAX;
    }
    block->root_count = valid;
    return true;
}

enum { NEAR_NODES = 1024 };

/* Breadth first while the visits fit, so that their cache misses overlap; otherwise depth first. */
bool walk_tree(const walker *walk, int level, const visit *visits, size_t count) {
    if (level == walk->index->depth)
        return walk->sink(walk->context, visits, count);
    visit children[MAX_VISITS];
    descent step = {.nodes = walk->index->levels[level],
                    .probes = walk->block->probes,
                    .has_radius = walk->block->columns[RADIUS] != NULL,
                    .far = (uint64_t)walk->index->count >> 4 * (walk->index->depth - level) >
                           NEAR_NODES,
                    .next = visits,
                    .end = visits + count,
                    .children = children,
                    .room = MAX_VISITS - FAN_OUT};
    while (step.next < step.end) {
        const size_t found = walk->backend->descend(&step);
        if (found > 0 && !walk_tree(walk, level + 1, children, found))
            return false;
    }
    return true;
}

/* One half of each visit, as a row list. */
static void list_rows(view *rows, const visit *pairs, size_t half, size_t count) {
    rows->listed = true;
    rows->length = count;
    rows->rows =
        (index_column){(const char *)pairs + half * sizeof(uint32_t), sizeof(visit), count, false};
}

batch pair_up(const batch *search, const real *const queries[3], const visit *pairs, size_t count) {
    batch work = {
        search->options, search->shapes, {.count = BLOCK_QUERIES}, queries[RADIUS] != NULL, count};
    for (size_t k = 0; k < 3; k++)
        work.queries.columns[k] = (column){(const char *)queries[k], sizeof(real)};
    list_rows(&work.shapes.rows, pairs, 0, count);
    list_rows(&work.queries, pairs, 1, count);
    return work;
}
