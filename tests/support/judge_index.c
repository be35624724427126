#include "judge.h"

#include "selfcheck/setup.h"

#include <math.h>
#include <string.h>

enum { PAGE = 20000 };

/* The list that the index must give, from the pair tests: each query against every shape. */
static answers test_all_pairs(const sample *s, question q) {
    answers all = {0};
    const size_t queries = q.count;
    int64_t row;
    q.index = NULL;
    q.count = s->shape_count;
    q.shapes.repeat = false;
    q.queries.rows = &(bh_indices){.count = 1, .i64 = &row};
    q.queries.repeat = true;
    q.options.backend = next_backend(BH_BACKEND_SCALAR); /* the default may be emulated, and slow */
    q.reals = false;
    size_t room = 0;
    for (row = 0; row < (int64_t)queries && all.status == BH_OK; row++) {
        if (room <= all.rows + s->shape_count) {
            room = 2 * all.rows + s->shape_count + 1;
            all.query = reallocate(all.query, room, sizeof *all.query);
            all.shape = reallocate(all.shape, room, sizeof *all.shape);
        }
        answers page = {.rows = s->shape_count + 1, .shape = all.shape + all.rows};
        all.status = call_list(&q, &page, &(bh_cursor){{0}}, NULL);
        for (size_t k = 0; all.status == BH_OK && k < page.hits; k++)
            all.query[all.rows++] = row;
    }
    all.hits = all.rows;
    return all;
}

/* The pair test of the listed pairs. */
static answers test_listed_pairs(question q, size_t count, const int64_t *query,
                                 const int64_t *shape) {
    q.count = count;
    q.shapes.repeat = false;
    q.shapes.rows = &(bh_indices){.count = count, .i64 = shape};
    q.queries.rows = &(bh_indices){.count = count, .i64 = query};
    return ask_pairs(&q);
}

static const char *compare_lists(const sample *s, const question *q, const answers *expected,
                                 const answers *got) {
    if (expected->status != BH_OK || got->status != BH_OK)
        return fault("the call failed", q, 0, NULL);
    size_t k = 0;
    while (k < expected->rows && k < got->rows && expected->query[k] == got->query[k] &&
           expected->shape[k] == got->shape[k])
        k++;
    if (k == expected->rows && k == got->rows)
        return NULL;
    const answers *longer = k < expected->rows ? expected : got;
    return fault("the index's list departs from that of all pairs", q, (size_t)longer->query[k],
                 longer == expected ? &s->shapes[expected->shape[k]] : NULL);
}

static bool has_weights(const answers *a, size_t i, const answers *pairs, size_t entry, bool hit) {
    for (int k = 0; k < 3 && a->reals[k]; k++)
        if (hit ? !pairs->reals[k] ||
                      memcmp(&a->reals[k][i], &pairs->reals[k][entry], sizeof(real)) != 0
                : !isnan(a->reals[k][i]))
            return false;
    return true;
}

static const char *judge_locations(const sample *s, const question *q, const answers *all,
                                   const answers *pairs) {
    answers got = ask_locations(q);
    const char *broken = got.status == BH_OK ? NULL : fault("locating failed", q, 0, NULL);
    for (size_t i = 0, first = 0, end = 0; !broken && i < q->count; i++, first = end) {
        while (end < all->rows && all->query[end] == (int64_t)i)
            end++;
        const size_t entry = q->options.highest ? end - 1 : first;
        const int64_t expected = first < end ? all->shape[entry] : -1;
        const oracle_shape *shape = expected < 0 ? NULL : &s->shapes[expected];
        if (got.shape[i] != expected)
            broken = fault(q->options.highest ? "not the highest shape" : "not the lowest shape", q,
                           i, shape);
        else if (!has_weights(&got, i, pairs, entry, expected >= 0))
            broken = fault("the location's weights are not the pair's", q, i, shape);
    }
    free_answers(&got);
    return broken;
}

typedef struct bounds {
    double min_x, min_y, max_x, max_y;
} bounds;

static const bounds no_bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static bounds bounds_of(const oracle_shape *shape, bounds with) {
    for (size_t k = 0; k < shape->vertex_count; k++)
        with = (bounds){fmin(with.min_x, shape->x[k]), fmin(with.min_y, shape->y[k]),
                        fmax(with.max_x, shape->x[k]), fmax(with.max_y, shape->y[k])};
    return with;
}

static double size_of(bounds b) { return (b.max_x - b.min_x) + (b.max_y - b.min_y); }

/* The contract's exception: a shape that dwarfs the usual ones, so that its fraction may be off by
 * a thousandth of their size. Sizes are half the perimeters of boxes. */
static bool is_outlier(const sample *s, size_t shape) {
    const double size = size_of(bounds_of(&s->shapes[shape], no_bounds));
    bounds usual = no_bounds;
    for (size_t k = 0; k < s->shape_count; k++)
        if (size_of(bounds_of(&s->shapes[k], no_bounds)) < size / 64)
            usual = bounds_of(&s->shapes[k], usual);
    return size_of(usual) > 0 && size > 64 * size_of(usual) &&
           32 * REAL_EPSILON * size > size_of(usual) / 1024;
}

/* Finds the entry that a search should give of those from `first` to `end`, which are not none. An
 * outlier may have lost to `chosen`. */
static size_t first_entry(const sample *s, const answers *all, const real *fraction, size_t first,
                          size_t end, int64_t chosen) {
    size_t best = first;
    while (best < end - 1 && all->shape[best] != chosen)
        best++;
    for (size_t k = first; k < end; k++)
        if ((fraction[k] < fraction[best] || (fraction[k] == fraction[best] && k < best)) &&
            !is_outlier(s, (size_t)all->shape[k]))
            best = k;
    return best;
}

/* The first hit is the entry of least fraction in `all`, whose impacts are in `pairs`. */
static const char *judge_first_hits(const sample *s, const question *q, const answers *all,
                                    const answers *pairs) {
    answers got = ask_best(q);
    const char *broken = got.status == BH_OK ? NULL : fault("casting failed", q, 0, NULL);
    for (size_t i = 0, first = 0, end = 0; !broken && i < q->count; i++, first = end) {
        while (end < all->rows && all->query[end] == (int64_t)i)
            end++;
        const bool hit = first < end;
        const size_t best = hit && q->reals
                                ? first_entry(s, all, pairs->reals[0], first, end, got.shape[i])
                                : first;
        const int64_t expected = hit ? all->shape[best] : -1;
        if (got.bytes[i] != hit)
            broken = hit ? "the search lost a hit" : "the search took a miss for a hit";
        else if (q->reals && got.shape[i] != expected)
            broken = "not the first shape";
        else if (!(hit ? same_row(&got, i, pairs, best) : is_blank_row(&got, i)))
            broken = "the first hit's impact is not the pair's";
        if (broken)
            broken = fault(broken, q, i, hit ? &s->shapes[expected] : NULL);
    }
    free_answers(&got);
    return broken;
}

static const char *judge_searches(const sample *s, question q, const answers *all) {
    answers list = ask_list(&q, PAGE);
    answers pairs =
        q.reals ? test_listed_pairs(q, all->rows, all->query, all->shape) : (answers){0};
    const char *broken = compare_lists(s, &q, all, &list);
    if (!broken && q.reals && !same_reals(&list, &pairs))
        broken = fault("the index's reals are not those of the pairs", &q, 0, NULL);
    if (!broken && q.casts)
        broken = judge_first_hits(s, &q, all, &pairs);
    for (int highest = 0; !broken && !q.circles && highest < 2; highest++) {
        q.options.highest = highest;
        broken = judge_locations(s, &q, all, &pairs);
    }
    free_answers(&list);
    free_answers(&pairs);
    return broken;
}

static const char *judge_every_search(const sample *s, question q) {
    const char *broken = NULL;
    for (; !broken && q.options.boundary <= last_rule(&q); q.options.boundary++) {
        answers all = test_all_pairs(s, q);
        for (q.options.backend = 0;
             !broken && (q.options.backend = next_backend(q.options.backend));)
            for (int reals = 0; !broken && reals <= (q.circles || s->triangles); reals++) {
                q.reals = reals;
                broken = judge_searches(s, q, &all);
            }
        free_answers(&all);
    }
    return broken;
}

const char *judge_index(const sample *s, bool circles, double margin) {
    question q = sample_question(s, circles);
    q.options.margin = margin;
    return judge_every_search(s, q);
}

const char *judge_index_casts(const sample *s, bool skip_start_hits) {
    return judge_every_search(s, cast_question(s, skip_start_hits));
}

static const char *judge_every_pair(const sample *s, question q) {
    q.count = s->query_count * s->shape_count;
    int64_t *query = allocate(q.count, sizeof *query), *shape = allocate(q.count, sizeof *shape);
    for (size_t i = 0; i < q.count; i++) {
        query[i] = (int64_t)(i / s->shape_count);
        shape[i] = (int64_t)(i % s->shape_count);
    }
    q.shapes.repeat = false;
    q.shapes.rows = &(bh_indices){.count = q.count, .i64 = shape};
    q.queries.rows = &(bh_indices){.count = q.count, .i64 = query};
    const char *broken = judge_pairs(q, s->shapes);
    free(query);
    free(shape);
    return broken;
}

const char *judge_all_pairs(const sample *s, bool circles) {
    return judge_every_pair(s, sample_question(s, circles));
}

const char *judge_all_casts(const sample *s, bool skip_start_hits) {
    return judge_every_pair(s, cast_question(s, skip_start_hits));
}

/* `near` lists the shapes within the snapping distance of a point that no shape contains. */
static const char *judge_snapped(const sample *s, const answers *got, size_t i, const int64_t *near,
                                 size_t count, bool highest) {
    if (count == 0)
        return got->shape[i] == -1 && has_weights(got, i, NULL, 0, false) ? NULL
                                                                          : "snapped from too far";
    size_t chosen = 0;
    while (chosen < count && near[chosen] != got->shape[i])
        chosen++;
    if (chosen == count)
        return "not snapped to a shape within the distance";

    const double x = s->query_x[i], y = s->query_y[i];
    const oracle_shape *shape = &s->shapes[got->shape[i]];
    for (size_t k = 0; k < count; k++) {
        const int order = oracle_compare_distances(&s->shapes[near[k]], shape, x, y);
        if (order < 0 || (order == 0 && k != chosen && (k > chosen) == highest))
            return "not snapped to the nearest shape, or to the right one of a tie";
    }
    if (!got->reals[0])
        return NULL;
    const double weights[] = {got->reals[0][i], got->reals[1][i], got->reals[2][i]};
    return oracle_judge_weights(BH_BITS, shape, x, y, weights);
}

/* What is the same as in `passed` has been judged already. */
static const char *judge_snapping(const sample *s, question q, const answers *near,
                                  const answers *got, const answers *passed) {
    if (got->status != BH_OK)
        return fault("locating failed", &q, 0, NULL);
    const double snap = q.options.snap;
    q.options.snap = 0;
    answers plain = ask_locations(&q);
    q.options.snap = snap;
    const char *broken = NULL;
    for (size_t i = 0, first = 0, end = 0; !broken && i < q.count; i++, first = end) {
        while (end < near->rows && near->query[end] == (int64_t)i)
            end++;
        if (plain.shape[i] >= 0) {
            if (got->shape[i] != plain.shape[i] || !has_weights(got, i, &plain, i, true))
                broken = "snapping changed a point that is in a shape";
        } else if (!passed->shape || got->shape[i] != passed->shape[i] ||
                   !has_weights(got, i, passed, i, true)) {
            broken = judge_snapped(s, got, i, near->shape + first, end - first, q.options.highest);
            if (!broken && q.options.backend > BH_BACKEND_SIMD128)
                broken = "the vector backends snap differently";
        }
        if (broken)
            broken = fault(broken, &q, i, got->shape[i] < 0 ? NULL : &s->shapes[got->shape[i]]);
    }
    free_answers(&plain);
    return broken;
}

const char *judge_snap(const sample *s, double snap) {
    question q = sample_question(s, true);
    const real radius = (real)snap;
    q.queries.radius = (bh_column){&radius, BH_REPEAT};
    answers near = test_all_pairs(s, q), passed = {0};

    q = sample_question(s, false);
    q.reals = true;
    q.options.snap = snap;
    const char *broken = NULL;
    for (int highest = 0; highest < 2; highest++)
        for (q.options.backend = 0;
             !broken && (q.options.backend = next_backend(q.options.backend));) {
            q.options.highest = highest;
            answers got = ask_locations(&q);
            broken = judge_snapping(s, q, &near, &got, &passed);
            free_answers(&passed);
            passed = got;
        }
    free_answers(&passed);
    free_answers(&near);
    return broken;
}
