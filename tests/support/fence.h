/* Memory between two pages that fault when touched. */
#ifndef BULKHIT_TESTS_FENCE_H
#define BULKHIT_TESTS_FENCE_H

#include <stddef.h>

enum { FENCE_YARDS = 32, FENCE_YARD_BYTES = 1 << 18 };

typedef enum placement {
    AT_END,   /* the next byte faults */
    AT_START, /* the byte before faults */
    ASKEW     /* an odd number of bytes from the end, each column by another */
} placement;

/* Takes back all the blocks, and says where the next ones go. */
void reset_fences(placement where);

/* A block in a yard of its own. It holds `contents`, or a pattern if that is null. */
void *fenced(const void *contents, size_t bytes);

/* Fails the test if anything was written near a block, but outside it. */
void assert_fences_intact(void);

enum { FENCE_PATTERN = 0xa5 };

#endif
