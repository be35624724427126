/* Taking a block of points through the nested grids, a level at a time, so that their cache misses
 * overlap and no branch depends on any one point. */
#include "src/index/walk.h"

/* Leaves the cell of each root's point in `found`. */
static void find_cells(const cell_index *cells, const query_block *block, cell *found) {
    point at[BLOCK_QUERIES];
    uint8_t open[BLOCK_QUERIES];
    size_t open_count = 0;
    for (size_t i = 0; i < block->root_count; i++) {
        const uint32_t query = query_of(block->roots[i]);
        at[i] = into_root(cells, (point){block->columns[X][query], block->columns[Y][query]});
        const double low = lesser(at[i].x, at[i].y), high = greater(at[i].x, at[i].y);
        const bool within = (low >= 0) & (high < 1);
        found[i] = within ? cells->root : (cell){0};
        open[open_count] = (uint8_t)i;
        open_count += within;
    }
    while (open_count > 0) {
        const size_t count = open_count;
        for (size_t k = 0; k < count; k++)
            found[open[k]] = into_cell(cells->words, found[open[k]], &at[open[k]]);
        open_count = 0;
        for (size_t k = 0; k < count; k++) {
            const uint8_t i = open[open_count] = open[k];
            open_count += found[i].rows != 0;
        }
    }
}

void look_up_points(const walker *walk) {
    const query_block *block = walk->block;
    const cell_index *cells = &walk->index->cells;
    if (cells->root.rows == 0) {
        walk_tree(walk, 0, block->roots, block->root_count);
        return;
    }
    cell found[BLOCK_QUERIES];
    find_cells(cells, block, found);
    for (size_t i = 0; i < block->root_count; i++)
        touch(cells->words + found[i].first);

    visit candidates[MAX_VISITS], crowded[BLOCK_QUERIES];
    size_t count = 0, crowded_count = 0;
    for (size_t i = 0; i < block->root_count; i++) {
        const visit root = block->roots[i];
        const uint32_t *places = cells->words + found[i].first;
        const size_t length = found[i].count;
        if (length == CROWDED) {
            crowded[crowded_count++] = root;
            continue;
        }
        if (count + length + READ_AHEAD > MAX_VISITS) {
            walk->sink(walk->context, candidates, count);
            count = 0;
        }
        size_t k = 0;
        do {
            for (size_t n = 0; n < READ_AHEAD; n++, k++)
                candidates[count + k] = root + places[k];
        } while (k < length);
        count += length;
    }
    if (count > 0)
        walk->sink(walk->context, candidates, count);
    walk_tree(walk, 0, crowded, crowded_count);
}
