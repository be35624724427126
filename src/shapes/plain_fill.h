/* Recognising the polygons whose fill makes no difference, so that they keep every quick way. */
#ifndef SRC_SHAPES_PLAIN_FILL_H
#define SRC_SHAPES_PLAIN_FILL_H

#include "kernels/polygon.h"

#define fills_as_even_odd TYPED(bhi_fills_as_even_odd)

/* True only if the polygon's fill holds the same points as the even-odd rule. It may give false
 * though they agree: if two edges cross, or if the search of faces.h runs out of work. The polygon
 * has its chains. */
bool fills_as_even_odd(const polygon *target);

#endif
