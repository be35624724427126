/* Branch and bound: nearest boxes first, and none beyond the best shape so far. So a snap distance
 * that spans the whole mesh costs little more than a short one. */
#include "src/index/snap.h"

#include "src/index/walk.h"

typedef struct snap_search {
    workspace space;
    const spatial_index *index;
    batch search; /* the point is a circle of radius 0, with the snap distance as its margin */
    real circle[3];
    probe reach; /* shrinks as shapes are found */
    real least;
    uint32_t nearest;
} snap_search;

static void try_shapes(snap_search *state, const size_t *places, size_t count) {
    const uint32_t *order = state->index->order;
    visit shapes[FAN_OUT];
    for (size_t k = 0; k < count; k++)
        shapes[k] = make_visit(0, row_of_shape(state->index, order[places[k]]));
    const real *const circle[3] = {&state->circle[X], &state->circle[Y], &state->circle[RADIUS]};
    const batch work = pair_up(&state->search, circle, shapes, count);
    const bool highest = work.options.highest;
    begin_batch(&state->space, &work);
    tile pairs = tile_for_hits(&state->space, MAX_VALUES, count);
    run_tile(&state->space, 0, &pairs);

    for (set_bits hit = set_bits_of(pairs.hits, count); next_bit(&hit);) {
        const uint32_t shape = preferred_twin(state->index, order[places[hit.row]], highest);
        const real distance = (real)greater(-pairs.values[DEPTH][hit.row], 0);
        if (state->nearest == NO_SHAPE || distance < state->least ||
            (distance == state->least && (shape > state->nearest) == highest)) {
            state->nearest = shape;
            state->least = distance;
            state->reach = make_probe(state->circle[X], state->circle[Y], distance);
        }
    }
}

/* DBL_MIN allows for squares that underflow. */
static bool within_probe(double squared_gap, const probe *reach) {
    return squared_gap <= reach->radius * reach->radius + DBL_MIN;
}

static void search_node(snap_search *state, int level, size_t number) {
    const tree_node *node = &state->index->levels[level][number];
    const point uv = into_frame(node, &state->reach);
    double gaps[FAN_OUT]; /* squared, ascending */
    size_t children[FAN_OUT], count = 0;
    for (int child = 0; child < FAN_OUT && has_child(node, child); child++) {
        const point gap = gap_to_child(node, uv, child);
        const double squared = gap.x * gap.x + gap.y * gap.y;
        if (!within_probe(squared, &state->reach))
            continue;
        size_t at = count++;
        for (; at > 0 && gaps[at - 1] > squared; at--) {
            gaps[at] = gaps[at - 1];
            children[at] = children[at - 1];
        }
        gaps[at] = squared;
        children[at] = number * FAN_OUT + (size_t)child;
    }

    if (level + 1 < state->index->depth) {
        for (size_t k = 0; k < count && within_probe(gaps[k], &state->reach); k++)
            search_node(state, level + 1, children[k]);
    } else if (count > 0) {
        try_shapes(state, children, count);
    }
}

uint32_t nearest_shape(const spatial_index *index, const batch *search, vertex query) {
    snap_search state; /* the workspace is large, and needs no zeroing */
    state.index = index;
    state.search = *search;
    state.search.options.margin = search->options.snap;
    state.circle[X] = query.x;
    state.circle[Y] = query.y;
    state.circle[RADIUS] = state.least = 0;
    state.reach = make_probe(query.x, query.y, search->options.snap);
    state.nearest = NO_SHAPE;
    search_node(&state, 0, 0);
    return state.nearest;
}
