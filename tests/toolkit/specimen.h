/* One shape, as both the toolkit and the oracle take it, and all the toolkit's answers about it. */
#ifndef BULKHIT_TESTS_TOOLKIT_SPECIMEN_H
#define BULKHIT_TESTS_TOOLKIT_SPECIMEN_H

#include "support/suite.h"

typedef struct specimen {
    hard_shape shape; /* without the vertices that only close a ring */
    bool holes[HARD_MAX_RINGS];
    bh_shapes view;

    real x[HARD_MAX_VERTICES], y[HARD_MAX_VERTICES], pose[4];
    bh_mesh mesh;
    bh_polygons *polygons;
    bh_poses poses;
} specimen;

/* `roles` has a letter for each ring: s for a shell, h for a hole. Null makes a triangle. */
specimen *new_specimen(const hard_shape *shape, const char *roles);
specimen *new_ring(size_t count, const double *xy);
specimen *draw_specimen(hard_source *source, bool moderate);
void pose_specimen(specimen *s, double cos, double sin, double x, double y);
void free_specimen(specimen *s);

#define RING(...) new_ring(LENGTH(((double[]){__VA_ARGS__})) / 2, (double[]){__VA_ARGS__})

void append_ring(hard_shape *shape, size_t count, const double *xy);
size_t ring_of(const hard_shape *shape, size_t vertex);
size_t next_vertex(const hard_shape *shape, size_t vertex);

/* Whatever the library leaves unwritten in these is a pattern that no test expects. */
typedef struct description {
    uint8_t kind, coincident;
    int8_t winding;
    int64_t vertex_count;
    real area, center_x, center_y, radius, mass, inertia, min_x, min_y, max_x, max_y;
} description;

typedef struct reach {
    real radius, axis_x, axis_y;
    int64_t closest_vertex;
} reach;

typedef struct projection {
    real min, max, x, y, ax, ay, bx, by;
    int64_t vertex, edge;
} projection;

enum { MAX_ENTRIES = 4 * HARD_MAX_VERTICES };

typedef struct vertices {
    size_t count;
    int64_t row[MAX_ENTRIES], ring[MAX_ENTRIES];
    real x[MAX_ENTRIES], y[MAX_ENTRIES], normal_x[MAX_ENTRIES], normal_y[MAX_ENTRIES];
} vertices;

/* Each of these is for a view of one row, but the list, which is filled `step` entries a call. */
description describe(const bh_shapes *shape, real density);
reach reach_from(const bh_shapes *shape, double x, double y);
projection project(const bh_shapes *shape, double x, double y);
vertices list_vertices(const bh_shapes *shapes, size_t step);

/* Within `slack` of the truth, or what a truth that is out of range rounds to. */
static inline bool is_near(real got, double truth, double slack) {
    return got == (real)truth || fabs(got - truth) <= slack + 2 * (double)REAL_TRUE_MIN ||
           (isinf(got) && fabs(truth) + slack >= REAL_MAX && (got > 0) == (truth > 0));
}

#define assert_near(got, truth, slack)                                                             \
    cr_assert(is_near(got, truth, slack), #got " is %.17g, not %.17g", (double)(got),              \
              (double)(truth))

static inline bool is_the_nan(real value) {
    const real nan = (real)NAN;
    return memcmp((const char *)&value, (const char *)&nan, sizeof value) == 0;
}

#endif
