/* Scenes, after any history of changes, against the pair tests of all their bodies. */
#include "support/history.h"
#include "support/suite.h"

static void try_history(uint64_t seed, history_rules rules, int changes, int judgements) {
    hard_source source = seeded(seed);
    history *h = begin_history(&source, rules);
    for (int k = 0; k < judgements; k++) {
        for (int change = 0; change < changes; change++)
            assert_sound(change_bodies(&source, h));
        assert_sound(judge_history(&source, h, 8));
    }
    end_history(h);
}

Test(scenes, short_histories_of_few_bodies) {
    for (size_t capacity = 1; capacity < 40; capacity += 3)
        try_history(capacity, (history_rules){.capacity = capacity}, 1, 12);
}

Test(scenes, a_long_history_of_many_bodies) {
    try_history(1, (history_rules){.capacity = 3300}, 25, 8);
}

Test(scenes, round_bodies) {
    try_history(2, (history_rules){.capacity = 200, .round = true}, 3, 20);
}

Test(scenes, fills_and_containers) {
    for (size_t capacity = 1; capacity < 70; capacity += 1 + capacity / 2) {
        const history_rules rules = {.capacity = capacity, .round = capacity % 2, .filled = true};
        try_history(capacity, rules, 2, 8);
    }
}

Test(scenes, turns_at_the_edge_of_the_tolerance) {
    try_history(3, (history_rules){.capacity = 20, .rough_turns = true}, 2, 200);
}

Test(scenes, far_from_the_origin) {
    for (uint64_t digits = 8; digits < BH_BITS; digits += BH_BITS / 8)
        try_history(digits, (history_rules){.capacity = 50, .offset = ldexp(1, (int)digits)}, 3, 8);
}

Test(scenes, hard_shapes_at_every_scale) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        const history_rules rules = {.capacity = 1 + seed,
                                     .hard_shapes = true,
                                     .extreme = seed % 2,
                                     .round = seed % 5 == 0,
                                     .rough_turns = seed % 3 == 0};
        try_history(seed, rules, 4, 2);
    }
}

static void try_moves(uint64_t seed, history_rules rules, motion kind, size_t bodies, int moves) {
    hard_source source = seeded(seed);
    history *h = begin_full_history(&source, rules);
    for (int k = 0; k < moves; k++) {
        assert_sound(move_some_bodies(&source, h, kind, bodies));
        assert_sound(judge_history(&source, h, 8));
    }
    end_history(h);
}

/* Most of these patch a node in place, and the rest leave their cell's box. */
Test(scenes, short_steps_of_a_few_bodies) {
    try_moves(4, (history_rules){.capacity = 64}, NUDGE, 9, 60);
    try_moves(5, (history_rules){.capacity = 30, .round = true}, NUDGE, 4, 60);
    try_moves(6, (history_rules){.capacity = 400}, NUDGE, 70, 15);
}

/* An ulp of a position is about the size of a body, so rounding decides which bodies touch. */
Test(scenes, bodies_that_touch_only_after_rounding) {
    for (int k = 0; k < 5; k++) {
        const double far = ldexp(1 / REAL_EPSILON, -k);
        try_moves(7, (history_rules){.capacity = 64, .offset = far}, TELEPORT, 64, 4);
        try_moves(8, (history_rules){.capacity = 64, .off_center = far}, TELEPORT, 64, 4);
    }
}

Test(scenes, rough_turns_of_shapes_that_are_far_from_their_own_origins) {
    const history_rules rules = {.capacity = 20, .rough_turns = true, .off_center = 2000};
    try_moves(9, rules, TELEPORT, 20, 10);
}

Test(scenes, bodies_parked_at_the_largest_number) {
    hard_source source = seeded(10);
    for (size_t k = 0; k < 8; k++) {
        const history_rules rules = {
            .capacity = 8 * (k + 1), .hard_shapes = k % 4 == 2, .extreme = true, .round = k % 2};
        history *h = begin_full_history(&source, rules);
        for (int move = 0; move < 4; move++) {
            assert_sound(move_some_bodies(&source, h, move % 2 ? TELEPORT : PARK, 1 + 2 * k));
            assert_sound(judge_history(&source, h, 8));
        }
        end_history(h);
    }
}

/* ---- A lone body, and queries that are huge beside it ---- */

/* Rounding such a query into the body's frame moves it by more than the body's size. So it may hit
 * though it passes far from the box, and only the probe's own allowance finds the body. */
static void try_huge_queries(bool casts, double c, double n) {
    hard_source source = seeded(11);
    sample *s = new_sample(false);
    add_ring(s, 4, (const double[]){-1, -1, 1, -1, 1, 1, -1, 1});
    end_shape(s);
    prepare_sample(s);
    const bh_poses pose = {.count = 1,
                           .cos.data = &(real){(real)c},
                           .sin.data = &(real){(real)n},
                           .x.data = &(real){7},
                           .y.data = &(real){7}};
    population lone = {
        .shapes = {.polygons = s->polygons, .poses = &pose}, 1, &(uint64_t){1}, .largest = 3};
    bh_scene *bodies;
    cr_assert_eq(bh_scene_create(s->polygons, 1, &bodies, NULL, NULL), BH_OK);
    cr_assert_eq(bh_scene_add(bodies, &lone.shapes, NULL, NULL, NULL), BH_OK);
    lone.index = bh_scene_index(bodies);

    while (s->query_count < 1000) {
        double x, y;
        hard_draw_direction(&source, &x, &y);
        const double far = hard_uniform(&source, 16, 64) / REAL_EPSILON;
        if (casts)
            add_cast(s, (hard_cast){far * x, far * y, -0.7 * far * x, -0.7 * far * y, 0});
        else
            add_query(s, far * x, far * y, hard_jitter(&source, far * hypot(c, n)));
    }
    assert_sound(
        judge_population(&lone, casts ? cast_question(s, false) : sample_question(s, true)));
    bh_scene_destroy(bodies);
    free_sample(s);
}

Test(scenes, huge_circles_graze_a_lone_body) {
    try_huge_queries(false, 1, 0);
    try_huge_queries(false, 0, 1 - 0.49 * BH_POSE_TOLERANCE);
}

Test(scenes, long_rays_graze_a_lone_body) { try_huge_queries(true, 0.6, 0.8); }

/* ---- A small scene, by hand ---- */

static bh_polygons *square;
static bh_scene *world;
static bh_error error;

/* Bodies 0 and 2 are unit squares at x = 0 and x = 20. Numbers 1 and 3 are free. */
static void make_world(void) {
    const real x[] = {0, 1, 1, 0}, y[] = {0, 0, 1, 1};
    require(bh_polygons_create(&(bh_outlines){.vertex_count = 4, .x.data = x, .y.data = y}, &square,
                               NULL, &error),
            &error);
    require(bh_scene_create(square, 4, &world, NULL, &error), &error);
    const bh_poses poses = {.count = 3, .x.data = (const real[]){0, 10, 20}};
    const bh_shapes bodies = {.polygons = square, .repeat = true, .poses = &poses};
    require(bh_scene_add(world, &bodies, NULL, NULL, &error), &error);
    require(bh_scene_remove(world, &(bh_indices){.count = 1, .i32 = (const int32_t[]){1}}, NULL,
                            &error),
            &error);
}

static void free_world(void) {
    bh_scene_destroy(world);
    bh_polygons_destroy(square);
}

TestSuite(small_scene, .init = make_world, .fini = free_world);

static int64_t body_at(real x) {
    int64_t body;
    const bh_points point = {.count = 1, .x.data = &x, .y.data = &(real){0.5}};
    require(bh_locate(bh_scene_index(world), &point, &(bh_locations){.shape = &body}, NULL, &error),
            &error);
    return body;
}

static void assert_refused(bh_status got, bh_status expected, const char *words) {
    cr_assert(got == expected && strstr(error.message, words), "%d: %s", got, error.message);
    cr_assert(body_at(0.5) == 0 && body_at(10.5) == -1 && body_at(20.5) == 2, "%s", words);
}

#define NUMBERS(...)                                                                               \
    (&(bh_indices){.count = sizeof((int32_t[]){__VA_ARGS__}) / 4,                                  \
                   .i32 = (const int32_t[]){__VA_ARGS__}})

Test(small_scene, a_bad_change_is_refused_whole) {
    const bh_column away = {(const real[]){10, 10, 10, 10, 10}, 0};
    const bh_poses two = {.count = 2, .x = away}, three = {.count = 3, .x = away};
    const bh_poses scaled = {.count = 2, .cos.data = (const real[]){1, 1.001F}, .x = away};
    const bh_poses zeroed = {.count = 2, .cos.data = (const real[]){1, 0}, .x = away};
    bh_shapes more = {.polygons = square, .repeat = true, .poses = &three};

    assert_refused(bh_scene_add(world, &more, NULL, NULL, &error), BH_ERROR_LIMIT, "full");
    more.poses = &zeroed;
    assert_refused(bh_scene_add(world, &more, NULL, NULL, &error), BH_ERROR_SHAPE,
                   "pose 1 is not a rotation");
    more = (bh_shapes){.polygons = square, .rows = NUMBERS(0, 1), .poses = &two};
    assert_refused(bh_scene_add(world, &more, NULL, NULL, &error), BH_ERROR_RANGE, "row list");
    more = (bh_shapes){.mesh = &(bh_mesh){0}};
    assert_refused(bh_scene_add(world, &more, NULL, NULL, &error), BH_ERROR_ARGUMENT, "of the set");
    more = (bh_shapes){.polygons = square, .filter = &(bh_filter){.ignore = NULL}};
    assert_refused(bh_scene_add(world, &more, NULL, NULL, &error), BH_ERROR_ARGUMENT, "a filter");
    assert_refused(bh_scene_add(world, NULL, NULL, NULL, &error), BH_ERROR_ARGUMENT,
                   "bodies is null");

    assert_refused(bh_scene_move(world, NUMBERS(0, 2), &scaled, NULL, &error), BH_ERROR_SHAPE,
                   "not a rotation");
    assert_refused(bh_scene_move(world, NUMBERS(0, 1), &two, NULL, &error), BH_ERROR_RANGE,
                   "no such body");
    assert_refused(bh_scene_move(world, NUMBERS(0, 2), &three, NULL, &error), BH_ERROR_ARGUMENT,
                   "disagree");
    assert_refused(bh_scene_move(world, NULL, &(bh_poses){.count = 5, .x = away}, NULL, &error),
                   BH_ERROR_RANGE, "room for only 4");
    assert_refused(bh_scene_move(world, NULL, NULL, NULL, &error), BH_ERROR_ARGUMENT,
                   "poses is null");
    assert_refused(bh_scene_move(NULL, NULL, &two, NULL, &error), BH_ERROR_ARGUMENT,
                   "scene is null");

    const bh_layers none = {&(uint64_t){0}, BH_REPEAT};
    assert_refused(bh_scene_set_layers(world, NUMBERS(0), NULL, NULL, &error), BH_ERROR_ARGUMENT,
                   "layers is null");
    assert_refused(bh_scene_set_layers(world, NUMBERS(0, -1), &none, NULL, &error), BH_ERROR_RANGE,
                   "no such body");
    assert_refused(bh_scene_remove(world, NUMBERS(0, 4), NULL, &error), BH_ERROR_RANGE,
                   "no such body");
    assert_refused(bh_scene_remove(world, NULL, NULL, &error), BH_ERROR_ARGUMENT, "bodies is null");

    bh_scene *other = world;
    assert_refused(bh_scene_create(NULL, 1, &other, NULL, &error), BH_ERROR_ARGUMENT,
                   "polygons is null");
    assert_refused(bh_scene_create(square, BH_MAX_SHAPES + 1, &other, NULL, &error), BH_ERROR_LIMIT,
                   "at most");
    cr_assert_null(other);
}

Test(small_scene, moving_all_skips_the_rows_of_free_numbers) {
    const bh_poses poses = {
        .count = 4, .cos.data = (const real[]){1, 0, 1, 0}, .x.data = (const real[]){5, 6, 7, 8}};
    cr_assert_eq(bh_scene_move(world, NULL, &poses, NULL, NULL), BH_OK);
    cr_assert(body_at(5.5) == 0 && body_at(6.5) == -1 && body_at(7.5) == 2 && body_at(0.5) == -1);
}

Test(small_scene, a_repeated_pose_moves_every_body) {
    const bh_poses away = {.count = 1, .x.data = &(real){30}, .repeat = true};
    cr_assert_eq(bh_scene_move(world, NULL, &away, NULL, NULL), BH_OK);
    cr_assert(body_at(0.5) == -1 && body_at(20.5) == -1 && body_at(30.5) == 0);
    cr_assert_eq(bh_scene_remove(world, NUMBERS(0), NULL, NULL), BH_OK);
    cr_assert_eq(body_at(30.5), 2);
}

Test(small_scene, the_last_row_of_a_body_counts) {
    enum { ROWS = 150 }; /* The library takes fewer at once. */
    static const int32_t first_body[ROWS];
    real x[ROWS];
    for (int row = 0; row < ROWS; row++)
        x[row] = row % 3 == 1 ? NAN : (real)(30 + row);
    for (size_t count = 3; count <= ROWS; count += 21) {
        const bh_indices bodies = {.count = count, .i32 = first_body};
        const bh_poses poses = {.count = count, .x.data = x};
        cr_assert_eq(bh_scene_move(world, &bodies, &poses, NULL, NULL), BH_OK);
        cr_assert(body_at(x[count - 1] + 0.5F) == 0 && body_at(30.5) == -1);
    }
}

Test(small_scene, pairs_resume_within_the_first_body_with_room_for_all) {
    const bh_shapes two = {.polygons = square, .rows = NUMBERS(0, 0)};
    cr_assert_eq(bh_scene_add(world, &two, NULL, NULL, NULL), BH_OK);
    int64_t query[3], shape[3];
    bh_hit_list list = {.capacity = 1, .query = query, .shape = shape};
    cr_assert_eq(bh_overlap_self(bh_scene_index(world), NULL, &list, NULL, NULL), BH_MORE);
    list.capacity = 3;
    cr_assert_eq(bh_overlap_self(bh_scene_index(world), NULL, &list, NULL, NULL), BH_OK);
    cr_assert(list.count == 2 && query[0] == 0 && shape[0] == 3 && query[1] == 1 && shape[1] == 3);
}

Test(small_scene, the_filter_of_all_pairs_has_a_row_for_the_whole_capacity) {
    const bh_filter filter = {.ignore = NUMBERS(0)};
    cr_assert_eq(bh_overlap_self(bh_scene_index(world), &filter, &(bh_hit_list){0}, NULL, &error),
                 BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "the scene's capacity"), "%s", error.message);
}

Test(small_scene, a_disabled_body_keeps_its_number_and_can_move) {
    const bh_poses away = {.count = 1, .x.data = &(real){5}};
    cr_assert_eq(
        bh_scene_set_layers(world, NUMBERS(0), &(bh_layers){.data = &(uint64_t){0}}, NULL, NULL),
        BH_OK);
    cr_assert_eq(bh_scene_move(world, NUMBERS(0), &away, NULL, NULL), BH_OK);
    int64_t added;
    cr_assert_eq(bh_scene_add(world, &(bh_shapes){.polygons = square}, &added, NULL, NULL), BH_OK);
    cr_assert(added == 1 && body_at(0.5) == 1 && body_at(5.5) == -1);
    cr_assert_eq(bh_scene_set_layers(world, NUMBERS(0), &(bh_layers){0}, NULL, NULL), BH_OK);
    cr_assert_eq(body_at(5.5), 0);
}

Test(small_scene, it_outlives_its_set_and_owns_its_index) {
    bh_polygons_destroy(square);
    square = NULL;
    bh_index_destroy((bh_index *)bh_scene_index(world));
    cr_assert(body_at(20.5) == 2 && bh_index_bytes(bh_scene_index(world)) > 0);
}
