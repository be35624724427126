/* What the oracle's exact answers and its judges share. */
#ifndef BULKHIT_ORACLE_RATIONAL_H
#define BULKHIT_ORACLE_RATIONAL_H

#include "oracle.h"

#include <gmp.h>

typedef struct vector {
    mpq_t x, y;
} vector;

void vector_init(vector *v, double x, double y);
void vector_clear(vector *v);

void subtract(vector *out, const vector *a, const vector *b);
void dot(mpq_t out, const vector *a, const vector *b);
void cross(mpq_t out, const vector *a, const vector *b);

/* v += factor * (x, y) */
void vector_add_scaled(vector *v, const mpq_t factor, double x, double y);

/* The square root of `square`, to within one ulp. */
double rational_root(const mpq_t square);

double vector_length(const vector *v);

typedef struct segment {
    double ax, ay, bx, by;
} segment;

/* The edge that starts at vertex k. `ring` starts at 0, and follows k as it rises. */
segment edge_at(const oracle_shape *shape, size_t k, size_t *ring);

/* Whether the edge's box is more than `distance` from (x, y) along an axis, in rounded numbers. */
bool box_is_beyond(segment s, double x, double y, double distance);

/* The vector from the query to the nearest point of the edge. */
void gap_to_edge(vector *gap, segment s, const vector *query);

/* The length of that vector, to within one ulp. */
double distance_to_edge(segment s, const vector *query);

/* The square of the distance from the query to the outline. */
void squared_distance(mpq_t least, const oracle_shape *shape, const vector *query);

/* Whether the point is in the solid, with ties broken as under the half-open rule. */
bool rational_inside(const oracle_shape *shape, const vector *point);

/* The open rule. */
bool rational_strictly_inside(const oracle_shape *shape, const vector *point);

/* oracle_distance, for a point that no double need hold. */
double rational_distance(const oracle_shape *shape, const vector *point);

/* Whether the pair has a contact at all: a finite shape with vertices, and a proper circle. */
bool pair_is_valid(const oracle_shape *shape, oracle_circle circle);

#endif
