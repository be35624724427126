/* The scalar reference as a backend: every kernel is a plain loop over rows. */
#include "kernels/rows.h"

static void each_row(const tile *pairs, void (*refer)(const tile *, size_t)) {
    for (size_t row = 0; row < pairs->count; row++)
        refer(pairs, row);
}

static void points_in_triangles(const tile *pairs) { each_row(pairs, refer_point_in_triangle); }
static void weigh_hits(const tile *pairs) { each_row(pairs, refer_weights); }
static void points_in_polygons(const tile *pairs) { each_row(pairs, refer_point_in_polygon); }
static void circles_against_polygons(const tile *pairs) { each_row(pairs, refer_circle); }

static void to_local(const tile *pairs, const pose_columns *poses, real *x, real *y) {
    for (size_t row = 0; row < pairs->count; row++) {
        const real dx = pairs->x[row] - poses->x[row], dy = pairs->y[row] - poses->y[row];
        x[row] = poses->cos[row] * dx + poses->sin[row] * dy;
        y[row] = poses->cos[row] * dy - poses->sin[row] * dx;
    }
}

static real one_nan(real value) { return isnan(value) ? REAL_NAN : value; }

static void to_world(const tile *pairs, const pose_columns *poses) {
    real *const *values = pairs->values;
    for (size_t row = 0; row < pairs->count; row++) {
        const vertex local = {values[NORMAL_X][row], values[NORMAL_Y][row]};
        const vertex normal = {poses->cos[row] * local.x - poses->sin[row] * local.y,
                               poses->sin[row] * local.x + poses->cos[row] * local.y};
        values[NORMAL_X][row] = one_nan(normal.x);
        values[NORMAL_Y][row] = one_nan(normal.y);
        values[CONTACT_X][row] = one_nan(pairs->x[row] - pairs->radius[row] * normal.x);
        values[CONTACT_Y][row] = one_nan(pairs->y[row] - pairs->radius[row] * normal.y);
    }
}

static void split_pairs(size_t count, const real *xy, real *x, real *y) {
    for (size_t row = 0; row < count; row++) {
        x[row] = xy[2 * row];
        y[row] = xy[2 * row + 1];
    }
}

static size_t descend(descent *step) {
    size_t written = 0;
    for (; step->next < step->end && written < step->room; step->next++) {
        const uint32_t query = query_of(*step->next), parent = node_of(*step->next);
        const tree_node *node = &step->nodes[parent];
        const point uv = into_frame(node, &step->probes[query]);
        for (int child = 0; child < FAN_OUT; child++) {
            const point gap = gap_to_child(node, uv, child);
            if (has_child(node, child) && greater(gap.x, gap.y) <= step->probes[query].radius)
                step->children[written++] = make_visit(query, parent * FAN_OUT + (uint32_t)child);
        }
    }
    return written;
}

const kernels KERNELS_OF(scalar) = {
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
