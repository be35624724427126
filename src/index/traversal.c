/* The broad phase by way of the tree, which serves every kind of query. */
#include "kernels/bits.h"
#include "src/index/filtering.h"
#include "src/index/sort.h"

/* ---- Down the tree, best first ---- */

/* One query's search. Its candidates wait until there are enough to fill the lanes. */
typedef struct ranked_search {
    const search *within;
    collector *answers;
    size_t query;
    double limit;
    visit waiting[2 * FAN_OUT];
    size_t waiting_count;
} ranked_search;

static bool hand_over(ranked_search *state) {
    collector *answers = state->answers;
    const size_t count = state->waiting_count;
    state->waiting_count = 0;
    if (count > 0 && !answers->take_candidates(state->within, answers, state->waiting, count))
        return false;
    state->limit = answers->limit_of(answers, state->query);
    return true;
}

/* Gives the rank of the best shape in a node, or in a leaf slot if the level is past the last. */
static double rank_by_number(const spatial_index *index, int level, uint32_t target, bool highest) {
    double number;
    if (level == index->tree.depth)
        number = preferred_shape(&index->shapes, target, highest);
    else
        number = highest ? index->tree.ranges[level][target].highest
                         : index->tree.ranges[level][target].lowest;
    return highest ? -number : number;
}

/* Lists the children of a node that the query may meet, with their ranks, and gives their count. */
static size_t list_children(const ranked_search *state, int level, uint32_t node,
                            visit children[FAN_OUT + 1], double ranks[FAN_OUT]) {
    const search *within = state->within;
    const tree_node *nodes = within->index->tree.levels[level];
    const candidate_order order = state->answers->order;
    if (order == NEAREST_FIRST) {
        for (size_t k = 0; k < FAN_OUT; k++)
            children[k] = make_visit(state->query, (size_t)node * FAN_OUT + k);
        return within->kind->rank_children(&nodes[node], within->probes, state->query, ranks);
    }
    const visit parent = make_visit(state->query, node);
    descent step = {.nodes = nodes,
                    .probes = within->probes,
                    .next = &parent,
                    .end = &parent + 1,
                    .children = children,
                    .room = 1};
    const size_t count = within->backend->descend[within->kind->probe](&step);
    for (size_t k = 0; k < count; k++)
        ranks[k] = rank_by_number(within->index, level + 1, target_of(children[k]),
                                  order == HIGHEST_FIRST);
    return count;
}

/* The same, for those that its filter allows. */
static size_t list_allowed_children(const ranked_search *state, int level, uint32_t node,
                                    visit children[FAN_OUT + 1], double ranks[FAN_OUT]) {
    const size_t count = list_children(state, level, node, children, ranks);
    if (!state->within->filters)
        return count;
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        children[kept] = children[k];
        ranks[kept] = ranks[k];
        kept += allows_visit(state->within, level + 1, children[k]);
    }
    return kept;
}

static size_t least_ranked(const double *ranks, size_t count) {
    size_t best = 0;
    double least = ranks[0];
    for (size_t k = 1; k < count; k++) {
        best = ranks[k] < least ? k : best;
        least = lesser(ranks[k], least);
    }
    return best;
}

/* Queues the leaves that rank within the limit. By distance, nearly any candidate lowers the limit,
 * so each is handed over at once. By number, they wait until they fill half a node. */
static bool add_candidates(ranked_search *state, const visit *leaves, const double *ranks,
                           size_t leaf_count) {
    size_t count = state->waiting_count;
    for (size_t k = 0; k < leaf_count; k++) {
        state->waiting[count] = leaves[k];
        count += ranks[k] <= state->limit;
    }
    state->waiting_count = count;
    return count < (state->answers->order == NEAREST_FIRST ? 1 : FAN_OUT / 2) || hand_over(state);
}

/* This is branch and bound. As the collector lowers its limit, the worse nodes drop out, so a
 * search with a wide limit costs little more than one with a narrow limit. */
static bool descend_best_first(ranked_search *state, int level, uint32_t node) {
    visit children[FAN_OUT + 1];
    double ranks[FAN_OUT];
    const size_t child_count = list_allowed_children(state, level, node, children, ranks);
    if (child_count == 0)
        return true;

    /* The best child goes first, alone, since few of the others are left after it. */
    const bool has_leaves = level + 1 == state->within->index->tree.depth;
    const size_t best = least_ranked(ranks, child_count);
    if (!(ranks[best] <= state->limit))
        return true;
    if (!(has_leaves ? add_candidates(state, &children[best], &ranks[best], 1)
                     : descend_best_first(state, level + 1, target_of(children[best]))))
        return false;
    ranks[best] = NAN; /* This fails every comparison, so the child is not taken twice. */
    if (has_leaves)
        return add_candidates(state, children, ranks, child_count);

    keyed sorted[FAN_OUT];
    size_t count = 0;
    for (size_t k = 0; k < child_count; k++)
        if (ranks[k] <= state->limit)
            sorted[count++] = (keyed){ranks[k], target_of(children[k])};
    sort_by_key(sorted, count);
    for (size_t k = 0; k < count && sorted[k].key <= state->limit; k++)
        if (!descend_best_first(state, level + 1, (uint32_t)sorted[k].number))
            return false;
    return true;
}

NEVER_INLINE bool search_best_first(const search *within, collector *answers, size_t query) {
    ranked_search state = {within, answers, query, .limit = answers->limit_of(answers, query)};
    return descend_best_first(&state, 0, 0) && hand_over(&state);
}

/* ---- Down the tree, for a whole block ---- */

/* The visits that all the levels hold together. Half a block needs fewer. */
enum { VISIT_ROOM = 1024, HALF_VISIT_ROOM = VISIT_ROOM / 2 };

enum { CACHED_NODES = 1024 }; /* A level with more nodes than this is worth prefetching. */

/* The queries that have so many visits that they are better searched one by one, best first. */
typedef struct busy_queries {
    size_t most_visits; /* On one level. */
    int first_level;    /* Visits above this one do not count. */
    uint8_t bits[MASK_BYTES(BLOCK_QUERIES)];
} busy_queries;

/* Marks the queries that are busy, drops their visits, and gives the number left. The visits are in
 * order of query, so a sample finds the long runs, and only the first query can have been marked
 * before. */
static size_t drop_busy_queries(busy_queries *busy, int level, visit *visits, size_t count) {
    const size_t step = busy->most_visits;
    bool any = count > 0 && bit_at(busy->bits, query_of(visits[0]));
    for (size_t i = step; level >= busy->first_level && i < count; i += step) {
        if (query_of(visits[i]) == query_of(visits[i - step])) {
            put_bit(busy->bits, query_of(visits[i]), true);
            any = true;
        }
    }
    if (!any)
        return count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        visits[kept] = visits[i];
        kept += !bit_at(busy->bits, query_of(visits[i]));
    }
    return kept;
}

/* What a search of a block knows on every level. `busy` may be null. */
typedef struct block_search {
    const search *within;
    collector *answers;
    busy_queries *busy;
    const visit *stack_end;
} block_search;

_Static_assert(HALF_VISIT_ROOM / MAX_DEPTH > 2 * FAN_OUT, "every level has room for a step");

/* This goes breadth first while the visits fit in their level's share of the stack, so that their
 * cache misses overlap. When that is full, it finishes those visits before it goes on.
 *
 * The stack is free from `children` on. The levels that are left share that evenly, and what one
 * does not use goes to those below it. */
static bool descend_together(const block_search *state, int level, const visit *visits,
                             size_t count, visit *children) {
    const search *within = state->within;
    const box_tree *tree = &within->index->tree;
    if (level == tree->depth)
        return state->answers->take_candidates(within, state->answers, visits, count);
    const unsigned share =
        (unsigned)(state->stack_end - children) / (unsigned)(tree->depth - level);
    descent step = {.nodes = tree->levels[level],
                    .prefetch = tree->level_sizes[level] > CACHED_NODES,
                    .probes = within->probes,
                    .next = visits,
                    .end = visits + count,
                    .children = children,
                    .room = at_most(share, MAX_VISITS) - FAN_OUT,
                    .to_leaves = level + 1 == tree->depth};
    while (step.next < step.end) {
        size_t found = within->backend->descend[within->kind->probe](&step);
        if (tree->slabs && step.to_leaves)
            found = keep_within_slabs(tree->slabs, within->kind->probe, within->probes, children,
                                      found);
        found = keep_allowed(within, level + 1, children, found);
        if (state->busy)
            found = drop_busy_queries(state->busy, level + 1, children, found);
        if (found > 0 && !descend_together(state, level + 1, children, found, children + found))
            return false;
    }
    return true;
}

static NEVER_INLINE bool descend_block(const search *within, collector *answers, const visit *roots,
                                       size_t count, busy_queries *busy) {
    visit stack[VISIT_ROOM];
    const block_search state = {within, answers, busy, stack + VISIT_ROOM};
    return descend_together(&state, 0, roots, count, stack);
}

static NEVER_INLINE bool descend_half_block(const search *within, collector *answers,
                                            const visit *roots, size_t count, busy_queries *busy) {
    visit stack[HALF_VISIT_ROOM];
    const block_search state = {within, answers, busy, stack + HALF_VISIT_ROOM};
    return descend_together(&state, 0, roots, count, stack);
}

/* Starts with no query marked, and sets how many visits make one busy.
 *
 * Going best first pays once the collector's limit rules out nodes. For the nearest shape, nearly
 * any candidate does that. For the lowest, the highest or a cast's first, only a hit does, so it
 * takes more visits. Among slender leaves, a query visits many nodes and hits little, so only its
 * candidates count. */
static busy_queries begin_busy_queries(const search *within, candidate_order order) {
    enum { BUSY_BY_DISTANCE = 12, BUSY_VISITS = 32 };
    const box_tree *tree = &within->index->tree;
    const bool by_distance = order == NEAREST_FIRST && within->kind->probe != SEGMENT_PROBE;
    return (busy_queries){.most_visits = by_distance ? BUSY_BY_DISTANCE : BUSY_VISITS,
                          .first_level = tree->slabs ? tree->depth : 0};
}

bool search_with_probes(const search *within, collector *answers, const visit *roots,
                        size_t count) {
    if (answers->order == BY_QUERY)
        return descend_block(within, answers, roots, count, NULL);
    busy_queries busy = begin_busy_queries(within, answers->order);
    /* Going best first may skip an outlier whose rounded value would win. Whether a query proves
     * busy depends on its row, and its answer must not, so all such queries go that way. */
    if (answers->order == NEAREST_FIRST && answers->value_count > 0 &&
        within->index->tree.extent.has_outliers)
        for (size_t i = 0; i < count; i++)
            put_bit(busy.bits, query_of(roots[i]), true);
    else if (!(count > BLOCK_QUERIES / 2 ? descend_block : descend_half_block)(within, answers,
                                                                               roots, count, &busy))
        return false;
    for (set_bits left = set_bits_of(busy.bits, BLOCK_QUERIES); next_bit(&left);)
        if (!search_best_first(within, answers, left.row))
            return false;
    return true;
}

static bool search_with_room(const search *queries, void *probes, collector *answers,
                             const visit *roots, size_t count) {
    search within = *queries;
    within.probes = probes;
    make_probes(&within, roots, count);
    return search_with_probes(&within, answers, roots, count);
}

/* These are two functions so that points and circles do not pay for the stack of the larger probes.
 */
static NEVER_INLINE bool search_with_large_probes(const search *within, collector *answers,
                                                  const visit *roots, size_t count) {
    any_probe probes[BLOCK_QUERIES];
    return search_with_room(within, probes, answers, roots, count);
}

static NEVER_INLINE bool search_with_small_probes(const search *within, collector *answers,
                                                  const visit *roots, size_t count) {
    circle_probe probes[BLOCK_QUERIES];
    return search_with_room(within, probes, answers, roots, count);
}

bool search_tree(const search *within, collector *answers, const visit *roots, size_t count) {
    const probe_kind probe = within->kind->probe;
    return probe == POINT_PROBE || probe == CIRCLE_PROBE
               ? search_with_small_probes(within, answers, roots, count)
               : search_with_large_probes(within, answers, roots, count);
}
