#include "read/coordinates.h"

#include "read/affixes.h"

static const char *const start_words[] = {"start",  "begin", "from",   "origin", "orig",
                                          "source", "src",   "pickup", NULL};
static const char *const end_words[] = {"end",    "stop", "to",      "destination", "dest",
                                        "target", "dst",  "dropoff", NULL};
static const char *const untagged[] = {"", NULL}, *const zero[] = {"0", NULL},
                         *const one[] = {"1", NULL}, *const two[] = {"2", NULL};
static const char *const letter_a[] = {"a", NULL}, *const letter_b[] = {"b", NULL};

/* The tags that tell a cast's start from its end. They go in pairs, since x1 is the end beside x0,
 * and the start beside x2. Words for both come first, as they leave no doubt. */
typedef struct naming {
    const char *const *start, *const *end;
} naming;

static const naming cast_namings[] = {
    {start_words, end_words}, {untagged, end_words}, {zero, one},         {one, two},
    {untagged, one},          {untagged, two},       {letter_a, letter_b}};

static size_t naming_count(const query_request *request) {
    return request->kind == CAST_QUERIES ? LENGTH(cast_namings) : 1;
}

static wanted coordinate(const query_request *request, size_t naming_index, size_t k) {
    static const char *const options[] = {"--x", "--y", "--end-x", "--end-y"};
    static const char *const cast_roles[] = {"the start's x", "the start's y", "the end's x",
                                             "the end's y"};
    wanted want = {k % 2 ? "y" : "x", options[k], request->columns[k], k % 2 ? y_names : x_names,
                   NULL};
    if (request->kind == SHAPE_QUERIES)
        want.option = NULL;
    if (request->kind == CAST_QUERIES) {
        want.role = cast_roles[k];
        want.tags = k < END_X ? cast_namings[naming_index].start : cast_namings[naming_index].end;
    }
    return want;
}

bool names_coordinates(const cells *row, const query_request *request) {
    for (size_t i = 0; i < naming_count(request); i++) {
        size_t k = 0;
        for (size_t column; k < coordinate_count(request); k++) {
            wanted want = coordinate(request, i, k);
            /* A column given by number would match a row of data that has that number in it. */
            if (!match_column(row, &want, &column) || is_number(cell(row, column)))
                break;
        }
        if (k == coordinate_count(request))
            return true;
    }
    return false;
}

bool has_affixed_coordinates(const cells *row, const query_request *request) {
    return request->kind != CAST_QUERIES && !chooses_coordinates(request) &&
           !names_coordinates(row, request) && has_affixed_pair(row);
}

static bool ends_at_start(const query_request *request, const size_t columns[MOST_COORDINATES]) {
    return request->kind == CAST_QUERIES && columns[QUERY_X] != NO_COLUMN &&
           columns[QUERY_X] == columns[END_X] && columns[QUERY_Y] == columns[END_Y];
}

/* Returns how many coordinates have a column. One that the user chose always counts, but the
 * columns chosen for one end cannot serve as the other's too. */
static size_t match_naming(const cells *names, const query_request *request, size_t naming_index,
                           size_t columns[MOST_COORDINATES]) {
    size_t found = 0;
    for (size_t k = 0; k < coordinate_count(request); k++) {
        wanted want = coordinate(request, naming_index, k);
        if (!match_column(names, &want, &columns[k]))
            columns[k] = numbered_column(want.given);
        found += columns[k] != NO_COLUMN || want.given;
    }
    return ends_at_start(request, columns) ? 0 : found;
}

/* Two namings that fit, as in x0, x1 and x2, must agree. */
static bool check_rival_namings(const cells *names, const query_request *request, place header,
                                size_t chosen) {
    size_t ours[MOST_COORDINATES], theirs[MOST_COORDINATES];
    match_naming(names, request, chosen, ours);
    for (size_t i = chosen + 1; i < naming_count(request); i++) {
        if (match_naming(names, request, i, theirs) < MOST_COORDINATES)
            continue;
        for (size_t k = 0; k < MOST_COORDINATES; k++)
            if (ours[k] != theirs[k]) {
                wanted want = coordinate(request, i, k);
                return refuse_rivals(names, &want, header, ours[k], theirs[k]);
            }
    }
    return true;
}

bool find_coordinates(const cells *names, const query_request *request, place header,
                      size_t columns[MOST_COORDINATES]) {
    if (has_affixed_coordinates(names, request))
        return find_affixed_pair(names, header,
                                 request->kind == SHAPE_QUERIES ? "name the two to use x and y"
                                                                : "choose with --x and --y",
                                 columns);
    size_t best = 0, most_found = 0;
    for (size_t i = 0; i < naming_count(request); i++) {
        size_t found = match_naming(names, request, i, columns);
        if (found > most_found)
            best = i, most_found = found;
    }
    for (size_t k = 0; k < coordinate_count(request); k++) {
        wanted want = coordinate(request, best, k);
        if (!find_column(names, &want, header, &columns[k]))
            return false;
        if (k % 2 && columns[k] == columns[k - 1])
            return FAIL_AT(header, "%s and y are both column %zu",
                           coordinate(request, best, k - 1).role, columns[k] + 1);
        if (k % 2 && names_other_axes(cell(names, columns[k - 1]), cell(names, columns[k])))
            warn_at(header,
                    "taking \"%.*s\" for x and \"%.*s\" for y, which look swapped; %s is for the "
                    "longitude, or east, and %s for the latitude, or north",
                    EXCERPT(cell(names, columns[k - 1])), EXCERPT(cell(names, columns[k])),
                    k < END_X ? "--x" : "--end-x", k < END_X ? "--y" : "--end-y");
    }
    if (ends_at_start(request, columns))
        return FAIL_AT(header,
                       "the start and the end are both columns %zu and %zu; choose them with --x, "
                       "--y, --end-x and --end-y",
                       columns[QUERY_X] + 1, columns[QUERY_Y] + 1);
    return best == 0 || check_rival_namings(names, request, header, best);
}
