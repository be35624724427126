#include "judge_weld.h"

#include "selfcheck/setup.h"

#include <math.h>

/* ---- Welding */

welded weld_shapes(const bh_shapes *shapes) {
    welded w = {0};
    bh_error error;
    require(bh_weld(shapes, false, &w.polygons, NULL, &error), &error);
    const bh_shapes result = {.polygons = w.polygons};
    int64_t count;
    real area;
    const bh_description description = {.vertex_count = &count, .area = &area};
    require(bh_describe(&result, NULL, &description, NULL, &error), &error);
    w.area = area;
    w.vertex_count = (size_t)count;
    w.x = allocate(w.vertex_count, sizeof *w.x);
    w.y = allocate(w.vertex_count, sizeof *w.y);
    w.ring_offsets = allocate(w.vertex_count + 1, sizeof *w.ring_offsets);

    int64_t *rings = allocate(w.vertex_count, sizeof *rings);
    bh_vertex_list list = {.capacity = w.vertex_count + 1, .ring = rings, .x = w.x, .y = w.y};
    require(bh_list_vertices(&result, &list, NULL, &error), &error);
    w.ring_offsets[0] = 0;
    for (size_t k = 0; k < w.vertex_count; k++) {
        w.ring_count = (size_t)rings[k] + 1;
        w.ring_offsets[w.ring_count] = k + 1;
    }
    free(rings);
    return w;
}

welded weld_sample(const sample *s) {
    return weld_shapes(
        &(bh_shapes){.mesh = s->triangles ? &s->mesh : NULL, .polygons = s->polygons});
}

void free_welded(const welded *w) {
    bh_polygons_destroy(w->polygons);
    free(w->x);
    free(w->y);
    free(w->ring_offsets);
}

/* ---- The outline */

typedef struct corner {
    double x, y;
} corner;

typedef struct edge {
    corner low, high;
    int direction; /* 1 if its ring goes from low to high, or else -1. */
} edge;

static int compare_corners(const void *first, const void *second) {
    const corner *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static int side_of(corner a, corner b, corner p) {
    return oracle_orientation(a.x, a.y, b.x, b.y, p.x, p.y);
}

static corner corner_of(const welded *w, size_t ring, size_t k) {
    const size_t first = w->ring_offsets[ring], size = w->ring_offsets[ring + 1] - first;
    return (corner){w->x[first + k % size], w->y[first + k % size]};
}

/* They are sorted by their low ends. */
static edge *list_edges(const welded *w) {
    edge *edges = allocate(w->vertex_count, sizeof *edges);
    for (size_t ring = 0, at = 0; ring < w->ring_count; ring++) {
        for (size_t k = 0; at < w->ring_offsets[ring + 1]; k++) {
            const corner from = corner_of(w, ring, k), to = corner_of(w, ring, k + 1);
            edges[at++] =
                compare_corners(&from, &to) < 0 ? (edge){from, to, 1} : (edge){to, from, -1};
        }
    }
    qsort(edges, w->vertex_count, sizeof *edges, compare_corners);
    return edges;
}

static bool form_seam(const edge *a, const edge *b) {
    return a->direction != b->direction && fmin(a->low.y, a->high.y) <= b->low.y &&
           b->low.y <= fmax(a->low.y, a->high.y) && side_of(a->low, a->high, b->low) == 0 &&
           side_of(a->low, a->high, b->high) == 0;
}

static bool has_seam(const welded *w) {
    edge *edges = list_edges(w);
    const edge *end = edges + w->vertex_count;
    bool found = false;
    for (const edge *a = edges; a < end; a++)
        for (const edge *b = a + 1; b < end && compare_corners(&b->low, &a->high) < 0; b++)
            found |= form_seam(a, b);
    free(edges);
    return found;
}

static const char *judge_ring(const welded *w, size_t ring, const corner *given,
                              size_t given_count) {
    const size_t size = w->ring_offsets[ring + 1] - w->ring_offsets[ring];
    const char *verdict = NULL;
    corner *own = allocate(size, sizeof *own);
    for (size_t k = 0; k < size; k++) {
        own[k] = corner_of(w, ring, k);
        if (side_of(own[k], corner_of(w, ring, k + 1), corner_of(w, ring, k + 2)) == 0)
            verdict = "a vertex is in a straight run";
        if (!bsearch(&own[k], given, given_count, sizeof *given, compare_corners))
            verdict = "a vertex was invented";
    }
    qsort(own, size, sizeof *own, compare_corners);
    for (size_t k = 1; k < size; k++)
        if (compare_corners(&own[k - 1], &own[k]) == 0)
            verdict = "a ring comes back to a vertex";
    free(own);
    return verdict;
}

const char *judge_welded_outline(const sample *s, const welded *w) {
    corner *given = allocate(s->vertex_count, sizeof *given);
    size_t count = 0;
    for (size_t k = 0; k < s->vertex_count; k++)
        if (isfinite(s->x[k]) && isfinite(s->y[k]))
            given[count++] = (corner){s->x[k], s->y[k]};
    qsort(given, count, sizeof *given, compare_corners);
    const char *verdict = has_seam(w) ? "a seam is left" : NULL;
    for (size_t ring = 0; !verdict && ring < w->ring_count; ring++)
        verdict = judge_ring(w, ring, given, count);
    free(given);
    return verdict;
}

/* ---- The points */

/* A point is held if it is on an edge, or the edges above it do not cancel. */
static bool edges_hold(const edge *edges, size_t count, corner p) {
    int winding = 0;
    for (const edge *e = edges; e < edges + count && e->low.x <= p.x; e++) {
        if (e->high.x < p.x || p.y > fmax(e->low.y, e->high.y))
            continue;
        const int side = p.y < fmin(e->low.y, e->high.y) ? -1 : side_of(e->low, e->high, p);
        if (side == 0)
            return true;
        winding += side < 0 && p.x < e->high.x ? e->direction : 0;
    }
    return winding != 0;
}

static int64_t *locate_queries(const sample *s, const bh_index *index) {
    int64_t *shapes = new_column(s->query_count, sizeof *shapes);
    const bh_points points = {.count = s->query_count, .x = {s->query_x, 0}, .y = {s->query_y, 0}};
    bh_error error;
    require(bh_locate(index, &points, &(bh_locations){.shape = shapes}, NULL, &error), &error);
    return shapes;
}

const char *judge_welded_points(const sample *s, const welded *w) {
    static char message[100];
    const char *verdict = NULL;
    edge *edges = list_edges(w);
    bh_index *index;
    bh_error error;
    require(bh_index_create(&(bh_shapes){.polygons = w->polygons}, &index, NULL, &error), &error);
    int64_t *holders = locate_queries(s, s->index), *found = locate_queries(s, index);
    bh_index_destroy(index);
    for (size_t i = 0; !verdict && i < s->query_count; i++) {
        const corner p = {s->query_x[i], s->query_y[i]};
        if (!isfinite(p.x) || !isfinite(p.y))
            continue;
        const bool held = edges_hold(edges, w->vertex_count, p);
        if (held != (found[i] == 0))
            verdict = "a search of the weld disagrees with its edges";
        if (held == (holders[i] >= 0) ||
            (!held && oracle_kind(&s->shapes[holders[i]]) == BH_KIND_FLAT))
            continue;
        snprintf(message, sizeof message, "the weld %s (%a, %a)", held ? "gains" : "loses", p.x,
                 p.y);
        verdict = message;
    }
    free(holders);
    free(found);
    free(edges);
    return verdict;
}

/* ---- Tiles */

typedef struct tile_layer {
    hard_source *source;
    sample *s;
    tile_plan plan;
    double area;
} tile_layer;

typedef struct cell {
    int left, bottom, right, top;
} cell;

static double placed(const tile_layer *layer, double coordinate) {
    const double value = coordinate * layer->plan.scale + layer->plan.offset;
    return value == 0 && hard_one_in(layer->source, 2) ? -0.0 : value;
}

/* The ring starts anywhere, and winds either way. */
static void lay_ring(const tile_layer *layer, size_t count, const int *xy) {
    const size_t first = hard_below(layer->source, count);
    const size_t step = hard_one_in(layer->source, 2) ? 1 : count - 1;
    for (size_t k = 0; k < count; k++) {
        const int *at = xy + 2 * ((first + k * step) % count);
        const double x = placed(layer, at[0]);
        add_vertex(layer->s, x, placed(layer, at[1]));
    }
    end_ring(layer->s);
}

static void lay_box(const tile_layer *layer, cell c) {
    lay_ring(layer, 4, (int[]){c.left, c.bottom, c.right, c.bottom, c.right, c.top, c.left, c.top});
}

static void lay_tiles(tile_layer *layer, cell c);

static int area_of(cell c) { return (c.right - c.left) * (c.top - c.bottom); }

/* The hole may come first. Inside it are more tiles, or an island of the same shape, or nothing. */
static void lay_frame(tile_layer *layer, cell c) { /* NOLINT(misc-no-recursion) */
    const cell hole = {c.left + 1, c.bottom + 1, c.right - 1, c.top - 1};
    const cell island = {hole.left + 1, hole.bottom + 1, hole.right - 1, hole.top - 1};
    const bool hole_first = hard_one_in(layer->source, 2);
    const bool has_island =
        island.left < island.right && island.bottom < island.top && hard_one_in(layer->source, 2);
    lay_box(layer, hole_first ? hole : c);
    lay_box(layer, hole_first ? c : hole);
    if (has_island)
        lay_box(layer, island);
    end_shape(layer->s);
    layer->area += area_of(c) - area_of(hole) + (has_island ? area_of(island) : 0);
    if (!has_island)
        lay_tiles(layer, hole);
}

/* A box with a hole that touches it at a corner and in the middle of an edge. */
static void lay_pierced_box(tile_layer *layer, cell c) {
    lay_box(layer, c);
    lay_ring(layer, 3, (int[]){c.left, c.bottom, c.left + 1, c.bottom + 1, c.left + 1, c.top});
    end_shape(layer->s);
    layer->area += area_of(c) - (c.top - c.bottom - 1) / 2.0;
}

/* Some of the four triangles between the sides and a point inside. One may come twice. */
static void lay_fan(tile_layer *layer, cell c) {
    const int x = hard_integer(layer->source, c.left, c.right);
    const int y = hard_integer(layer->source, c.bottom, c.top);
    const int rim[][2] = {
        {c.left, c.bottom}, {c.right, c.bottom}, {c.right, c.top}, {c.left, c.top}};
    for (int k = 0; k < 4; k++) {
        const int *a = rim[k], *b = rim[(k + 1) % 4];
        const int copies = hard_integer(layer->source, 0, 2);
        for (int copy = 0; copy < copies; copy++) {
            lay_ring(layer, 3, (int[]){a[0], a[1], b[0], b[1], x, y});
            end_shape(layer->s);
        }
        layer->area += copies ? ((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x)) / 2.0 : 0;
    }
}

/* A box with a spike into itself, from one corner to the opposite one and back. */
static void lay_slit_box(tile_layer *layer, cell c) {
    lay_ring(layer, 6,
             (int[]){c.left, c.bottom, c.right, c.top, c.left, c.bottom, c.right, c.bottom, c.right,
                     c.top, c.left, c.top});
    end_shape(layer->s);
    layer->area += area_of(c);
}

static void lay_tiles(tile_layer *layer, cell c) { /* NOLINT(misc-no-recursion) */
    const int width = c.right - c.left, height = c.top - c.bottom;
    const size_t choice = hard_below(layer->source, 8);
    if (width > 2 && height > 2 && choice == 0) {
        lay_frame(layer, c);
    } else if (area_of(c) > hard_integer(layer->source, 1, 12)) {
        cell first = c, second = c;
        if (width > height)
            first.right = second.left = hard_integer(layer->source, c.left + 1, c.right - 1);
        else
            first.top = second.bottom = hard_integer(layer->source, c.bottom + 1, c.top - 1);
        lay_tiles(layer, first);
        lay_tiles(layer, second);
    } else if (choice == 1 && width > 1 && height > 1) {
        lay_pierced_box(layer, c);
    } else if (choice == 2) {
        lay_slit_box(layer, c);
    } else if (choice < 5) {
        lay_fan(layer, c);
    } else if (choice < 7) {
        lay_box(layer, c);
        end_shape(layer->s);
        layer->area += area_of(c);
    }
}

sample *draw_tiles(hard_source *source, tile_plan plan, double *area) {
    tile_layer layer = {source, new_sample(false), plan, 0};
    lay_tiles(&layer, (cell){0, 0, plan.side, plan.side});
    for (int k = 0; k < plan.overlapping_tiles; k++) {
        cell c;
        c.left = hard_integer(source, 0, plan.side - 1);
        c.bottom = hard_integer(source, 0, plan.side - 1);
        c.right = hard_integer(source, c.left + 1, plan.side);
        c.top = hard_integer(source, c.bottom + 1, plan.side);
        lay_tiles(&layer, c);
    }
    prepare_sample(layer.s);
    for (int row = -1; row <= 4 * plan.side + 1; row++) {
        const double y = placed(&layer, row / 4.0);
        for (int column = -1; column <= 4 * plan.side + 1; column++)
            add_query(layer.s, placed(&layer, column / 4.0), y, 0);
    }
    *area = layer.area;
    return layer.s;
}
