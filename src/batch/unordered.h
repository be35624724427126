/* Filling a list with hits that come in any order, from any number of tasks, and sorting it after.
 *
 * Nothing is allocated. Each hit's query, shape and position are packed into one key, which lies in
 * the list's column of queries, and a radix sort goes back and forth between that column and the
 * one of shapes. So the list must have both columns, and room for every hit. No entry is touched
 * that the finished list does not have. */
#ifndef SRC_BATCH_UNORDERED_H
#define SRC_BATCH_UNORDERED_H

#include "kernels/index/tree.h"
#include "src/batch/lists.h"

#include <stdatomic.h>

typedef struct unordered_list {
    hit_list *list;
    int number_bits, position_bits; /* A key has two numbers, and then a position. */
    size_t room;
    atomic_size_t count;
} unordered_list;

#define begin_unordered TYPED(bhi_begin_unordered)
#define add_unordered TYPED(bhi_add_unordered)
#define sort_unordered TYPED(bhi_sort_unordered)

/* Queries and shapes are numbered below `limit`. False if the list lacks a column, or is resumed.
 */
bool begin_unordered(unordered_list *hits, hit_list *list, size_t limit);

/* Adds the hits of a tile, whose rows are these pairs of a query and a shape. False if they do not
 * fit. The list's count is then still 0, so it can be filled in order instead. */
bool add_unordered(unordered_list *hits, const visit *pairs, const tile *tested);

void sort_unordered(const unordered_list *hits);

#endif
