/* The rasters of a tile's polygons, one to a lane. */
#ifndef KERNELS_OUTLINE_WIDE_RASTER_H
#define KERNELS_OUTLINE_WIDE_RASTER_H

#include "kernels/vector_backend.h"

#include <stddef.h>

typedef struct wide_raster {
    wide2 origin, scale;
    wide last; /* The number of the last column, and of the last row. */
} wide_raster;

_Static_assert(offsetof(raster, scale) == offsetof(raster, origin) + sizeof(vertex),
               "the origin and the scale are loaded as a record of four reals");

ALWAYS_INLINE wide_raster load_rasters(const tile *pairs, size_t row, bool one_polygon) {
    if (one_polygon) {
        const raster *map = &pairs->polygon->aids->raster;
        return (wide_raster){splat2(map->origin.x, map->origin.y),
                             splat2(map->scale.x, map->scale.y),
                             splat((real)((int)map->width - 1))};
    }
    const real *records[LANES];
    real last[LANES];
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++) {
        const raster *map = &pairs->polygons[row + lane]->aids->raster;
        records[lane] = (const real *)((const char *)map + offsetof(raster, origin));
        last[lane] = (real)((int)map->width - 1);
    }
    const wide4 frame = load_records(records, 0);
    return (wide_raster){frame.first, frame.second, load(last)};
}

/* The same as raster_column and raster_row, but for the truncation, and for NaN. */
static inline wide2 cell_positions(const wide_raster *map, wide2 p) {
    const wide2 offset = sub2(p, map->origin);
    return (wide2){minimum(maximum(mul(offset.x, map->scale.x), splat(0)), map->last),
                   minimum(maximum(mul(offset.y, map->scale.y), splat(0)), map->last)};
}

#endif
