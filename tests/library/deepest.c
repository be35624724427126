/* The deepest hit of each circle is the best entry of its list of all hits, bit for bit. */
#include "support/maps.h"
#include "support/searches.h"
#include "support/suite.h"

static void compare_with_list(const sample *s, const question *q) {
    question any = *q;
    any.reals = false;
    answers all = ask_whole_list(q), best = ask_best(q), flags = ask_best(&any);
    answers named = {.shape = allocate(q->count, sizeof(int64_t))};
    cr_assert(all.status == BH_OK && best.status == BH_OK && flags.status == BH_OK);
    cr_assert_eq(call_like(q, &best, &named, NULL), BH_OK);
    for (size_t i = 0, first = 0, end = 0; i < q->count; i++, first = end) {
        size_t deepest = first;
        for (; end < all.rows && all.query[end] == (int64_t)i; end++)
            deepest = all.reals[0][end] > all.reals[0][deepest] ? end : deepest;
        const bool hit = first < end;
        const int64_t shape = hit ? all.shape[deepest] : -1;
        const char *broken = NULL;
        if (best.bytes[i] != hit || flags.bytes[i] != hit)
            broken = "the flag is not the list's";
        else if (best.shape[i] != shape || named.shape[i] != shape)
            broken = "not the deepest shape";
        else if (!(hit ? same_row(&best, i, &all, deepest) : is_blank_row(&best, i)))
            broken = "the contact is not the list's";
        assert_sound(broken ? fault(broken, q, i, hit ? &s->shapes[shape] : NULL) : NULL);
    }
    free_answers(&all);
    free_answers(&best);
    free_answers(&flags);
    free_answers(&named);
}

static void compare_and_free(sample *s, double margin) {
    question q = sample_question(s, true);
    q.reals = true;
    q.options.margin = margin;
    for (; q.options.boundary <= last_rule(&q); q.options.boundary++)
        FOR_EACH_BACKEND(q) { compare_with_list(s, &q); }
    free_sample(s);
}

Test(deepest, hard_samples_with_and_without_a_margin) {
    hard_source source = seeded(1);
    for (size_t round = 0; round < 60; round++) {
        const bool moderate = round % 4 > 0;
        sample *s = draw_sample(&source, (hard_family)(round % 3),
                                1 + hard_below(&source, moderate ? 80 : 20), moderate);
        add_hard_queries(&source, s, round % 7 ? 12 : 1, true);
        compare_and_free(s, round % 5 < 2 ? s->radius[0] : 0);
    }
}

Test(deepest, awkward_maps) {
    hard_source source = seeded(2);
    for (size_t round = 0; round < 4 * (size_t)MAP_KINDS; round++) {
        const map_kind kind = (map_kind)(round % MAP_KINDS);
        const bool moderate = round >= MAP_KINDS;
        sample *s = draw_map(&source, kind, kind < CROSSING_CORRIDORS ? 24 : 100, moderate);
        add_map_queries(&source, s, moderate ? 15 : 3, true);
        compare_and_free(s, round % 3 ? 0 : s->radius[0]);
    }
}

/* These circles hit so many shapes that they search best first. On the lattice many depths tie, and
 * a huge radius rounds all of them to the same. */
Test(deepest, circles_that_hit_a_crowd) {
    hard_source source = seeded(3);
    for (int round = 0; round < 2; round++) {
        sample *s = draw_tiling(&source, 12, round * 0.2);
        for (int i = 0; i < 140; i++) {
            const double x = hard_integer(&source, -8, 32) / 2.0;
            const double y = hard_integer(&source, -8, 32) / 2.0;
            const int digits = hard_digits(&source);
            add_query(s, x, y,
                      i % 10 ? hard_integer(&source, 0, 5) / 2.0
                             : ldexp(1, hard_integer(&source, digits - 8, digits + 4)));
        }
        compare_and_free(s, round);
    }
}

Test(deepest, identical_shapes_and_none) {
    for (int kind = 0; kind < 4; kind++) {
        sample *s = new_sample(kind % 2);
        for (int i = 0; i < (kind < 2 ? 200 : 0); i++)
            add_triangle(s, i % 3 == 0, 1, 4, 2, 2, 5);
        prepare_sample(s);
        for (int i = 0; i < 6; i++)
            add_query(s, i - 1, 2, 1);
        compare_and_free(s, 0);
    }
}

Test(deepest, bad_and_extreme_circles) {
    hard_source source = seeded(4);
    for (size_t round = 0; round < 12; round++) {
        sample *s = draw_sample(&source, (hard_family)(round % 3), 20, round % 4);
        add_hard_queries(&source, s, 24, true);
        real *const columns[] = {s->query_x, s->query_y, s->radius};
        for (size_t i = 0; i < s->query_count; i++)
            columns[i % 3][i] = (real)(i % 2 ? hard_special(&source) : hard_wild(&source));
        compare_and_free(s, round % 5 ? 0 : REAL_MAX);
    }
}
