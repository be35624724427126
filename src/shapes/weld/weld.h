/* Welding many shapes into one polygon.
 *
 * Each shape becomes directed edges that wind once round the points that it holds. All the edges
 * together then wind round a point as often as shapes cover it. No later step changes that sum:
 *
 *     gather.c   reads the shapes, numbers their points, and leaves out the duplicates
 *     orient.c   directs the edges of a shape that is not convex, by its fill
 *     twins.c    cancels the edges that join the same two points both ways, which is most of them
 *     lines.c    cancels what the others share along each line
 *     rings.c    links what is left into rings
 *     parts.c    gives each hole to its shell, and prepares the polygon
 */
#ifndef SRC_SHAPES_WELD_WELD_H
#define SRC_SHAPES_WELD_WELD_H

#include "src/shapes/polygons.h"

#define weld_shapes TYPED(bhi_weld_shapes)

/* On failure it leaves *created alone. */
bh_status weld_shapes(const batch *work, bool container, polygon_set **created);

#endif
