#include "batch.h"

#include "setup.h"

recipe recipe_number(size_t number, size_t count) {
    return (recipe){.circles = number % 2,
                    .family = (hard_family)(number / 2 % 3),
                    .pairing = (pairing)(number / 6 % 3),
                    .count = count};
}

recipe cast_recipe_number(size_t number, size_t count) {
    recipe r = recipe_number(2 * number + 1, count);
    r.casts = true;
    return r;
}

uint8_t draw_fill(hard_source *source) {
    const int rule = hard_integer(source, BH_EVEN_ODD, BH_SIGNED);
    return (uint8_t)(hard_one_in(source, 2) ? rule | BH_CONTAINER : rule);
}

batch *new_batch(recipe r) {
    batch *b = allocate(1, sizeof *b);
    *b = (batch){.recipe = r,
                 .shape_count = r.pairing == ONE_SHAPE ? 1 : r.count,
                 .query_count = r.pairing == ONE_QUERY ? 1 : r.count};
    b->shapes = allocate(b->shape_count, sizeof *b->shapes);
    b->x = allocate(b->query_count, sizeof(real));
    b->y = allocate(b->query_count, sizeof(real));
    b->radius = allocate(b->query_count, sizeof(real));
    if (r.casts) {
        b->end_x = allocate(b->query_count, sizeof(real));
        b->end_y = allocate(b->query_count, sizeof(real));
    }
    return b;
}

static void pack_triangles(batch *b) {
    real **c = b->corners;
    for (size_t k = 0; k < 6; k++) {
        c[k] = allocate(b->shape_count, sizeof(real));
        for (size_t i = 0; i < b->shape_count; i++)
            c[k][i] = (real)(k % 2 ? b->shapes[i].y : b->shapes[i].x)[k / 2];
    }
    b->triangles = (bh_triangles){b->shape_count, {c[0], 0}, {c[1], 0}, {c[2], 0},
                                  {c[3], 0},      {c[4], 0}, {c[5], 0}};
    b->question.shapes.triangles = &b->triangles;
}

static void pack_polygons(batch *b) {
    real *x = allocate(b->shape_count * HARD_MAX_VERTICES, sizeof(real));
    real *y = allocate(b->shape_count * HARD_MAX_VERTICES, sizeof(real));
    int64_t *ring_ends = allocate(b->shape_count * HARD_MAX_RINGS + 1, sizeof(int64_t));
    int64_t *polygon_ends = allocate(b->shape_count + 1, sizeof(int64_t));
    size_t vertices = 0, rings = 0;
    ring_ends[0] = polygon_ends[0] = 0;
    for (size_t i = 0; i < b->shape_count; i++) {
        const hard_shape *shape = &b->shapes[i];
        for (size_t k = 1; k <= shape->ring_count; k++)
            ring_ends[++rings] = (int64_t)(vertices + shape->ring_offsets[k]);
        polygon_ends[i + 1] = (int64_t)rings;
        for (size_t k = 0; k < shape->vertex_count; k++, vertices++) {
            x[vertices] = (real)shape->x[k];
            y[vertices] = (real)shape->y[k];
        }
    }
    const bh_outlines outlines = {
        .vertex_count = vertices,
        .x = {x, 0},
        .y = {y, 0},
        .ring_offsets = &(bh_indices){.count = rings + 1, .i64 = ring_ends},
        .polygon_offsets = &(bh_indices){.count = b->shape_count + 1, .i64 = polygon_ends},
        .radius = {b->shape_radius, 0},
        .fill = b->fills};
    bh_error error;
    require(bh_polygons_create(&outlines, &b->polygons, NULL, &error), &error);
    b->question.shapes.polygons = b->polygons;
    free(x);
    free(y);
    free(ring_ends);
    free(polygon_ends);
}

void pack_batch(batch *b) {
    b->question = (question){.count = b->recipe.count,
                             .shapes = {.repeat = b->recipe.pairing == ONE_SHAPE},
                             .queries = {.count = b->query_count,
                                         .x = {b->x, 0},
                                         .y = {b->y, 0},
                                         .radius = {b->radius, 0},
                                         .repeat = b->recipe.pairing == ONE_QUERY},
                             .circles = b->recipe.circles,
                             .casts = b->recipe.casts,
                             .end_x = {b->end_x, 0},
                             .end_y = {b->end_y, 0}};
    if (b->recipe.family == HARD_TRIANGLES)
        pack_triangles(b);
    else
        pack_polygons(b);
}

static void draw_query(hard_source *source, batch *b, size_t row, const hard_shape *shape) {
    const hard_query query =
        (b->recipe.circles || b->recipe.round ? hard_draw_circle : hard_draw_point)(source, shape);
    b->x[row] = (real)query.x;
    b->y[row] = (real)query.y;
    b->radius[row] = (real)query.radius;
}

static void draw_cast(hard_source *source, batch *b, size_t row, const hard_shape *shape,
                      bool ray) {
    const hard_cast cast = hard_draw_cast(source, shape, ray);
    b->x[row] = (real)cast.x;
    b->y[row] = (real)cast.y;
    b->end_x[row] = (real)cast.end_x;
    b->end_y[row] = (real)cast.end_y;
    b->radius[row] = (real)cast.radius;
}

/* A shape takes over some of its query's radius, or all if that is a point, so they still graze. */
static void share_radii(batch *b) {
    b->shape_radius = allocate(b->shape_count, sizeof(real));
    for (size_t i = 0; i < b->shape_count; i++)
        b->shape_radius[i] = b->radius[i % b->query_count] / (b->recipe.circles ? 2 : 1);
    for (size_t i = 0; i < b->query_count; i++) {
        const real taken = b->shape_radius[i % b->shape_count];
        b->radius[i] = b->radius[i] > taken ? b->radius[i] - taken : 0;
    }
}

static void spoil(hard_source *source, batch *b) {
    real *const columns[] = {b->x, b->y, b->radius, b->end_x, b->end_y};
    const size_t column_count = b->end_x ? 5 : b->recipe.circles ? 3 : 2;
    for (size_t i = 0; i < b->query_count; i++)
        for (size_t k = 0; k < column_count; k++)
            if (hard_one_in(source, 32))
                columns[k][i] = (real)hard_special(source);
    for (size_t i = 0; b->recipe.family == HARD_TRIANGLES && i < b->shape_count; i++)
        if (hard_one_in(source, 16)) {
            const size_t k = hard_below(source, 6);
            (k % 2 ? b->shapes[i].y : b->shapes[i].x)[k / 2] = hard_special(source);
        }
}

batch *draw_batch(hard_source *source, recipe r) {
    batch *b = new_batch(r);
    hard_frame frame = hard_draw_frame(source, r.moderate);
    if (r.crowded)
        frame.spread = hard_uniform(source, 0, 12);
    hard_shape first;
    hard_draw_shape(source, r.family, &frame, &first);

    for (size_t i = 0; i < b->shape_count; i++)
        if (r.pairing == PAIRWISE) {
            if (!r.crowded)
                frame = hard_draw_frame(source, r.moderate);
            hard_draw_shape(source, r.family, &frame, &b->shapes[i]);
        } else {
            b->shapes[i] = first;
            if (r.pairing == ONE_QUERY)
                hard_vary_shape(source, &b->shapes[i]);
        }
    /* A vector of nothing but rays takes a kernel of its own. */
    const bool only_rays = r.casts && !r.round && hard_one_in(source, 2);
    for (size_t i = 0; i < b->query_count; i++) {
        const hard_shape *shape = r.pairing == PAIRWISE ? &b->shapes[i] : &first;
        if (r.casts)
            draw_cast(source, b, i, shape, only_rays);
        else
            draw_query(source, b, i, shape);
    }
    if (r.round)
        share_radii(b);
    b->fills = r.filled ? allocate(b->shape_count, sizeof *b->fills) : NULL;
    for (size_t i = 0; r.filled && i < b->shape_count; i++)
        b->fills[i] = draw_fill(source);
    if (r.spoiled)
        spoil(source, b);
    pack_batch(b);
    return b;
}

static void carry_to_world(const hard_source *source, const batch *b, size_t pose, real *x,
                           real *y) {
    const double c = b->pose[POSE_COS][pose], s = b->pose[POSE_SIN][pose];
    const double local_x = *x, local_y = *y;
    *x = (real)hard_round(source, c * local_x - s * local_y + b->pose[POSE_X][pose]);
    *y = (real)hard_round(source, s * local_x + c * local_y + b->pose[POSE_Y][pose]);
}

void add_pose_columns(batch *b, bool one_pose) {
    const size_t count = one_pose ? 1 : b->recipe.count;
    for (int k = 0; k < 4; k++)
        b->pose[k] = allocate(count, sizeof(real));
    b->poses = (bh_poses){.count = count,
                          .cos = {b->pose[POSE_COS], 0},
                          .sin = {b->pose[POSE_SIN], 0},
                          .x = {b->pose[POSE_X], 0},
                          .y = {b->pose[POSE_Y], 0},
                          .repeat = one_pose};
    b->question.shapes.poses = &b->poses;
}

void pose_batch(hard_source *source, batch *b, bool one_pose) {
    add_pose_columns(b, one_pose);
    for (size_t i = 0; i < b->poses.count; i++) {
        double pose[4];
        hard_draw_pose(source, i < b->query_count ? b->x[i] : 0, pose);
        for (int k = 0; k < 4; k++) {
            const bool spoiled = b->recipe.spoiled && hard_one_in(source, 64);
            b->pose[k][i] = (real)(spoiled ? hard_special(source) : pose[k]);
        }
    }
    for (size_t i = 0; b->recipe.pairing != ONE_QUERY && i < b->query_count; i++) {
        const size_t row = one_pose ? 0 : i;
        carry_to_world(source, b, row, &b->x[i], &b->y[i]);
        if (b->recipe.casts)
            carry_to_world(source, b, row, &b->end_x[i], &b->end_y[i]);
    }
}

void index_batch(batch *b) {
    bh_error error;
    require(bh_index_create(&b->question.shapes, &b->index, NULL, &error), &error);
    b->question.index = b->index;
}

void free_batch(batch *b) {
    bh_index_destroy(b->index);
    bh_polygons_destroy(b->polygons);
    for (int k = 0; k < 6; k++)
        free(b->corners[k]);
    for (int k = 0; k < 4; k++)
        free(b->pose[k]);
    free(b->shapes);
    free(b->shape_radius);
    free(b->fills);
    free(b->x);
    free(b->y);
    free(b->radius);
    free(b->end_x);
    free(b->end_y);
    free(b);
}
