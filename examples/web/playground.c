/* The playground's calls into bulkhit. JavaScript cannot lay out a C struct with ease, so each of
 * these takes plain arrays, wraps them in views, and makes one call for the whole batch. */
#include <bulkhit.h>

static bh_error error;

/* Returns why the last call that gave a negative status failed. */
const char *last_error(void) { return error.message; }

/* ---- Points ---- */

/* Marks the points that a lasso holds. The lasso may cross itself, or go round twice. */
bh_status select_points(size_t vertex_count, const float *vertex_x, const float *vertex_y,
                        size_t count, const float *x, const float *y, uint8_t *inside) {
    const bh_outlines_f32 outline = {.vertex_count = vertex_count,
                                     .x.data = vertex_x,
                                     .y.data = vertex_y,
                                     .fill = &(uint8_t){BH_NONZERO}};
    bh_polygons_f32 *lasso;
    bh_status status = bh_polygons_create_f32(&outline, &lasso, NULL, &error);

    const bh_shapes_f32 shapes = {.polygons = lasso, .repeat = true};
    const bh_points_f32 points = {.count = count, .x.data = x, .y.data = y};
    if (status == BH_OK)
        status = bh_contains_f32(&shapes, &points, &(bh_hits_f32){.bytes = inside}, NULL, &error);
    bh_polygons_destroy_f32(lasso);
    return status;
}

/* Marks the points that a triangle holds, in double as JavaScript's own numbers are. */
bh_status fill_triangle(const double corner_x[3], const double corner_y[3], size_t count,
                        const double *x, const double *y, uint8_t *inside) {
    const bh_mesh_f64 triangle = {.vertex_count = 3, .x.data = corner_x, .y.data = corner_y};
    const bh_shapes_f64 shapes = {.mesh = &triangle, .repeat = true};
    const bh_points_f64 points = {.count = count, .x.data = x, .y.data = y};
    return bh_contains_f64(&shapes, &points, &(bh_hits_f64){.bytes = inside}, NULL, &error);
}

/* ---- The level ---- */

/* Makes the index that the calls below search. Wall i has the vertices from starts[i] up to
 * starts[i + 1]. */
bh_status index_walls(size_t wall_count, const int32_t *starts, const float *x, const float *y,
                      bh_index_f32 **level) {
    const bh_outlines_f32 outlines = {.vertex_count = (size_t)starts[wall_count],
                                      .x.data = x,
                                      .y.data = y,
                                      .ring_offsets =
                                          &(bh_indices){.count = wall_count + 1, .i32 = starts}};
    bh_polygons_f32 *walls;
    bh_status status = bh_polygons_create_f32(&outlines, &walls, NULL, &error);
    if (status == BH_OK)
        status = bh_index_create_f32(&(bh_shapes_f32){.polygons = walls}, level, NULL, &error);
    bh_polygons_destroy_f32(walls); /* The index keeps what it needs. */
    return status;
}

/* Moves circles of one radius towards their goals, and along the walls that they meet. Each gets
 * the last wall that it met, or -1. */
bh_status slide_circles(const bh_index_f32 *level, size_t count, const float *x, const float *y,
                        const float *goal_x, const float *goal_y, float radius, int turns,
                        float gap, float *new_x, float *new_y, int64_t *wall) {
    const bh_casts_f32 moves = {.count = count,
                                .x.data = x,
                                .y.data = y,
                                .end_x.data = goal_x,
                                .end_y.data = goal_y,
                                .radius = {&radius, BH_REPEAT}};
    const bh_slides_f32 slides = {.x = new_x, .y = new_y, .shape = wall};
    return bh_slide_f32(level, &moves, turns, gap, &slides, NULL, &error);
}

/* Marks the circles that overlap a wall, or so much as touch one. */
bh_status mark_overlaps(const bh_index_f32 *level, size_t count, const float *x, const float *y,
                        float radius, uint8_t *overlaps) {
    const bh_circles_f32 circles = {
        .count = count, .x.data = x, .y.data = y, .radius = {&radius, BH_REPEAT}};
    const bh_best_hits_f32 any = {.bytes = overlaps};
    return bh_collide_deepest_f32(level, &circles, &any, NULL, &error);
}

/* Casts rays from one point. Each gets the first wall that it hits and how far along it that is,
 * from 0 to 1; or else -1 and NaN. */
bh_status cast_rays(const bh_index_f32 *level, float x, float y, size_t count, const float *end_x,
                    const float *end_y, int64_t *wall, float *fraction) {
    const bh_casts_f32 rays = {.count = count,
                               .x = {&x, BH_REPEAT},
                               .y = {&y, BH_REPEAT},
                               .end_x.data = end_x,
                               .end_y.data = end_y};
    const bh_best_hits_f32 first = {.shape = wall,
                                    .impacts = &(bh_impacts_f32){.fraction = fraction}};
    return bh_cast_first_f32(level, &rays, &first, NULL, &error);
}
