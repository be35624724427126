/* Moving a vector's worth of yes and no into and out of a tile's bit masks. */
#ifndef KERNELS_VERDICTS_H
#define KERNELS_VERDICTS_H

#include "kernels/lanes/lanes.h"
#include "kernels/rows.h"

/* Rows that a vector pass leaves for later, so that its loop has no call in it. */
typedef struct leftovers {
    uint8_t bits[MASK_BYTES(LONG_TILE_ROWS)];
} leftovers;

static inline void clear_leftovers(leftovers *rows, size_t count) {
    memset(rows->bits, 0, MASK_BYTES(count));
}

/* The bits were zero before. */
static inline void put_lanes(uint8_t *bits, size_t row, unsigned lanes) {
    if (LANES >= 8)
        memcpy(bits + row / 8, &lanes, (LANES + 7) / 8);
    else
        bits[row / 8] |= (uint8_t)(lanes << row % 8);
}

static inline unsigned lanes_at(const uint8_t *bits, size_t row) {
    unsigned lanes = 0;
    memcpy(&lanes, bits + row / 8, (LANES + 7) / 8);
    return lanes >> row % 8 & ALL_LANES;
}

/* Filters say what they are sure of, so that NaN, which fails every comparison, is never sure. */
static inline unsigned all_but(mask sure) { return bits_of(sure) ^ ALL_LANES; }

#endif
