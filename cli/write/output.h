/* Standard output, or a file that appears whole or not at all. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/report.h"
#include "base/text.h"

typedef struct output {
    buffer pending; /* append to it, then call `drain` */
    const char *name;
    int descriptor;
    char *target, *temporary; /* null for a pipe or a device, which is written in place */
    bool reader_left;         /* the pipe is closed, and what follows is dropped */
    bool failed;
    bool allows_formulas; /* Text is written without the guard for spreadsheets. */
} output;

/* Null and "-" are standard output. Close it even if this fails. At most two may be open. */
bool open_output(output *out, const char *path);

/* Writes what is pending, and returns whether all has gone well so far. */
bool flush_output(output *out);

/* The same, followed by this text. */
bool write_output(output *out, span text);

static inline bool drain(output *out) { return out->pending.count < 1 << 16 || flush_output(out); }

/* First finish every output, then publish them, so that a full disk leaves none. */
bool finish_output(output *out);
bool publish_output(output *out);

/* Removes the file, unless it was published. */
void close_output(output *out);

/* Whether two paths lead to one regular file, made or yet to be. "-" is never a file. */
bool same_file(const char *a, const char *b);

/* Warns if the name of a table's file promises another format than CSV. It may be null. */
void warn_of_table_name(const char *path);

#endif
