#include "src/api/options.h"

static bh_status check_distance(double given, const char *name, real *distance, bh_error *error) {
    if (!(given >= 0 && isfinite(given)))
        return FAIL(error, BH_ERROR_ARGUMENT, "%s must be finite and not negative, but is %g", name,
                    given);
    if (given > REAL_MAX)
        return FAIL(error, BH_ERROR_ARGUMENT, "%s is %g, which is too large for float", name,
                    given);
    *distance = (real)given;
    return BH_OK;
}

static bh_status take_allocator(call *current, const bh_allocator *given) {
    TRY(CHECK_STRUCT(given, "allocator", current->error));
    if (!given->allocate || !given->release)
        return FAIL(current->error, BH_ERROR_ARGUMENT, "allocator: %s is null",
                    given->allocate ? "release" : "allocate");
    current->memory = given;
    return BH_OK;
}

static bh_status take_scheduler(call *current, const bh_scheduler *given) {
    TRY(CHECK_STRUCT(given, "scheduler", current->error));
    if (!given->parallel_for)
        return FAIL(current->error, BH_ERROR_ARGUMENT, "scheduler: parallel_for is null");
    if (!given->scratch && given->scratch_bytes > 0)
        return FAIL(current->error, BH_ERROR_ARGUMENT,
                    "scheduler: scratch is null, but scratch_bytes is %zu", given->scratch_bytes);
    current->workers.callers = given;
    current->workers.callers_mode = current->callers_mode;
    return BH_OK;
}

bh_status check_options(call *current) {
    const bh_options *options = current->options;
    bh_error *error = current->error;
    if (!options)
        return BH_OK; /* A call opens with the defaults. */
    TRY(CHECK_STRUCT(options, "options", error));
    if ((unsigned)options->boundary > BH_HALF_OPEN)
        return FAIL(error, BH_ERROR_ARGUMENT, "unknown boundary rule %d", (int)options->boundary);
    if (options->backend != BH_BACKEND_DEFAULT && !bh_backend_name(options->backend))
        return FAIL(error, BH_ERROR_BACKEND, "unknown backend %d", (int)options->backend);
    if (options->threads < BH_ALL_CORES || options->threads > BH_MAX_THREADS)
        return FAIL(error, options->threads < 0 ? BH_ERROR_ARGUMENT : BH_ERROR_LIMIT,
                    "threads must be from 0 to %d, or %d for all cores, but is %d", BH_MAX_THREADS,
                    BH_ALL_CORES, options->threads);
    if (options->allocator)
        TRY(take_allocator(current, options->allocator));
    if (options->scheduler)
        TRY(take_scheduler(current, options->scheduler));
    current->boundary = options->boundary;
    current->workers.threads = options->threads ? options->threads : 1;
    current->highest = options->highest;
    TRY(check_distance(options->margin, "margin", &current->margin, error));
    return check_distance(options->snap, "snap", &current->snap, error);
}

static bh_status check_use(const bh_options *options, const query_kind *kind, answer_kind answer,
                           bh_error *error) {
    if (!kind->takes_half_open && options->boundary == BH_HALF_OPEN)
        return FAIL(error, BH_ERROR_ARGUMENT, "the half-open boundary is for points, not %s",
                    kind->name);
    if (!kind->takes_margin && options->margin != 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "margin is for circles, not %s", kind->name);
    if (answer == NEAREST_SHAPES && options->snap != 0)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "snap is not for the nearest shape: give max_distance");
    if (answer == HITS && options->highest)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "highest is only for locating a point in one shape, or finding the nearest");
    if (answer == HITS && options->snap != 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "snap is only for locating a point in one shape");
    if (options->snap != 0 && options->boundary != BH_CLOSED)
        return FAIL(error, BH_ERROR_ARGUMENT, "snap goes with the closed boundary only");
    return BH_OK;
}

bh_status find_backend(call *current) {
    const bh_options *options = current->options;
    const bh_backend wanted = options ? options->backend : BH_BACKEND_DEFAULT;
    const backend_entry *found = wanted == BH_BACKEND_DEFAULT ? known_default_backend() : NULL;
    if (!found)
        TRY(bhi_find_backend(wanted, &found, current->error));
    current->backend = found->TYPED(kernels);
    return BH_OK;
}

bh_status check_given_options(call *current, const query_kind *kind, answer_kind answer) {
    TRY(check_options(current));
    if (current->options)
        TRY(check_use(current->options, kind, answer, current->error));
    return find_backend(current);
}
