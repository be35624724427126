/* What the toolkit's calls share: reading each row's shape and pose, and running over the rows. */
#ifndef SRC_SHAPES_TOOLKIT_POSED_SHAPE_H
#define SRC_SHAPES_TOOLKIT_POSED_SHAPE_H

#include "scalar/measure.h"
#include "src/shapes/toolkit/toolkit.h"

/* A shape at its pose. A triangle's outline points at `corners`, so this is never copied. */
typedef struct posed_shape {
    outline shape; /* In its own frame. If it is invalid, only its rings mean anything. */
    double radius; /* The outline is grown by this. */
    size_t row;    /* Its row in the caller's triangles, mesh or set. */
    const polygon_set *set;
    vertex corners[3];
    bool posed;
    point turn, shift; /* The pose's (cos, sin) and (x, y). */
} posed_shape;

static inline bool is_measurable(const posed_shape *at) {
    return at->shape.kind != BH_KIND_EMPTY && at->shape.kind != BH_KIND_INVALID;
}

/* A vertex's or an edge's number, as the caller counts them. */
static inline int64_t number_of(const outline *shape, vertex_id at) {
    return at.vertex - shape->rings[0];
}

/* The first ring is a shell, even if an empty one came before it. */
static inline bool ring_is_hole(const posed_shape *at, uint32_t ring) {
    return ring > 0 && is_hole(at->set, &at->shape, ring);
}

static inline uint8_t given_fill(const posed_shape *at) {
    return at->set ? fill_of(at->set, at->row) : BH_EVEN_ODD;
}

#define ORIGIN ((point){0, 0})
#define NOWHERE ((point){NAN, NAN})

static inline point plus(point a, point b) { return (point){a.x + b.x, a.y + b.y}; }

static inline point turned_to_world(const posed_shape *at, point v) {
    const point back = {at->turn.x, -at->turn.y};
    return at->posed ? (point){dot_product(back, v), cross_product(back, v)} : v;
}

static inline point turned_to_local(const posed_shape *at, point v) {
    return at->posed ? (point){dot_product(at->turn, v), cross_product(at->turn, v)} : v;
}

static inline point in_world(const posed_shape *at, point p) {
    return at->posed ? plus(turned_to_world(at, p), at->shift) : p;
}

static inline point world_vertex(const posed_shape *at, vertex_id corner) {
    return at->shape.kind == BH_KIND_INVALID ? NOWHERE : in_world(at, point_at(&at->shape, corner));
}

static inline void put_value(real *values, size_t row, double value) {
    put_real(values, row, to_result(value));
}

static inline void put_point(real *x, real *y, size_t row, point p) {
    put_value(x, row, p.x);
    put_value(y, row, p.y);
}

/* False if the row is out of range. */
static inline bool read_point(const view *points, size_t pair, point *p) {
    const size_t row = row_of(points, pair);
    if (row == SIZE_MAX)
        return false;
    *p = (point){value_at(points->columns[X], row), value_at(points->columns[Y], row)};
    return true;
}

#define read_posed_shape TYPED(bhi_read_posed_shape)
#define run_over_shapes TYPED(bhi_run_over_shapes)

/* False if an index is out of range. */
bool read_posed_shape(const shape_view *shapes, size_t pair, posed_shape *at);

/* Runs a task over all the rows. It fails only on an index that is out of range. */
bh_status run_over_shapes(const batch *work, range_task *run, void *job);

#endif
