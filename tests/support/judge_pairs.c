#include "judge.h"

#include "oracle/rational.h"
#include "selfcheck/setup.h"

#include <math.h>
#include <string.h>

bh_backend next_backend(bh_backend backend) {
    while (bh_backend_name(++backend))
        if (bh_backend_available(backend))
            return backend;
    return BH_BACKEND_DEFAULT;
}

bh_boundary last_rule(const question *q) { return q->circles ? BH_OPEN : BH_HALF_OPEN; }

static size_t row_of(const bh_indices *rows, bool repeat, size_t pair) {
    const size_t position = repeat ? 0 : pair;
    return rows ? (size_t)rows->i64[position] : position;
}

static size_t shape_of(const question *q, size_t pair) {
    return row_of(q->shapes.rows, q->shapes.repeat, pair);
}

static oracle_circle query_of(const question *q, size_t pair) {
    const bh_circles *c = &q->queries;
    const size_t row = row_of(c->rows, c->repeat, pair);
    return (oracle_circle){c->x.data[row], c->y.data[row], q->circles ? c->radius.data[row] : 0};
}

static oracle_cast cast_of(const question *q, size_t pair) {
    const oracle_circle c = query_of(q, pair);
    const size_t row = row_of(q->queries.rows, q->queries.repeat, pair);
    return (oracle_cast){c.x, c.y, q->end_x.data[row], q->end_y.data[row], c.radius};
}

const char *fault(const char *what, const question *q, size_t query, const oracle_shape *shape) {
    static char text[4096];
    static const char *const rules[] = {"closed", "open", "half-open"};
    const oracle_circle c = query < q->count ? query_of(q, query) : (oracle_circle){NAN, NAN, NAN};
    char end[96] = "";
    if (q->casts && query < q->count)
        snprintf(end, sizeof end, " to (%a, %a)%s", cast_of(q, query).end_x,
                 cast_of(q, query).end_y, q->skip_start_hits ? ", skipping start hits," : "");
    size_t used = (size_t)snprintf(
        text, sizeof text,
        "%s: f%d, %s, %s, %s reals, margin %a, snap %a; %s %zu of %zu (%a, %a; %a)%s against %s%s",
        what, BH_BITS, bh_backend_name(q->options.backend), rules[q->options.boundary],
        q->reals ? "with" : "no", q->options.margin, q->options.snap,
        q->circles ? "circle" : "point", query, q->count, c.x, c.y, c.radius, end,
        q->shapes.repeat ? "repeated " : "", q->shapes.polygons ? "polygon" : "triangle");
    if (shape && shape->fill != BH_EVEN_ODD)
        used += (size_t)snprintf(text + used, sizeof text - used, " of fill %#x", shape->fill);
    for (size_t k = 0, ring = 1; shape && k < shape->vertex_count && k < HARD_MAX_VERTICES; k++) {
        const bool new_ring = shape->ring_offsets && shape->ring_offsets[ring] == k;
        ring += new_ring;
        used += (size_t)snprintf(text + used, sizeof text - used, "%s (%a, %a)",
                                 new_ring ? " |" : "", shape->x[k], shape->y[k]);
    }
    return text;
}

static bool should_hit(const question *q, size_t pair, const oracle_shape *shape) {
    oracle_circle c = query_of(q, pair);
    if (!q->circles)
        return oracle_contains(shape, c.x, c.y, q->options.boundary);
    if (q->casts)
        return oracle_cast_hits(shape, cast_of(q, pair), q->options.boundary) &&
               !(q->skip_start_hits && oracle_collides(shape, c, q->options.boundary));
    if (c.radius < 0 || !isfinite(c.radius))
        return false;
    c.radius = (real)c.radius + (real)q->options.margin;
    if (isinf(c.radius)) /* rounded past the range, it reaches everything */
        return pair_is_valid(shape, (oracle_circle){c.x, c.y, 0});
    return oracle_collides(shape, c, q->options.boundary);
}

static bool same_bits(const real *a, const real *b) { return memcmp(a, b, sizeof *a) == 0; }

bool same_row(const answers *a, size_t i, const answers *b, size_t j) {
    for (int k = 0; k < MAX_REALS && a->reals[k]; k++)
        if (!b->reals[k] || !same_bits(&a->reals[k][i], &b->reals[k][j]))
            return false;
    return !a->edge || a->edge[i] == b->edge[j];
}

bool is_blank_row(const answers *a, size_t i) {
    for (int k = 0; k < MAX_REALS && a->reals[k]; k++)
        if (!isnan(a->reals[k][i]))
            return false;
    return !a->edge || a->edge[i] == -1;
}

/* The promises that cost no exact arithmetic. */
static const char *judge_form(const question *q, const answers *a, size_t i) {
    static real first_nan;
    if ((a->mask[i / 8] >> i % 8 & 1) != a->bytes[i])
        return "the mask and the bytes disagree";
    for (int k = 0; k < real_columns(q); k++) {
        const real *value = &a->reals[k][i];
        if (isnan(*value) && !isnan(first_nan))
            first_nan = *value;
        if (isnan(*value) && !same_bits(value, &first_nan))
            return "there is more than one NaN";
        if (!q->circles && !a->bytes[i] && !isnan(*value))
            return "a miss has a weight";
    }
    if (q->casts && !a->bytes[i] && !is_blank_row(a, i))
        return "a miss has an impact";
    if (q->circles && !q->casts && q->reals && q->options.margin == 0)
        if (a->bytes[i] ? a->reals[0][i] < 0 : a->reals[0][i] > 0)
            return "the sign of the depth contradicts the hit";
    return NULL;
}

static const char *judge_impact(const question *q, size_t i, const oracle_shape *shape,
                                const double v[MAX_REALS], int64_t edge) {
    const size_t start = q->shapes.polygons ? oracle_edge_start(shape, edge) : (size_t)edge;
    return oracle_judge_impact(BH_BITS, shape, cast_of(q, i), q->options.boundary,
                               (oracle_impact){v[0], v[1], v[2], v[3], v[4], start});
}

static const char *judge_reals(const question *q, const answers *a, size_t i,
                               const oracle_shape *shape) {
    const oracle_circle c = query_of(q, i);
    double v[MAX_REALS] = {0};
    for (int k = 0; k < real_columns(q); k++)
        v[k] = a->reals[k][i];
    const char *broken = NULL;
    if (q->casts)
        broken = a->bytes[i] ? judge_impact(q, i, shape, v, a->edge[i]) : NULL;
    else if (q->circles)
        broken =
            oracle_judge_contact(BH_BITS, shape, c, (oracle_contact){v[0], v[1], v[2], v[3], v[4]});
    else if (a->bytes[i])
        broken = oracle_judge_weights(BH_BITS, shape, c.x, c.y, v);
    if (!broken)
        return NULL;
    static char text[256];
    snprintf(text, sizeof text, "%s (got %a, %a, %a, %a, %a)", broken, v[0], v[1], v[2], v[3],
             v[4]);
    return text;
}

/* Reals that `passed` has too have been judged already. */
static const char *judge_dense(const question *q, const oracle_shape *shapes, const bool *expected,
                               const answers *a, const answers *passed) {
    if (a->status != BH_OK)
        return fault("the call failed", q, 0, NULL);
    size_t hits = 0;
    for (size_t i = 0; i < q->count; i++) {
        const oracle_shape *shape = &shapes[shape_of(q, i)];
        const char *broken = judge_form(q, a, i);
        if (a->bytes[i] != expected[i])
            broken = expected[i] ? "a hit was lost" : "a miss was taken for a hit";
        if (!broken && real_columns(q) &&
            !(same_row(a, i, passed, i) && (q->circles || passed->bytes[i] == a->bytes[i]))) {
            broken = judge_reals(q, a, i, shape);
            if (!broken && passed->reals[0] && q->options.backend > BH_BACKEND_SIMD128)
                broken = "the reals are not those of the other vector backends";
        }
        if (broken)
            return fault(broken, q, i, shape);
        hits += expected[i];
    }
    if (q->count % 8 && a->mask[q->count / 8] >> q->count % 8)
        return fault("the mask's spare bits are set", q, 0, NULL);
    return hits == a->hits ? NULL : fault("the count is wrong", q, 0, NULL);
}

static const char *judge_list(const question *q, const oracle_shape *shapes, const answers *dense) {
    answers list = ask_list(q, q->count / 2 + 1);
    const char *broken = NULL;
    if (list.status != BH_OK || list.rows != dense->hits)
        broken = fault("the list has the wrong length", q, 0, NULL);
    for (size_t i = 0, entry = 0; !broken && i < q->count; i++) {
        if (!dense->bytes[i])
            continue;
        const size_t shape = shape_of(q, i);
        if (list.query[entry] != (int64_t)i || list.shape[entry] != (int64_t)shape ||
            !same_row(&list, entry, dense, i))
            broken = fault("the list differs from the dense answer", q, i, &shapes[shape]);
        entry++;
    }
    free_answers(&list);
    return broken;
}

const char *judge_pairs(question q, const oracle_shape *shapes) {
    q.index = NULL;
    bool *expected = allocate(q.count, sizeof *expected);
    answers passed[2] = {
        {0}}; /* the latest with reals: of the scalar backend, and of a vector one */
    const char *broken = NULL;
    for (q.options.boundary = BH_CLOSED; !broken && q.options.boundary <= last_rule(&q);
         q.options.boundary++) {
        for (size_t i = 0; i < q.count; i++)
            expected[i] = should_hit(&q, i, &shapes[shape_of(&q, i)]);
        /* Unlike a contact, an impact depends on the rule. */
        for (int k = 0; q.casts && k < 2; k++) {
            free_answers(&passed[k]);
            passed[k] = (answers){0};
        }
        for (q.options.backend = 0;
             !broken && (q.options.backend = next_backend(q.options.backend));)
            for (int reals = 0; !broken && reals < 2; reals++) {
                q.reals = reals;
                answers *kept = &passed[q.options.backend != BH_BACKEND_SCALAR];
                answers a = ask_pairs(&q);
                broken = judge_dense(&q, shapes, expected, &a, kept->reals[0] ? kept : &passed[0]);
                broken = broken ? broken : judge_list(&q, shapes, &a);
                free_answers(reals ? kept : &a);
                *kept = reals ? a : *kept;
            }
    }
    free_answers(&passed[0]);
    free_answers(&passed[1]);
    free(expected);
    return broken;
}

const char *judge_batch(const batch *b) {
    oracle_shape *shapes = allocate(b->shape_count, sizeof *shapes);
    for (size_t i = 0; i < b->shape_count; i++) {
        shapes[i] = as_oracle_shape(&b->shapes[i]);
        shapes[i].fill = b->fills ? b->fills[i] : BH_EVEN_ODD;
    }
    const char *broken = judge_pairs(b->question, shapes);
    free(shapes);
    return broken;
}

static const char *first_difference(const batch *b, const question *q, const answers *reference,
                                    const answers *previous, const answers *a) {
    for (size_t i = 0; i < q->count; i++) {
        const bool same_hit = a->bytes[i] == reference->bytes[i];
        if (!same_hit || (previous->bytes && !same_row(a, i, previous, i))) {
            const oracle_shape shape = as_oracle_shape(&b->shapes[shape_of(q, i)]);
            return fault(same_hit ? "the vector backends' reals differ"
                                  : "the scalar reference disagrees",
                         q, i, &shape);
        }
    }
    return fault("the call failed, or its mask or count is wrong", q, 0, NULL);
}

const char *judge_agreement(const batch *b) {
    question q = b->question;
    q.options.backend = BH_BACKEND_SCALAR;
    q.reals = false;
    answers reference = ask_pairs(&q), previous = {0};
    q.reals = b->question.reals;
    const char *broken = NULL;
    while (!broken && (q.options.backend = next_backend(q.options.backend))) {
        answers a = ask_pairs(&q);
        if (!same_hits(&reference, &a) || (previous.bytes && !same_reals(&previous, &a)))
            broken = first_difference(b, &q, &reference, &previous, &a);
        free_answers(&previous);
        previous = a;
    }
    free_answers(&previous);
    free_answers(&reference);
    return broken;
}
