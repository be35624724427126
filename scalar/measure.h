/* Rounded directions and distances that square nothing large or small, so they keep their accuracy
 * at any exponent. They avoid hypot(), whose last bit differs between C libraries. */
#ifndef SCALAR_MEASURE_H
#define SCALAR_MEASURE_H

#include "scalar/exact/point.h"

/* Differences of quartered points cannot overflow, nor can sums of two such differences. */
static inline point quarter(point p) { return (point){p.x / 4, p.y / 4}; }
static inline point from_to(point a, point b) { return (point){b.x - a.x, b.y - a.y}; }

static inline double dot_product(point a, point b) { return a.x * b.x + a.y * b.y; }
static inline double cross_product(point a, point b) { return a.x * b.y - a.y * b.x; }

typedef struct segment {
    point start, end;
} segment;

/* Rounding errors grow with a point's offset from the start of a segment. This starts from the end
 * that is roughly nearer to p, so that a far vertex costs no accuracy. */
static inline segment from_nearer_end(point a, point b, point p) {
    const bool swap = fabs(p.x - b.x) + fabs(p.y - b.y) < fabs(p.x - a.x) + fabs(p.y - a.y);
    return swap ? (segment){b, a} : (segment){a, b};
}

/* The unit vector from a to b, which differ. It is within 2.25 * DBL_EPSILON of the true one. */
static inline point direction(point a, point b) {
    point step = from_to(a, b);
    if (!is_finite(step))
        step = from_to(quarter(a), quarter(b));
    const double longer = greater(fabs(step.x), fabs(step.y));
    const double x = step.x / longer, y = step.y / longer, length = sqrt(x * x + y * y);
    return (point){x / length, y / length};
}

/* The component of p - a along a unit vector. */
static inline double offset_along(point a, point unit, point p) {
    const double offset = (p.x - a.x) * unit.x + (p.y - a.y) * unit.y;
    if (isfinite(offset))
        return offset;
    const point step = from_to(quarter(a), quarter(p));
    return 4 * (step.x * unit.x + step.y * unit.y);
}

static inline double distance_between(point a, point b) {
    return same_point(a, b) ? 0 : offset_along(a, direction(a, b), b);
}

/* The unit normal on one side of the edge from a to b: 1 is the left, -1 the right. */
static inline point normal_on_side(point a, point b, int side) {
    const point along = direction(a, b);
    return side > 0 ? (point){0 - along.y, along.x} : (point){along.y, 0 - along.x};
}

/* Where the segment comes nearest to p, from 0 at a to 1 at b. */
static inline double fraction_along(point a, point b, point p) {
    if (same_point(a, b))
        return 0;
    const point along = direction(a, b);
    const double length = offset_along(a, along, b), offset = offset_along(a, along, p);
    if (isinf(length))
        return fraction_along(quarter(a), quarter(b), quarter(p));
    return lesser(greater(offset / length, 0), 1);
}

#endif
