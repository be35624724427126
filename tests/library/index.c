/* The index against testing all pairs, on input that is hard for an index. */
#include "support/suite.h"

static void judge_and_free(sample *s, size_t points, size_t circles) {
    hard_source source = seeded(s->shape_count);
    for (int kind = 0; kind < 2; kind++) {
        s->query_count = 0;
        add_hard_queries(&source, s, kind ? circles : points, kind);
        assert_sound(judge_index(s, kind, 0));
    }
    free_sample(s);
}

static void assert_lean(const sample *s) {
    const size_t bytes = bh_index_bytes(s->index);
    cr_assert(bytes <= 130 * s->shape_count, "%zu bytes for %zu triangles", bytes, s->shape_count);
}

Test(index, hard_samples_of_every_size) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 150; round++) {
        const bool moderate = round % 2 || (round >= 40 && round < 46);
        const size_t count = round < 40   ? 1 + round
                             : round < 46 ? 254 + round - 40
                                          : 1 + hard_below(&source, moderate ? 400 : 50);
        judge_and_free(draw_sample(&source, (hard_family)(round % 3), count, moderate), 32, 8);
    }
}

Test(index, bad_and_extreme_queries) {
    hard_source source = seeded(2);
    for (size_t round = 0; round < 24; round++) {
        sample *s = draw_sample(&source, (hard_family)(round % 3), 40, round % 4);
        add_hard_queries(&source, s, 60, round % 2);
        real *const columns[] = {s->query_x, s->query_y, s->radius};
        for (size_t k = 0; k < 50; k++)
            columns[k % 3][hard_below(&source, 60)] =
                (real)(k % 2 ? hard_special(&source) : hard_wild(&source));
        assert_sound(judge_index(s, round % 2, 0));
        free_sample(s);
    }
}

Test(index, margin_widens_the_search) {
    hard_source source = seeded(3);
    for (size_t round = 0; round < 30; round++) {
        sample *s = draw_sample(&source, (hard_family)(round % 3), 60, round % 2);
        add_hard_queries(&source, s, 30, true);
        const real margin = s->radius[0];
        for (size_t i = 0; i < s->query_count; i++)
            s->radius[i] -= s->radius[i] >= margin || i % 4 == 0 ? margin : 0;
        assert_sound(judge_index(s, true, margin));
        free_sample(s);
    }
}

Test(index, no_shapes_or_only_empty_ones) {
    for (int kind = 0; kind < 3; kind++) {
        sample *s = new_sample(kind == 0);
        for (int i = 0; kind == 2 && i < 20; i++)
            end_shape(s);
        prepare_sample(s);
        add_query(s, 0, 0, REAL_MAX);
        assert_sound(judge_index(s, false, 0));
        assert_sound(judge_index(s, true, 0));
        assert_sound(judge_snap(s, 1));
        free_sample(s);
    }
}

Test(index, a_mesh_graded_1e8_to_1) {
    enum { RINGS = 100, SPOKES = 64 };
    sample *s = new_sample(true);
    for (int i = 0; i < RINGS * SPOKES; i++) {
        double x[4], y[4];
        for (int k = 0; k < 4; k++) {
            const int ring = i / SPOKES + k / 2, spoke = (i + k % 2) % SPOKES;
            const double radius = pow(1e4, (double)ring / RINGS), angle = 2 * M_PI * spoke / SPOKES;
            x[k] = 30 + radius * cos(angle);
            y[k] = radius * sin(angle);
        }
        add_triangle(s, x[0], y[0], x[1], y[1], x[2], y[2]);
        add_triangle(s, x[1], y[1], x[2], y[2], x[3], y[3]);
    }
    prepare_sample(s);
    assert_lean(s);
    judge_and_free(s, 500, 30);
}

Test(index, a_fan_of_100000_slivers) {
    enum { COUNT = 100000 };
    sample *s = new_sample(true);
    for (int i = 0; i < COUNT; i++) {
        const double from = 2 * M_PI * i / COUNT, to = 2 * M_PI * ((i + 1) % COUNT) / COUNT;
        add_triangle(s, 1, 2, 1000 * cos(from), 1000 * sin(from), 1000 * cos(to), 1000 * sin(to));
    }
    prepare_sample(s);
    assert_lean(s);
    /* Each query at the hub hits them all, so there is just one. */
    hard_source source = seeded(4);
    add_query(s, 1, 2, 0);
    while (s->query_count < 60) {
        add_hard_queries(&source, s, 1, false);
        const size_t last = s->query_count - 1;
        s->query_count -= hypot(s->query_x[last] - 1.0, s->query_y[last] - 2.0) < 50;
    }
    assert_sound(judge_index(s, false, 0));
    free_sample(s);
}

/* Long and thin at an angle, which is where rotated boxes pay. They too must lose nothing. */
Test(index, slanted_slivers_at_any_scale) {
    hard_source source = seeded(5);
    for (int round = 0; round < 40; round++) {
        double c, n;
        hard_draw_direction(&source, &c, &n);
        const hard_frame frame = hard_draw_frame(&source, round % 2);
        const double width = ldexp(1, -hard_integer(&source, 10, hard_digits(&source)));
        const double size = fmin(frame.scale_x, REAL_MAX / 4);
        sample *s = new_sample(round % 4 < 3);
        for (int i = 0; i < (round % 2 ? 400 : 60); i++) {
            for (int k = 0; k < 3; k++) {
                const double u = k == i % 2 ? -1 : 1, v = width * (i + (k == 2));
                add_vertex(s, frame.offset_x + size * (u * c - v * n),
                           frame.offset_y + size * (u * n + v * c));
            }
            end_ring(s);
            end_shape(s);
        }
        prepare_sample(s);
        judge_and_free(s, 24, 4);
    }
}

Test(index, one_huge_shape_among_tiny_ones) {
    hard_source source = seeded(6);
    sample *s = new_sample(true);
    for (int i = 0; i < 200000; i++) {
        const double x = hard_uniform(&source, -1000, 1000), y = hard_uniform(&source, -1000, 1000);
        const double size = i == 77777 ? 1e7 : 0.01;
        add_triangle(s, x - size, y - size, x + size, y - size, x, y + size);
    }
    prepare_sample(s);
    assert_lean(s);
    judge_and_free(s, 60, 4);
}

Test(index, two_clusters_1e9_apart) {
    hard_source source = seeded(7);
    for (hard_family family = HARD_TRIANGLES; family <= HARD_CONVEX; family++) {
        sample *s = new_sample(family == HARD_TRIANGLES);
        for (int i = 0; i < 4000; i++) {
            const double size = BH_BITS == 32 ? 256 : 1, offset = i % 2 * 1e9;
            hard_shape shape;
            hard_draw_shape(&source, family, &(hard_frame){40, 0, size, size, offset, -offset, 0},
                            &shape);
            add_hard_shape(s, &shape);
        }
        prepare_sample(s);
        judge_and_free(s, 200, 16);
    }
}

Test(index, thousands_of_identical_shapes) {
    for (int triangles = 0; triangles < 2; triangles++) {
        sample *s = new_sample(triangles);
        for (int i = 0; i < 5000; i++)
            add_triangle(s, 1, 1, 4, 2, 2, 5);
        prepare_sample(s);
        judge_and_free(s, 12, 4);
    }
}

Test(index, circles_that_hit_tens_of_thousands) {
    hard_source source = seeded(8);
    sample *s = draw_tiling(&source, 150, 0);
    add_query(s, 3, 3, 1);
    add_query(s, 75, 75, 65);
    add_query(s, -5, -5, 1);
    add_query(s, 0, 0, 1000);
    add_query(s, 150, 150, 0);
    assert_sound(judge_index(s, true, 0));

    question q = sample_question(s, true);
    answers whole = ask_whole_list(&q);
    cr_assert(whole.rows > 70000);
    assert_same(&whole, ask_list(&q, 4099), &q, "resuming within one circle");
    free_answers(&whole);
    free_sample(s);
}

Test(index, a_circle_that_hits_thousands_among_many_more) {
    hard_source source = seeded(10);
    sample *s = draw_tiling(&source, 200, 0);
    add_query(s, 100, 164, 22); /* their numbers lie on both sides of 65,536 */
    add_query(s, 100, 30, 22);
    assert_sound(judge_index(s, true, 0));
    free_sample(s);
}

Test(index, outlives_its_input) {
    hard_source source = seeded(9);
    for (hard_family family = HARD_TRIANGLES; family <= HARD_POLYGONS; family++) {
        sample *s = draw_sample(&source, family, 100, true);
        add_hard_queries(&source, s, 100, true);
        question q = sample_question(s, true);
        q.reals = true;
        answers before = ask_whole_list(&q);
        memset(s->x, 0xff, s->vertex_count * sizeof(real));
        memset(s->ring_offsets, 0xff, s->ring_count * sizeof(int64_t));
        bh_polygons_destroy(s->polygons);
        s->polygons = NULL;
        free_sample(draw_sample(&source, family, 100, true)); /* reuses the freed memory */
        assert_same(&before, ask_whole_list(&q), &q, "destroying the input");
        free_answers(&before);
        free_sample(s);
    }
}
