/* Posed shapes, copies, and poses made from angles. */
#include "specimen.h"

static void move(const specimen *s, double x, double y, double *to_x, double *to_y) {
    *to_x = s->pose[POSE_COS] * x - s->pose[POSE_SIN] * y + s->pose[POSE_X];
    *to_y = s->pose[POSE_SIN] * x + s->pose[POSE_COS] * y + s->pose[POSE_Y];
}

static void assert_moved(const specimen *s, double x, double y, real got_x, real got_y) {
    const double size =
        fabs(x) + fabs(y) + fabs((double)s->pose[POSE_X]) + fabs((double)s->pose[POSE_Y]);
    double true_x, true_y;
    move(s, x, y, &true_x, &true_y);
    assert_near(got_x, true_x, 4 * REAL_EPSILON * size);
    assert_near(got_y, true_y, 4 * REAL_EPSILON * size);
}

static void draw_pose(hard_source *source, specimen *s) {
    double cos = -1, sin = 0;
    if (!hard_one_in(source, 4))
        hard_draw_direction(source, &cos, &sin);
    const double x = hard_uniform(source, -100, 100);
    pose_specimen(s, cos, sin, x, hard_uniform(source, -100, 100));
}

Test(toolkit, a_pose_moves_places_and_keeps_sizes) {
    hard_source source = seeded(5);
    for (int round = 0; round < 1000; round++) {
        specimen *s = draw_specimen(&source, true);
        const description rest = describe(&s->view, 3);
        const vertices before = list_vertices(&s->view, 64);
        draw_pose(&source, s);
        const description d = describe(&s->view, 3);
        const vertices v = list_vertices(&s->view, 5);
        cr_assert(d.kind == rest.kind && d.winding == rest.winding && d.area == rest.area &&
                  d.mass == rest.mass && d.inertia == rest.inertia && d.radius == rest.radius);
        assert_moved(s, rest.center_x, rest.center_y, d.center_x, d.center_y);

        double min_x = INFINITY, min_y = INFINITY, max_x = -INFINITY, max_y = -INFINITY;
        for (size_t k = 0; k < v.count; k++) {
            const double cos = s->pose[POSE_COS], sin = s->pose[POSE_SIN];
            const double x = before.normal_x[k], y = before.normal_y[k];
            assert_moved(s, before.x[k], before.y[k], v.x[k], v.y[k]);
            assert_near(v.normal_x[k], cos * x - sin * y, 4 * REAL_EPSILON);
            assert_near(v.normal_y[k], sin * x + cos * y, 4 * REAL_EPSILON);
            min_x = fmin(min_x, v.x[k]);
            min_y = fmin(min_y, v.y[k]);
            max_x = fmax(max_x, v.x[k]);
            max_y = fmax(max_y, v.y[k]);
        }
        cr_assert(d.min_x == min_x && d.min_y == min_y && d.max_x == max_x && d.max_y == max_y);
        free_specimen(s);
    }
}

Test(toolkit, reach_and_projections_are_in_world_space) {
    specimen *s = RING(0, 0, 4, 0, 4, 1, 0, 3);
    pose_specimen(s, 0, 1, 10, 20); /* to (10, 20), (10, 24), (9, 24), (7, 20) */
    const reach r = reach_from(&s->view, 13, 28);
    cr_assert_eq(r.closest_vertex, 1);
    assert_near(r.radius, 10, 20 * REAL_EPSILON);
    assert_near(r.axis_x, 0.6, 2 * REAL_EPSILON);
    assert_near(r.axis_y, 0.8, 2 * REAL_EPSILON);

    const projection p = project(&s->view, -2, 0);
    cr_assert(p.min == -20 && p.max == -14 && p.vertex == 3 && p.x == 7 && p.y == 20);
    cr_assert(p.edge == 2 && p.ax == 9 && p.ay == 24 && p.bx == 7 && p.by == 20);
    free_specimen(s);
}

Test(toolkit, a_copy_has_the_posed_vertices_and_the_holes) {
    hard_source source = seeded(6);
    for (int round = 0; round < 1000; round++) {
        specimen *s = draw_specimen(&source, true);
        if (round % 2)
            draw_pose(&source, s);
        bh_polygons *copy;
        cr_assert_eq(bh_polygons_copy(&s->view, &copy, NULL, NULL), BH_OK);
        cr_assert_eq(bh_polygons_count(copy), 1);
        const bh_shapes copied = {.polygons = copy};
        const vertices expected = list_vertices(&s->view, 64), got = list_vertices(&copied, 64);
        cr_assert_eq(got.count, expected.count);
        for (size_t k = 0; k < got.count; k++)
            cr_assert(got.x[k] == expected.x[k] && got.y[k] == expected.y[k] &&
                      got.ring[k] == expected.ring[k]);
        if (!s->view.poses)
            cr_assert_eq(describe(&copied, 1).area, describe(&s->view, 1).area);
        bh_polygons_destroy(copy);
        free_specimen(s);
    }
}

Test(toolkit, one_shape_is_copied_to_many_poses) {
    specimen *s = RING(0, 0, 2, 0, 2, 2, 0, 2);
    s->view.repeat = true;
    s->view.poses = &(bh_poses){.count = 3, .x = {(real[]){0, 10, 20}, 0}};
    bh_polygons *copy;
    cr_assert_eq(bh_polygons_copy(&s->view, &copy, NULL, NULL), BH_OK);
    free_specimen(s);

    const bh_points point = {
        .count = 1, .x = {&(real){11}, 0}, .y = {&(real){1}, 0}, .repeat = true};
    uint8_t mask;
    cr_assert_eq(bh_polygons_count(copy), 3);
    cr_assert_eq(
        bh_contains(&(bh_shapes){.polygons = copy}, &point, &(bh_hits){.mask = &mask}, NULL, NULL),
        BH_OK);
    cr_assert_eq(mask, 2);
    bh_polygons_destroy(copy);
}

static void make_pose(specimen *s, const bh_motions *motion) {
    real cos, sin, x, y;
    cr_assert_eq(bh_make_poses(motion, &cos, &sin, &x, &y, NULL, NULL), BH_OK);
    pose_specimen(s, cos, sin, x, y);
}

Test(toolkit, a_turn_leaves_its_pivot_where_the_move_puts_it) {
    hard_source source = seeded(7);
    for (int round = 0; round < 600; round++) {
        specimen *s = draw_specimen(&source, true);
        const bh_shapes at_rest = s->view;
        const description d = describe(&at_rest, 1);
        const real angle = (real)hard_uniform(&source, -10, 10), x = 3, y = -5;
        const real pivots[3][2] = {{0, 0}, {s->x[0], s->y[0]}, {d.center_x, d.center_y}};
        const real *pivot = pivots[round % 3];
        const bh_points given = {.count = 1, .x = {pivot, 0}, .y = {pivot + 1, 0}};
        make_pose(s, &(bh_motions){.count = 1,
                                   .angle = {&angle, 0},
                                   .x = {&x, 0},
                                   .y = {&y, 0},
                                   .pivots = round % 3 == 1 ? &given : NULL,
                                   .centers_of = round % 3 == 2 ? &at_rest : NULL});
        assert_near(s->pose[POSE_COS], cos(angle), REAL_EPSILON);
        assert_near(s->pose[POSE_SIN], sin(angle), REAL_EPSILON);
        assert_moved(s, pivot[0], pivot[1], pivot[0] + x, pivot[1] + y);
        free_specimen(s);
    }
}

Test(toolkit, a_turn_whose_cosine_rounds_to_one_keeps_a_far_pivot) {
    specimen *s = RING(0, 0, 1, 0, 0, 1);
    const bh_points pivot = {.count = 1, .x = {&(real){1e6F}, 0}, .y = {&(real){0}, 0}};
    const real angle = (real)sqrt((double)REAL_EPSILON / 4);
    make_pose(s, &(bh_motions){.count = 1, .angle = {&angle, 0}, .pivots = &pivot});
    cr_assert(s->pose[POSE_COS] == 1 && s->pose[POSE_X] == 0);
    free_specimen(s);
}

Test(toolkit, a_motion_without_columns_is_the_identity) {
    specimen *s = RING(1e6, 0, 2e6, 0, 1e6, 1);
    const bh_shapes at_rest = s->view;
    make_pose(s, &(bh_motions){.count = 1, .centers_of = &at_rest});
    cr_assert(s->pose[POSE_COS] == 1 && s->pose[POSE_SIN] == 0 && s->pose[POSE_X] == 0 &&
              s->pose[POSE_Y] == 0);
    free_specimen(s);
}

Test(toolkit, only_a_motion_that_is_not_finite_gives_a_pose_of_nan) {
    specimen *empty = new_specimen(&(hard_shape){0}, ""), *invalid = RING(0, 0, 1, NAN, 0, 1);
    const bh_column infinite = {&(real){INFINITY}, 0};
    const bh_shapes empty_at_rest = empty->view;
    make_pose(empty, &(bh_motions){.count = 1, .centers_of = &empty_at_rest});
    cr_assert_eq(describe(&empty->view, 1).kind, BH_KIND_EMPTY);

    const bh_motions motions[] = {{.count = 1, .angle = infinite},
                                  {.count = 1, .y = infinite},
                                  {.count = 1, .centers_of = &invalid->view}};
    for (size_t m = 0; m < LENGTH(motions); m++) {
        make_pose(empty, &motions[m]);
        for (size_t k = 0; k < 4; k++)
            cr_assert(is_the_nan(empty->pose[k]));
    }
    free_specimen(empty);
    free_specimen(invalid);
}
