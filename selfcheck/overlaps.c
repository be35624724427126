#include "overlaps.h"

#include "setup.h"

hard_pairing pairing_number(size_t number, bool moderate) {
    static const hard_pairing mixes[PAIRING_COUNT / 4] = {
        {.families = {HARD_CONVEX, HARD_CONVEX}},
        {.families = {HARD_CONVEX, HARD_CONVEX}, .discs = true},
        {.families = {HARD_POLYGONS, HARD_POLYGONS}},
        {.families = {HARD_TRIANGLES, HARD_TRIANGLES}},
        {.families = {HARD_TRIANGLES, HARD_CONVEX}},
        {.families = {HARD_POLYGONS, HARD_TRIANGLES}},
        {.families = {HARD_CONVEX, HARD_POLYGONS}}};
    hard_pairing how = mixes[number % PAIRING_COUNT / 4];
    how.round = number & 1;
    how.posed = number & 2;
    how.moderate = moderate;
    return how;
}

static batch *pack_side(const hard_pairing *how, hard_body (*pairs)[2], size_t count, int side) {
    batch *b = new_batch((recipe){how->families[side], PAIRWISE, .count = count});
    b->shape_radius = allocate(count, sizeof(real));
    b->fills = allocate(count, sizeof *b->fills);
    for (size_t i = 0; i < count; i++) {
        b->shapes[i] = pairs[i][side].shape;
        b->shape_radius[i] = (real)pairs[i][side].radius;
        b->fills[i] = pairs[i][side].fill;
    }
    pack_batch(b);
    if (how->posed)
        add_pose_columns(b, false);
    for (size_t i = 0; how->posed && i < count; i++)
        for (int k = 0; k < 4; k++)
            b->pose[k][i] = (real)pairs[i][side].pose[k];
    return b;
}

overlap_batch pack_overlaps(const hard_pairing *how, hard_body (*pairs)[2], size_t count) {
    batch *shapes = pack_side(how, pairs, count, 0), *queries = pack_side(how, pairs, count, 1);
    return (overlap_batch){
        pairs,
        {shapes, queries},
        {.count = count, .shapes = shapes->question.shapes, .queries = queries->question.shapes}};
}

static void spoil(hard_source *source, const hard_pairing *how, hard_body pair[2]) {
    const size_t side = hard_below(source, 2), k = hard_below(source, 12);
    if (how->posed)
        pair[side].pose[k % 4] = hard_special(source);
    else if (how->families[side] == HARD_TRIANGLES)
        (k % 2 ? pair[side].shape.x : pair[side].shape.y)[k % 3] = hard_special(source);
}

overlap_batch draw_overlaps(hard_source *source, hard_pairing how, size_t count, bool spoiled) {
    hard_body(*pairs)[2] = allocate(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++) {
        hard_draw_pair(source, &how, pairs[i]);
        if (spoiled && hard_one_in(source, 8))
            spoil(source, &how, pairs[i]);
    }
    return pack_overlaps(&how, pairs, count);
}

void free_overlaps(overlap_batch *b) {
    free_batch(b->sides[0]);
    free_batch(b->sides[1]);
    free(b->pairs);
}

answers ask_overlaps(const overlap_question *q) {
    answers a = {.rows = q->count,
                 .mask = new_column((q->count + 7) / 8, 1),
                 .bytes = new_column(q->count, 1)};
    for (int k = 0; q->reals && k < OVERLAP_REALS; k++)
        a.reals[k] = new_column(a.rows, sizeof(real));
    const bh_hits hits = {.mask = a.mask,
                          .bytes = a.bytes,
                          .count = &a.hits,
                          .contacts = {a.reals[0], a.reals[1], a.reals[2], NULL, NULL}};
    a.status = bh_overlap(&q->shapes, &q->queries, &hits, &q->options, NULL);
    return a;
}
