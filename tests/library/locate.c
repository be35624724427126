/* Tiling, snapping and interpolation. */
#include "support/fence.h"
#include "support/suite.h"

Test(locate, half_open_tiles_claim_each_point_once) {
    enum { SIDE = 24 };
    hard_source source = seeded(1);
    for (int wobbly = 0; wobbly < 2; wobbly++) {
        sample *s = draw_tiling(&source, SIDE, wobbly ? 0.2 : 0);
        for (size_t k = 0; k < s->vertex_count; k++)
            add_query(s, s->x[k], s->y[k], 0);
        add_hard_queries(&source, s, 10000, false);
        question q = sample_question(s, false);
        q.options.boundary = BH_HALF_OPEN;
        FOR_EACH_BACKEND(q) {
            answers list = ask_whole_list(&q);
            size_t entry = 0;
            for (size_t i = 0; i < q.count; i++) {
                const real x = s->query_x[i], y = s->query_y[i];
                int owners = 0;
                for (; entry < list.rows && list.query[entry] == (int64_t)i; entry++)
                    owners++;
                cr_assert_eq(owners, x >= 0 && x < SIDE && y >= 0 && y < SIDE, "%s",
                             fault("not one owner", &q, i, NULL));
            }
            free_answers(&list);
        }
        free_sample(s);
    }
}

Test(locate, snaps_to_the_nearest_shape_within_the_distance) {
    hard_source source = seeded(2);
    for (size_t round = 0; round < 120; round++) {
        sample *s = draw_sample(&source, round % 2 ? HARD_TRIANGLES : (hard_family)(round % 3),
                                1 + hard_below(&source, 24), round % 4);
        /* Each circle grazes a shape, so its radius is a hard distance for its centre. */
        add_hard_queries(&source, s, 16, true);
        add_query(s, NAN, 0, 0);
        for (size_t i = 0; i < 2; i++)
            assert_sound(judge_snap(s, s->radius[i]));
        free_sample(s);
    }
}

Test(locate, snaps_from_exactly_the_distance) {
    hard_source source = seeded(3);
    sample *s = draw_tiling(&source, 40, 0);
    for (int ulps = -1; ulps <= 1; ulps++) {
        add_query(s, hard_step(&source, -3, ulps), -4, 0);
        add_query(s, 20.5, hard_step(&source, 45, ulps), 0);
    }
    /* A float call rounds these to 5. */
    assert_sound(judge_snap(s, 5 - 1e-9));
    assert_sound(judge_snap(s, 5));
    s->query_count = 1;
    assert_sound(judge_snap(s, REAL_MAX));
    free_sample(s);
}

enum {
    SIDE = 9,
    VERTICES = (SIDE + 1) * (SIDE + 1),
    CORNERS = 6 * SIDE * SIDE,
    POINTS = 700,
    FIELDS = 3
};

/* A tiling with values at its vertices, which are shared through a face table or not at all. */
typedef struct survey {
    sample *tiling;
    bh_index *index;
    size_t vertex_count;
    int32_t vertex_of[CORNERS];
    real values[CORNERS][FIELDS];
    bh_points points;
} survey;

static void begin_survey(survey *v, bool shared) {
    hard_source source = seeded(4);
    sample *s = v->tiling = draw_tiling(&source, SIDE, 0.2);
    real x[CORNERS], y[CORNERS];
    v->vertex_count = shared ? VERTICES : CORNERS;
    for (int k = 0; k < CORNERS; k++) {
        const int32_t vertex = v->vertex_of[k] =
            shared ? (int32_t)(lround(s->x[k]) * (SIDE + 1) + lround(s->y[k])) : k;
        x[vertex] = s->x[k];
        y[vertex] = s->y[k];
        v->values[vertex][0] = 3 * s->x[k] - 2 * s->y[k] + 1;
        v->values[vertex][1] = (real)hard_uniform(&source, -100, 100);
        v->values[vertex][2] = vertex % 3 ? (real)vertex : NAN;
    }
    const bh_indices faces = {.count = CORNERS / 3, .i32 = v->vertex_of};
    const bh_mesh mesh = {
        .vertex_count = v->vertex_count, .x = {x, 0}, .y = {y, 0}, .faces = shared ? &faces : NULL};
    cr_assert_eq(bh_index_create(&(bh_shapes){.mesh = &mesh}, &v->index, NULL, NULL), BH_OK);
    for (int k = 0; k < 100; k++)
        add_query(s, s->x[k], s->y[k], 0);
    add_hard_queries(&source, s, POINTS - 100, false);
    v->points = (bh_points){.count = POINTS, .x = {s->query_x, 0}, .y = {s->query_y, 0}};
}

static void fence_fields(const survey *v, bh_field fields[FIELDS]) {
    for (int f = 0; f < FIELDS; f++)
        fields[f] = (bh_field){v->vertex_count,
                               {&v->values[0][f], sizeof v->values[0]},
                               fenced(NULL, POINTS * sizeof(real))};
}

static void assert_weighted_sums(const survey *v, const bh_locations *at, bool snapped) {
    for (size_t i = 0; i < POINTS; i++)
        for (int f = 0; f < FIELDS; f++) {
            double sum = at->shape[i] < 0 ? NAN : 0, size = 0;
            for (int k = 0; at->shape[i] >= 0 && k < 3; k++)
                if (at->weights[k][i] != 0) {
                    const double term = (double)at->weights[k][i] *
                                        v->values[v->vertex_of[3 * at->shape[i] + k]][f];
                    sum += term;
                    size += fabs(term);
                }
            const double got = at->fields[f].out[i];
            cr_assert(isnan(sum) ? isnan(got)
                                 : fabs(got - sum) <= 4 * REAL_EPSILON * size + 4 * REAL_TRUE_MIN,
                      "point %zu, field %d: %g, not %g", i, f, got, sum);
            if (f == 0 && at->shape[i] >= 0 && !snapped)
                cr_assert_float_eq(got, 3.0 * v->points.x.data[i] - 2.0 * v->points.y.data[i] + 1,
                                   256 * REAL_EPSILON);
        }
    /* At a vertex, the NaN of its neighbours does not count. */
    for (int i = 0; i < 100; i++) {
        const int32_t *face = &v->vertex_of[3 * at->shape[i]];
        for (int k = 0; k < 3; k++)
            if (v->tiling->x[3 * at->shape[i] + k] == v->points.x.data[i] &&
                v->tiling->y[3 * at->shape[i] + k] == v->points.y.data[i])
                cr_assert(face[k] % 3 == 0 || at->fields[2].out[i] == (real)face[k]);
    }
}

Test(locate, interpolates_at_once_or_later) {
    static survey v;
    for (int round = 0; round < 4; round++) {
        begin_survey(&v, round % 2);
        question q = {.options = {.snap = round < 2 ? 0 : 0.7}};
        FOR_EACH_BACKEND(q) {
            reset_fences(AT_END);
            bh_field fields[FIELDS], alone[FIELDS], later[FIELDS];
            fence_fields(&v, fields);
            fence_fields(&v, alone);
            fence_fields(&v, later);
            bh_locations at = {.shape = fenced(NULL, POINTS * sizeof(int64_t)),
                               .fields = fields,
                               .field_count = FIELDS};
            for (int k = 0; k < 3; k++)
                at.weights[k] = fenced(NULL, POINTS * sizeof(real));
            cr_assert_eq(bh_locate(v.index, &v.points, &at, &q.options, NULL), BH_OK);
            assert_weighted_sums(&v, &at, q.options.snap > 0);

            const bh_locations only_fields = {.fields = alone, .field_count = FIELDS};
            cr_assert_eq(bh_locate(v.index, &v.points, &only_fields, &q.options, NULL), BH_OK);
            at.fields = later;
            cr_assert_eq(bh_interpolate(v.index, POINTS, &at, NULL, NULL), BH_OK);
            for (int f = 0; f < FIELDS; f++) {
                cr_assert_arr_eq(alone[f].out, fields[f].out, POINTS * sizeof(real));
                cr_assert_arr_eq(later[f].out, fields[f].out, POINTS * sizeof(real));
            }
            assert_fences_intact();
        }
        bh_index_destroy(v.index);
        free_sample(v.tiling);
    }
}

Test(locate, interpolates_into_unaligned_columns) {
    static survey v;
    begin_survey(&v, true);
    static real expected[POINTS];
    bh_field field = {v.vertex_count, {&v.values[0][1], sizeof v.values[0]}, expected};
    bh_locations at = {.fields = &field, .field_count = 1};
    cr_assert_eq(bh_locate(v.index, &v.points, &at, NULL, NULL), BH_OK);

    reset_fences(ASKEW);
    field.values.data =
        fenced(field.values.data, (v.vertex_count - 1) * sizeof v.values[0] + sizeof(real));
    at.shape = fenced(NULL, POINTS * sizeof(int64_t));
    for (int k = 0; k < 3; k++)
        at.weights[k] = fenced(NULL, sizeof expected);
    for (int later = 0; later < 2; later++) {
        field.out = fenced(NULL, sizeof expected);
        cr_assert_eq(later ? bh_interpolate(v.index, POINTS, &at, NULL, NULL)
                           : bh_locate(v.index, &v.points, &at, NULL, NULL),
                     BH_OK);
        cr_assert_arr_eq(field.out, expected, sizeof expected);
    }
    assert_fences_intact();
    bh_index_destroy(v.index);
    free_sample(v.tiling);
}
