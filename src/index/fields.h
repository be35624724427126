/* Interpolating per-vertex values. */
#ifndef SRC_INDEX_FIELDS_H
#define SRC_INDEX_FIELDS_H

#include "src/index/index.h"

#define check_fields TYPED(bhi_check_fields)
#define interpolate_block TYPED(bhi_interpolate_block)

/* Also checks the struct itself. */
bh_status check_fields(const spatial_index *index, const TYPED(bh_locations) *locations,
                       bh_error *error);

/* Writes `count` rows of every field from `first` on. A miss is NO_SHAPE. */
void interpolate_block(const spatial_index *index, const TYPED(bh_locations) *locations,
                       size_t first, size_t count, const uint32_t *shapes, real *const weights[3]);

#endif
