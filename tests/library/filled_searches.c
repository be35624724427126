/* Searches of an index with fills and containers, against the pair tests of all its shapes. */
#include "support/maps.h"
#include "support/population.h"
#include "support/suite.h"

enum { QUERIES = 24, MOST_SHAPES = 2000 };

/* Each ring is a part, or else the first has the others as holes. It may go round twice. */
static void copy_shape(hard_source *source, sample *to, const oracle_shape *from) {
    const bool has_holes = hard_one_in(source, 2);
    for (size_t ring = 0; ring < from->ring_count; ring++) {
        for (int laps = hard_one_in(source, 4) ? 2 : 1; laps > 0; laps--)
            for (size_t k = from->ring_offsets[ring]; k < from->ring_offsets[ring + 1]; k++)
                add_vertex(to, from->x[k], from->y[k]);
        end_ring(to);
        if (!has_holes)
            end_part(to);
    }
    end_shape(to);
    fill_last_shape(to, hard_integer(source, BH_EVEN_ODD, BH_SIGNED));
}

/* A dented box that holds most of a map. */
static void add_room(hard_source *source, sample *to, const sample *map) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int k = 0; k < 12; k++) {
        const size_t at = hard_below(source, map->vertex_count);
        const double p[2] = {map->x[at], map->y[at]};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], p[axis]);
            high[axis] = fmax(high[axis], p[axis]);
        }
    }
    add_ring(to, 5,
             (const double[]){low[0], low[1], high[0], low[1], high[0], high[1],
                              low[0] / 2 + high[0] / 2, low[1] / 8 + 0.875 * high[1], low[0],
                              high[1]});
    end_shape(to);
    fill_last_shape(to, draw_fill(source) | BH_CONTAINER);
}

/* Some shapes come twice, with the same vertices and perhaps another fill or other parts. */
static sample *refill_map(hard_source *source, const sample *map, size_t rooms) {
    sample *s = new_sample(false);
    for (size_t shape = 0; shape < map->shape_count; shape++) {
        for (; rooms > 0 && hard_below(source, map->shape_count - shape) < rooms; rooms--)
            add_room(source, s, map);
        for (int copies = hard_one_in(source, 3) ? 2 : 1; copies > 0; copies--)
            copy_shape(source, s, &map->shapes[shape]);
    }
    prepare_sample(s);
    return s;
}

static void judge_searches(hard_source *source, sample *s, bool joins) {
    static uint64_t layers[MOST_SHAPES], masks[MOST_SHAPES];
    static int64_t ignored[MOST_SHAPES];
    population all = {.shapes = {.polygons = s->polygons}, s->shape_count, layers};
    cr_assert_leq(all.count, MOST_SHAPES);
    for (size_t k = 0; k < MOST_SHAPES; k++) {
        layers[k] = all.count > 1 && hard_one_in(source, 16) ? 0 : hard_one_in(source, 4) ? 1 : 2;
        masks[k] = 1 + hard_below(source, 3);
        ignored[k] = (int64_t)hard_below(source, all.count + 2);
    }
    for (size_t k = 0; k < all.count; k++)
        all.largest = fmax(all.largest, oracle_diameter(&s->shapes[k]) + 2.0 * s->shape_radii[k]);
    bh_index *index;
    const bh_shapes layered = {.polygons = s->polygons, .layers.data = layers};
    cr_assert_eq(bh_index_create(&layered, &index, NULL, NULL), BH_OK);
    all.index = index;

    bh_indices rows = {.i64 = ignored};
    const bh_filter filter = {{.data = masks}, &rows, {0}};
    for (int kind = 0; kind < 4; kind++) { /* Points, circles, rays and swept circles. */
        s->query_count = 0;
        if (kind < 2)
            add_map_queries(source, s, kind == 0 ? 8 * QUERIES : QUERIES, kind == 1);
        else
            add_map_casts(source, s, QUERIES, kind == 2);
        question q =
            kind < 2 ? sample_question(s, kind == 1) : cast_question(s, hard_one_in(source, 3));
        rows.count = s->query_count;
        q.queries.filter = hard_one_in(source, 2) ? &filter : NULL;
        q.options.highest = hard_one_in(source, 2);
        assert_sound(judge_population(&all, q));
    }
    rows.count = all.count;
    for (int self = 0; joins && self < 2; self++)
        assert_sound(judge_overlap_search(&all, self ? NULL : &all.shapes, all.count,
                                          hard_one_in(source, 2) ? &filter : NULL,
                                          BH_BACKEND_DEFAULT));
    bh_index_destroy(index);
    free_sample(s);
}

Test(filled_searches, awkward_maps) {
    static const map_kind kinds[] = {CORNERED_BANDS, CONCENTRIC_RINGS, SCATTERED_PARTS,
                                     SCRIBBLES,      PILED_POLYGONS,   FAR_POLYGONS};
    hard_source source = seeded(1);
    for (size_t round = 0; round < 3 * LENGTH(kinds); round++) {
        sample *map = draw_map(&source, kinds[round / 3], 30, true);
        judge_searches(&source, refill_map(&source, map, round % 3), round % 3 == 2);
        free_sample(map);
    }
}

Test(filled_searches, containers_alone) {
    hard_source source = seeded(2);
    for (int round = 0; round < 18; round++) {
        sample *s = new_sample(false);
        for (int k = 0; k <= round % 3; k++) {
            add_tangle(&source, s, 3, 1, 0);
            fill_last_shape(s, draw_fill(&source) | BH_CONTAINER);
            grow_last_shape(s, round % 2 * 0.25);
        }
        prepare_sample(s);
        judge_searches(&source, s, true);
    }
}

/* The queries have more candidates than a block holds, or even than one query may have. */
Test(filled_searches, many_containers_among_tiles) {
    hard_source source = seeded(3);
    for (size_t count = 40; count < MOST_SHAPES; count *= 45) {
        sample *s = new_sample(false);
        for (size_t k = 0; k < count; k++) {
            const double x = (double)(k % 7), y = (double)(k % 11), size = k % 10 ? 40 : 1;
            add_triangle(s, x, y, x + size, y, x, y + size);
            fill_last_shape(s, k % 10 ? BH_CONTAINER : BH_EVEN_ODD);
        }
        prepare_sample(s);
        judge_searches(&source, s, count < 100);
    }
}

/* The vertices are the same, and the two rings cross and overlap. */
Test(filled_searches, shapes_that_differ_in_fill_or_holes_are_no_duplicates) {
    static const int fills[] = {BH_EVEN_ODD, BH_NONZERO, BH_NONZERO, BH_SIGNED, BH_CONTAINER};
    sample *s = new_sample(false);
    for (size_t k = 0; k < LENGTH(fills); k++) {
        add_ring(s, 4, (const double[]){0, 0, 4, 0, 4, 4, 0, 4});
        if (k == 2)
            end_part(s);
        add_ring(s, 4, (const double[]){1, 1, 5, 1, 3, 3, 1, 3});
        end_shape(s);
        fill_last_shape(s, fills[k]);
    }
    prepare_sample(s);
    add_query(s, 2, 2, 0);
    const question q = sample_question(s, false);
    answers got = ask_whole_list(&q);
    cr_assert(got.rows == 3 && got.shape[0] == 2 && got.shape[1] == 3 && got.shape[2] == 4);
    free_answers(&got);
    free_sample(s);
}

Test(filled_searches, a_point_snaps_to_the_wall_of_its_room) {
    sample *s = new_sample(false);
    add_ring(s, 4, (const double[]){0, 0, 20, 0, 20, 20, 0, 20});
    end_shape(s);
    fill_last_shape(s, BH_CONTAINER);
    add_triangle(s, 3, 9, 4, 10, 3, 11);
    end_shape(s);
    fill_last_shape(s, BH_CONTAINER); /* It is empty, and never hits. */
    prepare_sample(s);
    static const int64_t expected[] = {0, 0, 0, 1, 1, 1, 1, -1};
    for (size_t k = 0; k < LENGTH(expected); k++)
        add_query(s, (double)k - 0.75, 10, 0);
    question q = sample_question(s, false);
    q.options.snap = 2;
    answers got = ask_locations(&q);
    for (size_t k = 0; k < LENGTH(expected); k++)
        cr_assert_eq(got.shape[k], expected[k], "point %zu", k);
    free_answers(&got);
    free_sample(s);
}

/* The index cuts an outlier, and would test a part that lies alone as an even-odd polygon. */
Test(filled_searches, an_outlier_keeps_its_fill) {
    sample *s = new_sample(false);
    add_ring(s, 6, (const double[]){0, 2, 8, 2, 0, 9, 0, 2, 8, 2, 0, 9});
    add_ring(s, 3, (const double[]){1e9, 0, 2e9, 0, 1e9, 1e9});
    end_shape(s);
    fill_last_shape(s, BH_SIGNED);
    for (int k = 0; k < 20; k++)
        add_triangle(s, k, 0, k + 1, 0, k, 1);
    prepare_sample(s);
    add_query(s, 1, 3, 0);
    const question q = sample_question(s, false);
    answers got = ask_locations(&q);
    cr_assert_eq(got.shape[0], 0);
    free_answers(&got);
    free_sample(s);
}

/* The point is far from the tree's one shape, as that measures it, but near a wall. */
Test(filled_searches, the_wall_of_a_huge_room_is_nearest) {
    sample *s = new_sample(false);
    add_triangle(s, 0, 0, 1e-12, 0, 0, 1e-12);
    add_triangle(s, -10, -10, 10, -10, 0, 10);
    fill_last_shape(s, BH_CONTAINER);
    prepare_sample(s);
    add_query(s, 0, -9, 1000);
    const question q = sample_question(s, true);
    answers got = ask_nearest(&q);
    cr_assert_eq(got.shape[0], 1);
    free_answers(&got);
    free_sample(s);
}

Test(filled_searches, containers_as_the_queries_of_a_mesh) {
    hard_source source = seeded(4);
    sample *mesh = draw_tiling(&source, 6, 0.2), *rooms = new_sample(false);
    for (int k = 0; k < 4; k++) {
        add_triangle(rooms, k, 0, 6, 0, k, 6 - k);
        fill_last_shape(rooms, BH_CONTAINER);
    }
    prepare_sample(rooms);
    uint64_t layers[2 * 6 * 6];
    memset(layers, 1, sizeof layers);
    const population all = {mesh->index, {.mesh = &mesh->mesh}, LENGTH(layers), layers, 0};
    assert_sound(judge_overlap_search(&all, &(bh_shapes){.polygons = rooms->polygons}, 4, NULL,
                                      BH_BACKEND_DEFAULT));
    free_sample(rooms);
    free_sample(mesh);
}
