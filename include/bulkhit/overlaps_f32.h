/* Generated from overlaps_f64.h by scripts/float_headers.py. Do not edit. */

/* Shape against shape, in float.
 *
 * Two shapes overlap if they share a point, so touching counts. That is exact for any two, on their
 * vertices as bh_polygons_copy rounds them into world space, and does not depend on their order.
 * Round shapes overlap if their polygons are within the rounded sum of their radii. A shape with a
 * vertex that is not finite in world space overlaps nothing.
 *
 * Of `contacts`, the depth and the normal apply. For two convex or flat shapes that overlap,
 * depth * normal is the least move of the query that leaves them just touching. For others, and for
 * misses, both are NaN. A flat shape of several rings has the depth of the segment between its
 * ends. The boundary rule must be BH_CLOSED, and `margin` does not apply. */
#ifndef BULKHIT_OVERLAPS_F32_H
#define BULKHIT_OVERLAPS_F32_H

#include "index_f32.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Tests whether each query overlaps its shape. */
BH_API bh_status bh_overlap_f32(const bh_shapes_f32 *shapes, const bh_shapes_f32 *queries,
                                const bh_hits_f32 *hits, const bh_options *options,
                                bh_error *error);

/* Lists the pairs whose query overlaps its shape. */
BH_API bh_status bh_overlap_list_f32(const bh_shapes_f32 *shapes, const bh_shapes_f32 *queries,
                                     bh_hit_list_f32 *list, const bh_options *options,
                                     bh_error *error);

/* Lists every shape of an index that each query overlaps: a marquee, a lasso or a join. It resumes
 * as bh_locate_all does. */
BH_API bh_status bh_overlap_all_f32(const bh_index_f32 *index, const bh_shapes_f32 *queries,
                                    bh_hit_list_f32 *list, const bh_options *options,
                                    bh_error *error);

/* Lists every two shapes of an index that overlap, once, with the lower number as the query.
 *
 * `filter` may be null. If not, it has a row for each shape, or for each number up to a scene's
 * capacity, and a pair must pass the filters of both its shapes.
 *
 * On a scene, this is quickest if the list has both `query` and `shape`, has room for all the
 * pairs, and starts at a zero cursor. The pairs are the same either way. */
BH_API bh_status bh_overlap_self_f32(const bh_index_f32 *index, const bh_filter *filter,
                                     bh_hit_list_f32 *list, const bh_options *options,
                                     bh_error *error);

#ifdef __cplusplus
}
#endif

#endif
