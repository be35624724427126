/* Fills and containers, in every test of pairs. */
#include "support/judge_overlaps.h"
#include "support/suite.h"

static const int every_fill[] = {BH_NONZERO, BH_SIGNED, BH_CONTAINER, BH_NONZERO | BH_CONTAINER,
                                 BH_SIGNED | BH_CONTAINER};

static void add_box(sample *s, double left, double bottom, double right, double top) {
    add_ring(s, 4, (const double[]){left, bottom, right, bottom, right, top, left, top});
}

/*    +-------+             The first part comes twice, and the second time has a hole that sticks
 *    |   +---|---+         out. The last part winds the other way.
 *    | a | b | c |  +---+
 *    |   +---|---+  | d |
 *    +-------+      +---+    */
Test(fills, each_rule_holds_what_the_contract_says) {
    static const struct {
        int fill;
        bool holds[4];
    } cases[] = {{BH_EVEN_ODD, {false, true, true, true}},
                 {BH_NONZERO, {true, true, false, true}},
                 {BH_SIGNED, {true, true, true, true}}};
    for (size_t n = 0; n < 2 * LENGTH(cases); n++) {
        const bool is_container = n % 2;
        sample *s = new_sample(false);
        add_box(s, 0, 0, 4, 4);
        end_part(s);
        add_box(s, 0, 0, 4, 4);
        add_box(s, 2, 1, 6, 3);
        end_part(s);
        add_box(s, 8, 0, 6.5, 3);
        end_shape(s);
        fill_last_shape(s, cases[n / 2].fill | (is_container ? BH_CONTAINER : 0));
        prepare_sample(s);
        for (int k = 0; k < 5; k++) {
            const bool expected = (k < 4 && cases[n / 2].holds[k]) != is_container;
            const real x = (real)(2 * k + 1);
            bool hit = !expected;
            cr_assert_eq(bh_contains_one(s->polygons, 0, NULL, x, 2, &hit, NULL, NULL), BH_OK);
            cr_assert_eq(hit, expected, "case %zu, point %d", n, k);
            cr_assert_eq(oracle_contains(s->shapes, x, 2, BH_CLOSED), expected);
        }
        free_sample(s);
    }
}

/* ---- Against the oracle ---- */

typedef enum query_type { POINTS, CIRCLES, RAYS, CASTS } query_type;

/* Near a vertex, on a lattice whose step is `step`. Paths run along edges and through vertices. */
static void add_lattice_query(hard_source *source, sample *s, const oracle_shape *shape,
                              double step, query_type type) {
    const size_t k = hard_below(source, shape->vertex_count);
    const int most = hard_one_in(source, 8) ? 200 : 6;
    const double x = shape->x[k] + step * hard_integer(source, -most, most);
    const double y = shape->y[k] + step * hard_integer(source, -6, 6);
    const double radius = type == RAYS ? 0 : step * hard_integer(source, 0, 4) / 4;
    const double length = step * hard_integer(source, 1, 8) / (hard_one_in(source, 3) ? 8 : 1);
    const double dx = length * hard_integer(source, -2, 2),
                 dy = length * hard_integer(source, -1, 1);
    add_cast(s, (hard_cast){x, y, x + dx, y + dy, radius});
}

/* Query i goes with shape i, counted round and round. */
static void judge_queries(hard_source *source, sample *s, size_t count, double step,
                          query_type type) {
    int64_t *rows = allocate(count, sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        const size_t shape = i % s->shape_count;
        rows[i] = (int64_t)shape;
        if (!hard_one_in(source, 5))
            add_lattice_query(source, s, &s->shapes[shape], step, type);
        else if (type >= RAYS)
            add_hard_casts(source, s, 1, type == RAYS);
        else
            add_query_near(source, s, shape, type == CIRCLES);
        real *const columns[] = {s->query_x, s->query_y, s->radius, s->end_x};
        if (hard_one_in(source, 12)) {
            real *column = columns[hard_below(source, LENGTH(columns))];
            column[i] = (real)hard_special(source);
        }
    }
    question q = type >= RAYS ? cast_question(s, hard_one_in(source, 4))
                              : sample_question(s, type == CIRCLES);
    const bh_indices listed = {.count = count, .i64 = rows};
    q.shapes.rows = s->shape_count > 1 ? &listed : NULL;
    q.options.margin = type == CIRCLES && hard_one_in(source, 3) ? step : 0;
    assert_sound(judge_pairs(q, s->shapes));
    free(rows);
    free_sample(s);
}

static void judge_tangles(query_type type, size_t count) {
    hard_source source = seeded(1800 + type);
    for (size_t n = 0; n < 3 * LENGTH(every_fill); n++) {
        const double scale = n % 4 == 3 ? 0.1 : 1, offset = n % 4 == 2 ? 4096 : 0;
        sample *s = new_sample(false);
        add_tangle(&source, s, n % 3 ? 1 + n % 4 : 20, scale, offset);
        fill_last_shape(s, every_fill[n % LENGTH(every_fill)]);
        for (int k = 0; n % 3 == 1 && k < 8; k++) {
            if (k % 3) {
                add_tangle(&source, s, 2, scale, offset);
            } else {
                add_box(s, offset, offset, offset + scale, offset + scale * k);
                end_shape(s);
            }
            fill_last_shape(s, draw_fill(&source));
        }
        prepare_sample(s);
        judge_queries(&source, s, count, scale / 2, type);
    }
}

Test(fills, points_in_tangles) { judge_tangles(POINTS, 150); }
Test(fills, circles_against_tangles) { judge_tangles(CIRCLES, 40); }
Test(fills, rays_at_tangles) { judge_tangles(RAYS, 50); }
Test(fills, casts_at_tangles) { judge_tangles(CASTS, 20); }

Test(fills, hard_shapes_in_batches_and_by_value) {
    hard_source source = seeded(1810);
    for (size_t n = 0; n < 72; n++) {
        const recipe r = {n % 4 ? HARD_POLYGONS : HARD_CONVEX,
                          (pairing)(n / 3 % 3),
                          .circles = n % 3 > 0,
                          .casts = n % 3 == 2,
                          .count = 17,
                          .moderate = n % 5 > 1,
                          .spoiled = n % 2,
                          .filled = true};
        batch *b = draw_batch(&source, r);
        assert_sound(judge_batch(b));
        b->question.reals = true;
        assert_sound(judge_direct(b));
        free_batch(b);
    }
}

/* ---- Against the scalar reference, which is quick enough for many more queries ---- */

static void assert_backends_agree(question q) {
    q.index = NULL;
    q.options.backend = BH_BACKEND_SCALAR;
    answers reference = ask_pairs(&q);
    while ((q.options.backend = next_backend(q.options.backend)))
        assert_same(&reference, ask_pairs(&q), &q, "the backend");
    free_answers(&reference);
}

/* Behind these rays lie the shells and the holes of many parts, in no particular order. */
Test(fills, open_rays_count_ring_by_ring) {
    hard_source source = seeded(1850);
    for (int n = 0; n < 4; n++) {
        sample *s = new_sample(false);
        add_tangle(&source, s, 12, 1, 0);
        fill_last_shape(s, n % 2 ? BH_NONZERO : BH_NONZERO | BH_CONTAINER);
        prepare_sample(s);
        for (int i = 0; i < 300; i++)
            add_lattice_query(&source, s, s->shapes, 0.75, RAYS);
        question q = cast_question(s, true);
        q.options.boundary = BH_OPEN;
        assert_backends_agree(q);
        free_sample(s);
    }
}

/* Queries that just reach an edge, or just fail to, decide whether a block of cells is too small.
 * Far from the origin, the cells are smaller than the steps between coordinates. */
Test(fills, rasters_decide_only_what_is_far_from_edges) {
    enum { COUNT = 1500 };
    hard_source source = seeded(1820);
    int64_t rows[COUNT];
    for (size_t n = 0; n < 12; n++) {
        const double offset = n % 3 == 2 ? ldexp(1, hard_digits(&source) - 2) : 0;
        sample *s = new_sample(false);
        for (size_t k = 0; k <= n % 2; k++) {
            add_tangle(&source, s, 12, 1, offset);
            fill_last_shape(s, n < 10 ? every_fill[(n + k) % LENGTH(every_fill)] : BH_EVEN_ODD);
        }
        prepare_sample(s);
        for (size_t i = 0; i < COUNT; i++) {
            rows[i] = (int64_t)(i % s->shape_count);
            add_lattice_query(&source, s, &s->shapes[rows[i]], i % 3 ? 0.3125 : 0.125, CASTS);
        }
        for (int type = POINTS; type <= CASTS; type++) {
            question q =
                type >= RAYS ? cast_question(s, type == RAYS) : sample_question(s, type == CIRCLES);
            const bh_indices listed = {.count = COUNT, .i64 = rows};
            q.shapes.rows = s->shape_count > 1 ? &listed : NULL;
            assert_backends_agree(q);
        }
        free_sample(s);
    }
}

/* ---- Shape against shape ---- */

Test(fills, hard_pairs_of_shapes) {
    enum { COUNT = 9 };
    hard_source source = seeded(1840);
    for (size_t n = 0; n < PAIRING_COUNT; n++) {
        const hard_pairing how = pairing_number(n, n % 3 > 0);
        hard_body(*pairs)[2] = allocate(COUNT, sizeof *pairs);
        for (size_t i = 0; i < COUNT; i++) {
            hard_draw_pair(&source, &how, pairs[i]);
            for (int side = 0; side < 2; side++)
                pairs[i][side].fill = how.families[side] == HARD_TRIANGLES ? 0 : draw_fill(&source);
        }
        overlap_batch b = pack_overlaps(&how, pairs, COUNT);
        assert_sound(judge_overlaps(&b));
        free_overlaps(&b);
    }
}

/* Gives a shape as a pose rounds it, with its vertices in `room`. */
static oracle_shape at_pose(oracle_shape shape, real cos, real sin, real x, real y, double *room) {
    double *room_y = room + shape.vertex_count;
    for (size_t k = 0; k < shape.vertex_count; k++) {
        room[k] = (real)(cos * shape.x[k] - sin * shape.y[k] + x);
        room_y[k] = (real)(sin * shape.x[k] + cos * shape.y[k] + y);
    }
    shape.x = room;
    shape.y = room_y;
    return shape;
}

/* Small shapes fit between the edges of a tangle, where only its fill decides. */
static sample *draw_tangles_and_specks(hard_source *source, size_t count) {
    sample *s = new_sample(false);
    for (size_t k = 0; k < count; k++) {
        if (k % 2 == 0) {
            add_tangle(source, s, k == 0 ? 18 : 3, 1, -5);
        } else if (k % 4 == 1) {
            add_tangle(source, s, 1, 1.0 / 64, 0);
        } else {
            add_box(s, 0, 0, k == 3 ? 0 : 0.25, k == 3 ? 0 : 0.25);
            end_shape(s);
        }
        fill_last_shape(s, k % 2 == 0 ? every_fill[k / 2 % LENGTH(every_fill)]
                           : k < 8    ? BH_SIGNED
                                      : BH_CONTAINER);
    }
    prepare_sample(s);
    return s;
}

Test(fills, shape_against_shape) {
    enum { COUNT = 240, SHAPES = 12 };
    hard_source source = seeded(1830);
    sample *s = draw_tangles_and_specks(&source, SHAPES);
    int64_t rows[2][COUNT];
    real poses[4][COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rows[0][i] =
            (int64_t)(i % 8 ? 2 * hard_below(&source, SHAPES / 2) : hard_below(&source, SHAPES));
        rows[1][i] = (int64_t)(2 * hard_below(&source, SHAPES / 2) + 1);
        poses[POSE_COS][i] = i % 2 ? 1 : (real)-0.6;
        poses[POSE_SIN][i] = i % 2 ? 0 : (real)0.8;
        for (int k = POSE_X; k <= POSE_Y; k++)
            poses[k][i] = i % 10 == 1 ? 0 : (real)hard_integer(&source, -24, 24) / (i % 7 ? 8 : 1);
    }
    const bh_indices listed[] = {{.count = COUNT, .i64 = rows[0]},
                                 {.count = COUNT, .i64 = rows[1]}};
    const bh_poses at = {.count = COUNT,
                         .cos = {poses[POSE_COS], 0},
                         .sin = {poses[POSE_SIN], 0},
                         .x = {poses[POSE_X], 0},
                         .y = {poses[POSE_Y], 0}};
    const overlap_question q = {COUNT,
                                {.polygons = s->polygons, .rows = &listed[0], .poses = &at},
                                {.polygons = s->polygons, .rows = &listed[1]},
                                .reals = true};
    answers got = ask_overlaps(&q);
    double *room = allocate(2 * s->vertex_count, sizeof *room);
    for (size_t i = 0; i < COUNT; i++) {
        const oracle_shape shape =
            at_pose(s->shapes[rows[0][i]], poses[POSE_COS][i], poses[POSE_SIN][i], poses[POSE_X][i],
                    poses[POSE_Y][i], room);
        const oracle_shape *query = &s->shapes[rows[1][i]];
        cr_assert_eq(got.bytes[i], oracle_overlaps(&shape, query, 0), "pair %zu", i);
        cr_assert(!((shape.fill | query->fill) & BH_CONTAINER) || isnan(got.reals[0][i]));
    }
    assert_sound(judge_overlap_agreement(q));
    free(room);
    free_answers(&got);
    free_sample(s);
}
