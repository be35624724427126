#include "read/affixes.h"

#include <ctype.h>

/* Both start with the name for any plane and the name for a grid. The others are for degrees. */
const char *const x_names[] = {"x", "easting", "lon", "lng", "long", "longitude", NULL};
const char *const y_names[] = {"y", "northing", "lat", "latitude", NULL};
typedef enum axis_family { LETTER, GRID, DEGREES } axis_family;

/* Where a name says which axis it is. */
typedef struct axis_word {
    size_t start, size; /* The size is 0 if it does not. */
    size_t axis;
    axis_family family;
    bool stands_alone;
} axis_word;

static bool is_position_word(span word) {
    static const char *const words[] = {
        "coord",    "coords", "coordinate", "pos",      "position", "point", "pt",    "loc",
        "location", "center", "centre",     "centroid", "utm",      "map",   "world", NULL};
    return is_one_of(word, words);
}

/* A word of its own beats one that is joined to another, and then a longer beats a shorter. A
 * letter is joined only as in xcoord, or max and may would be a pair. */
static void try_word(span name, axis_word next, axis_word *best) {
    size_t end = next.start + next.size;
    bool opens = is_word_boundary(name, next.start), closes = is_word_boundary(name, end);
    span rest = opens ? span_from(name, end) : (span){name.data, next.start};
    next.stands_alone = opens && closes;
    if (!next.stands_alone &&
        (opens == closes || (next.family == LETTER && !is_position_word(rest))))
        return;
    if (next.stands_alone == best->stands_alone ? next.size > best->size : next.stands_alone)
        *best = next;
}

static axis_word find_axis_word(span name) {
    axis_word best = {0};
    for (size_t axis = 0; axis < 2; axis++) {
        const char *const *words = axis ? y_names : x_names;
        for (size_t k = 0; words[k]; k++) {
            axis_word next = {0, strlen(words[k]), axis, k < DEGREES ? (axis_family)k : DEGREES,
                              false};
            for (; next.start + next.size <= name.size; next.start++)
                if (is_word((span){name.data + next.start, next.size}, words[k]))
                    try_word(name, next, &best);
        }
    }
    return best;
}

bool names_degrees(span name) { return find_axis_word(bare_name(name)).family == DEGREES; }

/* One name is enough, unless its word is a letter, as in --x y --y z, or part of another word. */
bool names_other_axes(span x, span y) {
    axis_word words[] = {find_axis_word(bare_name(x)), find_axis_word(bare_name(y))};
    bool wrong[2];
    for (size_t axis = 0; axis < 2; axis++) {
        wrong[axis] = words[axis].size && words[axis].axis != axis;
        if (wrong[axis] && words[axis].family != LETTER && words[axis].stands_alone)
            return true;
    }
    return wrong[0] && wrong[1];
}

/* The two names of a pair have the same key: the family, and the other letters and digits. In
 * Lon_X and Lat_Y, those only repeat the axis. */
static void write_key(buffer *key, span name, axis_word word) {
    key->count = 0;
    PUSH(*key, (char)word.family);
    for (size_t i = 0; i < name.size; i++) {
        unsigned char c = (unsigned char)name.data[i];
        if ((i < word.start || i >= word.start + word.size) && (isalnum(c) || c > 0x7f))
            PUSH(*key, (char)tolower(c));
    }
    if (is_word(span_from(contents(key), 1), word.axis ? "y" : "x"))
        key->count = 1;
}

typedef struct column_pair {
    size_t columns[2], counts[2];
    bool is_doubtful; /* The letters x and y also mark sizes, speeds and so on. */
} column_pair;

typedef ARRAY(column_pair) pair_list;

static pair_list list_pairs(const cells *names) {
    pair_list pairs = {0};
    name_index keys = {0};
    buffer key = {0};
    for (size_t i = 0; i < cell_count(names); i++) {
        span name = bare_name(cell(names, i));
        axis_word word = find_axis_word(name);
        if (word.size == 0)
            continue;
        write_key(&key, name, word);
        size_t number = index_name(&keys, contents(&key));
        if (number >= pairs.count)
            PUSH(pairs,
                 ((column_pair){.is_doubtful = word.family == LETTER &&
                                               !is_position_word(span_from(contents(&key), 1))}));
        pairs.items[number].columns[word.axis] = i;
        pairs.items[number].counts[word.axis]++;
    }
    size_t whole = 0;
    for (size_t i = 0; i < pairs.count; i++)
        if (pairs.items[i].counts[0] && pairs.items[i].counts[1])
            pairs.items[whole++] = pairs.items[i];
    pairs.count = whole;
    free_name_index(&keys);
    free(key.items);
    return pairs;
}

bool has_affixed_pair(const cells *names) {
    pair_list pairs = list_pairs(names);
    free(pairs.items);
    return pairs.count > 0;
}

bool find_affixed_pair(const cells *names, place header, const char *advice, size_t xy[2]) {
    pair_list pairs = list_pairs(names);
    cells rivals = {0};
    size_t count = 0;
    for (const column_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        count += pair->counts[0] * pair->counts[1];
        for (size_t k = 0; k < 2; k++) {
            xy[k] = pair->columns[k];
            add_cell(&rivals, cell(names, xy[k]));
        }
    }
    char *list = list_cells(&rivals);
    if (count != 1)
        report_failure(EXIT_DATA, header, "several pairs of columns could be x and y: %s; %s", list,
                       advice);
    else if (pairs.items[0].is_doubtful)
        warn_at(header, "taking %s for x and y; if they are not, %s", list, advice);
    free(list);
    free_cells(&rivals);
    free(pairs.items);
    return count == 1;
}
