/* The nearest shape to a point that none contains. */
#ifndef SRC_INDEX_SNAP_H
#define SRC_INDEX_SNAP_H

#include "src/index/index.h"

#define nearest_shape TYPED(bhi_nearest_shape)

/* NO_SHAPE if none is within the search's `snap`. The point is finite. */
uint32_t nearest_shape(const spatial_index *index, const batch *search, vertex query);

#endif
