#include "population.h"

#include "selfcheck/setup.h"

#include <math.h>
#include <string.h>

/* The searches' answers to all the queries. Those that do not apply are empty. */
typedef struct searches {
    answers list, best, any, nearest;
    size_t next_entry;
} searches;

static bool is_allowed(const population *all, const bh_filter *filter, size_t query, size_t shape) {
    const uint64_t mask = filter && filter->mask.data ? filter->mask.data[query] : UINT64_MAX;
    const int64_t ignored = filter && filter->ignore ? filter->ignore->i64[query] : -1;
    return (all->layers[shape] & mask) && (int64_t)shape != ignored;
}

/* Tests one query against every shape, and clears the hits that its filter rules out. */
static answers test_every_shape(const population *all, question q, size_t query) {
    const bh_filter *filter = q.queries.filter;
    const int64_t row = (int64_t)query;
    q.count = all->count;
    q.shapes = all->shapes;
    q.queries.rows = &(bh_indices){.count = 1, .i64 = &row};
    q.queries.repeat = true;
    q.queries.filter = NULL;
    q.options.highest = false;
    answers pairs = ask_pairs(&q);
    for (size_t shape = 0; shape < all->count; shape++)
        pairs.bytes[shape] &= is_allowed(all, filter, query, shape);
    return pairs;
}

static const char *judge_entries(searches *got, size_t query, const answers *pairs) {
    const answers *list = &got->list;
    for (size_t shape = 0; shape < pairs->rows; shape++) {
        const size_t entry = got->next_entry;
        const bool is_listed = entry < list->rows && list->query[entry] == (int64_t)query &&
                               list->shape[entry] == (int64_t)shape;
        if (is_listed != pairs->bytes[shape])
            return is_listed ? "a shape is listed that should not be" : "a hit is not listed";
        if (is_listed && !same_row(list, got->next_entry++, pairs, shape))
            return "an entry's reals are not the pair's";
    }
    return NULL;
}

/* Gives the shape that is located, deepest or first. */
static int64_t best_of(const question *q, const answers *pairs) {
    int64_t best = -1;
    for (size_t shape = 0; shape < pairs->rows; shape++) {
        const real *values = pairs->reals[0];
        const bool wins = best < 0      ? true
                          : !q->circles ? q->options.highest
                          : q->casts    ? values[shape] < values[best]
                                        : values[shape] > values[best];
        best = pairs->bytes[shape] && wins ? (int64_t)shape : best;
    }
    return best;
}

static const char *judge_best(const question *q, const searches *got, size_t query,
                              const answers *pairs) {
    const int64_t best = best_of(q, pairs);
    if (got->best.shape[query] != best)
        return "not the best shape";
    if (!(best < 0 ? is_blank_row(&got->best, query)
                   : same_row(&got->best, query, pairs, (size_t)best)))
        return "the best hit's reals are not the pair's";
    return q->circles && got->any.bytes[query] != (best >= 0) ? "whether anything is hit is wrong"
                                                              : NULL;
}

/* `within` has the shapes that are within the greatest distance. */
static const char *judge_nearest(const population *all, question q, const answers *nearest,
                                 size_t query, const answers *within) {
    static const real zero = 0;
    q.queries.radius = (bh_column){&zero, BH_REPEAT};
    answers points = test_every_shape(all, q, query);
    const real *depths = points.reals[0];
    int64_t holder = -1;
    double least = INFINITY;
    for (size_t shape = all->count; shape-- > 0;) {
        holder = points.bytes[shape] ? (int64_t)shape : holder;
        least = within->bytes[shape] ? fmin(least, -depths[shape]) : least;
    }
    const int64_t found = nearest->shape[query];
    const char *broken = NULL;
    if (found < 0 || !within->bytes[found]) {
        broken = found >= 0 || least < INFINITY ? "wrong about the greatest distance" : NULL;
    } else {
        const double distance = nearest->reals[0][query];
        const double bound = 32 * REAL_EPSILON * (fabs(distance) + all->largest);
        if (holder >= 0 ? found != holder : distance > least + bound)
            broken = "not the nearest shape";
        else if (!(fabs(distance + depths[found]) <= bound))
            broken = "the distance is not the pair's";
    }
    free_answers(&points);
    return broken;
}

const char *judge_population(const population *all, question q) {
    const bool has_nearest =
        q.circles && !q.casts && q.options.boundary == BH_CLOSED && q.options.margin == 0;
    const bool highest = q.options.highest;
    q.index = all->index;
    q.shapes = all->shapes;
    q.options.highest = q.reals = false;
    searches got = {.any = q.circles ? ask_best(&q) : (answers){0}};
    q.reals = true;
    got.list = ask_list(&q, 50);
    got.nearest = has_nearest ? ask_nearest(&q) : (answers){0};
    q.options.highest = highest && !q.circles;
    got.best = q.circles ? ask_best(&q) : ask_locations(&q);

    const char *broken = got.list.status || got.best.status || got.any.status || got.nearest.status
                             ? fault("a search failed", &q, 0, NULL)
                             : NULL;
    for (size_t query = 0; !broken && query < q.count; query++) {
        answers pairs = test_every_shape(all, q, query);
        broken = pairs.status ? "the pair test failed" : judge_entries(&got, query, &pairs);
        broken = broken ? broken : judge_best(&q, &got, query, &pairs);
        if (!broken && has_nearest)
            broken = judge_nearest(all, q, &got.nearest, query, &pairs);
        broken = broken ? fault(broken, &q, query, NULL) : NULL;
        free_answers(&pairs);
    }
    if (!broken && got.next_entry != got.list.rows)
        broken = fault("the list has stray entries", &q, 0, NULL);
    free_answers(&got.list);
    free_answers(&got.best);
    free_answers(&got.any);
    free_answers(&got.nearest);
    return broken;
}

/* ---- Shapes as queries ---- */

enum { OVERLAP_REALS = 3, PAGE = 37, GUARD_ROWS = 4, PAINT = 0x5c };

/* Tests the shape in one row of a view against every shape. */
static bh_status overlap_every_shape(const population *all, bh_shapes query, size_t row,
                                     const bh_options *options, const answers *pairs) {
    const int64_t position = (int64_t)row, shape = query.rows ? query.rows->i64[row] : position;
    bh_poses pose = query.poses ? *query.poses : (bh_poses){0};
    pose.rows = &(bh_indices){.count = 1, .i64 = &position};
    query.rows = &(bh_indices){.count = 1, .i64 = &shape};
    pose.repeat = query.repeat = true;
    query.poses = query.poses ? &pose : NULL;
    const bh_hits hits = {.bytes = pairs->bytes,
                          .contacts = {.depth = pairs->reals[0],
                                       .normal_x = pairs->reals[1],
                                       .normal_y = pairs->reals[2]}};
    return bh_overlap(&all->shapes, &query, &hits, options, NULL);
}

static answers new_overlap_list(size_t room) {
    answers list = {.query = allocate(room, sizeof(int64_t)),
                    .shape = allocate(room, sizeof(int64_t))};
    for (size_t k = 0; k < OVERLAP_REALS; k++)
        list.reals[k] = allocate(room, sizeof(real));
    return list;
}

static bh_hit_list next_page(const answers *list, size_t capacity, bh_cursor cursor) {
    const size_t at = list->rows;
    return (bh_hit_list){.capacity = capacity,
                         .query = list->query + at,
                         .shape = list->shape + at,
                         .contacts = {.depth = list->reals[0] + at,
                                      .normal_x = list->reals[1] + at,
                                      .normal_y = list->reals[2] + at},
                         .cursor = cursor};
}

/* A list without columns is counted in turn, and one of no capacity stops at the first hit. */
answers list_pairs_in_turn(const bh_index *index, const bh_filter *filter, bh_backend backend) {
    const bh_options options = {.backend = backend};
    bh_hit_list counted = {.capacity = SIZE_MAX}, start = {0};
    const bool failed = bh_overlap_self(index, filter, &counted, &options, NULL) != BH_OK ||
                        bh_overlap_self(index, filter, &start, &options, NULL) < BH_OK;
    answers got = new_overlap_list(counted.count);
    bh_hit_list rest = next_page(&got, counted.count, start.cursor);
    got.status = failed ? BH_ERROR_ARGUMENT : bh_overlap_self(index, filter, &rest, &options, NULL);
    got.rows = rest.count;
    return got;
}

static bool is_painted(const unsigned char *from, const unsigned char *end) {
    while (from < end && *from == PAINT)
        from++;
    return from == end;
}

const char *judge_whole_list(const whole_list *call, const answers *expected) {
    const size_t column_bytes = (call->capacity + GUARD_ROWS) * sizeof(int64_t) + 1;
    unsigned char *block = allocate(LIST_COLUMNS, column_bytes);
    memset(block, PAINT, LIST_COLUMNS * column_bytes);
    void *given[LIST_COLUMNS];
    for (size_t k = 0; k < LIST_COLUMNS; k++)
        given[k] = call->columns >> k & 1 ? block + k * column_bytes + 1 : NULL;
    bh_hit_list list = {
        .capacity = call->capacity,
        .query = given[0],
        .shape = given[1],
        .contacts = {.depth = given[2], .normal_x = given[3], .normal_y = given[4]}};
    const bh_status status =
        bh_overlap_self(call->index, call->filter, &list, &call->options, NULL);

    const bool fits = expected->rows <= call->capacity;
    const char *broken = NULL;
    if (expected->status != BH_OK || status != (fits ? BH_OK : BH_MORE) ||
        list.count != (fits ? expected->rows : call->capacity))
        broken = "the whole list has the wrong status or count";
    const void *wanted[LIST_COLUMNS] = {expected->query, expected->shape, expected->reals[0],
                                        expected->reals[1], expected->reals[2]};
    for (size_t k = 0; !broken && k < LIST_COLUMNS; k++) {
        const unsigned char *own = block + k * column_bytes;
        const size_t bytes = given[k] ? list.count * (k < 2 ? sizeof(int64_t) : sizeof(real)) : 0;
        if (memcmp(own + 1, wanted[k], bytes) != 0)
            broken = "the whole list differs from the resumed one";
        else if (own[0] != PAINT || !is_painted(own + 1 + bytes, own + column_bytes))
            broken = "the whole list was written past its count";
    }
    free(block);
    return broken;
}

/* The list comes in short pages, so that it is resumed at all sorts of places. */
static answers list_overlaps(const population *all, const bh_shapes *queries, size_t count,
                             const bh_filter *filter, const bh_options *options) {
    const size_t room = count * all->count + PAGE;
    answers got = new_overlap_list(room);
    bh_shapes filtered = queries ? *queries : (bh_shapes){0};
    filtered.filter = filter;
    bh_cursor cursor = {{0}};
    do {
        bh_hit_list page = next_page(&got, PAGE, cursor);
        got.status = queries ? bh_overlap_all(all->index, &filtered, &page, options, NULL)
                             : bh_overlap_self(all->index, filter, &page, options, NULL);
        got.rows += page.count;
        cursor = page.cursor;
    } while (got.status == BH_MORE && got.rows + PAGE <= room);
    return got;
}

const char *judge_overlap_search(const population *all, const bh_shapes *queries, size_t count,
                                 const bh_filter *filter, bh_backend backend) {
    const bh_options options = {.backend = backend};
    searches got = {.list = list_overlaps(all, queries, count, filter, &options)};
    answers pairs = {.rows = all->count, .bytes = allocate(all->count, 1)};
    for (size_t k = 0; k < OVERLAP_REALS; k++)
        pairs.reals[k] = allocate(all->count, sizeof(real));

    const char *broken = got.list.status ? "the search for overlaps failed" : NULL;
    for (size_t query = 0; !broken && query < count; query++) {
        if (!queries && !all->layers[query])
            continue;
        if (overlap_every_shape(all, queries ? *queries : all->shapes, query, &options, &pairs))
            broken = "the test of overlapping pairs failed";
        for (size_t shape = 0; shape < all->count; shape++)
            pairs.bytes[shape] &=
                is_allowed(all, filter, query, shape) &&
                (queries || (shape > query && is_allowed(all, filter, shape, query)));
        broken = broken ? broken : judge_entries(&got, query, &pairs);
    }
    if (!broken && got.next_entry != got.list.rows)
        broken = "the list of overlaps has stray entries";
    if (!broken && !queries)
        broken = judge_whole_list(
            &(whole_list){all->index, filter, options, got.list.rows, ALL_COLUMNS}, &got.list);
    free_answers(&pairs);
    free_answers(&got.list);
    return broken;
}
