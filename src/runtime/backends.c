/* Which backends this CPU runs, and which is the default. */
#include "src/runtime/status.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_BACKEND = BH_BACKEND_AVX512, NOT_CHOSEN = 0, NONE_SUCH = -1 };

const char *bh_backend_name(bh_backend backend) {
    static const char *const names[] = {NULL, "scalar", "simd128", "avx2", "avx512"};
    return (unsigned)backend <= LAST_BACKEND ? names[backend] : NULL;
}

/* __builtin_cpu_supports also asks whether the OS saves the wide registers. */
bool bh_backend_available(bh_backend backend) {
    switch (backend) {
    case BH_BACKEND_SCALAR:
#if !defined(__arm__) /* 32-bit NEON only estimates quotients and roots, and flushes subnormals */
    case BH_BACKEND_SIMD128:
#endif
#if defined(BH_EMULATE_AVX512)
    case BH_BACKEND_AVX512:
#endif
        return true;
#if defined(BH_HAS_AVX2)
    case BH_BACKEND_AVX2:
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
#endif
#if defined(BH_HAS_AVX512) && !defined(BH_EMULATE_AVX512)
    case BH_BACKEND_AVX512:
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
    default:
        return false;
    }
}

static int choose_default(void) {
    const char *wanted = getenv("BULKHIT_BACKEND");
    for (int backend = LAST_BACKEND; backend >= BH_BACKEND_SCALAR; backend--)
        if (bh_backend_available((bh_backend)backend) &&
            (!wanted || !*wanted || strcmp(wanted, bh_backend_name((bh_backend)backend)) == 0))
            return backend;
    return NONE_SUCH;
}

bh_status bh_default_backend(bh_backend *backend, bh_error *error) {
    static atomic_int remembered = NOT_CHOSEN; /* threads that race store the same value */
    if (!backend)
        return FAIL(error, BH_ERROR_ARGUMENT, "backend is null");
    int chosen = atomic_load_explicit(&remembered, memory_order_relaxed);
    if (chosen == NOT_CHOSEN) {
        chosen = choose_default();
        atomic_store_explicit(&remembered, chosen, memory_order_relaxed);
    }
    if (chosen == NONE_SUCH)
        return FAIL(error, BH_ERROR_BACKEND,
                    "BULKHIT_BACKEND names no backend that this CPU runs; it runs scalar%s%s%s",
                    bh_backend_available(BH_BACKEND_SIMD128) ? ", simd128" : "",
                    bh_backend_available(BH_BACKEND_AVX2) ? ", avx2" : "",
                    bh_backend_available(BH_BACKEND_AVX512) ? ", avx512" : "");
    *backend = (bh_backend)chosen;
    return BH_OK;
}
