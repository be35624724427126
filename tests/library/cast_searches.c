/* The first hit, any hit and all hits of casts in an index, against testing all pairs. */
#include "support/maps.h"
#include "support/suite.h"

static void judge_and_free(hard_source *source, sample *s, size_t casts) {
    for (int rays = 0; rays < 2; rays++) {
        s->query_count = 0;
        add_map_casts(source, s, casts, rays);
        assert_sound(judge_index_casts(s, hard_one_in(source, 2)));
    }
    free_sample(s);
}

Test(cast_searches, awkward_maps) {
    hard_source source = seeded(1);
    for (int round = 0; round < 4; round++)
        for (map_kind kind = 0; kind < MAP_KINDS; kind++) {
            const size_t count = kind < CROSSING_CORRIDORS ? 30 : 100;
            judge_and_free(&source, draw_map(&source, kind, count, round > 0), round > 0 ? 8 : 2);
        }
}

/* Casts at the edges that run to a fill value leave the index's domain, and are bent by it. */
Test(cast_searches, shapes_with_far_vertices) {
    hard_source source = seeded(2);
    for (int round = 0; round < 30; round++)
        judge_and_free(&source,
                       draw_map(&source, round % 2 ? FAR_POLYGONS : FAR_TRIANGLES, 40, true), 12);
}

Test(cast_searches, hard_samples_with_bad_and_extreme_casts) {
    hard_source source = seeded(3);
    for (size_t round = 0; round < 60; round++) {
        const size_t count = round < 20 ? 1 + round : 1 + hard_below(&source, round % 4 ? 200 : 30);
        sample *s = draw_sample(&source, (hard_family)(round % 3), count, round % 4);
        add_hard_casts(&source, s, 12, round % 2);
        real *const columns[] = {s->query_x, s->query_y, s->end_x, s->end_y, s->radius};
        for (size_t k = 0; k < 4; k++)
            columns[hard_below(&source, LENGTH(columns))][k] =
                (real)(k % 2 ? hard_special(&source) : hard_wild(&source));
        assert_sound(judge_index_casts(s, round % 5 == 0));
        free_sample(s);
    }
}

Test(cast_searches, no_shapes_or_only_empty_ones) {
    for (int kind = 0; kind < 3; kind++) {
        sample *s = new_sample(kind == 0);
        for (int i = 0; kind == 2 && i < 20; i++)
            end_shape(s);
        prepare_sample(s);
        add_cast(s, (hard_cast){-1, -1, 1, 1, 0});
        add_cast(s, (hard_cast){0, 0, 1, 1, REAL_MAX});
        assert_sound(judge_index_casts(s, false));
        free_sample(s);
    }
}

Test(cast_searches, the_lowest_of_identical_shapes_is_first) {
    hard_source source = seeded(4);
    for (int triangles = 0; triangles < 2; triangles++) {
        sample *s = new_sample(triangles);
        for (int i = 0; i < 600; i++)
            add_triangle(s, 1 + i % 3, 1, 4, 2, 2, 5);
        prepare_sample(s);
        judge_and_free(&source, s, 6);
    }
}

/* In a mesh every fraction ties with another, and there are more casts than a block holds. */
Test(cast_searches, a_mesh) {
    hard_source source = seeded(5);
    judge_and_free(&source, draw_tiling(&source, 10, 0), 300);
    judge_and_free(&source, draw_tiling(&source, 30, 0.2), 20);
}

/* Most casts go a long way before they hit, so the search takes them in several stages. */
Test(cast_searches, long_casts_between_crowds) {
    hard_source source = seeded(6);
    for (hard_family family = HARD_TRIANGLES; family <= HARD_POLYGONS; family++) {
        sample *s = new_sample(family == HARD_TRIANGLES);
        for (int i = 0; i < 600; i++) {
            const double offset = i % 50 ? i % 2 * 3000 : 5 * i;
            hard_shape shape;
            hard_draw_shape(&source, family, &(hard_frame){20, 0, 1, 1, offset, offset / 2, 0},
                            &shape);
            add_hard_shape(s, &shape);
        }
        prepare_sample(s);
        add_hard_casts(&source, s, 60, family == HARD_CONVEX);
        assert_sound(judge_index_casts(s, true));
        free_sample(s);
    }
}

Test(cast_searches, the_lowest_of_many_shapes_at_the_start_is_first) {
    hard_source source = seeded(9);
    sample *s = new_sample(true);
    for (int i = 0; i < 1500; i++) {
        const double x = hard_uniform(&source, 0, 40), y = hard_uniform(&source, 0, 40);
        add_triangle(s, x, y, x + 1, y, x, y + 1);
    }
    prepare_sample(s);
    for (int i = 0; i < 16; i++) {
        const double x = hard_uniform(&source, 0, 40), y = hard_uniform(&source, 0, 40);
        add_cast(s, (hard_cast){x, y, 40 - x, 40 - y, i + 1});
    }
    assert_sound(judge_index_casts(s, false));
    free_sample(s);
}

static void add_turned_triangle(sample *s, double angle, const double xy[6]) {
    const double c = cos(angle), n = sin(angle);
    add_triangle(s, xy[0] * c - xy[1] * n, xy[0] * n + xy[1] * c, xy[2] * c - xy[3] * n,
                 xy[2] * n + xy[3] * c, xy[4] * c - xy[5] * n, xy[4] * n + xy[5] * c);
}

/* A few dozen walls stand close together. Behind them is an outlier, which is so large that its
 * rounded fraction may be less than theirs. */
static sample *draw_walls_and_outlier(hard_source *source, double angle) {
    sample *s = new_sample(true);
    for (int left = hard_integer(source, 34, 70); left > 0; left--) {
        const double x = hard_uniform(source, 0, 0.2), thickness = hard_uniform(source, 0.01, 400);
        add_turned_triangle(s, angle, (const double[]){x, -400, x + 0.001, 400, x + thickness, 0});
    }
    for (int k = 0; k < 4; k++) {
        const double x = k % 2 ? 600 : -600, y = k / 2 ? 400 : -400;
        add_turned_triangle(s, angle, (const double[]){x, y, x + 1, y, x, y + 1});
    }
    const double far = hard_uniform(source, 4, 20) / REAL_EPSILON, x = hard_uniform(source, 0, 20);
    add_turned_triangle(s, angle, (const double[]){x, far, x, -far, x + 30, far});
    prepare_sample(s);
    return s;
}

Test(cast_searches, whether_an_outlier_wins_does_not_depend_on_the_row) {
    enum { RAYS = 7, ROWS = 10 * RAYS };
    hard_source source = seeded(10);
    for (int round = 0; round < 400; round++) {
        const double angle = hard_uniform(&source, 0, 0.8), c = cos(angle), n = sin(angle);
        sample *s = draw_walls_and_outlier(&source, angle);
        for (int row = 0; row < ROWS; row++) {
            const double x = -300 - 20 * (row % RAYS), y = 5 * (row % RAYS);
            add_cast(
                s, (hard_cast){x * c - y * n, x * n + y * c, 370 * c - y * n, 370 * n + y * c, 0});
        }
        question q = cast_question(s, false);
        q.reals = true;
        answers first = ask_best(&q);
        cr_assert(first.status == BH_OK && memcmp(first.shape, first.shape + RAYS,
                                                  (ROWS - RAYS) * sizeof *first.shape) == 0);
        free_answers(&first);
        free_sample(s);
    }
}
