#include "src/shapes/plain_fill.h"

#include "src/shapes/faces.h"

/* A part holds a face if its shell winds round that, and no other of its rings does. */
static bool is_in_a_part(const outline *shape, const face *found) {
    for (uint32_t k = 0; k < found->ring_count; k++) {
        uint32_t in_part = 0; /* This stays 0 for a hole, which is no ring's shell. */
        for (uint32_t i = 0; i < found->ring_count; i++)
            in_part += shell_of(shape, found->rings[i]) == found->rings[k];
        if (in_part == 1)
            return true;
    }
    return false;
}

static bool may_disagree(const face_search *state, const face *found) {
    const outline *shape = &state->target->outline;
    const bool is_odd = found->winding % 2 != 0;
    if (shape->fill == BH_SIGNED)
        return is_odd != (found->winding != 0);
    return found->ring_count > LISTED_RINGS || is_odd != is_in_a_part(shape, found);
}

static bool at_any_crossing(face_search *state, uint32_t ring, uint32_t other_ring) {
    (void)state;
    (void)ring;
    (void)other_ring;
    return true;
}

bool fills_as_even_odd(const polygon *target) {
    if (target->outline.fill == BH_EVEN_ODD)
        return true;
    face_search state = {target, .stops_at_face = may_disagree,
                         .stops_at_crossing = at_any_crossing};
    return search_faces(&state) == SAW_ALL_FACES;
}
