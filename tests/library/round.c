/* Round shapes in the pair calls and the direct calls. */
#include "support/suite.h"

enum { ROWS = 41 };

/* A batch against round shapes, and the same pairs as larger circles against the bare outlines. */
typedef struct round_batch {
    batch *pairs;
    sample *round;
    bh_polygons *bare_set;
    question bare;
    real x[ROWS], y[ROWS], sum[ROWS], end_x[ROWS], end_y[ROWS];
} round_batch;

static bool is_radius(real radius) { return radius >= 0 && radius <= REAL_MAX; }

static real shape_radius(const round_batch *r, size_t pair) {
    return r->round->shape_radii[pair % r->pairs->shape_count];
}

static real own_radius(const round_batch *r, size_t pair) {
    return r->pairs->question.circles ? r->pairs->radius[pair % r->pairs->query_count] : 0;
}

/* Moves a share of each hard query's radius to its shape, so that the sum still grazes. */
static void share_radii(hard_source *source, round_batch *r, double share) {
    batch *b = r->pairs;
    r->round = new_sample(false);
    for (size_t i = 0; i < b->shape_count; i++) {
        const real whole = b->radius[i % b->query_count];
        const double part = is_radius(whole) ? fabs(hard_jitter(source, share * whole)) : 1;
        add_hard_shape(r->round, &b->shapes[i]);
        grow_last_shape(r->round, i % 5 == 4 ? 0 : part);
    }
    prepare_sample(r->round);
    for (size_t i = 0; i < b->query_count; i++)
        if (b->radius[i] >= shape_radius(r, i))
            b->radius[i] -= shape_radius(r, i);
}

static void draw_round_batch(hard_source *source, recipe how, bool points, bool posed,
                             round_batch *r) {
    batch *b = r->pairs = draw_batch(source, how);
    share_radii(source, r, points ? 1 : hard_uniform(source, 0, 1));
    if (posed)
        pose_batch(source, b, hard_one_in(source, 2));
    r->bare = b->question;
    r->bare_set = b->polygons;
    b->question.shapes.polygons = b->polygons = r->round->polygons;
    b->question.circles = !points;
    for (size_t i = 0; i < how.count; i++) {
        const size_t row = i % b->query_count;
        const real own = own_radius(r, i), by = shape_radius(r, i);
        r->x[i] = b->x[row];
        r->y[i] = b->y[row];
        r->end_x[i] = how.casts ? b->end_x[row] : 0;
        r->end_y[i] = how.casts ? b->end_y[row] : 0;
        r->sum[i] = by > 0 && is_radius(own) ? (real)fmin((double)(own + by), REAL_MAX) : own;
    }
    r->bare.queries =
        (bh_circles){.count = how.count, .x = {r->x, 0}, .y = {r->y, 0}, .radius = {r->sum, 0}};
    r->bare.end_x.data = r->end_x;
    r->bare.end_y.data = r->end_y;
}

static void free_round_batch(round_batch *r) {
    r->pairs->polygons = r->bare_set;
    free_batch(r->pairs);
    free_sample(r->round);
}

static bool oracle_hits(const round_batch *r, size_t i, const bh_options *options) {
    const oracle_shape *shape = &r->round->shapes[i % r->pairs->shape_count];
    if (r->bare.casts)
        return oracle_cast_hits(
            shape, (oracle_cast){r->x[i], r->y[i], r->end_x[i], r->end_y[i], r->sum[i]},
            options->boundary);
    const real radius = r->sum[i] + (real)options->margin;
    return is_radius(r->sum[i]) &&
           oracle_collides(shape, (oracle_circle){r->x[i], r->y[i], radius}, options->boundary);
}

/* Turns the points of the bare answers into those that the round shapes must give. */
static void move_points(const round_batch *r, answers *bare, const answers *got) {
    for (size_t i = 0; i < bare->rows; i++)
        for (int axis = 0; axis < 2 && shape_radius(r, i) > 0; axis++) {
            const real normal = bare->reals[1 + axis][i], center = (axis ? r->y : r->x)[i];
            real *point = &bare->reals[3 + axis][i];
            const real moved = r->bare.casts ? *point + shape_radius(r, i) * normal
                                             : center - own_radius(r, i) * normal;
            *point = isnan(moved) ? (real)NAN : moved;
            if (!r->bare.casts || !r->bare.shapes.poses)
                continue;
            /* An impact is moved before it is posed, which rounds differently. */
            const size_t pose = i % r->pairs->poses.count;
            const double size = fabs((double)bare->reals[3][i]) + fabs((double)bare->reals[4][i]) +
                                fabs((double)r->pairs->pose[POSE_X][pose]) +
                                fabs((double)r->pairs->pose[POSE_Y][pose]) + shape_radius(r, i);
            if (fabs((double)got->reals[3 + axis][i] - moved) <= 8 * REAL_EPSILON * size)
                *point = got->reals[3 + axis][i];
        }
}

static void assert_list_matches(const question *q, const answers *dense) {
    answers list = ask_list(q, 7);
    cr_assert_eq(list.rows, dense->hits);
    for (size_t k = 0; k < list.rows; k++)
        cr_assert(dense->bytes[list.query[k]] && same_row(&list, k, dense, (size_t)list.query[k]));
    free_answers(&list);
}

static void assert_round_batch(round_batch *r, bh_options options) {
    question *q = &r->pairs->question;
    q->options = options;
    bool truth[ROWS];
    for (size_t i = 0; i < q->count; i++)
        truth[i] = !q->shapes.poses && oracle_hits(r, i, &options);
    for (int reals = 0; reals <= q->circles; reals++) {
        q->reals = r->bare.reals = reals;
        FOR_EACH_BACKEND(*q) {
            r->bare.options = q->options;
            answers got = ask_pairs(q), bare = ask_pairs(&r->bare);
            cr_assert_eq(got.status, BH_OK);
            for (size_t i = 0; i < q->count && !q->shapes.poses; i++)
                if (got.bytes[i] != truth[i])
                    assert_sound(fault("the oracle disagrees", &r->bare, i, NULL));
            assert_list_matches(q, &got);
            if (reals)
                move_points(r, &bare, &got);
            assert_same(&bare, got, q, "giving the radius to the shape");
            free_answers(&bare);
        }
        assert_sound(judge_direct(r->pairs));
    }
}

static void assert_round_batches(uint64_t seed, bool points, bool casts) {
    hard_source source = seeded(seed);
    for (size_t n = 0; n < 48; n++) {
        const bool posed = n % 4 == 3, moderate = posed || hard_one_in(&source, 2);
        const recipe how = {.family = n % 2 ? HARD_CONVEX : HARD_POLYGONS,
                            .pairing = (pairing)(n % 3),
                            .circles = true,
                            .count = n % 7 == 0 ? 1 : ROWS,
                            .moderate = moderate,
                            .spoiled = n % 5 == 0 && !(posed && casts),
                            .casts = casts};
        round_batch r;
        draw_round_batch(&source, how, points, posed, &r);
        assert_round_batch(&r, (bh_options){.boundary = BH_CLOSED});
        assert_round_batch(&r, (bh_options){.boundary = BH_OPEN});
        if (!points && !casts && moderate)
            assert_round_batch(&r, (bh_options){.margin = 0.125});
        free_round_batch(&r);
    }
}

Test(round_shapes, points_are_circles_of_the_shapes_radius) {
    assert_round_batches(1, true, false);
}
Test(round_shapes, circles_add_the_shapes_radius) { assert_round_batches(2, false, false); }
Test(round_shapes, casts_add_the_shapes_radius) { assert_round_batches(3, false, true); }

/* ---- Known answers ---- */

/* A capsule from (0, 0) to (4, 0), and then a bare square. */
static sample *capsule_and_square(double radius) {
    sample *s = new_sample(false);
    add_ring(s, 2, (const double[]){0, 0, 4, 0});
    end_shape(s);
    grow_last_shape(s, radius);
    add_ring(s, 4, (const double[]){0, 0, 4, 0, 4, 4, 0, 4});
    end_shape(s);
    prepare_sample(s);
    return s;
}

Test(round_shapes, a_capsule_gives_known_values) {
    sample *s = capsule_and_square(1);
    bool hit;
    bh_contact contact;
    bh_collide_one(s->polygons, 0, NULL, 2, 2.5F, 2, &hit, &contact, NULL, NULL);
    cr_assert(hit && contact.depth == 0.5F && contact.normal_y == 1 && contact.y == 0.5F);
    bh_impact impact;
    bh_cast_one(s->polygons, 0, NULL, 10, 0, 2, 0, 1, &hit, &impact, NULL, NULL);
    cr_assert(hit && impact.fraction == 0.5F && impact.normal_x == 1 && impact.x == 5);
    free_sample(s);
}

Test(round_shapes, rows_pick_the_radii_in_a_long_batch) {
    enum { COUNT = 1500 };
    sample *s = capsule_and_square(1);
    int64_t rows[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rows[i] = i % 3 == 1;
        add_query(s, 2, i % 7 ? -1 : -2, 0);
    }
    question q = sample_question(s, false);
    for (int repeat = 0; repeat < 2; repeat++) {
        q.shapes.repeat = repeat;
        q.shapes.rows = &(bh_indices){.count = repeat ? 1 : COUNT, .i64 = rows};
        answers got = ask_pairs(&q);
        for (size_t i = 0; i < COUNT; i++)
            cr_assert_eq(got.bytes[i], i % 7 && (repeat || rows[i] == 0));
        free_answers(&got);
    }
    free_sample(s);
}

Test(round_shapes, a_bare_shape_keeps_the_sign_of_a_zero_depth) {
    sample *round = capsule_and_square(1), *bare = capsule_and_square(0);
    bh_contact contacts[2];
    bool hit;
    bh_collide_one(round->polygons, 1, NULL, 4, 2, -0.0F, &hit, &contacts[0], NULL, NULL);
    bh_collide_one(bare->polygons, 1, NULL, 4, 2, -0.0F, &hit, &contacts[1], NULL, NULL);
    cr_assert(hit && contacts[0].depth == 0);
    cr_assert_eq(!signbit(contacts[0].depth), !signbit(contacts[1].depth));
    free_sample(round);
    free_sample(bare);
}

Test(round_shapes, a_sum_that_overflows_is_the_largest_number) {
    sample *s = capsule_and_square(REAL_MAX);
    add_query(s, -REAL_MAX, 0, REAL_MAX);
    add_query(s, -REAL_MAX, REAL_MAX, REAL_MAX);
    add_query(s, 0, 0, INFINITY);
    add_query(s, 0, 0, -1);
    question q = sample_question(s, true);
    q.shapes.rows = &(bh_indices){.count = 1, .i64 = (const int64_t[]){0}};
    q.shapes.repeat = true;
    FOR_EACH_BACKEND(q) {
        answers got = ask_pairs(&q);
        cr_assert_eq(got.mask[0], 1);
        free_answers(&got);
    }
    free_sample(s);
}

Test(round_shapes, bad_radii_are_refused) {
    sample *s = capsule_and_square(1);
    const real bad[] = {-1, -REAL_TRUE_MIN, (real)NAN, (real)INFINITY};
    for (size_t k = 0; k < LENGTH(bad); k++) {
        bh_polygons *set;
        bh_error error;
        s->shape_radii[1] = bad[k];
        cr_assert_eq(bh_polygons_create(&s->outlines, &set, NULL, &error), BH_ERROR_SHAPE);
        cr_assert(!set && error.shape == 1 && strstr(error.message, "radius"));
    }
    free_sample(s);
}

Test(round_shapes, half_open_is_refused_if_any_shape_is_round) {
    for (int radius = 0; radius < 2; radius++) {
        const bh_status expected = radius ? BH_ERROR_ARGUMENT : BH_OK;
        sample *s = capsule_and_square(radius);
        add_query(s, 1, 1, 0);
        add_query(s, 1, 1, 0);
        question q = sample_question(s, false);
        q.index = NULL;
        q.options.boundary = BH_HALF_OPEN;
        answers none = {0};
        bh_error error;
        bool hit;
        cr_assert_eq(call_pairs(&q, &none, NULL), expected);
        cr_assert_eq(call_list(&q, &none, &(bh_cursor){{0}}, NULL), radius ? expected : BH_MORE);
        cr_assert_eq(bh_contains_one(s->polygons, 1, NULL, 1, 1, &hit, &q.options, &error),
                     expected);
        if (radius)
            cr_assert_str_eq(error.message, "the half-open boundary is not for round shapes");
        free_sample(s);
    }
}

/* ---- The kernel for lone points ---- */

/* Shape i is a lone point for query i. After them comes a triangle. */
static sample *draw_lone_points(hard_source *source, bool moderate) {
    sample *s = new_sample(false);
    for (size_t i = 0; i < ROWS; i++) {
        const hard_frame frame = hard_draw_frame(source, moderate);
        hard_shape near;
        hard_draw_shape(source, HARD_TRIANGLES, &frame, &near);
        const double at[] = {i % 4 ? near.x[0] : 0, near.y[0]};
        for (size_t ring = 0; ring <= (i % 8 == 4); ring++) /* With two rings it has no sides. */
            add_ring(s, 1, at);
        end_shape(s);
        const hard_query query = hard_draw_point(source, &near);
        const double dy = query.y - at[1],
                     upright = dy * REAL_EPSILON * hard_uniform(source, -8, 8);
        const double x = hard_round(source, i % 4 ? query.x : upright);
        add_query(s, x, query.y, i % 16 == 9 ? hard_special(source) : 0);
        if (i % 16 != 9)
            s->radius[i] = (real)fabs(hard_jitter(source, (i % 3 ? 1 : 2) * hypot(x - at[0], dy)));
    }
    add_triangle(s, 0, 0, 1, 0, 0, 1);
    prepare_sample(s);
    return s;
}

/* Asks again with the triangle in one row, so that the tile takes the general way. */
static void assert_same_when_mixed(question q, const int64_t *shapes, size_t odd_row) {
    int64_t mixed[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        mixed[i] = i == odd_row ? ROWS : shapes[q.shapes.repeat ? 0 : i];
    q.reals = true;
    FOR_EACH_BACKEND(q) {
        question other = q;
        other.shapes.repeat = false;
        other.shapes.rows = &(bh_indices){.count = ROWS, .i64 = mixed};
        answers alone = ask_pairs(&q), among = ask_pairs(&other);
        for (size_t i = 0; i < ROWS; i++)
            if (i != odd_row &&
                !(alone.bytes[i] == among.bytes[i] && same_row(&alone, i, &among, i)))
                assert_sound(fault("a lone point's answer depends on its tile", &q, i, NULL));
        free_answers(&alone);
        free_answers(&among);
    }
}

Test(round_shapes, lone_points_answer_alike_in_any_tile) {
    hard_source source = seeded(4);
    int64_t shapes[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        shapes[i] = (int64_t)i;
    for (size_t n = 0; n < 40; n++) {
        sample *s = draw_lone_points(&source, n % 2);
        question q = sample_question(s, true);
        q.shapes.repeat = n % 5 == 0;
        q.shapes.rows = &(bh_indices){.count = q.shapes.repeat ? 1 : ROWS, .i64 = shapes};
        assert_sound(judge_pairs(q, s->shapes));
        assert_same_when_mixed(q, shapes, 0);
        assert_same_when_mixed(q, shapes, 21);
        free_sample(s);
    }
}
