/* Between world space and the shapes' own frames. */
#ifndef KERNELS_FRAMES_H
#define KERNELS_FRAMES_H

#include "kernels/kernels.h"
#include "kernels/lanes/lanes.h"

static void to_local(const tile *pairs, const pose_columns *poses, real *x, real *y) {
    const tile in = *pairs;
    const pose_columns at = *poses;
    for (size_t row = 0; row < in.count; row += LANES) {
        const wide2 axis = load2(at.cos + row, at.sin + row);
        const wide2 offset = sub2(load2(in.x + row, in.y + row), load2(at.x + row, at.y + row));
        store(x + row, dot(axis, offset));
        store(y + row, cross(axis, offset));
    }
}

/* CPUs differ in which NaN an operation gives. */
static inline wide one_nan(wide value) {
    return choose(equal(value, value), value, splat(REAL_NAN));
}

static void to_world(const tile *pairs, const pose_columns *poses) {
    const tile in = *pairs;
    const pose_columns at = *poses;
    for (size_t row = 0; row < in.count; row += LANES) {
        const wide2 local = load2(in.values[NORMAL_X] + row, in.values[NORMAL_Y] + row);
        const wide2 turn = load2(at.sin + row, at.cos + row);
        const wide2 normal = {cross(local, turn), dot(local, turn)};
        store(in.values[NORMAL_X] + row, one_nan(normal.x));
        store(in.values[NORMAL_Y] + row, one_nan(normal.y));
        const wide radius = load(in.radius + row);
        store(in.values[CONTACT_X] + row, one_nan(sub(load(in.x + row), mul(radius, normal.x))));
        store(in.values[CONTACT_Y] + row, one_nan(sub(load(in.y + row), mul(radius, normal.y))));
    }
}

#endif
