/* Listing and forcing backends. Each test is a process of its own, so each reads the environment
 * afresh. */
#include "support/suite.h"

static bh_status try_backend(bh_backend backend, bh_error *error) {
    const real x[] = {0, 4, 0}, y[] = {0, 0, 4};
    const bh_mesh mesh = {.vertex_count = 3, .x = {x, 0}, .y = {y, 0}};
    const bh_points corners = {.count = 3, .x = {x, 0}, .y = {y, 0}};
    size_t count = 0;
    const bh_status status =
        bh_contains(&(bh_shapes){.mesh = &mesh, .repeat = true}, &corners,
                    &(bh_hits){.count = &count}, &(bh_options){.backend = backend}, error);
    cr_assert(status != BH_OK || count == 3);
    return status;
}

static bh_backend widest(void) {
    bh_backend last = BH_BACKEND_SCALAR;
    while (next_backend(last))
        last = next_backend(last);
    return last;
}

Test(backends, have_names_and_a_version) {
    const char *const names[] = {"scalar", "simd128", "avx2", "avx512"};
    for (size_t k = 0; k < LENGTH(names); k++)
        cr_assert_str_eq(bh_backend_name((bh_backend)(k + 1)), names[k]);
    const int others[] = {-1, 0, 5};
    for (size_t k = 0; k < LENGTH(others); k++)
        cr_assert_null(bh_backend_name((bh_backend)others[k]));
    cr_assert_not(bh_backend_available((bh_backend)5));
    cr_assert(bh_backend_available(BH_BACKEND_SCALAR));
    cr_assert_str_eq(bh_version(), BH_VERSION);
}

Test(backends, run_exactly_when_available) {
    for (bh_backend backend = BH_BACKEND_SCALAR; bh_backend_name(backend); backend++) {
        bh_error error;
        const bh_status status = try_backend(backend, &error);
        cr_assert_eq(status, bh_backend_available(backend) ? BH_OK : BH_ERROR_BACKEND);
        cr_assert(status == BH_OK || strstr(error.message, bh_backend_name(backend)));
    }
#ifdef __x86_64__
    cr_assert(bh_backend_available(BH_BACKEND_SIMD128));
    cr_assert_eq(bh_backend_available(BH_BACKEND_AVX2),
                 __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                     __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt"));
#endif
}

static void assert_default(bh_backend expected) {
    bh_backend chosen;
    cr_assert_eq(bh_default_backend(&chosen, NULL), BH_OK);
    cr_assert_eq(chosen, expected);
    cr_assert_eq(try_backend(BH_BACKEND_DEFAULT, NULL), BH_OK);
}

Test(backends, default_to_the_widest) {
    unsetenv("BULKHIT_BACKEND");
    assert_default(widest());
}

Test(backends, follow_the_environment_as_first_read) {
    setenv("BULKHIT_BACKEND", "scalar", 1);
    assert_default(BH_BACKEND_SCALAR);
    setenv("BULKHIT_BACKEND", "simd128", 1);
    assert_default(BH_BACKEND_SCALAR);
}

static void assert_no_default(const char *name) {
    setenv("BULKHIT_BACKEND", name, 1);
    bh_backend chosen;
    bh_error error;
    cr_assert_eq(bh_default_backend(&chosen, &error), BH_ERROR_BACKEND);
    cr_assert(strstr(error.message, "BULKHIT_BACKEND"), "%s", error.message);
    cr_assert_eq(try_backend(BH_BACKEND_DEFAULT, NULL), BH_ERROR_BACKEND);
    cr_assert_eq(try_backend(BH_BACKEND_SCALAR, NULL), BH_OK);
}

Test(backends, refuse_an_unknown_name) {
    char name[1000] = {0};
    assert_no_default(memset(name, 'x', sizeof name - 1));
}

Test(backends, refuse_one_that_the_cpu_lacks) {
    if (bh_backend_available(BH_BACKEND_AVX512))
        cr_skip_test("this CPU runs every backend");
    assert_no_default("avx512");
}
