/* Warnings for two files whose numbers cannot mean the same, as metres and degrees do not. */
#ifndef CLI_UNITS_H
#define CLI_UNITS_H

#include "read/queries.h"
#include "read/shapes.h"
#include "write/canvas.h"

static inline double size_of(box b) { return fmax(b.max_x - b.min_x, b.max_y - b.min_y); }

static inline const char *radius_noun(query_kind kind) {
    return kind == NEAREST_QUERIES ? "maximum distance" : "radius";
}

/* That of the shapes from `first` to before `end`. */
box box_of_shapes(const shape_set *shapes, size_t first, size_t end);

/* Whether it is within the range of longitudes and latitudes. */
bool fits_degrees(box b);

/* Whether most of the positions are, so that a few fill values decide nothing. */
bool block_fits_degrees(const query_block *block);

/* The first row that has a position, or else the count. */
size_t first_position(const query_block *block);

/* How much speaks for the coordinates being degrees. Games write GeoJSON too. */
typedef enum evidence { NOT_DEGREES, ONE_FORMAT_SAYS, BOTH_FORMATS_SAY, SURELY_DEGREES } evidence;

/* Warns if the block's radii, or a distance that an option gives, cannot be in degrees. Radii that
 * come from a projected file are lengths. */
void warn_of_lengths(evidence degrees, const input *queries, query_kind kind,
                     const query_block *block, double option, bool radii_are_projected);

/* Whether a longitude lies past the shapes, and would not if it were counted the other way round.
 */
static inline bool needs_wrapping(box shapes, double x) {
    return (x > 180 && x <= 360 && x > shapes.max_x && x - 360 > shapes.min_x) ||
           (x < 0 && x >= -180 && x < shapes.min_x && x + 360 < shapes.max_x);
}

/* Whether the shapes' box is nearer than this distance by the other way round the globe. */
static inline bool is_nearer_round_globe(box shapes, double x, double distance) {
    return !needs_wrapping(shapes, x) && 360 - fmax(shapes.max_x - x, x - shapes.min_x) < distance;
}

void warn_of_wrapping(const char *file, box shapes);
void warn_of_date_line(place file, uint64_t first_point);

/* Where the queries lie, until one touches the shapes' box. Zeroed, it has seen none. */
typedef struct survey {
    uint64_t count;
    uint64_t swapped; /* So many would lie in the box with x and y exchanged. */
    double gap;       /* the least from any query to the box */
    bool beyond_degrees, unlimited;
} survey;

static inline bool has_touched(const survey *seen) { return seen->count && seen->gap <= 0; }

void survey_box(survey *seen, box shapes, box other, double radius);
void survey_block(survey *seen, box shapes, const query_block *block, query_kind kind,
                  double slack);
void merge_surveys(survey *into, const survey *other);

typedef struct survey_context {
    const char *file, *noun;
    bool queries_may_be_degrees, shapes_are_degrees;
} survey_context;

void warn_if_far(const survey *seen, box shapes, survey_context about);

#endif
