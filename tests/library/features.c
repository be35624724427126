/* Contacts and snapped points where rounded distances cannot tell the edges and vertices apart. */
#include "support/suite.h"

static sample *lone_ring(size_t count, const double *xy) {
    sample *s = new_sample(false);
    add_ring(s, count, xy);
    end_shape(s);
    prepare_sample(s);
    return s;
}

/* Judges the sample's one circle, whose normal must be along (x, y), and frees the sample. */
static void assert_normal(sample *s, double x, double y) {
    question q = sample_question(s, true);
    assert_sound(judge_pairs(q, s->shapes));
    q.reals = true;
    FOR_EACH_BACKEND(q) {
        answers a = ask_pairs(&q);
        cr_assert_float_eq(a.reals[1][0], x / hypot(x, y), 4 * REAL_EPSILON);
        cr_assert_float_eq(a.reals[2][0], y / hypot(x, y), 4 * REAL_EPSILON);
        free_answers(&a);
    }
    free_sample(s);
}

Test(features, a_centre_just_outside_an_acute_corner_leaves_by_the_nearer_edge) {
    sample *s = lone_ring(4, (const double[]){0, 0, 8, -3, 4, 3, 5, 12});
    add_query(s, 2 * REAL_EPSILON, 5 * REAL_EPSILON, 1);
    assert_normal(s, -12, 5);
}

Test(features, a_centre_on_an_edge_beside_an_acute_corner_leaves_by_that_edge) {
    sample *s = lone_ring(4, (const double[]){1, 1, 5, 3, 4, 5, 6, 13});
    add_query(s, 1 + 2 * REAL_EPSILON, 1 + REAL_EPSILON, 1);
    assert_normal(s, 1, -2);
}

Test(features, a_centre_just_outside_a_convex_corner_leaves_by_the_edge_that_it_faces) {
    for (int y = 1; y <= 3; y++) {
        sample *s = lone_ring(3, (const double[]){0, 0, 8, 1, 9, 6});
        add_query(s, (y == 2 ? 3 : 0) * (double)REAL_EPSILON, y * (double)REAL_EPSILON, 1);
        assert_normal(s, -6, 9);
    }
}

Test(features, a_centre_on_the_vertex_of_a_sliver_leaves_by_one_of_its_edges) {
    sample *s = lone_ring(3, (const double[]){0, 0, 6, 8, 3, 4 + 4 * REAL_EPSILON});
    add_query(s, 3, 4 + 4 * REAL_EPSILON, 1);
    assert_normal(s, -4, 3);
}

Test(features, every_centre_within_some_ulps_of_a_vertex) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 24; round++) {
        sample *s =
            draw_sample(&source, (hard_family)(round < 4 ? round % 2 : HARD_POLYGONS), 1, true);
        if (s->vertex_count > 0) {
            const size_t at = hard_below(&source, s->vertex_count);
            for (int x = -4; x <= 4; x++)
                for (int y = -4; y <= 4; y++)
                    add_query(s, hard_step(&source, s->x[at], x), hard_step(&source, s->y[at], y),
                              0);
            assert_sound(judge_pairs(sample_question(s, true), s->shapes));
        }
        free_sample(s);
    }
}

/* The centre is where a hole touches the shell, and the half-open move takes it into the hole. */
Test(features, a_centre_where_rings_touch_leaves_by_an_outer_side) {
    sample *s = new_sample(false);
    add_ring(s, 4, (const double[]){0, 0, 8, 0, 8, 8, 0, 8});
    add_ring(s, 3, (const double[]){0, 4, 4, 2, 4, 6});
    end_shape(s);
    prepare_sample(s);
    add_query(s, 0, 4, 1);
    assert_sound(judge_pairs(sample_question(s, true), s->shapes));
    free_sample(s);
}

/* Seen from afar, the distances to dozens of these edges round to the same number. */
Test(features, short_edges_do_not_hide_the_nearest_point) {
    const double step = sqrt((double)REAL_EPSILON) / 32;
    sample *s = new_sample(false);
    for (int k = -60; k <= 60; k++)
        add_vertex(s, k * step, 0);
    add_vertex(s, 1, -1);
    add_vertex(s, 0, -0.5);
    add_vertex(s, -1, -1);
    end_ring(s);
    end_shape(s);
    prepare_sample(s);
    add_query(s, 7.5 * step, 3, 1);
    assert_normal(s, 0, 1);
}

/* Checks where the sample's one point snaps to, and frees the sample. */
static void assert_snaps(sample *s, int64_t shape, const double weights[3]) {
    assert_sound(judge_snap(s, 1.5));
    question q = sample_question(s, false);
    q.reals = true;
    q.options.snap = 1.5;
    FOR_EACH_BACKEND(q) {
        answers a = ask_locations(&q);
        cr_assert_eq(a.shape[0], shape);
        for (int k = 0; k < 3; k++)
            cr_assert_eq(a.reals[k][0], (real)weights[k]);
        free_answers(&a);
    }
    free_sample(s);
}

Test(features, a_point_beside_a_vertex_snaps_to_the_edge) {
    sample *s = new_sample(true);
    add_triangle(s, 0, 0, 1, 0, 1, 1);
    prepare_sample(s);
    add_query(s, 2, 0x1p-27, 0);
    assert_snaps(s, 0, (const double[]){0, 1 - 0x1p-27, 0x1p-27});
}

Test(features, a_point_beside_a_shared_vertex_snaps_to_the_nearer_triangle) {
    sample *s = new_sample(true);
    add_triangle(s, 0, 0, 1, 0, 0, -1);
    add_triangle(s, 0, 0, 1, 0, 1, 1);
    prepare_sample(s);
    add_query(s, 2, 0x1p-27, 0);
    assert_snaps(s, 1, (const double[]){0, 1 - 0x1p-27, 0x1p-27});
}

Test(features, a_tie_in_snapping_goes_to_the_lowest_shape_or_the_highest) {
    for (int triangles = 0; triangles < 2; triangles++) {
        sample *s = new_sample(triangles);
        for (int side = -1; side <= 1; side += 2)
            add_triangle(s, side, -1, side, 1, 2 * side, 0);
        prepare_sample(s);
        add_query(s, 0, 0, 0);
        question q = sample_question(s, false);
        q.options.snap = 1;
        for (int highest = 0; highest < 2; highest++)
            FOR_EACH_BACKEND(q) {
                q.options.highest = highest;
                answers a = ask_locations(&q);
                cr_assert_eq(a.shape[0], highest);
                free_answers(&a);
            }
        free_sample(s);
    }
}

/* The two polygons round the distance to their shared vertex in different ways. */
Test(features, polygons_that_share_their_nearest_vertex_tie_exactly) {
    sample *s = new_sample(false);
    add_triangle(s, 0, 0, -9, 0, -9, -1);
    add_ring(s, 4, (const double[]){0, 0, -9, 1, -5, 0.375, -9, 0.25});
    end_shape(s);
    prepare_sample(s);
    for (int x = 1; x < 10; x++)
        for (int y = -5; y <= 5; y++)
            add_query(s, x / 10.0, y / 10.0, 0);
    assert_sound(judge_snap(s, 2));
    free_sample(s);
}
