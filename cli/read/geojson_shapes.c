#include "read/geojson_shapes.h"

#include "read/geojson.h"

typedef struct reader {
    shape_set *shapes;
    property_list properties;
    column_list labels; /* Each is an index into the properties. */
    odd_records odd;
    bool has_point_or_line; /* in the current feature */
} reader;

typedef bool item_reader(reader *r, const feature *f, const json_t *item);

static bool read_each(reader *r, const feature *f, const json_t *array, item_reader *read_item) {
    if (!json_is_array(array))
        return FAIL_AT(f->where, "this feature's coordinates are missing, or not nested as deep as "
                                 "its type needs");
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!read_item(r, f, json_array_get(array, i)))
            return false;
    return true;
}

static bool read_corner(reader *r, const feature *f, const json_t *position) {
    double xyz[3];
    if (!read_position(f, position, xyz))
        return false;
    add_corner(r->shapes, (vertex){xyz[0], xyz[1], xyz[2]});
    return true;
}

static bool read_ring(reader *r, const feature *f, const json_t *ring) {
    bool ok = read_each(r, f, ring, read_corner);
    end_closed_ring(r->shapes);
    return ok;
}

static bool read_polygon(reader *r, const feature *f, const json_t *polygon) {
    bool ok = read_each(r, f, polygon, read_ring);
    end_part(r->shapes);
    return ok;
}

static bool read_geometry(reader *r, const feature *f, const json_t *geometry) {
    static const char *const other_types[] = {"Point", "MultiPoint", "LineString",
                                              "MultiLineString", NULL};
    span type = type_of(geometry);
    const json_t *coordinates = json_object_get(geometry, "coordinates");
    if (is_word(type, "Polygon"))
        return read_polygon(r, f, coordinates);
    if (is_word(type, "MultiPolygon"))
        return read_each(r, f, coordinates, read_polygon);
    if (is_word(type, "GeometryCollection"))
        return read_each(r, f, json_object_get(geometry, "geometries"), read_geometry);
    r->has_point_or_line = true;
    return is_one_of(type, other_types) ||
           FAIL_AT(f->where, "\"%.*s\" is not a type of GeoJSON geometry", EXCERPT(type));
}

static bool read_feature(void *context, const feature *f) {
    reader *r = context;
    const json_t *geometry = geometry_of(f->numbers);
    r->has_point_or_line = false;
    if (!geometry)
        count_line(&r->odd.null_shapes, f->where.line);
    else if (!read_geometry(r, f, geometry))
        return false;
    if (r->has_point_or_line)
        count_line(&r->odd.without_area, f->where.line);
    for (size_t i = 0; i < r->labels.count; i++)
        add_json_cell(&r->shapes->labels, property_of(f->json, &r->properties, r->labels.items[i]));
    return end_shape(r->shapes, f->where);
}

static bool find_labels(input *in, const shape_request *request, reader *r) {
    if (request->label_count == 0 && !r->shapes->keeps_columns)
        return true;
    bool has_features;
    return list_properties(in, &r->properties, &has_features) &&
           (!has_features ||
            choose_labels(r->shapes, request, &r->properties.names, whole_file(in), &r->labels));
}

bool read_geojson_shapes(input *in, const shape_request *request, shape_set *shapes) {
    reader r = {.shapes = shapes};
    bool ok =
        find_labels(in, request, &r) && visit_features(in, request->precision, read_feature, &r);
    free_cells(&r.properties.names);
    free(r.labels.items);
    return ok && report_odd_records(shapes, in, "feature", &r.odd);
}
