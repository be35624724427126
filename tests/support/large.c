#include "large.h"

#include "judge.h"
#include "selfcheck/setup.h"

#include <math.h>
#include <string.h>

/* ---- Outlines ---- */

typedef enum outline_family { OVAL, ROUNDED_BOX, STAR, COAST, COMB, FAMILY_COUNT } outline_family;

typedef struct position {
    double x, y;
} position;

/* Vertex k of an outline of about unit size. The first two families are convex before rounding. */
static position vertex_of(hard_source *source, outline_family family, size_t k, size_t count) {
    const double share = (double)k / (double)count, angle = 2 * M_PI * share;
    const position unit = {cos(angle), sin(angle)};
    double radius = 1;
    if (family == ROUNDED_BOX)
        return (position){0.2 * unit.x + copysign(0.8, unit.x),
                          0.2 * unit.y + copysign(0.4, unit.y)};
    if (family == COMB && k > 0)
        return (position){2 * share - 1, k & 2 ? hard_uniform(source, 0.5, 1) : 0};
    if (family == COMB)
        return (position){0, -1};
    if (family == STAR)
        radius = (k % 2 ? 0.15 : 0.9) + hard_uniform(source, -0.1, 0.1);
    if (family == COAST)
        radius = 0.7 + 0.2 * sin(5 * angle) + 0.05 * sin(41 * angle);
    return (position){radius * unit.x, radius * unit.y};
}

static void add_outline(hard_source *source, sample *s, size_t count) {
    const outline_family family = (outline_family)hard_below(source, FAMILY_COUNT);
    const hard_frame frame = hard_draw_frame(source, !hard_one_in(source, 4));
    const double grid = frame.grid > 0 ? 64 * frame.grid : 0;
    const bool reversed = hard_one_in(source, 2);
    const size_t far = hard_one_in(source, 5) ? hard_below(source, count) : count;
    position axis = {1, 0};
    if (hard_one_in(source, 2))
        hard_draw_direction(source, &axis.x, &axis.y);

    for (size_t k = 0; k < count; k++) {
        const position v = vertex_of(source, family, reversed ? count - 1 - k : k, count);
        const double stretch = k == far ? ldexp(1, hard_integer(source, 4, 124)) : 1;
        double x = stretch * (v.x * axis.x - v.y * axis.y),
               y = stretch * (v.x * axis.y + v.y * axis.x);
        x = hard_round(source, (grid > 0 ? floor(x * grid) : x) * frame.scale_x + frame.offset_x);
        y = hard_round(source, (grid > 0 ? floor(y * grid) : y) * frame.scale_y + frame.offset_y);
        for (int copies = hard_one_in(source, 200) ? 2 : 1; copies > 0; copies--)
            add_vertex(s, x, y);
    }
    end_ring(s);
}

/* ---- Queries ---- */

static position between(const sample *s, size_t from, size_t to, double t) {
    return (position){(1 - t) * s->x[from] + t * s->x[to], (1 - t) * s->y[from] + t * s->y[to]};
}

/* On an edge or its line, abeam of its start, on a chord, or halfway between two edges. A circle
 * often just touches that edge. */
static void add_query_at_edge(hard_source *source, sample *s, bool circle) {
    const size_t count = s->vertex_count, from = hard_below(source, count), to = (from + 1) % count;
    const double dx = (double)s->x[to] - s->x[from], dy = (double)s->y[to] - s->y[from];
    const size_t kind = hard_below(source, 6);
    const double t = kind == 0 ? 0 : hard_uniform(source, kind == 1 ? -3 : 0, 1);
    position p = between(s, from, kind == 2 ? hard_below(source, count) : to, t);
    const double size = ldexp(1, hard_integer(source, -8, 6));
    const double across = circle || kind == 3 ? size * hard_uniform(source, -1, 1) : 0;
    p = (position){p.x + across * dy, p.y - across * dx};
    if (kind == 4) {
        const position other = between(s, (to + 1) % count, to, t), own = between(s, from, to, t);
        p = (position){other.x / 2 + own.x / 2, other.y / 2 + own.y / 2};
    }
    const double radius =
        fabs(across) * hypot(dx, dy) * (hard_one_in(source, 2) ? 1 : hard_uniform(source, 0, 2));
    if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(radius))
        p = between(s, from, from, 0);
    const double x = hard_jitter(source, p.x), y = hard_jitter(source, p.y);
    add_query(s, x, y, isfinite(radius) ? fabs(hard_jitter(source, radius)) : 0);
}

sample *draw_large_polygon(hard_source *source, size_t most_vertices, size_t queries,
                           bool circles) {
    sample *s = new_sample(false);
    add_outline(source, s,
                (size_t)(12 * pow((double)most_vertices / 12, hard_uniform(source, 0, 1))));
    end_shape(s);
    prepare_sample(s);
    while (s->query_count < queries)
        add_query_at_edge(source, s, circles);
    return s;
}

/* ---- The judge ---- */

static const char *judge_by_value(const sample *s, const question *q, const answers *batched) {
    for (size_t i = 0; i < q->count; i += 3) {
        const real x = s->query_x[i], y = s->query_y[i];
        bool hit = false;
        bh_contact got = {0};
        bh_impact impact = {0};
        if (q->casts)
            bh_cast_one(s->polygons, 0, NULL, x, y, s->end_x[i], s->end_y[i], s->radius[i], &hit,
                        q->reals ? &impact : NULL, &q->options, NULL);
        else if (q->circles)
            bh_collide_one(s->polygons, 0, NULL, x, y, s->radius[i], &hit, q->reals ? &got : NULL,
                           &q->options, NULL);
        else
            bh_contains_one(s->polygons, 0, NULL, x, y, &hit, &q->options, NULL);
        if (hit != batched->bytes[i])
            return fault("one query's hit is not the batch's", q, i, s->shapes);
        const answers contact = {
            .reals = {&got.depth, &got.normal_x, &got.normal_y, &got.x, &got.y}};
        const answers met = {
            .reals = {&impact.fraction, &impact.normal_x, &impact.normal_y, &impact.x, &impact.y},
            .edge = &impact.edge};
        if (hit && q->reals && !same_row(q->casts ? &met : &contact, 0, batched, i))
            return fault("one query's reals are not the batch's", q, i, s->shapes);
    }
    return NULL;
}

/* `first` becomes the answers of the first vector backend that is asked. */
static const char *judge_one_way(const sample *s, const question *q, const answers *reference,
                                 answers *first) {
    answers got = ask_pairs(q);
    const char *broken = NULL;
    for (size_t i = 0; !broken && i < q->count; i++)
        if (got.bytes[i] != reference->bytes[i])
            broken = fault("the scalar reference disagrees", q, i, s->shapes);
    for (size_t i = 0; !broken && q->reals && first->bytes && i < q->count; i++)
        if (!same_row(first, i, &got, i))
            broken = fault("the reals depend on the backend or the layout", q, i, s->shapes);
    if (!broken && q->shapes.repeat)
        broken = judge_by_value(s, q, &got);
    if (q->reals && !first->bytes)
        *first = got;
    else
        free_answers(&got);
    return broken;
}

static const char *judge_question(const sample *s, question shared, bh_boundary boundary) {
    shared.index = NULL;
    shared.options.boundary = boundary;
    shared.options.backend = BH_BACKEND_SCALAR;
    answers reference = ask_pairs(&shared), first = {0};

    int64_t *zeros = allocate(shared.count, sizeof *zeros);
    memset(zeros, 0, shared.count * sizeof *zeros);
    const bh_indices rows = {.count = shared.count, .i64 = zeros};
    const char *broken = NULL;
    while (!broken && (shared.options.backend = next_backend(shared.options.backend))) {
        for (int reals = 0; !broken && reals <= shared.circles; reals++) {
            shared.reals = reals;
            question paired = shared;
            paired.shapes.repeat = false;
            paired.shapes.rows = &rows;
            broken = judge_one_way(s, &shared, &reference, &first);
            broken = broken ? broken : judge_one_way(s, &paired, &reference, &first);
        }
    }
    free(zeros);
    free_answers(&first);
    free_answers(&reference);
    return broken;
}

const char *judge_every_way(const sample *s, bool circles, bh_boundary boundary) {
    return judge_question(s, sample_question(s, circles), boundary);
}

const char *judge_casts_every_way(const sample *s, bh_boundary boundary) {
    return judge_question(s, cast_question(s, false), boundary);
}
