#include "input.h"

#include "support/maps.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const hard_source precision = {.bits = BH_BITS};

unsigned take_byte(input *in) {
    if (in->size == 0)
        return 0;
    in->size--;
    return *in->data++;
}

input begin_input(const uint8_t *data, size_t size) {
    input in = {.data = data, .size = size};
    const int step = (int)(take_byte(&in) ^ 128) - 128; /* signed, and 0 without data */
    in.scale = hard_round(&precision, ldexp(1, step * hard_min_exponent(&precision) / 127));
    return in;
}

double take_number(input *in) {
    const unsigned tag = take_byte(in);
    const double earlier = in->recent[tag / 8 % 16];
    double value;
    if (tag % 8 < 2) {
        value = hard_round(&precision, (int8_t)take_byte(in) * in->scale);
    } else if (tag % 8 < 4) {
        uint8_t bytes[sizeof(real)];
        for (size_t k = 0; k < sizeof bytes; k++)
            bytes[k] = (uint8_t)take_byte(in);
        real raw;
        memcpy(&raw, bytes, sizeof raw);
        value = raw;
    } else if (tag % 8 < 7) {
        value = hard_step(&precision, earlier, (int)(tag % 8) - 5);
    } else {
        value = hard_round(&precision, earlier / 2 + in->recent[take_byte(in) % 16] / 2);
    }
    return in->recent[in->taken++ % 16] = value;
}

double take_distance(input *in) { return fabs(hard_round(&precision, take_number(in))); }

hard_source take_source(input *in) {
    const unsigned high = take_byte(in);
    return (hard_source){high << 8 | take_byte(in), BH_BITS};
}

static void take_shape(input *in, sample *s, bool has_parts) {
    for (unsigned rings = s->triangles ? 1 : (take_byte(in) + 1) % 4; rings > 0; rings--) {
        for (unsigned count = s->triangles ? 3 : (take_byte(in) + 3) % 12; count > 0; count--) {
            const double x = hard_round(&precision, take_number(in));
            add_vertex(s, x, hard_round(&precision, take_number(in)));
        }
        end_ring(s);
        if (has_parts && take_byte(in) % 2)
            end_part(s);
    }
    end_shape(s);
}

static sample *take_shapes(input *in, unsigned most, bool may_fill) {
    const unsigned choices = take_byte(in);
    const hard_family family = (hard_family)(choices % 3);
    const bool filled = may_fill && family != HARD_TRIANGLES && choices & 64;
    sample *s = new_sample(family == HARD_TRIANGLES);
    hard_source source = take_source(in);
    hard_frame frame = hard_draw_frame(&source, false);
    frame.spread = take_byte(in) % 8;
    const unsigned count = 1 + take_byte(in) % most, spelled = take_byte(in) % 24;
    for (unsigned i = 0; i < count; i++) {
        if (i < spelled) {
            take_shape(in, s, filled);
        } else if (filled && choices & 128 && i < 2) {
            add_tangle(&source, s, 1 + choices / 4 % 8, 1, 0);
        } else {
            hard_shape shape;
            hard_draw_shape(&source, family, &frame, &shape);
            add_hard_shape(s, &shape);
        }
        if (filled)
            fill_last_shape(s, draw_fill(&source));
    }
    prepare_sample(s);
    return s;
}

sample *take_sample(input *in, unsigned most) { return take_shapes(in, most, false); }
sample *take_filled_sample(input *in, unsigned most) { return take_shapes(in, most, true); }

sample *take_map(input *in) {
    hard_source source = take_source(in);
    const map_kind kind = (map_kind)(take_byte(in) % MAP_KINDS);
    const size_t count = 9 + take_byte(in) % 32 * (kind < CROSSING_CORRIDORS ? 1 : 10);
    return draw_map(&source, kind, count, take_byte(in) % 4);
}

void take_queries(input *in, sample *s, unsigned most, bool circles) {
    for (unsigned count = 1 + take_byte(in) % most; count > 0; count--)
        if (take_byte(in) % 2) {
            const double x = take_number(in), y = take_number(in);
            add_query(s, x, y, circles ? take_number(in) : 0);
        } else {
            hard_source source = take_source(in);
            source.state += count;
            add_hard_queries(&source, s, 1, circles);
        }
}

void take_casts(input *in, sample *s, unsigned most) {
    for (unsigned count = 1 + take_byte(in) % most; count > 0; count--) {
        const unsigned choices = take_byte(in);
        const bool ray = choices & 2;
        if (choices & 1) {
            const double x = take_number(in), y = take_number(in);
            const double end_x = take_number(in), end_y = take_number(in);
            add_cast(s, (hard_cast){x, y, end_x, end_y, ray ? 0 : take_number(in)});
        } else {
            hard_source source = take_source(in);
            source.state += count;
            add_hard_casts(&source, s, 1, ray);
        }
    }
}

void abort_on(const char *verdict) {
    if (verdict) {
        fprintf(stderr, "%s\n", verdict);
        abort();
    }
}
