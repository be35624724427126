/* Bit masks over the rows of a tile, least significant bit first. */
#ifndef KERNELS_BITS_H
#define KERNELS_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "masks are read a word at a time");

/* Masks are kept in whole words. */
#define MASK_BYTES(rows) (((size_t)(rows) + 63) / 64 * 8)

static inline bool bit_at(const uint8_t *bits, size_t row) { return bits[row / 8] >> row % 8 & 1; }

static inline void put_bit(uint8_t *bits, size_t row, bool value) {
    bits[row / 8] = (uint8_t)((bits[row / 8] & ~(1U << row % 8)) | (unsigned)value << row % 8);
}

static inline unsigned lowest_bit(uint64_t word) { return (unsigned)__builtin_ctzll(word); }

/* The 64 bits from `first`, a multiple of 64, on; zero from `count` on. */
static inline uint64_t word_at(const uint8_t *bits, size_t first, size_t count) {
    uint64_t word;
    memcpy(&word, bits + first / 8, sizeof word);
    return count - first < 64 ? word & ((UINT64_C(1) << (count - first)) - 1) : word;
}

/* Walks the rows whose bit is set: for (set_bits b = set_bits_of(...); next_bit(&b);) use(b.row) */
typedef struct set_bits {
    const uint8_t *bits;
    size_t count, end_of_word, row;
    uint64_t word;
} set_bits;

static inline set_bits set_bits_of(const uint8_t *bits, size_t count) {
    return (set_bits){.bits = bits, .count = count};
}

static inline bool next_bit(set_bits *walk) {
    for (; !walk->word; walk->end_of_word += 64) {
        if (walk->end_of_word >= walk->count)
            return false;
        walk->word = word_at(walk->bits, walk->end_of_word, walk->count);
    }
    walk->row = walk->end_of_word - 64 + lowest_bit(walk->word);
    walk->word &= walk->word - 1;
    return true;
}

/* Each backend compiles its own copy, with the instruction for it if it has one. */
static inline size_t count_hits(const uint8_t *hits, size_t count) {
    size_t total = 0;
    for (size_t first = 0; first < count; first += 64)
        total += (size_t)__builtin_popcountll(word_at(hits, first, count));
    return total;
}

#endif
