/* Seeded inputs that are hard for floating point: on edges, an ulp off them, grazing, flat, far
 * from the origin, subnormal, huge.
 *
 * A seed gives the same bits everywhere. So this code uses only correctly rounded operations, and
 * never draws twice in one expression, whose order C leaves open. */
#ifndef BULKHIT_SELFCHECK_HARD_H
#define BULKHIT_SELFCHECK_HARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Numbers --------------------------------------------------------------------------------- */

typedef struct hard_source {
    uint64_t state; /* any seed */
    int bits;       /* 32 or 64: shapes and queries are doubles that this precision can hold */
} hard_source;

uint64_t hard_word(hard_source *source);
size_t hard_below(hard_source *source, size_t limit);
bool hard_one_in(hard_source *source, size_t odds);
int hard_integer(hard_source *source, int least, int most);
double hard_uniform(hard_source *source, double least, double most);

/* Of either sign, and as likely to be in any one binade as in another, from about 1 to the last
 * digit of 1 and a little below. */
double hard_small(hard_source *source);

/* Any finite number of the precision, all exponents alike. */
double hard_wild(hard_source *source);

/* NaN, an infinity, a zero, -1, or an end of the finite range. */
double hard_special(hard_source *source);

/* The significant bits of the precision, and the exponents of its least and greatest numbers. */
int hard_digits(const hard_source *source);
int hard_min_exponent(const hard_source *source);
int hard_max_exponent(const hard_source *source);

/* The nearest finite number of the precision, and the one that is `ulps` steps above that. */
double hard_round(const hard_source *source, double value);
double hard_step(const hard_source *source, double value, int ulps);

/* Half the time the rounded value, and otherwise a close neighbour of it. */
double hard_jitter(hard_source *source, double value);

/* ---- Shapes ---------------------------------------------------------------------------------- */

enum { HARD_MAX_VERTICES = 48, HARD_MAX_RINGS = 4 };

typedef struct hard_shape {
    size_t vertex_count, ring_count;
    size_t ring_offsets[HARD_MAX_RINGS + 1];
    double x[HARD_MAX_VERTICES], y[HARD_MAX_VERTICES];
} hard_shape;

typedef enum hard_family {
    HARD_TRIANGLES,
    HARD_CONVEX,  /* before rounding, which dents some */
    HARD_POLYGONS /* anything: convex, dented, self-crossing, holed, in parts, empty */
} hard_family;

/* Where shapes of about unit size go. */
typedef struct hard_frame {
    double spread; /* first, each shape moves by up to this */
    double grid;   /* unless 0, coordinates are multiplied by it and rounded to integers */
    double scale_x, scale_y, offset_x, offset_y;
    size_t wild_odds; /* unless 0, one coordinate in this many is any finite number */
} hard_frame;

/* A `moderate` frame keeps far from overflow and underflow, as real data does. */
hard_frame hard_draw_frame(hard_source *source, bool moderate);

void hard_draw_shape(hard_source *source, hard_family family, const hard_frame *frame,
                     hard_shape *shape);

/* Moves vertices by an ulp or so, so that a query that was hard for the shape stays hard. */
void hard_vary_shape(hard_source *source, hard_shape *shape);

/* ---- Queries --------------------------------------------------------------------------------- */

typedef struct hard_query {
    double x, y, radius;
} hard_query;

hard_query hard_draw_point(hard_source *source, const hard_shape *shape);
hard_query hard_draw_circle(hard_source *source, const hard_shape *shape);

typedef struct hard_cast {
    double x, y, end_x, end_y, radius;
} hard_cast;

/* Through vertices, along edges, from and to the outline, grazing, very long, or of no length.
 * Unless `ray` is set, most have a radius. */
hard_cast hard_draw_cast(hard_source *source, const hard_shape *shape, bool ray);

/* A unit vector, but for rounding. */
void hard_draw_direction(hard_source *source, double *x, double *y);

/* ---- Poses, and pairs of shapes -------------------------------------------------------------- */

enum { POSE_COS, POSE_SIN, POSE_X, POSE_Y };

/* It moves by up to twice `size`. Some are quarter turns or do not move, and so keep a query
 * exactly as hard as it was. */
void hard_draw_pose(hard_source *source, double size, double pose[4]);

typedef struct hard_body {
    hard_shape shape;
    double radius, pose[4];
    uint8_t fill; /* A bh_fill. */
} hard_body;

typedef struct hard_pairing {
    hard_family families[2];
    bool discs; /* Every shape is a point, before its radius. */
    bool round, posed, moderate;
} hard_pairing;

/* Two shapes that share a vertex or an edge, are an ulp from that, are nested or the same, or have
 * radii that just span their gap. */
void hard_draw_pair(hard_source *source, const hard_pairing *how, hard_body pair[2]);

#endif
