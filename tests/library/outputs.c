/* Optional columns, and lists that fill up and resume. */
#include "support/fence.h"
#include "support/suite.h"

static batch *draw_plain(hard_source *source, size_t number, size_t count, bool indexed) {
    recipe r = recipe_number(number, count);
    r.moderate = true;
    r.crowded = indexed;
    r.pairing = indexed ? PAIRWISE : r.pairing;
    batch *b = draw_batch(source, r);
    if (indexed)
        index_batch(b);
    b->question.reals = true;
    return b;
}

enum { COLUMN_COUNT = 4 + MAX_REALS };

/* Asks for column `only` of `all` and no other, and compares it. */
static void assert_column_alone(const question *q, const answers *all, int only) {
    const size_t n = all->rows;
    answers a = {.rows = n + (all->query != NULL)};
    const void *const columns[] = {all->mask, all->bytes, all->query, all->shape};
    const size_t sizes[] = {(n + 7) / 8, n, n * sizeof(int64_t), n * sizeof(int64_t)};
    const void *expected = only < 4 ? columns[only] : all->reals[only - 4];
    const size_t bytes = only < 4 ? sizes[only] : n * sizeof(real);
    if (!expected)
        return;
    reset_fences(AT_END);
    void *column = fenced(NULL, bytes);
    a.mask = only == 0 ? column : NULL;
    a.bytes = only == 1 ? column : NULL;
    a.query = only == 2 ? column : NULL;
    a.shape = only == 3 ? column : NULL;
    if (only >= 4)
        a.reals[only - 4] = column;
    const bh_status status = all->bytes   ? call_pairs(q, &a, NULL)
                             : all->query ? call_list(q, &a, &(bh_cursor){{0}}, NULL)
                                          : call_locate(q, &a, NULL);
    cr_assert_eq(status, BH_OK);
    cr_assert_eq(a.hits, all->hits);
    cr_assert_arr_eq(column, expected, bytes, "column %d differs when it is alone", only);
    assert_fences_intact();
}

Test(outputs, each_column_is_the_same_alone) {
    hard_source source = seeded(1);
    for (size_t number = 0; number < 2 * RECIPE_COUNT; number++) {
        batch *b = draw_plain(&source, number, 77, number >= RECIPE_COUNT);
        const question *q = &b->question;
        FOR_EACH_BACKEND(b->question) {
            answers all[] = {ask_whole_list(q),
                             q->index && !q->circles ? ask_locations(q) : ask_pairs(q)};
            for (size_t k = 0; k < LENGTH(all); k++) {
                for (int only = 0; only < COLUMN_COUNT; only++)
                    assert_column_alone(q, &all[k], only);
                free_answers(&all[k]);
            }
        }
        free_batch(b);
    }
}

Test(outputs, a_count_needs_no_columns) {
    hard_source source = seeded(2);
    for (size_t number = 0; number < RECIPE_COUNT; number++) {
        batch *b = draw_plain(&source, number, 2500, false);
        b->question.reals = false;
        FOR_EACH_BACKEND(b->question) {
            answers all = ask_pairs(&b->question), none = {.hits = SIZE_MAX};
            cr_assert_eq(call_pairs(&b->question, &none, NULL), BH_OK);
            cr_assert_eq(none.hits, all.hits);
            free_answers(&all);
        }
        free_batch(b);
    }
}

Test(outputs, lists_resume_at_every_capacity) {
    hard_source source = seeded(3);
    for (size_t number = 0; number < RECIPE_COUNT + 6; number++) {
        batch *b = draw_plain(&source, number, 45, number >= RECIPE_COUNT);
        FOR_EACH_BACKEND(b->question) {
            answers whole = ask_whole_list(&b->question);
            for (size_t capacity = 1; capacity <= 35; capacity++)
                assert_same(&whole, ask_list(&b->question, capacity), &b->question, "the capacity");
            free_answers(&whole);
        }
        free_batch(b);
    }
}

static bool is_untouched(const void *column, size_t size, size_t from, size_t to) {
    for (size_t k = from * size; column && k < to * size; k++)
        if (((const uint8_t *)column)[k] != FENCE_PATTERN)
            return false;
    return true;
}

/* Pages of changing capacity, including none, with the reals only now and then. */
static void assert_pages(hard_source *source, const question *q, const answers *whole) {
    bh_cursor cursor = {{0}};
    size_t done = 0;
    for (bh_status status = BH_MORE; status == BH_MORE;) {
        reset_fences(AT_END);
        const size_t room = hard_below(source, hard_one_in(source, 4) ? 400 : 20);
        answers page = {.rows = room,
                        .query = fenced(NULL, room * sizeof(int64_t)),
                        .shape = fenced(NULL, room * sizeof(int64_t))};
        for (int k = hard_one_in(source, 2) ? real_columns(q) : 0; k-- > 0;)
            page.reals[k] = fenced(NULL, room * sizeof(real));
        status = call_list(q, &page, &cursor, NULL);
        cr_assert(status == BH_OK || (status == BH_MORE && page.hits == room),
                  "status %d with %zu of %zu", status, page.hits, room);
        cr_assert(page.hits <= room && done + page.hits <= whole->rows);
        cr_assert_arr_eq(page.query, whole->query + done, page.hits * sizeof(int64_t));
        cr_assert_arr_eq(page.shape, whole->shape + done, page.hits * sizeof(int64_t));
        cr_assert(is_untouched(page.query, sizeof(int64_t), page.hits, room));
        cr_assert(is_untouched(page.shape, sizeof(int64_t), page.hits, room));
        for (int k = 0; k < MAX_REALS && page.reals[k]; k++) {
            cr_assert_arr_eq(page.reals[k], whole->reals[k] + done, page.hits * sizeof(real));
            cr_assert(is_untouched(page.reals[k], sizeof(real), page.hits, room));
        }
        assert_fences_intact();
        done += page.hits;
    }
    cr_assert_eq(done, whole->rows);
    cr_assert_arr_eq(&cursor, &(bh_cursor){{0}}, sizeof cursor, "the cursor is not back at zero");
}

Test(outputs, the_capacity_and_the_columns_may_change) {
    hard_source source = seeded(4);
    for (size_t number = 0; number < 2 * RECIPE_COUNT; number++) {
        const bool indexed = number >= RECIPE_COUNT;
        batch *b = draw_plain(&source, number, indexed ? 90 : 1300, indexed);
        FOR_EACH_BACKEND(b->question) {
            answers whole = ask_whole_list(&b->question);
            assert_pages(&source, &b->question, &whole);
            free_answers(&whole);
        }
        free_batch(b);
    }
}
