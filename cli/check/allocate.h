#ifndef BULKHIT_CHECK_ALLOCATE_H
#define BULKHIT_CHECK_ALLOCATE_H

#include <stdio.h>
#include <stdlib.h>

/* Like realloc, but a check that runs out of memory just ends. */
static inline void *reallocate(void *block, size_t count, size_t size) {
    void *resized = realloc(block, count ? count * size : 1);
    if (!resized) {
        fputs("bulkhit: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return resized;
}

static inline void *allocate(size_t count, size_t size) { return reallocate(NULL, count, size); }

#endif
