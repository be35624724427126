#include "units.h"

#include <inttypes.h>

/* The wider of the gaps in x and in y. It is not positive if the boxes meet. */
static double gap_between(box a, box b) {
    return fmax(fmax(a.min_x - b.max_x, b.min_x - a.max_x),
                fmax(a.min_y - b.max_y, b.min_y - a.max_y));
}

box box_of_shapes(const shape_set *shapes, size_t first, size_t end) {
    box b = empty_box();
    for (int32_t i = first_corner(shapes, first), stop = first_corner(shapes, end); i < stop; i++) {
        vertex v = corner_at(shapes, i);
        b = (box){v.x < b.min_x ? v.x : b.min_x, v.y < b.min_y ? v.y : b.min_y,
                  v.x > b.max_x ? v.x : b.max_x, v.y > b.max_y ? v.y : b.max_y};
    }
    return b;
}

/* Longitudes may run from 0 to 360, and real outlines overshoot the poles by a rounding. */
bool fits_degrees(box b) {
    return b.min_x >= -360.001 && b.max_x <= 360.001 && b.min_y >= -90.001 && b.max_y <= 90.001;
}

static bool has_position(const query_block *block, size_t i) {
    return !isnan(block->x[i]) && !isnan(block->y[i]);
}

static box box_of_start(const query_block *block, size_t i) {
    return (box){block->x[i], block->y[i], block->x[i], block->y[i]};
}

size_t first_position(const query_block *block) {
    size_t i = 0;
    while (i < block->count && !has_position(block, i))
        i++;
    return i;
}

bool block_fits_degrees(const query_block *block) {
    size_t placed = 0, fitting = 0;
    for (size_t i = 0; i < block->count; i++) {
        placed += has_position(block, i);
        fitting += fits_degrees(box_of_start(block, i));
    }
    return 2 * fitting >= placed;
}

/* The less speaks for degrees, the more absurd a distance must be in them. A limit on a search is
 * often generous, so there one format is not enough. */
static double longest_in_degrees(evidence degrees, query_kind kind) {
    if (degrees == SURELY_DEGREES)
        return 5;
    if (degrees == BOTH_FORMATS_SAY || (degrees == ONE_FORMAT_SAYS && kind != NEAREST_QUERIES))
        return 360;
    return INFINITY;
}

void warn_of_lengths(evidence degrees, const input *queries, query_kind kind,
                     const query_block *block, double option, bool radii_are_projected) {
    static const char advice[] =
        "to measure in metres, name a projection with --crs, such as the area's UTM zone; "
        "--crs none takes the numbers as they are";
    double longest = option;
    for (size_t i = 0; kind != POINT_QUERIES && i < block->count; i++)
        if (block->radius[i] > longest && isfinite(block->radius[i]))
            longest = block->radius[i];
    if (degrees >= BOTH_FORMATS_SAY &&
        (queries->radius_metres > 0 || (radii_are_projected && longest > option)))
        warn_at(whole_file(queries),
                "the %s seems to be a length, but is taken in degrees, as the "
                "coordinates are; %s",
                radius_noun(kind), advice);
    else if (longest > longest_in_degrees(degrees, kind))
        warn_at(whole_file(queries),
                "the coordinates look like degrees, so a distance of %g is in degrees too; %s",
                longest, advice);
}

void warn_of_wrapping(const char *file, box shapes) {
    warn_at((place){.file = file},
            "some longitudes miss because they are not wrapped: those of the shapes run from %g to "
            "%g; count both from -180 to 180, or both from 0 to 360",
            shapes.min_x, shapes.max_x);
}

void warn_of_date_line(place file, uint64_t first_point) {
    warn_at(file,
            "point %" PRIu64 ", and perhaps later ones, may have a nearer shape across the date "
            "line, which the search does not cross; clip the shapes to that area, and name a "
            "projection for it with --crs, such as EPSG:3832",
            first_point);
}

void merge_surveys(survey *into, const survey *other) {
    if (other->count && (!into->count || other->gap < into->gap))
        into->gap = other->gap;
    into->count += other->count;
    into->swapped += other->swapped;
    into->beyond_degrees |= other->beyond_degrees;
    into->unlimited |= other->unlimited;
}

void survey_box(survey *seen, box shapes, box other, double radius) {
    box swapped = {other.min_y, other.min_x, other.max_y, other.max_x};
    merge_surveys(seen, &(survey){.count = 1,
                                  .swapped = gap_between(swapped, shapes) <= 0,
                                  .gap = gap_between(other, shapes) - (isinf(radius) ? 0 : radius),
                                  .beyond_degrees = !fits_degrees(other),
                                  .unlimited = isinf(radius)});
}

void survey_block(survey *seen, box shapes, const query_block *block, query_kind kind,
                  double slack) {
    for (size_t i = 0; i < block->count && !has_touched(seen); i++) {
        box b = box_of_start(block, i);
        if (kind == CAST_QUERIES)
            b = (box){fmin(b.min_x, block->end_x[i]), fmin(b.min_y, block->end_y[i]),
                      fmax(b.max_x, block->end_x[i]), fmax(b.max_y, block->end_y[i])};
        if (has_position(block, i))
            survey_box(seen, shapes, b,
                       slack + (kind == POINT_QUERIES ? 0 : fmax(block->radius[i], 0)));
    }
}

void warn_if_far(const survey *seen, box shapes, survey_context about) {
    double size = size_of(shapes);
    if (!seen->count || has_touched(seen) || size < 0)
        return;
    /* Queries may well all miss. They are suspect only if they are far off, or a cause is plain. */
    bool swapped =
        2 * seen->swapped > seen->count && (about.shapes_are_degrees || seen->gap > size);
    bool shapes_are_projected = gap_between(shapes, (box){0}) + size > 10 * 360;
    bool unlike = about.queries_may_be_degrees && !seen->beyond_degrees && shapes_are_projected;
    if (swapped || unlike || (seen->gap > 10 * size && !seen->unlimited))
        warn_at((place){.file = about.file},
                "no %s falls near any shape, whose x runs from %g to %g and y from %g to %g; %s",
                about.noun, shapes.min_x, shapes.max_x, shapes.min_y, shapes.max_y,
                swapped ? "they would with x and y swapped (x is the longitude, or east)"
                        : "if the files are in different coordinate systems, and one states none, "
                          "name it with --assume-crs");
}
