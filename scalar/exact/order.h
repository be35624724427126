/* Comparing two numbers. */
#ifndef SCALAR_EXACT_ORDER_H
#define SCALAR_EXACT_ORDER_H

#include <stddef.h>

/* The sign of a - b. */
static inline int compare(double a, double b) { return (a > b) - (a < b); }

/* Unlike fmin and fmax, these are one instruction. With NaN they give b. */
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }

static inline size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

#endif
