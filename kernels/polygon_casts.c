/* Casts against polygons of any kind. Each pass decides most of the rows that reach it.
 *
 *   1. The boxes filter.
 *   2. For polygons with sides, casts/rays.c and casts/circles.c filter, and then casts/starts.c.
 *      For other small polygons, casts/edges.c does.
 *   3. For short casts at a polygon that has a raster, outline/clear_blocks.c filters.
 *   4. The circles' kernel tests the start of each cast that is left, exactly.
 *   5. The scalar reference takes a row at a time. In a large polygon, casts/chains.c finds it the
 *      few edges that matter. */
#include "kernels/casts/wide_impact.h"
#include "kernels/exact_casts.h"
#include "kernels/near_vectors.h"
#include "kernels/outline/outline.h"
#include "kernels/packed_rows.h"

/* ---- Boxes ---- */

/* As with apart_from_box, this needs no error bound. A lane with NaN misses either way. */
ALWAYS_INLINE mask path_is_apart(const tile *in, size_t row) {
    const wide_box bounds =
        in->form == ONE_POLYGON ? load_boxes(in, row, true) : load_boxes(in, row, false);
    const wide2 start = load2(in->x + row, in->y + row);
    const wide2 end = load2(in->end_x + row, in->end_y + row);
    const wide2 before =
        sub2(bounds.min, (wide2){maximum(start.x, end.x), maximum(start.y, end.y)});
    const wide2 past = sub2((wide2){minimum(start.x, end.x), minimum(start.y, end.y)}, bounds.max);
    return less(load(in->radius + row),
                maximum(maximum(before.x, past.x), maximum(before.y, past.y)));
}

/* The vectors that have a ray, and those that have a circle with a radius. */
typedef struct near_casts {
    vector_list rays, circles;
} near_casts;

/* A filter takes as long for one lane as for all, so only whole vectors are dropped here. As in
 * near_vectors.h, the boxes are given up after a trial that drops none. */
static void list_near_casts(const tile *pairs, row_set *pending, near_casts *near) {
    const tile in = *pairs;
    size_t rays = 0, circles = 0;
    bool any_dropped = false;
    for (size_t row = 0; row < in.count; row += LANES) {
        if ((any_dropped || row < TRIAL_VECTORS * LANES) && !all_but(path_is_apart(&in, row))) {
            put_misses(&in, row, pending, mask_of(ALL_LANES));
            any_dropped = true;
            continue;
        }
        const unsigned is_ray = bits_of(equal(load(in.radius + row), splat(0)));
        near->rays.rows[rays] = near->circles.rows[circles] = (uint16_t)row;
        rays += is_ray != 0;
        circles += is_ray != ALL_LANES;
    }
    near->rays.count = rays;
    near->circles.count = circles;
}

static void drop_distant_casts(const tile *pairs, row_set *pending) {
    for (size_t row = 0; find_vector(pending, pairs->count, &row); row += LANES)
        put_misses(pairs, row, pending, path_is_apart(pairs, row));
}

/* ---- The numbers of edges ---- */

/* Sides and edges are listed counter-clockwise in a convex polygon, and leave out or join some of
 * the user's edges. Where none is left out, the position in the list gives the number. */
static int64_t users_edge(const tile *pairs, size_t row) {
    const polygon *target = polygon_at(pairs, row);
    const outline *shape = &target->outline;
    const int64_t count = count_vertices(shape), position = edge_in(pairs->values[EDGE][row]);
    if (shape->kind != BH_KIND_FLAT && target->side_count + target->edge_count == count)
        return shape->winding < 0 ? count - 1 - position : position;
    if (count <= 2)
        return 0;
    const point touched = {pairs->values[CONTACT_X][row], pairs->values[CONTACT_Y][row]};
    return edge_number(shape, find_nearest_feature(shape, touched, INFINITY).edge);
}

/* ---- The last passes ---- */

/* The circles' kernel breaks ties between edges in the order of this same search. */
static vertex_id edge_of_nearest_chain(const polygon *target, vertex center, point touched) {
    (void)touched;
    return PER_BACKEND(find_nearest)(target, center, REAL_INFINITY).edge;
}

static void try_no_edge(const void *target, edge_search *search) {
    (void)target;
    (void)search;
}

static void settle_rows(const tile *pairs, const edge_finder *without_chains) {
    static const edge_finder by_chains = {walk_chains, edge_of_nearest_chain};
    const tile starts = circles_at_starts(pairs);
    PER_BACKEND(circles_against_polygons)(&starts);
    for (size_t row = 0; row < pairs->count; row++)
        finish_cast(pairs, row, has_chains(polygon_at(pairs, row)) ? &by_chains : without_chains);
}

static void settle_casts(const tile *pairs) { settle_rows(pairs, &every_edge); }

/* These casts can hit only at their start, so no edge need be walked. */
static void settle_starts(const tile *pairs) {
    settle_rows(pairs, &(edge_finder){try_no_edge, edge_at_contact});
}

static bool has_pending(const row_set *pending, size_t count) {
    size_t row = 0;
    return find_vector(pending, count, &row);
}

/* Its lists are large, and the later passes need the stack. */
static NEVER_INLINE void filter_by_sides(const tile *pairs, unanswered_rows *left) {
    near_casts near;
    list_near_casts(pairs, &left->pending, &near);
    if (!has_any_sides(pairs))
        return;
    if (near.rays.count > 0)
        cast_rays_at_sides(pairs, &near.rays, left);
    if (near.circles.count > 0)
        cast_circles_at_sides(pairs, &near.circles, left);

    vector_list *unsure = &near.rays; /* That list is free again. */
    unsure->count = 0;
    for (size_t row = 0; find_vector(&left->pending, pairs->count, &row); row += LANES)
        unsure->rows[unsure->count++] = (uint16_t)row;
    if (unsure->count > 0)
        test_starts_at_sides(pairs, unsure, left);
}

void PER_BACKEND(casts_against_polygons)(const tile *pairs) {
    const size_t count = pairs->count;
    unanswered_rows left;
    fill_rows(&left.pending, count);
    clear_rows(&left.start_only, count);
    filter_by_sides(pairs, &left);
    const bool any_left = has_pending(&left.pending, count);
    if (any_left) {
        cast_at_edges(pairs, &left.pending);
        drop_distant_casts(pairs, &left.pending);
        settle_clear_casts(pairs, &left.pending);
    }
    if (pairs->values[EDGE])
        for (set_bits hit = set_bits_of(pairs->hits, count); next_bit(&hit);)
            pairs->values[EDGE][hit.row] = edge_as_real(users_edge(pairs, hit.row));
    if (!any_left)
        return;
    for (size_t first = 0; first < count; first += 64) {
        const uint64_t pending = word_at(left.pending.bits, first, count);
        const uint64_t starts = word_at(left.start_only.bits, first, count);
        put_word(left.start_only.bits, first, pending & starts);
        put_word(left.pending.bits, first, pending & ~starts);
    }
    settle_packed(pairs, &left.start_only, CAST_COLUMNS, settle_starts);
    settle_packed(pairs, &left.pending, CAST_COLUMNS, settle_casts);
}
