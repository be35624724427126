/* All that can be said of a shape without its pose, remembered from row to row. */
#ifndef SRC_TOOLKIT_MEASURES_H
#define SRC_TOOLKIT_MEASURES_H

#include "src/toolkit/moments.h"

typedef struct measures {
    int8_t winding;
    bool coincident;
    box bounds;
    moments moments;
    double radius;
} measures;

enum { MEMO_SLOTS = 64 };

/* Spares a shape that stands at many poses from being measured at each. */
typedef struct memo {
    uint64_t filled; /* a bit for each slot; start it from 0 */
    size_t rows[MEMO_SLOTS];
    measures slots[MEMO_SLOTS];
} memo;

static inline point world_center(const body *at, const moments *found) {
    return plus(in_world(at, found->base), turned_to_world(at, found->offset));
}

#define measure TYPED(bhi_measure)

/* For any body. The result lasts until the next call. */
const measures *measure(memo *known, const body *at);

#endif
