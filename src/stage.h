/* Staging: from the caller's views, however they lie, to the packed columns of a tile. */
#ifndef SRC_STAGE_H
#define SRC_STAGE_H

#include "kernels/kernels.h"
#include "src/views.h"

/* Packed room for one column of a tile. */
typedef struct tile_column {
    _Alignas(64) real rows[TILE_ROWS];
} tile_column;

static inline size_t whole_groups(size_t count) { return (count + GROUP - 1) / GROUP * GROUP; }

static inline bool is_aligned(const void *pointer) {
    return (uintptr_t)pointer % _Alignof(real) == 0;
}

/* Stages the first `width` columns of one view, tile after tile. */
typedef struct stager {
    const view *from;
    size_t width;
    tile_column *space; /* `width` of them */
    size_t filled;      /* rows of the repeated columns that are already there */
} stager;

/* Circles meet triangles as polygons that are prepared on the spot, so many at a time. */
enum { SPOT_TRIANGLES = 32 };

/* Stages the shapes of a batch. The caller sets `from`, and calls begin_shapes. */
typedef struct shape_stager {
    const shape_view *from;
    stager columns;
    vertex corners[SPOT_TRIANGLES][3];
    union {
        tile_column space[6];
        struct {
            const polygon *polygons[TILE_ROWS];
            polygon prepared[SPOT_TRIANGLES];
            convex_side sides[4 * (SPOT_TRIANGLES + 1)];
        };
    };
} shape_stager;

#define lies_packed TYPED(bhi_lies_packed)
#define stage_view TYPED(bhi_stage_view)
#define stage_shapes TYPED(bhi_stage_shapes)

/* Whether whole groups of these columns reach the kernels without a copy. */
bool lies_packed(const view *from, size_t width);

/* Each stages the pairs from `first` on, and is false if it meets an index that is out of range. */
bool stage_view(stager *stage, const kernels *backend, size_t first, size_t count,
                const real *columns[]);
bool stage_shapes(shape_stager *stage, const kernels *backend, size_t first, tile *pairs);

static inline void begin_shapes(shape_stager *stage, const shape_view *from) {
    stage->from = from;
    stage->columns = (stager){&from->rows, 6, stage->space, 0};
}

#endif
