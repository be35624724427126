/* The oracle on cases worked out on paper, and its judges on answers known to be wrong. */
#include "oracle.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>

static const oracle_shape square = {
    .vertex_count = 4, .x = (const double[]){0, 4, 4, 0}, .y = (const double[]){0, 0, 4, 4}};
static const oracle_shape frame = {8, (const double[]){0, 4, 4, 0, 1, 3, 3, 1},
                                   (const double[]){0, 0, 4, 4, 1, 1, 3, 3}, 2,
                                   .ring_offsets = (const size_t[]){0, 4, 8}};
static const oracle_shape wedge = {
    .vertex_count = 3, .x = (const double[]){0, 4, 0}, .y = (const double[]){0, 0, 4}};
static const oracle_shape stick = {
    .vertex_count = 3, .x = (const double[]){0, 4, 2}, .y = (const double[]){0, 4, 2}};
static const oracle_shape pentagram = {.vertex_count = 5,
                                       .x = (const double[]){0, 6, -9, 9, -6},
                                       .y = (const double[]){10, -8, 3, 3, -8}};

Test(oracle, applies_the_three_rules) {
    for (int x = -1; x <= 5; x++)
        for (int y = -1; y <= 5; y++) {
            const bool in_box = x >= 0 && x <= 4 && y >= 0 && y <= 4;
            cr_assert_eq(oracle_contains(&square, x, y, BH_CLOSED), in_box);
            cr_assert_eq(oracle_contains(&square, x, y, BH_OPEN), in_box && x % 4 && y % 4);
            cr_assert_eq(oracle_contains(&square, x, y, BH_HALF_OPEN), in_box && x < 4 && y < 4);
            cr_assert_eq(oracle_contains(&wedge, x, y, BH_HALF_OPEN), in_box && x + y < 4);
            cr_assert_eq(oracle_contains(&frame, x, y, BH_CLOSED), in_box && (x != 2 || y != 2));
            cr_assert_eq(oracle_contains(&stick, x, y, BH_CLOSED), in_box && x == y);
            cr_assert_not(oracle_contains(&stick, x, y, BH_OPEN));
            cr_assert_not(oracle_contains(&stick, x, y, BH_HALF_OPEN));
        }
    cr_assert_not(oracle_contains(&square, -DBL_TRUE_MIN, 1, BH_CLOSED));
    cr_assert_not(oracle_contains(&pentagram, 0, 0, BH_CLOSED));
}

Test(oracle, measures_distances) {
    cr_assert_eq(oracle_distance(&square, 7, 8), 5);
    cr_assert_eq(oracle_distance(&square, 1, 2), -1);
    cr_assert_eq(oracle_distance(&frame, 2, 2), 1);
    cr_assert(oracle_collides(&square, (oracle_circle){7, 8, 5}, BH_CLOSED));
    cr_assert_not(oracle_collides(&square, (oracle_circle){7, 8, 5}, BH_OPEN));
    cr_assert_not(oracle_collides(&square, (oracle_circle){7, 8, nextafter(5, 0)}, BH_CLOSED));
    cr_assert(oracle_collides(&stick, (oracle_circle){1, 1, DBL_TRUE_MIN}, BH_OPEN));
    cr_assert_not(oracle_collides(&square, (oracle_circle){1, 1, -1}, BH_CLOSED));
}

Test(oracle, sorts_shapes_by_kind) {
    cr_assert_eq(oracle_kind(&square), BH_KIND_CONVEX);
    cr_assert_eq(oracle_kind(&stick), BH_KIND_FLAT);
    cr_assert_eq(oracle_kind(&frame), BH_KIND_CONCAVE);
    cr_assert_eq(oracle_kind(&pentagram), BH_KIND_CONCAVE);
}

Test(oracle, refuses_wrong_contacts) {
    const oracle_circle on_edge = {4, 2, 1}, outside = {5, 2, 2};
    cr_assert_null(oracle_judge_contact(64, &square, on_edge, (oracle_contact){1, 1, 0, 3, 2}));
    cr_assert(oracle_judge_contact(64, &square, on_edge, (oracle_contact){1, -1, 0, 5, 2}));
    cr_assert_null(oracle_judge_contact(64, &frame, outside, (oracle_contact){1, 1, 0, 3, 2}));
    const oracle_contact wrong[] = {{1 + 1e-13, 1, 0, 3, 2},
                                    {NAN, 1, 0, 3, 2},
                                    {1, 1 + 1e-14, 0, 3 - 2e-14, 2},
                                    {1, 1, 0, 3 + 1e-13, 2},
                                    {1, 0, 1, 5, 0}};
    for (size_t k = 0; k < sizeof wrong / sizeof *wrong; k++)
        cr_assert(oracle_judge_contact(64, &frame, outside, wrong[k]), "contact %zu", k);
}

Test(oracle, refuses_wrong_weights) {
    cr_assert_null(oracle_judge_weights(64, &wedge, 1, 2, (const double[]){.25, .25, .5}));
    cr_assert_null(oracle_judge_weights(64, &wedge, 1, -2, (const double[]){.75, .25, 0}));
    cr_assert(oracle_judge_weights(64, &wedge, 1, 2, (const double[]){.25, .5, .25}));
    cr_assert(oracle_judge_weights(64, &wedge, 1, 2, (const double[]){.5, .5, 1}));
    cr_assert(oracle_judge_weights(64, &stick, 1, 1, (const double[]){.25, -.25, 1}));
}

Test(oracle, refuses_a_normal_on_the_wrong_side_of_its_edge) {
    const oracle_shape dart = {
        .vertex_count = 4, .x = (const double[]){0, 8, 4, 6}, .y = (const double[]){0, 0, 1, 8}};
    const double tiny = 0x1p-60;
    for (int on_edge = 0; on_edge < 2; on_edge++) {
        const oracle_circle c = {tiny, on_edge ? 0 : -tiny, 1};
        cr_assert_null(oracle_judge_contact(64, &dart, c, (oracle_contact){1, 0, -1, tiny, 1}));
        cr_assert(oracle_judge_contact(64, &dart, c, (oracle_contact){1, 0, 1, tiny, -1}));
    }
    const oracle_circle point = {4, 2, 0};
    cr_assert(oracle_judge_contact(64, &square, point, (oracle_contact){0, -1, 0, 4, 2}));
}

Test(oracle, refuses_a_vertex_that_is_only_nearly_the_nearest_point) {
    const double tiny = 0x1p-27;
    const oracle_circle c = {5, tiny, 0};
    cr_assert_null(oracle_judge_contact(64, &square, c, (oracle_contact){-1, 1, 0, 5, tiny}));
    cr_assert(oracle_judge_contact(64, &square, c, (oracle_contact){-1, 1, tiny, 5, tiny}));
    cr_assert_null(
        oracle_judge_weights(64, &wedge, 4 * tiny, -2, (const double[]){1 - tiny, tiny, 0}));
    cr_assert(oracle_judge_weights(64, &wedge, 4 * tiny, -2, (const double[]){1, 0, 0}));
}

static void assert_cast(const oracle_shape *shape, oracle_cast cast, bool closed, bool open) {
    const oracle_cast back = {cast.end_x, cast.end_y, cast.x, cast.y, cast.radius};
    for (int way = 0; way < 2; way++) {
        cr_assert_eq(oracle_cast_hits(shape, way ? back : cast, BH_CLOSED), closed);
        cr_assert_eq(oracle_cast_hits(shape, way ? back : cast, BH_OPEN), open);
    }
}

Test(oracle, casts_rays_and_circles) {
    assert_cast(&square, (oracle_cast){-1, 0, 5, 0, 0}, true, false);  /* along an edge */
    assert_cast(&square, (oracle_cast){-1, 1, 1, -1, 0}, true, false); /* past a corner */
    assert_cast(&square, (oracle_cast){-1, -1, 5, 5, 0}, true, true);  /* through two corners */
    assert_cast(&square, (oracle_cast){-1, 2, 0, 2, 0}, true, false);
    assert_cast(&square, (oracle_cast){-1, 2, -DBL_TRUE_MIN, 2, 0}, false, false);
    assert_cast(&square, (oracle_cast){1, 1, 2, 2, 0}, true, true);
    assert_cast(&frame, (oracle_cast){1, 1, 3, 3, 0}, true, false); /* across the hole */
    assert_cast(&frame, (oracle_cast){1, 1, 3.5, 1, 0}, true, true);
    assert_cast(&stick, (oracle_cast){0, 3, 3, 0, 0}, true, false);
    assert_cast(&stick, (oracle_cast){0, 3, 3, 0, DBL_TRUE_MIN}, true, true);
    assert_cast(&square, (oracle_cast){3, 11, 11, 5, 5}, true, false); /* 5 from (4, 4) */
    assert_cast(&square, (oracle_cast){3, 11, 11, 5, nextafter(5, 0)}, false, false);
    assert_cast(&square, (oracle_cast){7, 8, 7, 8, 5}, true, false);
    assert_cast(&square, (oracle_cast){1, 1, INFINITY, 1, 0}, false, false);
}

static const char *judge_on_square(oracle_cast cast, oracle_impact impact) {
    return oracle_judge_impact(64, &square, cast, BH_CLOSED, impact);
}

Test(oracle, refuses_wrong_impacts) {
    for (int radius = 0; radius < 2; radius++) {
        const oracle_cast cast = {-4 - radius, 1, 12 - radius, 1, radius};
        cr_assert_null(judge_on_square(cast, (oracle_impact){0.25, -1, 0, 0, 1, 3}));
        const oracle_impact wrong[] = {{0.25 - 1e-13, -1, 0, 0, 1, 3},
                                       {0.25 + 1e-13, -1, 0, 0, 1, 3},
                                       {0.5 + radius / 8.0, 1, 0, 4, 1, 1}, /* on the way out */
                                       {0.5 + radius / 8.0, -1, 0, 4, 1, 1},
                                       {0, -1, 0, 0, 1, 3},
                                       {0.25, 1, 0, 0, 1, 3},
                                       {0.25, -1, 1e-10, 0, 1, 3},
                                       {0.25, -1 - 1e-14, 0, 0, 1, 3},
                                       {0.25, -1, 0, 0, 1 + 1e-11, 3},
                                       {0.25, -1, 0, 0, 1, 0},
                                       {0.25, -1, 0, 0, 1, 4}};
        for (size_t k = 0; k < sizeof wrong / sizeof *wrong; k++)
            cr_assert(judge_on_square(cast, wrong[k]), "impact %zu", k);
    }
    const oracle_cast from_inside = {1, 2, 9, 2, 0};
    cr_assert_null(judge_on_square(from_inside, (oracle_impact){0, -1, 0, 0, 2, 3}));
    cr_assert(judge_on_square(from_inside, (oracle_impact){0, 1, 0, 4, 2, 1}));
    cr_assert(judge_on_square(from_inside, (oracle_impact){DBL_MIN, -1, 0, 0, 2, 3}));
}

/* The cast clips the corner at the origin by far less than the bound, from the left to the bottom.
 */
Test(oracle, refuses_the_normal_of_the_far_face_of_a_corner) {
    for (int circle = 0; circle < 2; circle++) {
        const oracle_cast cast = {-1, 1 + DBL_EPSILON, 1, -1, circle * 0x1p-70};
        cr_assert_null(judge_on_square(cast, (oracle_impact){0.5, -1, 0, 0, 0, 3}));
        cr_assert(judge_on_square(cast, (oracle_impact){0.5, 0, 1, 0, 0, 0}));
        cr_assert(judge_on_square(cast, (oracle_impact){0.5, 0, -1, 0, 0, 0}));
        cr_assert(judge_on_square(cast, (oracle_impact){0.5, -sqrt(0.5), sqrt(0.5), 0, 0, 0}));
    }
}

Test(oracle, numbers_edges_without_closing_vertices) {
    const oracle_shape closed = {7, (const double[]){0, 4, 0, 0, 1, 2, 1},
                                 (const double[]){0, 0, 4, 0, 1, 1, 2}, 2,
                                 .ring_offsets = (const size_t[]){0, 4, 7}};
    cr_assert_eq(oracle_edge_start(&closed, 2), 2);
    cr_assert_eq(oracle_edge_start(&closed, 3), 4);
    cr_assert_geq(oracle_edge_start(&closed, 6), closed.vertex_count);
    cr_assert_geq(oracle_edge_start(&closed, -1), closed.vertex_count);
}
