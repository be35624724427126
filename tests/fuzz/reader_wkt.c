#include "read/wkt.h"
#include "reader_harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span text = {(const char *)data, size};
    shape_request request = {.precision = size & 1 ? PRECISION_F32 : PRECISION_F64};
    place where = {.file = "fuzz", .line = 1};
    shape_set shapes;
    bool has_point_or_line;
    silence_reports();
    start_shapes(&shapes);
    bool recognised = looks_like_wkt(text);
    if (read_wkt(text, request.precision, where, &shapes, &has_point_or_line) &&
        end_shape(&shapes, where)) {
        REQUIRE(recognised);
        check_shapes(&shapes, &request);
    }
    free_shapes(&shapes);

    query point = empty_query(&(query_request){0});
    if (read_wkt_point(text, request.precision, where, &point))
        REQUIRE(recognised);

    query cast = empty_query(&(query_request){0});
    if (read_wkt_cast(text, request.precision, where, &cast)) {
        REQUIRE(recognised);
        for (size_t k = 0; k < MOST_COORDINATES; k++)
            REQUIRE(isnan(cast.coordinates[QUERY_X]) ? isnan(cast.coordinates[k])
                                                     : isfinite(cast.coordinates[k]));
    }
    return 0;
}
