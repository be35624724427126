/* Circles that slide among hard shapes. Each must end clear, or else be stuck at its start. */
#include "input.h"

#include <math.h>

static const char *judge_slide(const sample *s, size_t i, real x, real y, bool stuck) {
    if (!isfinite(s->query_x[i]) || !isfinite(s->query_y[i]) || !isfinite(s->end_x[i]) ||
        !isfinite(s->end_y[i]) || !(s->radius[i] >= 0 && isfinite(s->radius[i])))
        return isnan(x) && isnan(y) && !stuck ? NULL : "a row that is not valid has a position";
    bool hits = false;
    for (size_t shape = 0; shape < s->shape_count; shape++)
        hits |= oracle_collides(&s->shapes[shape], (oracle_circle){x, y, s->radius[i]}, BH_CLOSED);
    if (stuck)
        return hits && x == s->query_x[i] && y == s->query_y[i]
                   ? NULL
                   : "a stuck circle is clear, or has moved";
    return isfinite(x) && isfinite(y) && !hits ? NULL : "a circle has not ended clear";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = begin_input(data, size);
    const unsigned choices = take_byte(&in);
    hard_source source = take_source(&in);
    sample *s = draw_sample(&source, choices & 1 ? HARD_POLYGONS : HARD_TRIANGLES, 1 + choices / 32,
                            choices & 2);
    add_hard_casts(&source, s, 4, choices & 4);
    question q = cast_question(s, false);
    q.slides = q.reals = true;
    answers got = ask_best(&q);
    abort_on(got.status == BH_OK ? NULL : "sliding failed");
    for (size_t i = 0; i < got.rows; i++)
        abort_on(judge_slide(s, i, got.reals[0][i], got.reals[1][i], got.bytes[i]));
    free_answers(&got);
    free_sample(s);
    return 0;
}
