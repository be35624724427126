/* All that can be said of a shape without its pose, remembered from row to row. */
#ifndef SRC_SHAPES_TOOLKIT_MEASURES_H
#define SRC_SHAPES_TOOLKIT_MEASURES_H

#include "src/shapes/toolkit/moments.h"

typedef struct measures {
    int8_t winding;
    bool coincident;
    box bounds; /* Of the outline, before it is grown. */
    moments moments;
    double radius;
} measures;

enum { MEMO_SLOTS = 64 };

/* A small cache, so that a shape that stands at many poses is not measured at each. */
typedef struct memo {
    uint64_t filled; /* A bit for each slot that is in use. Set this to 0 at first. */
    size_t rows[MEMO_SLOTS];
    measures slots[MEMO_SLOTS];
} memo;

static inline point world_center(const posed_shape *at, const moments *found) {
    return plus(in_world(at, found->base), turned_to_world(at, found->offset));
}

#define measure TYPED(bhi_measure)

/* This takes empty and invalid shapes too. The result lasts until the next call. */
const measures *measure(memo *known, const posed_shape *at);

#endif
