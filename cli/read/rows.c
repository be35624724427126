#include "read/rows.h"

static void on_cell(void *text, size_t size, void *context) {
    splitter *split = context;
    if (size == 0 && split->separator == ' ')
        return;
    if (cell_count(&split->current->cells) < MAX_COLUMNS)
        add_cell(&split->current->cells, (span){size ? text : "", size});
    else
        split->current->problem = "more than the limit of 100000 columns";
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    ((splitter *)context)->row_ended = true;
}

/* Strict, because libcsv otherwise takes a stray quote for the start of a cell that swallows the
 * rows after it. */
enum { LENIENT = CSV_REPALL_NL, STRICT = LENIENT | CSV_STRICT };

void start_splitter(splitter *split, input *in, char separator) {
    *split = (splitter){.in = in, .separator = separator};
    csv_init(&split->parser, STRICT);
    csv_set_delim(&split->parser, (unsigned char)separator);
}

void stop_splitter(splitter *split) { csv_free(&split->parser); }

static void feed(splitter *split, span text) {
    struct csv_parser *parser = &split->parser;
    for (;;) {
        text = span_from(text, csv_parse(parser, text.data, text.size, on_cell, on_row_end, split));
        if (text.size == 0)
            return;
        if (csv_error(parser) != CSV_EPARSE)
            exit_out_of_memory();
        if (parser->quoted) {
            split->current->problem =
                "text follows a closing quote; write a quote in quotes as \"\"";
            return;
        }
        /* A quote inside a bare cell, as in 12" pipe, can only be itself. */
        csv_set_opts(parser, LENIENT);
        text = span_from(text, csv_parse(parser, text.data, 1, on_cell, on_row_end, split));
        csv_set_opts(parser, STRICT);
    }
}

/* libcsv gets a line at a time, so that every row knows its line. */
bool split_row(splitter *split, table_row *into) {
    input *in = split->in;
    uint64_t start = input_position(in);
    clear_cells(&into->cells);
    into->line = in->line + 1;
    into->problem = NULL;
    split->current = into;
    split->row_ended = false;

    while (!split->row_ended && !into->problem) {
        span line;
        if (input_position(in) - start > MAX_LINE_BYTES) {
            into->problem = "a quote is not closed within the limit of 256 MiB";
        } else if (read_line(in, &line)) {
            /* libcsv grows a cell by a fixed step, so the step grows with the row. */
            csv_set_blk_size(&split->parser, (size_t)(input_position(in) - start) + 128);
            feed(split, line);
            if (!into->problem)
                feed(split, span_of("\n"));
        } else if (in->failed || in->line < into->line) {
            return false;
        } else {
            into->problem = "a quote is never closed";
        }
    }
    if (into->problem)
        csv_fini(&split->parser, NULL, NULL, NULL);
    return true;
}

size_t filled_width(const cells *of) {
    size_t width = cell_count(of);
    while (width && trim(cell(of, width - 1)).size == 0)
        width--;
    return width;
}
