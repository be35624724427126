/* The lines of one polygon's sides, about a shared origin: a separation costs two operations. */
#ifndef KERNELS_SIDE_LINES_H
#define KERNELS_SIDE_LINES_H

#include "kernels/wide_polygon.h"

typedef struct side_line {
    vertex normal;
    real at_origin;
    real tag; /* the side's number, for with_tag */
} side_line;

typedef struct side_lines {
    vertex origin; /* the middle of the box */
    size_t count;
    side_line lines[MAX_SIDES + 6]; /* with room for those that bracket.h adds */
} side_lines;

/* A separation is off by under 9u of the distance from the origin to the point, plus as much of
 * that to the side's start: COMPONENT_ERROR for each, and one more sum. */
#define LINE_ERROR (5 * REAL_EPSILON)

static inline void add_line(side_lines *sides, vertex through, vertex normal) {
    const real at_origin =
        (sides->origin.x - through.x) * normal.x + (sides->origin.y - through.y) * normal.y;
    sides->lines[sides->count] = (side_line){normal, at_origin, make_tag(sides->count)};
    sides->count++;
}

static void make_side_lines(const polygon *target, side_lines *out) {
    const vertex min = target->min, max = target->max;
    out->origin = (vertex){min.x / 2 + max.x / 2, min.y / 2 + max.y / 2};
    out->count = 0;
    for (const convex_side *side = target->sides; out->count < target->side_count; side++)
        add_line(out, side->start, (vertex){side->along.y, -side->along.x});
}

static inline wide2 from_origin(const side_lines *sides, const tile *in, size_t row) {
    return sub2(load2(in->x + row, in->y + row), splat2(sides->origin.x, sides->origin.y));
}

static inline wide separation_from(const side_line *line, wide2 offset) {
    return mul_add(offset.x, splat(line->normal.x),
                   mul_add(offset.y, splat(line->normal.y), splat(line->at_origin)));
}

#endif
