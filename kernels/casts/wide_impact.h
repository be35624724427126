/* An impact in each lane, and how it becomes a tile's values. */
#ifndef KERNELS_CASTS_WIDE_IMPACT_H
#define KERNELS_CASTS_WIDE_IMPACT_H

#include "kernels/casts/casts.h"

typedef struct wide_impact {
    wide fraction;
    wide2 normal, point;
    wide edge; /* As make_tag writes it. */
} wide_impact;

/* Loads each cast's way from its start to its end. */
static inline wide2 load_steps(const tile *in, size_t row) {
    return sub2(load2(in->end_x + row, in->end_y + row), load2(in->x + row, in->y + row));
}

static inline wide2 add_scaled(wide2 p, wide factor, wide2 step) {
    return (wide2){add(p.x, mul(factor, step.x)), add(p.y, mul(factor, step.y))};
}

/* Gives the normal of a circle that touches a vertex. Its centre is behind the vertex by the lag,
 * and to the right of it by the vertex's height. */
static inline wide2 away_from_vertex(wide2 unit, wide lag, wide height) {
    const wide2 away = {sub(mul(height, unit.y), mul(lag, unit.x)),
                        negate(add(mul(lag, unit.y), mul(height, unit.x)))};
    const wide length = root(dot(away, away));
    return (wide2){divide(away.x, length), divide(away.y, length)};
}

/* Answers the pending rows of a vector that are `sure`. Those that are not `hit` miss. */
ALWAYS_INLINE void put_impacts(const tile *in, size_t row, row_set *pending, mask sure, mask hit,
                               wide_impact found) {
    const unsigned answered_before = lanes_at(pending->bits, row) ^ ALL_LANES;
    settle_lanes(in, pending, row, bits_of(sure), bits_of(hit));
    if (!in->values[FRACTION])
        return;
    const wide columns[MAX_VALUES] = {found.fraction, found.normal.x, found.normal.y,
                                      found.point.x,  found.point.y,  found.edge};
    UNROLL(6)
    for (size_t k = 0; k < MAX_VALUES; k++) {
        if (k == EDGE && !in->values[EDGE])
            return;
        real *to = in->values[k] + row;
        const wide value = choose(hit, columns[k], splat(k == EDGE ? edge_as_real(-1) : REAL_NAN));
        store(to,
              LIKELY(!answered_before) ? value : choose(mask_of(answered_before), load(to), value));
    }
}

ALWAYS_INLINE void put_misses(const tile *in, size_t row, row_set *pending, mask misses) {
    const wide none = splat(0);
    put_impacts(in, row, pending, misses, mask_of(0),
                (wide_impact){none, {none, none}, {none, none}, none});
}

#endif
