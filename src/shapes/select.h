/* Splitting items at a rank along an axis, which is the step of every sort into a tree. */
#ifndef SRC_SHAPES_SELECT_H
#define SRC_SHAPES_SELECT_H

#include <stddef.h>
#include <stdint.h>

/* A shape that is being sorted: the middle of its box, and its number. */
typedef struct item {
    double middle[2];
    uint32_t index;
} item;

/* Roughly the least and the greatest key of some items. */
typedef struct key_range {
    double low, high;
} key_range;

/* Moves the `rank` items that are lowest along the axis to the front, in no particular order.
 * `keys` only guides the first pivots, so it need not be right. */
void bhi_split_at(item *items, size_t count, size_t rank, int axis, key_range keys);

#endif
