#include "reader_harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_shapes(data, size, "fuzz.csv", "name");
    fuzz_queries(data, size, "a pipe, whose format must be guessed");
    return 0;
}
