/* locate, collide, cast and nearest: each block of queries goes through the index, and on to the
 * table, the counts and the plot. */
#include "commands.h"
#include "read/formats.h"
#include "run.h"
#include "write/csv_out.h"

typedef struct search {
    run run;
    bool yes_or_no;              /* Only whether each query hits is printed. */
    size_t first_real, end_real; /* the real columns to print */
    size_t kept_width;
    bool hit[BLOCK_ROWS];
} search;

/* A picture shows where the queries hit, even if the table does not. */
static hits_wanted choose_hits(const arguments *args) {
    const char *const *given = args->given;
    if (given[OPTION_ANY])
        return given[OPTION_PLOT] ? BEST_HIT : ANY_HIT;
    return given[OPTION_ALL] || (args->command == COLLIDE && !given[OPTION_DEEPEST]) ? ALL_HITS
                                                                                     : BEST_HIT;
}

static bool has_contacts(const arguments *args) {
    return args->command == COLLIDE || args->command == CAST;
}

static question choose_question(const arguments *args) {
    const char *const *given = args->given;
    bool shows_contacts = !(given[OPTION_COUNT] || given[OPTION_ANY]) || given[OPTION_PLOT];
    return (question){.queries = args->queries.kind,
                      .hits = choose_hits(args),
                      .weights = given[OPTION_WEIGHTS] != NULL,
                      .z = given[OPTION_INTERPOLATE] != NULL,
                      .contacts = has_contacts(args) && shows_contacts,
                      .skip_start_hits = given[OPTION_SKIP_START_HITS] != NULL,
                      .options = args->options};
}

static void choose_columns(search *s, const arguments *args, const question *ask) {
    s->yes_or_no = args->given[OPTION_ANY] != NULL;
    s->end_real = has_contacts(args) ? CONTACT_COLUMNS : NEAREST_COLUMNS;
    if (args->command == LOCATE) {
        s->first_real = ask->weights ? 0 : INTERPOLATED_Z;
        s->end_real = INTERPOLATED_Z + ask->z;
    }
}

static bool begin(void *context, const cells *kept_names) {
    static const char *const columns[] = {
        [POINT_QUERIES] = "shape",
        [CIRCLE_QUERIES] = "shape,depth,normal_x,normal_y,contact_x,contact_y",
        [CAST_QUERIES] = "shape,fraction,normal_x,normal_y,point_x,point_y,edge,at_start",
        [NEAREST_QUERIES] = "shape,distance,nearest_x,nearest_y,edge"};
    search *s = context;
    s->kept_width = cell_count(kept_names);
    if (s->run.counting)
        return true;
    char results[128];
    snprintf(results, sizeof results, "%s,%s%s%s", query_noun(&s->run.job.args->queries),
             s->yes_or_no ? "hit" : columns[s->run.ask.queries],
             s->run.ask.weights ? ",weight_0,weight_1,weight_2" : "", s->run.ask.z ? ",z" : "");
    return put_header(&s->run.job, results, kept_names);
}

static void put_results(search *s, size_t i) {
    const answers *found = s->run.job.found;
    output *table = &s->run.job.table;
    put_integer(table, found->shape[i]);
    for (size_t k = s->first_real; k < s->end_real; k++)
        put_real(table, found->reals[k][i], s->run.job.args->shapes.precision);
    if (s->run.ask.queries == CAST_QUERIES || s->run.ask.queries == NEAREST_QUERIES)
        put_integer(table, found->edge[i]);
    if (s->run.ask.queries == CAST_QUERIES)
        put_integer(table, found->reals[FRACTION][i] == 0);
}

static bool put_answers(search *s, const query_block *block) {
    const answers *found = s->run.job.found;
    output *table = &s->run.job.table;
    bool has_text = s->kept_width || s->run.job.args->labels.count;
    for (size_t i = 0; i < found->count && !table->reader_left; i++) {
        put_integer(table, (int64_t)s->run.rows + found->query[i]);
        if (s->yes_or_no)
            put_integer(table, found->shape[i] >= 0);
        else
            put_results(s, i);
        if (has_text) {
            put_labels(&s->run.job, found->shape[i]);
            put_cells(table, &block->kept, (size_t)found->query[i], s->kept_width);
        }
        if (!end_row(table))
            return false;
    }
    return true;
}

static void plot_hit(search *s, const query_block *block, size_t i) {
    const answers *found = s->run.job.found;
    size_t row = (size_t)found->query[i];
    if (s->run.ask.queries == NEAREST_QUERIES)
        plot_link(s->run.plot, block, row, found->reals[NEAREST_X][i], found->reals[NEAREST_Y][i]);
    if (!s->run.ask.contacts)
        return;
    contact at = {found->reals[CONTACT_X][i], found->reals[CONTACT_Y][i], found->reals[NORMAL_X][i],
                  found->reals[NORMAL_Y][i]};
    if (s->run.ask.queries == CAST_QUERIES)
        plot_impact(s->run.plot, block, row, found->reals[FRACTION][i], at);
    else
        plot_contact(s->run.plot, at);
}

static void record_hits(search *s, const query_block *block) {
    const answers *found = s->run.job.found;
    for (size_t i = 0; i < found->count; i++) {
        if (found->shape[i] < 0)
            continue;
        s->run.hits++;
        s->run.rows_hit += !s->hit[found->query[i]];
        s->hit[found->query[i]] = true;
        if (s->run.hits_per_shape)
            s->run.hits_per_shape[found->shape[i]]++;
        if (s->run.plot)
            plot_hit(s, block, i);
    }
}

static bool take(void *context, const query_block *block) {
    search *s = context;
    job *j = &s->run.job;
    if (s->run.plotting && !s->run.plot)
        s->run.plot = start_plot(&j->shapes, block, s->run.ask.queries);
    memset(s->hit, 0, sizeof s->hit);
    for (bh_status status = BH_MORE; status == BH_MORE;) {
        bh_error error;
        status = j->engine->search(j->prepared, &s->run.ask, block, j->found, &error);
        if (!succeeded(status, &error))
            return false;
        record_hits(s, block);
        if ((!s->run.counting && !put_answers(s, block)) || abandoned(&s->run))
            return false;
        update_progress(&s->run.bar, s->run.rows + block->count, input_position(&s->run.queries),
                        s->run.queries.format == FORMAT_TABLE ? s->run.queries.size : 0);
    }
    if (s->run.plot)
        plot_queries(s->run.plot, block, s->hit);
    s->run.rows += block->count;
    return flush_output(&j->table);
}

bool run_search(const arguments *args, bh_backend backend) {
    search *s = allocate(1, sizeof *s);
    question ask = choose_question(args);
    choose_columns(s, args, &ask);
    bool ok = start_run(&s->run, args, ask) &&
              read_queries(&s->run.queries, &args->queries, &(query_sink){begin, take, s}) &&
              finish_run(&s->run);
    ok = end_run(&s->run, ok, backend);
    free(s);
    return ok;
}
