/* Welding tiles, and any shapes at all. Only those that cannot cross themselves must keep their
 * points. */
#include "input.h"
#include "support/judge_weld.h"

static sample *take_tiles(input *in) {
    const unsigned choices = take_byte(in);
    hard_source source = take_source(in);
    const tile_plan plan = {1 + (int)(choices % 8), (int)(choices / 8 % 4), 1, -2};
    double area;
    return draw_tiles(&source, plan, &area);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = begin_input(data, size);
    const bool tiles = take_byte(&in) % 4 == 0;
    sample *s = tiles ? take_tiles(&in) : take_sample(&in, 16);
    if (s->triangles)
        take_queries(&in, s, 6, false);

    const welded w = weld_sample(s);
    abort_on(judge_welded_outline(s, &w));
    abort_on(judge_welded_points(s, &w));
    free_welded(&w);
    free_sample(s);
    return 0;
}
