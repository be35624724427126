/* One level of the index, for many probes: no probe waits for another's memory or branches. */
#ifndef KERNELS_DESCEND_H
#define KERNELS_DESCEND_H

#include "kernels/bits.h"
#include "kernels/lanes/boxes.h"

KERNEL_INLINE size_t descend_with(descent *step, bool has_radius, bool prefetch) {
    enum { LOOK_AHEAD = 16 };
    const int usual_children = has_radius ? 5 : 3;
    const tree_node *nodes = step->nodes;
    const probe *probes = step->probes;
    const visit *next = step->next, *end = step->end, *fetched = next;
    visit *out = step->children, *full = out + step->room;

    for (; next < end && out < full; next++) {
        for (; prefetch && fetched < end && fetched - next < LOOK_AHEAD; fetched++)
            for (size_t line = 0; line < sizeof(tree_node); line += 64)
                __builtin_prefetch((const char *)&nodes[node_of(*fetched)] + line);

        const visit first_child = *next + (visit)node_of(*next) * (FAN_OUT - 1);
        const unsigned met =
            children_met(&nodes[node_of(*next)], &probes[query_of(*next)], has_radius);

        /* Write the usual number whether they exist or not: that is cheaper than a wrong guess. */
        const int count = __builtin_popcount(met);
        uint64_t rest = met | ~UINT64_C(0) << FAN_OUT;
        int k = 0;
#pragma GCC unroll 5
        for (; k < usual_children; k++, rest &= rest - 1)
            out[k] = first_child + lowest_bit(rest);
        for (; k < count; k++, rest &= rest - 1)
            out[k] = first_child + lowest_bit(rest);
        out += count;
    }
    step->next = next;
    return (size_t)(out - step->children);
}

static size_t descend(descent *step) {
    if (step->has_radius)
        return descend_with(step, true, step->far);
    return step->far ? descend_with(step, false, true) : descend_with(step, false, false);
}

#endif
