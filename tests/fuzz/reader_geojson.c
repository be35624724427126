#include "reader_harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_shapes(data, size, "fuzz.geojson", "name");
    fuzz_queries(data, size, "fuzz.geojson");
    return 0;
}
