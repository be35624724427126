/* Input on which the index drops a hit unless it allows for its own rounding. */
#include "support/suite.h"

/* No two triangles of the sample touch, so each corner must be located in its own. */
static void assert_corners_are_found(sample *s) {
    prepare_sample(s);
    for (size_t k = 0; k < s->vertex_count; k++)
        add_query(s, s->x[k], s->y[k], 0);
    const question q = sample_question(s, false);
    answers got = ask_locations(&q);
    cr_assert_eq(got.status, BH_OK);
    for (size_t k = 0; k < s->vertex_count; k++)
        if (got.shape[k] != (int64_t)(k / 3))
            cr_assert_fail("the corner (%a, %a) is not in triangle %zu", s->x[k], s->y[k], k / 3);
    free_answers(&got);
    free_sample(s);
}

static sample *scatter_triangles(hard_source *source, int side) {
    sample *s = new_sample(true);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            double at[6];
            for (int k = 0; k < 6; k++)
                at[k] = (k % 2 ? row : column) + hard_uniform(source, 0, 0.9);
            add_triangle(s, at[0], at[1], at[2], at[3], at[4], at[5]);
        }
    }
    return s;
}

/* A sieve reads 16 bits of a point, which moves a few of so many corners into the bin before. */
Test(index_bounds, corners_near_the_borders_of_bins) {
    hard_source source = seeded(1);
    assert_corners_are_found(scatter_triangles(&source, 200));
}

/* One distant triangle makes the grids nest so deeply that a point's fixed point is coarse. */
Test(index_bounds, corners_in_the_finest_cells) {
    hard_source source = seeded(5);
    for (int exponent = 32; exponent < 42; exponent++) {
        sample *s = scatter_triangles(&source, 40);
        const double far = ldexp(1, exponent);
        add_triangle(s, far, far, 1.001 * far, far, far, 1.001 * far);
        assert_corners_are_found(s);
    }
}

/* The grids' root is wider than the shapes by 1000 to 999. So at some of these heights, its columns
 * start at multiples of 25, as the triangles do. */
Test(index_bounds, corners_on_the_borders_of_cells) {
    for (int rows = 10; rows < 70; rows++) {
        sample *s = new_sample(true);
        for (int y = 0; y < 25 * rows; y += 25)
            for (int x = 0; x < 1000; x += 25)
                add_triangle(s, x, y, x + 24, y, x, y + 24);
        assert_corners_are_found(s);
    }
}

/* Thin chevrons lie inside each other, so they are cut into slanted pieces. Their coordinates are
 * so large that only integers can be stored, and each query is on an edge. */
Test(index_bounds, pieces_far_from_the_origin) {
    hard_source source = seeded(2);
    const double origin = ldexp(1, hard_digits(&source) - 1);
    for (int round = 0; round < 12; round++) {
        const int run = hard_integer(&source, 3, 9), rise = hard_integer(&source, 3, 9);
        const int steps = 256 << round % 4;
        const double x = run * steps, y = rise * steps;
        sample *s = new_sample(false);
        for (int number = 0; number < 40; number++) {
            const double corners[] = {0, 0, x, y, 2 * x, 0, 2 * x, 2, x, y + 2, 0, 2};
            for (int k = 0; k < 12; k += 2)
                add_vertex(s, origin + corners[k], origin + corners[k + 1] + 3 * number);
            end_ring(s);
            end_shape(s);
        }
        prepare_sample(s);
        for (int i = 0; i < 200; i++) {
            const int step = hard_integer(&source, 0, steps), level = hard_integer(&source, 0, 120);
            add_query(s, origin + (i % 2 ? run * step : 2 * x - run * step),
                      origin + rise * step + level, 0);
        }
        assert_sound(judge_index(s, false, 0));
        free_sample(s);
    }
}

/* Each dented band fills a slanted box, so it is one piece and has no slack from cuts. The corners
 * of that box are rounded to integers. */
Test(index_bounds, uncut_pieces_far_from_the_origin) {
    hard_source source = seeded(6);
    const double origin = ldexp(1, hard_digits(&source) - 1);
    for (int round = 0; round < 8; round++) {
        sample *s = new_sample(false);
        for (int number = 0; number < 40; number++) {
            const int start = hard_integer(&source, 0, 40);
            for (int k = 0; k < 12; k++) {
                const int along = 20 * (k < 6 ? k : 11 - k), across = k < 6 ? 0 : 8;
                add_vertex(s, origin + along,
                           origin + start + along + across + hard_integer(&source, 0, 3));
            }
            end_ring(s);
            end_shape(s);
        }
        prepare_sample(s);
        for (size_t k = 0; k < s->vertex_count; k++)
            add_query(s, s->x[k], s->y[k], 0);
        assert_sound(judge_index(s, false, 0));
        free_sample(s);
    }
}

/* Both ends of a diagonal edge are far away, so it is known only roughly where the edge crosses the
 * sides of the domain. */
Test(index_bounds, an_edge_between_two_far_vertices) {
    hard_source source = seeded(3);
    for (int round = 0; round < 24; round++) {
        sample *s = new_sample(true);
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 8; x++)
                add_triangle(s, x, y, x + 0.5, y, x, y + 0.5);
        const double far = ldexp(1, hard_integer(&source, 48, 70));
        const double rise = far * hard_integer(&source, 1, 15) / 8;
        add_triangle(s, -far, -rise, 2 * far, 2 * rise, round % 2 ? far : -far, 0);
        prepare_sample(s);
        for (int i = 0; i < 100; i++) {
            const double x = hard_uniform(&source, 0, 8);
            add_query(s, x, x * rise / far + hard_uniform(&source, -0.1, 0.1), 0);
        }
        assert_sound(judge_index(s, false, 0));
        free_sample(s);
    }
}

/* From so far away, one rounding of a distance is many units of a node's frame. */
Test(index_bounds, huge_circles_that_graze_a_corner) {
    hard_source source = seeded(4);
    sample *s = draw_tiling(&source, 8, 0.2);
    for (int i = 0; i < 200; i++) {
        const double unit = ldexp(hard_integer(&source, 1024, 2047), hard_integer(&source, 30, 50));
        add_query(s, -3 * unit, -4 * unit, 5 * unit);
    }
    assert_sound(judge_index(s, true, 0));
    free_sample(s);
}
