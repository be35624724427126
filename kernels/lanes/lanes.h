/* The vocabulary of the kernels. The header of each width defines:
 *
 *   wide, mask                LANES reals, and LANES truths
 *   OP(name)                  the SIMDe function of that name for `wide`
 *   less, less_equal, equal   false for NaN
 *   both, either, choose, bits_of, mask_of
 *   mul_add, mul_sub          fused or not: for filters, never for a value that the user receives
 *   load_pieces               128 bits from each of from[0], from[step], ..., at an offset
 *   look_up, if HAS_LOOK_UP   for each lane, the lane of a table that its tag names
 *
 * and this file builds the rest on them. */
#ifndef KERNELS_LANES_LANES_H
#define KERNELS_LANES_LANES_H

#include "scalar/real.h"

#include <string.h>

#include BH_LANES_HEADER

enum { LANES = VECTOR_BYTES / sizeof(real), ALL_LANES = (1 << LANES) - 1 };

/* For the pieces of a kernel: their flags are constants at each use, and must fold away. */
#define KERNEL_INLINE static inline __attribute__((always_inline))

static inline wide splat(real value) { return OP(set1)(value); }
static inline wide load(const real *from) { return OP(loadu)(from); }
static inline void store(real *to, wide value) { OP(storeu)(to, value); }

static inline wide add(wide a, wide b) { return OP(add)(a, b); }
static inline wide sub(wide a, wide b) { return OP(sub)(a, b); }
static inline wide mul(wide a, wide b) { return OP(mul)(a, b); }
static inline wide divide(wide a, wide b) { return OP(div)(a, b); }
static inline wide root(wide a) { return OP(sqrt)(a); }
static inline wide negate(wide a) { return sub(splat(0), a); }
static inline wide absolute(wide a) { return OP(andnot)(splat((real)-0.0), a); }

/* NaN in b comes through. NaN in a, and the sign of a zero, depend on the CPU. */
static inline wide minimum(wide a, wide b) { return OP(min)(a, b); }
static inline wide maximum(wide a, wide b) { return OP(max)(a, b); }

/* A tag is a number below 64 in the last bits of a real. */
#if BH_BITS == 32
typedef uint32_t real_bits;
#else
typedef uint64_t real_bits;
#endif

static inline real make_tag(size_t number) {
    const real_bits bits = (real_bits)number;
    real tag;
    memcpy(&tag, &bits, sizeof tag);
    return tag;
}

static inline wide with_tag(wide value, wide tag) {
    return OP(or)(OP(andnot)(splat(make_tag(63)), value), tag);
}

static inline size_t tag_in(const wide *tagged, size_t lane) {
    real_bits bits;
    memcpy(&bits, (const char *)tagged + lane * sizeof bits, sizeof bits);
    return bits & 63;
}

/* LANES points, or vectors in the plane. */
typedef struct wide2 {
    wide x, y;
} wide2;

static inline wide2 splat2(real x, real y) { return (wide2){splat(x), splat(y)}; }
static inline wide2 load2(const real *x, const real *y) { return (wide2){load(x), load(y)}; }
static inline wide2 sub2(wide2 a, wide2 b) { return (wide2){sub(a.x, b.x), sub(a.y, b.y)}; }
static inline wide dot(wide2 a, wide2 b) { return add(mul(a.x, b.x), mul(a.y, b.y)); }
static inline wide cross(wide2 a, wide2 b) { return sub(mul(a.x, b.y), mul(a.y, b.x)); }

static inline wide2 choose2(mask m, wide2 yes, wide2 no) {
    return (wide2){choose(m, yes.x, no.x), choose(m, yes.y, no.y)};
}

/* For filters only, as mul_add is. */
static inline wide quick_dot(wide2 a, wide2 b) { return mul_add(a.x, b.x, mul(a.y, b.y)); }
static inline wide quick_cross(wide2 a, wide2 b) { return mul_sub(a.x, b.y, mul(a.y, b.x)); }

/* Two points that lie side by side in memory. */
typedef struct wide4 {
    wide2 first, second;
} wide4;

/* Transposes four reals from each lane's own record. */
KERNEL_INLINE wide4 load_records(const real *const records[LANES], size_t offset) {
#if BH_BITS == 32
    const wide a = load_pieces(records, 4, offset), b = load_pieces(records + 1, 4, offset);
    const wide c = load_pieces(records + 2, 4, offset), d = load_pieces(records + 3, 4, offset);
    const wide ab_low = OP(shuffle)(a, b, 0x44), ab_high = OP(shuffle)(a, b, 0xee);
    const wide cd_low = OP(shuffle)(c, d, 0x44), cd_high = OP(shuffle)(c, d, 0xee);
    return (wide4){{OP(shuffle)(ab_low, cd_low, 0x88), OP(shuffle)(ab_low, cd_low, 0xdd)},
                   {OP(shuffle)(ab_high, cd_high, 0x88), OP(shuffle)(ab_high, cd_high, 0xdd)}};
#else
    const wide a = load_pieces(records, 2, offset), b = load_pieces(records + 1, 2, offset);
    const wide c = load_pieces(records, 2, offset + 2), d = load_pieces(records + 1, 2, offset + 2);
    return (wide4){{OP(unpacklo)(a, b), OP(unpackhi)(a, b)},
                   {OP(unpacklo)(c, d), OP(unpackhi)(c, d)}};
#endif
}

/* Splits LANES adjacent (x, y) pairs. */
KERNEL_INLINE wide2 load_pairs(const real *xy) {
    enum { PIECE = 16 / sizeof(real), PIECES = VECTOR_BYTES / 16 };
    const real *starts[PIECES];
    for (size_t k = 0; k < PIECES; k++)
        starts[k] = xy + 2 * k * PIECE;
    const wide a = load_pieces(starts, 1, 0), b = load_pieces(starts, 1, PIECE);
#if BH_BITS == 32
    return (wide2){OP(shuffle)(a, b, 0x88), OP(shuffle)(a, b, 0xdd)};
#else
    return (wide2){OP(unpacklo)(a, b), OP(unpackhi)(a, b)};
#endif
}

#endif
