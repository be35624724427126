/* Allocating arrays. Release them with free(). */
#ifndef SRC_RUNTIME_MEMORY_H
#define SRC_RUNTIME_MEMORY_H

#include <stdint.h>
#include <stdlib.h>

/* Zeroed, and null only on failure, even for no items. Adds its size to *bytes, if given. */
void *bhi_new_array(size_t count, size_t item_size, size_t *bytes);

/* The first cache line of an array that was given CACHE_LINE bytes to spare. */
enum { CACHE_LINE = 64 };

static inline void *first_line(void *array) {
    return (char *)array + -(uintptr_t)array % CACHE_LINE;
}

#endif
