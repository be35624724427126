/* The contract, restated in GMP rationals. It shares no code with the library.
 *
 * Everything takes doubles, which hold every float too. Call it from one thread only. */
#ifndef BULKHIT_ORACLE_H
#define BULKHIT_ORACLE_H

#include <bulkhit.h>

/* A triangle or a polygon. Ring k is the vertices from ring_offsets[k] to ring_offsets[k + 1], and
 * the first offset is 0. Without offsets, all the vertices are one ring. */
typedef struct oracle_shape {
    size_t vertex_count;
    const double *x, *y;
    size_t ring_count;
    const size_t *ring_offsets;
    uint8_t fill;            /* A bh_fill. */
    const bool *starts_part; /* For each ring. Without these, all the rings are one part. */
} oracle_shape;

typedef struct oracle_circle {
    double x, y, radius;
} oracle_circle;

typedef struct oracle_contact {
    double depth, normal_x, normal_y, x, y;
} oracle_contact;

typedef struct oracle_cast {
    double x, y, end_x, end_y, radius;
} oracle_cast;

typedef struct oracle_impact {
    double fraction, normal_x, normal_y, x, y;
    size_t edge; /* The vertex at which the edge starts: see oracle_edge_start. */
} oracle_impact;

/* ---- Exact answers --------------------------------------------------------------------------- */

/* The sign of (b - a) x (c - a), for finite points: 1 is counter-clockwise. */
int oracle_orientation(double ax, double ay, double bx, double by, double cx, double cy);

bh_kind oracle_kind(const oracle_shape *shape);

/* False for an empty shape, and for NaN or infinity anywhere. */
bool oracle_contains(const oracle_shape *shape, double x, double y, bh_boundary boundary);

/* Likewise, and false for a negative radius. Any margin is already part of the radius. */
bool oracle_collides(const oracle_shape *shape, oracle_circle circle, bh_boundary boundary);

/* Likewise, for a circle anywhere on its way. */
bool oracle_cast_hits(const oracle_shape *shape, oracle_cast cast, bh_boundary boundary);

/* Whether two shapes come within a radius of each other. False if either is empty or not finite. */
bool oracle_overlaps(const oracle_shape *a, const oracle_shape *b, double radius);

/* The vertex at which a polygon's edge starts. The library numbers the edges without the vertices
 * that only close a ring. If there is no such edge, there is no such vertex. */
size_t oracle_edge_start(const oracle_shape *polygon, int64_t edge);

/* The distance from a finite point to the outline of a valid shape that has vertices, negative
 * inside. It is within one ulp of the truth, or infinite past the range of double. */
double oracle_distance(const oracle_shape *shape, double x, double y);

/* The sign of the distance from a point to the outline of `a`, less that to the outline of `b`. */
int oracle_compare_distances(const oracle_shape *a, const oracle_shape *b, double x, double y);

/* The greatest distance between two vertices, rounded. Past 64 vertices it is taken over a sample,
 * so it may be a little short, which only tightens the bounds that rest on it. */
double oracle_diameter(const oracle_shape *shape);

/* ---- Judges of real outputs ------------------------------------------------------------------
 *
 * Each returns null if the output keeps the contract, and otherwise the promise that it breaks.
 * `bits` is 32 or 64. */

double oracle_epsilon(int bits);

/* 16 machine epsilons of `scale`, or infinity at a scale where the contract promises no bound. */
double oracle_bound(int bits, double scale);

/* `circle` has its own radius, without the margin. */
const char *oracle_judge_contact(int bits, const oracle_shape *shape, oracle_circle circle,
                                 oracle_contact contact);

/* The impact of a cast that hits. */
const char *oracle_judge_impact(int bits, const oracle_shape *shape, oracle_cast cast,
                                bh_boundary boundary, oracle_impact impact);

/* The depth and the normal of two shapes that overlap, by their convex hulls in world space.
 * `radius` is the sum of their radii, and `pose_size` is what their poses add to the bound's size.
 */
const char *oracle_judge_penetration(int bits, const oracle_shape *shape, const oracle_shape *query,
                                     double radius, double pose_size, oracle_contact found);

/* The weights of a point that hit the triangle, or that was snapped to it. */
const char *oracle_judge_weights(int bits, const oracle_shape *triangle, double x, double y,
                                 const double weights[3]);

#endif
