/* Points in polygons of any kind. Each pass decides most of the rows that reach it.
 *
 * For polygons with sides:
 *   1. convex/bracket.c filters many points against one polygon, and convex/points.c all others.
 *   2. convex/lattice.c uses exact arithmetic in vector lanes.
 *   3. The scalar reference takes a row at a time.
 *
 * For those with chains:
 *   1. The box filters, or one polygon's core or raster.
 *   2. edges/points.c filters, where that is quicker than the last pass.
 *   3. outline/ takes a row at a time. */
#include "kernels/convex/convex.h"
#include "kernels/edges/edges.h"
#include "kernels/exact_rows.h"
#include "kernels/outline/outline.h"
#include "kernels/packed_rows.h"

enum {
    MIN_BRACKETED_POINTS = 8 * LANES, /* Fewer do not repay the making of a bracket. */
    FEW_EDGES = 3 * LANES /* A loop over so many is quicker than packing the rows that need it. */
};

static void settle_with_sides(const tile *pairs, row_set *undecided) {
    if (pairs->boundary != BH_HALF_OPEN)
        settle_lattice_points(pairs, undecided);
    for (set_bits left = set_bits_of(undecided->bits, pairs->count); next_bit(&left);)
        test_polygon_exactly(pairs, left.row);
}

static void cross_rows(const tile *pairs, const row_set *rows) {
    for (set_bits left = set_bits_of(rows->bits, pairs->count); next_bit(&left);) {
        const location found =
            cross_polygon(polygon_at(pairs, left.row), query_at(pairs, left.row));
        put_bit(pairs->hits, left.row, is_inside(found, pairs->boundary));
    }
}

static void settle_with_chains(const tile *pairs) {
    row_set undecided;
    clear_rows(&undecided, pairs->count);
    contain_by_edges(pairs, &undecided);
    cross_rows(pairs, &undecided);
}

static void test_one_polygon(const tile *pairs, row_set *undecided) {
    const polygon *target = pairs->polygon;
    const bool bracketed = pairs->count >= MIN_BRACKETED_POINTS && bracket_points(pairs, undecided);
    if (!has_chains(target)) {
        if (bracketed || filter_convex_points(pairs, undecided))
            settle_with_sides(pairs, undecided);
        return;
    }
    if (!bracketed && target->edge_count > 0 && target->edge_count <= FEW_EDGES) {
        settle_with_chains(pairs);
        return;
    }
    if (!bracketed && target->aids->raster.cells)
        look_up_raster(pairs, undecided);
    else if (!bracketed)
        filter_convex_points(pairs, undecided);
    settle_packed(pairs, undecided, POINT_COLUMNS, settle_with_chains);
}

static void test_own_polygons(const tile *pairs, row_set *undecided) {
    if (filter_convex_points(pairs, undecided)) {
        row_set with_sides;
        split_rows(pairs, undecided, &with_sides);
        settle_with_sides(pairs, &with_sides);
    }
    if (!has_rows(undecided, pairs->count))
        return;
    look_up_own_rasters(pairs, undecided);
    settle_packed(pairs, undecided, POINT_COLUMNS, settle_with_chains);
}

void PER_BACKEND(points_in_polygons)(const tile *pairs) {
    row_set undecided;
    clear_rows(&undecided, pairs->count);
    if (pairs->form == ONE_POLYGON)
        test_one_polygon(pairs, &undecided);
    else
        test_own_polygons(pairs, &undecided);
}
