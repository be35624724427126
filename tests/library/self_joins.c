/* A scene fills a whole list of its pairs in another way than a resumed one. The two must agree. */
#include "support/history.h"
#include "support/suite.h"

/* Gives the count of pairs. */
static size_t assert_ways_agree(const history *h, const bh_filter *filter, bh_backend backend) {
    const bh_index *index = bh_scene_index(h->bodies);
    answers expected = list_pairs_in_turn(index, filter, backend);
    const size_t count = expected.rows;
    const whole_list call = {index, filter, {.backend = backend}, count + 100, ALL_COLUMNS};
    assert_sound(judge_whole_list(&call, &expected));
    free_answers(&expected);
    return count;
}

Test(self_joins, thousands_of_bodies_on_every_backend) {
    hard_source source = seeded(1);
    history *h = begin_full_history(&source, (history_rules){.capacity = 3500, .round = true});
    for (bh_backend backend = 0; (backend = next_backend(backend));) {
        for (int k = 0; k < 4; k++)
            assert_sound(move_some_bodies(&source, h, k % 2 ? NUDGE : STEP, 500));
        cr_assert_gt(assert_ways_agree(h, NULL, backend), 300);
    }
    end_history(h);
}

/* Some changes pile the bodies up, so a larger scene would have too many pairs. */
Test(self_joins, after_any_history) {
    hard_source source = seeded(2);
    history *h = begin_full_history(&source, (history_rules){.capacity = 220});
    for (int k = 0; k < 12; k++) {
        for (int change = 0; change < 3; change++)
            assert_sound(change_bodies(&source, h));
        assert_ways_agree(h, NULL, BH_BACKEND_DEFAULT);
    }
    end_history(h);
}

Test(self_joins, with_any_columns_and_any_capacity) {
    hard_source source = seeded(3);
    /* These numbers of bodies take from one to three passes of the sort. */
    for (size_t bodies = 4; bodies < 1000; bodies *= 5) {
        history *h = begin_history(&source, (history_rules){.capacity = bodies});
        assert_sound(fill_scene(&source, h, bodies < 100 ? PILE : TELEPORT));
        whole_list call = {.index = bh_scene_index(h->bodies)};
        answers expected = list_pairs_in_turn(call.index, NULL, BH_BACKEND_DEFAULT);
        cr_assert_gt(expected.rows, 0);
        const size_t capacities[] = {0, expected.rows - 1, expected.rows, 3 * expected.rows};
        for (call.columns = 0; call.columns <= ALL_COLUMNS; call.columns++)
            for (size_t k = 0; k < LENGTH(capacities); k++) {
                call.capacity = capacities[k];
                assert_sound(judge_whole_list(&call, &expected));
            }
        free_answers(&expected);
        end_history(h);
    }
}

/* Each body ignores the next. One in `period` sees every layer, and the others have `mask`. */
static size_t assert_filtered_ways_agree(const history *h, size_t period, uint64_t mask) {
    const size_t count = h->rules.capacity;
    uint64_t *masks = allocate(count, sizeof *masks);
    int64_t *ignored = allocate(count, sizeof *ignored);
    for (size_t body = 0; body < count; body++) {
        masks[body] = body % period == 0 ? UINT64_MAX : mask;
        ignored[body] = (int64_t)((body + 1) % count);
    }
    const bh_filter filter = {{.data = masks}, &(bh_indices){.count = count, .i64 = ignored}, {0}};
    const size_t pairs = assert_ways_agree(h, &filter, BH_BACKEND_DEFAULT);
    free(masks);
    free(ignored);
    return pairs;
}

Test(self_joins, with_filters) {
    hard_source source = seeded(4);
    history *h = begin_full_history(&source, (history_rules){.capacity = 3500});
    cr_assert_gt(assert_filtered_ways_agree(h, 2, 1), 100);
    end_history(h);
}

/* In a pile, two cells give all the pairs that they can. If a filter drops most of those, the join
 * gives up when it has written some entries. */
Test(self_joins, a_pile) {
    hard_source source = seeded(5);
    history *h = begin_history(&source, (history_rules){.capacity = 130});
    assert_sound(fill_scene(&source, h, PILE));
    for (bh_backend backend = 0; (backend = next_backend(backend));)
        cr_assert_gt(assert_ways_agree(h, NULL, backend), 3000);
    cr_assert_gt(assert_filtered_ways_agree(h, 1, 0), 3000);
    cr_assert_gt(assert_filtered_ways_agree(h, 3, 0), 300);
    cr_assert_eq(assert_filtered_ways_agree(h, 130, 0), 0);
    end_history(h);
}

/* The scene has cells enough for two tasks. A few of its bodies are containers. */
Test(self_joins, containers_on_threads) {
    hard_source source = seeded(7);
    history *h = begin_full_history(&source, (history_rules){.capacity = 12000, .filled = true});
    for (int64_t body = 0, containers = 0; body < 12000; body++)
        if (h->shape[body] < 3 && ++containers > 6)
            bh_scene_remove(h->bodies, &(bh_indices){.count = 1, .i64 = &body}, NULL, NULL);
    const bh_index *index = bh_scene_index(h->bodies);
    answers expected = list_pairs_in_turn(index, NULL, BH_BACKEND_DEFAULT);
    cr_assert_gt(expected.rows, 12000);
    const whole_list call = {index, NULL, {.threads = 2}, expected.rows + 100, ALL_COLUMNS};
    assert_sound(judge_whole_list(&call, &expected));
    free_answers(&expected);
    end_history(h);
}

Test(self_joins, scenes_of_no_pairs) {
    hard_source source = seeded(6);
    for (size_t capacity = 0; capacity < 2; capacity++) {
        history *h = begin_history(&source, (history_rules){.capacity = capacity});
        cr_assert_eq(assert_ways_agree(h, NULL, BH_BACKEND_DEFAULT), 0);
        assert_sound(fill_scene(&source, h, PILE));
        cr_assert_eq(assert_ways_agree(h, NULL, BH_BACKEND_DEFAULT), 0);
        end_history(h);
    }
}
