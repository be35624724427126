#include "matching.h"

#include <stdatomic.h>

#include "read/formats.h"
#include "read/geometry.h"
#include "reprojection.h"

/* A sink that stands in front of the command's own. */
typedef struct matcher {
    frame *to;
    const arguments *args;
    input *in;
    const query_sink *sink;
    query_request request;

    bool awaits_range;   /* Either file may be in degrees, so the plan depends on the numbers. */
    atomic_bool settled; /* The first block with a position has been judged. */
    atomic_bool needs_wrapping;
    double first_x, first_y;
    conversion plan;
    survey surveys[MOST_WORKERS];
} matcher;

/* Fails if the output would replace a file that belongs to the input, as a .dbf does. */
static bool spares_input(const arguments *args, const input *in) {
    for (size_t i = 0; i < cell_count(&in->files); i++) {
        const char *path = cell(&in->files, i).data;
        if (same_file(path, args->given[OPTION_OUTPUT]))
            return FAIL(EXIT_USAGE, "the output would replace %s, which is part of the input %s",
                        args->given[OPTION_OUTPUT], in->name);
    }
    return true;
}

bool settle_frame(frame *to, const arguments *args, const char *chosen, input *in,
                  shape_set *shapes) {
    settle_system(&to->system, args, chosen, in, shapes);
    conversion plan = {0};
    bool ok = spares_input(args, in) &&
              plan_conversion(&plan, &to->system, args, in, to->system.in_degree_range) &&
              convert_shapes(&plan, shapes);
    end_conversion(&plan);
    to->shapes = box_of_shapes(shapes, 0, shape_count(shapes));
    return ok;
}

static evidence evidence_of_degrees(const frame *to, const input *in, bool queries_fit) {
    const job_system *system = &to->system;
    bool suggested = in->suggests_degrees && queries_fit;
    if (!fits_degrees(to->shapes))
        return NOT_DEGREES;
    if ((system->is_geographic && (!system->is_guess || in->crs)) ||
        (suggested && in->format != FORMAT_GEOJSON && (!system->crs || system->is_geographic)))
        return SURELY_DEGREES;
    return !system->is_guess ? NOT_DEGREES : suggested ? BOTH_FORMATS_SAY : ONE_FORMAT_SAYS;
}

static bool begin(void *context, const cells *kept_names) {
    matcher *m = context;
    job_system *system = &m->to->system;
    if (!spares_input(m->args, m->in))
        return false;
    heed_crs_none(m->args, m->in);
    m->awaits_range =
        m->in->crs ? is_wgs_84(m->in->crs) || system->is_guess : m->in->suggests_degrees;
    if (!m->awaits_range && !plan_conversion(&m->plan, system, m->args, m->in, false))
        return false;
    /* No query has been read yet. What is transformed is rounded only afterwards. */
    if (m->awaits_range ? may_convert(system, m->args, m->in) : m->plan.gis != NULL)
        m->request.precision = PRECISION_F64;
    return m->sink->begin(m->sink->context, kept_names);
}

static bool settle(matcher *m, const query_block *block) {
    size_t first = first_position(block);
    if (m->settled || first == block->count)
        return true;
    m->first_x = block->x[first], m->first_y = block->y[first];
    bool fits = block_fits_degrees(block);
    if (m->awaits_range && !plan_conversion(&m->plan, &m->to->system, m->args, m->in, fits))
        return false;
    bool radii_are_projected =
        m->plan.gis && !m->request.has_radius && !m->plan.gis->is_geographic(m->plan.from);
    evidence degrees = evidence_of_degrees(m->to, m->in, fits);
    m->to->has_longitudes = degrees >= BOTH_FORMATS_SAY && fits;
    const system_name *system = &m->to->system.name;
    /* The foot and the US survey foot pass for the same. */
    if (m->in->radius_metres > 0 && system->metres > 0 &&
        fabs(m->in->radius_metres / system->metres - 1) > 1e-4)
        warn_at(whole_file(m->in),
                "the %s is named with another unit, but is taken in that of %s, the %s",
                radius_noun(m->request.kind), system->text, system->unit);
    warn_of_lengths(degrees, m->in, m->request.kind, block,
                    fmax(m->args->options.margin, m->args->options.snap), radii_are_projected);
    m->settled = true;
    return true;
}

static bool take(void *context, query_block *block) {
    matcher *m = context;
    const bh_options *options = &m->args->options;
    if (!m->settled && !(await_turn(block->turn) && settle(m, block)))
        return false;
    if (!convert_block(&m->plan, block, m->request.kind))
        return false;
    for (size_t i = 0; m->to->has_longitudes && i < block->count; i++)
        if (needs_wrapping(m->to->shapes, block->x[i]))
            m->needs_wrapping = true;
    survey_block(&m->surveys[block->worker], m->to->shapes, block, m->request.kind,
                 options->margin + options->snap);
    return m->sink->take(m->sink->context, block);
}

static survey_context context_of(const frame *to, const input *in, const conversion *plan,
                                 const char *noun) {
    return (survey_context){in->name, noun, !plan->gis && !in->crs,
                            evidence_of_degrees(to, in, true) >= BOTH_FORMATS_SAY};
}

static void warn_of_queries(matcher *m) {
    survey all = {0};
    for (size_t i = 0; i < MOST_WORKERS; i++)
        merge_surveys(&all, &m->surveys[i]);
    if (m->plan.gis && all.count) {
        /* A swap would have come before the transformation. The first query stands for all. */
        survey swapped = {0};
        double x = m->first_y, y = m->first_x;
        convert_position(&m->plan, &x, &y);
        survey_box(&swapped, m->to->shapes, (box){x, y, x, y}, 0);
        all.swapped = has_touched(&swapped) ? all.count : 0;
    }
    if (m->needs_wrapping)
        warn_of_wrapping(m->in->name, m->to->shapes);
    warn_of_unconverted(&m->plan, query_noun(&m->request));
    warn_if_far(&all, m->to->shapes, context_of(m->to, m->in, &m->plan, query_noun(&m->request)));
}

bool match_queries(frame *to, const arguments *args, input *in, query_request request,
                   const query_sink *sink) {
    matcher m = {.to = to, .args = args, .in = in, .sink = sink, .request = request};
    bool ok = read_queries(in, &m.request, &(query_sink){begin, take, &m});
    if (ok)
        warn_of_queries(&m);
    end_conversion(&m.plan);
    return ok;
}

/* Only the file's text shows that it must be transformed, and by then its numbers are rounded. */
static bool read_again_in_double(const arguments *args, shape_request request, shape_set *others) {
    input again;
    request.precision = PRECISION_F64;
    free_shapes(others);
    mute_reports(true);
    bool ok = open_input(&again, args->files[1]) &&
              read_query_shapes(&again, &request, args->queries.keep, others);
    mute_reports(false);
    close_input(&again);
    return ok || FAIL_AT((place){.file = args->files[1]}, "it changed while it was being read");
}

bool match_shapes(frame *to, const arguments *args, input *in, shape_request request,
                  shape_set *others) {
    bool is_pipe = is_piped(in);
    if (!read_query_shapes(in, &request, args->queries.keep, others) || !spares_input(args, in))
        return false;
    heed_crs_none(args, in);
    conversion plan = {0};
    bool ok = plan_conversion(&plan, &to->system, args, in, could_be_degrees(in, others));
    if (ok && plan.gis && request.precision == PRECISION_F32)
        ok = is_pipe ? FAIL_AT(whole_file(in), "to be transformed in f32, it must be a file")
                     : read_again_in_double(args, request, others);
    ok = ok && convert_shapes(&plan, others);

    survey seen = {0};
    for (size_t i = 0; ok && i < shape_count(others) && !has_touched(&seen); i++)
        if (first_corner(others, i) < first_corner(others, i + 1))
            survey_box(&seen, to->shapes, box_of_shapes(others, i, i + 1), 0);
    if (plan.gis)
        seen.swapped = 0;
    warn_if_far(&seen, to->shapes, context_of(to, in, &plan, "other"));
    end_conversion(&plan);
    return ok;
}
