/* Polygons with holes, parts and very many vertices, and the ways to hand them over. */
#include "support/suite.h"

static void judge_lone_polygon(sample *s, uint64_t seed, size_t points, size_t circles) {
    hard_source source = seeded(seed);
    end_shape(s);
    prepare_sample(s);
    const double size = oracle_diameter(&s->shapes[0]);
    for (int kind = 0; kind < 2; kind++) {
        s->query_count = 0;
        add_hard_queries(&source, s, kind ? circles : points, kind);
        for (int i = 0; i < 4; i++) { /* deep inside or far outside, where many edges nearly tie */
            const double x = s->x[0] + size * hard_uniform(&source, -1, 1);
            const double y = s->y[0] + size * hard_uniform(&source, -1, 1);
            add_query(s, x, y,
                      fabs(hard_jitter(&source, oracle_distance(&s->shapes[0], (real)x, (real)y))));
        }
        add_query(s, NAN, 0, 1);
        assert_sound(judge_pairs(sample_question(s, kind), s->shapes));
        assert_sound(judge_index(s, kind, 0));
    }
    free_sample(s);
}

/* A rough circle. */
static void add_coast(sample *s, size_t count, double x, double y, double radius,
                      double roughness) {
    hard_source source = seeded(count);
    for (size_t k = 0; k < count; k++) {
        const double angle = 2 * M_PI * (double)k / (double)count;
        const double reach =
            radius * (1 + roughness * (sin(37 * angle) + hard_uniform(&source, 0, 0.01)));
        add_vertex(s, x + reach * cos(angle), y + reach * sin(angle));
    }
    end_ring(s);
}

Test(polygons, a_coast_of_100000_vertices_with_a_lake) {
    sample *s = new_sample(false);
    add_coast(s, 100000, 500000, 6000000, 300000, 0.2);
    add_coast(s, 1000, 500000, 6000000, 50000, 0.1);
    judge_lone_polygon(s, 1, 50, 10);
}

Test(polygons, a_comb_of_100000_vertices) {
    sample *s = new_sample(false);
    for (int tooth = 0; tooth < 25000; tooth++) { /* a level ray meets them all */
        add_vertex(s, 4 * tooth, 1);
        add_vertex(s, 4 * tooth, 1000 + tooth % 7);
        add_vertex(s, 4 * tooth + 2, 1000);
        add_vertex(s, 4 * tooth + 2, tooth < 24999 ? 1 : -5);
    }
    end_ring(s);
    judge_lone_polygon(s, 2, 40, 6);
}

Test(polygons, a_convex_polygon_of_many_vertices) {
    sample *s = new_sample(false);
    for (int k = -2000; k <= 2000; k++)
        add_vertex(s, 1024 * k, k * k);
    end_ring(s);
    judge_lone_polygon(s, 3, 300, 40);
}

Test(polygons, a_thousand_parts_that_touch) {
    sample *s = new_sample(false);
    for (int i = 0; i < 45; i++)
        for (int j = i % 2; j < 45; j += 2)
            add_ring(s, 4, (const double[]){i, j, i + 1, j, i + 1, j + 1, i, j + 1});
    judge_lone_polygon(s, 4, 300, 100);
}

/* Whatever size the library changes its method at, these lie on both sides of it. */
Test(polygons, every_size) {
    for (size_t count = 3; count < 700; count += 1 + count / 12) {
        sample *s = new_sample(false);
        add_coast(s, count, 3, -2, 10, count % 2 ? 0 : 0.3);
        judge_lone_polygon(s, count, 24, 4);
    }
}

/* Hard shapes as the rings of one polygon, which is large enough to get an index of its edges. */
Test(polygons, tangles_at_any_scale) {
    hard_source source = seeded(5);
    for (uint64_t round = 0; round < 16; round++) {
        hard_frame frame = hard_draw_frame(&source, round % 3 == 0);
        frame.spread = 6;
        sample *s = new_sample(false);
        while (s->vertex_count < 300) {
            hard_shape ring;
            hard_draw_shape(&source, HARD_CONVEX, &frame, &ring);
            for (size_t k = 0; k < ring.vertex_count; k++)
                add_vertex(s, ring.x[k], ring.y[k]);
            end_ring(s);
        }
        end_shape(s);
        prepare_sample(s);
        add_hard_queries(&source, s, 24, round % 2);
        assert_sound(judge_pairs(sample_question(s, round % 2), s->shapes));
        assert_sound(judge_index(s, round % 2, 0));
        free_sample(s);
    }
}

Test(polygons, a_circle_on_an_edge_leaves_outwards) {
    static const double shell[] = {0, 0, 16, 0, 16, 8, 8, 8, 8, 16, 0, 16};
    static const double hole[] = {2, 2, 6, 2, 6, 6, 2, 6}, island[] = {20, 0, 24, 3, 20, 6};
    const double *const rings[] = {shell, hole, island};
    const size_t sizes[] = {6, 4, 3};
    for (unsigned reversed = 0; reversed < 8; reversed++) {
        sample *s = new_sample(false);
        for (size_t r = 0; r < 3; r++) {
            for (size_t k = 0, n = sizes[r]; k < n; k++) {
                const size_t a = reversed >> r & 1 ? n - 1 - k : k, b = (a + 1) % n;
                const double *xy = rings[r];
                add_vertex(s, xy[2 * a], xy[2 * a + 1]);
                add_query(s, (xy[2 * a] + xy[2 * b]) / 2, (xy[2 * a + 1] + xy[2 * b + 1]) / 2, 0.5);
            }
            end_ring(s);
        }
        end_shape(s);
        prepare_sample(s);
        question q = sample_question(s, true);
        q.reals = true;
        FOR_EACH_BACKEND(q) {
            answers a = ask_pairs(&q);
            for (size_t i = 0; i < q.count; i++) {
                const double x = s->query_x[i] + a.reals[0][i] * a.reals[1][i];
                const double y = s->query_y[i] + a.reals[0][i] * a.reals[2][i];
                cr_assert_float_eq(oracle_distance(&s->shapes[0], x, y), 0.5, 1e-5, "%s",
                                   fault("pushed the wrong way", &q, i, &s->shapes[0]));
            }
            free_answers(&a);
        }
        free_sample(s);
    }
}

/* Which of the polygons hold (x, 1), as a bit mask. */
static unsigned holders(const bh_outlines *outlines, size_t count, real x) {
    bh_polygons *set;
    bh_error error;
    cr_assert_eq(bh_polygons_create(outlines, &set, NULL, &error), BH_OK, "%s", error.message);
    cr_assert_eq(bh_polygons_count(set), count);
    const real y = 1;
    const bh_points point = {.count = 1, .x = {&x, 0}, .y = {&y, 0}, .repeat = true};
    uint8_t mask = 0;
    cr_assert_eq(
        bh_contains(&(bh_shapes){.polygons = set}, &point, &(bh_hits){.mask = &mask}, NULL, NULL),
        BH_OK);
    bh_polygons_destroy(set);
    return mask;
}

Test(polygons, offsets_nest_as_in_geoarrow) {
    /* A vertex that no ring has, a shell and its hole, and an island. */
    const real xy[] = {NAN, NAN, 0, -2, 6, -2, 6, 4, 0, 4, 2, 0, 4, 0, 3, 2, 10, 0, 12, 0, 11, 2};
    const ptrdiff_t pair = 2 * sizeof(real);
    bh_outlines o = {.vertex_count = 4, .x = {xy + 2, pair}, .y = {xy + 3, pair}};
    cr_assert_eq(holders(&o, 1, 3), 1);

    o = (bh_outlines){.vertex_count = 11, .x = {xy, pair}, .y = {xy + 1, pair}};
    const bh_indices rings = {.count = 5, .i32 = (const int32_t[]){1, 5, 8, 8, 11}};
    o.ring_offsets = &rings;
    cr_assert_eq(holders(&o, 4, 3), 0x3);
    cr_assert_eq(holders(&o, 4, 11), 0x8);

    const int64_t backwards[] = {4, 2, 2, 0};
    const bh_indices parts = {.count = 4, .i64 = backwards + 3, .stride = -8};
    o.part_offsets = &parts;
    cr_assert_eq(holders(&o, 3, 3), 0);
    cr_assert_eq(holders(&o, 3, 1), 0x1);
    cr_assert_eq(holders(&o, 3, 11), 0x4);

    const bh_indices whole = {.count = 3, .i32 = (const int32_t[]){0, 0, 3}};
    o.polygon_offsets = &whole;
    cr_assert_eq(holders(&o, 2, 1), 0x2);
    cr_assert_eq(holders(&o, 2, 3), 0);
    cr_assert_eq(holders(&o, 2, 11), 0x2);

    const bh_indices slice = {.count = 2, .i64 = (const int64_t[]){2, 3}};
    o.polygon_offsets = &slice;
    cr_assert_eq(holders(&o, 1, 1), 0);
    cr_assert_eq(holders(&o, 1, 11), 0x1);

    const bh_indices none = {.count = 1, .i32 = (const int32_t[]){1}};
    o.polygon_offsets = &none;
    cr_assert_eq(holders(&o, 0, 1), 0);
    o.polygon_offsets = &(bh_indices){0}; /* as Arrow may leave them in an empty array */
    cr_assert_eq(holders(&o, 0, 1), 0);
    cr_assert_eq(holders(&(bh_outlines){0}, 1, 1), 0);
}

Test(polygons, without_parts_later_rings_are_holes) {
    sample *s = new_sample(false);
    add_ring(s, 4, (const double[]){0, 0, 4, 0, 4, 4, 0, 4});
    add_ring(s, 4, (const double[]){1, 1, 3, 1, 3, 3, 1, 3});
    end_shape(s);
    prepare_sample(s);
    real area;
    cr_assert_eq(bh_describe(&(bh_shapes){.polygons = s->polygons}, NULL,
                             &(bh_description){.area = &area}, NULL, NULL),
                 BH_OK);
    cr_assert_eq(area, 12);
    free_sample(s);
}
