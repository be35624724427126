/* Integer columns, layers, list cursors, fills and kinds of shape, which serve both precisions. */
#ifndef BULKHIT_COMMON_H
#define BULKHIT_COMMON_H

#include "base.h"

/* As a stride, this gives every row the column's first value. */
#define BH_REPEAT PTRDIFF_MIN

/* A column of integers of either width. Set one of the two pointers. */
typedef struct bh_indices {
    size_t count; /* The number of rows. */
    const int32_t *i32;
    const int64_t *i64;

    /* The bytes from one row to the next, of either sign, or BH_REPEAT. 0 means packed. */
    ptrdiff_t stride;
} bh_indices;

/* A column with 64 bits in each row, one for each layer. Without data, every bit is set. */
typedef struct bh_layers {
    const uint64_t *data;

    /* The bytes from one row to the next, of either sign, or BH_REPEAT. 0 means packed. */
    ptrdiff_t stride;
} bh_layers;

/* Which shapes each query of a search may hit. These are two more columns of the queries. The
 * search skips the other shapes as it goes, so a first or a nearest hit is never one of them. */
typedef struct bh_filter {
    bh_layers mask;           /* A shape is tested only if its layers share a bit with this. */
    const bh_indices *ignore; /* A shape that is not tested, such as the shooter's own, or -1. */
    uint64_t reserved[2];
} bh_filter;

/* Where a list resumes. Zero is the start, and a call that returns BH_OK sets it back to zero.
 * Zero it yourself before you use an unfinished list for other inputs, or hits are skipped. */
typedef struct bh_cursor {
    int64_t state[4];
} bh_cursor;

/* Which points a polygon holds. Under every rule, every edge counts as outline. */
typedef enum bh_fill {
    /* Those that its rings enclose an odd number of times. Parts that overlap cancel. */
    BH_EVEN_ODD = 0,

    /* Those of any part. A part is its first ring less its others, and a ring holds the points that
     * it winds round, either way. So parts may overlap or repeat. */
    BH_NONZERO = 1,

    /* Those round which the windings of all its rings do not sum to 0, as in a font. So a hole must
     * wind against its shell. */
    BH_SIGNED = 2,

    /* Added to one of those, this makes a container: its outside is solid, and its inside is free.
     */
    BH_CONTAINER = 0x80
} bh_fill;

/* How bh_describe classifies a shape. */
typedef enum bh_kind {
    BH_KIND_EMPTY = 0,   /* It has no vertices. */
    BH_KIND_FLAT = 1,    /* All its vertices are on one line, or at one point. */
    BH_KIND_CONVEX = 2,  /* One convex ring goes round once. Vertices may repeat or be collinear. */
    BH_KIND_CONCAVE = 3, /* It is any other outline: dented, self-crossing, or of several rings. */
    BH_KIND_INVALID = 4  /* Its triangle or its pose has NaN or infinity in it. */
} bh_kind;

#endif
