/* The fills: whether a point is in a shape's solid, given how its rings wind round that point. */
#ifndef SCALAR_FILL_H
#define SCALAR_FILL_H

#include "scalar/outline.h"

#define NO_RING UINT32_MAX

/* A count of the edges that cross a ray from the point. Under BH_NONZERO they must come ring by
 * ring and part by part, with each shell before its holes. Rings that wind 0 may be left out. */
typedef struct winding_count {
    const outline *shape;
    /* The sum so far, or under BH_NONZERO that of `ring` alone. Under BH_EVEN_ODD only its parity
     * has a meaning. */
    int64_t winding;

    /* These serve only BH_NONZERO. */
    uint32_t ring;
    uint32_t shell;       /* The last shell that held the point, unless a hole of it did too. */
    bool in_earlier_part; /* A part before that one holds the point. */
} winding_count;

static inline winding_count begin_count(const outline *shape) {
    return (winding_count){shape, 0, NO_RING, NO_RING, false};
}

static inline void end_ring(winding_count *count) {
    if (count->winding == 0)
        return;
    count->winding = 0;
    const uint32_t shell = shell_of(count->shape, count->ring);
    if (shell == count->ring) {
        count->in_earlier_part |= count->shell != NO_RING;
        count->shell = shell;
    } else if (shell == count->shell) {
        count->shell = NO_RING;
    }
}

/* Adds some crossings of one ring: those that go one way, less those that go the other. */
static inline void add_winding(winding_count *count, uint32_t ring, int64_t crossings) {
    if (count->shape->fill == BH_NONZERO && crossings != 0 && ring != count->ring) {
        end_ring(count);
        count->ring = ring;
    }
    count->winding += crossings;
}

/* Whether the point is in the solid, once all the crossings are counted. */
static inline bool is_solid(winding_count count) {
    const outline *shape = count.shape;
    if (shape->fill == BH_EVEN_ODD)
        return (count.winding % 2 != 0) != shape->is_container;
    if (shape->fill == BH_SIGNED)
        return (count.winding != 0) != shape->is_container;
    end_ring(&count);
    return (count.in_earlier_part || count.shell != NO_RING) != shape->is_container;
}

#endif
