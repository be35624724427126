#include "gdal/features.h"

#include "gdal/layer.h"
#include "gdal/transform.h"
#include "read/affixes.h"
#include "read/coordinates.h"
#include "read/wkb.h"

typedef struct reader {
    input *in;
    layer layer;
    bool has_geometry;
    cells names;      /* The layer's key comes first, if it has a name and is no field. */
    size_t key_count; /* 0 or 1 */

    OGRFeatureH feature;
    uint64_t count, expected; /* The second is 0 if it is unknown. */
    place where;
    buffer wkb;
    cells scratch;
    bool has_latin_1;
} reader;

/* GDAL passes text on as it is if it does not know the encoding, as without a .cpg file. */
static void add_text_cell(reader *r, cells *to, const char *text) {
    char *recoded =
        gdal.CPLIsUTF8(text, -1) ? NULL : gdal.CPLRecode(text, CPL_ENC_ISO8859_1, CPL_ENC_UTF8);
    r->has_latin_1 |= recoded != NULL;
    add_cell(to, span_of(recoded ? recoded : text));
    gdal.VSIFree(recoded);
}

static void list_names(reader *r) {
    clear_cells(&r->names);
    OGRFeatureDefnH definition = gdal.OGR_L_GetLayerDefn(r->layer.handle);
    const char *key = gdal.OGR_L_GetFIDColumn(r->layer.handle);
    r->key_count = *key && gdal.OGR_FD_GetFieldIndex(definition, key) < 0;
    if (r->key_count)
        add_cell(&r->names, span_of(key));
    for (int i = 0; i < gdal.OGR_FD_GetFieldCount(definition); i++)
        add_text_cell(r, &r->names,
                      gdal.OGR_Fld_GetNameRef(gdal.OGR_FD_GetFieldDefn(definition, i)));
}

static void list_files(reader *r) {
    char **paths = gdal.GDALGetFileList(r->layer.dataset);
    for (char **path = paths; path && *path; path++)
        add_cell(&r->in->files, (span){*path, strlen(*path) + 1});
    gdal.CSLDestroy(paths);
}

/* GDAL sees no header in a sheet whose cells are all text. A row without a number is one. */
static bool recover_header(reader *r, layer_choice choice) {
    if (r->has_geometry || !is_word(cell(&r->names, 0), "Field1"))
        return true;
    OGRFeatureH row = gdal.OGR_L_GetNextFeature(r->layer.handle);
    bool is_header = row != NULL;
    for (size_t i = 0; is_header && i < cell_count(&r->names); i++)
        is_header = !is_number(span_of(gdal.OGR_F_GetFieldAsString(row, (int)i)));
    gdal.OGR_F_Destroy(row);
    if (!is_header)
        return true;
    char *option = format_text("OGR_%s_HEADERS", driver_of(r->layer.dataset).data);
    close_layer(&r->layer);
    gdal.CPLSetConfigOption(option, "FORCE");
    bool ok = open_layer(r->in, choice, &r->layer);
    if (ok)
        list_names(r);
    gdal.CPLSetConfigOption(option, NULL);
    free(option);
    return ok;
}

/* Close the reader even if this fails. */
static bool open_reader(reader *r, input *in, layer_choice choice) {
    *r = (reader){.in = in, .where = whole_file(in)};
    if (!open_layer(in, choice, &r->layer))
        return false;
    list_names(r);
    r->has_geometry = gdal.OGR_L_GetGeomType(r->layer.handle) != wkbNone;
    if (!recover_header(r, choice))
        return false;
    list_files(r);
    if (cell_count(&r->names) == 0 && is_word(driver_of(r->layer.dataset), "ESRI Shapefile"))
        warn_at(whole_file(in),
                "it has no columns, since %s.dbf is missing or empty; that file "
                "belongs beside the .shp",
                gdal.OGR_L_GetName(r->layer.handle));
    in->crs = system_text(gdal.OGR_L_GetSpatialRef(r->layer.handle));
    in->suggests_degrees = !in->crs && is_word(driver_of(r->layer.dataset), "TopoJSON");
    GIntBig expected = gdal.OGR_L_GetFeatureCount(r->layer.handle, false);
    r->expected = expected > 0 ? (uint64_t)expected : 0;
    gdal.OGR_L_ResetReading(r->layer.handle);
    const char *problem = take_gdal_error(NULL);
    return !problem || FAIL_AT(whole_file(in), "cannot read: %s", problem);
}

static void close_reader(reader *r) {
    gdal.OGR_F_Destroy(r->feature);
    close_layer(&r->layer);
    take_gdal_error(NULL);
    pass_on_gdal_warning(whole_file(r->in));
    if (r->has_latin_1)
        warn_at(whole_file(r->in), "text that is not UTF-8 was taken for Latin-1; a shapefile "
                                   "names its encoding in a .cpg file");
    free_cells(&r->names);
    free_cells(&r->scratch);
    free(r->wkb.items);
}

/* False at the end, and on a failure, which sets the input's `failed`. */
static bool next_feature(reader *r) {
    input *in = r->in;
    gdal.OGR_F_Destroy(r->feature);
    r->feature = gdal.OGR_L_GetNextFeature(r->layer.handle);
    r->where.line = feature_line(r->count);
    r->count += r->feature != NULL;
    if (r->count <= r->expected) /* for the progress bar */
        in->source.consumed = r->count;
    in->size = r->expected;

    /* Other formats may count features that were deleted. */
    bool is_short =
        !r->feature && r->count < r->expected && is_word(driver_of(r->layer.dataset), "FlatGeobuf");
    const char *problem = take_gdal_error(is_short ? "the file is cut off" : NULL);
    in->failed = problem != NULL;
    return problem ? FAIL_AT(r->where, "cannot read: %s", problem) : r->feature != NULL;
}

/* A curved type often holds only straight edges, and then has an exact twin without curves. */
static bool read_geometry(reader *r, geometry_target *to) {
    OGRGeometryH geometry = gdal.OGR_F_GetGeometryRef(r->feature), straight = NULL;
    if (!geometry)
        return true;
    if (gdal.OGR_G_HasCurveGeometry(geometry, false)) {
        if (!gdal.OGR_G_HasCurveGeometry(geometry, true))
            straight = gdal.OGR_G_GetLinearGeometry(geometry, 0, NULL);
        else if (!to->shapes || to->as_polygons || gdal.OGR_G_GetDimension(geometry) == 2)
            return FAIL_AT(r->where, "this geometry has arcs, which cannot be tested exactly; make "
                                     "them straight: ogr2ogr -nlt CONVERT_TO_LINEAR new.gpkg FILE");
    }
    geometry = straight ? straight : geometry;
    size_t size = gdal.OGR_G_WkbSizeEx(geometry);
    OGRErr status = gdal.OGR_G_ExportToIsoWkb(geometry, wkbNDR, (GByte *)RESERVE(r->wkb, size));
    gdal.OGR_G_DestroyGeometry(straight);
    return read_wkb((span){r->wkb.items, status == OGRERR_NONE ? size : 0}, to);
}

/* GDAL writes 2024/01/31 12:00:00, where ISO 8601 has 2024-01-31T12:00:00. */
static void add_date_cell(cells *to, span text) {
    add_cell(to, text);
    for (char *c = to->text.items + to->text.count - text.size; text.size--; c++)
        *c = (char)(*c == '/' ? '-' : *c == ' ' ? 'T' : *c);
}

/* A float has fewer digits when it is shown than its exact value has in double. */
static void add_field_cell(reader *r, size_t column, bool is_shown, cells *to) {
    char digits[NUMBER_ROOM];
    int field = (int)column - (int)r->key_count;
    if (field < 0) {
        add_cell(to, (span){digits, (size_t)(format_integer(digits, gdal.OGR_F_GetFID(r->feature)) -
                                             digits)});
        return;
    }
    OGRFieldDefnH definition = gdal.OGR_F_GetFieldDefnRef(r->feature, field);
    OGRFieldType type = gdal.OGR_Fld_GetType(definition);
    double real = type == OFTReal ? gdal.OGR_F_GetFieldAsDouble(r->feature, field) : NAN;
    if (!gdal.OGR_F_IsFieldSetAndNotNull(r->feature, field))
        add_cell(to, span_of(""));
    else if (is_shown && !isnan(real) && gdal.OGR_Fld_GetSubType(definition) == OFSTFloat32)
        add_cell(to, (span){digits, (size_t)(format_real(digits, real, PRECISION_F32) - digits)});
    else if (type == OFTReal)
        add_real_cell(to, real);
    else if (type == OFTInteger && gdal.OGR_Fld_GetSubType(definition) == OFSTBoolean)
        add_cell(to,
                 span_of(gdal.OGR_F_GetFieldAsDouble(r->feature, field) != 0 ? "true" : "false"));
    else if (type == OFTDate || type == OFTDateTime)
        add_date_cell(to, span_of(gdal.OGR_F_GetFieldAsString(r->feature, field)));
    else
        add_text_cell(r, to, gdal.OGR_F_GetFieldAsString(r->feature, field));
}

/* A number goes by way of its shortest text, so it is read just as in a table. Without a column,
 * the value stays as it is. */
static bool read_number(reader *r, size_t column, precision to, bool may_be_infinite,
                        double *value) {
    if (column == NO_COLUMN)
        return true;
    clear_cells(&r->scratch);
    add_field_cell(r, column, false, &r->scratch);
    span text = trim(cell(&r->scratch, 0));
    number parsed = {.value = may_be_infinite && is_infinity_word(text) ? INFINITY : NAN};
    if (!is_missing(text) &&
        (!parse_number(text, to, &parsed) || parsed.mark == ',' || isinf(parsed.value)))
        return FAIL_AT(r->where, "%.*s is \"%.*s\", which is not a plain decimal number in %s",
                       EXCERPT(cell(&r->names, column)), EXCERPT(text), precision_name(to));
    *value = parsed.value;
    return true;
}

bool read_layer_shapes(input *in, const shape_request *request, shape_set *shapes) {
    enum {
        AREAS = 1 << wkbPolygon | 1 << wkbMultiPolygon | 1 << wkbGeometryCollection,
        LINES = 1 << wkbLineString | 1 << wkbMultiLineString
    };
    layer_choice choice = {request->layer,
                           shapes->are_queries ? "--layer (for OTHERS, --query-layer)" : "--layer",
                           request->as_polygons ? AREAS | LINES : AREAS};
    reader r;
    column_list labels = {0};
    odd_records odd = {0};
    bool ok = open_reader(&r, in, choice) &&
              (r.has_geometry || FAIL_AT(whole_file(in),
                                         "this layer has no geometry; if a column holds the "
                                         "shapes, save it as CSV (if not, %s)",
                                         wrong_file_hint(shapes))) &&
              choose_labels(shapes, request, &r.names, whole_file(in), &labels);
    while (ok && next_feature(&r)) {
        geometry_target to = shape_target(shapes, request, r.where);
        if (!gdal.OGR_F_GetGeometryRef(r.feature))
            count_line(&odd.null_shapes, r.where.line);
        for (size_t i = 0; i < labels.count; i++)
            add_field_cell(&r, labels.items[i], true, &shapes->labels);
        ok = read_geometry(&r, &to) && finish_target_shape(&to, &odd);
    }
    close_reader(&r);
    free(labels.items);
    return ok && !in->failed && report_odd_records(shapes, in, "feature", &odd);
}

/* The coordinates are NO_COLUMN if they come from the geometry. */
typedef struct query_fields {
    size_t coordinates[MOST_COORDINATES], radius, summed;
} query_fields;

static bool find_fields(reader *r, const query_request *request, query_fields *fields) {
    input *in = r->in;
    place file = whole_file(in);
    *fields = (query_fields){.coordinates = {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    if (!r->has_geometry || chooses_coordinates(request)) {
        if (!find_coordinates(&r->names, request, file, fields->coordinates))
            return false;
        /* The layer's system is that of its geometry, and says nothing of its fields. */
        free(in->crs);
        in->crs = NULL;
        in->suggests_degrees = names_degrees(cell(&r->names, fields->coordinates[QUERY_X])) &&
                               names_degrees(cell(&r->names, fields->coordinates[QUERY_Y]));
    }
    if (!find_radius(request, &r->names, file, &fields->radius))
        return false;
    in->radius_metres = metres_in_unit(cell(&r->names, fields->radius));
    return find_summed(request, &r->names, file, &fields->summed);
}

static bool keep_feature(reader *r, query_stream *stream, size_t kept_coordinates) {
    query position = empty_query(stream->request);
    geometry_target to = query_target(&position, stream->request, r->where);
    to.precision = PRECISION_F64; /* The precision does not alter what is kept. */
    if (kept_coordinates && !read_geometry(r, &to))
        return false;
    for (size_t i = 0; i < cell_count(&r->names); i++)
        add_field_cell(r, i, true, &stream->block->kept);
    for (size_t k = 0; k < kept_coordinates; k++)
        add_real_cell(&stream->block->kept, position.coordinates[k]);
    return true;
}

static bool read_query(reader *r, const query_request *request, const query_fields *fields,
                       query *into) {
    geometry_target to = query_target(into, request, r->where);
    if (fields->coordinates[QUERY_X] == NO_COLUMN && !read_geometry(r, &to))
        return false;
    for (size_t k = 0; k < coordinate_count(request); k++)
        if (!read_number(r, fields->coordinates[k], request->precision, false,
                         &into->coordinates[k]))
            return false;
    return read_number(r, fields->radius, request->precision, request->kind == NEAREST_QUERIES,
                       &into->radius) &&
           read_number(r, fields->summed, PRECISION_F64, false, &into->value);
}

bool read_layer_queries(query_stream *stream) {
    const query_request *request = stream->request;
    layer_choice choice = {request->layer, "--query-layer",
                           request->kind == CAST_QUERIES
                               ? 1 << wkbLineString | 1 << wkbMultiLineString
                               : 1 << wkbPoint | 1 << wkbMultiPoint};
    reader r;
    query_fields fields;
    bool ok = open_reader(&r, stream->in, choice) && find_fields(&r, request, &fields);
    bool keeps_position = ok && request->keep && fields.coordinates[QUERY_X] == NO_COLUMN;
    size_t kept_coordinates = keeps_position ? coordinate_count(request) : 0;
    ok = ok && begin_queries(stream, &r.names, keeps_position ? cell_count(&r.names) : NO_COLUMN);
    while (ok && next_feature(&r)) {
        query next = empty_query(request);
        ok = read_query(&r, request, &fields, &next) &&
             (!request->keep || keep_feature(&r, stream, kept_coordinates)) &&
             append_query(stream, &next, r.where.line);
    }
    close_reader(&r);
    return ok && !stream->in->failed;
}
