/* Generated from polygons_f64.h by scripts/float_headers.py. Do not edit. */

/* Preparing polygons, in float. */
#ifndef BULKHIT_POLYGONS_F32_H
#define BULKHIT_POLYGONS_F32_H

#include "options.h"
#include "views_f32.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Polygons laid out as in GeoArrow. Each list of offsets has one more entry than it has items,
 * never decreases, and need not start at 0. An empty range is an empty or null polygon, which never
 * hits.
 *
 * Rings may wind either way, be closed or not, and be concave or cross themselves. By default, the
 * inside is given by the even-odd rule over all of a polygon's rings. Only BH_NONZERO and the
 * toolkit look at parts: they take the first ring of a part as its shell, and the others as holes.
 */
typedef struct bh_outlines_f32 {
    size_t vertex_count;
    bh_column_f32 x, y;

    /* Where each ring starts among the vertices, and then where the last one ends. If null, all the
     * vertices are one ring. */
    const bh_indices *ring_offsets;

    /* Where each part starts among the rings. If null, each polygon is one part. */
    const bh_indices *part_offsets;

    /* Where each polygon starts among the parts, or among the rings if `part_offsets` is null. If
     * null, each of those parts or rings is a polygon. */
    const bh_indices *polygon_offsets;

    /* A radius for each polygon, which is then grown by it: one vertex makes a disc, and two a
     * capsule. It must be finite and not negative. Without data, every radius is 0. */
    bh_column_f32 radius;

    /* A bh_fill for each polygon. If null, all are BH_EVEN_ODD. */
    const uint8_t *fill;

    uint64_t reserved[1];
} bh_outlines_f32;

/* Prepares a set, in linear memory and at most n log n time. On failure *polygons is null. */
BH_API bh_status bh_polygons_create_f32(const bh_outlines_f32 *outlines, bh_polygons_f32 **polygons,
                                        const bh_options *options, bh_error *error);

/* Frees a set. `polygons` may be null. */
BH_API void bh_polygons_destroy_f32(bh_polygons_f32 *polygons);

/* Returns the number of polygons in a set, or 0 if `polygons` is null. */
BH_API size_t bh_polygons_count_f32(const bh_polygons_f32 *polygons);

#ifdef __cplusplus
}
#endif

#endif
