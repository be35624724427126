/* The ways of testing a polygon that is not small and convex: edges, core, raster and chains. */
#include "support/large.h"
#include "support/suite.h"

static void try_many(bool circles, size_t rounds, size_t most_vertices, size_t queries) {
    hard_source source = seeded(rounds + circles);
    for (size_t round = 0; round < rounds; round++) {
        sample *s = draw_large_polygon(&source, most_vertices, queries, circles);
        assert_sound(judge_every_way(s, circles, (bh_boundary)(round % (circles ? 2 : 3))));
        free_sample(s);
    }
}

Test(large, points_get_one_answer_every_way) { try_many(false, 400, 4000, 300); }
Test(large, circles_get_one_answer_every_way) { try_many(true, 500, 200, 150); }
Test(large, so_do_circles_against_thousands_of_edges) { try_many(true, 150, 3000, 70); }

Test(large, the_oracle_agrees) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 30; round++) {
        sample *s = draw_large_polygon(&source, 300, 20, round % 3 != 0);
        assert_sound(judge_pairs(sample_question(s, round % 3 != 0), s->shapes));
        free_sample(s);
    }
}

/* The ray from such a point runs along the edge, far from it, and rounding must not make it cross.
 */
Test(large, an_edge_that_is_all_but_level) {
    hard_source source = seeded(2);
    for (int exponent = -4; exponent > hard_min_exponent(&source); exponent -= BH_BITS / 16) {
        const double size = ldexp(1, hard_integer(&source, -30, 4));
        const double rise = hard_round(&source, ldexp(size, exponent));
        sample *s = new_sample(false);
        add_ring(s, 6,
                 (const double[]){0, 0, size, rise, size, size, 3 * size, -size, 3 * size, 2 * size,
                                  0, 2 * size});
        end_shape(s);
        prepare_sample(s);
        for (int i = 0; i < 32; i++) {
            const double x = size * hard_uniform(&source, -1, 3);
            add_query(s, x, i % 4 ? rise * hard_uniform(&source, 0, 1) : -0.0, size / 64);
        }
        assert_sound(judge_every_way(s, true, BH_CLOSED));
        assert_sound(judge_every_way(s, false, BH_HALF_OPEN));
        free_sample(s);
    }
}

/* The first edge rises by so little of its length that its unit vector is level. */
Test(large, an_edge_whose_slope_underflows) {
    hard_source source = seeded(5);
    const double size = 1024, rise = ldexp(4, hard_min_exponent(&source));
    for (int sign = -1; sign <= 1; sign += 2) {
        const double x = sign * size;
        sample *s = new_sample(false);
        add_ring(
            s, 6,
            (const double[]){0, 0, x, rise, x, size, 3 * x, -size, 3 * x, 2 * size, 0, 2 * size});
        end_shape(s);
        prepare_sample(s);
        for (int i = 0; i < 32; i++)
            add_query(s, x * hard_uniform(&source, 1, 3), rise / 2, size / 64);
        assert_sound(judge_every_way(s, true, BH_CLOSED));
        free_sample(s);
    }
}

Test(large, a_far_vertex_costs_the_others_no_accuracy) {
    sample *s = new_sample(false);
    for (int k = 0; k < 100; k++)
        add_vertex(s, k, k % 2 ? 0 : -1);
    add_vertex(s, 99, 8);
    add_vertex(s, 0, 9.97e36);
    add_vertex(s, 0, 8);
    end_ring(s);
    end_shape(s);
    prepare_sample(s);
    add_query(s, -3, 1000, 5);
    question q = sample_question(s, true);
    q.reals = true;
    FOR_EACH_BACKEND(q) {
        answers a = ask_pairs(&q);
        cr_assert(a.bytes[0] && a.reals[0][0] == 2 && a.reals[1][0] == -1 && a.reals[2][0] == 0);
        free_answers(&a);
    }
    free_sample(s);
}

/* A ring of 16 edges has a raster of 28 by 28 cells. These vertices are at corners of cells, so the
 * edges pass through other corners, and a rounding decides which cell a point there is in. */
Test(large, edges_through_the_corners_of_raster_cells) {
    hard_source source = seeded(3);
    for (int round = 0; round < 60; round++) {
        const double unit = hard_integer(&source, 3, 999);
        sample *s = new_sample(false);
        add_vertex(s, 0, 0);
        add_vertex(s, 28 * unit, 28 * unit);
        for (int k = 2; k < 16; k++) {
            const int x = k < 5 ? hard_integer(&source, 0, 28) : 0;
            add_vertex(s, x * unit, (k < 5 ? hard_integer(&source, 0, 28) : 16 - k) * unit);
        }
        end_ring(s);
        end_shape(s);
        prepare_sample(s);
        for (int y = 0; y <= 28; y++)
            for (int x = 0; x <= 28; x++)
                add_query(s, x * unit, y * unit, 0);
        assert_sound(judge_every_way(s, false, (bh_boundary)(round % 3)));
        free_sample(s);
    }
}

/* The vertex at the origin is a corner of its chain's box, so the two are equally far away. */
Test(large, circles_that_graze_the_corner_of_a_chain) {
    hard_source source = seeded(4);
    sample *s = new_sample(false);
    add_vertex(s, 0, 0);
    for (int k = 0; k < 80; k++)
        add_vertex(s, 80 - k, k + k % 2 * 10);
    end_ring(s);
    end_shape(s);
    prepare_sample(s);
    for (int i = 0; i < 2000; i++) {
        const double x = hard_round(&source, hard_uniform(&source, 1, 100));
        const double y = hard_round(&source, hard_uniform(&source, 1, 100));
        add_query(s, -x, -y, hard_jitter(&source, hypot(x, y)));
    }
    assert_sound(judge_every_way(s, true, BH_CLOSED));
    free_sample(s);
}
