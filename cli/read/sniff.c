#include "read/sniff.h"

#include "base/number.h"

/* A file has a format if it starts as given, and has the mark within its first bytes. An extension
 * tells the format only if the file is binary or has the mark, since a table may have any name. */
typedef struct signature {
    const char *name;
    const char *advice; /* a way to convert the file, or null if GDAL reads it */
    const char *start, *mark, *extension;
} signature;

enum { HEAD_BYTES = 1024 };

static const char by_meshio[] = "convert it with meshio: meshio convert FILE mesh.obj";
static const char by_meshio_without_lines[] =
    "convert its faces with meshio: python3 -c \"import meshio; m = meshio.read('FILE'); "
    "meshio.Mesh(m.points, [c for c in m.cells if c.dim == 2]).write('mesh.obj')\"";
static const char by_assimp[] = "convert it with Assimp: assimp export FILE mesh.obj";
static const char by_export[] = "export it as OBJ, GeoJSON or CSV from a program that reads it";

static const signature signatures[] = {
    {"a shapefile", .extension = "shp"},
    {"a shapefile's index", "give the .shp file beside it", .extension = "shx"},
    {"a dBASE table", .extension = "dbf"},
    {"a GeoPackage", .extension = "gpkg"},
    {"an SQLite database", .start = "SQLite format 3"},
    {"FlatGeobuf", .start = "fgb\3"},
    {"Parquet", .start = "PAR1\x15"},
    {"Arrow", .start = "ARROW1", .mark = "\xff\xff\xff\xff"},
    {"an Excel workbook", .extension = "xlsx"},
    {"an Excel workbook", .extension = "xls"},
    {"an OpenDocument spreadsheet", .extension = "ods"},
    {"KMZ", .extension = "kmz"},
    {"a zip archive", .start = "PK\3\4"},
    {"KML", .start = "<", .mark = "<kml"},
    {"GPX", .start = "<", .mark = "<gpx"},
    {"GML", .start = "<", .mark = "opengis.net/gml"},
    {"a virtual layer (VRT)", .start = "<", .mark = "<OGRVRTDataSource"},
    {"the description of a web service", "download its data to a file",
     .start = "<OGRWFSDataSource"},
    {"DXF", .mark = "SECTION", .extension = "dxf"},
    {"a MapInfo table", .start = "!table", .mark = "!version"},
    {"MapInfo's MIF", .mark = "Charset", .extension = "mif"},
    {"GMT", .start = "# @VGMT", .mark = "POLYGON"},
    {"an Arc/Info export", .start = "EXP ", .mark = "\n", .extension = "e00"},

    {"PLY", by_meshio, .start = "ply", .mark = "format ascii 1"},
    {"PLY", by_meshio, .start = "ply", .mark = "format binary_"},
    {"STL", by_meshio, .start = "solid", .mark = "facet normal"},
    {"STL", by_meshio, .extension = "stl"},
    {"an OFF mesh", by_meshio, .start = "OFF\n"},
    {"an OFF mesh", by_meshio, .start = "OFF\r"},
    {"a Gmsh mesh", by_meshio_without_lines, .start = "$", .mark = "$MeshFormat"},
    {"VTK", by_meshio_without_lines, .start = "# vtk DataFile"},
    {"VTK", by_meshio_without_lines, .start = "<", .mark = "<VTKFile"},
    {"a Medit mesh", by_meshio_without_lines, .mark = "MeshVersionFormatted", .extension = "mesh"},
    {"an SMS mesh (2DM)", by_export, .start = "MESH2D", .mark = "\nE"},
    {"an SMS mesh (2DM)", by_export, .start = "MESH2D", .mark = "\nND "},
    {"glTF", by_assimp, .start = "glTF\2"},
    {"glTF", by_assimp, .mark = "{", .extension = "gltf"},
    {"COLLADA", by_assimp, .start = "<", .mark = "<COLLADA"},
    {"FBX", by_export, .start = "Kaydara FBX"},
    {"netCDF", by_export, .start = "CDF\1"},
    {"netCDF", by_export, .start = "CDF\2"},
    {"netCDF", by_export, .start = "CDF\5"},
    {"netCDF or HDF5", by_export, .start = "\x89HDF"},
    {"a TIFF raster", by_export, .extension = "tif"},
    {"a LAS point cloud", by_export, .extension = "las"},
    {"a LAZ point cloud", by_export, .extension = "laz"},

    {"compressed by xz", "unpack it with xz -dk FILE", .start = "\xfd\x37zXZ"},
    {"compressed by bzip2", "unpack it with bzip2 -dk FILE", .start = "BZh", .mark = "1AY&SY"},
    {"compressed by zstd", "unpack it with zstd -d FILE", .start = "\x28\xb5\x2f\xfd"},
    {"a 7-Zip archive", "unpack it", .start = "7z\xbc\xaf"},
    {"a tar archive", "unpack it with tar -xf FILE", .extension = "tar"},
    {"a tar archive", "unpack it with tar -xf FILE", .extension = "tgz"},
    {"text in UTF-16", "convert it: iconv -f UTF-16 -t UTF-8 FILE", .start = "\xff\xfe"},
    {"text in UTF-16", "convert it: iconv -f UTF-16 -t UTF-8 FILE", .start = "\xfe\xff"},
    {"XML", .start = "<?xml"},
};

static const signature folder = {.name = "a folder"}, topojson = {.name = "TopoJSON"},
                       esri_json = {.name = "Esri's JSON"}, unknown_binary = {0};
static const signature adcirc = {
    .name = "an ADCIRC or SCHISM grid (fort.14)",
    .advice = "convert it: awk 'NR==2 {n=$2+2; e=n+$1} NR>2 && NR<=n {print \"v\",$2,$3,$4} "
              "NR>n && NR<=e {print \"f\",$3,$4,$5,($2>3 ? $6 : \"\")}' FILE >mesh.obj"};

static bool starts_with(span text, const char *start) {
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static bool matches(const signature *s, span head, span extension) {
    return (!s->start || starts_with(trim(head), s->start)) &&
           (!s->mark || mentions(head, s->mark)) &&
           (!s->extension ||
            (is_word(extension, s->extension) && (s->mark || memchr(head.data, '\0', head.size))));
}

/* Takes a line off the text, and counts the numbers that it starts with. */
static size_t take_numbers(span *text, span *first) {
    const char *end = memchr(text->data, '\n', text->size);
    span rest = {text->data, end ? (size_t)(end - text->data) : 0};
    *text = span_from(*text, end ? rest.size + 1 : 0);
    for (size_t count = 0;; count++) {
        rest = trim(rest);
        span word = {rest.data, 0};
        while (word.size < rest.size && !is_space(rest.data[word.size]))
            word.size++;
        if (!is_number(word))
            return count;
        if (count == 0)
            *first = word;
        rest = span_from(rest, word.size);
    }
}

/* Below a title are the counts of elements and of nodes, and then the nodes, numbered from 1. */
static bool starts_like_adcirc(span text) {
    span first;
    take_numbers(&text, &first);
    bool alike = take_numbers(&text, &first) == 2;
    for (const char *node = "123"; alike && *node; node++)
        alike = take_numbers(&text, &first) == 4 && same_bytes(first, (span){node, 1});
    return alike;
}

static bool starts_like_json(span text) {
    while (text.size && (is_space(text.data[0]) || text.data[0] == '[' || text.data[0] == '\x1e'))
        text = span_from(text, 1);
    if (text.size == 0 || text.data[0] != '{')
        return false;
    text = trim(span_from(text, 1));
    return text.size && text.data[0] == '"';
}

/* Members come in any order, so the first that only one dialect has decides. Null is GeoJSON. */
static const signature *json_dialect(span text) {
    for (span previous = {0}; text.size; text = span_from(text, 1)) {
        if (text.data[0] != '"')
            continue;
        if (starts_with(text, "\"Feature") || starts_with(text, "\"features\"") ||
            starts_with(text, "\"properties\""))
            return NULL;
        if ((starts_with(text, "\"arcs\"") &&
             starts_with(trim(span_from(text, strlen("\"arcs\""))), ":")) ||
            (starts_with(text, "\"Topology\"") && starts_with(previous, "\"type\"")))
            return &topojson;
        if (starts_with(text, "\"esriGeometry"))
            return &esri_json;
        if (text.size > 1 && text.data[1] >= 'A')
            previous = text;
    }
    return NULL;
}

/* Null if the file is for the program's own readers. */
static const signature *identify(const input *in) {
    span text = unread(in), head = {text.data, text.size < HEAD_BYTES ? text.size : HEAD_BYTES};
    if (in->is_folder)
        return &folder;
    for (const signature *s = signatures; s < signatures + LENGTH(signatures); s++)
        if (matches(s, head, extension_of(in->name)))
            return s;
    if (memchr(text.data, '\0', find_line_end(text, 0)))
        return &unknown_binary;
    return starts_like_json(text) ? json_dialect(text) : starts_like_adcirc(head) ? &adcirc : NULL;
}

const char *format_name(const input *in) { return identify(in)->name; }

bool refuse_format(const input *in, const char *reason) {
    if (!format_name(in))
        return FAIL_AT(at_line(in, 1),
                       "not text in UTF-8; save it as CSV, GeoJSON or OBJ in UTF-8");
    span format = span_of(format_name(in));
    const char *advice =
        in->source.inflater                ? "unpack it first: gunzip -k FILE"
        : is_word(format, "a zip archive") ? "unpack it first: unzip FILE"
        : is_word(format, "Parquet")
            ? "a bulkhit built with conda-forge's GDAL and libgdal-arrow-parquet reads such files, "
              "or DuckDB converts them: duckdb -c \"COPY (FROM 'FILE') TO 'new.csv'\""
            : "a GDAL that has its driver converts it (of several layers, name one at the end; "
              "for a table without geometry, write new.csv): ogr2ogr new.geojson FILE";
    return FAIL_AT(whole_file(in), "cannot read %s: %s; %s", format.data, reason, advice);
}

/* A pipe has no extension to go by, so its first lines decide. */
static file_format text_format(span extension, span head) {
    if (is_word(extension, "csv") || is_word(extension, "tsv"))
        return FORMAT_TABLE;
    if (is_word(extension, "obj"))
        return FORMAT_OBJ;
    if (is_word(extension, "geojson") || is_word(extension, "json") || starts_like_json(head))
        return FORMAT_GEOJSON;
    return FORMAT_TABLE_OR_OBJ;
}

bool sniff_format(input *in) {
    if (!in->is_folder && in->ended && trim(unread(in)).size == 0)
        return FAIL_AT(whole_file(in), "the file is empty");
    const signature *foreign = identify(in);
    in->format = foreign ? FORMAT_GDAL : text_format(extension_of(in->name), unread(in));
    return !foreign || !foreign->advice ||
           FAIL_AT(whole_file(in), "this is %s, which is not read; %s", foreign->name,
                   foreign->advice);
}
