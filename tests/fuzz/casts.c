/* Casts in an index against all pairs, and those against the oracle where they are few. */
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = begin_input(data, size);
    const unsigned choices = take_byte(&in);
    const bool skip_start_hits = choices & 1, many_shapes = (choices & 6) == 6;
    sample *s = choices >> 4 == 15 ? take_map(&in) : take_filled_sample(&in, many_shapes ? 64 : 3);
    take_casts(&in, s, 6);

    abort_on(judge_index_casts(s, skip_start_hits));
    if (s->shape_count == 1)
        abort_on(judge_pairs(cast_question(s, skip_start_hits), s->shapes));
    else if (s->shape_count * s->query_count <= 18)
        abort_on(judge_all_casts(s, skip_start_hits));
    free_sample(s);
    return 0;
}
