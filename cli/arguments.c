#include "arguments.h"

#include <getopt.h>
#include <math.h>
#include <unistd.h>

#include "write/output.h"

static const option_id conflicts[][2] = {
    {OPTION_ALL, OPTION_HIGHEST},
    {OPTION_ALL, OPTION_SNAP},
    {OPTION_COUNT, OPTION_KEEP},
    {OPTION_COUNT, OPTION_WEIGHTS},
    {OPTION_COUNT, OPTION_INTERPOLATE},
    {OPTION_RADIUS, OPTION_RADIUS_COLUMN},
    {OPTION_ANY, OPTION_ALL},
    {OPTION_ANY, OPTION_DEEPEST},
    {OPTION_ANY, OPTION_COUNT},
    {OPTION_ANY, OPTION_LABEL},
    {OPTION_MAX_DISTANCE, OPTION_MAX_DISTANCE_COLUMN},
    {OPTION_LIKE, OPTION_RESOLUTION},
    {OPTION_LIKE, OPTION_BOUNDS},
};

#define MISUSE(...) FAIL(EXIT_USAGE, __VA_ARGS__)

/* getopt_long calls an option by its letter, or else by this plus its place in the table. */
enum { FIRST_CODE = 256 };

static int code_of(option_id id) {
    return option_table[id].letter ? option_table[id].letter : FIRST_CODE + (int)id;
}

/* `code` is what getopt_long made of the word `typed`. */
static bool take_option(int code, const char *typed, arguments *parsed) {
    bool refused = code == '?' || code == ':';
    option_id id = 0;
    while (id < OPTIONS && code_of(id) != (refused ? optopt : code))
        id++;
    /* Names are never abbreviated, so that a new option cannot break a user's script. And
     * getopt_long would take -o=FILE to name the file "=FILE". */
    if (id == OPTIONS || (typed[1] == '-' ? strcspn(typed + 2, "=") != strlen(option_table[id].name)
                                          : typed[2] == '='))
        return MISUSE("unknown option %s", typed);
    const option_entry *entry = &option_table[id];
    if (!entry->value && refused)
        return MISUSE("--%s takes no value", entry->name);
    if (entry->value &&
        (refused || !*optarg || (!strchr(typed, '=') && strncmp(optarg, "--", 2) == 0)))
        return MISUSE("--%s needs a value: --%s %s", entry->name, entry->name, entry->value);
    if (id == OPTION_LABEL)
        PUSH(parsed->labels, optarg);
    else if (entry->value && parsed->given[id])
        return MISUSE("--%s is given twice", entry->name);
    parsed->given[id] = entry->value ? optarg : "";
    return true;
}

static bool take_command(const char *word, arguments *parsed) {
    if (strcmp(word, "help") == 0) {
        parsed->given[OPTION_HELP] = "";
        return true;
    }
    for (command c = 0; c < NO_COMMAND; c++)
        if (strcmp(word, command_table[c].name) == 0)
            parsed->command = c;
    return parsed->command != NO_COMMAND ||
           MISUSE("unknown command \"%s\"; there are locate, collide, cast, nearest, overlap, "
                  "rasterize, describe, info and check",
                  word);
}

static bool take_file(const char *word, arguments *parsed) {
    const command_entry *entry = &command_table[parsed->command];
    size_t next = parsed->files[0] != NULL;
    if (parsed->files[next] || !entry->files[next])
        return MISUSE("%s does not expect \"%s\"", entry->name, word);
    parsed->files[next] = word;
    return true;
}

static bool take_operand(const char *word, arguments *parsed) {
    return (parsed->command == NO_COMMAND ? take_command : take_file)(word, parsed);
}

static bool take_words(int argc, char **argv, arguments *parsed) {
    struct option names[OPTIONS + 1] = {0};
    for (option_id id = 0; id < OPTIONS; id++)
        names[id] = (struct option){option_table[id].name,
                                    option_table[id].value ? required_argument : no_argument, NULL,
                                    code_of(id)};
    /* The dash asks for the operands too, as the code 1, and the colon for silence. */
    for (int word = optind, code; (code = getopt_long(argc, argv, "-:o:qh", names, NULL)) != -1;
         word = optind)
        if (!(code == 1 ? take_operand(optarg, parsed) : take_option(code, argv[word], parsed)))
            return false;
    while (optind < argc)
        if (!take_operand(argv[optind++], parsed))
            return false;
    return true;
}

/* --sum implies --count, and so has its conflicts. */
static const char *given_name(const arguments *parsed, option_id id) {
    if (id == OPTION_COUNT && !parsed->given[id])
        id = OPTION_SUM;
    return parsed->given[id] ? option_table[id].name : NULL;
}

static bool check_combination(const arguments *parsed) {
    if (parsed->command == NO_COMMAND)
        return MISUSE("no command given");
    const command_entry *entry = &command_table[parsed->command];
    for (size_t i = 0; i < LENGTH(entry->files); i++)
        if (entry->files[i] && entry->files[i][0] != '[' && !parsed->files[i])
            return MISUSE("%s needs a file of %s", entry->name, entry->files[i]);
    for (option_id id = 0; id < OPTIONS; id++)
        if (parsed->given[id] && !(option_table[id].commands >> parsed->command & 1))
            return MISUSE("%s has no option --%s", entry->name, option_table[id].name);
    for (size_t i = 0; i < LENGTH(conflicts); i++) {
        const char *one = given_name(parsed, conflicts[i][0]),
                   *other = given_name(parsed, conflicts[i][1]);
        if (one && other)
            return MISUSE("--%s and --%s do not go together", one, other);
    }
    return parsed->files[1] || !parsed->given[OPTION_QUERY_LAYER] ||
           MISUSE("--query-layer is for a second file");
}

static bool is_standard(const char *path) { return path && strcmp(path, "-") == 0; }

static bool check_files(const arguments *parsed) {
    const char *table = parsed->given[OPTION_OUTPUT], *picture = parsed->given[OPTION_PLOT];
    bool printed = !table || is_standard(table);
    if (printed)
        table = "/dev/stdout";
    if (is_standard(parsed->files[0]) && is_standard(parsed->files[1]))
        return MISUSE("only one file can be standard input");
    for (size_t i = 0; i < LENGTH(parsed->files); i++) {
        const char *path = is_standard(parsed->files[i]) ? "/dev/stdin" : parsed->files[i];
        if (same_file("/dev/stderr", path)) {
            close(STDERR_FILENO); /* Even the refusal would be written into the input. */
            return MISUSE("standard error goes to the input %s", path);
        }
        if (printed && same_file(table, path))
            return MISUSE("standard output goes to the input %s", path);
        if (same_file(path, table) || same_file(path, picture))
            return MISUSE("the output would replace the input %s", path);
    }
    if (picture && !has_extension(picture, "svg"))
        return MISUSE("--plot writes SVG, so its file must end in .svg, unlike %s", picture);
    return !same_file(table, picture) ||
           MISUSE("%s and --plot go to the same file", printed ? "standard output" : "--output");
}

static bool parse_distance(const arguments *parsed, option_id id, double *distance) {
    const char *text = parsed->given[id];
    number value = {0};
    if (text && (!parse_number(span_of(text), parsed->shapes.precision, &value) ||
                 value.mark == ',' || value.value < 0 || isinf(value.value)))
        return MISUSE("--%s needs a finite number that is not negative, such as 2.5, not \"%s\"",
                      option_table[id].name, text);
    *distance = value.value;
    return true;
}

static bool parse_max_distance(const arguments *parsed, double *distance) {
    const char *text = parsed->given[OPTION_MAX_DISTANCE];
    *distance = INFINITY;
    return !text || is_infinity_word(span_of(text)) ||
           parse_distance(parsed, OPTION_MAX_DISTANCE, distance);
}

static bool parse_precision(const char *text, precision *chosen) {
    *chosen = text && strcmp(text, "f32") == 0 ? PRECISION_F32 : PRECISION_F64;
    return !text || strcmp(text, precision_name(*chosen)) == 0 ||
           MISUSE("--precision is f64 or f32, not \"%s\"", text);
}

static bool parse_boundary(const arguments *parsed, bh_boundary *rule) {
    const char *text = parsed->given[OPTION_BOUNDARY];
    bool points = parsed->command != COLLIDE && parsed->command != CAST;
    if (!text || strcmp(text, "closed") == 0)
        return true;
    *rule = strcmp(text, "open") == 0 ? BH_OPEN : BH_HALF_OPEN;
    if (*rule != BH_OPEN && !(points && strcmp(text, "half-open") == 0))
        return MISUSE("--boundary is %s, not \"%s\"",
                      points                    ? "closed, open or half-open"
                      : parsed->command == CAST ? "closed or open for casts"
                                                : "closed or open for circles",
                      text);
    return !parsed->given[OPTION_SNAP] || MISUSE("--snap goes only with --boundary closed");
}

static bool parse_fill(const char *text, bh_fill *fill) {
    *fill = text && strcmp(text, "nonzero") == 0 ? BH_NONZERO : BH_EVEN_ODD;
    return !text || *fill == BH_NONZERO || strcmp(text, "even-odd") == 0 ||
           MISUSE("--fill is even-odd or nonzero, not \"%s\"", text);
}

static bool parse_threads(const char *text, int *threads) {
    *threads = BH_ALL_CORES;
    if (!text || strcmp(text, "all") == 0)
        return true;
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > BH_MAX_THREADS)
        return MISUSE("--threads is all, or a number from 1 to %d, not \"%s\"", BH_MAX_THREADS,
                      text);
    *threads = (int)count;
    return true;
}

static bool parse_plane(const char *text, plane *chosen) {
    static const char *const names[] = {[PLANE_XY] = "xy", [PLANE_XZ] = "xz", [PLANE_YZ] = "yz"};
    for (*chosen = PLANE_XY; *chosen <= PLANE_YZ; ++*chosen)
        if (!text || strcmp(text, names[*chosen]) == 0)
            return true;
    return MISUSE("--plane is xy, xz or yz, not \"%s\"", text);
}

static size_t count_workers(int threads) {
    long count = threads == BH_ALL_CORES ? sysconf(_SC_NPROCESSORS_ONLN) : threads;
    return count < 1 ? 1 : count > MOST_WORKERS ? MOST_WORKERS : (size_t)count;
}

/* overlap reads the column that it sums as one more label, of the file that holds the others. */
static bool request_shapes(arguments *parsed, precision chosen) {
    const char *const *given = parsed->given;
    shape_request request = {.precision = chosen,
                             .as_polygons =
                                 given[OPTION_AS_POLYGONS] || given[OPTION_POLYGON_COLUMN],
                             .polygon_column = given[OPTION_POLYGON_COLUMN],
                             .summed = given[OPTION_SUM]};
    if (!parse_plane(given[OPTION_PLANE], &request.plane))
        return false;
    parsed->shapes = parsed->others = request;
    size_t labels = parsed->labels.count, summed = given[OPTION_SUM] != NULL;
    RESERVE(parsed->labels, 1)[labels] = given[OPTION_SUM];
    parsed->shapes.layer = given[OPTION_LAYER];
    parsed->shapes.labels = parsed->labels.items;
    parsed->shapes.label_count = labels + (is_self_join(parsed) ? summed : 0);
    parsed->others.labels = parsed->labels.items + labels;
    parsed->others.label_count = summed;
    return true;
}

static bool parse_real(span text, double *value) {
    number parsed = {0};
    bool ok = parse_number(trim(text), PRECISION_F64, &parsed) && parsed.mark != ',';
    *value = parsed.value;
    return ok && isfinite(*value);
}

static bool parse_bounds(const char *text, double bounds[4]) {
    bool ok = true;
    const char *next = text;
    for (size_t k = 0; ok && k < 4; k++) {
        span part = {next, strcspn(next, ",")};
        ok = parse_real(part, &bounds[k]) && (next[part.size] == ',') == (k < 3);
        next += part.size + 1;
    }
    return (ok && bounds[0] < bounds[2] && bounds[1] < bounds[3]) ||
           MISUSE("--bounds needs the least x and y, then the greatest, as in -10,35,30,60, not "
                  "\"%s\"",
                  text);
}

static bool parse_raster(arguments *parsed) {
    const char *const *given = parsed->given;
    const char *file = given[OPTION_OUTPUT], *size = given[OPTION_RESOLUTION];
    if (!file || !(has_extension(file, "tif") || has_extension(file, "tiff")))
        return MISUSE("rasterize writes a GeoTIFF, so it needs -o FILE.tif");
    if (same_file(given[OPTION_LIKE], file))
        return MISUSE("the output would replace the input %s", file);
    if (parsed->labels.count + (given[OPTION_INTERPOLATE] != NULL) > 1)
        return MISUSE("rasterize writes one band, so it takes one --label, or --interpolate");
    if (!size)
        return given[OPTION_LIKE] || MISUSE("rasterize needs --resolution or --like");
    if (!parse_real(span_of(size), &parsed->resolution) || parsed->resolution <= 0)
        return MISUSE("--resolution needs a positive number, such as 2.5, not \"%s\"", size);
    return !given[OPTION_BOUNDS] || parse_bounds(given[OPTION_BOUNDS], parsed->bounds);
}

static bool parse_values(arguments *parsed) {
    const char *const *given = parsed->given;
    precision chosen;
    if (!parse_precision(given[OPTION_PRECISION], &chosen) || !request_shapes(parsed, chosen) ||
        !parse_threads(given[OPTION_THREADS], &parsed->options.threads))
        return false;
    parsed->ignores_systems = given[OPTION_CRS] && is_word(span_of(given[OPTION_CRS]), "none");
    if (parsed->ignores_systems && given[OPTION_ASSUME_CRS])
        return MISUSE("--crs none ignores all systems, so it cannot go with --assume-crs");
    if (parsed->ignores_systems)
        parsed->given[OPTION_CRS] = NULL;
    bool nearest = parsed->command == NEAREST;
    parsed->queries = (query_request){
        .kind = command_table[parsed->command].queries,
        .precision = chosen,
        .columns = {given[OPTION_X], given[OPTION_Y], given[OPTION_END_X], given[OPTION_END_Y]},
        .radius_column = given[nearest ? OPTION_MAX_DISTANCE_COLUMN : OPTION_RADIUS_COLUMN],
        .has_radius = given[nearest ? OPTION_MAX_DISTANCE : OPTION_RADIUS] != NULL,
        .sum_column = given[OPTION_SUM],
        .keep = given[OPTION_KEEP] != NULL,
        .workers = count_workers(parsed->options.threads)};
    parsed->options.highest = given[OPTION_HIGHEST] != NULL;
    return (nearest ? parse_max_distance(parsed, &parsed->queries.radius)
                    : parse_distance(parsed, OPTION_RADIUS, &parsed->queries.radius)) &&
           parse_distance(parsed, OPTION_MARGIN, &parsed->options.margin) &&
           parse_distance(parsed, OPTION_SNAP, &parsed->options.snap) &&
           parse_boundary(parsed, &parsed->options.boundary) &&
           parse_fill(given[OPTION_FILL], &parsed->fill);
}

bool parse_arguments(int argc, char **argv, arguments *parsed) {
    *parsed = (arguments){.command = NO_COMMAND};
    bool ok = take_words(argc, argv, parsed);
    if (!ok || parsed->given[OPTION_HELP] || parsed->given[OPTION_VERSION])
        return ok;
    if (!check_combination(parsed) || !check_files(parsed) || !parse_values(parsed))
        return false;
    if (parsed->command == RASTERIZE)
        return parse_raster(parsed);
    warn_of_table_name(parsed->given[OPTION_OUTPUT]);
    return true;
}

void free_arguments(arguments *parsed) { free(parsed->labels.items); }
