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

/* The first rows of some vectors. Loops take up to TOGETHER at a time, which then share their
 * loads, so the last one is repeated to make up the number. */
enum { TOGETHER = 4 };

typedef struct vector_list {
    size_t count;
    uint16_t rows[LONG_TILE_ROWS / LANES + TOGETHER];
} vector_list;

/* The bits were zero, or the same, before. */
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

/* Usually there are none, and this is the quickest way to see that. */
static inline bool any_leftovers(const leftovers *rows, size_t count) {
    uint64_t any = 0;
    for (size_t byte = 0; byte < MASK_BYTES(count); byte += sizeof any) {
        uint64_t word;
        memcpy(&word, rows->bits + byte, sizeof word);
        any |= word;
    }
    return any != 0;
}

/* Moves *row on to the next vector that has a leftover, if there is one. */
static inline bool next_vector(const leftovers *rows, size_t count, size_t *row) {
    for (; *row < count; *row = *row / 64 * 64 + 64) {
        const uint64_t rest = word_at(rows->bits, *row / 64 * 64, count) >> *row % 64;
        if (rest) {
            *row += lowest_bit(rest) / LANES * LANES;
            return true;
        }
    }
    return false;
}

static inline void flip_lanes(uint8_t *bits, size_t row, unsigned lanes) {
    for (size_t byte = 0; byte < (LANES + 7) / 8; byte++)
        bits[row / 8 + byte] ^= (uint8_t)(lanes << row % 8 >> 8 * byte);
}

/* Takes the answers of the `settled` lanes, and strikes them off. Gives those that were still open.
 */
static inline unsigned settle_lanes(const tile *pairs, leftovers *undecided, size_t row,
                                    unsigned settled, unsigned hits) {
    settled &= lanes_at(undecided->bits, row);
    flip_lanes(pairs->hits, row, (lanes_at(pairs->hits, row) ^ hits) & settled);
    flip_lanes(undecided->bits, row, settled);
    return settled;
}

/* Filters say what they are sure of, so that NaN, which fails every comparison, is never sure. */
static inline unsigned all_but(mask sure) { return bits_of(sure) ^ ALL_LANES; }

#endif
