/* The caller's views, checked and brought to one form, and how to read a row of them. */
#ifndef SRC_VIEWS_H
#define SRC_VIEWS_H

#include "scalar/real.h"
#include "src/runtime/indices.h"

/* A checked bh_column. Here the stride is plain: 0 repeats. */
typedef struct column {
    const char *data;
    ptrdiff_t stride;
} column;

static inline column plain_column(TYPED(bh_column) given) {
    return (column){(const char *)given.data, plain_stride(given.stride, sizeof(real))};
}

static inline real value_at(column values, size_t row) {
    real value;
    memcpy(&value, values.data + (ptrdiff_t)row * values.stride, sizeof value);
    return value;
}

/* Outputs need no alignment either. A null column takes nothing. */
static inline void put_real(real *values, size_t row, real value) {
    if (values)
        memcpy((char *)values + row * sizeof value, &value, sizeof value);
}

enum { X, Y, RADIUS };                       /* the columns of points, circles and a mesh */
enum { POSE_X, POSE_Y, POSE_COS, POSE_SIN }; /* of poses. Triangles have X and Y per corner */

typedef struct view {
    const char *name;
    size_t count;  /* rows in the columns */
    size_t length; /* rows in the view */
    bool listed, repeat;
    index_column rows; /* if listed */
    column columns[6];
} view;

/* The row of the columns that takes part in a pair. From a list, it may be out of range. */
static inline size_t row_of(const view *from, size_t pair) {
    const size_t position = from->repeat ? 0 : pair;
    if (!from->listed)
        return position;
    const int64_t row = index_at(&from->rows, position, 0);
    return in_range(row, from->count) ? (size_t)row : SIZE_MAX;
}

typedef struct shape_view {
    view rows;
    const TYPED(bh_polygons) *polygons; /* null for triangles */
    bool has_faces;                     /* then the columns are the vertices' X and Y */
    index_column faces;
    size_t vertex_count;
    bool posed;
    view poses;
} shape_view;

/* Reads the triangle in a row. False if a vertex index is out of range. */
static inline bool read_triangle(const shape_view *shapes, size_t row, vertex corners[3]) {
    const column *columns = shapes->rows.columns;
    for (size_t k = 0; k < 3; k++) {
        if (!shapes->has_faces) {
            corners[k] =
                (vertex){value_at(columns[2 * k + X], row), value_at(columns[2 * k + Y], row)};
            continue;
        }
        const int64_t at = index_at(&shapes->faces, row, k);
        if (!in_range(at, shapes->vertex_count))
            return false;
        corners[k] = (vertex){value_at(columns[X], (size_t)at), value_at(columns[Y], (size_t)at)};
    }
    return true;
}

#define check_column TYPED(bhi_check_column)
#define check_points TYPED(bhi_check_points)
#define check_circles TYPED(bhi_check_circles)
#define check_shapes TYPED(bhi_check_shapes)
#define count_pairs TYPED(bhi_count_pairs)
#define check_rows TYPED(bhi_check_rows)
#define check_shape_rows TYPED(bhi_check_shape_rows)

bh_status check_column(TYPED(bh_column) given, size_t count, const char *name, column *checked,
                       bh_error *error);

/* These take constant time: they do not look at the indices in lists and face tables. */
bh_status check_points(const TYPED(bh_points) *points, const char *name, view *checked,
                       bh_error *error);
bh_status check_circles(const TYPED(bh_circles) *circles, view *checked, bh_error *error);
bh_status check_shapes(const TYPED(bh_shapes) *shapes, shape_view *checked, bh_error *error);

/* The length on which the shapes, their poses and the queries (which may be null) agree. */
bh_status count_pairs(const shape_view *shapes, const view *queries, size_t *count,
                      bh_error *error);

/* These do look at every index, and name the first that is out of range. Hit tests notice a bad one
 * as they stage it, and only then come here. */
bh_status check_rows(const view *checked, bh_error *error);
bh_status check_shape_rows(const shape_view *shapes, bh_error *error);

#endif
