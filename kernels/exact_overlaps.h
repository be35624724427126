/* Answers for one pair of placed polygons, from the scalar reference. */
#ifndef KERNELS_EXACT_OVERLAPS_H
#define KERNELS_EXACT_OVERLAPS_H

#include "kernels/exact_rows.h"
#include "kernels/placed_polygon.h"
#include "scalar/overlap.h"
#include "scalar/radius.h"
#include "scalar/separation.h"

enum {
    MAX_OVERLAP_ROWS = 128,       /* The most pairs that overlap_polygons takes at once. */
    OVERLAP_VALUES = NORMAL_Y + 1 /* The depth and the normal. */
};

static inline real sum_of_radii(const placed_polygon *shape, const placed_polygon *query) {
    return grow_radius(query->radius, shape->radius);
}

static inline bool overlap_exactly(const placed_polygon *shape, const placed_polygon *query) {
    const posed_outline first = outline_of_placed(shape), second = outline_of_placed(query);
    return outlines_overlap(&first, &second, sum_of_radii(shape, query));
}

static inline void put_no_overlap_values(const tile *answers, size_t row) {
    for (size_t k = 0; k < OVERLAP_VALUES; k++)
        answers->values[k][row] = REAL_NAN;
}

/* Stores a pair's exact answer, and computes its values if the caller will read them. */
static inline void put_overlap(const tile *answers, size_t row, const placed_polygon *shape,
                               const placed_polygon *query, bool hit) {
    put_bit(answers->hits, row, hit);
    if (!wants_contact(answers, hit))
        return;
    const posed_outline first = outline_of_placed(shape), second = outline_of_placed(query);
    if (!hit || !is_convex_or_flat(first.outline) || !is_convex_or_flat(second.outline)) {
        put_no_overlap_values(answers, row);
        return;
    }
    const double radius = sum_of_radii(shape, query);
    const separation found = greatest_separation(&first, &second, radius > 0);
    answers->values[DEPTH][row] = (real)greater(radius - found.distance, 0);
    answers->values[NORMAL_X][row] = (real)found.axis.x;
    answers->values[NORMAL_Y][row] = (real)found.axis.y;
}

#endif
