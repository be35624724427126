/* Every search of an index goes the same way:
 *
 *     a block of queries -> find_candidates -> test_candidates -> a collector
 *                           (broad phase)      (narrow phase)
 *
 * The collector picks the order of the candidates. It may stop the search, or shrink it. */
#ifndef SRC_INDEX_SEARCH_H
#define SRC_INDEX_SEARCH_H

#include "src/batch/stage.h"
#include "src/index/index.h"

enum {
    BLOCK_QUERIES = 128,    /* So many are searched together, so that their cache misses overlap. */
    MAX_VISITS = 512,       /* The most that are handed to a collector at once. */
    QUERIES_PER_TASK = 2048 /* So many are worth handing to another thread. */
};

/* The filters of a block's queries. */
typedef struct block_filters {
    uint64_t masks[BLOCK_QUERIES];
    uint32_t ignored[BLOCK_QUERIES]; /* A shape, or NO_SHAPE. */
} block_filters;

/* What both phases need to know. The queries of its visits are rows of `columns` and `probes`. */
typedef struct search {
    const spatial_index *index;
    const kernels *backend;
    const query_kind *kind;
    bh_boundary boundary;
    real margin;
    bool skip_start_hits;
    const real *columns[MAX_QUERY_COLUMNS];
    const placed_polygon *shapes; /* The queries, if they are shapes. Otherwise null. */
    bool has_container_queries;   /* Some of those may be containers. */
    void *probes; /* One for each query, of the kind's own type. Only the tree needs them. */
    const block_filters *filters; /* This may be null. See filtering.h. */
} search;

/* With BY_QUERY, all the candidates of a query come before those of the next, and none comes twice.
 *
 * The others are for a collector that keeps only the best hit, and say which that is. A query with
 * few candidates gets them in any order. One with many gets the best first, and none that ranks
 * past its limit. */
typedef enum candidate_order {
    BY_QUERY,
    LOWEST_FIRST,  /* The rank is the number of a shape. */
    HIGHEST_FIRST, /* The rank is minus that number. */
    NEAREST_FIRST  /* The rank is a squared distance, or for a cast a fraction of its probe. */
} candidate_order;

typedef struct collector collector;

/* Each of these gives false to stop the search. The hits come as a tested tile, with the candidate
 * of each of its rows. Only the tile's count, hits and values may be read. */
typedef bool candidate_sink(const search *within, collector *answers, const visit *candidates,
                            size_t count);
typedef bool hit_sink(collector *answers, const visit *candidates, const tile *tested);

struct collector {
    candidate_order order;

    /* Gives the greatest rank that could still improve a query's answer. BY_QUERY needs none. */
    double (*limit_of)(const collector *answers, size_t query);

    /* This is test_candidates, unless the collector must first sort or filter them. */
    candidate_sink *take_candidates;

    size_t value_count; /* How many of a tile's values the narrow phase computes, or 0. */
    hit_sink *take_hits;
    void *state;
};

/* The memory for one block after another of a batch's queries. It needs no zeroing. */
typedef struct query_block {
    stager stage;
    search within;
    visit roots[BLOCK_QUERIES]; /* A visit to the root for each valid query. */
    size_t root_count;
    const query_filter *filter;
    block_filters filters;
} query_block;

/* `space` has room for each column of the queries, with `rows` in each. No block may have more. */
static inline void begin_blocks(query_block *block, const spatial_index *index, const batch *work,
                                real *space, size_t rows) {
    const call *current = work->call;
    block->stage = (stager){&work->queries, work->kind->column_count, space, rows, 0};
    block->within = (search){index,
                             current->backend,
                             work->kind,
                             current->boundary,
                             current->margin,
                             current->skip_start_hits,
                             .filters = work->filter.given ? &block->filters : NULL};
    block->filter = &work->filter;
}

/* The same as stage_view for one row, without the costs that only pay for many. */
static inline bool stage_one_query(query_block *block, size_t position) {
    const view *from = block->stage.from;
    const size_t row = row_of(from, position);
    for (size_t k = 0; row < from->count && k < block->stage.width; k++) {
        const real value = value_at(from->columns[k], row);
        real *rows = staged_column(&block->stage, k);
        for (size_t i = 0; i < GROUP; i++)
            rows[i] = value;
        block->within.columns[k] = rows;
    }
    return row < from->count;
}

/* Puts one row of the caller's filter at a query's place in the block. */
static inline void stage_filter(query_block *block, size_t query, size_t row) {
    const query_filter *from = block->filter;
    const int64_t ignored = ignored_at(from, row);
    block->filters.masks[query] = layers_at(from->mask, row);
    block->filters.ignored[query] = in_range(ignored, NO_SHAPE) ? (uint32_t)ignored : NO_SHAPE;
}

/* Stages the queries from `first` on, and lists the valid ones. False if a row is out of range. */
static inline bool load_block(query_block *block, size_t first, size_t count) {
    search *within = &block->within;
    if (count == 1 ? !stage_one_query(block, first)
                   : !stage_view(&block->stage, within->backend, first, count, within->columns))
        return false;
    for (size_t i = 0; within->filters && i < count; i++) {
        const size_t row = row_of(block->stage.from, first + i);
        if (row >= block->stage.from->count)
            return false;
        stage_filter(block, i, row);
    }
    block->root_count = within->kind->list_valid(within->columns, count, block->roots);
    return true;
}

#define search_tree TYPED(bhi_search_tree)
#define search_with_probes TYPED(bhi_search_with_probes)
#define search_best_first TYPED(bhi_search_best_first)
#define look_up_points TYPED(bhi_look_up_points)
#define offer_containers TYPED(bhi_offer_containers)
#define find_containers_and_leaves TYPED(bhi_find_containers_and_leaves)
#define test_candidates TYPED(bhi_test_candidates)
#define test_shapes TYPED(bhi_test_shapes)

/* All of these give false if the collector stopped them.
 *
 * The broad phase takes up to BLOCK_QUERIES visits to the root. It hands the collector a visit to
 * every leaf slot whose shape the query may hit. */
bool search_tree(const search *within, collector *answers, const visit *roots, size_t count);
bool look_up_points(const search *within, collector *answers, const visit *roots, size_t count);

/* These two are search_tree for a caller that has made the probes. The second takes one query. */
bool search_with_probes(const search *within, collector *answers, const visit *roots, size_t count);
bool search_best_first(const search *within, collector *answers, size_t query);

/* Makes the probes of some queries, in the room that within->probes points to. */
static inline void make_probes(const search *within, const visit *roots, size_t count) {
    within->kind->make_probes(within->columns, within->margin, &within->index->tree.extent, roots,
                              count, within->probes);
}

static inline bool find_leaves(const search *within, collector *answers, const visit *roots,
                               size_t count) {
    return within->kind->probe == POINT_PROBE && within->index->grids.root.kind == GRID
               ? look_up_points(within, answers, roots, count)
               : search_tree(within, answers, roots, count);
}

/* None of the above finds containers. A caller of those offers them first, which hands the
 * collector a visit to each for each query, in no order. */
bool offer_containers(const search *within, collector *answers, const visit *roots, size_t count);
bool find_containers_and_leaves(const search *within, collector *answers, const visit *roots,
                                size_t count);

/* This is the whole broad phase. */
static inline bool find_candidates(const search *within, collector *answers, const visit *roots,
                                   size_t count) {
    return has_containers(&within->index->shapes)
               ? find_containers_and_leaves(within, answers, roots, count)
               : find_leaves(within, answers, roots, count);
}

/* The narrow phase tests such visits exactly, and hands the collector the hits. */
bool test_candidates(const search *within, collector *answers, const visit *candidates,
                     size_t count);

/* This is the same, for visits whose targets are the numbers of shapes. */
bool test_shapes(const search *within, collector *answers, const visit *candidates, size_t count);

#endif
