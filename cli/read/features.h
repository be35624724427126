/* The features of a GeoJSON text. Jansson parses them one at a time, so that each has a line and a
 * column for messages, and no tree of the whole file is ever built. */
#ifndef CLI_FEATURES_H
#define CLI_FEATURES_H

#include <jansson.h>

#include "base/number.h"
#include "read/input.h"

enum { MAX_GEOJSON_MIB = 2000 };

/* A geometry on its own is a feature without properties. */
typedef struct feature {
    place where;
    precision precision;
    const json_t *json;    /* for text */
    const json_t *numbers; /* the same, for read_json_number */
} feature;

typedef bool feature_visitor(void *context, const feature *f);

/* Takes a FeatureCollection, a Feature, a geometry, an array of those, or several in a row. */
bool visit_features(input *in, precision to, feature_visitor *visit, void *context);

/* The names of all properties in the order met, after "id" if that is a member of features. */
bool list_properties(input *in, cells *names);

/* Null for JSON's null too. */
const json_t *geometry_of(const json_t *json);
const json_t *property_of(const json_t *json, span name);

/* The "type" member, or an empty text. */
span type_of(const json_t *json);

bool read_json_number(const feature *f, const json_t *value, double *out);

/* x, y, and z or else NaN. */
bool read_position(const feature *f, const json_t *position, double xyz[3]);

/* A string as it is, null as nothing, and all else as JSON. */
void add_json_cell(cells *to, const json_t *value);

#endif
