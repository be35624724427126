/* The way of a batch: stage a tile, run the kernels on it, and leave the answers to be emitted. */
#ifndef SRC_BATCH_H
#define SRC_BATCH_H

#include "kernels/bits.h"
#include "src/options.h"
#include "src/stage.h"

/* A checked call. */
typedef struct batch {
    settings options;
    shape_view shapes;
    view queries;
    bool circles;
    size_t count;
} batch;

/* The real columns that a caller asked for: weights or contacts, in the order of a tile's values.
 */
typedef struct outputs {
    real *columns[MAX_VALUES];
    size_t width; /* how many the kernels compute for that: 3, 5, or none */
} outputs;

/* All the memory that one thread needs for a batch. */
typedef struct workspace {
    tile_column query_space[3], pose_space[4], local[2], values[MAX_VALUES];
    shape_stager shapes;
    stager queries, poses;
    const batch *work;
    uint8_t hits[MASK_BYTES(LONG_TILE_ROWS)];
} workspace;

#define check_outputs TYPED(bhi_check_outputs)
#define begin_batch TYPED(bhi_begin_batch)
#define tile_rows_for TYPED(bhi_tile_rows_for)
#define run_tile TYPED(bhi_run_tile)
#define explain_range TYPED(bhi_explain_range)

bh_status check_outputs(const batch *work, real *const weights[3],
                        const TYPED(bh_contacts) *contacts, outputs *checked, bh_error *error);

void begin_batch(workspace *space, const batch *work);

/* The most rows that a tile of this batch can have. */
size_t tile_rows_for(const batch *work, const outputs *wanted);

/* Whole groups if there are any, which need no copy; the tail comes alone. */
static inline size_t next_tile(size_t remaining, size_t most) {
    if (remaining >= most)
        return most;
    return remaining > GROUP ? remaining / GROUP * GROUP : remaining;
}

/* A tile that leaves `width` values for each of its hits in the workspace. */
static inline tile tile_for_hits(workspace *space, size_t width, size_t count) {
    tile pairs = {.count = count, .skip_misses = true};
    for (size_t k = 0; k < width; k++)
        pairs.values[k] = space->values[k].rows;
    return pairs;
}

/* Tests the pairs from `first` on. The caller sets the tile's count, values and skip_misses; the
 * rest is zero, or as this left it. False if an index is out of range. */
bool run_tile(workspace *space, size_t first, tile *pairs);

/* After run_tile has failed: finds that index. */
bh_status explain_range(const batch *work, bh_error *error);

#endif
