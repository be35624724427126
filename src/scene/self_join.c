/* Two nodes that meet are opened in turn, so each pair goes down one height in two steps:
 *
 *     (b, a)  ->  (child of a, b)  ->  (child of b, child of a)
 *
 * A pair is a visit. Its query is the side that the step sees as a box, and its target is the node
 * that the step opens. Where both are on one height, the query is never the lower number, so no
 * pair comes twice. A kernel pairs the bodies of two cells. They come in the order of their cells,
 * and the list is sorted after. */
#include "src/scene/self_join.h"

#include "src/batch/unordered.h"
#include "src/index/shape_queries.h"

enum {
    STEP_PAIRS = 64,      /* So many pairs of nodes are opened at once. */
    CANDIDATE_ROOM = 128, /* Pairs of bodies are tested once this many wait. */
    CELLS_PER_TASK = FAN_OUT * FAN_OUT,
    /* This join filters pair by pair, while a search for each body can skip whole nodes by its
     * mask. So the join gives up once filters have dropped this many pairs for each cell. */
    MOST_DROPPED = 8 * FAN_OUT
};

typedef struct join_job {
    const scene *world;
    const batch *work;
    unordered_list hits;
} join_job;

/* One task's state. It finds the pairs whose lower cell is from `first` to `last`. */
typedef struct joiner {
    const moving_tree *tree;
    const query_filter *filter;
    size_t first, last, drops_left;
    search within;
    collector answers;
    box_probe probes[STEP_PAIRS];
    visit steps[STEP_PAIRS];
    visit candidates[CANDIDATE_ROOM + PAIRING_SPARE]; /* These are pairs of leaf slots. */
    size_t candidate_count;
} joiner;

/* ---- Pairs of bodies ---- */

static bool add_hits(collector *answers, const visit *candidates, const tile *tested) {
    return add_unordered(answers->state, candidates, tested);
}

static bool passes_filter(const joiner *state, size_t query, size_t shape) {
    return (layers_at(state->filter->mask, query) & state->tree->layers[shape]) &&
           ignored_at(state->filter, query) != (int64_t)shape;
}

/* Turns pairs of leaf slots into pairs of bodies, with the lower number as the query. */
static void number_pairs(const joiner *state, visit *pairs, size_t count) {
    const uint32_t *body_in_slot = state->tree->body_in_slot;
    const placed_polygon *bodies = state->within.shapes;
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = body_in_slot[query_of(pairs[i])], b = body_in_slot[target_of(pairs[i])];
        pairs[i] = make_visit(at_most(a, b), a < b ? b : a);
        prefetch(&bodies[a]);
        prefetch(&bodies[b]);
    }
}

static size_t keep_mutual_pairs(const joiner *state, visit *pairs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const visit pair = pairs[kept] = pairs[i];
        kept += passes_filter(state, query_of(pair), target_of(pair)) &&
                passes_filter(state, target_of(pair), query_of(pair));
    }
    return kept;
}

static bool test_waiting_pairs(joiner *state) {
    const size_t count = state->candidate_count;
    state->candidate_count = 0;
    number_pairs(state, state->candidates, count);
    const size_t kept =
        state->filter->given ? keep_mutual_pairs(state, state->candidates, count) : count;
    if (count - kept > state->drops_left)
        return false;
    state->drops_left -= count - kept;
    return test_overlaps(&state->within, &state->answers, state->candidates, kept);
}

static bool join_cell_pairs(joiner *state, const visit *pairs, size_t count) {
    cell_pairing step = {state->tree->boxes, state->tree->rows[0].boxes, pairs,
                         .end = pairs + count};
    while (step.next < step.end) {
        step.pairs = state->candidates + state->candidate_count;
        step.room = CANDIDATE_ROOM - state->candidate_count;
        state->candidate_count += state->within.backend->pair_cells(&step);
        if (state->candidate_count >= CANDIDATE_ROOM && !test_waiting_pairs(state))
            return false;
    }
    return true;
}

/* Pairs the body in one slot with the containers from a slot on. */
static bool join_containers(joiner *state, size_t slot, size_t first_container) {
    const slot_run containers = state->within.index->shapes.containers;
    for (size_t other = first_container; other < containers.end; other++) {
        state->candidates[state->candidate_count++] = make_visit(slot, other);
        if (state->candidate_count >= CANDIDATE_ROOM && !test_waiting_pairs(state))
            return false;
    }
    return true;
}

/* Containers are in no cell, and may meet any body. The first task pairs them with each other. */
static bool join_all_containers(joiner *state) {
    const slot_run containers = state->within.index->shapes.containers;
    for (size_t number = state->first; number <= state->last; number++)
        for (size_t k = 0; k < state->tree->cells[number].count; k++)
            if (!join_containers(state, number * FAN_OUT + k, containers.first))
                return false;
    for (size_t slot = containers.first; state->first == 0 && slot < containers.end; slot++)
        if (!join_containers(state, slot, slot + 1))
            return false;
    return true;
}

/* ---- Pairs of nodes ---- */

/* Opens the targets of as many of the pairs as it has room for, and moves *pairs past them. It
 * writes a pair for each child that meets its query's box, and gives their count. */
static size_t open_targets(joiner *state, const box *boxes, const tree_node *nodes,
                           const visit **pairs, const visit *end,
                           visit opened[STEP_PAIRS + FAN_OUT]) {
    const visit *given = *pairs;
    const size_t count = at_most((size_t)(end - given), STEP_PAIRS);
    for (size_t i = 0; i < count; i++) {
        state->probes[i] = make_box_probe(LARGEST_DOMAIN, boxes[query_of(given[i])]);
        state->steps[i] = make_visit(i, target_of(given[i]));
    }
    descent step = {.nodes = nodes,
                    .probes = state->probes,
                    .next = state->steps,
                    .end = state->steps + count,
                    .children = opened,
                    .room = STEP_PAIRS};
    const size_t found = state->within.backend->descend[BOX_PROBE](&step);
    *pairs += step.next - state->steps;
    for (size_t i = 0; i < found; i++)
        opened[i] = make_visit(target_of(opened[i]), query_of(given[query_of(opened[i])]));
    return found;
}

/* Keeps one of each two mirrored pairs on a height, if it is this task's. */
static size_t keep_own_pairs(const joiner *state, int height, visit *pairs, size_t count) {
    _Static_assert(FAN_OUT == 1 << 4, "each height takes four bits of a cell's number");
    const size_t cells_below = (size_t)1 << 4 * height;
    const size_t first = state->first / cells_below, span = state->last / cells_below - first;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const visit pair = pairs[kept] = pairs[i];
        const size_t higher = query_of(pair), lower = target_of(pair);
        kept += (higher >= lower) & (lower - first <= span);
    }
    return kept;
}

/* Finds the hits below some pairs of nodes. False if the list is full, or the join gives up. */
static bool join_pairs(joiner *state, int query_height, int target_height, const visit *pairs,
                       size_t count) {
    if (target_height == 0)
        return join_cell_pairs(state, pairs, count);
    const tree_row *rows = state->tree->rows;
    visit opened[STEP_PAIRS + FAN_OUT];
    for (const visit *end = pairs + count; pairs < end;) {
        size_t found = open_targets(state, rows[query_height].boxes, rows[target_height].nodes,
                                    &pairs, end, opened);
        if (query_height < target_height)
            found = keep_own_pairs(state, query_height, opened, found);
        if (!join_pairs(state, target_height - 1, query_height, opened, found))
            return false;
    }
    return true;
}

static bool join_range(void *argument, size_t first, size_t end) {
    join_job *job = argument;
    const spatial_index *index = &job->world->index;
    joiner state;
    state.tree = &job->world->tree;
    state.filter = &job->work->filter;
    state.first = first;
    state.last = end - 1;
    state.drops_left = MOST_DROPPED * (end - first);
    state.within = (search){index, job->work->call->backend, .shapes = index->shapes.bodies};
    state.answers = (collector){.value_count = job->hits.list->wanted.value_count,
                                .take_hits = add_hits,
                                .state = &job->hits};
    state.candidate_count = 0;
    const int root_height = index->tree.depth - 1;
    const visit roots = make_visit(0, 0);
    return join_pairs(&state, root_height, root_height, &roots, 1) &&
           (!has_containers(&index->shapes) || join_all_containers(&state)) &&
           test_waiting_pairs(&state);
}

bool join_cells(const scene *world, const batch *work, hit_list *list) {
    join_job job = {.world = world, .work = work};
    if (world->tree.body_count == 0 || !begin_unordered(&job.hits, list, work->count) ||
        !bhi_run_ranges(&work->call->workers, world->tree.cell_count, CELLS_PER_TASK, join_range,
                        &job))
        return false;
    sort_unordered(&job.hits);
    return true;
}
