/* Whether two parts of a polygon share area.
 *
 * Suppose that no part crosses itself, and that every edge has its part's area on one side. Then
 * two parts share area where their edges cross. If none cross, the other parts that lie beside a
 * ring change only where another ring touches it, so the search comes to a face that is in both. */
#include "src/shapes/faces.h"
#include "src/shapes/toolkit/measures.h"

#include <string.h>

/* Scanning so many of the flags in `holes` counts as one unit of the search's work. */
enum { FLAGS_PER_WORK = 512 };

/* A face is in as many parts as there are shells round it, less at most one for each hole. */
static bool is_in_two_parts(const face_search *state, const face *found) {
    (void)state;
    const uint32_t shell_count = found->ring_count - found->hole_count;
    return shell_count >= found->hole_count + 2;
}

/* Two rings are in different parts if a shell follows the earlier, no later than the other. */
static bool are_in_different_parts(face_search *state, uint32_t ring, uint32_t other_ring) {
    const size_t first = at_most(ring, other_ring), span = (size_t)ring + other_ring - 2 * first;
    if (memchr(state->holes + first + 1, false, span))
        return true;
    state->work_left -= (int64_t)(span / FLAGS_PER_WORK);
    return false;
}

static bool search_for_overlap(const posed_shape *at) {
    const outline *shape = &at->shape;
    face_search state = {&at->set->polygons[at->row],
                         at->set->holes + (shape->rings - at->set->rings), .skips_own_ring = true,
                         is_in_two_parts, are_in_different_parts};
    const bool has_several_parts = are_in_different_parts(&state, 0, shape->ring_count - 1);
    return has_several_parts && search_faces(&state) == STOPPED;
}

bool has_overlapping_parts(overlap_memo *known, const posed_shape *at) {
    if (at->shape.kind != BH_KIND_CONCAVE || at->shape.ring_count < 2)
        return false;
    bool *slot = &known->slots[at->row % MEMO_SLOTS];
    if (claim_slot(&known->keys, at->row))
        *slot = search_for_overlap(at);
    return *slot;
}
