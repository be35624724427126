/* Welding. */
#include "support/judge_weld.h"
#include "support/suite.h"

static const double far_away = BH_BITS == 32 ? 0x1p21 : 0x1p50; /* An ulp is a quarter here. */

static tile_plan plan_number(int number, int overlapping_tiles) {
    const double tiny = BH_BITS == 32 ? 0x1p-147 : 0x1p-1072,
                 huge = BH_BITS == 32 ? 0x1p120 : 0x1p1016;
    const double scales[] = {1, -1, 1, 3, tiny, huge}, offsets[] = {0, 4, far_away, -6, 0, 0};
    return (tile_plan){3 + number % 7, overlapping_tiles, scales[number % 6], offsets[number % 6]};
}

static void assert_welds_soundly(const sample *s, const welded *w, int number) {
    const char *verdict = judge_welded_outline(s, w);
    verdict = verdict ? verdict : judge_welded_points(s, w);
    cr_assert_null(verdict, "case %d: %s", number, verdict);
}

static void assert_same_outline(const welded *a, const welded *b) {
    cr_assert(a->vertex_count == b->vertex_count && a->ring_count == b->ring_count);
    cr_assert_arr_eq(a->x, b->x, a->vertex_count * sizeof(real));
    cr_assert_arr_eq(a->y, b->y, a->vertex_count * sizeof(real));
}

Test(weld, tiles_keep_their_points_and_their_area) {
    hard_source source = seeded(1);
    for (int number = 0; number < 240; number++) {
        const tile_plan plan = plan_number(number, 0);
        double area;
        sample *s = draw_tiles(&source, plan, &area);
        const welded w = weld_sample(s), again = weld_shapes(&(bh_shapes){.polygons = w.polygons});
        assert_welds_soundly(s, &w, number);
        if (number % 6 < 4)
            cr_assert_eq(w.area, area * plan.scale * plan.scale, "case %d", number);
        assert_welds_soundly(s, &again, number);
        free_welded(&w);
        free_welded(&again);
        free_sample(s);
    }
}

Test(weld, tiles_that_overlap_keep_their_points) {
    hard_source source = seeded(2);
    for (int number = 0; number < 120; number++) {
        double area;
        sample *s = draw_tiles(&source, plan_number(number, 1 + number % 5), &area);
        const welded w = weld_sample(s), again = weld_shapes(&(bh_shapes){.polygons = w.polygons});
        assert_welds_soundly(s, &w, number);
        assert_welds_soundly(s, &again, number);
        free_welded(&w);
        free_welded(&again);
        free_sample(s);
    }
}

Test(weld, hard_triangles_keep_their_points) {
    hard_source source = seeded(3);
    for (int number = 0; number < 60; number++) {
        sample *s = draw_sample(&source, HARD_TRIANGLES, 12, number % 2);
        add_hard_queries(&source, s, 60, false);
        const welded w = weld_sample(s);
        assert_welds_soundly(s, &w, number);
        free_welded(&w);
        free_sample(s);
    }
}

Test(weld, shapes_that_cross_themselves_still_give_rings) {
    hard_source source = seeded(4);
    for (int number = 0; number < 60; number++) {
        sample *s = draw_sample(&source, HARD_POLYGONS, 4, number % 4);
        const welded w = weld_sample(s);
        assert_sound(judge_welded_outline(s, &w));
        free_welded(&w);
        free_sample(s);
    }
}

Test(weld, a_mesh_leaves_its_boundary) {
    hard_source source = seeded(5);
    sample *s = draw_tiling(&source, 40, 0.2);
    const welded w = weld_sample(s);
    cr_assert(w.vertex_count == 4 && w.area == 1600);
    free_welded(&w);
    free_sample(s);
}

static void add_box(sample *s, double left, double bottom, double right, double top) {
    add_ring(s, 4, (double[]){left, bottom, right, bottom, right, top, left, top});
}

Test(weld, posed_shapes_weld_as_their_copies_do) {
    enum { COUNT = 27 };
    sample *s = new_sample(false);
    add_box(s, 0, 0, 1, 1);
    end_shape(s);
    prepare_sample(s);
    real x[COUNT], y[COUNT];
    for (int k = 0; k < COUNT; k++) {
        const int row = k / 9;
        x[k] = (real)(k % 9);
        y[k] = (real)row;
    }
    y[13] = 0; /* This leaves a hole, and repeats a tile. */
    bh_poses poses = {.count = COUNT, .x = {x, 0}, .y = {y, 0}};
    const bh_shapes tiles = {.polygons = s->polygons, .repeat = true, .poses = &poses};
    const welded block = weld_shapes(&tiles);
    cr_assert(block.ring_count == 2 && block.vertex_count == 8 && block.area == COUNT - 1);

    poses.cos = (bh_column){&(real){0.6F}, BH_REPEAT};
    poses.sin = (bh_column){&(real){0.8F}, BH_REPEAT};
    bh_polygons *copies;
    cr_assert_eq(bh_polygons_copy(&tiles, &copies, NULL, NULL), BH_OK);
    const welded turned = weld_shapes(&tiles),
                 copied = weld_shapes(&(bh_shapes){.polygons = copies});
    assert_same_outline(&turned, &copied);
    bh_polygons_destroy(copies);
    free_welded(&block);
    free_welded(&turned);
    free_welded(&copied);
    free_sample(s);
}

Test(weld, shapes_that_touch_at_a_corner_stay_apart) {
    static const double rim[][2] = {{2, 0}, {1, 2}, {-1, 2}, {-2, 0}, {-1, -2}, {1, -2}};
    sample *s = new_sample(true);
    for (int k = 0; k < 6; k += 2)
        add_triangle(s, 0, 0, rim[k][0], rim[k][1], rim[k + 1][0], rim[k + 1][1]);
    prepare_sample(s);
    const welded w = weld_sample(s);
    cr_assert(w.ring_count == 3 && w.vertex_count == 9 && w.area == 6);
    free_welded(&w);
    free_sample(s);
}

/* Each frame's hole must follow it, whatever lies between them or round them. */
Test(weld, nested_rings_are_grouped_with_their_shells) {
    enum { FRAMES = 500, FAR = 4 * FRAMES };
    sample *s = new_sample(false);
    for (int k = 0; k < 2 * FRAMES; k++) {
        const int depth = k * 7 % (2 * FRAMES);
        add_box(s, depth, depth, FAR - depth, FAR - depth);
    }
    end_shape(s);
    prepare_sample(s);
    const welded w = weld_sample(s);
    cr_assert_eq(w.ring_count, 2 * FRAMES);
    for (size_t ring = 0; ring < w.ring_count; ring++)
        cr_assert_eq(w.x[w.ring_offsets[ring]], (real)ring);
    cr_assert_eq(w.area, 4.0 * FRAMES * (2 * FRAMES + 1));
    free_welded(&w);
    free_sample(s);
}

/* The upper plate starts farther left, so the holes of the two alternate in the sweep. */
Test(weld, many_holes_are_grouped_with_their_shells) {
    enum { HOLES = 500 };
    sample *s = new_sample(false);
    for (int plate = 0; plate < 2; plate++) {
        add_box(s, -plate, 10 * plate, 2 * HOLES + 1, 10 * plate + 5);
        for (int k = 0; k < HOLES; k++)
            add_box(s, 2 * k + 1, 10 * plate + 1 + k % 2 * 2, 2 * k + 2.5,
                    10 * plate + 2 + k % 2 * 2);
        end_shape(s);
    }
    prepare_sample(s);
    const welded w = weld_sample(s);
    cr_assert_eq(w.ring_count, 2 * (HOLES + 1));
    for (size_t ring = 0; ring < w.ring_count; ring++)
        cr_assert_eq(w.y[w.ring_offsets[ring]] >= 10, ring <= HOLES, "ring %zu", ring);
    free_welded(&w);
    free_sample(s);
}

Test(weld, shapes_that_overlap_along_a_line_give_few_edges) {
    enum { COUNT = 2000 };
    sample *s = new_sample(false);
    for (int k = 0; k < COUNT; k++) {
        add_box(s, k, 0, COUNT + k, 1);
        end_shape(s);
    }
    prepare_sample(s);
    const welded w = weld_sample(s);
    cr_assert_eq(w.vertex_count, 4 * COUNT);
    free_welded(&w);
    free_sample(s);
}

static double welded_area(const sample *s, const bh_indices *parts, uint8_t fill) {
    bh_outlines outlines = s->outlines;
    outlines.fill = &fill;
    outlines.part_offsets = parts;
    outlines.polygon_offsets =
        &(bh_indices){.count = 2, .i64 = (int64_t[]){0, (int64_t)parts->count - 1}};
    bh_polygons *set;
    cr_assert_eq(bh_polygons_create(&outlines, &set, NULL, NULL), BH_OK);
    const welded w = weld_shapes(&(bh_shapes){.polygons = set});
    bh_polygons_destroy(set);
    free_welded(&w);
    return w.area;
}

Test(weld, each_fill_says_which_rings_are_holes) {
    sample *s = new_sample(false);
    add_box(s, 0, 0, 10, 10);
    add_box(s, 1, 1, 9, 9);
    add_box(s, 2, 2, 4, 4);
    add_box(s, 23, 0, 20, 3); /* This one is clockwise. */
    end_shape(s);
    prepare_sample(s);
    const bh_indices one_part = {.count = 2, .i64 = (int64_t[]){0, 4}};
    const bh_indices three_parts = {.count = 4, .i64 = (int64_t[]){0, 2, 3, 4}};
    cr_assert_eq(welded_area(s, &one_part, BH_EVEN_ODD), 36 + 4 + 9);
    cr_assert_eq(welded_area(s, &one_part, BH_SIGNED), 100 + 9);
    cr_assert_eq(welded_area(s, &one_part, BH_NONZERO), 36);
    cr_assert_eq(welded_area(s, &three_parts, BH_NONZERO), 36 + 4 + 9);
    free_sample(s);
}

static void assert_refused(const bh_shapes *shapes, bh_status expected, const char *words) {
    bh_polygons *result = (bh_polygons *)&result;
    bh_error error;
    cr_assert_eq(bh_weld(shapes, false, &result, NULL, &error), expected);
    cr_assert(!result && strstr(error.message, words), "%s", error.message);
}

Test(weld, bad_shapes_are_refused) {
    sample *s = new_sample(false);
    add_box(s, 0, 0, 2, 2);
    end_shape(s);
    add_box(s, 0, 0, 1, 1);
    end_shape(s);
    grow_last_shape(s, 1);
    prepare_sample(s);
    assert_refused(&(bh_shapes){.polygons = s->polygons}, BH_ERROR_SHAPE, "shape 1 is round");

    bh_shapes picked = {.polygons = s->polygons, .rows = &(bh_indices){1, .i64 = &(int64_t){2}}};
    assert_refused(&picked, BH_ERROR_RANGE, "rows");
    picked.rows = &(bh_indices){1, .i64 = &(int64_t){0}};
    bh_polygons *room;
    cr_assert_eq(bh_weld(&picked, true, &room, NULL, NULL), BH_OK);
    assert_refused(&(bh_shapes){.polygons = room}, BH_ERROR_SHAPE, "shape 0 is a container");

    const real greatest = BH_BITS == 32 ? 0x1p127F : (real)0x1p1023;
    picked.poses = &(bh_poses){.count = 1, .cos = {&greatest, 0}};
    assert_refused(&picked, BH_ERROR_SHAPE, "infinite");
    const bh_mesh invalid = {3, .x = {s->x, 0}, .y = {&(real){NAN}, BH_REPEAT}};
    assert_refused(&(bh_shapes){.mesh = &invalid}, BH_ERROR_SHAPE, "NaN");
    cr_assert_eq(bh_weld(&picked, false, NULL, NULL, NULL), BH_ERROR_ARGUMENT);
    bh_polygons_destroy(room);
    free_sample(s);
}

Test(weld, flat_shapes_weld_to_an_empty_polygon) {
    sample *s = new_sample(true);
    add_triangle(s, 0, 0, 1, 1, 2, 2);
    add_triangle(s, 0, 0, 1, 0, 0, 0);
    prepare_sample(s);
    for (size_t count = 0; count <= 6; count += 6) {
        s->mesh.vertex_count = count;
        const welded w = weld_sample(s);
        cr_assert(bh_polygons_count(w.polygons) == 1 && w.vertex_count == 0);
        free_welded(&w);
    }
    free_sample(s);
}
