/* The toolkit on round shapes. */
#include "specimen.h"

#define PI 3.14159265358979323846
#define SLACK(size) (32 * (double)REAL_EPSILON * (size))

static sample *grown_ring(double radius, size_t count, const double *xy) {
    sample *s = new_sample(false);
    add_ring(s, count, xy);
    end_shape(s);
    grow_last_shape(s, radius);
    prepare_sample(s);
    return s;
}

#define GROWN(radius, ...)                                                                         \
    grown_ring(radius, LENGTH(((double[]){__VA_ARGS__})) / 2, (double[]){__VA_ARGS__})

/* Frees the sample. */
static description described(sample *s) {
    const description found = describe(&(bh_shapes){.polygons = s->polygons}, 2);
    free_sample(s);
    return found;
}

Test(round_toolkit, a_disc) {
    const description d = described(GROWN(3, 1, 2));
    cr_assert(d.kind == BH_KIND_FLAT && d.vertex_count == 1 && d.radius == 3);
    cr_assert(d.center_x == 1 && d.center_y == 2);
    cr_assert(d.min_x == -2 && d.min_y == -1 && d.max_x == 4 && d.max_y == 5);
    assert_near(d.area, 9 * PI, SLACK(30));
    assert_near(d.mass, 18 * PI, SLACK(60));
    assert_near(d.inertia, 81 * PI, SLACK(250));
}

/* A box of w by h, grown by r, is a cross of three boxes and four quarter discs. */
static double rounded_box_inertia(double w, double h, double r) {
    const double upright = w * (h + 2 * r) * (w * w + (h + 2 * r) * (h + 2 * r)) / 12;
    const double side = r * h * ((r * r + h * h) / 12 + (w + r) * (w + r) / 4);
    const double quarter =
        PI * r * r / 4 * (r * r / 2 + (w * w + h * h) / 4) + r * r * r / 3 * (w + h);
    return upright + 2 * side + 4 * quarter;
}

Test(round_toolkit, a_capsule) {
    const description d = described(GROWN(2, 3, 0, 1.5, 2, 0, 4));
    cr_assert(d.center_x == 1.5F && d.center_y == 2);
    assert_near(d.radius, 4.5, SLACK(4));
    assert_near(d.area, 20 + 4 * PI, SLACK(30));
    assert_near(d.inertia, 2 * rounded_box_inertia(5, 0, 2), SLACK(300));
}

Test(round_toolkit, a_rounded_box_either_way_round) {
    const description both[] = {described(GROWN(0.5, 1, 1, 3, 1, 7, 1, 7, 3, 7, 3, 1, 3)),
                                described(GROWN(0.5, 1, 3, 7, 3, 7, 1, 1, 1))};
    for (size_t k = 0; k < LENGTH(both); k++) {
        assert_near(both[k].area, 20 + PI / 4, SLACK(20));
        assert_near(both[k].center_x, 4, SLACK(4));
        assert_near(both[k].center_y, 2, SLACK(4));
        assert_near(both[k].radius, sqrt(10) + 0.5, SLACK(4));
        assert_near(both[k].inertia, 2 * rounded_box_inertia(6, 2, 0.5), SLACK(200));
    }
}

Test(round_toolkit, a_rounded_triangle_is_the_limit_of_polygons) {
    enum { STEPS = 1000 };
    const double corners[][2] = {{0, 0}, {8, 0}, {0, 6}};
    const double normals[] = {-PI, -PI / 2, atan2(4, 3), PI};
    sample *fine = new_sample(false);
    for (int k = 0; k < 3; k++)
        for (int step = 0; step <= STEPS; step++) {
            const double angle = normals[k] + (normals[k + 1] - normals[k]) * step / STEPS;
            add_vertex(fine, corners[k][0] + 2 * cos(angle), corners[k][1] + 2 * sin(angle));
        }
    end_ring(fine);
    end_shape(fine);
    prepare_sample(fine);
    const description limit = described(fine), d = described(GROWN(2, 0, 0, 8, 0, 0, 6));
    assert_near(d.area, 24 + 48 + 4 * PI, SLACK(80));
    assert_near(d.center_x, limit.center_x, 1e-5);
    assert_near(d.center_y, limit.center_y, 1e-5);
    assert_near(d.radius, limit.radius, 1e-4);
    assert_near(d.inertia, limit.inertia, 1e-5 * limit.inertia);

    /* The centre survives where the area overflows or underflows. */
    const double scales[] = {REAL_MAX / 16, 16 / REAL_MAX};
    for (size_t k = 0; k < LENGTH(scales); k++) {
        const double by = scales[k];
        const description scaled = described(GROWN(2 * by, 0, 0, 8 * by, 0, 0, 6 * by));
        assert_near(scaled.center_x, d.center_x * by, SLACK(by));
        cr_assert(scaled.area == (k ? 0 : (real)INFINITY) && scaled.inertia == scaled.area);
    }
}

Test(round_toolkit, a_concave_shape_has_no_area_and_its_outlines_centre) {
    const description bare = described(GROWN(0, 0, 0, 4, 0, 1, 1, 0, 4));
    const description d = described(GROWN(1, 0, 0, 4, 0, 1, 1, 0, 4));
    cr_assert(is_the_nan(d.area) && is_the_nan(d.mass) && is_the_nan(d.inertia));
    cr_assert(d.center_x == bare.center_x && d.min_x == -1 && d.max_y == 5);
    assert_near(d.radius, bare.radius + 1.0, SLACK(4));
}

Test(round_toolkit, extents_grow_and_vertices_stay) {
    sample *s = GROWN(2, 0, 0, 4, 0);
    const real zero = 0, one = 1;
    const bh_poses upright = {.count = 1, .cos = {&zero, 0}, .sin = {&one, 0}, .x = {&one, 0}};
    const bh_shapes shape = {.polygons = s->polygons, .poses = &upright};
    const description d = describe(&shape, 1);
    cr_assert(d.min_x == -1 && d.max_x == 3 && d.min_y == -2 && d.max_y == 6);
    const projection p = project(&shape, 3, 4);
    assert_near(p.min, 3 - 10, SLACK(10));
    assert_near(p.max, 19 + 10, SLACK(30));
    cr_assert(p.vertex == 1 && p.x == 1 && p.y == 4);
    cr_assert(project(&shape, 0, 0).max == 0 && is_the_nan(project(&shape, INFINITY, 0).max));
    const reach r = reach_from(&shape, 1, -3);
    cr_assert(r.radius == 9 && r.closest_vertex == 0 && r.axis_y == -1);
    const vertices listed = list_vertices(&shape, 4);
    cr_assert(listed.count == 2 && listed.x[1] == 1 && listed.y[1] == 4);
    free_sample(s);
}

Test(round_toolkit, poses_turn_about_the_grown_centre) {
    sample *s = GROWN(2, 0, 0, 8, 0, 0, 6);
    const bh_shapes shape = {.polygons = s->polygons};
    const real half_turn = (real)PI;
    const bh_motions motion = {.count = 1, .angle = {&half_turn, 0}, .centers_of = &shape};
    real x;
    cr_assert_eq(bh_make_poses(&motion, NULL, NULL, &x, NULL, NULL, NULL), BH_OK);
    assert_near(x, 2.0 * describe(&shape, 1).center_x, SLACK(4));
    free_sample(s);
}

Test(round_toolkit, copies_keep_their_radii) {
    sample *s = new_sample(false);
    for (int i = 0; i < 3; i++) {
        add_ring(s, (size_t)i, (const double[]){0, 0, 1, 1}); /* The first is empty. */
        end_shape(s);
        grow_last_shape(s, 1 - i / 2.0);
    }
    prepare_sample(s);
    const bh_indices rows = {.count = 4, .i64 = (const int64_t[]){2, 1, 0, 1}};
    bh_polygons *copies;
    cr_assert_eq(
        bh_polygons_copy(&(bh_shapes){.polygons = s->polygons, .rows = &rows}, &copies, NULL, NULL),
        BH_OK);
    real radii[4];
    cr_assert_eq(bh_describe(&(bh_shapes){.polygons = copies}, NULL,
                             &(bh_description){.corner_radius = radii}, NULL, NULL),
                 BH_OK);
    cr_assert(radii[0] == 0 && radii[1] == 0.5F && radii[2] == 1 && radii[3] == 0.5F);
    bh_polygons_destroy(copies);
    free_sample(s);
}
