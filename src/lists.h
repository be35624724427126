/* Results of unknown size: filling the caller's list, in order, from where it left off. */
#ifndef SRC_LISTS_H
#define SRC_LISTS_H

#include "src/batch.h"

/* Everything before this query and shape has been listed. */
typedef struct position {
    size_t query, shape;
    bool crowded; /* the query is known to meet a good part of all shapes */
} position;

typedef struct hit_list {
    size_t capacity, count;
    int64_t *query, *shape;
    outputs values;
    position next;
} hit_list;

/* Appends hits from list->next up to query `end`. Gives BH_OK, BH_MORE when one does not fit (and
 * then list->next is that hit), or BH_ERROR_RANGE. */
typedef bh_status list_filler(const void *job, size_t end, hit_list *list);

/* Appends the hit in a row of a tile. False if there is no room. */
static inline bool append_hit(hit_list *list, size_t query, size_t shape, const tile *pairs,
                              size_t row) {
    const size_t at = list->count;
    if (at == list->capacity) {
        list->next.crowded = list->next.crowded && list->next.query == query;
        list->next.query = query;
        list->next.shape = shape;
        return false;
    }
    put_index(list->query, at, (int64_t)query);
    put_index(list->shape, at, (int64_t)shape);
    for (size_t k = 0; k < list->values.width; k++)
        put_real(list->values.columns[k], at, pairs->values[k][row]);
    list->count++;
    return true;
}

#define run_list TYPED(bhi_run_list)

/* Checks the caller's list, and fills it, on threads that take `grain` queries at a time. */
bh_status run_list(const batch *work, size_t grain, list_filler *fill, const void *job,
                   TYPED(bh_hit_list) *given, bh_error *error);

#endif
