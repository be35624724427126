/* One hit for each query: a cast's first, a circle's deepest, or any at all. */
#ifndef SRC_INDEX_BEST_HITS_H
#define SRC_INDEX_BEST_HITS_H

#include "src/index/best_search.h"

#define find_best_hits TYPED(bhi_find_best_hits)
#define begin_best_search TYPED(bhi_begin_best_search)
#define search_best_hits TYPED(bhi_search_best_hits)

bh_status find_best_hits(const spatial_index *index, const batch *work,
                         const TYPED(bh_best_hits) *out, const outputs *wanted);

/* These are its steps, for a caller that makes up its own queries. `columns` has BEST_QUERIES rows
 * for each of theirs. With no values, any hit will do. */
void begin_best_search(best_search *state, const spatial_index *index, const batch *work,
                       real *columns, size_t value_count);

/* Searches for a loaded block of `count` queries. It leaves the values of a miss alone. */
void search_best_hits(best_search *state, size_t count);

#endif
