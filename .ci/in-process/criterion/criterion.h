/* Runs a Criterion suite of one file within one process, for ThreadSanitizer. Criterion itself
 * crashes under it, since it maps its workers' memory at addresses that the sanitizer reserves.
 * The first failure ends the run; the ordinary build gives its full message. */
#ifndef IN_PROCESS_CRITERION_H
#define IN_PROCESS_CRITERION_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct listed_test {
    void (*run)(void);
    const struct listed_test *next;
} listed_test;

static const listed_test *listed_tests;

#define Test(suite, name, ...)                                                                     \
    static void suite##_##name(void);                                                              \
    __attribute__((constructor)) static void list_##suite##_##name(void) {                         \
        static listed_test entry;                                                                  \
        entry = (listed_test){suite##_##name, listed_tests};                                       \
        listed_tests = &entry;                                                                     \
    }                                                                                              \
    static void suite##_##name(void)

static inline void insist(const char *file, int line, bool holds, ...) {
    if (!holds) {
        fprintf(stderr, "%s:%d: assertion failed\n", file, line);
        exit(EXIT_FAILURE);
    }
}

#define cr_assert(...) insist(__FILE__, __LINE__, __VA_ARGS__)
#define cr_assert_null(a, ...) cr_assert(!(a), ##__VA_ARGS__)
#define cr_assert_not_null(a, ...) cr_assert((a) != NULL, ##__VA_ARGS__)
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b), ##__VA_ARGS__)
#define cr_assert_neq(a, b, ...) cr_assert((a) != (b), ##__VA_ARGS__)
#define cr_assert_str_eq(a, b, ...) cr_assert(strcmp(a, b) == 0, ##__VA_ARGS__)
#define cr_assert_arr_eq(a, b, bytes, ...) cr_assert(memcmp(a, b, bytes) == 0, ##__VA_ARGS__)

int main(void) {
    int passed = 0;
    for (const listed_test *test = listed_tests; test; test = test->next, passed++)
        test->run();
    printf("%d passed\n", passed);
    return passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
