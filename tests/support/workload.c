#include "workload.h"

#include "searches.h"
#include "selfcheck/setup.h"

#include <string.h>

typedef enum query_type { POINTS, CIRCLES, CASTS, SLIDES } query_type;

/* For the nearest shape, a circle's radius is the greatest distance. */
static const struct {
    entry entry;
    query_type queries;
} kinds[] = {{PAIRS, POINTS},   {PAIR_LIST, POINTS}, {INDEX_LIST, POINTS}, {LOCATE, POINTS},
             {SNAP, POINTS},    {PAIRS, CIRCLES},    {PAIR_LIST, CIRCLES}, {INDEX_LIST, CIRCLES},
             {PAIRS, CASTS},    {PAIR_LIST, CASTS},  {INDEX_LIST, CASTS},  {BEST_HIT, CASTS},
             {ANY_HIT, CASTS},  {BEST_HIT, CIRCLES}, {NEAREST, CIRCLES},   {NEAREST, POINTS},
             {BEST_HIT, SLIDES}};

_Static_assert(WORKLOAD_COUNT == 2 * sizeof kinds / sizeof *kinds, "each kind has two numbers");

/* Hard shapes, and among polygons one that is large. */
static sample *draw_shapes(hard_source *source, bool triangles, bool moderate) {
    sample *s = new_sample(triangles);
    for (int i = 0; i < (moderate ? 300 : 40); i++) {
        hard_frame frame = hard_draw_frame(source, moderate);
        frame =
            moderate ? (hard_frame){.spread = 40, .grid = 64, .scale_x = 1, .scale_y = 1} : frame;
        hard_shape shape;
        hard_draw_shape(source, triangles ? HARD_TRIANGLES : HARD_POLYGONS, &frame, &shape);
        add_hard_shape(s, &shape);
    }
    if (!triangles) {
        for (int k = 0; k < 600; k++)
            add_vertex(s, k, k % 2 ? 9000 : 9001 + k * (600 - k));
        end_ring(s);
        end_shape(s);
    }
    prepare_sample(s);
    return s;
}

/* Each circle moves to the next that was aimed at its shape, and two in three become rays. */
static void set_in_motion(sample *s) {
    for (size_t i = 0; i < s->query_count; i++) {
        const size_t next = (i + s->shape_count) % s->query_count;
        s->end_x[i] = s->query_x[next];
        s->end_y[i] = s->query_y[next];
        s->radius[i] = i % 3 ? 0 : s->radius[i];
    }
}

workload *new_workload(size_t number, size_t queries, bool moderate) {
    hard_source source = {number, BH_BITS};
    const query_type type = kinds[number / 2].queries;
    const bool circles = type != POINTS;
    workload *w = allocate(1, sizeof *w);
    w->entry = kinds[number / 2].entry;
    sample *s = w->sample = draw_shapes(&source, number % 2, moderate);
    w->shape_of = allocate(queries, sizeof *w->shape_of);
    while (s->query_count < queries) {
        const size_t i = s->query_count, shape = i % s->shape_count,
                     earlier = i % (3 * s->shape_count);
        w->shape_of[i] = (int64_t)shape;
        if (earlier < i) {
            add_query(s, s->query_x[earlier], s->query_y[earlier], s->radius[earlier]);
            continue;
        }
        add_query_near(&source, s, shape, circles);
        s->query_count -= moderate && s->radius[i] > 200; /* so that lists stay short */
    }
    if (type >= CASTS)
        set_in_motion(s);
    w->shape_rows = (bh_indices){.count = queries, .i64 = w->shape_of};
    w->question = type >= CASTS ? cast_question(s, false) : sample_question(s, circles);
    w->question.slides = type == SLIDES;
    w->question.shapes.rows = &w->shape_rows;
    w->question.index = w->entry >= INDEX_LIST ? s->index : NULL;
    w->question.options.snap = w->entry == SNAP ? 10 : 0;
    w->question.reals = w->entry != ANY_HIT;
    return w;
}

workload *new_long_workload(size_t number) {
    const size_t queries = number == 1 || number == 3             ? 200001
                           : kinds[number / 2].entry < INDEX_LIST ? 50001
                           : kinds[number / 2].queries == SLIDES  ? 4201
                                                                  : 10001;
    return new_workload(number, queries, true);
}

void free_workload(workload *w) {
    free_sample(w->sample);
    free(w->shape_of);
    free(w);
}

answers ask_workload(const workload *w) {
    const question *q = &w->question;
    if (gives_list(w))
        return ask_list(q, 4 * q->count);
    if (w->entry == BEST_HIT || w->entry == ANY_HIT)
        return ask_best(q);
    return w->entry == PAIRS     ? ask_pairs(q)
           : w->entry == NEAREST ? ask_nearest(q)
                                 : ask_locations(q);
}

static void wipe(void *column, size_t bytes) {
    if (column)
        memset(column, 0xa5, bytes);
}

void repeat_workload(const workload *w, answers *a, bh_error *error) {
    wipe(a->mask, (a->rows + 7) / 8);
    wipe(a->bytes, a->rows);
    wipe(a->query, a->rows * sizeof *a->query);
    wipe(a->shape, a->rows * sizeof *a->shape);
    wipe(a->edge, a->rows * sizeof *a->edge);
    for (int k = 0; k < MAX_REALS; k++)
        wipe(a->reals[k], a->rows * sizeof(real));
    a->status = call_like(&w->question, a, a, error);
}

bool cast_one_by_one(const workload *w) {
    const sample *s = w->sample;
    bool all_well = true;
    for (size_t i = 0; w->question.casts && s->polygons && i < s->query_count; i++) {
        bool hit;
        all_well &=
            bh_cast_one(s->polygons, (size_t)w->shape_of[i], &(bh_pose){.cos = 1}, s->query_x[i],
                        s->query_y[i], s->end_x[i], s->end_y[i], s->radius[i], &hit,
                        &(bh_impact){0}, &w->question.options, NULL) == BH_OK;
    }
    return all_well;
}

bool run_toolkit(const workload *w, int threads, real *values) {
    const size_t n = w->question.count;
    const bh_shapes *shapes = &w->question.shapes;
    const bh_points points = points_of(&w->question.queries);
    const bh_options options = {.threads = threads};
    const bh_motions turns = {.count = n, .angle = points.x, .centers_of = shapes};
    bh_vertex_list vertices = {.capacity = n, .normal_x = values + 4 * n};
    return bh_describe(shapes, NULL, &(bh_description){.inertia = values}, &options, NULL) ==
               BH_OK &&
           bh_reach_from(shapes, &points, &(bh_reach){.axis_x = values + n}, &options, NULL) ==
               BH_OK &&
           bh_project(shapes, &points, &(bh_projection){.edge_ax = values + 2 * n}, &options,
                      NULL) == BH_OK &&
           bh_make_poses(&turns, NULL, NULL, values + 3 * n, NULL, &options, NULL) == BH_OK &&
           bh_list_vertices(shapes, &vertices, &options, NULL) == BH_MORE;
}
