#include "write/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptors.h"

static const char *volatile unpublished[2];

static void remove_unpublished(void) {
    for (size_t i = 0; i < LENGTH(unpublished); i++)
        if (unpublished[i])
            unlink(unpublished[i]);
}

static void remove_and_die(int signal_number) {
    remove_unpublished();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void watch_temporary(const char *path) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    unpublished[unpublished[0] != NULL] = path;
    atexit(remove_unpublished);
    for (size_t i = 0; i < LENGTH(fatal); i++)
        if (signal(fatal[i], remove_and_die) == SIG_IGN) /* as under nohup */
            signal(fatal[i], SIG_IGN);
}

static void forget_temporary(output *out) {
    for (size_t i = 0; i < LENGTH(unpublished); i++)
        if (unpublished[i] == out->temporary)
            unpublished[i] = NULL;
    free(out->temporary);
    out->temporary = NULL;
}

static bool fail_to_write(output *out) {
    out->failed = true;
    return FAIL(EXIT_SYSTEM, "%s: cannot write: %s", out->name, strerror(errno));
}

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The path of a file that lies in the same folder. The caller frees it. */
static char *beside(const char *path, const char *name) {
    return format_text("%.*s%s", (int)(base_name(path).data - path), path, name);
}

static bool same_folder(const char *a, const char *b) {
    char *folder_a = beside(a, "."), *folder_b = beside(b, ".");
    struct stat first, second;
    bool same =
        stat(folder_a, &first) == 0 && stat(folder_b, &second) == 0 && same_inode(&first, &second);
    free(folder_a);
    free(folder_b);
    return same;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (!a || !b || strcmp(a, "-") == 0)
        return false;
    if (stat(a, &first) != 0)
        return same_bytes(base_name(a), base_name(b)) && same_folder(a, b);
    return S_ISREG(first.st_mode) && stat(b, &second) == 0 && same_inode(&first, &second);
}

/* It lies beside its target, past any link, because a rename cannot cross file systems. */
static bool open_temporary(output *out, const char *path, const struct stat *existing) {
    out->target = existing ? realpath(path, NULL) : strdup(path);
    if (!out->target || (existing && access(path, W_OK) != 0))
        return fail_to_write(out);
    char *name = beside(out->target, ".bulkhit-XXXXXX");
    out->descriptor = mkstemp(name);
    if (out->descriptor < 0) {
        fail_to_write(out);
        free(name);
        return false;
    }
    out->temporary = name;
    watch_temporary(out->temporary);

    mode_t mask = umask(0);
    umask(mask);
    fchmod(out->descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
    return true;
}

bool open_output(output *out, const char *path) {
    /* As errors of `write`, these two leave time to clean up. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    *out = (output){.name = "standard output", .descriptor = STDOUT_FILENO};
    if (!path || strcmp(path, "-") == 0)
        return true;
    struct stat existing, standard;
    bool exists = stat(path, &existing) == 0;
    if (exists && fstat(STDOUT_FILENO, &standard) == 0 && same_inode(&existing, &standard))
        return true;
    out->name = path;
    if (!exists || S_ISREG(existing.st_mode))
        return open_temporary(out, path, exists ? &existing : NULL);
    out->descriptor = open(path, O_WRONLY);
    return out->descriptor >= 0 || fail_to_write(out);
}

static bool write_all(output *out, span rest) {
    while (rest.size && !out->failed && !out->reader_left) {
        ssize_t written = write(out->descriptor, rest.data, rest.size);
        if (written >= 0)
            rest = span_from(rest, (size_t)written);
        else if (errno == EPIPE)
            out->reader_left = true;
        else if (errno == EAGAIN)
            wait_until_ready(out->descriptor, POLLOUT);
        else if (errno != EINTR)
            fail_to_write(out);
    }
    return !out->failed;
}

bool flush_output(output *out) {
    span pending = contents(&out->pending);
    out->pending.count = 0;
    return write_all(out, pending);
}

bool write_output(output *out, span text) { return flush_output(out) && write_all(out, text); }

bool finish_output(output *out) {
    return flush_output(out) &&
           (!out->temporary || fsync(out->descriptor) == 0 || fail_to_write(out));
}

bool publish_output(output *out) {
    if (out->temporary && rename(out->temporary, out->target) != 0)
        return fail_to_write(out);
    forget_temporary(out);
    return true;
}

void close_output(output *out) {
    if (out->descriptor > STDERR_FILENO)
        close(out->descriptor);
    if (out->temporary)
        unlink(out->temporary);
    forget_temporary(out);
    free(out->target);
    free(out->pending.items);
    *out = (output){0};
}

void warn_of_table_name(const char *path) {
    static const struct {
        const char *advice, *extensions[40];
    } formats[] = {{"to compress it, leave out -o and pipe it to gzip or the like",
                    {"gz", "bz2", "xz", "zst", "lz4", "zip", "7z", "tgz"}},
                   {"a search draws SVG with --plot, and rasterize writes a GeoTIFF",
                    {"svg", "png", "tif", "tiff"}},
                   {"write a .csv, and convert it with DuckDB, ogr2ogr or the like",
                    {"parquet", "geoparquet", "pq",     "arrow",   "feather",  "orc",      "avro",
                     "json",    "jsonl",      "ndjson", "geojson", "geojsonl", "topojson", "gpkg",
                     "shp",     "fgb",        "kml",    "kmz",     "gml",      "gpx",      "gdb",
                     "dbf",     "sqlite",     "db",     "duckdb",  "xlsx",     "xls",      "ods",
                     "tsv",     "xml",        "nc",     "h5",      "npy",      "obj"}}};
    for (size_t i = 0; path && i < LENGTH(formats); i++)
        for (const char *const *extension = formats[i].extensions; *extension; extension++)
            if (has_extension(path, *extension))
                warn_at((place){.file = path}, "this will be plain CSV, despite its name; %s",
                        formats[i].advice);
}
