#include "read/wkt.h"

#include <math.h>

typedef struct wkt {
    span text, token;
    precision precision;
    place where;
    shape_set *shapes;
    size_t dimensions; /* 0 until the tag or the first vertex shows it */
    bool third_is_measure;
} wkt;

static bool is_punctuation(char c) { return c == '(' || c == ')' || c == ',' || c == ';'; }

static void advance(wkt *w) {
    const char *at = w->token.data + w->token.size, *end = w->text.data + w->text.size;
    while (at < end && is_space(*at))
        at++;
    const char *stop = at;
    while (stop < end && !is_space(*stop) && !is_punctuation(*stop))
        stop++;
    w->token = (span){at, stop == at && at < end ? 1 : (size_t)(stop - at)};
}

static bool accept(wkt *w, const char *word) {
    if (!is_word(w->token, word))
        return false;
    advance(w);
    return true;
}

static size_t character(const wkt *w) { return (size_t)(w->token.data - w->text.data) + 1; }

static bool refuse(const wkt *w, const char *expected) {
    if (w->token.size == 0)
        return FAIL_AT(w->where, "the WKT is cut off after %zu characters: expected %s",
                       w->text.size, expected);
    return FAIL_AT(w->where, "character %zu of the WKT: expected %s, not \"%.*s\"", character(w),
                   expected, EXCERPT(w->token));
}

/* Goes to the type, past PostGIS's "SRID=4326;". */
static wkt start(span text) {
    wkt w = {.text = text, .token = {text.data, 0}};
    advance(&w);
    if (w.token.size > 5 && is_word((span){w.token.data, 5}, "SRID=")) {
        advance(&w);
        accept(&w, ";");
    }
    return w;
}

/* Takes a type with its tag for dimensions, which may be joined to it. */
static bool accept_type(wkt *w, const char *type) {
    size_t size = strlen(type);
    if (w->token.size < size || w->token.size > size + 2 ||
        !is_word((span){w->token.data, size}, type))
        return false;
    w->token.size = size;
    advance(w);
    w->third_is_measure = accept(w, "M");
    if (w->third_is_measure || accept(w, "Z"))
        w->dimensions = 3;
    else if (accept(w, "ZM"))
        w->dimensions = 4;
    return true;
}

static bool accept_any_type(wkt *w, const char *const *types) {
    while (*types && !accept_type(w, *types))
        types++;
    return *types != NULL;
}

/* What follows the type tells a geometry from a name, such as "Triangle (large)". */
static bool starts_as(span text, const char *const *types, bool may_open_with_number) {
    wkt w = start(text);
    number first;
    return accept_any_type(&w, types) &&
           (accept(&w, "EMPTY") ||
            (accept(&w, "(") &&
             (accept(&w, "(") || accept(&w, "EMPTY") ||
              (may_open_with_number && parse_number(w.token, PRECISION_F64, &first)))));
}

bool is_wkt_point_or_line(span text) {
    static const char *const types[] = {"POINT", "MULTIPOINT", "LINESTRING", "MULTILINESTRING",
                                        NULL};
    return starts_as(text, types, true);
}

bool looks_like_wkt(span text) {
    static const char *const types[] = {"POLYGON", "MULTIPOLYGON", "TRIANGLE", "GEOMETRYCOLLECTION",
                                        NULL};
    return starts_as(text, types, false) || is_wkt_point_or_line(text);
}

/* Every vertex has as many numbers as the first, so that a lost comma is noticed. */
static bool read_vertex(wkt *w) {
    double values[4] = {0, 0, NAN, 0};
    size_t count = 0, most = w->dimensions ? w->dimensions : LENGTH(values);
    for (number parsed; count < most && parse_number(w->token, w->precision, &parsed); advance(w)) {
        if (isinf(parsed.value))
            return FAIL_AT(w->where, "character %zu of the WKT: %.*s is too large for %s",
                           character(w), EXCERPT(w->token), precision_name(w->precision));
        values[count++] = parsed.value;
    }
    if (count < 2 || count < w->dimensions)
        return refuse(w, count < 2 ? "a number" : "as many numbers in each vertex");
    w->dimensions = count;
    add_corner(w->shapes, (vertex){values[0], values[1], w->third_is_measure ? NAN : values[2]});
    return true;
}

static bool read_list(wkt *w, bool (*read_item)(wkt *)) {
    if (accept(w, "EMPTY"))
        return true;
    if (!accept(w, "("))
        return refuse(w, "\"(\"");
    do {
        if (!read_item(w))
            return false;
    } while (accept(w, ","));
    return accept(w, ")") || refuse(w, "\",\" or \")\"");
}

static bool read_ring(wkt *w) {
    bool ok = read_list(w, read_vertex);
    end_closed_ring(w->shapes);
    return ok;
}

static bool read_polygon(wkt *w) {
    bool ok = read_list(w, read_ring);
    end_part(w->shapes);
    return ok;
}

static bool read_geometry(wkt *w) {
    if (accept_type(w, "POLYGON") || accept_type(w, "TRIANGLE"))
        return read_polygon(w);
    if (accept_type(w, "MULTIPOLYGON"))
        return read_list(w, read_polygon);
    /* How GEOS and PostGIS write an empty geometry of no type. */
    wkt ahead = *w;
    if (accept_type(&ahead, "GEOMETRYCOLLECTION") && accept(&ahead, "EMPTY")) {
        *w = ahead;
        return true;
    }
    return refuse(w, "POLYGON or MULTIPOLYGON");
}

bool read_wkt(span text, precision to, place where, shape_set *shapes) {
    wkt w = start(text);
    w.precision = to;
    w.where = where;
    w.shapes = shapes;
    return read_geometry(&w) && (w.token.size == 0 || refuse(&w, "the end"));
}
