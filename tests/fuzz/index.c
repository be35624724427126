/* The index against all pairs, and those against the oracle where they are few. */
#include "input.h"
#include "support/searches.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = begin_input(data, size);
    const unsigned choices = take_byte(&in);
    const bool circles = choices & 1, distance = choices & 2;
    sample *s =
        choices >> 4 == 15 ? take_map(&in) : take_filled_sample(&in, choices & 12 ? 40 : 256);
    take_queries(&in, s, 6, circles);

    abort_on(judge_index(s, circles, circles && distance ? take_distance(&in) : 0));
    if (!circles && distance && s->shape_count <= 40)
        abort_on(judge_snap(s, take_distance(&in)));
    if (s->shape_count * s->query_count <= 80)
        abort_on(judge_nearest(s, circles));
    if (s->shape_count * s->query_count <= 40)
        abort_on(judge_all_pairs(s, circles));
    free_sample(s);
    return 0;
}
