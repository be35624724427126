/* What a backend is: a table of kernels, each of which works on a tile. */
#ifndef KERNELS_KERNELS_H
#define KERNELS_KERNELS_H

#include "kernels/polygon.h"
#include "kernels/tree.h"

enum {
    GROUP = 16,                      /* rows in the widest vector */
    TILE_ROWS = 2048 / sizeof(real), /* in a tile that is staged */
    LONG_TILE_ROWS = 8192            /* in one that reads the caller's columns where they lie */
};

enum { DEPTH, NORMAL_X, NORMAL_Y, CONTACT_X, CONTACT_Y, MAX_VALUES }; /* or three weights */

/* Some pairs, in packed columns that can be read and written up to a multiple of GROUP rows. */
typedef struct tile {
    size_t count;
    const real *x, *y, *radius;

    /* The shapes, in one of five forms. */
    const vertex *triangle;
    const real *corners[6];
    const vertex *const *triangles;
    const polygon *polygon;
    const polygon *const *polygons;

    bh_boundary boundary;
    real margin;
    bool skip_misses; /* nobody will read their values */

    uint8_t *hits;            /* bits, zero at first; those past `count` mean nothing */
    real *values[MAX_VALUES]; /* all that the test has, or none */
} tile;

/* For each row of a tile. */
typedef struct pose_columns {
    const real *x, *y, *cos, *sin;
} pose_columns;

typedef struct kernels {
    void (*points_in_triangles)(const tile *pairs);
    void (*weigh_hits)(const tile *pairs);
    void (*points_in_polygons)(const tile *pairs);
    void (*circles_against_polygons)(const tile *pairs);

    /* Carries the queries into their shapes' frames. */
    void (*to_local)(const tile *pairs, const pose_columns *poses, real *x, real *y);
    /* Turns the normals back, and places the contacts anew at the tile's world-space centres. */
    void (*to_world)(const tile *pairs, const pose_columns *poses);

    void (*split_pairs)(size_t count, const real *xy, real *x, real *y); /* whole groups */
    size_t (*count_hits)(const uint8_t *hits, size_t count);
    size_t (*descend)(descent *step); /* gives the number of visits written */
} kernels;

#define KERNELS_OF(backend) KERNELS_NAMED(backend)
#define KERNELS_NAMED(backend) TYPED(bhi_##backend##_kernels)

extern const kernels KERNELS_OF(scalar), KERNELS_OF(simd128), KERNELS_OF(avx2), KERNELS_OF(avx512);

#endif
