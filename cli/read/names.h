/* Finding a column or a property by its name, and a name that none has yet. */
#ifndef CLI_NAMES_H
#define CLI_NAMES_H

#include "base/report.h"
#include "base/text.h"

#define NO_COLUMN SIZE_MAX

/* A column that a reader needs. */
typedef struct wanted {
    const char *role;         /* such as "x" */
    const char *option;       /* that names it on the command line, if any does */
    const char *given;        /* the user's name for it, or its number from 1; or null */
    const char *const *usual; /* the names that serve when none is given */
    const char *const *tags;  /* If set, one stands by the usual name, as in start_x or x2. */
} wanted;

/* Whether a name is one of the usual ones, in any case, and but for a unit, as in "X (m)". */
bool is_usual_name(span name, const char *const *usual);

/* A name without a comment mark before it or a unit in brackets after it. */
span bare_name(span name);

/* Whether a word starts or ends before this offset, as in stop_lat, decimalLatitude or x2. */
bool is_word_boundary(span name, size_t at);

/* The length of the unit in a name such as "radius (m)", "radius_km" or "r [ft]", or else 0. */
double metres_in_unit(span name);

/* Counts the names that match, and gives the first. */
size_t match_column(const cells *names, const wanted *want, size_t *column);

/* Fails unless there is exactly one. */
bool find_column(const cells *names, const wanted *want, place header, size_t *column);

/* Fails, since either column could be the one wanted. */
bool refuse_rivals(const cells *names, const wanted *want, place header, size_t first,
                   size_t second);

/* The first name with exactly these bytes, or NO_COLUMN. */
size_t find_name(const cells *names, span name);

/* Adds the name, with its owner before it as often as it takes to be in neither list. */
void add_free_name(cells *to, span name, const char *owner, const cells *taken,
                   const cells *also_taken);

/* The column that the user gave by its number, or NO_COLUMN. */
size_t numbered_column(const char *given);

/* Numbers distinct texts in the order met, in logarithmic time for each. Zeroed, it is empty. */
typedef struct name_index {
    void *tree;
    ARRAY(void *) entries;
} name_index;

/* The number of a name, which is added if it is new. */
size_t index_name(name_index *index, span name);
span name_at(const name_index *index, size_t number);
void free_name_index(name_index *index);

#endif
