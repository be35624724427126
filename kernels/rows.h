/* One row of a tile through the scalar reference. The scalar backend does every row this way, and
 * the vector backends those that they cannot decide. */
#ifndef KERNELS_ROWS_H
#define KERNELS_ROWS_H

#include "kernels/bits.h"
#include "kernels/kernels.h"
#include "scalar/circle.h"
#include "scalar/crossing.h"
#include "scalar/triangle.h"

static inline point query_at(const tile *pairs, size_t row) {
    return (point){pairs->x[row], pairs->y[row]};
}

static inline const polygon *polygon_at(const tile *pairs, size_t row) {
    return pairs->polygon ? pairs->polygon : pairs->polygons[row];
}

static inline const vertex *triangle_at(const tile *pairs, size_t row, vertex space[3]) {
    if (!pairs->corners[0])
        return pairs->triangle ? pairs->triangle : pairs->triangles[row];
    for (size_t k = 0; k < 3; k++)
        space[k] = (vertex){pairs->corners[2 * k][row], pairs->corners[2 * k + 1][row]};
    return space;
}

static inline void refer_point_in_triangle(const tile *pairs, size_t row) {
    vertex space[3];
    const vertex *corners = triangle_at(pairs, row, space);
    const point p = query_at(pairs, row);
    const bool finite = is_finite(p) && is_finite(widen(corners[0])) &&
                        is_finite(widen(corners[1])) && is_finite(widen(corners[2]));
    put_bit(pairs->hits, row, finite && triangle_contains(corners, p, pairs->boundary));
}

static inline void refer_weights(const tile *pairs, size_t row) {
    vertex space[3];
    real weights[3] = {REAL_NAN, REAL_NAN, REAL_NAN};
    if (bit_at(pairs->hits, row))
        triangle_weights(triangle_at(pairs, row, space), query_at(pairs, row), weights);
    for (int k = 0; k < 3; k++)
        pairs->values[k][row] = weights[k];
}

static inline void refer_point_in_polygon(const tile *pairs, size_t row) {
    const outline *shape = &polygon_at(pairs, row)->shape;
    const point p = query_at(pairs, row);
    put_bit(pairs->hits, row,
            shape->ring_count && is_finite(p) &&
                is_inside(cross_outline(shape, p), pairs->boundary));
}

static inline bool wants_contact(const tile *pairs, bool hit) {
    return pairs->values[DEPTH] && (hit || !pairs->skip_misses);
}

/* A rounded depth may have the wrong sign when it is nearly 0. The exact flag wins. */
static inline void put_circle_hit(const tile *pairs, size_t row, bool hit) {
    put_bit(pairs->hits, row, hit);
    real *depth = pairs->values[DEPTH];
    if (wants_contact(pairs, hit) && (hit ? depth[row] < 0 && pairs->margin == 0 : depth[row] > 0))
        depth[row] = 0;
}

static inline void put_contact(const tile *pairs, size_t row, contact found) {
    const real radius = pairs->radius[row];
    const vertex normal = {(real)found.normal.x, (real)found.normal.y};
    pairs->values[DEPTH][row] = (real)(radius - found.distance);
    pairs->values[NORMAL_X][row] = normal.x;
    pairs->values[NORMAL_Y][row] = normal.y;
    pairs->values[CONTACT_X][row] = pairs->x[row] - radius * normal.x;
    pairs->values[CONTACT_Y][row] = pairs->y[row] - radius * normal.y;
}

static inline void refer_circle(const tile *pairs, size_t row) {
    const outline *shape = &polygon_at(pairs, row)->shape;
    const point center = query_at(pairs, row);
    const real radius = pairs->radius[row], grown = radius + pairs->margin;
    const bool valid = shape->ring_count && is_finite(center) && radius >= 0 && radius <= REAL_MAX;
    const bool hit = valid && (isinf(grown) || circle_hits(shape, center, grown, pairs->boundary));
    if (valid && wants_contact(pairs, hit))
        put_contact(pairs, row, circle_contact(shape, center));
    for (size_t k = 0; !valid && pairs->values[DEPTH] && k < MAX_VALUES; k++)
        pairs->values[k][row] = REAL_NAN;
    put_circle_hit(pairs, row, hit);
}

#endif
