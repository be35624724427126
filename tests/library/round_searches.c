/* Searches of an index of round shapes, against the pair calls over all of them. */
#include "support/suite.h"

enum { SHAPES = 40, QUERIES = 64, PAIRS = SHAPES * QUERIES };

/* ---- Samples ---- */

typedef void shape_maker(hard_source *source, sample *s);

/* Each outline comes four times, with three radii. */
static void add_duplicates(hard_source *source, sample *s) {
    hard_frame frame = hard_draw_frame(source, true);
    frame.spread = 4;
    while (s->shape_count < SHAPES) {
        hard_shape shape;
        hard_draw_shape(source, HARD_POLYGONS, &frame, &shape);
        const oracle_shape exact = as_oracle_shape(&shape);
        const double radius = oracle_diameter(&exact) * hard_uniform(source, 0, 0.5);
        for (int copy = 0; copy < 4; copy++) {
            add_hard_shape(s, &shape);
            grow_last_shape(s, radius * (copy % 3));
        }
    }
}

static void add_regular_ring(sample *s, double x, double y, double radius, int count) {
    for (int k = 0; k < count; k++)
        add_vertex(s, x + radius * cos(6.283 * k / count), y + radius * sin(6.283 * k / count));
    end_ring(s);
}

/* Thin frames round each other, and shapes of two parts that lie far apart. */
static void add_hollow_shapes(hard_source *source, sample *s) {
    for (int i = 0; i < SHAPES; i++) {
        const double size = 10 + 3 * i;
        add_regular_ring(s, i % 4 ? 0 : size, 0, i % 4 ? size : 1, 24);
        add_regular_ring(s, i % 4 ? 0 : -size, 0, i % 4 ? size - 0.25 : 1, 24);
        end_shape(s);
        grow_last_shape(s, hard_uniform(source, 0, i % 8 ? 2 : 30));
    }
}

/* Long capsules that lie side by side, at a slant. */
static void add_slender_shapes(hard_source *source, sample *s) {
    for (int i = 0; i < SHAPES; i++) {
        add_ring(s, 2, (const double[]){i, 0, 1000 + i, 900});
        end_shape(s);
        grow_last_shape(s, hard_uniform(source, 0, i % 8 ? 0.5 : 20));
    }
}

/* Their radii are about the spacing of the numbers there. */
static void add_tiny_distant_discs(hard_source *source, sample *s) {
    for (int i = 0; i < SHAPES; i++) {
        const double x = hard_step(source, 1e6, hard_integer(source, -12, 12));
        add_vertex(s, x, hard_step(source, -1e6, hard_integer(source, -12, 12)));
        end_ring(s);
        end_shape(s);
        grow_last_shape(s, (hard_step(source, 1e6, 1) - 1e6) * hard_integer(source, 0, 6) / 2);
    }
}

/* Most queries just touch the round surface near a vertex, and half of those along an axis. */
static void add_grazing_query(hard_source *source, sample *s, bool circles) {
    const size_t shape = hard_below(source, SHAPES);
    const oracle_shape *outline = &s->shapes[shape];
    if (outline->vertex_count == 0 || hard_one_in(source, 4)) {
        add_query_near(source, s, shape, circles);
        return;
    }
    const size_t corner = hard_below(source, outline->vertex_count);
    double dx = hard_integer(source, -1, 1), dy = 1 - fabs(dx);
    if (hard_one_in(source, 2))
        hard_draw_direction(source, &dx, &dy);
    const double by = s->shape_radii[shape], own = by * hard_integer(source, 0, 3) / 2;
    const double gap = circles || hard_one_in(source, 2) ? by + own : by;
    const double x = hard_jitter(source, outline->x[corner] + gap * dx);
    add_query(s, x, hard_jitter(source, outline->y[corner] + gap * dy), own);
}

static sample *draw_round_sample(hard_source *source, shape_maker *add_shapes, bool circles) {
    sample *s = new_sample(false);
    add_shapes(source, s);
    prepare_sample(s);
    for (size_t i = 0; i < QUERIES; i++)
        add_grazing_query(source, s, circles);
    return s;
}

/* ---- Judges ---- */

/* Row i * SHAPES + k has query i against shape k. */
static answers ask_every_pair(question q) {
    static int64_t query[PAIRS], shape[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        query[i] = (int64_t)(i / SHAPES);
        shape[i] = (int64_t)(i % SHAPES);
    }
    q.count = PAIRS;
    q.shapes.rows = &(bh_indices){.count = PAIRS, .i64 = shape};
    q.queries.rows = &(bh_indices){.count = PAIRS, .i64 = query};
    const answers all = ask_pairs(&q);
    cr_assert_eq(all.status, BH_OK);
    return all;
}

/* The deepest of a query's hits if they have depths, and otherwise the lowest or the highest. */
static int64_t best_shape(const answers *all, size_t query, bool highest) {
    const size_t first = query * SHAPES;
    const real *depth = all->reals[0];
    int64_t best = -1;
    for (size_t k = 0; k < SHAPES; k++)
        if (all->bytes[first + k] &&
            (best < 0 || (depth ? depth[first + k] > depth[first + (size_t)best] : highest)))
            best = (int64_t)k;
    return best;
}

static void expect_row(bool holds, const char *what, const question *q, size_t query) {
    if (!holds)
        assert_sound(fault(what, q, query, NULL));
}

static void assert_locations(const question *q) {
    answers all = ask_every_pair(*q), list = ask_whole_list(q), got = ask_locations(q);
    cr_assert(list.status == BH_OK && list.rows == all.hits && all.hits > 0);
    for (size_t k = 0; k < list.rows; k++)
        cr_assert(all.bytes[list.query[k] * SHAPES + list.shape[k]]);
    question from_top = *q;
    from_top.options.highest = true;
    answers top = ask_locations(&from_top);
    for (size_t i = 0; i < QUERIES; i++) {
        expect_row(got.shape[i] == best_shape(&all, i, false), "not the lowest shape", q, i);
        expect_row(top.shape[i] == best_shape(&all, i, true), "not the highest shape", q, i);
    }
    free_answers(&all);
    free_answers(&list);
    free_answers(&got);
    free_answers(&top);
}

static void assert_deepest(question q) {
    answers any = ask_best(&q);
    q.reals = true;
    answers all = ask_every_pair(q), got = ask_best(&q);
    for (size_t i = 0; i < QUERIES; i++) {
        const int64_t best = best_shape(&all, i, false);
        expect_row(any.bytes[i] == (best >= 0), "wrong about any hit", &q, i);
        expect_row(got.shape[i] == best, "not the deepest shape", &q, i);
        expect_row(best < 0 || same_row(&got, i, &all, i * SHAPES + (size_t)best),
                   "not the pair's contact", &q, i);
    }
    free_answers(&any);
    free_answers(&all);
    free_answers(&got);
}

/* The pair calls of each query with a radius of 0, and with its greatest distance. */
typedef struct distances {
    answers from_point, within;
} distances;

static double distance_to(const distances *d, size_t query, int64_t shape) {
    return -d->from_point.reals[0][query * SHAPES + (size_t)shape];
}

static double bound_for(const sample *s, const distances *d, size_t query, int64_t shape) {
    return oracle_bound(BH_BITS, fabs(distance_to(d, query, shape)) + 2.0 * s->shape_radii[shape] +
                                     oracle_diameter(&s->shapes[shape]));
}

static bool is_nearest(const sample *s, const distances *d, size_t query, int64_t shape) {
    const uint8_t *holds = d->from_point.bytes + query * SHAPES;
    const uint8_t *holder = memchr(holds, 1, SHAPES);
    if (holder)
        return shape == holder - holds;
    const uint8_t *within = d->within.bytes + query * SHAPES;
    for (int64_t k = 0; k < SHAPES; k++) {
        if (within[k] && shape < 0)
            return false;
        const double lead = within[k] ? distance_to(d, query, shape) - distance_to(d, query, k) : 0;
        if (lead > 0 && lead > bound_for(s, d, query, shape) + bound_for(s, d, query, k))
            return false;
    }
    return shape < 0 || within[shape];
}

static bool has_true_values(const sample *s, const distances *d, const answers *got, size_t i) {
    if (got->shape[i] < 0)
        return is_blank_row(got, i);
    const double x = got->reals[1][i], y = got->reals[2][i], distance = got->reals[0][i];
    const double bound = 2 * bound_for(s, d, i, got->shape[i]);
    return fabs(distance - distance_to(d, i, got->shape[i])) <= bound &&
           fabs(hypot(x - s->query_x[i], y - s->query_y[i]) - fabs(distance)) <=
               bound + REAL_EPSILON * (fabs(x) + fabs(y));
}

static void assert_nearest(const sample *s, question q, real limit) {
    const real zero = 0;
    q.queries.radius = (bh_column){&zero, BH_REPEAT};
    q.reals = true;
    distances d = {.from_point = ask_every_pair(q)};
    q.queries.radius.data = &limit;
    d.within = ask_every_pair(q);
    answers got = ask_nearest(&q);
    q.circles = false;
    q.options.snap = limit;
    answers snapped = ask_locations(&q);
    cr_assert(got.status == BH_OK && snapped.status == BH_OK);
    for (size_t i = 0; i < QUERIES; i++) {
        expect_row(is_nearest(s, &d, i, got.shape[i]), "not the nearest shape", &q, i);
        expect_row(has_true_values(s, &d, &got, i), "not the nearest point", &q, i);
        expect_row(is_nearest(s, &d, i, snapped.shape[i]), "not snapped to the nearest", &q, i);
    }
    free_answers(&d.from_point);
    free_answers(&d.within);
    free_answers(&got);
    free_answers(&snapped);
}

static void assert_point_searches(const sample *s) {
    question q = sample_question(s, false);
    FOR_EACH_BACKEND(q)
    for (q.options.boundary = BH_CLOSED; q.options.boundary <= BH_OPEN; q.options.boundary++)
        assert_locations(&q);
    q = sample_question(s, true);
    FOR_EACH_BACKEND(q) {
        assert_nearest(s, q, s->shape_radii[1] / 2);
        assert_nearest(s, q, REAL_MAX);
    }
}

static void assert_circle_searches(sample *s) {
    question q = sample_question(s, true);
    FOR_EACH_BACKEND(q)
    assert_deepest(q);
    assert_sound(judge_index(s, true, 0));
    assert_sound(judge_index(s, true, s->shape_radii[1]));

    /* Each cast ends where a circle grazes, and starts at another. */
    for (size_t i = 0; i < QUERIES; i++) {
        s->query_x[i] = s->end_x[(i + 1) % QUERIES];
        s->query_y[i] = s->end_y[(i + 1) % QUERIES];
    }
    assert_sound(judge_index_casts(s, false));
    assert_sound(judge_index_casts(s, true));
}

static void assert_searches(uint64_t seed, shape_maker *add_shapes) {
    hard_source source = seeded(seed);
    sample *points = draw_round_sample(&source, add_shapes, false);
    sample *circles = draw_round_sample(&source, add_shapes, true);
    assert_point_searches(points);
    assert_circle_searches(circles);
    free_sample(points);
    free_sample(circles);
}

Test(round_searches, duplicates_with_different_radii) { assert_searches(1, add_duplicates); }
Test(round_searches, hollow_shapes) { assert_searches(2, add_hollow_shapes); }
Test(round_searches, slender_shapes) { assert_searches(3, add_slender_shapes); }
Test(round_searches, tiny_discs_far_from_the_origin) { assert_searches(4, add_tiny_distant_discs); }

/* ---- Single cases ---- */

/* Both of the test's sums round up, and the sum of the radius and the margin rounds down. */
Test(round_searches, a_margin_that_rounds_the_other_way_loses_no_hit) {
    const real half_ulp = REAL_EPSILON / 2;
    sample *s = new_sample(false);
    add_ring(s, 1, (const double[]){0, 0});
    end_shape(s);
    grow_last_shape(s, half_ulp * (1 + 0x1p-10));
    prepare_sample(s);
    add_query(s, 1 + 2 * REAL_EPSILON, 0, 1);
    question q = sample_question(s, true);
    q.options.margin = half_ulp;
    answers pair = ask_pairs(&q), listed = ask_whole_list(&q);
    cr_assert(pair.hits == 1 && listed.hits == 1);
    free_answers(&pair);
    free_answers(&listed);
    free_sample(s);
}

/* The two parts of each shape tie by their rounded distances, but the second is nearer. */
Test(round_searches, the_nearest_edge_is_on_the_nearest_part) {
    sample *s = new_sample(false);
    for (int shape = 0; shape < 10; shape++) {
        const double x = 1000 + 2 * shape;
        add_ring(s, 3, (const double[]){-x, 0, -x - 1, 1, -x - 1, -1});
        add_ring(s, 3, (const double[]){x, 0, x + 1, 1, x + 1, -1});
        end_shape(s);
        grow_last_shape(s, 0.5);
    }
    prepare_sample(s);
    add_query(s, 1e-20, 0, 0);
    question q = sample_question(s, false);
    q.reals = true;
    answers nearest = ask_nearest(&q);
    cr_assert(nearest.shape[0] == 0 && nearest.reals[1][0] == 999.5 && nearest.edge[0] == 3);
    free_answers(&nearest);
    free_sample(s);
}
