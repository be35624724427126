#include "read/wkt.h"

#include <math.h>

enum { MAX_DEPTH = 2048 };

static const char *const points_and_lines[] = {"POINT",           "MULTIPOINT", "LINESTRING",
                                               "MULTILINESTRING", "LINEARRING", "CIRCULARSTRING",
                                               "COMPOUNDCURVE",   "MULTICURVE", NULL};

static const char *const points[] = {"POINT", "MULTIPOINT", NULL};
static const char *const straight_lines[] = {"LINESTRING", "MULTILINESTRING", NULL};

/* A curve cannot be tested exactly, and the edges between faces would count as outline. */
static const char *const unread_surfaces[] = {"CURVEPOLYGON", "MULTISURFACE", "POLYHEDRALSURFACE",
                                              "TIN", NULL};

static const char *const read_surfaces[] = {"POLYGON", "MULTIPOLYGON", "TRIANGLE",
                                            "GEOMETRYCOLLECTION", NULL};

typedef struct wkt {
    span text, token;
    precision precision;
    place where;
    shape_set *shapes;
    bool *has_point_or_line;
    size_t depth;      /* The number of collections around the token. */
    size_t dimensions; /* 0 until the tag or the first vertex shows it */
    bool third_is_measure;

    query *query; /* If set, the vertices go here, and not to the shapes. */
    size_t query_points, query_lines;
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
    bool measured = accept(w, "M");
    w->dimensions = measured || accept(w, "Z") ? 3 : accept(w, "ZM") ? 4 : 0;
    if (w->dimensions)
        w->third_is_measure = measured;
    return true;
}

static bool accept_any_type(wkt *w, const char *const *types) {
    while (*types && !accept_type(w, *types))
        types++;
    return *types != NULL;
}

static bool accept_known_type(wkt *w) {
    return accept_any_type(w, read_surfaces) || accept_any_type(w, points_and_lines) ||
           accept_any_type(w, unread_surfaces);
}

/* What follows the type tells a geometry from a name, such as "Triangle (large)". */
static bool opens_body(wkt *w, bool may_open_with_number) {
    if (!accept(w, "("))
        return accept(w, "EMPTY");
    return accept(w, "(") || accept(w, "EMPTY") ||
           (may_open_with_number && (is_number(w->token) || is_nan_word(w->token))) ||
           (accept_known_type(w) && (accept(w, "(") || accept(w, "EMPTY")));
}

bool is_wkt_point_or_line(span text) {
    wkt w = start(text);
    return accept_any_type(&w, points_and_lines) && opens_body(&w, true);
}

bool is_wkt_point(span text) {
    wkt w = start(text);
    return accept_any_type(&w, points) && opens_body(&w, true);
}

bool is_wkt_line(span text) {
    wkt w = start(text);
    return accept_any_type(&w, straight_lines) && opens_body(&w, true);
}

bool looks_like_wkt(span text) {
    wkt w = start(text);
    return (accept_known_type(&w) && opens_body(&w, false)) || is_wkt_point_or_line(text);
}

/* Every vertex has as many numbers as the first, so that a lost comma is noticed. */
static bool read_vertex(wkt *w) {
    double values[4] = {0, 0, NAN, 0};
    size_t count = 0, most = w->dimensions ? w->dimensions : LENGTH(values);
    for (number parsed; count < most; advance(w)) {
        if (!parse_number(w->token, w->precision, &parsed)) {
            /* A query may lack a coordinate, and then misses. A shape may not. */
            if ((count < 2 && !w->query) || !is_nan_word(w->token))
                break;
            parsed.value = NAN;
        }
        if (isinf(parsed.value))
            return FAIL_AT(w->where, "character %zu of the WKT: %.*s is too large for %s",
                           character(w), EXCERPT(w->token), precision_name(w->precision));
        values[count++] = parsed.value;
    }
    if (count < 2 || count < w->dimensions)
        return refuse(w, count < 2 ? "a number" : "as many numbers in each vertex");
    w->dimensions = count;
    if (w->query)
        set_cast_point(w->query, w->query_points++, values);
    else
        add_corner(w->shapes,
                   (vertex){values[0], values[1], w->third_is_measure ? NAN : values[2]});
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

static bool skip_point_or_line(wkt *w) {
    *w->has_point_or_line = true;
    if (!accept(w, "("))
        return accept(w, "EMPTY") || refuse(w, "\"(\"");
    for (size_t open = 1; open > 0; advance(w)) {
        if (w->token.size == 0)
            return refuse(w, "\")\"");
        open += is_word(w->token, "(");
        open -= is_word(w->token, ")");
    }
    return true;
}

static bool read_geometry(wkt *w);

/* A member without a tag has the collection's, and not that of the member before it. */
static bool read_member(wkt *w) {
    if (w->depth == MAX_DEPTH)
        return FAIL_AT(w->where, "the WKT is nested deeper than the limit of %d", MAX_DEPTH);
    bool measured = w->third_is_measure;
    w->depth++;
    bool ok = accept_any_type(w, points_and_lines) ? skip_point_or_line(w) : read_geometry(w);
    w->depth--;
    w->third_is_measure = measured;
    return ok;
}

static bool read_geometry(wkt *w) {
    if (accept_type(w, "GEOMETRYCOLLECTION"))
        return read_list(w, read_member);
    if (accept_type(w, "POLYGON") || accept_type(w, "TRIANGLE"))
        return read_polygon(w);
    if (accept_type(w, "MULTIPOLYGON"))
        return read_list(w, read_polygon);
    span type = w->token;
    if (accept_any_type(w, unread_surfaces) && accept(w, "EMPTY"))
        return true;
    w->token = type;
    return refuse(w, "POLYGON or MULTIPOLYGON");
}

bool read_wkt(span text, precision to, place where, shape_set *shapes, bool *has_point_or_line) {
    wkt w = start(text);
    w.precision = to;
    w.where = where;
    w.shapes = shapes;
    w.has_point_or_line = has_point_or_line;
    /* A line that stands alone is not parsed, so it does no harm if a spreadsheet cut it off. */
    *has_point_or_line = is_wkt_point_or_line(text);
    if (*has_point_or_line)
        return true;
    return read_geometry(&w) && (w.token.size == 0 || refuse(&w, "the end"));
}

static bool read_line_of_cast(wkt *w) {
    w->query_lines++;
    return read_list(w, read_vertex);
}

static wkt start_query(span text, precision to, place where, query *into) {
    wkt w = start(text);
    w.precision = to;
    w.where = where;
    w.query = into;
    return w;
}

static bool is_empty_geometry(wkt w) {
    return accept_known_type(&w) && accept(&w, "EMPTY") && w.token.size == 0;
}

/* The points of a MULTIPOINT are written both with and without brackets of their own. */
static bool read_point(wkt *w) {
    return is_word(w->token, "(") || is_word(w->token, "EMPTY") ? read_list(w, read_vertex)
                                                                : read_vertex(w);
}

bool read_wkt_point(span text, precision to, place where, query *point) {
    wkt w = start_query(text, to, where, point);
    if (is_empty_geometry(w))
        return true;
    bool ok = accept_any_type(&w, points) ? read_list(&w, read_point) : refuse(&w, "a POINT");
    return ok && (w.token.size == 0 || refuse(&w, "the end")) &&
           (w.query_points <= 1 ||
            FAIL_AT(where, "this geometry has %zu points; give each a row of its own",
                    w.query_points));
}

bool read_wkt_cast(span text, precision to, place where, query *cast) {
    wkt w = start_query(text, to, where, cast);
    if (is_empty_geometry(w))
        return true;
    bool ok = accept_type(&w, "LINESTRING")        ? read_line_of_cast(&w)
              : accept_type(&w, "MULTILINESTRING") ? read_list(&w, read_line_of_cast)
                                                   : refuse(&w, "a LINESTRING of two points");
    double *at = cast->coordinates;
    if (isnan(at[QUERY_X]) || isnan(at[QUERY_Y]) || isnan(at[END_X]) || isnan(at[END_Y]))
        at[QUERY_X] = at[QUERY_Y] = at[END_X] = at[END_Y] = NAN;
    return ok && (w.token.size == 0 || refuse(&w, "the end")) &&
           check_cast_size(w.query_lines, w.query_points, where);
}
