/* Exact arithmetic in vector lanes, as scalar/exact/rounding.h has it for one double. Points on
 * edges are everyday input, so settling them must not cost a call each. */
#ifndef KERNELS_EXACT_LANES_H
#define KERNELS_EXACT_LANES_H

#include "kernels/lanes/lanes.h"

/* Products of two factors between these limits, and what they round off, stay normal. */
#if BH_BITS == 32
#define MIN_FACTOR 0x1p-39F
#define MAX_FACTOR 0x1p60F
#define HALF_DIGITS 0x1p12F
#else
#define MIN_FACTOR 0x1p-450
#define MAX_FACTOR 0x1p500
#define HALF_DIGITS 0x1p27
#endif

/* Whether fl(a - b) is exact, and fit to be a factor. */
static inline mask is_exact_factor(wide a, wide b) {
    const wide difference = sub(a, b), size = absolute(difference);
    /* Of the two ways to undo the subtraction, one is itself exact, and so shows any loss. */
    const mask exact = both(equal(add(difference, b), a), equal(sub(a, difference), b));
    return both(both(exact, less(size, splat(MAX_FACTOR))),
                either(less(splat(MIN_FACTOR), size), equal(a, b)));
}

static inline wide top_half(wide a) {
    const wide spread = mul(a, splat(HALF_DIGITS + 1));
    return sub(spread, sub(spread, a));
}

/* a * b - fl(a * b). Every step is exact, so it does not matter whether it is fused. */
static inline wide rounded_off(wide a, wide b) {
    const wide a_high = top_half(a), a_low = sub(a, a_high);
    const wide b_high = top_half(b), b_low = sub(b, b_high);
    const wide most = mul_add(a_high, b_low, mul_sub(a_high, b_high, mul(a, b)));
    return mul_add(a_low, b_low, mul_add(a_low, b_high, most));
}

/* A number with the sign of a * b - c * d. Rounding never reverses an order, so only a tie needs
 * the parts that were rounded off. */
static inline wide compare_products(wide a, wide b, wide c, wide d) {
    const wide left = mul(a, b), right = mul(c, d);
    return choose(equal(left, right), sub(rounded_off(a, b), rounded_off(c, d)), sub(left, right));
}

#endif
