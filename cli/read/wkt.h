/* Polygons, points and the lines of casts, in well-known text. */
#ifndef CLI_WKT_H
#define CLI_WKT_H

#include "read/queries.h"
#include "read/shapes.h"

/* Whether the text starts as a geometry of any type does. */
bool looks_like_wkt(span text);

/* The same, for the types that have no area. */
bool is_wkt_point_or_line(span text);

/* The same, for POINT and MULTIPOINT. */
bool is_wkt_point(span text);

/* The same, for LINESTRING and MULTILINESTRING. */
bool is_wkt_line(span text);

/* Sets the coordinates of a query from one point. An empty one leaves them alone. */
bool read_wkt_point(span text, precision to, place where, query *point);

/* Sets the coordinates of a cast from a line of two points. If it is empty or has a NaN, they are
 * all NaN. */
bool read_wkt_cast(span text, precision to, place where, query *cast);

/* Adds the polygons as parts, those of a collection too; the caller ends the shape. Points and
 * lines are skipped. */
bool read_wkt(span text, precision to, place where, shape_set *shapes, bool *has_point_or_line);

#endif
