/* A tile is the unit of work of every hit-test kernel: some pairs of a query and a shape, in packed
 * columns, with room for their answers. */
#ifndef KERNELS_TILE_H
#define KERNELS_TILE_H

#include "kernels/polygon.h"

#include <string.h>

enum {
    GROUP = 16,                      /* Rows in the widest vector of any backend. */
    TILE_ROWS = 2048 / sizeof(real), /* The most rows in a tile that is copied to the stack. */
    LONG_TILE_ROWS = 16 * TILE_ROWS  /* The most in one that uses the caller's columns in place. */
};

static inline size_t whole_groups(size_t count) { return (count + GROUP - 1) / GROUP * GROUP; }

/* An array of these is divided into a tile's columns, of reals and of pointers to shapes. */
typedef union tile_word {
    real value;
    const polygon *polygon;
    const vertex *triangle;
} tile_word;

/* Gives the rows, in whole groups, that fit in so many bytes. */
static inline size_t rows_within(size_t bytes, size_t row_size, size_t most) {
    return bytes >= most * row_size ? most : bytes / row_size / GROUP * GROUP;
}

/* The columns of a query. Each kind has the first few. A cast starts at (X, Y). */
enum { X, Y, RADIUS, END_X, END_Y, MAX_QUERY_COLUMNS };
enum { POINT_COLUMNS = Y + 1, CIRCLE_COLUMNS = RADIUS + 1, CAST_COLUMNS = END_Y + 1 };

/* The values of an answer: a contact, or three barycentric weights, or an impact. An impact has its
 * fraction in the place of the depth, and may have an edge as well. */
enum { DEPTH, NORMAL_X, NORMAL_Y, CONTACT_X, CONTACT_Y, CONTACT_VALUES };
enum { WEIGHT_VALUES = 3, FRACTION = DEPTH, EDGE = CONTACT_VALUES, MAX_VALUES };

/* An edge's number, or -1, is stored in the bits of a real. It then travels as the others do.
 * Vector code writes the same bits with make_tag. */
static inline real edge_as_real(int64_t edge) {
    real value;
    memcpy(&value, &edge, sizeof value); /* The low bytes come first. */
    return value;
}

static inline int64_t edge_in(real value) {
    int32_t edge;
    memcpy(&edge, &value, sizeof edge);
    return edge;
}

/* Says which member of a tile's union holds its shapes. */
typedef enum shape_form {
    ONE_TRIANGLE,
    TRIANGLE_COLUMNS,
    TRIANGLE_POINTERS,
    ONE_POLYGON,
    POLYGON_POINTERS
} shape_form;

/* Every column can be read, or written, up to whole_groups(count) rows. */
typedef struct tile {
    size_t count;
    union {
        const real *query[MAX_QUERY_COLUMNS];
        struct {
            const real *x, *y, *radius, *end_x, *end_y;
        };
    };

    shape_form form;
    union {
        const vertex *triangle;         /* ONE_TRIANGLE: the three corners, for every row. */
        const real *corners[6];         /* TRIANGLE_COLUMNS: ax, ay, bx, by, cx and cy. */
        const vertex *const *triangles; /* TRIANGLE_POINTERS: each row's three corners. */
        const polygon *polygon;         /* ONE_POLYGON: the polygon, for every row. */
        const polygon *const *polygons; /* POLYGON_POINTERS: each row's polygon. */
    };

    bh_boundary boundary;
    real margin;
    bool skip_misses;     /* Nobody will read the values of the rows that miss. */
    bool skip_start_hits; /* A cast that hits at its start misses. */
    bool no_containers;   /* No shape is a container. Kernels are a little quicker if told so. */

    /* A bit for each row, in whole 64-bit words that start as 0. Ignore those past `count`. */
    uint8_t *hits;
    real *values[MAX_VALUES]; /* All null, or all that the test computes. EDGE may be null alone. */
} tile;

/* Sets a tile's boundary rule, margin and hit bits, and asks for no values. This is quicker than
 * zeroing all of it. */
static inline void begin_tile(tile *pairs, bh_boundary boundary, real margin, uint8_t *hits) {
    pairs->boundary = boundary;
    pairs->margin = margin;
    pairs->skip_misses = pairs->skip_start_hits = pairs->no_containers = false;
    pairs->hits = hits;
    for (size_t k = 0; k < MAX_VALUES; k++)
        pairs->values[k] = NULL;
}

/* The pose of each row's shape. */
typedef struct pose_columns {
    const real *x, *y, *cos, *sin;
} pose_columns;

static inline bool holds_polygons(const tile *pairs) {
    return pairs->form == ONE_POLYGON || pairs->form == POLYGON_POINTERS;
}

static inline const polygon *polygon_at(const tile *pairs, size_t row) {
    return pairs->form == ONE_POLYGON ? pairs->polygon : pairs->polygons[row];
}

static inline bool has_any_sides(const tile *pairs) {
    const size_t count = pairs->form == ONE_POLYGON ? 1 : pairs->count;
    for (size_t row = 0; row < count; row++)
        if (polygon_at(pairs, row)->side_count > 0)
            return true;
    return false;
}

/* Gives a row's three corners. They are copied to `space` if they are not adjacent already. */
static inline const vertex *triangle_at(const tile *pairs, size_t row, vertex space[3]) {
    if (pairs->form != TRIANGLE_COLUMNS)
        return pairs->form == ONE_TRIANGLE ? pairs->triangle : pairs->triangles[row];
    for (size_t k = 0; k < 3; k++)
        space[k] = (vertex){pairs->corners[2 * k][row], pairs->corners[2 * k + 1][row]};
    return space;
}

static inline vertex query_at(const tile *pairs, size_t row) {
    return (vertex){pairs->x[row], pairs->y[row]};
}

#endif
