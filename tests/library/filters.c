/* Layers, masks and ignored shapes in an index that does not change. */
#include "support/maps.h"
#include "support/population.h"
#include "support/suite.h"

enum { QUERIES = 12 };

/* Each query ignores the shape that it would find without a filter. */
static void draw_filter(hard_source *source, question q, uint64_t *masks, int64_t *ignored) {
    q.reals = true;
    q.options.highest = q.options.highest && !q.circles;
    answers found = q.circles ? ask_best(&q) : ask_locations(&q);
    for (size_t i = 0; i < q.count; i++) {
        masks[i] = hard_one_in(source, 2) ? UINT64_MAX : hard_below(source, 4) << 62;
        ignored[i] = found.shape[i];
    }
    free_answers(&found);
}

/* The radius of the circles is at least `least_radius`. This frees the sample. */
static void judge_filters(hard_source *source, sample *s, bool has_layers, double least_radius) {
    uint64_t *layers = allocate(s->shape_count, sizeof *layers), masks[QUERIES];
    population all = {.shapes = {.mesh = s->triangles ? &s->mesh : NULL, .polygons = s->polygons},
                      .count = s->shape_count,
                      .layers = layers};
    for (size_t k = 0; k < s->shape_count; k++) {
        layers[k] = has_layers ? hard_below(source, 4) << 62 : UINT64_MAX;
        all.largest = fmax(all.largest, oracle_diameter(&s->shapes[k]));
    }
    bh_shapes layered = all.shapes;
    layered.layers.data = has_layers ? layers : NULL;
    bh_index *index;
    cr_assert_eq(bh_index_create(&layered, &index, NULL, NULL), BH_OK);
    all.index = index;

    int64_t ignored[QUERIES];
    const bh_filter filter = {
        {.data = masks}, &(bh_indices){.count = QUERIES, .i64 = ignored}, {0}};
    for (int kind = 0; kind < 4;
         kind++) { /* Points for the lowest and the highest, circles, casts. */
        s->query_count = 0;
        (kind == 3 ? add_map_casts : add_map_queries)(source, s, QUERIES, kind == 2);
        for (size_t i = 0; i < QUERIES; i++)
            s->radius[i] = (real)fmax(s->radius[i], least_radius);
        question q = kind == 3 ? cast_question(s, false) : sample_question(s, kind == 2);
        q.index = index;
        q.options = (bh_options){.backend = next_backend(BH_BACKEND_SCALAR), .highest = kind == 1};
        assert_sound(judge_population(&all, q));
        draw_filter(source, q, masks, ignored);
        q.queries.filter = &filter;
        assert_sound(judge_population(&all, q));
    }
    bh_index_destroy(index);
    free(layers);
    free_sample(s);
}

Test(filters, awkward_maps) {
    hard_source source = seeded(1);
    for (map_kind kind = 0; kind < FAR_POLYGONS; kind++)
        judge_filters(&source, draw_map(&source, kind, kind < CROSSING_CORRIDORS ? 20 : 300, true),
                      kind % 4, 0);
}

Test(filters, a_mesh_whose_points_go_through_the_grids) {
    hard_source source = seeded(2);
    judge_filters(&source, draw_tiling(&source, 12, 0.2), true, 0);
}

Test(filters, circles_that_meet_thousands_of_shapes) {
    hard_source source = seeded(3);
    judge_filters(&source, draw_tiling(&source, 40, 0.2), true, 60);
}

Test(filters, an_ignored_shape_leaves_its_duplicates) {
    hard_source source = seeded(4);
    for (int round = 0; round < 4; round++) {
        sample *s = new_sample(round % 2);
        for (int k = 0; k < 90; k++) {
            const double x = 2 * hard_integer(&source, 0, 24);
            add_triangle(s, x, 0, x + 1, 0, x, 1);
        }
        prepare_sample(s);
        judge_filters(&source, s, round / 2, 0);
    }
}

Test(filters, they_follow_the_rows_of_their_queries) {
    const real x[] = {0, 4, 0, 0, 5, 0}, y[] = {0, 0, 4, 0, 0, 5}, one = 1;
    const bh_shapes two = {.mesh = &(bh_mesh){.vertex_count = 6, .x.data = x, .y.data = y},
                           .layers.data = (const uint64_t[]){1, 2}};
    bh_index *index;
    cr_assert_eq(bh_index_create(&two, &index, NULL, NULL), BH_OK);
    const bh_filter filter = {{.data = (const uint64_t[]){3, 2, 4, 3}},
                              &(bh_indices){.count = 4, .i32 = (const int32_t[]){7, -1, -1, 0}},
                              {0}};
    const bh_points points = {4,
                              {&one, BH_REPEAT},
                              {&one, BH_REPEAT},
                              &(bh_indices){.count = 4, .i32 = (const int32_t[]){3, 2, 1, 0}},
                              .filter = &filter};
    int64_t found[4];
    cr_assert_eq(bh_locate(index, &points, &(bh_locations){.shape = found}, NULL, NULL), BH_OK);
    cr_assert_arr_eq(found, ((const int64_t[]){1, -1, 1, 0}), sizeof found);
    bh_index_destroy(index);
}

Test(filters, they_are_refused_where_they_would_do_nothing) {
    const real x[] = {0, 4, 0}, y[] = {0, 0, 4};
    bh_shapes shapes = {.mesh = &(bh_mesh){.vertex_count = 3, .x.data = x, .y.data = y}};
    bh_filter filter = {.ignore = &(bh_indices){.count = 2, .i32 = (const int32_t[]){0, 0}}};
    bh_points point = {.count = 1, .x.data = x, .y.data = y, .filter = &filter};
    bh_index *index;
    bh_error error;
    cr_assert_eq(bh_contains(&shapes, &point, &(bh_hits){0}, NULL, &error), BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "only for the queries of a search"));
    cr_assert_eq(bh_index_create(&shapes, &index, NULL, NULL), BH_OK);
    cr_assert_eq(bh_locate(index, &point, &(bh_locations){0}, NULL, &error), BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "queries (1) and the count of ignore (2) disagree"));
    filter = (bh_filter){.reserved[1] = 1};
    cr_assert_eq(bh_locate(index, &point, &(bh_locations){0}, NULL, NULL), BH_ERROR_ARGUMENT);
    bh_index_destroy(index);

    shapes.layers.data = &(uint64_t){1};
    cr_assert_eq(bh_describe(&shapes, NULL, &(bh_description){0}, NULL, &error), BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "layers are only for"));
    shapes.filter = &filter;
    cr_assert_eq(bh_index_create(&shapes, &index, NULL, NULL), BH_ERROR_ARGUMENT);
}
