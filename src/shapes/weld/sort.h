/* Sorting by an exact predicate, in n log n time and without allocating. */
#ifndef SRC_SHAPES_WELD_SORT_H
#define SRC_SHAPES_WELD_SORT_H

#include "scalar/exact/order.h"
#include "src/platform/compiler.h"

#include <string.h>

typedef bool comes_before(const void *context, uint32_t a, uint32_t b);

/* This is a stable merge sort. `spare` has room for as many numbers. */
ALWAYS_INLINE void sort_numbers(uint32_t *numbers, uint32_t *spare, size_t count,
                                comes_before *before, const void *context) {
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t first = 0; first + run < count; first += 2 * run) {
            const size_t end = at_most(first + 2 * run, count);
            memcpy(spare, numbers + first, run * sizeof *spare);
            for (size_t left = 0, right = first + run, out = first; left < run; out++) {
                const bool take_right = right < end && before(context, numbers[right], spare[left]);
                numbers[out] = take_right ? numbers[right++] : spare[left++];
            }
        }
    }
}

/* Lists the numbers from 0 to count - 1, in sorted order. */
ALWAYS_INLINE void list_in_order(uint32_t *numbers, uint32_t *spare, size_t count,
                                 comes_before *before, const void *context) {
    for (uint32_t number = 0; number < count; number++)
        numbers[number] = number;
    sort_numbers(numbers, spare, count, before, context);
}

#endif
