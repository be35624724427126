/* A probe against the sixteen boxes of a tree node, in 16-bit lanes. */
#ifndef KERNELS_LANES_BOXES_H
#define KERNELS_LANES_BOXES_H

#include "kernels/lanes/lanes.h"
#include "kernels/tree.h"

/* (u, v) in the first two 16-bit lanes. What is out of range ends up outside every box. */
static inline simde__m128i quantize(simde__m128d uv) {
    const simde__m128i whole = simde_mm_cvttpd_epi32(uv);
    return simde_mm_packs_epi32(whole, whole);
}

/* The two ends of a range must also stay on their own sides. */
static inline simde__m128d to_rim(simde__m128d uv) {
    return simde_mm_min_pd(simde_mm_max_pd(uv, simde_mm_set1_pd(-BOX_RIM)),
                           simde_mm_set1_pd(BOX_RIM));
}

#if VECTOR_BYTES > 16
static inline unsigned boxes_apart(const tree_node *node, simde__m128i low, simde__m128i high) {
    simde__m256i apart = simde_mm256_setzero_si256();
    for (int axis = 0; axis < 2; axis++) {
        const simde__m256i before = simde_mm256_cmpgt_epi16(
            simde_mm256_loadu_si256(node->low[axis]), simde_mm256_broadcastw_epi16(high));
        const simde__m256i past = simde_mm256_cmpgt_epi16(
            simde_mm256_broadcastw_epi16(low), simde_mm256_loadu_si256(node->high[axis]));
        apart = simde_mm256_or_si256(apart, simde_mm256_or_si256(before, past));
        low = simde_mm_srli_epi32(low, 16);
        high = simde_mm_srli_epi32(high, 16);
    }
    return (unsigned)simde_mm_movemask_epi8(simde_mm_packs_epi16(
        simde_mm256_castsi256_si128(apart), simde_mm256_extracti128_si256(apart, 1)));
}
#else
static inline unsigned boxes_apart(const tree_node *node, simde__m128i low, simde__m128i high) {
    simde__m128i apart[2] = {simde_mm_setzero_si128(), simde_mm_setzero_si128()};
    for (int axis = 0; axis < 2; axis++) {
        const simde__m128i from = simde_mm_shuffle_epi32(simde_mm_shufflelo_epi16(low, 0), 0);
        const simde__m128i to = simde_mm_shuffle_epi32(simde_mm_shufflelo_epi16(high, 0), 0);
        for (size_t half = 0; half < 2; half++) {
            const simde__m128i before =
                simde_mm_cmpgt_epi16(simde_mm_loadu_si128(node->low[axis] + 8 * half), to);
            const simde__m128i past =
                simde_mm_cmpgt_epi16(from, simde_mm_loadu_si128(node->high[axis] + 8 * half));
            apart[half] = simde_mm_or_si128(apart[half], simde_mm_or_si128(before, past));
        }
        low = simde_mm_srli_epi32(low, 16);
        high = simde_mm_srli_epi32(high, 16);
    }
    return (unsigned)simde_mm_movemask_epi8(simde_mm_packs_epi16(apart[0], apart[1]));
}
#endif

/* A bit for each child whose box the probe may touch. */
KERNEL_INLINE unsigned children_met(const tree_node *node, const probe *query, bool has_radius) {
    const simde__m128d xy =
        simde_mm_sub_pd(simde_mm_loadu_pd(query->center), simde_mm_loadu_pd(node->origin));
    const simde__m128d yx = simde_mm_shuffle_pd(xy, xy, 1);
    const simde__m128d uv = simde_mm_add_pd(simde_mm_mul_pd(xy, simde_mm_loadu_pd(node->straight)),
                                            simde_mm_mul_pd(yx, simde_mm_loadu_pd(node->crossed)));
    if (!has_radius)
        return boxes_apart(node, quantize(uv), quantize(uv)) ^ 0xffff;

    const simde__m128d reach =
        simde_mm_mul_pd(simde_mm_set1_pd(query->radius), simde_mm_loadu_pd(node->scale));
    return boxes_apart(node, quantize(to_rim(simde_mm_sub_pd(uv, reach))),
                       quantize(to_rim(simde_mm_add_pd(uv, reach)))) ^
           0xffff;
}

#endif
