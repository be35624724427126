#include "read/names.h"

#include <ctype.h>
#include <search.h>

/* NumPy writes its header as a comment. */
static span without_comment_mark(span name) {
    name = trim(name);
    return name.size && name.data[0] == '#' ? trim(span_from(name, 1)) : name;
}

span bare_name(span name) {
    name = without_comment_mark(name);
    size_t size = 0;
    while (size < name.size && name.data[size] != '(' && name.data[size] != '[')
        size++;
    return trim((span){name.data, size});
}

bool is_usual_name(span name, const char *const *usual) {
    return is_one_of(bare_name(name), usual);
}

bool is_word_boundary(span name, size_t at) {
    if (at == 0 || at == name.size)
        return true;
    const unsigned char *c = (const unsigned char *)name.data + at;
    bool starts_capitalised = isupper(c[0]) && at + 1 < name.size && islower(c[1]);
    return !isalpha(c[-1]) || !isalpha(c[0]) || (islower(c[-1]) && isupper(c[0])) ||
           starts_capitalised;
}

double metres_in_unit(span name) {
    static const struct {
        double metres;
        const char *names[6];
    } units[] = {{0.001, {"mm"}},
                 {0.01, {"cm"}},
                 {1, {"m", "meter", "meters", "metre", "metres"}},
                 {1000, {"km", "kilometer", "kilometers", "kilometre", "kilometres"}},
                 {0.3048, {"ft", "foot", "feet"}},
                 {0.9144, {"yd", "yards"}},
                 {1609.344, {"mi", "mile", "miles"}},
                 {1852, {"nm", "nmi"}}};
    for (size_t start = 0, end = 1; end <= name.size; end++) {
        if (!is_word_boundary(name, end))
            continue;
        for (size_t i = 0; start > 0 && i < LENGTH(units); i++)
            if (is_one_of((span){name.data + start, end - start}, units[i].names))
                return units[i].metres;
        start = end;
    }
    return 0;
}

static bool joins_words(char c) { return c == '_' || c == ' ' || c == '-' || c == '.'; }

static bool is_tagged_name(span name, const wanted *want) {
    name = bare_name(name);
    for (const char *const *tag = want->tags; *tag; tag++) {
        size_t size = strlen(*tag);
        if (size >= name.size)
            continue;
        size_t rest = name.size - size;
        if (is_word((span){name.data, size}, *tag) &&
            is_one_of(span_from(name, size + joins_words(name.data[size])), want->usual))
            return true;
        if (is_word(span_from(name, rest), *tag) &&
            is_one_of((span){name.data, rest - joins_words(name.data[rest - 1])}, want->usual))
            return true;
    }
    return false;
}

static bool matches(span name, const wanted *want, bool exactly) {
    if (!want->given)
        return !exactly &&
               (want->tags ? is_tagged_name(name, want) : is_usual_name(name, want->usual));
    return exactly ? same_bytes(trim(name), span_of(want->given))
                   : is_word(without_comment_mark(name), want->given);
}

static size_t count_matches(const cells *names, const wanted *want, bool exactly, size_t *column) {
    size_t count = 0;
    for (size_t i = 0; i < cell_count(names); i++)
        if (matches(cell(names, i), want, exactly) && count++ == 0)
            *column = i;
    return count;
}

size_t match_column(const cells *names, const wanted *want, size_t *column) {
    *column = NO_COLUMN;
    size_t count = count_matches(names, want, true, column);
    return count ? count : count_matches(names, want, false, column);
}

size_t numbered_column(const char *given) {
    if (!given || !is_digit(given[0]))
        return NO_COLUMN;
    char *end;
    unsigned long position = strtoul(given, &end, 10);
    return *end || position == 0 ? NO_COLUMN : position - 1;
}

static size_t next_match(const cells *names, const wanted *want, size_t first) {
    size_t second = first + 1;
    while (second + 1 < cell_count(names) && !matches(cell(names, second), want, false))
        second++;
    return second;
}

bool refuse_rivals(const cells *names, const wanted *want, place header, size_t first,
                   size_t second) {
    return FAIL_AT(header, "both column %zu (%.*s) and column %zu (%.*s) could be %s; %s%s",
                   first + 1, EXCERPT(cell(names, first)), second + 1, EXCERPT(cell(names, second)),
                   want->role, want->option ? "choose one, by name or number, with " : "rename one",
                   want->option ? want->option : "");
}

static const char *list_hint(const wanted *want) {
    if (!strchr(want->given, ','))
        return "";
    return strcmp(want->option, "--label") == 0
               ? " (it takes no list, but for a table it may be repeated: --label A --label B)"
               : " (the option takes one column, not a list)";
}

bool find_column(const cells *names, const wanted *want, place header, size_t *column) {
    size_t count = match_column(names, want, column);
    if (count)
        return count == 1 ||
               refuse_rivals(names, want, header, *column, next_match(names, want, *column));
    *column = numbered_column(want->given);
    if (*column < cell_count(names))
        return true;

    char *list = list_cells(names);
    if (want->given)
        report_failure(EXIT_DATA, header, "%s %s: there is no such column%s; there are %s",
                       want->option, want->given, list_hint(want), list);
    else
        report_failure(EXIT_DATA, header, "no column for %s among %s%s%s", want->role, list,
                       want->option ? "; name it with " : "", want->option ? want->option : "");
    free(list);
    return false;
}

size_t find_name(const cells *names, span name) {
    for (size_t i = 0; i < cell_count(names); i++)
        if (same_bytes(cell(names, i), name))
            return i;
    return NO_COLUMN;
}

void add_free_name(cells *to, span name, const char *owner, const cells *taken,
                   const cells *also_taken) {
    buffer candidate = {0};
    append(&candidate, name);
    while (find_name(taken, contents(&candidate)) != NO_COLUMN ||
           find_name(also_taken, contents(&candidate)) != NO_COLUMN) {
        buffer longer = {0};
        append(&longer, span_of(owner));
        PUSH(longer, '_');
        append(&longer, contents(&candidate));
        free(candidate.items);
        candidate = longer;
    }
    add_cell(to, contents(&candidate));
    free(candidate.items);
}

typedef struct name_entry {
    span name;
    size_t number;
} name_entry;

static int compare_entries(const void *first, const void *second) {
    span a = ((const name_entry *)first)->name, b = ((const name_entry *)second)->name;
    return a.size == b.size ? memcmp(a.data, b.data, a.size) : a.size < b.size ? -1 : 1;
}

size_t index_name(name_index *index, span name) {
    name_entry **found = tfind(&(name_entry){name, 0}, &index->tree, compare_entries);
    if (found)
        return (*found)->number;
    name_entry *entry = allocate(1, sizeof *entry + name.size);
    *entry =
        (name_entry){{memcpy(entry + 1, name.data, name.size), name.size}, index->entries.count};
    if (!tsearch(entry, &index->tree, compare_entries))
        exit_out_of_memory();
    PUSH(index->entries, entry);
    return entry->number;
}

span name_at(const name_index *index, size_t number) {
    const name_entry *entry = index->entries.items[number];
    return entry->name;
}

void free_name_index(name_index *index) {
    for (size_t i = 0; i < index->entries.count; i++) {
        tdelete(index->entries.items[i], &index->tree, compare_entries);
        free(index->entries.items[i]);
    }
    free(index->entries.items);
}
