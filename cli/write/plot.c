#include "write/plot.h"

#include <inttypes.h>
#include <math.h>

/* Orange and blue-grey differ for every kind of colour vision. */
#define HIT_COLOR "#e8590c"
#define HIT_FILL "#ffd3ad"
#define MISS_COLOR "#62748a"
#define MISS_FILL "#f1f4f7"
#define NORMAL_COLOR "#10243b"

enum { DOT_SPACING = 3, CIRCLE_SPACING = 12, ARROW_SPACING = 18, ARROW_LENGTH = 15 };
enum { FEW_MARKS = 1000, FEW_QUERIES = 300, MARKS_PER_PATH = 500 };

typedef struct mark {
    pixel at;
    double radius;
    pixel direction;
} mark;

typedef struct layer {
    sieve sieve;
    ARRAY(mark) marks;
} layer;

typedef struct outcome {
    uint64_t count;
    layer dots, circles;
} outcome;

struct plot {
    const shape_set *shapes;
    bool circles;
    canvas map;
    outcome hits, misses;
    layer normals;
    uint64_t unseen; /* queries outside the view, or without a position */
    bool crowded;    /* otherwise all marks are drawn, however close */
    bool thinned;
};

static box choose_view(const shape_set *shapes, const query_block *first) {
    box bounds = empty_box();
    for (size_t i = 0; i < shapes->corners.count; i++) {
        vertex v = corner_at(shapes, (int32_t)i);
        include_point(&bounds, v.x, v.y);
    }
    double near = fmax(bounds.max_x - bounds.min_x, bounds.max_y - bounds.min_y) / 2;
    box view = bounds;
    for (size_t i = 0; first && i < first->count; i++) {
        double x = first->x[i], y = first->y[i], r = fmin(fmax(first->radius[i], 0), near);
        if (x >= bounds.min_x - near && x <= bounds.max_x + near && y >= bounds.min_y - near &&
            y <= bounds.max_y + near && isfinite(fabs(x) + fabs(y) + r)) {
            include_point(&view, x - r, y - r);
            include_point(&view, x + r, y + r);
        }
    }
    return view;
}

static layer make_layer(const canvas *map, double spacing) {
    return (layer){.sieve = make_sieve(map, spacing)};
}

plot *start_plot(const shape_set *shapes, const query_block *first, bool circles) {
    plot *p = allocate(1, sizeof *p);
    *p =
        (plot){.shapes = shapes, .circles = circles, .map = fit_canvas(choose_view(shapes, first))};
    p->hits = (outcome){0, make_layer(&p->map, DOT_SPACING), make_layer(&p->map, CIRCLE_SPACING)};
    p->misses = (outcome){0, make_layer(&p->map, DOT_SPACING), make_layer(&p->map, CIRCLE_SPACING)};
    p->normals = make_layer(&p->map, ARROW_SPACING);
    p->crowded = first && first->count > FEW_QUERIES;
    return p;
}

static void free_layer(layer *l) {
    free(l->sieve.taken);
    free(l->marks.items);
}

void free_plot(plot *p) {
    if (!p)
        return;
    free_layer(&p->hits.dots);
    free_layer(&p->hits.circles);
    free_layer(&p->misses.dots);
    free_layer(&p->misses.circles);
    free_layer(&p->normals);
    free(p);
}

static void add_mark(plot *p, layer *to, mark m) {
    if (passes(&to->sieve, m.at) || (!p->crowded && to->marks.count < FEW_MARKS))
        PUSH(to->marks, m);
    else
        p->thinned = true;
}

void plot_queries(plot *p, const query_block *block, const bool *hit) {
    p->crowded |= p->hits.count + p->misses.count + block->count > FEW_QUERIES;
    for (size_t i = 0; i < block->count; i++) {
        outcome *kind = hit[i] ? &p->hits : &p->misses;
        mark m = {.at = to_pixel(&p->map, block->x[i], block->y[i]),
                  .radius = block->radius[i] / p->map.unit};
        kind->count++;
        if (!on_canvas(&p->map, m.at)) {
            p->unseen++;
            continue;
        }
        add_mark(p, &kind->dots, m);
        if (m.radius > 2)
            add_mark(p, &kind->circles, m);
    }
}

void plot_contact(plot *p, double x, double y, double normal_x, double normal_y) {
    mark m = {.at = to_pixel(&p->map, x, y), .direction = {normal_x, -normal_y}};
    if (on_canvas(&p->map, m.at))
        add_mark(p, &p->normals, m);
}

static void put_dot(output *out, mark m) {
    put_step(out, 'M', m.at);
    put_markup(out, "h.1");
}

static pixel along(mark m, double ahead, double aside) {
    return (pixel){m.at.x + ahead * m.direction.x - aside * m.direction.y,
                   m.at.y + ahead * m.direction.y + aside * m.direction.x};
}

static void put_arrow(output *out, mark m) {
    put_step(out, 'M', m.at);
    put_step(out, 'L', along(m, ARROW_LENGTH, 0));
    put_step(out, 'M', along(m, ARROW_LENGTH - 4, -2.5));
    put_step(out, 'L', along(m, ARROW_LENGTH, 0));
    put_step(out, 'L', along(m, ARROW_LENGTH - 4, 2.5));
}

static void draw_strokes(output *out, const mark *marks, size_t count, void (*put)(output *, mark),
                         const char *color, double width) {
    for (size_t i = 0; i < count;) {
        put_markup(out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" d=\"", color, width);
        do
            put(out, marks[i++]);
        while (i < count && i % MARKS_PER_PATH);
        put_markup(out, "\"/>\n");
    }
}

static void draw_outcome(output *out, const outcome *kind, const char *color, const char *fill) {
    put_markup(out, "<g fill=\"%s\" fill-opacity=\".7\" stroke=\"%s\">\n", fill, color);
    for (size_t i = 0; i < kind->circles.marks.count; i++) {
        mark m = kind->circles.marks.items[i];
        put_markup(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>\n", m.at.x, m.at.y,
                   fmin(m.radius, 2 * PAGE_WIDTH));
    }
    put_markup(out, "</g>\n");

    double size = kind->count > 20000                               ? 1.8
                  : kind->count > 1000 || kind->circles.marks.count ? 2.6
                                                                    : 5;
    draw_strokes(out, kind->dots.marks.items, kind->dots.marks.count, put_dot, color, size);
}

/* Writes the words of a key after its sample, and moves on to the next key. */
static void put_key_text(output *out, pixel *at, const char *words) {
    put_markup(out, "<text x=\"%g\" y=\"%g\">%s</text>\n", at->x + 22, at->y + 4, words);
    at->x += 44 + 7.2 * (double)strlen(words);
}

static void put_swatch(output *out, pixel at, const char *fill) {
    put_markup(out,
               "<rect x=\"%g\" y=\"%g\" width=\"16\" height=\"12\" fill=\"%s\" "
               "stroke=\"" SHAPE_STROKE "\"/>\n",
               at.x, at.y - 6, fill);
}

static void put_count_key(output *out, pixel *at, const char *color, uint64_t count,
                          const char *what) {
    char words[64];
    snprintf(words, sizeof words, "%" PRIu64 " %s", count, what);
    draw_strokes(out, &(mark){.at = {at->x + 10, at->y}}, 1, put_dot, color, 9);
    put_key_text(out, at, words);
}

static void put_z_key(output *out, pixel *at, double fraction, double z) {
    char fill[16], words[32];
    snprintf(fill, sizeof fill, "#%06x", z_color(fraction));
    snprintf(words, sizeof words, "z = %.4g", z);
    put_swatch(out, *at, fill);
    put_key_text(out, at, words);
}

static void draw_legend(const plot *p, output *out, pixel at, const shape_style *style) {
    put_count_key(out, &at, HIT_COLOR, p->hits.count, "hit");
    put_count_key(out, &at, MISS_COLOR, p->misses.count, "missed");
    if (p->circles) {
        draw_strokes(out, &(mark){.at = at, .direction = {1, 0}}, 1, put_arrow, NORMAL_COLOR, 1.3);
        put_key_text(out, &at, "contact normal");
    }
    if (style->by_z) {
        put_z_key(out, &at, 0, style->min_z);
        put_z_key(out, &at, 0.5, style->min_z / 2 + style->max_z / 2);
        put_z_key(out, &at, 1, style->max_z);
    } else {
        put_swatch(out, at, HIT_SHAPE_FILL);
        put_key_text(out, &at, "shape with hits");
        put_swatch(out, at, SHAPE_FILL);
        put_key_text(out, &at, "shape without");
    }
}

static void draw_footnote(const plot *p, output *out, double y, size_t shapes_left_out) {
    const canvas *map = &p->map;
    double half_width = map->width / 2 * map->unit, half_height = map->height / 2 * map->unit;
    int digits = 4 + (int)fmin(log10(1 + hypot(map->center_x, map->center_y) / half_width), 12);
    put_markup(out, "<text x=\"%d\" y=\"%g\" font-size=\"11\" fill=\"" MISS_COLOR "\">",
               PAGE_MARGIN, y);
    put_markup(out, "x from %.*g to %.*g, y from %.*g to %.*g.", digits, map->center_x - half_width,
               digits, map->center_x + half_width, digits, map->center_y - half_height, digits,
               map->center_y + half_height);
    if (p->unseen)
        put_markup(out, " Out of view: %" PRIu64 ".", p->unseen);
    if (p->thinned)
        put_markup(out, " Crowded marks are thinned out.");
    if (shapes_left_out)
        put_markup(out, " The last %zu shapes are not drawn.", shapes_left_out);
    put_markup(out, "</text>\n");
}

static void find_z_range(const shape_set *shapes, shape_style *style) {
    style->min_z = INFINITY, style->max_z = -INFINITY;
    for (size_t i = 0; i < shapes->corners.count; i++) {
        style->min_z = fmin(style->min_z, corner_at(shapes, (int32_t)i).z);
        style->max_z = fmax(style->max_z, corner_at(shapes, (int32_t)i).z);
    }
}

void write_plot(const plot *p, output *out, const char *query_file, const char *shape_file,
                shape_style style) {
    const canvas *map = &p->map;
    double bottom = MAP_TOP + map->height, height = bottom + 62;
    if (style.by_z)
        find_z_range(p->shapes, &style);
    put_markup(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%g\" "
               "viewBox=\"0 0 %d %g\" font-family=\"Helvetica,Arial,sans-serif\" font-size=\"13\" "
               "fill=\"" TEXT_FILL "\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
               "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=\"#fff\"/>\n"
               "<text x=\"%d\" y=\"32\" font-size=\"16\" font-weight=\"bold\">",
               PAGE_WIDTH, height, PAGE_WIDTH, height, PAGE_MARGIN);
    put_escaped(out, base_name(query_file));
    put_markup(out, p->circles ? " against " : " in ");
    put_escaped(out, base_name(shape_file));
    put_markup(out,
               "</text>\n<svg x=\"%d\" y=\"%d\" width=\"%g\" height=\"%g\">\n"
               "<rect width=\"100%%\" height=\"100%%\" fill=\"#fcfdfe\" stroke=\"#d5dce4\"/>\n",
               PAGE_MARGIN, MAP_TOP, map->width, map->height);
    size_t left_out = draw_shapes(out, map, p->shapes, &style);
    draw_outcome(out, &p->misses, MISS_COLOR, MISS_FILL);
    draw_outcome(out, &p->hits, HIT_COLOR, HIT_FILL);
    draw_strokes(out, p->normals.marks.items, p->normals.marks.count, put_arrow, NORMAL_COLOR,
                 p->normals.marks.count > 300 ? 0.6 : 1.3);
    draw_labels(out, map, p->shapes, style.label_count);
    put_markup(out, "</svg>\n");
    draw_legend(p, out, (pixel){PAGE_MARGIN, bottom + 22}, &style);
    draw_footnote(p, out, bottom + 48, left_out);
    put_markup(out, "</svg>\n");
}
