/* Turns a fuzzer's bytes into shapes and queries. Bytes past the end read as zero. */
#ifndef BULKHIT_FUZZ_INPUT_H
#define BULKHIT_FUZZ_INPUT_H

#include "support/judge.h"

typedef struct input {
    const uint8_t *data;
    size_t size;
    double recent[16]; /* coordinates, which later ones may repeat or nearly repeat */
    size_t taken;
    double scale;
} input;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

input begin_input(const uint8_t *data, size_t size);
unsigned take_byte(input *in);
hard_source take_source(input *in);

/* Any bit pattern, a small integer, or a close relative of earlier numbers. */
double take_number(input *in);
double take_distance(input *in);

/* A prepared sample of up to `most` shapes. */
sample *take_sample(input *in, unsigned most);

/* The same, but the polygons may have parts and any fill, and may be containers. */
sample *take_filled_sample(input *in, unsigned most);

/* A prepared sample that is awkward for the index. */
sample *take_map(input *in);

/* Some as the bytes spell them, and some that the bytes seed near the shapes. */
void take_queries(input *in, sample *s, unsigned most, bool circles);
void take_casts(input *in, sample *s, unsigned most);

void abort_on(const char *verdict);

#endif
