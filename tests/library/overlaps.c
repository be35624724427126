/* Shape against shape: the answers, on hard and on large input. */
#include "support/judge_overlaps.h"
#include "support/suite.h"

static void judge_pairings(uint64_t seed, bool moderate, size_t count) {
    hard_source source = seeded(seed);
    for (size_t k = 0; k < PAIRING_COUNT; k++) {
        overlap_batch b = draw_overlaps(&source, pairing_number(k, moderate), count, !moderate);
        assert_sound(judge_overlaps(&b));
        free_overlaps(&b);
    }
}

Test(overlaps, of_moderate_shapes) { judge_pairings(1, true, 35); }
Test(overlaps, of_extreme_and_invalid_shapes) { judge_pairings(2, false, 19); }

/* Most pairs are within rounding of touching. So this fails without the filter's margin for the
 * size, and without its margin for the poses. */
Test(overlaps, filters_leave_close_pairs_undecided) {
    hard_source source = seeded(3);
    for (size_t k = 0; k < PAIRING_COUNT; k++) {
        overlap_batch b =
            draw_overlaps(&source, pairing_number(k, true), k < 8 ? 1500 : 200, false);
        assert_sound(judge_overlap_agreement(b.question));
        free_overlaps(&b);
    }
}

Test(overlaps, are_those_of_copies_in_world_space) {
    hard_source source = seeded(4);
    for (size_t k = 0; k < PAIRING_COUNT; k++) {
        overlap_batch b = draw_overlaps(&source, pairing_number(k, true), 200, false);
        bh_polygons *shapes, *queries;
        cr_assert_eq(bh_polygons_copy(&b.question.shapes, &shapes, NULL, NULL), BH_OK);
        cr_assert_eq(bh_polygons_copy(&b.question.queries, &queries, NULL, NULL), BH_OK);
        answers posed = ask_overlaps(&b.question);
        answers copied = ask_overlaps(&(overlap_question){
            .count = 200, .shapes.polygons = shapes, .queries.polygons = queries});
        cr_assert(same_hits(&posed, &copied), "pairing %zu", k);
        free_answers(&posed);
        free_answers(&copied);
        bh_polygons_destroy(shapes);
        bh_polygons_destroy(queries);
        free_overlaps(&b);
    }
}

/* ---- Answers that are known ---- */

Test(overlaps, of_boxes_discs_and_a_frame) {
    enum { BOX, DISC, FRAME };
    const real x[] = {0, 2, 2, 0, 0, -4, 6, 6, -4, -2, 4, 4, -2}, radii[] = {0, 2.5F, 0};
    const real y[] = {0, 0, 2, 2, 0, -4, -4, 6, 6, -2, -2, 4, 4}, past = 2 + 2 * REAL_EPSILON;
    const bh_outlines outlines = {
        .vertex_count = LENGTH(x),
        .x = {x, 0},
        .y = {y, 0},
        .ring_offsets = &(bh_indices){.count = 5, .i32 = (const int32_t[]){0, 4, 5, 9, 13}},
        .polygon_offsets = &(bh_indices){.count = 4, .i32 = (const int32_t[]){0, 1, 2, 4}},
        .radius = {radii, 0}};
    const struct {
        int32_t shape, query;
        real x, y;
        bool hit;
        real values[OVERLAP_REALS];
    } cases[] = {{BOX, BOX, 1.5F, 0.25F, true, {0.5F, 1, 0}},
                 {BOX, BOX, 1, -2, true, {0, 0, -1}},
                 {BOX, BOX, past, 1, false, {NAN, NAN, NAN}},
                 {BOX, DISC, 3.5F, 4, true, {0, (real)0.6, (real)0.8}},
                 {DISC, DISC, -3, 4, true, {0, (real)-0.6, (real)0.8}},
                 {DISC, DISC, 0, 1, true, {4, 0, 1}},
                 {FRAME, BOX, 0, 0, false, {NAN, NAN, NAN}},
                 {FRAME, BOX, 2, 0, true, {NAN, NAN, NAN}}};
    bh_polygons *set;
    cr_assert_eq(bh_polygons_create(&outlines, &set, NULL, NULL), BH_OK);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        overlap_question q = {
            1,
            {.polygons = set, .rows = &(bh_indices){.count = 1, .i32 = &cases[i].shape}},
            {.polygons = set,
             .rows = &(bh_indices){.count = 1, .i32 = &cases[i].query},
             .poses = &(bh_poses){.count = 1, .x = {&cases[i].x, 0}, .y = {&cases[i].y, 0}}},
            .reals = true};
        FOR_EACH_BACKEND(q) {
            answers got = ask_overlaps(&q);
            cr_assert(got.status == BH_OK && got.hits == cases[i].hit, "case %zu", i);
            for (size_t k = 0; k < OVERLAP_REALS; k++) {
                const double value = got.reals[k][0], expected = cases[i].values[k];
                cr_assert(isnan(expected) ? isnan(value)
                                          : fabs(value - expected) < 4 * REAL_EPSILON,
                          "case %zu, value %zu is %g", i, k, value);
            }
            free_answers(&got);
        }
    }
    bh_polygons_destroy(set);
}

/* ---- Large polygons ---- */

static void add_wavy_ring(sample *s, size_t count, double x, double y, double radius, double wave) {
    for (size_t k = 0; k < count; k++) {
        const double angle = 6.283185307179586 * (double)k / (double)count;
        const double reach = radius * (1 + wave * sin(9 * angle));
        add_vertex(s, x + reach * cos(angle), y + reach * sin(angle));
    }
    end_ring(s);
}

enum { BAND, ISLANDS, SMALL_BAND, SPECK, LARGE_TRIANGLE, SMALL_CIRCLE, LARGE_CIRCLE, KINDS };

static sample *draw_large_shapes(void) {
    sample *s = new_sample(false);
    add_wavy_ring(s, 300, 0, 0, 10, 0.1);
    add_wavy_ring(s, 40, 0, 0, 6, 0.1);
    end_shape(s);
    for (int row = -3; row < 3; row++)
        for (int column = -3; column < 3; column++)
            add_wavy_ring(s, row == column ? 20 : 4, 4 * column + 2, 4 * row + 2, 0.9, 0.1);
    end_shape(s);
    const double rings[][3] = {{40, 1, 0.2}, {4, 0.1, 0}, {3, 22, 0}, {37, 1, 0}, {90, 8, 0}};
    for (size_t k = 0; k < LENGTH(rings); k++) {
        add_wavy_ring(s, (size_t)rings[k][0], 0, 0, rings[k][1], rings[k][2]);
        end_shape(s);
    }
    prepare_sample(s);
    return s;
}

Test(overlaps, of_large_polygons_are_the_references) {
    enum { COUNT = 8 * KINDS * KINDS };
    hard_source source = seeded(5);
    sample *s = draw_large_shapes();
    int32_t rows[2][COUNT];
    real columns[2][4][COUNT];
    bh_indices lists[2];
    bh_poses poses[2];
    for (size_t side = 0; side < 2; side++) {
        real(*own)[COUNT] = columns[side];
        for (size_t i = 0; i < COUNT; i++) {
            double pose[4];
            hard_draw_pose(&source, 5, pose);
            for (size_t k = 0; k < 4; k++)
                own[k][i] = (real)pose[k];
            rows[side][i] = (int32_t)((side ? i / KINDS : i) % KINDS);
        }
        lists[side] = (bh_indices){.count = COUNT, .i32 = rows[side]};
        poses[side] = (bh_poses){COUNT, {own[0], 0}, {own[1], 0}, {own[2], 0}, .y = {own[3], 0}};
    }
    const real radius = 0.25F;
    bh_polygons *round;
    s->outlines.radius = (bh_column){&radius, BH_REPEAT};
    cr_assert_eq(bh_polygons_create(&s->outlines, &round, NULL, NULL), BH_OK);
    for (int way = 0; way < 3; way++)
        assert_sound(judge_overlap_agreement((overlap_question){
            COUNT,
            {.polygons = s->polygons, .rows = &lists[0], .poses = way ? &poses[0] : NULL},
            .queries = {.polygons = way == 2 ? round : s->polygons,
                        .rows = &lists[1],
                        .poses = &poses[1]}}));
    bh_polygons_destroy(round);
    free_sample(s);
}

/* Testing every pair of edges would take minutes. */
Test(overlaps, of_large_polygons_do_not_take_quadratic_time, .timeout = 60) {
    sample *s = new_sample(false);
    add_wavy_ring(s, 30000, 0, 0, 10, 0.1);
    add_wavy_ring(s, 30000, 0, 0, 9, 0.1);
    end_shape(s);
    add_wavy_ring(s, 30000, 0, 0, 8.99, 0.1);
    end_shape(s);
    prepare_sample(s);
    const real cos = (real)0.6, sin = (real)0.8;
    const bh_poses turns = {40, {&cos, BH_REPEAT}, .sin = {&sin, BH_REPEAT}};
    const int32_t rows[] = {0, 1};
    const bh_indices band = {.count = 1, .i32 = rows}, filling = {.count = 1, .i32 = rows + 1};
    answers got = ask_overlaps(&(overlap_question){
        turns.count,
        {.polygons = s->polygons, .rows = &band, .repeat = true, .poses = &turns},
        {.polygons = s->polygons, .rows = &filling, .repeat = true, .poses = &turns},
        .options.backend = BH_BACKEND_SIMD128});
    cr_assert(got.status == BH_OK && got.hits == 0);
    free_answers(&got);
    free_sample(s);
}
