/* A short cut for points: nested grids whose cells list the shapes that may reach them. It takes a
 * point to its candidates in two or three look-ups, where the tree takes five to eight box tests.
 * Grids repeat shapes, so they get a fixed budget, and a cell that they cannot resolve within it
 * sends its points down the tree. */
#ifndef SRC_INDEX_CELLS_H
#define SRC_INDEX_CELLS_H

#include "kernels/tree.h"

#include <string.h>

enum {
    LONGEST_LIST = 96,
    CROWDED = UINT16_MAX,
    CELL_WORDS = 2,
    READ_AHEAD = 4 /* places are copied so many at a time, whether the list has them or not */
};

/* With rows, a grid of cells, row after row. Without, a list of `count` places, or CROWDED. */
typedef struct cell {
    uint32_t first; /* in `words` */
    uint16_t rows;
    union {
        uint16_t columns, count;
    };
} cell;

typedef struct cell_index {
    point origin, scale; /* to the unit square of the root */
    cell root;
    uint32_t *words; /* both cells and lists; READ_AHEAD more can be read past the last list */
} cell_index;

static inline point into_root(const cell_index *cells, point p) {
    return (point){(p.x - cells->origin.x) * cells->scale.x,
                   (p.y - cells->origin.y) * cells->scale.y};
}

/* Goes from a point in a grid's unit square to its cell, and to the point in that cell's. */
static inline cell into_cell(const uint32_t *words, cell grid, point *at) {
    const point scaled = {at->x * grid.columns, at->y * grid.rows};
    const int across = (int)scaled.x, row = (int)scaled.y;
    *at = (point){scaled.x - across, scaled.y - row};
    cell inner;
    memcpy(&inner, words + grid.first + (size_t)CELL_WORDS * (size_t)(row * grid.columns + across),
           sizeof inner);
    return inner;
}

#endif
