/* The searches of an index or a scene, with filters, against the pair tests of all its shapes. */
#ifndef BULKHIT_TESTS_POPULATION_H
#define BULKHIT_TESTS_POPULATION_H

#include "judge.h"

/* What an index should hold. Row i of the view is its shape number i. */
typedef struct population {
    const bh_index *index;
    bh_shapes shapes;
    size_t count;
    const uint64_t *layers; /* 0 for a number that is free. */
    double largest;         /* No shape's diameter is greater. */
} population;

/* Judges every search that takes the question's kind of query, under its own options. Its queries
 * and its filter are packed. Circles also stand for points with a greatest distance. */
const char *judge_population(const population *all, question q);

/* Judges the search for `count` shapes, whose filter is packed. If `queries` is null, it judges the
 * pairs within the index instead, with this filter. The population's rows are packed int64_t. */
const char *judge_overlap_search(const population *all, const bh_shapes *queries, size_t count,
                                 const bh_filter *filter, bh_backend backend);

/* Lists the pairs within an index by a search for each shape in turn, as a resumed list is. */
answers list_pairs_in_turn(const bh_index *index, const bh_filter *filter, bh_backend backend);

enum { QUERY_COLUMN = 1, SHAPE_COLUMN = 2, DEPTH_COLUMN = 4, LIST_COLUMNS = 5, ALL_COLUMNS = 31 };

/* One call of bh_overlap_self, at the start of a list. */
typedef struct whole_list {
    const bh_index *index;
    const bh_filter *filter;
    bh_options options;
    size_t capacity;
    unsigned columns; /* A bit for the query, the shape, the depth and each half of the normal. */
} whole_list;

/* The call must give the bits of `expected`, as far as they fit, and write nothing else. Its
 * columns are not aligned. */
const char *judge_whole_list(const whole_list *call, const answers *expected);

#endif
