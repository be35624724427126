/* The nearest shape to each point, with its distance, its nearest point and its edge. */
#include "support/large.h"
#include "support/maps.h"
#include "support/searches.h"
#include "support/suite.h"

/* A square with a square hole, and a triangle to its right. */
static sample *frame_and_triangle(void) {
    sample *s = new_sample(false);
    add_ring(s, 5, (const double[]){0, 0, 8, 0, 8, 8, 0, 8, 0, 0});
    add_ring(s, 4, (const double[]){2, 2, 6, 2, 6, 6, 2, 6});
    end_shape(s);
    add_triangle(s, 12, 0, 12, 8, 20, 0);
    prepare_sample(s);
    return s;
}

Test(nearest, known_answers) {
    static const struct {
        real x, y, max_distance;
        bool highest;
        int64_t shape, edge;
        real values[3];
    } cases[] = {{4, -3, INFINITY, false, 0, 0, {3, 4, 0}},
                 {4, 7.5F, 0, false, 0, 2, {-0.5F, 4, 8}}, /* A point inside needs no distance. */
                 {5.5F, 4, 1, false, 0, 5, {0.5F, 6, 4}},  /* The closing vertex is not counted. */
                 {8, 3, -0.0F, false, 0, 1, {0, 8, 3}},
                 {10, 5, 2, false, 0, 1, {2, 8, 5}},
                 {10, 5, 2, true, 1, 0, {2, 12, 5}},
                 {10, 5, 2 - REAL_EPSILON, false, -1, -1, {NAN, NAN, NAN}},
                 {1, 1, -REAL_TRUE_MIN, false, -1, -1, {NAN, NAN, NAN}},
                 {1, 1, NAN, false, -1, -1, {NAN, NAN, NAN}},
                 {INFINITY, 1, INFINITY, false, -1, -1, {NAN, NAN, NAN}}};
    sample *s = frame_and_triangle();
    for (size_t k = 0; k < LENGTH(cases); k++) {
        s->query_count = 0;
        add_query(s, cases[k].x, cases[k].y, cases[k].max_distance);
        question q = sample_question(s, true);
        q.reals = true;
        q.options.highest = cases[k].highest;
        FOR_EACH_BACKEND(q) {
            answers a = ask_nearest(&q);
            cr_assert(a.shape[0] == cases[k].shape && a.edge[0] == cases[k].edge, "case %zu", k);
            for (int v = 0; v < 3; v++)
                cr_assert_arr_eq(a.reals[v], &cases[k].values[v], sizeof(real), "case %zu", k);
            free_answers(&a);
        }
    }
    free_sample(s);
}

/* A query's place in the batch decides whether it goes down the tree with others, or alone. */
static void assert_same_one_by_one(const sample *s, bool limited) {
    question q = sample_question(s, limited);
    q.reals = true;
    answers all = ask_nearest(&q);
    int64_t row;
    q.count = 1;
    q.queries.rows = &(bh_indices){.count = 1, .i64 = &row};
    for (row = 0; row < (int64_t)s->query_count; row++) {
        answers one = ask_nearest(&q);
        cr_assert(one.shape[0] == all.shape[row] && same_row(&one, 0, &all, (size_t)row), "%s",
                  fault("a point alone has another answer", &q, 0, NULL));
        free_answers(&one);
    }
    free_answers(&all);
}

/* The second time, most of the greatest distances are within a few ulps of the true distance. */
static void judge_and_free(hard_source *source, sample *s) {
    assert_sound(judge_nearest(s, false));
    assert_same_one_by_one(s, false);
    question q = sample_question(s, false);
    q.reals = true;
    answers unlimited = ask_nearest(&q);
    for (size_t i = 0; i < s->query_count; i++) {
        const double distance = unlimited.reals[0][i];
        if (hard_one_in(source, 8))
            s->radius[i] = (real)hard_special(source);
        else if (isfinite(distance) && !hard_one_in(source, 4))
            s->radius[i] = (real)hard_jitter(source, fabs(distance));
    }
    assert_sound(judge_nearest(s, true));
    assert_same_one_by_one(s, true);
    free_answers(&unlimited);
    free_sample(s);
}

Test(nearest, hard_shapes) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 72; round++) {
        const bool moderate = round % 4 > 0;
        const size_t count = 1 + hard_below(&source, round % 5 && moderate ? 40 : 4);
        sample *s = draw_sample(&source, (hard_family)(round % 3), count, moderate);
        add_hard_queries(&source, s, moderate ? 16 : 5, round % 5 < 4);
        judge_and_free(&source, s);
    }
}

Test(nearest, awkward_maps) {
    hard_source source = seeded(2);
    for (size_t round = 0; round < 4 * (size_t)MAP_KINDS; round++) {
        const map_kind kind = (map_kind)(round % MAP_KINDS);
        const bool moderate = round >= MAP_KINDS;
        sample *s = draw_map(&source, kind, kind < CROSSING_CORRIDORS ? 20 : 80, moderate);
        add_map_queries(&source, s, moderate ? 12 : 3, true);
        judge_and_free(&source, s);
    }
}

/* Squares on a lattice tie for most points between them. They are shapes of their own, or parts of
 * a few shapes, of which some touch. */
Test(nearest, ties_between_shapes_parts_and_duplicates) {
    hard_source source = seeded(3);
    for (int round = 0; round < 12; round++) {
        sample *s = new_sample(round % 3 == 0);
        for (int k = 0; k < 48; k++) {
            const double x = 3 * hard_integer(&source, 0, 7), y = 3 * hard_integer(&source, 0, 7);
            const double side = hard_integer(&source, 1, 3);
            add_ring(s, s->triangles ? 3 : 4,
                     (const double[]){x, y, x + side, y, x + side, y + side, x, y + side});
            if (round % 3 < 2 || k % 6 == 5)
                end_shape(s);
        }
        prepare_sample(s);
        while (s->query_count < 40) {
            const double x = hard_integer(&source, -2, 50) / 2.0;
            add_query(s, x, hard_integer(&source, -2, 50) / 2.0, 2);
        }
        judge_and_free(&source, s);
    }
}

/* Large polygons are searched by their chains. */
Test(nearest, large_polygons) {
    hard_source source = seeded(4);
    for (int round = 0; round < 8; round++)
        judge_and_free(&source, draw_large_polygon(&source, 400, 8, true));
}

/* The distances span the one from which the contract allows a stand-in, and go on to overflow. */
Test(nearest, far_points) {
    hard_source source = seeded(5);
    for (int round = 0; round < 18; round++) {
        sample *s = round % 2 ? draw_tiling(&source, 3, 0.2)
                              : draw_sample(&source, (hard_family)(round % 3), 6, true);
        const double size = s->vertex_count ? oracle_diameter(&s->shapes[0]) : 0;
        for (int k = 0; k < 10 && s->vertex_count; k++) {
            double x = k % 2 ? 1 : -1, y = 0; /* Along an axis, whole rows of shapes tie. */
            if (k >= 2)
                hard_draw_direction(&source, &x, &y);
            const int exponent = k == 9 ? hard_max_exponent(&source)
                                        : hard_integer(&source, 8, hard_digits(&source) + 4);
            const double far = hard_round(&source, ldexp(size, exponent));
            add_query(s, hard_round(&source, s->x[0] + far * x),
                      hard_round(&source, s->y[0] + far * y), hard_round(&source, 4 * far));
        }
        judge_and_free(&source, s);
    }
}

/* The shapes' size is far less than the last digit of their x. */
Test(nearest, far_from_a_tiny_wall) {
    hard_source source = seeded(6);
    sample *s = new_sample(false);
    for (int k = 0; k < 20; k++) {
        add_ring(s, 2, (const double[]){1e6, ldexp(2 * k, -70), 1e6, ldexp(2 * k + 1, -70)});
        end_shape(s);
    }
    prepare_sample(s);
    for (int k = 0; k < 40; k++)
        add_query(s, hard_step(&source, 1e6, k % 3 - 1), ldexp(k % 2 ? 1 : -1, 2 * k - 72), 1);
    judge_and_free(&source, s);
}

Test(nearest, no_shapes_or_only_empty_ones) {
    hard_source source = seeded(7);
    for (int kind = 0; kind < 3; kind++) {
        sample *s = new_sample(kind == 0);
        for (int i = 0; kind == 2 && i < 20; i++)
            end_shape(s);
        prepare_sample(s);
        for (int k = 0; k < 8; k++)
            add_query(s, k, k % 2 ? 0 : REAL_MAX, k < 4 ? INFINITY : 1);
        judge_and_free(&source, s);
    }
}

Test(nearest, bad_and_extreme_points) {
    hard_source source = seeded(8);
    for (int round = 0; round < 6; round++) {
        sample *s = draw_sample(&source, (hard_family)(round % 3), 3, round > 2);
        add_hard_queries(&source, s, 12, true);
        for (size_t i = 0; i < s->query_count; i++)
            (i % 2 ? s->query_x : s->query_y)[i] =
                (real)(i % 3 ? hard_special(&source) : hard_wild(&source));
        judge_and_free(&source, s);
    }
}

/* No limit, and one for the whole call, are the same as a column of that limit. */
Test(nearest, one_greatest_distance_for_all) {
    const real limits[] = {INFINITY, REAL_MAX, 1.5F, 0, -1, NAN};
    hard_source source = seeded(9);
    sample *s = frame_and_triangle();
    while (s->query_count < 300) {
        const double x = hard_integer(&source, -8, 48) / 2.0;
        add_query(s, x, hard_integer(&source, -8, 24) / 2.0, 0);
    }
    for (size_t k = 0; k < LENGTH(limits); k++) {
        for (size_t i = 0; i < s->query_count; i++)
            s->radius[i] = limits[k];
        question q = sample_question(s, true);
        q.reals = true;
        answers expected = ask_nearest(&q);
        q.queries.radius = (bh_column){&limits[k], BH_REPEAT};
        assert_same(&expected, ask_nearest(&q), &q, "repeating the greatest distance");
        q.circles = false;
        if (k < 2)
            assert_same(&expected, ask_nearest(&q), &q, "leaving the greatest distance out");
        free_answers(&expected);
    }
    free_sample(s);
}
