/* The pair tests against the oracle, in all three pairings. */
#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = begin_input(data, size);
    const unsigned choices = take_byte(&in);
    const bool circles = choices & 1, one_query = choices & 2;
    sample *s = take_filled_sample(&in, one_query ? 18 : 3);
    take_queries(&in, s, one_query ? 1 : 18 / (unsigned)s->shape_count, circles);

    /* Some kernels take long batches only. */
    for (size_t i = 0; !circles && !one_query && s->shape_count == 1 && s->query_count < 128; i++)
        add_query(s, s->query_x[i], s->query_y[i], 0);

    question q = sample_question(s, circles);
    q.options.margin = circles && choices & 4 ? take_distance(&in) : 0;
    if (one_query) {
        q.count = s->shape_count;
        q.queries.repeat = true;
    }
    abort_on(one_query || s->shape_count == 1 ? judge_pairs(q, s->shapes)
                                              : judge_all_pairs(s, circles));
    free_sample(s);
    return 0;
}
