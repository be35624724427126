/* One level of the index, for many probes: no probe waits for another's memory or branches. */
#ifndef KERNELS_DESCEND_H
#define KERNELS_DESCEND_H

#include "kernels/bits.h"
#include "kernels/lanes/boxes.h"

KERNEL_INLINE size_t descend_with(descent *step, bool has_radius) {
    enum { LOOK_AHEAD = 12 };
    const int usual_children = has_radius ? 6 : 3;
    const tree_node *nodes = step->nodes;
    const probe *probes = step->probes;
    const visit *next = step->next, *end = step->end;
    visit *out = step->children, *full = out + step->room;

    for (; next < end && out < full; next++) {
        if (end - next > LOOK_AHEAD) {
            const char *soon = (const char *)&nodes[node_of(next[LOOK_AHEAD])];
            for (size_t line = 0; line < sizeof(tree_node); line += 64)
                __builtin_prefetch(soon + line);
        }
        const uint32_t query = query_of(*next), parent = node_of(*next);
        const visit first_child = make_visit(query, (size_t)parent * FAN_OUT);
        uint64_t met = children_met(&nodes[parent], &probes[query], has_radius);

        /* Write the usual number whether they exist or not: that is cheaper than a wrong guess. */
#pragma GCC unroll 6
        for (int k = 0; k < usual_children; k++) {
            *out = first_child + lowest_bit(met | 1U << FAN_OUT);
            out += met != 0;
            met &= met - 1;
        }
        for (; met; met &= met - 1)
            *out++ = first_child + lowest_bit(met);
    }
    step->next = next;
    return (size_t)(out - step->children);
}

static size_t descend(descent *step) {
    return step->has_radius ? descend_with(step, true) : descend_with(step, false);
}

#endif
