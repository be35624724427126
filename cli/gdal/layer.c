#include "gdal/layer.h"

#include "read/sniff.h"

typedef enum fit { NO_FIT, FITS_BY_TYPE, FITS_FULLY } fit;

typedef struct search {
    const input *in;
    layer_choice choice;
    cells names, fitting; /* those of all layers, and of those that fit best */
    fit best;
    layer found; /* The first of those stays open. */
    size_t datasets;
} search;

span driver_of(GDALDatasetH dataset) {
    return span_of(gdal.GDALGetDescription(gdal.GDALGetDatasetDriver(dataset)));
}

void close_layer(layer *opened) {
    if (opened->dataset)
        gdal.GDALClose(opened->dataset);
    *opened = (layer){0};
}

static bool is_wanted(OGRwkbGeometryType type, unsigned types) {
    type = gdal.OGR_GT_Flatten(type);
    type = type == wkbTriangle ? wkbPolygon : gdal.OGR_GT_GetLinear(type);
    return type == wkbUnknown || (type <= wkbGeometryCollection && types >> type & 1);
}

/* GPX has all of its layers even if they are empty, and those of KML have no type. */
static fit fit_of(layer candidate, unsigned types) {
    if (!is_wanted(gdal.OGR_L_GetGeomType(candidate.handle), types))
        return NO_FIT;
    bool found = gdal.GDALDatasetGetLayerCount(candidate.dataset) == 1;
    for (OGRFeatureH next; !found && (next = gdal.OGR_L_GetNextFeature(candidate.handle));) {
        OGRGeometryH geometry = gdal.OGR_F_GetGeometryRef(next);
        found = geometry && is_wanted(gdal.OGR_G_GetGeometryType(geometry), types);
        gdal.OGR_F_Destroy(next);
    }
    return found ? FITS_FULLY : FITS_BY_TYPE;
}

/* In an archive, a layer's name starts with its folder, which the user may leave out. */
static void consider_layer(search *s, layer candidate, span folder) {
    span own = span_of(gdal.OGR_L_GetName(candidate.handle));
    buffer whole = {0};
    append(&whole, folder);
    append(&whole, own);
    const char *given = s->choice.name;
    bool is_named =
        given && (same_bytes(own, span_of(given)) || same_bytes(contents(&whole), span_of(given)));
    fit fits = !given ? fit_of(candidate, s->choice.types) : is_named ? FITS_FULLY : NO_FIT;
    if (!s->found.handle || fits > s->best) {
        s->best = fits;
        clear_cells(&s->fitting);
        if (s->found.dataset != candidate.dataset)
            close_layer(&s->found);
        s->found = candidate;
    }
    add_cell(&s->names, contents(&whole));
    if (fits != NO_FIT && fits == s->best)
        add_cell(&s->fitting, contents(&whole));
    free(whole.items);
}

/* A path that no driver knows is no failure. This frees the path. */
static bool search_dataset(search *s, char *path, span folder) {
    /* GML's driver would write a schema beside the file. The @ hides an option from the others. */
    static const char *const options[] = {"@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO", NULL};
    GDALDatasetH dataset = gdal.GDALOpenEx(path, GDAL_OF_VECTOR, NULL, options, NULL);
    free(path);
    /* The driver for CSV takes anything of that name, by other rules than the program's. */
    if (dataset && !is_word(driver_of(dataset), "CSV")) {
        s->datasets++;
        for (int i = 0; i < gdal.GDALDatasetGetLayerCount(dataset); i++) {
            OGRLayerH handle = gdal.GDALDatasetGetLayer(dataset, i);
            if (handle)
                consider_layer(s, (layer){dataset, handle}, folder);
        }
    }
    if (dataset && dataset != s->found.dataset)
        gdal.GDALClose(dataset);
    const char *problem = take_gdal_error(NULL);
    return !problem || FAIL_AT(whole_file(s->in), "cannot read: %s", problem);
}

static bool is_dataset(const char *member) {
    static const char *const extensions[] = {"shp",      "gpkg", "fgb",    "parquet", "gdb/",
                                             "kml",      "gml",  "gpx",    "tab",     "mif",
                                             "topojson", "dxf",  "sqlite", NULL};
    const char *dot = strrchr(member, '.');
    /* macOS adds a twin of every file, with its attributes. */
    return dot && is_one_of(span_of(dot + 1), extensions) && !strstr(member, "__MACOSX/");
}

static bool search_archive(search *s) {
    char *root = local_path("/vsizip/{", s->in->name, "}");
    char **members = gdal.VSIReadDirRecursive(root);
    bool ok =
        members || FAIL_AT(whole_file(s->in), "this zip archive is empty, cut off or damaged");
    for (char **member = members; ok && *member; member++) {
        if (!is_dataset(*member))
            continue;
        size_t size = strlen(*member); /* A folder's name ends with a slash, which has to go. */
        char *path =
            format_text("%s/%.*s", root, (int)size - ((*member)[size - 1] == '/'), *member);
        ok = search_dataset(s, path, (span){*member, (size_t)(base_name(*member).data - *member)});
    }
    gdal.CSLDestroy(members);
    free(root);
    return ok && (s->datasets ||
                  FAIL_AT(whole_file(s->in), "this zip archive has no GIS file that GDAL reads; "
                                             "unpack CSV, GeoJSON or OBJ with unzip"));
}

/* SQLite reads zeros for what its last page lacks. Its header gives the page's size at byte 16. */
static bool ends_within_page(const input *in) {
    const unsigned char *head = (const unsigned char *)unread(in).data;
    if (in->source.inflater || unread(in).size < 18 || memcmp(head, "SQLite format 3", 16) != 0)
        return false;
    unsigned page_size = (unsigned)head[16] << 8 | (unsigned)head[17] << 16;
    return page_size && in->size % page_size;
}

static bool search_file(search *s) {
    const input *in = s->in;
    span format = span_of(format_name(in) ? format_name(in) : "");
    /* These drivers are optional, and have their formats' names. */
    bool optional = is_word(format, "Parquet") || is_word(format, "Arrow");
    if (optional && !gdal.GDALGetDriverByName(format.data))
        return refuse_format(in, "this GDAL has no driver for it (Debian's has none)");
    if (optional && is_piped(in))
        return FAIL_AT(whole_file(in), "cannot read %s from a pipe; save it as a file",
                       format.data);
    if (is_piped(in))
        return refuse_format(in, "GDAL needs a file's name, and not a pipe");
    if (ends_within_page(in))
        return FAIL_AT(whole_file(in), "cannot read: the file is cut off");
    if (is_word(format, "a zip archive") && !in->source.inflater)
        return search_archive(s);
    /* Unless it is told, GDAL knows TopoJSON only if its type comes early. */
    static const char *const prefixes[2][2] = {{"", "/vsigzip/"},
                                               {"TopoJSON:", "TopoJSON:/vsigzip/"}};
    const char *prefix = prefixes[is_word(format, "TopoJSON")][in->source.inflater != NULL];
    if (!search_dataset(s, local_path(prefix, in->name, ""), span_of("")))
        return false;
    if (optional && !s->datasets && !in->source.inflater)
        return FAIL_AT(whole_file(in), "cannot read %s: the file is damaged or cut off",
                       format.data);
    return s->datasets || refuse_format(in, "this GDAL has no driver for it, or it is damaged");
}

static bool check_choice(const search *s) {
    size_t fitting = cell_count(&s->fitting), all = cell_count(&s->names);
    if (fitting == 1 || (all == 1 && !s->choice.name))
        return true;
    place where = whole_file(s->in);
    char *list = list_cells(fitting ? &s->fitting : &s->names);
    if (all == 0)
        report_failure(EXIT_DATA, where, "it has no layer of features");
    else if (s->choice.name && !fitting)
        report_failure(EXIT_DATA, where, "there is no layer \"%s\"; there are %s", s->choice.name,
                       list);
    else
        report_failure(EXIT_DATA, where, "choose a layer with %s among %s", s->choice.option, list);
    free(list);
    return false;
}

bool open_layer(const input *in, layer_choice choice, layer *opened) {
    search s = {.in = in, .choice = choice};
    bool ok = search_file(&s) && check_choice(&s);
    *opened = s.found;
    free_cells(&s.names);
    free_cells(&s.fitting);
    return ok;
}
