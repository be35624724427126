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

/* v += factor * (x, y) */
void vector_add_scaled(vector *v, const mpq_t factor, double x, double y);

/* The square root of `square`, to within one ulp. */
double rational_root(const mpq_t square);

double vector_length(const vector *v);

/* oracle_distance, for a point that no double need hold. */
double rational_distance(const oracle_shape *shape, const vector *point);

/* Whether the pair has a contact at all: a finite shape with vertices, and a proper circle. */
bool pair_is_valid(const oracle_shape *shape, oracle_circle circle);

#endif
