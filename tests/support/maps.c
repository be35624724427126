#include "maps.h"

#include <math.h>

/* A map is drawn at about unit size, and then turned, scaled and moved as a whole. */
typedef struct canvas {
    hard_source *source;
    sample *sample;
    size_t count;
    hard_frame frame;
    double cos, sin;
    double far[2]; /* Fill values for x and y. */
} canvas;

static const double full_turn = 6.283185307179586;

static void plot(const canvas *on, double x, double y) {
    const hard_frame *frame = &on->frame;
    add_vertex(
        on->sample,
        hard_round(on->source, frame->offset_x + frame->scale_x * (x * on->cos - y * on->sin)),
        hard_round(on->source, frame->offset_y + frame->scale_y * (x * on->sin + y * on->cos)));
}

static void plot_regular(const canvas *on, double x, double y, double radius, int sides) {
    const double start = hard_uniform(on->source, 0, full_turn);
    const double step = (hard_one_in(on->source, 2) ? full_turn : -full_turn) / sides;
    for (int k = 0; k < sides; k++)
        plot(on, x + radius * cos(start + k * step), y + radius * sin(start + k * step));
    end_ring(on->sample);
}

static void draw_band(const canvas *on, size_t number) {
    enum { STEPS = 12 };
    for (int k = 0; k < 2 * (STEPS + 1); k++) {
        const double x = (double)(k <= STEPS ? k : 2 * STEPS + 1 - k) / STEPS;
        const double level = (double)(number + (k > STEPS)) / (double)on->count;
        plot(on, x, level / 8 + sin(9 * x + level / 8) / 2);
    }
    end_ring(on->sample);
}

static void draw_cornered_band(const canvas *on, size_t number) {
    enum { TEETH = 9 };
    const double near = (double)number / (double)(2 * on->count);
    const double far = (double)(number + 1) / (double)(2 * on->count);
    if (number % 3 == 0) {
        for (int k = 0; k < 2 * (TEETH + 1); k++) {
            const int step = k <= TEETH ? k : 2 * TEETH + 1 - k;
            plot(on, (double)step / TEETH, (k <= TEETH ? near : far) + step % 2 / 2.0);
        }
    } else if (number % 3 == 1) {
        const double corners[6][2] = {{near, near}, {1, near}, {1, far},
                                      {far, far},   {far, 1},  {near, 1}};
        for (int k = 0; k < 6; k++)
            plot(on, -corners[k][0], corners[k][1]);
    } else {
        for (int k = 0; k < 8; k++) {
            const double inset = k < 4 ? near : far;
            plot(on, (k + 1) % 4 < 2 ? inset : 1 - inset, k % 4 < 2 ? inset - 1 : -inset);
            if (k == 3)
                end_ring(on->sample);
        }
    }
    end_ring(on->sample);
}

/* The hole may come before the shell. */
static void draw_ring(const canvas *on, size_t number) {
    const size_t hole = hard_below(on->source, 2);
    for (size_t k = 0; k < 2; k++)
        plot_regular(on, 0, 0, 1 - (double)(number + (k == hole)) / (double)(2 * on->count), 24);
}

static void draw_parts(const canvas *on) {
    double x = 0, y = 0;
    for (int parts = hard_integer(on->source, 1, 9); parts > 0; parts--) {
        const double step = hard_one_in(on->source, 4) ? 0.03 : 1;
        x = x * (1 - step) + hard_uniform(on->source, -step, step);
        y = y * (1 - step) + hard_uniform(on->source, -step, step);
        plot_regular(on, x, y, 0.04, hard_integer(on->source, 1, 7));
        if (hard_one_in(on->source, 4))
            plot_regular(on, x, y, 0.02, hard_integer(on->source, 1, 5));
    }
}

/* Each ring walks out and comes back beside, across or exactly along its own track. */
static void draw_scribble(const canvas *on) {
    enum { STEPS = 9 };
    for (int rings = hard_integer(on->source, 1, 2); rings > 0; rings--) {
        double x[STEPS], y[STEPS];
        for (int k = 0; k < STEPS; k++) {
            x[k] = (k ? x[k - 1] : 0) + hard_integer(on->source, -2, 3) / 8.0;
            y[k] = (k ? y[k - 1] : 0) + hard_integer(on->source, -3, 3) / 8.0;
            plot(on, x[k], y[k]);
        }
        for (int k = STEPS - 1; k >= 0; k--) {
            const double aside = hard_integer(on->source, -1, 1) / 128.0;
            plot(on, x[k] + aside, y[k] + hard_integer(on->source, -1, 1) / 128.0);
        }
        end_ring(on->sample);
    }
}

static void draw_corridor(const canvas *on) {
    double c, s;
    hard_draw_direction(on->source, &c, &s);
    const double offset = hard_uniform(on->source, -1, 1);
    const double width = fabs(hard_small(on->source)) / 64;
    for (int k = 0; k < 4; k++) {
        const double along = k == 1 || k == 2 ? 1 : -1, across = offset + (k < 2 ? 0 : width);
        plot(on, along * c - across * s, along * s + across * c);
    }
    end_ring(on->sample);
}

/* Some are the same as the one before, since duplicates share their ranks. */
static void draw_piled(const canvas *on, size_t number) {
    sample *s = on->sample;
    if (number > 0 && hard_one_in(on->source, 8)) {
        const size_t first = (size_t)s->ring_offsets[hard_below(on->source, number)];
        for (size_t k = first; k < first + 3; k++)
            add_vertex(s, s->x[k], s->y[k]);
        end_ring(s);
        return;
    }
    const double x = hard_uniform(on->source, -0.3, 0.3), y = hard_uniform(on->source, -0.3, 0.3);
    plot_regular(on, x, y, 1, s->triangles ? 3 : hard_integer(on->source, 3, 6));
}

/* One shape in sixteen has some coordinates replaced by a fill value, of either sign. */
static void draw_with_far_vertices(const canvas *on, size_t number) {
    sample *s = on->sample;
    const size_t first = s->vertex_count;
    const double x = hard_uniform(on->source, -1, 1), y = hard_uniform(on->source, -1, 1);
    plot_regular(on, x, y, 1 / sqrt((double)on->count),
                 s->triangles ? 3 : hard_integer(on->source, 3, 9));
    for (int left = number % 16 == 7 ? hard_integer(on->source, 1, 3) : 0; left > 0; left--) {
        const size_t k = first + hard_below(on->source, s->vertex_count - first);
        const int axes = hard_integer(on->source, 1, 3);
        const double sign = hard_one_in(on->source, 4) ? -1 : 1;
        s->x[k] = axes & 1 ? (real)(sign * on->far[0]) : s->x[k];
        s->y[k] = axes & 2 ? (real)(sign * on->far[1]) : s->y[k];
    }
}

static void draw_map_shape(const canvas *on, map_kind kind, size_t number) {
    if (kind == WINDING_BANDS)
        draw_band(on, number);
    else if (kind == CORNERED_BANDS)
        draw_cornered_band(on, number);
    else if (kind == CONCENTRIC_RINGS)
        draw_ring(on, number);
    else if (kind == SCATTERED_PARTS)
        draw_parts(on);
    else if (kind == SCRIBBLES)
        draw_scribble(on);
    else if (kind == CROSSING_CORRIDORS)
        draw_corridor(on);
    else if (kind == PILED_POLYGONS || kind == PILED_TRIANGLES)
        draw_piled(on, number);
    else
        draw_with_far_vertices(on, number);
    end_shape(on->sample);
}

sample *draw_map(hard_source *source, map_kind kind, size_t count, bool moderate) {
    canvas on = {source, new_sample(kind == PILED_TRIANGLES || kind == FAR_TRIANGLES), count,
                 hard_draw_frame(source, moderate), .cos = 1};
    if (hard_one_in(source, 2))
        hard_draw_direction(source, &on.cos, &on.sin);
    const int exponent = hard_integer(source, 12, moderate ? 123 : hard_max_exponent(source));
    const double size = ldexp(fabs(on.frame.scale_x) + fabs(on.frame.scale_y), exponent);
    on.far[0] = hard_round(source, on.frame.offset_x + size);
    on.far[1] = hard_round(source, on.frame.offset_y + size * hard_integer(source, 1, 3) / 2);
    for (size_t number = 0; number < count; number++)
        draw_map_shape(&on, kind, number);
    prepare_sample(on.sample);
    return on.sample;
}

/* The query lies between two vertices of a shape. It may be level with a third, as the index's cuts
 * are, or so near to the first that it stays in the map even if the second is far away. */
static void add_query_between(hard_source *source, sample *s, bool circle) {
    const oracle_shape *shape = &s->shapes[hard_below(source, s->shape_count)];
    const size_t count = shape->vertex_count, a = hard_below(source, count);
    const size_t b = hard_one_in(source, 4) ? hard_below(source, count) : (a + 1) % count;
    const size_t other = hard_below(source, s->vertex_count);
    const double dx = shape->x[b] / 2 - shape->x[a] / 2, dy = shape->y[b] / 2 - shape->y[a] / 2;
    const double to_other = fabs(s->x[other] / 2.0 - shape->x[a] / 2);

    double t = hard_uniform(source, 0, 1);
    if (hard_one_in(source, 2))
        t = fmin(t * 2 * to_other / (fabs(dx) + fabs(dy)), t);
    else if (hard_one_in(source, 2))
        t = fmin(fabs((shape->x[hard_below(source, count)] / 2 - shape->x[a] / 2) / dx), 1);
    const double x = hard_jitter(source, shape->x[a] + t * dx + t * dx);
    const double y = hard_jitter(source, shape->y[a] + t * dy + t * dy);
    add_query(s, x, y, circle ? hard_round(source, to_other * fabs(hard_small(source))) : 0);
}

void add_map_queries(hard_source *source, sample *s, size_t count, bool circles) {
    add_hard_queries(source, s, count / 3, circles);
    for (size_t i = count / 3; i < count; i++)
        add_query_between(source, s, circles);
}

void add_map_casts(hard_source *source, sample *s, size_t count, bool rays) {
    add_hard_casts(source, s, count / 2, rays);
    for (size_t i = count / 2; i < count; i++) {
        add_query_between(source, s, false);
        const size_t row = --s->query_count;
        const real x = s->query_x[row], y = s->query_y[row];
        add_query_between(source, s, !rays);
        s->end_x[row] = x;
        s->end_y[row] = y;
    }
}
