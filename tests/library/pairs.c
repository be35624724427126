/* The pair tests against the oracle. */
#include "support/suite.h"

/* Mostly small batches, since one shape or one query is drawn anew only with each batch. But some
 * kernels take long ones only. */
static void judge_family(hard_family family, bool circles, size_t batches) {
    hard_source source = seeded(2 * family + circles);
    for (size_t k = 0; k < batches; k++) {
        batch *b = draw_batch(
            &source, (recipe){.family = family,
                              .pairing = (pairing)(k % 3),
                              .circles = circles,
                              .count = 1 + hard_below(&source, !circles && k % 5 == 0 ? 300 : 40),
                              .moderate = k % 2});
        assert_sound(judge_batch(b));
        free_batch(b);
    }
}

Test(pairs, reach_the_widest_backend_on_any_cpu) {
    cr_assert(bh_backend_available(BH_BACKEND_AVX512));
}

Test(pairs, points_in_triangles) { judge_family(HARD_TRIANGLES, false, 1200); }
Test(pairs, points_in_convex_polygons) { judge_family(HARD_CONVEX, false, 600); }
Test(pairs, points_in_any_polygons) { judge_family(HARD_POLYGONS, false, 600); }
Test(pairs, circles_against_triangles) { judge_family(HARD_TRIANGLES, true, 240); }
Test(pairs, circles_against_convex_polygons) { judge_family(HARD_CONVEX, true, 240); }
Test(pairs, circles_against_any_polygons) { judge_family(HARD_POLYGONS, true, 180); }

/* Without the oracle there is time for enough cases to find an error bound that is a little short.
 */
Test(pairs, vector_backends_agree_with_the_reference) {
    hard_source source = seeded(10);
    for (size_t k = 0; k < 200 * RECIPE_COUNT; k++) {
        recipe r = recipe_number(k, hard_one_in(&source, 100) ? 5000 : k % RECIPE_COUNT ? 40 : 260);
        r.moderate = !hard_one_in(&source, 4);
        batch *b = draw_batch(&source, r);
        b->question.options.boundary =
            (bh_boundary)hard_below(&source, last_rule(&b->question) + 1);
        b->question.reals = hard_one_in(&source, 2);
        assert_sound(judge_agreement(b));
        free_batch(b);
    }
}

Test(pairs, bad_rows_miss_and_leave_the_others_alone) {
    hard_source source = seeded(11);
    for (size_t k = 0; k < 12 * RECIPE_COUNT; k++) {
        recipe r = recipe_number(k, k % RECIPE_COUNT ? 25 : 260);
        r.spoiled = true;
        batch *b = draw_batch(&source, r);
        assert_sound(judge_batch(b));
        free_batch(b);
    }
}

Test(pairs, every_mix_of_special_values) {
    const double values[] = {NAN,  INFINITY,      -INFINITY, -REAL_MAX, -1, -REAL_TRUE_MIN,
                             -0.0, REAL_TRUE_MIN, 1,         REAL_MAX};
    const double sizes[] = {2 * REAL_TRUE_MIN, 2, REAL_MAX};
    const size_t n = LENGTH(values);
    for (size_t k = 0; k < 3 * LENGTH(sizes); k++) {
        const double size = sizes[k / 3];
        sample *s = new_sample(k % 3 == 0);
        add_ring(s, k % 3 == 2 ? 4 : 3,
                 (const double[]){-size, -size, size, -size, 0, size, 0, -size / 2});
        end_shape(s);
        prepare_sample(s);
        for (size_t i = 0; i < n * n * n; i++)
            add_query(s, values[i % n], values[i / n % n], values[i / n / n]);
        assert_sound(judge_pairs(sample_question(s, false), s->shapes));
        assert_sound(judge_pairs(sample_question(s, true), s->shapes));
        free_sample(s);
    }
}

/* That is every winding, every first vertex, and every way to be flat. */
Test(pairs, every_small_shape_on_a_lattice) {
    for (int corners = 3; corners <= 4; corners++) {
        sample *s = new_sample(corners == 3);
        for (int code = 0; code < 729; code++) {
            for (int k = 0, rest = code; k < corners; k++, rest /= 9) {
                const int column = rest % 3, row = rest / 3 % 3;
                add_vertex(s, 2 * column, 2 * row);
            }
            end_ring(s);
            end_shape(s);
        }
        prepare_sample(s);
        for (int x = 0; x <= 4; x++)
            for (int y = 0; y <= 4; y++)
                add_query(s, x, y, (x + y) % 2);
        assert_sound(judge_all_pairs(s, false));
        s->query_count = 10;
        assert_sound(judge_all_pairs(s, true));
        free_sample(s);
    }
}

Test(pairs, margin_widens_the_hit_test_only) {
    hard_source source = seeded(12);
    for (size_t k = 1; k < 12 * RECIPE_COUNT; k += 2) {
        recipe r = recipe_number(k, 33);
        r.spoiled = k % 4 == 1;
        batch *b = draw_batch(&source, r);
        /* Take the margin off the radii, so that the sums still graze. Float cannot hold it. */
        const double margin = isfinite(b->radius[0]) ? fabs((double)b->radius[0]) * 0.3 : 1;
        for (size_t i = 0; i < b->query_count; i++)
            if (b->radius[i] >= margin)
                b->radius[i] -= (real)margin;
        b->question.options.margin = margin;
        assert_sound(judge_batch(b));
        free_batch(b);
    }
}

Test(pairs, margin_may_overflow_the_radius) {
    sample *s = new_sample(true);
    add_triangle(s, 0, 0, 1, 0, 0, 1);
    prepare_sample(s);
    add_query(s, 5, 5, REAL_MAX);
    add_query(s, 5, 5, -1);
    add_query(s, REAL_MAX, REAL_MAX, 0);
    question q = sample_question(s, true);
    q.options.margin = REAL_MAX;
    assert_sound(judge_pairs(q, s->shapes));
    assert_sound(judge_index(s, true, REAL_MAX));
    free_sample(s);
}

/* Not merely within the bound: the opposite vertex may have NaN for a value. */
Test(pairs, a_point_on_an_edge_gives_the_opposite_vertex_no_weight) {
    hard_source source = seeded(13);
    sample *s = new_sample(true);
    add_triangle(s, -1, -3, 1, 3, 1, -3);
    prepare_sample(s);
    add_query(s, 0x1.e0ea7p-4, 0x1.68afd4p-2, 0);
    while (s->query_count < 1000) {
        const double x = hard_round(&source, hard_small(&source)), y = hard_round(&source, 3 * x);
        if (oracle_orientation(-1, -3, 1, 3, x, y) == 0)
            add_query(s, x, y, 0);
    }
    question q = sample_question(s, false);
    q.reals = true;
    FOR_EACH_BACKEND(q) {
        answers a = ask_pairs(&q);
        for (size_t i = 0; i < q.count; i++)
            cr_assert_eq(a.reals[2][i], 0, "%s", fault("a weight off the edge", &q, i, s->shapes));
        free_answers(&a);
    }
    free_sample(s);
}

Test(pairs, weights_in_a_flat_triangle_whose_length_overflows) {
    sample *s = new_sample(true);
    add_triangle(s, -REAL_MAX, 0, REAL_MAX, 0, REAL_MAX, 0);
    prepare_sample(s);
    add_query(s, 0, 0, 0);
    question q = sample_question(s, false);
    q.reals = true;
    FOR_EACH_BACKEND(q) {
        answers a = ask_pairs(&q);
        cr_assert_float_eq(a.reals[0][0], 0.5, 4 * REAL_EPSILON);
        cr_assert_float_eq(a.reals[1][0] + a.reals[2][0], 0.5, 4 * REAL_EPSILON);
        free_answers(&a);
    }
    free_sample(s);
}

Test(pairs, a_circle_abeam_of_a_needles_tip_misses) {
    sample *s = new_sample(true);
    add_triangle(s, 0, 0, 0x1.70ae73d10ad1ep-1, 0x1.63458e82f77d5p-1, 0x1.a20b1a0d7f064p-2,
                 0x1.92d69562b3e77p-2);
    prepare_sample(s);
    add_query(s, 0x1.26afdde7cbfb9p+1, -0x1.31cf5936ec00ep+1, 0x1.a8b033d980bf8p+0);
    assert_sound(judge_pairs(sample_question(s, true), s->shapes));
    free_sample(s);
}
