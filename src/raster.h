/* Building a polygon's raster, which kernels/polygon.h describes. */
#ifndef SRC_RASTER_H
#define SRC_RASTER_H

#include "kernels/polygon.h"

#define raster_width TYPED(bhi_raster_width)
#define fill_raster TYPED(bhi_fill_raster)

/* Cells along each axis; 0 for a polygon that is too small to gain by them. */
uint32_t raster_width(const outline *shape);

/* `cells` has the square of that width, all zero. False if memory runs out. */
bool fill_raster(polygon *target, uint8_t *cells);

#endif
