/* Skipping the shapes that a query's filter rules out, and the nodes that hold only such shapes. */
#ifndef SRC_INDEX_FILTERING_H
#define SRC_INDEX_FILTERING_H

#include "src/index/search.h"

static inline uint32_t ignored_by(const search *within, size_t query) {
    return within->filters ? within->filters->ignored[query] : NO_SHAPE;
}

/* Whether a query may be tested against a shape. */
static inline bool allows_shape(const search *within, size_t query, uint32_t shape) {
    const uint64_t mask = within->filters ? within->filters->masks[query] : ALL_LAYERS;
    return (layers_of(&within->index->shapes, shape) & mask) && shape != ignored_by(within, query);
}

/* Whether a visit can lead to a shape that its query may be tested against. Its target is a node on
 * this level, or a leaf slot if the level is the tree's depth. within->filters must not be null. */
static inline bool allows_visit(const search *within, int level, visit to) {
    const spatial_index *index = within->index;
    const uint64_t mask = within->filters->masks[query_of(to)];
    if (level < index->tree.depth)
        return !index->tree.layers[level] || (index->tree.layers[level][target_of(to)] & mask);
    const uint32_t shape = first_shape_in(&index->shapes, target_of(to));
    const bool is_ignored = shape == within->filters->ignored[query_of(to)] &&
                            duplicate_after(&index->shapes, shape) == NO_SHAPE;
    return ((layers_of(&index->shapes, shape) & mask) != 0) & !is_ignored;
}

/* Keeps the visits that are allowed, and gives their count. */
static inline size_t keep_allowed(const search *within, int level, visit *visits, size_t count) {
    if (!within->filters)
        return count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        visits[kept] = visits[i];
        kept += allows_visit(within, level, visits[i]);
    }
    return kept;
}

/* Hands a collector the candidates that are allowed. False if it stops the search. */
static inline bool offer_allowed(const search *within, collector *answers, visit *candidates,
                                 size_t count) {
    count = keep_allowed(within, within->index->tree.depth, candidates, count);
    return count == 0 || answers->take_candidates(within, answers, candidates, count);
}

/* Duplicates share a leaf slot. Of the shapes in a candidate's slot, this gives the lowest, or the
 * highest, that the query does not ignore. There is one, since allows_visit has passed it. */
static inline uint32_t shape_for(const search *within, visit candidate, bool highest) {
    const shape_store *shapes = &within->index->shapes;
    const uint32_t preferred = preferred_shape(shapes, target_of(candidate), highest);
    if (LIKELY(!shapes->next_duplicate) || preferred != ignored_by(within, query_of(candidate)))
        return preferred;
    if (!highest)
        return duplicate_after(shapes, preferred);
    uint32_t shape = first_shape_in(shapes, target_of(candidate));
    while (duplicate_after(shapes, shape) != preferred)
        shape = duplicate_after(shapes, shape);
    return shape;
}

#endif
