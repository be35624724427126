/* Sliding a batch of circles through an index. */
#ifndef SRC_SLIDE_SLIDE_H
#define SRC_SLIDE_SLIDE_H

#include "src/index/index.h"

#define slide_circles TYPED(bhi_slide_circles)

/* The batch's queries are casts. */
bh_status slide_circles(const spatial_index *index, const batch *work, int turns, real gap,
                        const TYPED(bh_slides) *out);

#endif
