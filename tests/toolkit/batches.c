/* Known values, shapes without measures, many rows, and errors. */
#include "specimen.h"

#include <fenv.h>

Test(toolkit, a_hole_takes_away_area_and_turns_its_normals_inward) {
    hard_shape shape = {0};
    append_ring(&shape, 4, (double[]){0, 0, 4, 0, 4, 4, 0, 4});
    append_ring(&shape, 4, (double[]){1, 1, 3, 1, 3, 2, 1, 2});
    specimen *s = new_specimen(&shape, "sh");
    const description d = describe(&s->view, 3);
    cr_assert(d.kind == BH_KIND_CONCAVE && d.area == 14 && d.mass == 42 && d.center_x == 2);
    assert_near(d.center_y, 29.0 / 14, 4 * REAL_EPSILON);
    assert_near(d.inertia, 3 * (128.0 / 3 - 5.0 / 6 - 0.5 - 1.0 / 14), 512 * REAL_EPSILON);
    const vertices v = list_vertices(&s->view, 3);
    cr_assert(v.normal_y[0] == -1 && v.normal_y[4] == 1);
    free_specimen(s);
}

Test(toolkit, ties_go_to_the_lowest_vertex_and_the_edge_that_ends_there) {
    specimen *s = RING(1, 0, 0, 1, 0, 1, -1, 0, 0, -1);
    cr_assert_eq(reach_from(&s->view, -1, 1).closest_vertex, 1);
    const projection up = project(&s->view, 0, 1), slanted = project(&s->view, -1, 1);
    cr_assert(up.vertex == 1 && up.edge == 0 && slanted.vertex == 1 && slanted.edge == 2);
    free_specimen(s);
}

Test(toolkit, a_self_crossing_ring_whose_centre_is_out_of_range_has_the_middle_of_its_box) {
    const double far = REAL_MAX / 2, more = 1 + REAL_EPSILON;
    specimen *s = RING(-far, -1, far, more, far, -1, -far, 1);
    const description d = describe(&s->view, 1);
    cr_assert(d.winding == -1 && (BH_BITS == 32 ? isinf(d.center_x) : d.center_x == 0));
    free_specimen(s);
}

static void assert_unmeasured(const bh_shapes *shape, bh_kind kind, size_t vertex_count) {
    const description d = describe(shape, 2);
    const reach r = reach_from(shape, 1, 2);
    const projection p = project(shape, 1, 2);
    const real values[] = {d.center_x, d.center_y, d.radius, d.min_x,  d.min_y, d.max_x,
                           d.max_y,    r.radius,   r.axis_x, r.axis_y, p.min,   p.max,
                           p.x,        p.y,        p.ax,     p.ay,     p.bx,    p.by};
    for (size_t k = 0; k < LENGTH(values); k++)
        cr_assert(is_the_nan(values[k]), "value %zu", k);
    cr_assert(d.kind == kind && d.winding == 0 && d.coincident == 0);
    cr_assert(r.closest_vertex == -1 && p.vertex == -1 && p.edge == -1);
    if (kind == BH_KIND_EMPTY)
        cr_assert(d.area == 0 && d.mass == 0 && d.inertia == 0);
    else
        cr_assert(is_the_nan(d.area) && is_the_nan(d.mass) && is_the_nan(d.inertia));

    const vertices v = list_vertices(shape, 2);
    cr_assert(v.count == vertex_count && d.vertex_count == (int64_t)vertex_count);
    for (size_t k = 0; k < v.count; k++)
        cr_assert(is_the_nan(v.x[k]) && is_the_nan(v.y[k]) && is_the_nan(v.normal_x[k]) &&
                  is_the_nan(v.normal_y[k]));
}

Test(toolkit, empty_and_invalid_shapes_have_no_measures) {
    specimen *empty = new_specimen(&(hard_shape){0}, ""), *invalid = RING(0, 0, 1, -NAN, 0, 1);
    specimen *dart = RING(0, 0, 2, 1, 0, 2, 1, 1);
    assert_unmeasured(&empty->view, BH_KIND_EMPTY, 0);
    assert_unmeasured(&invalid->view, BH_KIND_INVALID, 3);
    cr_assert(is_the_nan(reach_from(&dart->view, INFINITY, 0).radius));
    cr_assert_eq(project(&dart->view, 0, INFINITY).vertex, -1);
    pose_specimen(dart, 1, 0, INFINITY, 0);
    assert_unmeasured(&dart->view, BH_KIND_INVALID, 4);
    free_specimen(empty);
    free_specimen(invalid);
    free_specimen(dart);
}

Test(toolkit, the_callers_rounding_mode_changes_nothing) {
    specimen *s = RING(0.1, 0.2, 3.3, 0.7, 1.9, 2.3);
    const description expected = describe(&s->view, 1);
    for (int k = 0; k < 2; k++) {
        const int mode = k ? FE_UPWARD : FE_DOWNWARD;
        fesetround(mode);
        const description d = describe(&s->view, 1);
        cr_assert_eq(fegetround(), mode);
        fesetround(FE_TONEAREST);
        cr_assert(d.area == expected.area && d.inertia == expected.inertia);
    }
    free_specimen(s);
}

/* ---- Many rows ------------------------------------------------------------------------------- */

enum { SHAPES = 150, ROWS = 3101 };

/* Row i of a batch, as a view of its own. */
static bh_shapes one_row(const bh_shapes *all, size_t i, bh_indices *rows, bh_poses *pose) {
    bh_shapes one = *all;
    *rows = (bh_indices){.count = 1, .i32 = all->rows->i32 + i};
    *pose = (bh_poses){.count = 1, .x = {all->poses->x.data + i, 0}};
    one.rows = rows;
    one.poses = pose;
    return one;
}

static bool same_real(real a, real b) { return a == b || (is_the_nan(a) && is_the_nan(b)); }

static void compare_with_single_rows(hard_family family, int threads) {
    static int32_t picks[ROWS];
    static real numbers[ROWS], inertia[ROWS], max_x[ROWS], radius[ROWS], max[ROWS], y[ROWS];
    hard_source source = seeded(8);
    batch *b = draw_batch(&source, (recipe){family, PAIRWISE, .count = SHAPES, .spoiled = true});
    for (size_t i = 0; i < ROWS; i++) {
        picks[i] = (int32_t)hard_below(&source, SHAPES);
        numbers[i] = (real)hard_uniform(&source, 1, 2);
    }
    const bh_indices rows = {.count = ROWS, .i32 = picks};
    const bh_column column = {numbers, 0};
    bh_shapes all = b->question.shapes;
    all.rows = &rows;
    all.poses = &(bh_poses){.count = ROWS, .x = column};
    const bh_points points = {.count = SHAPES, .x = {b->x, 0}, .y = {b->y, 0}, .rows = &rows};
    const bh_motions motions = {.count = ROWS, .angle = column, .centers_of = &all};
    const bh_description out = {.inertia = inertia, .max_x = max_x};
    const bh_options options = {.threads = threads};
    cr_assert_eq(bh_describe(&all, &column, &out, &options, NULL), BH_OK);
    cr_assert_eq(bh_reach_from(&all, &points, &(bh_reach){.radius = radius}, &options, NULL),
                 BH_OK);
    cr_assert_eq(bh_project(&all, &points, &(bh_projection){.max = max}, &options, NULL), BH_OK);
    cr_assert_eq(bh_make_poses(&motions, NULL, NULL, NULL, y, &options, NULL), BH_OK);

    for (size_t i = 0; i < ROWS; i++) {
        bh_indices row;
        bh_poses pose;
        const bh_shapes one = one_row(&all, i, &row, &pose);
        const bh_motions motion = {.count = 1, .angle = {numbers + i, 0}, .centers_of = &one};
        const description d = describe(&one, numbers[i]);
        real one_y;
        cr_assert_eq(bh_make_poses(&motion, NULL, NULL, NULL, &one_y, NULL, NULL), BH_OK);
        cr_assert(same_real(inertia[i], d.inertia) && same_real(max_x[i], d.max_x));
        cr_assert(same_real(radius[i], reach_from(&one, b->x[picks[i]], b->y[picks[i]]).radius));
        cr_assert(same_real(max[i], project(&one, b->x[picks[i]], b->y[picks[i]]).max));
        cr_assert(same_real(y[i], one_y));
    }
    free_batch(b);
}

Test(toolkit, a_batch_gives_what_its_rows_give_alone) {
    compare_with_single_rows(HARD_TRIANGLES, 1);
    compare_with_single_rows(HARD_POLYGONS, 3);
}

Test(toolkit, a_vertex_list_resumes_anywhere_and_passes_over_empty_shapes) {
    const real x[] = {0, 0, 1, 5, 6, 6, 5}, y[] = {0, 1, 0, 5, 5, 6, 6};
    const bh_outlines outlines = {
        .vertex_count = 7,
        .x = {x, 0},
        .y = {y, 0},
        .ring_offsets = &(bh_indices){.count = 6, .i32 = (int32_t[]){0, 0, 3, 3, 7, 7}}};
    bh_polygons *set, *copy;
    cr_assert_eq(bh_polygons_create(&outlines, &set, NULL, NULL), BH_OK);
    cr_assert_eq(bh_polygons_copy(&(bh_shapes){.polygons = set}, &copy, NULL, NULL), BH_OK);
    for (size_t step = 1; step <= 8; step++) {
        const vertices v = list_vertices(&(bh_shapes){.polygons = step % 2 ? set : copy}, step);
        cr_assert_eq(v.count, 7);
        for (size_t k = 0; k < 7; k++)
            cr_assert(v.row[k] == (k < 3 ? 1 : 3) && v.x[k] == x[k] && v.y[k] == y[k]);
    }
    bh_vertex_list no_room = {0};
    cr_assert_eq(bh_list_vertices(&(bh_shapes){.polygons = set}, &no_room, NULL, NULL), BH_MORE);
    bh_polygons_destroy(set);
    bh_polygons_destroy(copy);
}

/* ---- Errors ---------------------------------------------------------------------------------- */

static bh_error error;

static void assert_refused(bh_status status, bh_status expected, const char *words) {
    cr_assert_eq(status, expected, "status %d, for \"%s\"", status, words);
    cr_assert(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
    error = (bh_error){0};
}

static const real zeros[3];
static const bh_points one_point = {.count = 1, .x = {zeros, 0}, .y = {zeros, 0}, .repeat = true};
static const bh_mesh one_triangle = {.vertex_count = 3, .x = {zeros, 0}, .y = {zeros, 0}};
static const int32_t bad_index[] = {0, 0, 7};
static const bh_indices bad_rows = {.count = 3, .i32 = bad_index};

static void assert_all_refuse(const bh_shapes *shapes, const bh_options *options,
                              bh_status expected, const char *words) {
    const bh_motions motions = {.count = 3, .centers_of = shapes};
    bh_polygons *copy = (bh_polygons *)&copy;
    assert_refused(bh_describe(shapes, NULL, &(bh_description){0}, options, &error), expected,
                   words);
    assert_refused(bh_reach_from(shapes, &one_point, &(bh_reach){0}, options, &error), expected,
                   words);
    assert_refused(bh_project(shapes, &one_point, &(bh_projection){0}, options, &error), expected,
                   words);
    assert_refused(bh_list_vertices(shapes, &(bh_vertex_list){.capacity = 99}, options, &error),
                   expected, words);
    assert_refused(bh_make_poses(&motions, NULL, NULL, NULL, NULL, options, &error), expected,
                   words);
    assert_refused(bh_polygons_copy(shapes, &copy, options, &error), expected, words);
    cr_assert_null(copy);
}

Test(toolkit, bad_shapes_and_options_are_refused) {
    const bh_indices good_rows = {.count = 3, .i32 = bad_index, .stride = BH_REPEAT};
    bh_mesh bad_mesh = one_triangle;
    bad_mesh.faces = &(bh_indices){.count = 1, .i32 = bad_index};
    const bh_poses bad_poses = {.count = 1, .rows = &bad_rows}, two_poses = {.count = 2};
    assert_all_refuse(&(bh_shapes){0}, NULL, BH_ERROR_ARGUMENT, "exactly one");
    assert_all_refuse(&(bh_shapes){.mesh = &one_triangle, .rows = &bad_rows}, NULL, BH_ERROR_RANGE,
                      "shapes: entry 2");
    assert_all_refuse(&(bh_shapes){.mesh = &bad_mesh, .repeat = true}, NULL, BH_ERROR_RANGE,
                      "shape 0, vertex 2");
    assert_all_refuse(&(bh_shapes){.mesh = &one_triangle, .repeat = true, .poses = &bad_poses},
                      NULL, BH_ERROR_RANGE, "poses: entry 2");
    assert_all_refuse(&(bh_shapes){.mesh = &one_triangle, .rows = &good_rows, .poses = &two_poses},
                      NULL, BH_ERROR_ARGUMENT, "disagree");
    assert_all_refuse(&(bh_shapes){.mesh = &one_triangle, .repeat = true},
                      &(bh_options){.threads = -2}, BH_ERROR_ARGUMENT, "threads");
}

Test(toolkit, bad_points_and_outputs_are_refused) {
    const bh_status wrong = BH_ERROR_ARGUMENT;
    const bh_shapes one = {.mesh = &one_triangle}, any = {.mesh = &one_triangle, .repeat = true};
    const bh_points listed = {.count = 1, .x = {zeros, 0}, .y = {zeros, 0}, .rows = &bad_rows};
    assert_refused(bh_describe(&one, NULL, NULL, NULL, &error), wrong, "description is null");
    assert_refused(bh_reach_from(&one, NULL, &(bh_reach){0}, NULL, &error), wrong, "points");
    assert_refused(bh_reach_from(&one, &one_point, NULL, NULL, &error), wrong, "reach is null");
    assert_refused(bh_reach_from(&one, &listed, &(bh_reach){0}, NULL, &error), wrong, "disagree");
    assert_refused(bh_reach_from(&any, &listed, &(bh_reach){0}, NULL, &error), BH_ERROR_RANGE,
                   "points: entry 2");
    assert_refused(bh_project(&any, &listed, &(bh_projection){0}, NULL, &error), BH_ERROR_RANGE,
                   "directions: entry 2");
    assert_refused(bh_project(&one, &one_point, &(bh_projection){.reserved = {1}}, NULL, &error),
                   wrong, "reserved");
    assert_refused(bh_list_vertices(&one, NULL, NULL, &error), wrong, "list is null");
    assert_refused(bh_polygons_copy(&one, NULL, NULL, &error), wrong, "polygons is null");

    assert_refused(bh_make_poses(NULL, NULL, NULL, NULL, NULL, NULL, &error), wrong, "motions");
    const struct {
        bh_motions motions;
        bh_status status;
        const char *words;
    } cases[] = {{{.count = 1, .pivots = &one_point, .centers_of = &one}, wrong, "at most one"},
                 {{.count = 2, .pivots = &listed}, wrong, "motions (2) and pivots (3)"},
                 {{.count = 2, .centers_of = &one}, wrong, "motions (2) and shapes (1)"},
                 {{.count = 3, .pivots = &listed}, BH_ERROR_RANGE, "pivots: entry 2"}};
    for (size_t k = 0; k < LENGTH(cases); k++)
        assert_refused(bh_make_poses(&cases[k].motions, NULL, NULL, NULL, NULL, NULL, &error),
                       cases[k].status, cases[k].words);
}

Test(toolkit, a_foreign_cursor_is_refused) {
    const bh_cursor cursors[] = {{{1, 0, 0, 0}},  {{-1, 0, 0, 0}}, {{0, 1, 0, 1}}, {{0, 0, 3, 1}},
                                 {{0, 0, -1, 1}}, {{0, 0, 1, 0}},  {{0, 0, 0, 2}}};
    for (size_t k = 0; k < LENGTH(cursors); k++)
        assert_refused(bh_list_vertices(&(bh_shapes){.mesh = &one_triangle},
                                        &(bh_vertex_list){.cursor = cursors[k]}, NULL, &error),
                       BH_ERROR_ARGUMENT, "cursor");
}

Test(toolkit, a_copy_that_is_not_finite_or_too_large_is_refused) {
    specimen *s = RING(0, 0, 1, 0, REAL_MAX, 1);
    bh_polygons *copy;
    s->view.repeat = true;
    s->view.poses = &(bh_poses){.count = 2, .x = {(real[]){0, REAL_MAX}, 0}};
    cr_assert_eq(bh_polygons_copy(&s->view, &copy, NULL, &error), BH_ERROR_SHAPE);
    cr_assert(!copy && error.shape == 1 && error.vertex == 2);
    s->view.poses = &(bh_poses){.count = BH_MAX_SHAPES};
    assert_refused(bh_polygons_copy(&s->view, &copy, NULL, &error), BH_ERROR_LIMIT, "vertices");
    s->view.poses = &(bh_poses){.count = BH_MAX_SHAPES + 1};
    assert_refused(bh_polygons_copy(&s->view, &copy, NULL, &error), BH_ERROR_LIMIT, "shapes");
    free_specimen(s);
}
