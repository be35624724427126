/* No ray slips through a vertex that the shapes of a closed wall share. */
#include "support/suite.h"

enum { RAYS = SANITIZED ? 1 << 14 : 1 << 19, SPOKES = 256, ROOM = 24 };

/* A ray from inside the wall is aimed at a vertex, and goes on to well outside. Its end is rounded,
 * so it goes through the vertex or passes a hair to one side. */
static void aim_at_vertices(hard_source *source, sample *s, double x, double y, double spread,
                            bool on_lattice) {
    for (size_t i = 0; i < RAYS; i++) {
        const size_t k = hard_below(source, s->vertex_count);
        const double dx = hard_uniform(source, -spread, spread);
        const double dy = hard_uniform(source, -spread, spread);
        const bool snaps = on_lattice && i % 2;
        const double from_x = hard_round(source, x + (snaps ? floor(4 * dx) / 4 : dx));
        const double from_y = hard_round(source, y + (snaps ? floor(4 * dy) / 4 : dy));
        const double stretch = hard_integer(source, 4, 9);
        add_cast(s, (hard_cast){from_x, from_y, from_x + stretch * (s->x[k] - from_x),
                                from_y + stretch * (s->y[k] - from_y), 0});
    }
}

/* A ray that slipped through the near side of the wall might still hit something behind it. So each
 * must also stop at the inner face, where `distance_to_face` is 0. */
static void assert_watertight(const sample *s, double (*distance_to_face)(double, double),
                              double slack) {
    question q = cast_question(s, false);
    cr_assert(bh_backend_available(BH_BACKEND_SIMD128));
    FOR_EACH_BACKEND(q) {
        /* One backend takes every ray. The others, which may be emulated, take a share. */
        const bool takes_all = q.options.backend == BH_BACKEND_SIMD128;
        q.count = q.queries.count = takes_all ? RAYS : RAYS / 64;
        q.reals = false;
        answers any = ask_best(&q);
        q.reals = true;
        answers first = ask_best(&q);
        cr_assert(any.status == BH_OK && first.status == BH_OK);
        size_t i = 0;
        while (i < q.count && any.bytes[i] && first.bytes[i] &&
               fabs(distance_to_face(first.reals[3][i], first.reals[4][i])) <= slack)
            i++;
        cr_assert_eq(i, q.count, "%s", fault("a ray leaked", &q, i, NULL));
        free_answers(&any);
        free_answers(&first);
    }
}

static double distance_to_circle(double x, double y) { return hypot(x - 3, y + 7) - 10; }

Test(cast_leaks, none_through_a_ring_of_triangles) {
    hard_source source = seeded(1);
    sample *s = new_sample(true);
    for (int i = 0; i < SPOKES; i++) {
        double x[4], y[4];
        for (int k = 0; k < 4; k++) {
            const double radius = k < 2 ? 10 : 11,
                         angle = 2 * M_PI * ((i + k % 2) % SPOKES) / SPOKES;
            x[k] = 3 + radius * cos(angle);
            y[k] = radius * sin(angle) - 7;
        }
        add_triangle(s, x[0], y[0], x[1], y[1], x[2], y[2]);
        add_triangle(s, x[1], y[1], x[2], y[2], x[3], y[3]);
    }
    prepare_sample(s);
    aim_at_vertices(&source, s, 3, -7, 4, false);
    assert_watertight(s, distance_to_circle, 0.002); /* The chords sag by 0.0008. */
    free_sample(s);
}

/* The tiles stand corner to corner in a diamond, whose inner face is a staircase. */
static double distance_to_staircase(double x, double y) {
    const double u = fabs(x - 0.5) + 0.5, v = fabs(y - 0.5) + 0.5;
    const double before = floor(u - 0.001) + floor(v - 0.001);
    const double after = floor(u + 0.001) + floor(v + 0.001);
    return fmax(fmax(before - (ROOM - 1), ROOM - after), 0);
}

Test(cast_leaks, none_through_tiles_that_touch_only_at_corners) {
    hard_source source = seeded(2);
    sample *s = new_sample(false);
    for (int x = -ROOM; x <= ROOM; x++)
        for (int y = -ROOM; y <= ROOM; y++)
            if (abs(x) + abs(y) == ROOM) {
                add_ring(s, 4, (const double[]){x, y, x + 1, y, x + 1, y + 1, x, y + 1});
                end_shape(s);
            }
    prepare_sample(s);
    aim_at_vertices(&source, s, 0.5, 0.5, ROOM / 4.0, true);
    assert_watertight(s, distance_to_staircase, 0);
    free_sample(s);
}
