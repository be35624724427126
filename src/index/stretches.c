#include "src/index/stretches.h"

#include "kernels/index/segments.h"

enum { GROWTH = 4, MAX_STRETCHES = 8, SAMPLE_STEP = 8 };

/* Estimates how far a circle goes among the shapes before it meets a leaf. */
static double free_path(const tree_extent *extent, double radius) {
    return 1 / (extent->width_density + 2 * radius * extent->leaf_density);
}

double limit_by_fraction(const collector *answers, size_t query) {
    const best_search *state = answers->state;
    if (state->shapes[query] == NO_SHAPE)
        return 1;
    if (state->takes_any || state->values[FRACTION][query] == 0) /* See break_ties_at_starts. */
        return NOTHING_BETTER;
    const double from = state->stretch.from[query];
    return lesser((state->values[FRACTION][query] - from) / (state->stretch.to[query] - from), 1);
}

/* Estimates the fraction at which a path reaches a box. It only sizes the stretches. */
static double fraction_to_box(segment path, box bounds) {
    const point gap = from_to(path.start, clamp_to(bounds, path.start));
    if (gap.x == 0 && gap.y == 0)
        return 0;
    const point step = from_to(path.start, path.end);
    return greater(fabs(gap.x / step.x), greater(fabs(gap.y / step.y), 0));
}

/* Makes a cast's probe for its next stretch, which is so many free paths long. Every shape whose
 * rounded fraction is in that stretch comes within the probe's radius there. */
static void begin_stretch(best_search *state, size_t query, double free_paths) {
    const search *within = &state->block.within;
    const tree_extent *extent = &within->index->tree.extent;
    const segment path = path_of(within->columns, query);
    const double radius = within->columns[RADIUS][query], from = state->stretch.to[query];
    const double length = one_norm_of(path), last = last_fraction(extent, path, radius);
    const double share = free_paths * free_path(extent, radius) / length;
    double to = (from > 0 ? from : fraction_to_box(path, extent->bounds)) + share;
    /* A short rest is not worth a stretch of its own. */
    to = to > from && to + share < last ? to : last;

    /* A fraction is never less than REAL_MIN, unless it is 0. */
    const double error = value_error(extent, to * length + 2 * radius) + REAL_MIN * length;
    ((segment_probe *)within->probes)[query] =
        make_segment_probe(extent, path, from, to, state->takes_any ? radius : radius + error);
    state->stretch.from[query] = from;
    state->stretch.to[query] = to;
    state->stretch.is_last[query] = to == last;
}

/* The free path is a mean over the whole scene, but shapes cluster, and casts are aimed. So the
 * first stretch follows how far a sample of the casts went for each hit. */
void adjust_first_stretch(best_search *state, size_t count) {
    const search *within = &state->block.within;
    const tree_extent *extent = &within->index->tree.extent;
    if (has_only_containers(within->index))
        return;
    /* These start as if from one sample of the old length, which damps the change. */
    double free_paths = state->stretch.first_length, hits = FIRST_STRETCH;
    for (size_t query = 0; query < count; query += SAMPLE_STEP) {
        const segment path = path_of(within->columns, query);
        const double radius = within->columns[RADIUS][query];
        const bool hit = state->shapes[query] != NO_SHAPE;
        /* Without fractions, the middle of the last stretch stands in. */
        const double stop = !hit ? last_fraction(extent, path, radius)
                            : state->takes_any
                                ? (state->stretch.from[query] + state->stretch.to[query]) / 2
                                : state->values[FRACTION][query];
        const double gone = (stop - fraction_to_box(path, extent->bounds)) * one_norm_of(path);
        free_paths +=
            lesser(greater(gone / free_path(extent, radius), 0), 4 * state->stretch.first_length);
        hits += hit;
    }
    state->stretch.first_length = lesser(greater(FIRST_STRETCH * free_paths / hits, 0x1p-6), 0x1p6);
}

static double limit_by_number(const collector *answers, size_t query) {
    return (double)((const best_search *)answers->state)->shapes[query] - 1;
}

/* A wide circle may start in thousands of shapes, whose fractions all tie at 0. So its search ends
 * at the first of them, and this finds the lowest without testing them all. */
static void break_ties_at_starts(best_search *state) {
    const query_block *block = &state->block;
    const search *within = &block->within;
    visit tied[BEST_QUERIES];
    size_t count = 0;
    for (size_t i = 0; i < block->root_count; i++) {
        const size_t query = query_of(block->roots[i]);
        if (state->ranks[query] != 0)
            continue;
        ((segment_probe *)within->probes)[query] =
            make_segment_probe(&within->index->tree.extent, path_of(within->columns, query), 0, 0,
                               within->columns[RADIUS][query]);
        tied[count++] = block->roots[i];
    }
    collector answers = state->answers;
    answers.order = LOWEST_FIRST;
    answers.limit_of = limit_by_number;
    if (count > 0)
        search_with_probes(within, &answers, tied, count);
}

void search_in_stretches(best_search *state) {
    query_block *block = &state->block;
    offer_containers(&block->within, &state->answers, block->roots, block->root_count);
    if (has_only_containers(block->within.index))
        return;
    visit unfinished[BEST_QUERIES];
    size_t count = block->root_count;
    memcpy(unfinished, block->roots, count * sizeof *unfinished);
    for (size_t i = 0; i < count; i++)
        state->stretch.to[query_of(unfinished[i])] = 0;
    double free_paths = state->stretch.first_length;
    for (int number = 1; count > 0; number++) {
        for (size_t i = 0; i < count; i++)
            begin_stretch(state, query_of(unfinished[i]),
                          number < MAX_STRETCHES ? free_paths : INFINITY);
        search_with_probes(&block->within, &state->answers, unfinished, count);
        free_paths *= GROWTH;

        const size_t before = count;
        count = 0;
        for (size_t i = 0; i < before; i++) {
            const size_t query = query_of(unfinished[count] = unfinished[i]);
            const bool has_won =
                state->shapes[query] != NO_SHAPE &&
                (state->takes_any || state->values[FRACTION][query] < state->stretch.to[query]);
            count += !has_won && !state->stretch.is_last[query];
        }
    }
    if (!state->takes_any)
        break_ties_at_starts(state);
}
