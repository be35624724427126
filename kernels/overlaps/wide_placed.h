/* Loading placed polygons, one to a lane. */
#ifndef KERNELS_OVERLAPS_WIDE_PLACED_H
#define KERNELS_OVERLAPS_WIDE_PLACED_H

#include "kernels/convex/wide_polygon.h"

typedef struct wide_pose {
    wide2 turn, shift; /* (cos, sin) and (x, y). */
} wide_pose;

static inline wide2 add2(wide2 a, wide2 b) { return (wide2){add(a.x, b.x), add(a.y, b.y)}; }
static inline wide length_of(wide2 a) { return root(dot(a, a)); }

static inline wide2 turned(wide2 turn, wide2 v) {
    return (wide2){sub(mul(turn.x, v.x), mul(turn.y, v.y)),
                   add(mul(turn.y, v.x), mul(turn.x, v.y))};
}

/* The radius is loaded as the last of four reals, so that no load passes the end of the struct. */
enum { RADIUS_RECORD = offsetof(placed_polygon, radius) / sizeof(real) - 3 };

_Static_assert(offsetof(placed_polygon, at) == 0 && offsetof(pose, x) == 2 * sizeof(real) &&
                   offsetof(placed_polygon, radius) % sizeof(real) == 0,
               "a placed polygon is loaded as records of four reals");

ALWAYS_INLINE wide4 load_placed_records(const placed_polygon *const *rows, size_t offset) {
    const real *records[LANES];
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++)
        records[lane] = (const real *)rows[lane];
    return load_records(records, offset);
}

ALWAYS_INLINE wide4 load_polygon_records(const placed_polygon *const *rows, size_t offset) {
    const real *records[LANES];
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++)
        records[lane] = (const real *)rows[lane]->polygon;
    return load_records(records, offset);
}

ALWAYS_INLINE wide_pose load_poses(const placed_polygon *const *rows) {
    const wide4 at = load_placed_records(rows, 0);
    return (wide_pose){at.first, at.second};
}

ALWAYS_INLINE wide load_radii(const placed_polygon *const *rows) {
    return load_placed_records(rows, RADIUS_RECORD).second.y;
}

ALWAYS_INLINE wide_box load_own_boxes(const placed_polygon *const *rows) {
    const wide4 corners = load_polygon_records(rows, 0);
    return (wide_box){corners.first, corners.second};
}

ALWAYS_INLINE wide load_side_counts(const placed_polygon *const *rows) {
    return load_polygon_records(rows, offsetof(polygon, real_side_count) / sizeof(real)).first.x;
}

/* The sides of the lanes' polygons. */
typedef struct side_reader {
    const real *sides[LANES];
    wide counts;
    size_t most; /* The greatest count among the lanes that are wanted. */
    wide_side first;
} side_reader;

/* Prepares to read the lanes' sides. At least one lane must be wanted. */
ALWAYS_INLINE void open_sides(side_reader *reader, const placed_polygon *const *rows, wide counts,
                              mask wanted) {
    UNROLL(16)
    for (size_t lane = 0; lane < LANES; lane++)
        reader->sides[lane] = (const real *)rows[lane]->polygon->sides;
    reader->counts = counts;
    reader->most = (size_t)(int)first_lane(spread_greatest(choose(wanted, counts, splat(0))));
    const wide4 first = load_records(reader->sides, 0);
    reader->first = (wide_side){first.first, first.second};
}

/* A lane whose polygon has too few sides gets its first again, which changes no answer. */
ALWAYS_INLINE wide_side read_side(const side_reader *reader, size_t number) {
    const wide4 side = load_records(reader->sides, 4 * number);
    const mask exists = less(splat((real)(int)number), reader->counts);
    return (wide_side){choose2(exists, side.first, reader->first.start),
                       choose2(exists, side.second, reader->first.along)};
}

#endif
