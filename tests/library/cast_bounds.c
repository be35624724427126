/* Casts that go wrong unless a filter, or the index, allows for its own rounding. Most are too many
 * for the oracle, and are checked against the scalar reference or against all pairs. */
#include "support/large.h"
#include "support/suite.h"

/* ---- Filters ---- */

/* The cast passes a vertex at just its radius, as nearly as rounding lets it. */
static void graze_vertex(hard_source *source, sample *s, double radius) {
    const size_t k = hard_below(source, s->vertex_count);
    const size_t before = (k + s->vertex_count - 1) % s->vertex_count,
                 after = (k + 1) % s->vertex_count;
    const double dx = s->x[after] - s->x[before], dy = s->y[after] - s->y[before];
    const double angle = atan2(dy, dx) + hard_small(source) / 16, c = cos(angle), n = sin(angle);
    const double aside = hard_one_in(source, 2) ? radius : -radius;
    const double x = s->x[k] + aside * n, y = s->y[k] - aside * c;
    const double back = hard_uniform(source, 0.5, 4), ahead = hard_uniform(source, 0.5, 4);
    add_cast(s, (hard_cast){x - back * c, y - back * n, x + ahead * c, y + ahead * n, radius});
}

/* The cast starts or ends where it just touches an edge. */
static void touch_edge(hard_source *source, sample *s, double radius) {
    const size_t k = hard_below(source, s->vertex_count), next = (k + 1) % s->vertex_count;
    const double dx = (double)s->x[next] - s->x[k], dy = (double)s->y[next] - s->y[k];
    const double along = hard_uniform(source, 0, 1), across = radius / hypot(dx, dy);
    const double x = s->x[k] + along * dx + across * dy, y = s->y[k] + along * dy - across * dx;
    const double angle = atan2(dy, dx) - hard_uniform(source, 0, M_PI);
    const double length = hard_uniform(source, 0.1, 4);
    const double far_x = x + length * cos(angle), far_y = y + length * sin(angle);
    add_cast(s, hard_one_in(source, 4) ? (hard_cast){x, y, far_x, far_y, radius}
                                       : (hard_cast){far_x, far_y, x, y, radius});
}

/* A counter-clockwise ring around the origin. With a `dent`, every other vertex lies farther in. */
static sample *draw_star(hard_source *source, int vertices, double dent) {
    sample *s = new_sample(false);
    for (int k = 0; k < vertices; k++) {
        const double angle = 2 * M_PI * (k + hard_uniform(source, 0, 0.5)) / vertices;
        add_vertex(s, (1 - k % 2 * dent) * cos(angle), (1 - k % 2 * dent) * sin(angle));
    }
    end_ring(s);
    end_shape(s);
    prepare_sample(s);
    return s;
}

static void try_stars(int vertices, double dent, bool rays) {
    hard_source source = seeded((uint64_t)vertices + rays);
    for (int round = 0; round < 8; round++) {
        sample *s = draw_star(&source, vertices + round, dent);
        for (int i = 0; i < 200; i++) {
            const double radius = rays ? 0 : hard_round(&source, hard_uniform(&source, 0, 1));
            (i % 3 ? graze_vertex : touch_edge)(&source, s, radius);
        }
        assert_sound(judge_casts_every_way(s, (bh_boundary)(round % 2)));
        free_sample(s);
    }
}

Test(cast_bounds, rays_against_sides) { try_stars(3, 0, true); }
Test(cast_bounds, circles_against_sides) { try_stars(3, 0, false); }
Test(cast_bounds, rays_against_edges) { try_stars(6, 0.6, true); }
Test(cast_bounds, circles_against_edges) { try_stars(6, 0.6, false); }
Test(cast_bounds, rays_against_chains) { try_stars(100, 0.2, true); }
Test(cast_bounds, circles_against_chains) { try_stars(100, 0.2, false); }

/* ---- Filters whose errors show in the values, which the oracle judges ---- */

/* The cast runs along an edge from beyond its end, within rounding of parallel. Half of them keep
 * the radius as their distance, and the others overlap the edge by up to that. */
static void slide_along_edge(hard_source *source, sample *s, double radius) {
    const size_t k = hard_below(source, s->vertex_count), next = (k + 1) % s->vertex_count;
    const double dx = (double)s->x[next] - s->x[k], dy = (double)s->y[next] - s->y[k];
    const double share = hard_one_in(source, 2) ? 1 : hard_uniform(source, -1, 1);
    const double across = share * radius / hypot(dx, dy), way = hard_one_in(source, 2) ? 2 : -2;
    const double x = s->x[k] + dx / 2 + across * dy, y = s->y[k] + dy / 2 - across * dx;
    add_cast(s, (hard_cast){x - way * dx, y - way * dy, x + way * dx, y + way * dy, radius});
}

/* The cast starts where it just touches an edge, and heads for the origin. Only its fraction shows
 * whether it hits at its start. */
static void push_into_edge(hard_source *source, sample *s, double radius) {
    const size_t k = hard_below(source, s->vertex_count), next = (k + 1) % s->vertex_count;
    const double dx = (double)s->x[next] - s->x[k], dy = (double)s->y[next] - s->y[k];
    const double along = hard_uniform(source, 0, 1), across = radius / hypot(dx, dy);
    add_cast(s, (hard_cast){s->x[k] + along * dx + across * dy, s->y[k] + along * dy - across * dx,
                            0, 0, radius});
}

static void judge_at_stars(void (*add)(hard_source *, sample *, double), int vertices,
                           double dent) {
    hard_source source = seeded((uint64_t)vertices);
    for (int round = 0; round < 8; round++) {
        sample *s = draw_star(&source, vertices + round % 4, dent);
        for (int i = 0; i < 48; i++)
            add(&source, s, i % 2 ? 0 : hard_round(&source, hard_uniform(&source, 0, 1)));
        assert_sound(judge_pairs(cast_question(s, false), s->shapes));
        free_sample(s);
    }
}

Test(cast_bounds, sliding_along_sides) { judge_at_stars(slide_along_edge, 3, 0); }
Test(cast_bounds, pushing_into_sides) { judge_at_stars(push_into_edge, 3, 0); }
Test(cast_bounds, pushing_into_edges) { judge_at_stars(push_into_edge, 6, 0.6); }

/* A flat shape's two sides are both parallel to these casts, as far as rounding can tell. */
Test(cast_bounds, sliding_along_flat_shapes) { judge_at_stars(slide_along_edge, 2, 0); }

/* One wall of a triangle has a vertex halfway, which rounding often moves outwards. The wall is
 * then two sides that tie for the entry, and only one of them has the vertex that the circle meets.
 */
Test(cast_bounds, sliding_along_a_wall_of_two_sides) {
    hard_source source = seeded(5);
    for (int round = 0; round < 40; round++) {
        const double x = hard_uniform(&source, 1, 2), y = hard_uniform(&source, 1, 2);
        const double share = hard_uniform(&source, 0.3, 0.7);
        sample *s = new_sample(false);
        add_ring(s, 4, (const double[]){0, 0, share * x, share * y, x, y, -1, 2});
        end_shape(s);
        prepare_sample(s);
        for (int i = 0; i < 24; i++)
            slide_along_edge(&source, s, hard_round(&source, hard_uniform(&source, 0, 1)));
        assert_sound(judge_pairs(cast_question(s, false), s->shapes));
        free_sample(s);
    }
}

/* Each circle starts within rounding of both long sides, and its normal must be the nearer one's.
 */
Test(cast_bounds, starting_on_a_needle) {
    hard_source source = seeded(6);
    for (int round = 0; round < 16; round++) {
        const double x = hard_uniform(&source, 1, 2), y = hard_uniform(&source, 1, 2);
        sample *s = new_sample(false);
        add_ring(s, 3, (const double[]){-x, -y, x, y, x, y + 2 * REAL_EPSILON});
        end_shape(s);
        prepare_sample(s);
        for (int i = 0; i < 24; i++) {
            const double along = hard_uniform(&source, -1, 1);
            add_cast(s, (hard_cast){along * x, along * y, 3, 0, 0.5});
        }
        assert_sound(judge_pairs(cast_question(s, false), s->shapes));
        free_sample(s);
    }
}

/* ---- The index ---- */

/* Squares of side 1 on every fourth line of a lattice, scaled by `unit`. One has a corner at the
 * origin. They are numbered in no order of place. */
static sample *draw_squares(int side, double unit) {
    sample *s = new_sample(false);
    for (int i = 0; i < side * side; i++) {
        const int cell = i * 37 % (side * side);
        const int column = cell % side - side / 2, row = cell / side - side / 2;
        const double x = 4 * column * unit, y = 4 * row * unit;
        add_ring(s, 4, (const double[]){x, y, x + unit, y, x + unit, y + unit, x, y + unit});
        end_shape(s);
    }
    prepare_sample(s);
    return s;
}

static void assert_every_cast_hits(const sample *s) {
    question q = cast_question(s, false);
    FOR_EACH_BACKEND(q) {
        answers a = ask_best(&q);
        const uint8_t *miss = memchr(a.bytes, 0, a.rows);
        cr_assert(a.status == BH_OK && !miss, "%s",
                  fault("a corner was lost", &q, miss ? (size_t)(miss - a.bytes) : 0, NULL));
        free_answers(&a);
    }
}

/* Each ray touches a corner of a square, and so of its box, and nothing else. */
Test(cast_bounds, slanted_rays_that_touch_the_corner_of_a_box) {
    hard_source source = seeded(1);
    sample *s = draw_squares(30, 1);
    for (int i = 0; i < 20000; i++) {
        const size_t k = hard_below(&source, s->vertex_count);
        const double dx = hard_integer(&source, 1, 1024) / 1024.0;
        const double dy = hard_integer(&source, 1, 1024) / (k % 2 ? 1024.0 : -1024.0);
        add_cast(s, (hard_cast){s->x[k] - dx, s->y[k] - dy, s->x[k] + dx, s->y[k] + dy, 0});
    }
    assert_every_cast_hits(s);
    free_sample(s);
}

/* Each ray goes through the origin, from so far away that its start cannot tell the squares apart.
 * So the search rounds by more than a square, and the fractions of many squares tie. */
Test(cast_bounds, rays_from_far_away) {
    hard_source source = seeded(2);
    sample *s = draw_squares(12, 0.3);
    for (int i = 0; i < 240; i++) {
        const double far = ldexp(1, 10 + i / 4), beyond = i % 2 ? far : 64;
        const double dx = hard_integer(&source, -999, 999) / 512.0;
        const double dy = hard_integer(&source, -999, 999) / 512.0;
        add_cast(s, (hard_cast){far * dx, far * dy, -beyond * dx, -beyond * dy, 0});
    }
    assert_sound(judge_index_casts(s, false));
    free_sample(s);
}

/* Two crowds make the search take short stages. Each ray comes from far away, passes between the
 * crowds, and touches a corner at the origin. The ends of its stages are rounded off its line. */
Test(cast_bounds, late_stages_of_rays_from_far_away) {
    hard_source source = seeded(4);
    sample *s = new_sample(true);
    add_triangle(s, 0, 0, 0.01, 0, 0, 0.01);
    for (int i = 0; i < 200; i++) {
        const double sign = i % 2 ? 1 : -1, near = sign * hard_uniform(&source, 4, 5);
        add_triangle(s, near, near, 20 * sign, near, near, 20 * sign);
    }
    prepare_sample(s);
    for (int i = 0; i < 400; i++) {
        const double far = ldexp(i % 2 ? 1 : -1, hard_integer(&source, 40, 52));
        const double dx = hard_integer(&source, 100, 999) / 512.0;
        const double dy = hard_integer(&source, 100, 999) / -512.0;
        add_cast(s, (hard_cast){far * dx, far * dy, -far * dx, -far * dy, 0});
    }
    assert_every_cast_hits(s);
    free_sample(s);
}

/* So many shapes are in the way that the search goes best first, and skips what seems to lie behind
 * its best hit. But their fractions are rounded, by more than the gaps between them. */
Test(cast_bounds, casts_at_walls_that_all_but_coincide) {
    hard_source source = seeded(3);
    sample *s = new_sample(true);
    for (int i = 0; i < 400; i++) {
        const double x = hard_uniform(&source, 0, 64 * REAL_EPSILON);
        add_triangle(s, x, -1 - i, x, 1 + i, x + REAL_EPSILON, 0);
    }
    prepare_sample(s);
    for (int i = 0; i < 24; i++) {
        const double y = hard_uniform(&source, -1, 1), back = ldexp(1, i % 8);
        add_cast(s, (hard_cast){-back, y, 1, hard_uniform(&source, -1, 1), i % 3 ? 0 : 0.25});
    }
    assert_sound(judge_index_casts(s, false));
    free_sample(s);
}
