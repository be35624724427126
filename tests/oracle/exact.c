#include "rational.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* ---- Vectors --------------------------------------------------------------------------------- */

static void vector_set(vector *v, double x, double y) {
    mpq_set_d(v->x, x);
    mpq_set_d(v->y, y);
}

void vector_init(vector *v, double x, double y) {
    mpq_inits(v->x, v->y, NULL);
    vector_set(v, x, y);
}

void vector_clear(vector *v) { mpq_clears(v->x, v->y, NULL); }

/* Temporaries that live for good, as allocating them would take most of the oracle's time. */
typedef struct workspace {
    vector from, to, edge; /* the current edge: its ends as seen from the query, and to - from */
    mpq_t term, value;
} workspace;

static workspace *scratch(void) {
    static workspace w;
    static bool ready;
    if (!ready) {
        mpq_inits(w.from.x, w.from.y, w.to.x, w.to.y, w.edge.x, w.edge.y, w.term, w.value, NULL);
        ready = true;
    }
    return &w;
}

void subtract(vector *out, const vector *a, const vector *b) {
    mpq_sub(out->x, a->x, b->x);
    mpq_sub(out->y, a->y, b->y);
}

void dot(mpq_t out, const vector *a, const vector *b) {
    mpq_mul(scratch()->term, a->y, b->y);
    mpq_mul(out, a->x, b->x);
    mpq_add(out, out, scratch()->term);
}

void cross(mpq_t out, const vector *a, const vector *b) {
    mpq_mul(scratch()->term, a->y, b->x);
    mpq_mul(out, a->x, b->y);
    mpq_sub(out, out, scratch()->term);
}

void vector_add_scaled(vector *v, const mpq_t factor, double x, double y) {
    vector *step = &scratch()->edge;
    vector_set(step, x, y);
    mpq_mul(step->x, step->x, factor);
    mpq_mul(step->y, step->y, factor);
    mpq_add(v->x, v->x, step->x);
    mpq_add(v->y, v->y, step->y);
}

double rational_root(const mpq_t square) {
    mpf_t root;
    mpf_init2(root, 128);
    mpf_set_q(root, square);
    mpf_sqrt(root, root);
    long exponent;
    const double fraction = mpf_get_d_2exp(&exponent, root);
    mpf_clear(root);
    return ldexp(fraction, (int)exponent);
}

double vector_length(const vector *v) {
    dot(scratch()->value, v, v);
    return rational_root(scratch()->value);
}

/* ---- Edges ----------------------------------------------------------------------------------- */

segment edge_at(const oracle_shape *shape, size_t k, size_t *ring) {
    size_t first = 0, end = shape->vertex_count;
    if (shape->ring_offsets) {
        while (shape->ring_offsets[*ring + 1] <= k)
            ++*ring;
        first = shape->ring_offsets[*ring];
        end = shape->ring_offsets[*ring + 1];
    }
    const size_t next = k + 1 < end ? k + 1 : first;
    return (segment){shape->x[k], shape->y[k], shape->x[next], shape->y[next]};
}

static workspace *view_edge(segment s, const vector *query) {
    workspace *w = scratch();
    vector_set(&w->from, s.ax, s.ay);
    vector_set(&w->to, s.bx, s.by);
    subtract(&w->from, &w->from, query);
    subtract(&w->to, &w->to, query);
    return w;
}

/* 1 if the query lies to the left of the edge's line, and -1 if to the right. */
static int side_of(segment s, const vector *query) {
    workspace *w = view_edge(s, query);
    cross(w->value, &w->from, &w->to);
    return mpq_sgn(w->value);
}

int oracle_orientation(double ax, double ay, double bx, double by, double cx, double cy) {
    vector c;
    vector_init(&c, cx, cy);
    const int side = side_of((segment){ax, ay, bx, by}, &c);
    vector_clear(&c);
    return side;
}

static void squared_distance_to_edge(mpq_t out, segment s, const vector *query) {
    workspace *w = view_edge(s, query);
    subtract(&w->edge, &w->to, &w->from);
    dot(out, &w->from, &w->edge);
    if (mpq_sgn(out) >= 0) {
        dot(out, &w->from, &w->from);
        return;
    }
    dot(out, &w->to, &w->edge);
    if (mpq_sgn(out) <= 0) {
        dot(out, &w->to, &w->to);
        return;
    }
    cross(out, &w->from, &w->to);
    mpq_mul(out, out, out);
    dot(w->value, &w->edge, &w->edge);
    mpq_div(out, out, w->value);
}

double distance_to_edge(segment s, const vector *query) {
    mpq_t square;
    mpq_init(square);
    squared_distance_to_edge(square, s, query);
    const double distance = rational_root(square);
    mpq_clear(square);
    return distance;
}

void gap_to_edge(vector *gap, segment s, const vector *query) {
    workspace *w = view_edge(s, query);
    subtract(&w->edge, &w->to, &w->from);
    dot(w->value, &w->to, &w->edge);
    const vector *end = mpq_sgn(w->value) <= 0 ? &w->to : &w->from;
    mpq_set(gap->x, end->x);
    mpq_set(gap->y, end->y);
    dot(w->value, &w->from, &w->edge);
    if (end == &w->to || mpq_sgn(w->value) >= 0)
        return;
    dot(w->to.x, &w->edge, &w->edge);
    mpq_div(w->value, w->value, w->to.x);
    mpq_mul(w->edge.x, w->edge.x, w->value);
    mpq_mul(w->edge.y, w->edge.y, w->value);
    subtract(gap, &w->from, &w->edge);
}

/* ---- Points ---------------------------------------------------------------------------------- */

static int compare(double a, double b) { return (a > b) - (a < b); }

typedef struct position {
    bool on_outline;
    bool inside; /* in the solid, after the nudge by (e, e^2) */
} position;

/* Whether some part's first ring winds round the query, and none of its others does. Rings without
 * vertices do not count. */
static bool some_part_holds(const oracle_shape *shape, const long *windings, size_t rings) {
    for (size_t first = 0, end; first < rings; first = end) {
        size_t seen = 0;
        bool holds = false;
        for (end = first;
             end == first || (end < rings && !(shape->starts_part && shape->starts_part[end]));
             end++)
            if (!shape->ring_offsets || shape->ring_offsets[end] < shape->ring_offsets[end + 1])
                holds = seen++ == 0 ? windings[end] != 0 : holds && windings[end] == 0;
        if (holds)
            return true;
    }
    return false;
}

static bool solid_holds(const oracle_shape *shape, const long *windings, size_t rings) {
    long sum = 0;
    for (size_t ring = 0; ring < rings; ring++)
        sum += windings[ring];
    const int rule = shape->fill & ~BH_CONTAINER;
    const bool filled = rule == BH_EVEN_ODD ? sum % 2 != 0
                        : rule == BH_SIGNED ? sum != 0
                                            : some_part_holds(shape, windings, rings);
    return shape->fill & BH_CONTAINER ? !filled : filled;
}

/* Counts the edges that pass above the nudged query. */
static position position_of(const oracle_shape *shape, const vector *query) {
    /* Truncation leaves the query's x strictly between the neighbours of this one. */
    const double near_x = mpq_get_d(query->x);
    const double left = nextafter(near_x, -INFINITY), right = nextafter(near_x, INFINITY);
    position p = {false, false};
    const size_t rings = shape->ring_offsets ? shape->ring_count : 1;
    long *windings = calloc(rings + 1, sizeof *windings);
    if (!windings)
        abort();
    for (size_t k = 0, ring = 0; k < shape->vertex_count; k++) {
        const segment s = edge_at(shape, k, &ring);
        if ((s.ax < left && s.bx < left) || (s.ax > right && s.bx > right))
            continue;
        int side = side_of(s, query);
        workspace *w = scratch();
        if (side == 0) {
            dot(w->value, &w->from, &w->to);
            p.on_outline |= mpq_sgn(w->value) <= 0;
            /* The nudge adds (ay - by) e + (bx - ax) e^2 to the cross product. */
            side = s.ay != s.by ? compare(s.ay, s.by) : compare(s.bx, s.ax);
        }
        const bool starts_right = mpq_sgn(w->from.x) > 0, ends_right = mpq_sgn(w->to.x) > 0;
        if (starts_right != ends_right && (side < 0) == ends_right)
            windings[ring] += ends_right ? -1 : 1;
    }
    p.inside = solid_holds(shape, windings, rings);
    free(windings);
    return p;
}

bool rational_inside(const oracle_shape *shape, const vector *point) {
    return position_of(shape, point).inside;
}

bool rational_strictly_inside(const oracle_shape *shape, const vector *point) {
    const position p = position_of(shape, point);
    return p.inside && !p.on_outline;
}

static bool is_finite(const oracle_shape *shape) {
    for (size_t k = 0; k < shape->vertex_count; k++)
        if (!isfinite(shape->x[k]) || !isfinite(shape->y[k]))
            return false;
    return true;
}

bool pair_is_valid(const oracle_shape *shape, oracle_circle circle) {
    return isfinite(circle.x) && isfinite(circle.y) && isfinite(circle.radius) &&
           circle.radius >= 0 && shape->vertex_count > 0 && is_finite(shape);
}

bool oracle_contains(const oracle_shape *shape, double x, double y, bh_boundary boundary) {
    if (!pair_is_valid(shape, (oracle_circle){x, y, 0}))
        return false;
    vector query;
    vector_init(&query, x, y);
    const position p = position_of(shape, &query);
    vector_clear(&query);
    return p.on_outline && boundary != BH_HALF_OPEN ? boundary == BH_CLOSED : p.inside;
}

/* ---- Distances ------------------------------------------------------------------------------- */

static double larger(double a, double b) { return a > b ? a : b; }

static double gap_to_interval(double value, double a, double b) {
    return a < b ? larger(a - value, value - b) : larger(b - value, value - a);
}

bool box_is_beyond(segment s, double x, double y, double distance) {
    return gap_to_interval(x, s.ax, s.bx) > distance || gap_to_interval(y, s.ay, s.by) > distance;
}

void squared_distance(mpq_t least, const oracle_shape *shape, const vector *query) {
    /* For large polygons, skip the edges whose boxes are far beyond the nearest vertex. The slack
     * is several times what truncating the query and rounding the differences can amount to. */
    const double x = mpq_get_d(query->x), y = mpq_get_d(query->y);
    double reach = INFINITY;
    for (size_t k = 0; k < shape->vertex_count; k++) {
        const double taxicab = fabs(shape->x[k] - x) + fabs(shape->y[k] - y);
        reach = taxicab < reach ? taxicab : reach;
    }
    reach = 1.001 * reach + 8 * DBL_EPSILON * (fabs(x) + fabs(y)) + DBL_MIN;

    mpq_t square;
    mpq_init(square);
    bool found = false;
    for (size_t k = 0, ring = 0; k < shape->vertex_count; k++) {
        const segment s = edge_at(shape, k, &ring);
        if (box_is_beyond(s, x, y, reach))
            continue;
        squared_distance_to_edge(square, s, query);
        if (!found || mpq_cmp(square, least) < 0)
            mpq_set(least, square);
        found = true;
    }
    mpq_clear(square);
}

double rational_distance(const oracle_shape *shape, const vector *point) {
    mpq_t square;
    mpq_init(square);
    squared_distance(square, shape, point);
    const double distance = rational_root(square);
    mpq_clear(square);
    return position_of(shape, point).inside ? -distance : distance;
}

double oracle_distance(const oracle_shape *shape, double x, double y) {
    vector query;
    vector_init(&query, x, y);
    const double distance = rational_distance(shape, &query);
    vector_clear(&query);
    return distance;
}

int oracle_compare_distances(const oracle_shape *a, const oracle_shape *b, double x, double y) {
    vector query;
    mpq_t to_a, to_b;
    vector_init(&query, x, y);
    mpq_inits(to_a, to_b, NULL);
    squared_distance(to_a, a, &query);
    squared_distance(to_b, b, &query);
    const int order = mpq_cmp(to_a, to_b);
    mpq_clears(to_a, to_b, NULL);
    vector_clear(&query);
    return (order > 0) - (order < 0);
}

bool oracle_collides(const oracle_shape *shape, oracle_circle circle, bh_boundary boundary) {
    if (!pair_is_valid(shape, circle))
        return false;
    if (oracle_contains(shape, circle.x, circle.y, BH_OPEN))
        return true;
    vector centre;
    mpq_t distance2, radius2;
    vector_init(&centre, circle.x, circle.y);
    mpq_inits(distance2, radius2, NULL);
    squared_distance(distance2, shape, &centre);
    mpq_set_d(radius2, circle.radius);
    mpq_mul(radius2, radius2, radius2);
    const int order = mpq_cmp(distance2, radius2);
    mpq_clears(distance2, radius2, NULL);
    vector_clear(&centre);
    return boundary == BH_OPEN ? order < 0 : order <= 0;
}

double oracle_diameter(const oracle_shape *shape) {
    const size_t step = (shape->vertex_count + 63) / 64;
    double diameter = 0;
    for (size_t i = 0; i < shape->vertex_count; i += step)
        for (size_t j = 0; j < i; j += step)
            diameter =
                larger(diameter, hypot(shape->x[i] - shape->x[j], shape->y[i] - shape->y[j]));
    return diameter;
}

/* ---- Kinds ----------------------------------------------------------------------------------- */

/* Orders an edge's ends by x, then y. Along a line, that tells forwards from backwards. */
static int heading(segment s) { return s.ax != s.bx ? compare(s.bx, s.ax) : compare(s.by, s.ay); }

static bool is_flat(const oracle_shape *shape) {
    segment line = {shape->x[0], shape->y[0], shape->x[0], shape->y[0]};
    for (size_t k = 1; k < shape->vertex_count; k++) {
        if (heading(line) == 0)
            line = (segment){line.ax, line.ay, shape->x[k], shape->y[k]};
        else if (oracle_orientation(line.ax, line.ay, line.bx, line.by, shape->x[k], shape->y[k]))
            return false;
    }
    return true;
}

/* Whether a single ring turns one way only, never doubles back, and goes round once. */
static bool is_convex(const oracle_shape *shape) {
    size_t ring = 0;
    segment before = {0, 0, 0, 0};
    for (size_t k = shape->vertex_count; heading(before) == 0;)
        before = edge_at(shape, --k, &ring);

    int winding = 0, reversals = 0;
    for (size_t k = 0; k < shape->vertex_count; k++) {
        const segment s = edge_at(shape, k, &ring);
        if (heading(s) == 0)
            continue;
        const int turn = oracle_orientation(before.ax, before.ay, s.ax, s.ay, s.bx, s.by);
        const bool reverses = heading(s) != heading(before);
        if (turn * winding < 0 || (turn == 0 && reverses))
            return false;
        winding = turn ? turn : winding;
        reversals += reverses;
        before = s;
    }
    return reversals == 2;
}

bh_kind oracle_kind(const oracle_shape *shape) {
    if (shape->vertex_count == 0)
        return BH_KIND_EMPTY;
    if (!is_finite(shape))
        return BH_KIND_INVALID;
    if (is_flat(shape))
        return BH_KIND_FLAT;
    const bool one_ring = !shape->ring_offsets || shape->ring_count == 1;
    return one_ring && is_convex(shape) ? BH_KIND_CONVEX : BH_KIND_CONCAVE;
}
