/* The calls that take one query by value. */
#include "support/searches.h"
#include "support/suite.h"

Test(direct, answers_are_those_of_a_batch_bit_for_bit) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 20 * ANY_RECIPE_COUNT; round++) {
        recipe r = any_recipe_number(round, 48);
        r.moderate = !hard_one_in(&source, 4);
        r.spoiled = hard_one_in(&source, 4);
        batch *b = draw_batch(&source, r);
        if (hard_one_in(&source, 3))
            pose_batch(&source, b, hard_one_in(&source, 2));
        question *q = &b->question;
        q->options.boundary = (bh_boundary)hard_below(&source, last_rule(q) + 1);
        q->options.margin = q->circles && !q->casts && hard_one_in(&source, 4) ? 0.125 : 0;
        q->reals = q->circles && !hard_one_in(&source, 4);
        assert_sound(judge_direct(b));
        free_batch(b);
    }
}

static sample *unit_square(void) {
    sample *s = new_sample(false);
    add_ring(s, 4, (const double[]){0, 0, 1, 0, 1, 1, 0, 1});
    end_shape(s);
    prepare_sample(s);
    return s;
}

Test(direct, a_circle_beside_a_turned_square) {
    sample *s = unit_square();
    bool hit = false;
    bh_contact contact;
    cr_assert_eq(bh_collide_one(s->polygons, 0, &(bh_pose){0, 1, 10, 0}, 9.5F, 1.25F, 1, &hit,
                                &contact, NULL, NULL),
                 BH_OK);
    cr_assert(hit && contact.depth == 0.75F && contact.normal_x == 0 && contact.normal_y == 1);
    cr_assert(contact.x == 9.5F && contact.y == 0.25F);
    free_sample(s);
}

Test(direct, a_cast_at_a_turned_square) {
    sample *s = unit_square();
    bool hit = false;
    bh_impact impact;
    cr_assert_eq(bh_cast_one(s->polygons, 0, &(bh_pose){0, 1, 10, 0}, 9.5F, 4, 9.5F, -4, 1, &hit,
                             &impact, NULL, NULL),
                 BH_OK);
    cr_assert(hit && impact.fraction == 0.25F && impact.normal_x == 0 && impact.normal_y == 1);
    cr_assert(impact.x == 9.5F && impact.y == 1 && impact.edge == 1);
    free_sample(s);
}

Test(direct, bad_arguments_of_a_cast_are_named) {
    static const struct {
        bh_options options;
        const char *word;
    } refused[] = {{{.boundary = BH_HALF_OPEN}, "half-open"},
                   {{.margin = 1}, "margin"},
                   {{.snap = 1}, "snap"},
                   {{.highest = true}, "highest"},
                   {{.reserved = {1}}, "reserved"}};
    sample *s = unit_square();
    bool hit;
    bh_error error;
    cr_assert_eq(bh_cast_one(s->polygons, 1, NULL, 0, 0, 1, 1, 0, &hit, NULL, NULL, &error),
                 BH_ERROR_RANGE);
    cr_assert(strstr(error.message, "no shape 1"));
    cr_assert_eq(bh_cast_one(NULL, 0, NULL, 0, 0, 1, 1, 0, &hit, NULL, NULL, &error),
                 BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "polygons is null"));
    cr_assert_eq(bh_cast_one(s->polygons, 0, NULL, 0, 0, 1, 1, 0, NULL, NULL, NULL, &error),
                 BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "hit is null"));
    for (size_t k = 0; k < LENGTH(refused); k++) {
        cr_assert_eq(bh_cast_one(s->polygons, 0, NULL, 0, 0, 1, 1, 0, &hit, NULL,
                                 &refused[k].options, &error),
                     BH_ERROR_ARGUMENT, "%s", refused[k].word);
        cr_assert(strstr(error.message, refused[k].word), "%s", error.message);
    }
    free_sample(s);
}

Test(direct, bad_arguments_are_named) {
    sample *s = unit_square();
    bool hit;
    bh_error error;
    cr_assert_eq(bh_contains_one(s->polygons, 1, NULL, 0, 0, &hit, NULL, &error), BH_ERROR_RANGE);
    cr_assert(strstr(error.message, "no shape 1"));
    cr_assert_eq(bh_contains_one(NULL, 0, NULL, 0, 0, &hit, NULL, &error), BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "polygons is null"));
    cr_assert_eq(bh_collide_one(s->polygons, 0, NULL, 0, 0, 1, NULL, NULL, NULL, &error),
                 BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "hit is null"));
    cr_assert_eq(bh_collide_one(s->polygons, 0, NULL, 0, 0, 1, &hit, NULL,
                                &(bh_options){.boundary = BH_HALF_OPEN}, &error),
                 BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "half-open"));
    free_sample(s);
}
