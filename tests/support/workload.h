/* One large call of each kind, for the tests of threads, memory and stack. */
#ifndef BULKHIT_TESTS_WORKLOAD_H
#define BULKHIT_TESTS_WORKLOAD_H

#include "sample.h"

typedef enum entry { PAIRS, PAIR_LIST, INDEX_LIST, LOCATE, SNAP, BEST_HIT, ANY_HIT, NEAREST } entry;

/* The numbers below WORKLOAD_COUNT cover every search and hit test that takes a batch. An even one
 * has polygons, and an odd one triangles. Casts, best hits, nearest shapes and slides come last,
 * from FIRST_SLOW_WORKLOAD on, since they take far longer on hard input. */
enum { FIRST_SLOW_WORKLOAD = 16, CAST_PAIRS_WORKLOAD = 16, WORKLOAD_COUNT = 34 };

typedef struct workload {
    entry entry;
    sample *sample;
    question question;
    int64_t *shape_of; /* the shape that each query was aimed at */
    bh_indices shape_rows;
} workload;

/* A `moderate` one is quick, and the others reach the deepest of the exact arithmetic. */
workload *new_workload(size_t number, size_t queries, bool moderate);

/* A moderate one with so many queries that the library shares them among threads. */
workload *new_long_workload(size_t number);

void free_workload(workload *w);

static inline bool gives_list(const workload *w) {
    return w->entry == PAIR_LIST || w->entry == INDEX_LIST;
}

answers ask_workload(const workload *w);

/* Wipes the answers that ask_workload gave, and fills them again by one call of the library. It
 * allocates nothing itself, so a test can watch what the library does. */
void repeat_workload(const workload *w, answers *a, bh_error *error);

/* Tests each query of a workload of casts by value, against the shape that it was aimed at. */
bool cast_one_by_one(const workload *w);

enum { TOOLKIT_COLUMNS = 5 };

/* Each call of the toolkit but the one that copies, on the workload's pairs. It writes one column
 * of each into `values`, and says whether all went well. */
bool run_toolkit(const workload *w, int threads, real *values);

#endif
