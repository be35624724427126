/* Pairs of shapes against the oracle. The bytes seed hard pairs, and then rewrite their numbers. */
#include "input.h"
#include "selfcheck/setup.h"
#include "support/judge_overlaps.h"

static void rewrite_body(input *in, const hard_pairing *how, int side, hard_body *body) {
    const hard_source precision = {.bits = BH_BITS};
    const unsigned choices = take_byte(in);
    hard_shape *shape = &body->shape;
    for (size_t k = 0; k < choices % 8 && k < shape->vertex_count; k++) {
        shape->x[k] = hard_round(&precision, take_number(in));
        shape->y[k] = hard_round(&precision, take_number(in));
    }
    if (choices & 8 && how->families[side] != HARD_TRIANGLES)
        body->radius = take_distance(in);
    if (how->families[side] != HARD_TRIANGLES) {
        const unsigned fill = take_byte(in);
        body->fill = (uint8_t)(fill % 3 | (fill >= 192 ? BH_CONTAINER : 0));
    }
    for (int k = 0; how->posed && k < 4; k++)
        if (choices >> (4 + k) & 1)
            body->pose[k] = take_number(in);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = begin_input(data, size);
    const unsigned choices = take_byte(&in);
    const hard_pairing how = pairing_number(take_byte(&in), choices & 1);
    const size_t count = 1 + choices / 2 % 4;
    hard_source source = take_source(&in);
    hard_body(*pairs)[2] = allocate(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++) {
        hard_draw_pair(&source, &how, pairs[i]);
        for (int side = 0; side < 2; side++)
            rewrite_body(&in, &how, side, &pairs[i][side]);
    }
    overlap_batch b = pack_overlaps(&how, pairs, count);
    abort_on(judge_overlaps(&b));
    free_overlaps(&b);
    return 0;
}
