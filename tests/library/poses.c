/* A posed shape answers as the unposed one does for the query that the documented formula gives. */
#include "support/searches.h"
#include "support/suite.h"

static void carry_into_frame(const batch *posed, size_t row, real *x, real *y) {
    const real c = posed->pose[POSE_COS][row], s = posed->pose[POSE_SIN][row];
    const real dx = *x - posed->pose[POSE_X][row], dy = *y - posed->pose[POSE_Y][row];
    *x = c * dx + s * dy;
    *y = c * dy - s * dx;
}

/* The same pairs, in the shapes' own frames. */
static batch *carry_into_frames(const batch *posed) {
    recipe r = posed->recipe;
    r.pairing = PAIRWISE;
    batch *local = new_batch(r);
    for (size_t i = 0; i < r.count; i++) {
        const size_t row = i % posed->poses.count;
        local->shapes[i] = posed->shapes[i % posed->shape_count];
        copy_query(local, i, posed, i % posed->query_count);
        carry_into_frame(posed, row, &local->x[i], &local->y[i]);
        if (r.casts)
            carry_into_frame(posed, row, &local->end_x[i], &local->end_y[i]);
    }
    pack_batch(local);
    return local;
}

/* Where the expected value is too large to be sure of, anything will do. */
static bool is_close(double value, double expected, double scale) {
    if (isnan(expected))
        return isnan(value) || isinf(scale);
    return !(scale < REAL_MAX / 4) ||
           fabs(value - expected) <= 4 * REAL_EPSILON * scale + 2 * REAL_TRUE_MIN;
}

static void assert_world_contacts(const batch *posed, const answers *world, const answers *local) {
    for (size_t i = 0; i < world->rows; i++) {
        const size_t query = i % posed->query_count, row = i % posed->poses.count;
        const double c = posed->pose[POSE_COS][row], s = posed->pose[POSE_SIN][row];
        const double nx = local->reals[1][i], ny = local->reals[2][i], r = posed->radius[query];
        const double centre[] = {posed->x[query], posed->y[query]};
        const double normal[] = {c * nx - s * ny, s * nx + c * ny};
        for (int k = 0; k < 2; k++) {
            const double got = world->reals[1 + k][i];
            cr_assert(is_close(got, normal[k], fabs(c) + fabs(s)), "%s",
                      fault("the normal is not in world space", &posed->question, i, NULL));
            cr_assert(posed->recipe.casts || is_close(world->reals[3 + k][i], centre[k] - r * got,
                                                      fabs(centre[k]) + fabs(r * got)),
                      "%s", fault("the contact is not in world space", &posed->question, i, NULL));
        }
    }
}

/* An impact's point is a point of the shape, so it moves with the pose. */
static void assert_world_points(const batch *posed, const answers *world, const answers *local) {
    cr_assert_arr_eq(world->edge, local->edge, world->rows * sizeof *world->edge);
    for (size_t i = 0; i < world->rows; i++) {
        const size_t row = i % posed->poses.count;
        const double c = posed->pose[POSE_COS][row], s = posed->pose[POSE_SIN][row];
        const double x = local->reals[3][i], y = local->reals[4][i];
        const double turned[] = {c * x - s * y, s * x + c * y};
        for (int k = 0; k < 2; k++) {
            const double move = posed->pose[POSE_X + k][row];
            const double scale = (fabs(c) + fabs(s)) * (fabs(x) + fabs(y)) + fabs(move);
            cr_assert(world->bytes[i] ? is_close(world->reals[3 + k][i], turned[k] + move, scale)
                                      : is_blank_row(world, i),
                      "%s", fault("the point is not in world space", &posed->question, i, NULL));
        }
    }
}

static void compare_with_local(batch *posed) {
    batch *local = carry_into_frames(posed);
    if (!posed->recipe.casts) /* Their oracle is slow, and has a suite of its own. */
        assert_sound(judge_batch(local));
    question *q = &posed->question;
    q->reals = local->question.reals = true;
    for (q->options.boundary = 0; q->options.boundary <= last_rule(q); q->options.boundary++)
        FOR_EACH_BACKEND(*q) {
            local->question.options = q->options;
            answers world = ask_pairs(q), expected = ask_pairs(&local->question),
                    list = ask_whole_list(q);
            cr_assert(same_hits(&expected, &world), "%s",
                      fault("a pose changes the hits", q, 0, NULL));
            for (int k = 0; k < (q->circles ? 1 : real_columns(q)); k++)
                cr_assert_arr_eq(world.reals[k], expected.reals[k], q->count * sizeof(real));
            if (q->circles)
                assert_world_contacts(posed, &world, &expected);
            if (q->casts)
                assert_world_points(posed, &world, &expected);
            cr_assert_eq(list.rows, world.hits);
            for (size_t entry = 0; entry < list.rows; entry++)
                cr_assert(same_row(&list, entry, &world, (size_t)list.query[entry]));
            free_answers(&world);
            free_answers(&expected);
            free_answers(&list);
        }
    q->options.boundary = BH_CLOSED;
    assert_sound(judge_agreement(posed));
    free_batch(local);
}

Test(poses, follow_the_documented_formula) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 12 * ANY_RECIPE_COUNT; round++) {
        recipe r = any_recipe_number(round, 1 + hard_below(&source, 50));
        r.moderate = !hard_one_in(&source, 4);
        r.spoiled = hard_one_in(&source, 4);
        batch *b = draw_batch(&source, r);
        pose_batch(&source, b, hard_one_in(&source, 3));
        compare_with_local(b);
        free_batch(b);
    }
}

Test(poses, are_not_normalised) {
    hard_source source = seeded(2);
    for (size_t number = 0; number < ANY_RECIPE_COUNT; number++) {
        recipe r = any_recipe_number(number, 21);
        r.moderate = true;
        batch *b = draw_batch(&source, r);
        pose_batch(&source, b, false);
        for (size_t i = 0; i < r.count; i++) {
            b->pose[POSE_COS][i] *= (real)(i % 4) / 2;
            b->pose[POSE_SIN][i] *= (real)(i % 4) / 2;
        }
        compare_with_local(b);
        free_batch(b);
    }
}

Test(poses, a_column_without_data_is_the_identitys) {
    hard_source source = seeded(3);
    for (unsigned absent = 1; absent < 16; absent++)
        for (size_t number = absent % 3; number < ANY_RECIPE_COUNT; number += 3) {
            recipe r = any_recipe_number(number, 19);
            r.moderate = true;
            batch *b = draw_batch(&source, r);
            pose_batch(&source, b, number % 4 == 0);
            bh_poses sparse = b->poses;
            bh_column *const columns[] = {&sparse.cos, &sparse.sin, &sparse.x, &sparse.y};
            for (int k = 0; k < 4; k++)
                for (size_t i = 0; absent >> k & 1 && i < sparse.count; i++) {
                    b->pose[k][i] = k == POSE_COS;
                    columns[k]->data = NULL;
                }
            b->question.reals = true;
            FOR_EACH_BACKEND(b->question) {
                question q = b->question;
                q.shapes.poses = &sparse;
                answers expected = ask_pairs(&b->question);
                assert_same(&expected, ask_pairs(&q), &q, "an absent pose column");
                free_answers(&expected);
            }
            free_batch(b);
        }
}

Test(poses, one_shape_and_one_query_stand_at_many) {
    enum { COUNT = 1000 };
    sample *s = new_sample(false);
    add_ring(s, 4, (const double[]){0, 0, 10, 0, 10, 10, 0, 10});
    end_shape(s);
    prepare_sample(s);
    add_query(s, 600, 5, 2);
    real x[COUNT];
    for (int i = 0; i < COUNT; i++)
        x[i] = (real)i;
    for (int circles = 0; circles < 2; circles++) {
        question q = sample_question(s, circles);
        q.count = COUNT;
        q.queries.repeat = true;
        q.shapes.poses = &(bh_poses){.count = COUNT, .x = {x, 0}};
        FOR_EACH_BACKEND(q) {
            answers a = ask_pairs(&q);
            for (int i = 0; i < COUNT; i++)
                cr_assert_eq(a.bytes[i], abs(i - 595) <= 5 + 2 * circles);
            free_answers(&a);
        }
    }
    free_sample(s);
}
