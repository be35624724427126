#include "judge.h"
#include "oracle/rational.h"
#include "searches.h"
#include "selfcheck/setup.h"

#include <math.h>

/* What the oracle says about a point, were no shape to hold it. */
typedef struct verdict {
    int64_t nearest[2]; /* The lowest and the highest of the nearest outlines, or -1. */
    double distance;    /* To those outlines. */
    bool is_within;     /* They are within the greatest distance. */
    bool is_far;        /* The contract lets any outline stand in that is about as near. */
} verdict;

/* ---- Which shape ---- */

static bool is_valid(const sample *s, size_t i, bool limited) {
    return isfinite(s->query_x[i]) && isfinite(s->query_y[i]) && (!limited || s->radius[i] >= 0);
}

/* The diagonal of the box of some vertices. */
static segment box_of(size_t count, const double *x, const double *y) {
    segment box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t k = 0; k < count; k++)
        box = (segment){fmin(box.ax, x[k]), fmin(box.ay, y[k]), fmax(box.bx, x[k]),
                        fmax(box.by, y[k])};
    return box;
}

/* This is more than any distance that rounds to the one given. */
static double just_beyond(double distance) { return distance * (1 + 0x1p-40) + DBL_MIN; }

/* Rounded distances only save work. They decide nothing that is close. */
static verdict find_nearest_outlines(const sample *s, double x, double y) {
    verdict found = {{-1, -1}, .distance = INFINITY};
    double limit = INFINITY;
    for (size_t k = 0; k < s->vertex_count; k++)
        limit = fmin(limit, just_beyond(hypot(s->exact_x[k] - x, s->exact_y[k] - y)));
    for (size_t k = 0; k < s->shape_count; k++) {
        const oracle_shape *shape = &s->shapes[k];
        if (shape->vertex_count == 0 ||
            box_is_beyond(box_of(shape->vertex_count, shape->x, shape->y), x, y, limit))
            continue;
        const double distance = fabs(oracle_distance(shape, x, y));
        if (distance > limit)
            continue;
        const int order = found.nearest[0] < 0 || just_beyond(distance) < found.distance
                              ? -1
                              : oracle_compare_distances(shape, &s->shapes[found.nearest[0]], x, y);
        if (order < 0)
            found = (verdict){{(int64_t)k}, .distance = distance};
        if (order <= 0)
            found.nearest[1] = (int64_t)k;
        limit = fmin(limit, just_beyond(distance));
    }
    return found;
}

static verdict consult_oracle(const sample *s, size_t i, bool limited) {
    const oracle_circle circle = {s->query_x[i], s->query_y[i], limited ? s->radius[i] : INFINITY};
    verdict found = find_nearest_outlines(s, circle.x, circle.y);
    found.is_within =
        found.nearest[0] >= 0 &&
        (isinf(circle.radius) || oracle_collides(&s->shapes[found.nearest[0]], circle, BH_CLOSED));
    const segment all = box_of(s->vertex_count, s->exact_x, s->exact_y);
    found.is_far =
        found.distance * sqrt((double)REAL_EPSILON) > (all.bx - all.ax) + (all.by - all.ay);
    return found;
}

/* ---- Its distance, point and edge ---- */

/* How far (x, y) is from the point of the edge that is nearest to the query. */
static double distance_from_foot(segment edge, oracle_circle query, double x, double y) {
    vector centre, offset, gap;
    vector_init(&centre, query.x, query.y);
    vector_init(&offset, x, y);
    vector_init(&gap, 0, 0);
    gap_to_edge(&gap, edge, &centre);
    subtract(&offset, &offset, &centre);
    subtract(&offset, &offset, &gap);
    const double distance = vector_length(&offset);
    vector_clear(&centre);
    vector_clear(&offset);
    vector_clear(&gap);
    return distance;
}

/* `least` is the true distance. An answer that is not `exact` may be any point about that near. */
static const char *judge_values(const sample *s, const answers *got, size_t i, double least,
                                bool exact) {
    const oracle_shape *shape = &s->shapes[got->shape[i]];
    const oracle_circle query = {s->query_x[i], s->query_y[i], 0};
    const size_t start =
        s->triangles ? (size_t)got->edge[i] : oracle_edge_start(shape, got->edge[i]);
    if (start >= shape->vertex_count)
        return "the shape has no such edge";
    const segment edge = edge_at(shape, start, &(size_t){0});
    const oracle_shape alone = {2, (const double[]){edge.ax, edge.bx},
                                .y = (const double[]){edge.ay, edge.by}};
    if (exact && oracle_compare_distances(&alone, shape, query.x, query.y) != 0)
        return "another edge is nearer";

    const double distance = got->reals[0][i], x = got->reals[1][i], y = got->reals[2][i];
    if (isnan(distance) || !isfinite(x) || !isfinite(y))
        return "a value is not a number";
    const double bound = oracle_bound(BH_BITS, fabs(least) + oracle_diameter(shape));
    if (isinf(bound))
        return NULL;
    if (!(fabs(distance - least) <= bound))
        return "the distance is outside its bound";
    const double rounding = REAL_EPSILON * fmax(fabs(x), fabs(y));
    if (exact)
        return distance_from_foot(edge, query, x, y) <= 4 * bound + rounding
                   ? NULL
                   : "the point is not the nearest of its edge";
    if (!(fabs(hypot(x - query.x, y - query.y) - least) <= bound + rounding))
        return "the point is not about as near as the nearest";
    return oracle_distance(&alone, x, y) <= 4 * bound + rounding ? NULL
                                                                 : "the point is off its edge";
}

/* ---- Every backend and rule ---- */

typedef struct trial {
    const sample *sample;
    question question;
    verdict *verdicts; /* Each is made when it is first needed. Until then, its distance is NaN. */
    answers passed;    /* The last answers. A row that is the same has right values. */
} trial;

static const char *judge_row(trial *t, const answers *got, size_t i, int64_t holder) {
    const sample *s = t->sample;
    const question *q = &t->question;
    const int64_t shape = got->shape[i];
    const bool valid = is_valid(s, i, q->circles);
    verdict *truth = &t->verdicts[i];
    if (valid && holder < 0 && isnan(truth->distance))
        *truth = consult_oracle(s, i, q->circles);
    if (!valid || (holder < 0 && !truth->is_within))
        return shape == -1 && is_blank_row(got, i) ? NULL : "a point has an answer in vain";
    if (shape < 0 || shape >= (int64_t)s->shape_count)
        return "a point lost its nearest shape";

    const bool exact = holder >= 0 || !truth->is_far;
    if (exact && shape != (holder >= 0 ? holder : truth->nearest[q->options.highest]))
        return holder >= 0 ? "not the shape that holds the point"
                           : "not the nearest shape, or not the right one of a tie";
    if (holder >= 0 ? got->reals[0][i] > 0 : got->reals[0][i] < 0)
        return "the distance has the wrong sign";
    if (t->passed.shape && shape == t->passed.shape[i] && same_row(got, i, &t->passed, i))
        return NULL;
    if (q->options.backend > BH_BACKEND_SIMD128)
        return "the vector backends differ";
    const double least = holder >= 0
                             ? oracle_distance(&s->shapes[shape], s->query_x[i], s->query_y[i])
                             : truth->distance;
    return judge_values(s, got, i, least, exact);
}

static const char *judge_call(trial *t, const answers *holders) {
    const sample *s = t->sample;
    const question *q = &t->question;
    const answers got = ask_nearest(q);
    const char *broken =
        got.status == BH_OK && holders->status == BH_OK ? NULL : fault("a call failed", q, 0, NULL);
    for (size_t i = 0; !broken && i < q->count; i++) {
        const char *what = judge_row(t, &got, i, holders->shape[i]);
        if (!what)
            continue;
        char text[160];
        snprintf(text, sizeof text, "%s (shape %lld, edge %lld, %s)", what, (long long)got.shape[i],
                 (long long)got.edge[i], q->options.highest ? "highest" : "lowest");
        const bool named = got.shape[i] >= 0 && got.shape[i] < (int64_t)s->shape_count;
        broken = fault(text, q, i, named ? &s->shapes[got.shape[i]] : NULL);
    }
    free_answers(&t->passed);
    t->passed = got;
    return broken;
}

const char *judge_nearest(const sample *s, bool limited) {
    trial t = {s, sample_question(s, limited),
               .verdicts = allocate(s->query_count, sizeof(verdict))};
    for (size_t i = 0; i < s->query_count; i++)
        t.verdicts[i] = (verdict){.distance = NAN};
    t.question.reals = true;
    question locating = sample_question(s, false);
    const char *broken = NULL;
    for (int way = 0; !broken && way < 2 * (BH_HALF_OPEN + 1); way++) {
        locating.options = (bh_options){.boundary = (bh_boundary)(way % (BH_HALF_OPEN + 1)),
                                        .highest = way > BH_HALF_OPEN};
        answers holders = ask_locations(&locating);
        bh_options *options = &t.question.options;
        for (*options = locating.options;
             !broken && (options->backend = next_backend(options->backend));)
            broken = judge_call(&t, &holders);
        free_answers(&holders);
    }
    free_answers(&t.passed);
    free(t.verdicts);
    return broken;
}
