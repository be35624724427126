/* Listing the shapes' vertices and edge normals in world space. */
#include "src/shapes/toolkit/moments.h"

/* The cursor's state. It keeps the ring's outer side, which takes a walk round the ring to find. */
enum { ROW, RING, VERTEX, SIDE };

static bh_status refuse_cursor(bh_error *error) {
    return FAIL(error, BH_ERROR_ARGUMENT, "the cursor does not belong to these inputs");
}

/* Whether the state is the start of the shape, or one of its vertices. */
static bool is_within(const outline *shape, const int64_t *state) {
    if (state[SIDE] == 0)
        return state[RING] == 0 && state[VERTEX] == 0;
    if ((state[SIDE] != 1 && state[SIDE] != -1) || !in_range(state[RING], shape->ring_count))
        return false;
    return in_range(state[VERTEX], ring_size(shape, (uint32_t)state[RING]));
}

/* 1 is the left of the ring's edges, -1 the right. A ring without area counts as counter-clockwise.
 */
static int outer_side(const posed_shape *at, uint32_t ring) {
    const bool clockwise = is_measurable(at) && ring_winding(&at->shape, ring) < 0;
    return clockwise != ring_is_hole(at, ring) ? 1 : -1;
}

static point world_normal(const posed_shape *at, vertex_id edge, int side) {
    if (!is_measurable(at))
        return NOWHERE;
    const point a = point_at(&at->shape, edge),
                b = point_at(&at->shape, next_in_ring(&at->shape, edge));
    return same_point(a, b) ? ORIGIN : turned_to_world(at, normal_on_side(a, b, side));
}

/* Lists the rest of a shape. False if the list fills up first. */
static bool list_shape(const posed_shape *at, int64_t *state, TYPED(bh_vertex_list) *list) {
    const outline *shape = &at->shape;
    for (uint32_t ring = (uint32_t)state[RING]; ring < shape->ring_count; ring++) {
        const int side = state[SIDE] ? (int)state[SIDE] : outer_side(at, ring);
        for (vertex_id corner = {ring, shape->rings[ring] + (uint32_t)state[VERTEX]};
             corner.ring == ring; corner = next_vertex(shape, corner)) {
            if (list->count == list->capacity) {
                state[RING] = ring;
                state[VERTEX] = corner.vertex - shape->rings[ring];
                state[SIDE] = side;
                return false;
            }
            const size_t entry = list->count++;
            put_index(list->row, entry, state[ROW]);
            put_index(list->ring, entry, ring);
            if (list->hole)
                list->hole[entry] = ring_is_hole(at, ring);
            put_point(list->x, list->y, entry, world_vertex(at, corner));
            if (list->normal_x || list->normal_y)
                put_point(list->normal_x, list->normal_y, entry, world_normal(at, corner, side));
        }
        state[RING] = state[VERTEX] = state[SIDE] = 0;
    }
    return true;
}

bh_status list_vertices(const batch *work, TYPED(bh_vertex_list) *list) {
    bh_error *error = work->call->error;
    bh_cursor next = list->cursor;
    if (next.state[ROW] != 0 && !in_range(next.state[ROW], work->count))
        return refuse_cursor(error);

    list->count = 0;
    for (; in_range(next.state[ROW], work->count); next.state[ROW]++) {
        posed_shape at;
        if (!read_posed_shape(&work->shapes, (size_t)next.state[ROW], &at))
            return explain_range(work);
        if (!is_within(&at.shape, next.state))
            return refuse_cursor(error);
        if (!list_shape(&at, next.state, list)) {
            list->cursor = next;
            return BH_MORE;
        }
    }
    list->cursor = (bh_cursor){{0}};
    return BH_OK;
}
