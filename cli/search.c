/* locate, collide, cast and nearest: each block of queries goes through the index, and on to the
 * table, the counts and the plot. Workers search and format side by side, and commit in turn. */
#include "commands.h"
#include "run.h"
#include "write/csv_out.h"

/* A worker that holds this much waits for its turn to commit it, so memory stays bounded. */
enum { MOST_HELD_BYTES = 16 << 20, MOST_HELD_HITS = 1 << 20 };

static const uint64_t NO_ROW = UINT64_MAX;

typedef struct hit {
    int32_t row, shape;
} hit;

/* What one thread has found in its block, and not yet committed. */
typedef struct worker {
    answers found;
    output rows; /* It has no file, and only gathers text. */
    ARRAY(hit) hits;
    uint64_t date_line_row; /* the first that may have a nearer shape across that line, or NO_ROW */
    bool has_hit[BLOCK_ROWS];
} worker;

typedef struct search {
    run run;
    bool yes_or_no;              /* Only whether each query hits is printed. */
    size_t first_real, end_real; /* the real columns to print */
    size_t kept_width;
    worker *workers[MOST_WORKERS];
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
    bool shows_contacts = !(is_counting(args) || given[OPTION_ANY]) || given[OPTION_PLOT];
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

static void put_results(const search *s, worker *w, size_t i) {
    const answers *found = &w->found;
    put_integer(&w->rows, found->shape[i]);
    for (size_t k = s->first_real; k < s->end_real; k++)
        put_real(&w->rows, found->reals[k][i], s->run.job.args->shapes.precision);
    if (s->run.ask.queries == CAST_QUERIES || s->run.ask.queries == NEAREST_QUERIES)
        put_integer(&w->rows, found->edge[i]);
    if (s->run.ask.queries == CAST_QUERIES)
        put_integer(&w->rows, found->reals[FRACTION][i] == 0);
}

static void put_answer(const search *s, worker *w, const query_block *block, size_t i) {
    const answers *found = &w->found;
    put_integer(&w->rows, (int64_t)block->first_row + found->query[i]);
    if (s->yes_or_no)
        put_integer(&w->rows, found->shape[i] >= 0);
    else
        put_results(s, w, i);
    if (s->kept_width || s->run.job.args->labels.count) {
        put_labels(&s->run.job, &w->rows, found->shape[i]);
        put_cells(&w->rows, &block->kept, (size_t)found->query[i], s->kept_width);
    }
    end_line(&w->rows);
}

static void plot_hit(search *s, const answers *found, const query_block *block, size_t i) {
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

/* Hits and misses alternate at random, so a branch would cost more than a wasted store. */
static void hold_hits(worker *w) {
    const answers *found = &w->found;
    hit *next = RESERVE(w->hits, found->count) + w->hits.count;
    for (size_t i = 0; i < found->count; i++) {
        *next = (hit){(int32_t)found->query[i], (int32_t)found->shape[i]};
        next += found->shape[i] >= 0;
    }
    w->hits.count = (size_t)(next - w->hits.items);
}

/* Notes the first point for which a shape across the date line could beat the one found. */
static void watch_date_line(worker *w, box shapes, const query_block *block) {
    const answers *found = &w->found;
    for (size_t i = 0; i < found->count && w->date_line_row == NO_ROW; i++) {
        size_t row = (size_t)found->query[i];
        double searched = found->shape[i] < 0 ? block->radius[row] : found->reals[DISTANCE][i];
        if (!isnan(block->y[row]) && is_nearer_round_globe(shapes, block->x[row], searched))
            w->date_line_row = block->first_row + row;
    }
}

static uint64_t first_date_line_row(const search *s) {
    uint64_t first = NO_ROW;
    for (size_t i = 0; i < MOST_WORKERS; i++)
        if (s->workers[i] && s->workers[i]->date_line_row < first)
            first = s->workers[i]->date_line_row;
    return first;
}

static bool commit(search *s, worker *w, const query_block *block) {
    run *r = &s->run;
    if (!await_turn(block->turn))
        return false;
    for (const hit *h = w->hits.items; h < w->hits.items + w->hits.count; h++) {
        r->rows_hit += !w->has_hit[h->row];
        w->has_hit[h->row] = true;
        if (r->hits_per_shape)
            r->hits_per_shape[h->shape]++;
        if (r->sums)
            add_to_sum(&r->sums[h->shape], block->value[h->row]);
    }
    r->hits += w->hits.count;
    r->rows = block->first_row + block->count;
    update_progress(&r->bar, r->rows, block->share_read);
    bool ok = write_output(&r->job.table, contents(&w->rows.pending));
    w->hits.count = w->rows.pending.count = 0;
    return ok && !abandoned(r);
}

static worker *worker_for(search *s, const query_block *block) {
    worker **w = &s->workers[block->worker];
    if (!*w) {
        *w = allocate(1, sizeof **w);
        (*w)->date_line_row = NO_ROW;
        (*w)->rows.allows_formulas = s->run.job.table.allows_formulas;
    }
    memset((*w)->has_hit, 0, block->count * sizeof(bool));
    return *w;
}

static bool take(void *context, query_block *block) {
    search *s = context;
    run *r = &s->run;
    worker *w = worker_for(s, block);
    if (r->plotting && !await_turn(block->turn))
        return false;
    if (r->plotting && !r->plot)
        r->plot = start_plot(&r->job.shapes, block, r->ask.queries);

    /* The library gets the threads only while the other workers have to wait for this one. */
    question ask = r->ask;
    if (block->turn.of && !r->plotting)
        ask.options.threads = 1;
    for (bh_status status = BH_MORE; status == BH_MORE;) {
        bh_error error;
        status = r->job.engine->search(r->job.prepared, &ask, block, &w->found, &error);
        if (!succeeded(status, &error))
            return false;
        hold_hits(w);
        if (ask.queries == NEAREST_QUERIES && r->job.frame.has_longitudes)
            watch_date_line(w, r->job.frame.shapes, block);
        for (size_t i = 0; r->plotting && i < w->found.count; i++)
            if (w->found.shape[i] >= 0)
                plot_hit(s, &w->found, block, i);
        for (size_t i = 0; !r->counting && i < w->found.count; i++) {
            put_answer(s, w, block, i);
            if (w->rows.pending.count > MOST_HELD_BYTES && !commit(s, w, block))
                return false;
        }
        if (status == BH_MORE && w->hits.count < MOST_HELD_HITS)
            continue;
        if (!commit(s, w, block))
            return false;
        ask.options.threads = r->ask.options.threads;
    }
    if (r->plotting)
        plot_queries(r->plot, block, w->has_hit);
    return true;
}

bool run_search(const arguments *args, bh_backend backend) {
    search *s = allocate(1, sizeof *s);
    question ask = choose_question(args);
    choose_columns(s, args, &ask);
    bool ok = start_run(&s->run, args, ask) &&
              stream_queries(&s->run.job, &s->run.queries, &(query_sink){begin, take, s}) &&
              finish_run(&s->run);
    if (ok && first_date_line_row(s) != NO_ROW)
        warn_of_date_line(whole_file(&s->run.queries), first_date_line_row(s));
    ok = end_run(&s->run, ok, backend);
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        if (s->workers[i]) {
            free(s->workers[i]->hits.items);
            free(s->workers[i]->rows.pending.items);
        }
        free(s->workers[i]);
    }
    free(s);
    return ok;
}
