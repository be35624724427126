#include "src/options.h"

#include "src/runtime/status.h"

static const kernels *const tables[] = {
    [BH_BACKEND_SCALAR] = &KERNELS_OF(scalar),
    [BH_BACKEND_SIMD128] = &KERNELS_OF(simd128),
#if defined(BH_HAS_AVX2)
    [BH_BACKEND_AVX2] = &KERNELS_OF(avx2),
#endif
#if defined(BH_HAS_AVX512)
    [BH_BACKEND_AVX512] = &KERNELS_OF(avx512),
#endif
};

static bh_status find_kernels(bh_backend backend, const kernels **table, bh_error *error) {
    if (backend == BH_BACKEND_DEFAULT)
        TRY(bh_default_backend(&backend, error));
    else if (!bh_backend_available(backend))
        return FAIL(error, BH_ERROR_BACKEND, "this CPU cannot run the %s backend",
                    bh_backend_name(backend));
    *table = tables[backend];
    return BH_OK;
}

static bh_status check_distance(double given, const char *name, real *distance, bh_error *error) {
    if (!(given >= 0 && given <= REAL_MAX))
        return FAIL(error, BH_ERROR_ARGUMENT, "%s must be finite and not negative, but is %g", name,
                    given);
    *distance = (real)given;
    return BH_OK;
}

static bh_status check_use(const bh_options *options, purpose use, bh_error *error) {
    if (use == FOR_CIRCLES && options->boundary == BH_HALF_OPEN)
        return FAIL(error, BH_ERROR_ARGUMENT, "the half-open boundary is for points, not circles");
    if (use != FOR_CIRCLES && options->margin != 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "margin is for circles, not points");
    if (use != FOR_LOCATING && (options->snap != 0 || options->highest))
        return FAIL(error, BH_ERROR_ARGUMENT, "%s is only for locating a point in one shape",
                    options->highest ? "highest" : "snap");
    if (options->snap != 0 && options->boundary != BH_CLOSED)
        return FAIL(error, BH_ERROR_ARGUMENT, "snap goes with the closed boundary only");
    return BH_OK;
}

bh_status check_options(const bh_options *options, purpose use, settings *checked,
                        bh_error *error) {
    static const bh_options defaults;
    options = options ? options : &defaults;
    TRY(CHECK_STRUCT(options, "options", error));
    if ((unsigned)options->boundary > BH_HALF_OPEN)
        return FAIL(error, BH_ERROR_ARGUMENT, "unknown boundary rule %d", (int)options->boundary);
    if (options->backend != BH_BACKEND_DEFAULT && !bh_backend_name(options->backend))
        return FAIL(error, BH_ERROR_BACKEND, "unknown backend %d", (int)options->backend);
    if (options->threads < BH_ALL_CORES || options->threads > BH_MAX_THREADS)
        return FAIL(error, options->threads < 0 ? BH_ERROR_ARGUMENT : BH_ERROR_LIMIT,
                    "threads must be from 0 to %d, or %d for all cores, but is %d", BH_MAX_THREADS,
                    BH_ALL_CORES, options->threads);
    *checked = (settings){.boundary = options->boundary,
                          .threads = options->threads ? options->threads : 1,
                          .highest = options->highest};
    TRY(check_distance(options->margin, "margin", &checked->margin, error));
    TRY(check_distance(options->snap, "snap", &checked->snap, error));
    if (use == FOR_SHAPES)
        return BH_OK;
    TRY(check_use(options, use, error));
    return find_kernels(options->backend, &checked->backend, error);
}
