/* From a block of queries to candidate pairs, and from candidates to a batch. */
#ifndef SRC_INDEX_WALK_H
#define SRC_INDEX_WALK_H

#include "src/index/index.h"

enum {
    BLOCK_QUERIES = 128,
    MAX_VISITS = 512,  /* held for one level, and so the most candidates that come at once */
    INDEX_GRAIN = 2048 /* queries that are worth handing to another thread */
};

/* Some queries, staged, and as the tree sees them. */
typedef struct query_block {
    tile_column space[3];
    stager stage;
    const real *columns[3];
    probe probes[BLOCK_QUERIES];
    visit roots[BLOCK_QUERIES]; /* of the queries that can hit anything */
    size_t root_count;
} query_block;

/* Takes candidates, ascending by query, whose nodes are places in index->order. False stops. */
typedef bool candidate_sink(void *context, const visit *candidates, size_t count);

typedef struct walker {
    const spatial_index *index;
    const kernels *backend;
    const query_block *block;
    candidate_sink *sink;
    void *context;
} walker;

/* Brings memory into the cache. A CPU may drop a burst of prefetches, but not of loads. */
static inline void touch(const void *memory) { (void)*(const volatile char *)memory; }

#define look_up_points TYPED(bhi_look_up_points)
#define check_search TYPED(bhi_check_search)
#define load_block TYPED(bhi_load_block)
#define walk_tree TYPED(bhi_walk_tree)
#define pair_up TYPED(bhi_pair_up)

/* Fills in `search`, but for its queries and their count. Its shapes are those of the index. */
bh_status check_search(const spatial_index *index, const bh_options *options, purpose use,
                       batch *search, bh_error *error);

static inline void begin_blocks(query_block *block, const batch *search) {
    block->stage = (stager){&search->queries, search->circles ? 3 : 2, block->space, 0};
    block->columns[RADIUS] = NULL;
}

/* False if a row is out of range. */
bool load_block(query_block *block, const batch *search, size_t first, size_t count);

/* Walks down from visits to the nodes of a level. False if the sink stopped it. */
bool walk_tree(const walker *walk, int level, const visit *visits, size_t count);

/* Gives the sink all the candidates of a block of points, in no order. It must not stop. */
void look_up_points(const walker *walk);

/* The batch that tests pairs, given as visits of rows of `queries` to rows of the index's shapes.
 */
batch pair_up(const batch *search, const real *const queries[3], const visit *pairs, size_t count);

#endif
