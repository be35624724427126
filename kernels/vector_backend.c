/* A vector backend. The build compiles this once for each width and precision. */
#include "kernels/circles.h"
#include "kernels/descend.h"
#include "kernels/frames.h"
#include "kernels/polygon_points.h"
#include "kernels/triangles.h"
#include "kernels/weights.h"

static void split_pairs(size_t count, const real *xy, real *x, real *y) {
#pragma GCC unroll 2
    for (size_t row = 0; row < count; row += LANES) {
        const wide2 pairs = load_pairs(xy + 2 * row);
        store(x + row, pairs.x);
        store(y + row, pairs.y);
    }
}

const kernels KERNELS_OF(BH_BACKEND) = {
    .points_in_triangles = points_in_triangles,
    .weigh_hits = weigh_hits,
    .points_in_polygons = points_in_polygons,
    .circles_against_polygons = circles_against_polygons,
    .to_local = to_local,
    .to_world = to_world,
    .split_pairs = split_pairs,
    .count_hits = count_hits,
    .descend = descend,
};
