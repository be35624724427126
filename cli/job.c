#include "commands.h"
#include "write/csv_out.h"

static bool check_shapes_suit_options(const job *j) {
    const char *const *given = j->args->given;
    place where = {.file = j->shape_file, .line = j->shapes.first_polygon_line};
    if ((given[OPTION_WEIGHTS] || given[OPTION_INTERPOLATE]) && !all_triangles(&j->shapes))
        return FAIL_AT(where, "this shape is not a triangle, and --%s needs all to be",
                       given[OPTION_WEIGHTS] ? "weights" : "interpolate");
    if (given[OPTION_INTERPOLATE] && !j->shapes.has_z)
        return FAIL_AT(where, "no vertex has a z for --interpolate");
    return true;
}

bool start_job(job *j, const arguments *args) {
    *j = (job){.args = args, .engine = engine_for(args->shapes.precision)};
    j->found = allocate(1, sizeof *j->found);
    if (!open_output(&j->table, args->given[OPTION_OUTPUT]))
        return false;

    input in;
    bool ok = open_input(&in, args->files[0]) && read_shapes(&in, &args->shapes, &j->shapes);
    j->shape_file = in.name;
    close_input(&in);

    bh_options options = {.threads = args->options.threads};
    bh_error error;
    bool indexed = args->command != DESCRIBE;
    return ok && check_shapes_suit_options(j) &&
           succeeded(j->engine->create(&j->shapes, indexed, &options, &j->scene, &error), &error);
}

void end_job(job *j) {
    if (j->scene)
        j->engine->destroy(j->scene);
    free(j->found);
    free_shapes(&j->shapes);
    close_output(&j->table);
}

static bool has_name(const cells *names, span name) {
    for (size_t i = 0; names && i < cell_count(names); i++)
        if (same_bytes(cell(names, i), name))
            return true;
    return false;
}

static void add_name(cells *to, span name, const char *owner, const cells *ours,
                     const cells *theirs, bool yields_to_theirs) {
    buffer unique = {0};
    append(&unique, name);
    bool taken = has_name(ours, name) || (yields_to_theirs && has_name(theirs, name));
    while (taken) {
        buffer longer = {0};
        append(&longer, span_of(owner));
        PUSH(longer, '_');
        append(&longer, contents(&unique));
        free(unique.items);
        unique = longer;
        taken = has_name(ours, contents(&unique)) || has_name(theirs, contents(&unique));
    }
    add_cell(to, contents(&unique));
    free(unique.items);
}

bool put_header(job *j, const char *results, const cells *kept, const char *query_noun) {
    cells ours = {0}, renamed = {0};
    for (const char *name = results; *name; name += *name == ',') {
        span first = {name, strcspn(name, ",")};
        add_cell(&ours, first);
        name += first.size;
    }
    for (size_t i = 0; i < j->args->labels.count; i++)
        add_name(&ours, span_of(j->args->labels.items[i]), "shape", &ours, kept, true);
    for (size_t i = 0; kept && i < cell_count(kept); i++)
        add_name(&renamed, cell(kept, i), query_noun, &ours, kept, false);
    put_cells(&j->table, &ours, 0, cell_count(&ours));
    put_cells(&j->table, &renamed, 0, cell_count(&renamed));
    free_cells(&ours);
    free_cells(&renamed);
    return end_row(&j->table);
}

void put_labels(job *j, int64_t shape) {
    size_t width = j->args->labels.count;
    put_cells(&j->table, &j->shapes.labels, shape < 0 ? shape_count(&j->shapes) : (size_t)shape,
              width);
}
