/* Numbers must read as the C library reads them, and print so that it reads them back. */
#include <math.h>

#include "reader_harness.h"

static void check_against_c_library(char *text, precision in, double value) {
    char *comma = strchr(text, ','), *end;
    if (comma)
        *comma = '.';
    double expected = in == PRECISION_F32 ? (double)strtof(text, &end) : strtod(text, &end);
    REQUIRE(*end == '\0' && expected == value && !signbit(expected) == !signbit(value));
}

static void check_printing(double value, precision in) {
    char text[NUMBER_ROOM + 1];
    *format_real(text, value, in) = '\0';
    if (!isnan(value))
        check_against_c_library(text, in, value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (precision in = PRECISION_F64; in <= PRECISION_F32; in++) {
        number parsed;
        if (parse_number((span){(const char *)data, size}, in, &parsed)) {
            char *text = strndup((const char *)data, size);
            check_against_c_library(text, in, parsed.value);
            check_printing(parsed.value, in);
            free(text);
        }
    }
    if (size >= sizeof(double)) {
        double bits;
        memcpy(&bits, data, sizeof bits);
        check_printing(bits, PRECISION_F64);
        check_printing((double)(float)bits, PRECISION_F32);
    }
    return 0;
}
