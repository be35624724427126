/* Holds the library to the contract, on every available backend and under every rule.
 *
 * A judge returns null, or a message about the first fault that has all it takes to reproduce it.
 * Nothing here needs a test framework, so the fuzz targets and the soak use it too. */
#ifndef BULKHIT_TESTS_JUDGE_H
#define BULKHIT_TESTS_JUDGE_H

#include "sample.h"

/* The next available backend, starting from 0; 0 after the last. */
bh_backend next_backend(bh_backend backend);

/* The rules that a question may have are those from 0 to this. */
bh_boundary last_rule(const question *q);

/* Every output of the pair tests, dense and listed, against the oracle. The question has packed
 * queries and no poses, and row lists only of packed int64_t. */
const char *judge_pairs(question q, const oracle_shape *shapes);
const char *judge_batch(const batch *b);

/* The vector backends against the scalar one, under the question's own rule. Needs no oracle. */
const char *judge_agreement(const batch *b);

/* The calls by value against the batch, under the same conditions. */
const char *judge_direct(const batch *b);

/* The index against testing all pairs: lists and, for points, lowest and highest locations. */
const char *judge_index(const sample *s, bool circles, double margin);

/* Every query against every shape, by the oracle. */
const char *judge_all_pairs(const sample *s, bool circles);

/* The same two for the sample's casts. The index gives lists, first hits, and whether any hits. */
const char *judge_index_casts(const sample *s, bool skip_start_hits);
const char *judge_all_casts(const sample *s, bool skip_start_hits);

const char *judge_snap(const sample *s, double snap);

/* Whether two rows have the same bits in the reals that `a` has, and whether one is a miss's. */
bool same_row(const answers *a, size_t i, const answers *b, size_t j);
bool is_blank_row(const answers *a, size_t i);

/* For the judges: words a fault of `query` against `shape`, which may be null. */
const char *fault(const char *what, const question *q, size_t query, const oracle_shape *shape);

#endif
