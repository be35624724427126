/* Names that have x, lon or the like in them, as stop_lon, POINT_X and decimalLatitude do. */
#ifndef CLI_AFFIXES_H
#define CLI_AFFIXES_H

#include "read/names.h"

extern const char *const x_names[], *const y_names[];

/* Whether a name has a word for longitude or latitude in it. */
bool names_degrees(span name);

/* Whether the names of the columns taken for x and y say that they are the other axes. */
bool names_other_axes(span x, span y);

/* Whether two names differ only in that one has a word for x, and the other that for y. */
bool has_affixed_pair(const cells *names);

/* Gives the columns of x and y in such a row. Fails if there are several pairs. */
bool find_affixed_pair(const cells *names, place header, const char *advice, size_t xy[2]);

#endif
