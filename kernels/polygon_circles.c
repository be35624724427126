/* Circles against polygons of any kind. Each pass decides most of the rows that reach it.
 *
 * For polygons with sides:
 *   1. convex/bracket.c filters if only hits are wanted, and convex/best_side.c otherwise.
 *      If all the polygons are lone points, convex/lone_points.c does instead.
 *   2. convex/all_sides.c filters what is left.
 *   3. convex/lattice.c uses exact arithmetic in vector lanes.
 *   4. The scalar reference takes a row at a time.
 *
 * For those with chains:
 *   1. The box filters, or the core, unless misses need contacts too.
 *   2. With the same exception, outline/clear_blocks.c filters small circles by a raster.
 *   3. edges/ filters, where that is quicker than the last pass.
 *   4. outline/circles.c takes a row at a time. */
#include "kernels/convex/convex.h"
#include "kernels/edges/edges.h"
#include "kernels/exact_rows.h"
#include "kernels/outline/outline.h"
#include "kernels/packed_rows.h"

static bool has_valid_radius(const tile *pairs, size_t row) {
    return pairs->radius[row] >= 0 && pairs->radius[row] <= REAL_MAX;
}

/* Unless the numbers are extreme, convex/all_sides.c has written the contact already, and only the
 * hit is in doubt. */
static void settle_convex_row(const tile *pairs, size_t row) {
    const polygon *target = polygon_at(pairs, row);
    const vertex center = query_at(pairs, row);
    const real grown = pairs->radius[row] + pairs->margin, reach = reach_of(target, center);
    if (is_safe_size(reach) && has_valid_radius(pairs, row))
        put_circle_hit(pairs, row,
                       isinf(grown) ||
                           circle_hits(&target->outline, widen(center), grown, pairs->boundary));
    else
        collide_exactly(pairs, row);
}

static void settle_with_sides(const tile *pairs) {
    row_set undecided;
    clear_rows(&undecided, pairs->count);
    collide_by_all_sides(pairs, &undecided);
    settle_lattice_circles(pairs, &undecided);
    if (!wants_contact(pairs, false) && has_rows(&undecided, pairs->count))
        drop_distant_rows(pairs, &undecided, true);
    for (set_bits left = set_bits_of(undecided.bits, pairs->count); next_bit(&left);)
        settle_convex_row(pairs, left.row);
}

/* Empty polygons come this way too. */
static void settle_with_chains(const tile *pairs) {
    row_set undecided;
    clear_rows(&undecided, pairs->count);
    (pairs->values[DEPTH] ? find_contacts_by_edges : find_hits_by_edges)(pairs, &undecided);
    /* Each row reads one cell of a raster, and these cache misses can overlap. */
    for (set_bits left = set_bits_of(undecided.bits, pairs->count); next_bit(&left);) {
        const raster *map = &polygon_at(pairs, left.row)->aids->raster;
        if (map->cells)
            prefetch(cell_of(map, query_at(pairs, left.row)));
    }
    for (set_bits left = set_bits_of(undecided.bits, pairs->count); next_bit(&left);) {
        const size_t row = left.row;
        if (has_chains(polygon_at(pairs, row)) && is_finite(widen(query_at(pairs, row))) &&
            has_valid_radius(pairs, row))
            collide_with_outline(pairs, row);
        else
            collide_exactly(pairs, row);
    }
}

/* Packing a row takes as long as testing it against this many edges, measured on AVX2. */
enum { EDGES_PER_PACKING = 3 * LANES / 2 };

/* If a polygon has few edges, and most circles are near it, the rest may as well be tested too. */
static bool is_quicker_unpacked(const tile *pairs, const row_set *near) {
    if (pairs->form != ONE_POLYGON || pairs->values[DEPTH] || pairs->polygon->edge_count == 0)
        return false;
    const size_t near_count = count_rows(near, pairs->count);
    return (pairs->count - near_count) * pairs->polygon->edge_count <=
           near_count * EDGES_PER_PACKING;
}

/* Runs a filter that is made for tiles like this one. False if there is none. */
static bool run_special_filter(const tile *pairs, row_set *undecided) {
    const polygon *first = polygon_at(pairs, 0);
    if (first->side_count == 2 && first->min.x == first->max.x && first->min.y == first->max.y)
        return collide_with_lone_points(pairs, undecided);
    return pairs->form == ONE_POLYGON && !pairs->values[DEPTH] && bracket_circles(pairs, undecided);
}

void PER_BACKEND(circles_against_polygons)(const tile *pairs) {
    row_set undecided, with_sides;
    clear_rows(&undecided, pairs->count);
    const bool filtered = run_special_filter(pairs, &undecided);
    if (!filtered && has_any_sides(pairs)) {
        collide_by_best_side(pairs, &undecided);
    } else if (!filtered) {
        if (wants_contact(pairs, false)) {
            settle_with_chains(pairs);
            return;
        }
        fill_rows(&undecided, pairs->count);
    }
    if (!has_rows(&undecided, pairs->count))
        return;

    if (pairs->form == ONE_POLYGON && pairs->polygon->side_count > 0) {
        settle_packed(pairs, &undecided, CIRCLE_COLUMNS, settle_with_sides);
        return;
    }
    if (has_any_sides(pairs)) {
        split_rows(pairs, &undecided, &with_sides);
        settle_packed(pairs, &with_sides, CIRCLE_COLUMNS, settle_with_sides);
        if (!has_rows(&undecided, pairs->count))
            return;
    }
    if (!filtered && !wants_contact(pairs, false)) {
        drop_distant_rows(pairs, &undecided, true);
        settle_clear_circles(pairs, &undecided);
        if (is_quicker_unpacked(pairs, &undecided)) {
            settle_with_chains(pairs);
            return;
        }
    }
    settle_packed(pairs, &undecided, CIRCLE_COLUMNS, settle_with_chains);
}
