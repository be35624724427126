/* The broad phase for containers. One can be hit anywhere, so it is a candidate for every query. */
#include "src/index/filtering.h"

/* Each container takes all the queries in turn, so that a tile's rows share their polygon. */
NEVER_INLINE bool offer_containers(const search *within, collector *answers, const visit *roots,
                                   size_t count) {
    const slot_run containers = within->index->shapes.containers;
    visit candidates[BLOCK_QUERIES];
    for (uint32_t slot = containers.first; slot < containers.end; slot++) {
        for (size_t i = 0; i < count; i++)
            candidates[i] = roots[i] + slot;
        if (!offer_allowed(within, answers, candidates, count))
            return false;
    }
    return true;
}

/* ---- In order of query ---- */

/* This stands between the search for leaves and a collector, and slips in the containers. */
typedef struct merger {
    collector *answers;
    const visit *next, *end; /* The roots that have yet to get their containers. */
} merger;

static bool offer_containers_up_to(const search *within, merger *state, size_t last_query) {
    const slot_run containers = within->index->shapes.containers;
    /* With one container, any number of queries at once are in order. */
    const size_t most = containers.end - containers.first == 1 ? BLOCK_QUERIES : 1;
    for (;;) {
        const visit *first = state->next,
                    *end = first + at_most((size_t)(state->end - first), most);
        while (state->next < end && query_of(*state->next) <= last_query)
            state->next++;
        if (state->next == first)
            return true;
        if (!offer_containers(within, state->answers, first, (size_t)(state->next - first)))
            return false;
    }
}

static bool merge_leaves(const search *within, collector *merging, const visit *leaves,
                         size_t count) {
    merger *state = merging->state;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const size_t query = query_of(leaves[first]);
        while (end < count && query_of(leaves[end]) == query)
            end++;
        if (!offer_containers_up_to(within, state, query) ||
            !state->answers->take_candidates(within, state->answers, leaves + first, end - first))
            return false;
    }
    return true;
}

bool find_containers_and_leaves(const search *within, collector *answers, const visit *roots,
                                size_t count) {
    const bool is_alone = has_only_containers(within->index);
    if (answers->order != BY_QUERY)
        return offer_containers(within, answers, roots, count) &&
               (is_alone || find_leaves(within, answers, roots, count));
    merger state = {answers, roots, roots + count};
    collector merging = {BY_QUERY, .take_candidates = merge_leaves, .state = &state};
    return (is_alone || find_leaves(within, &merging, roots, count)) &&
           offer_containers_up_to(within, &state, SIZE_MAX);
}
