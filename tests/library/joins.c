/* Shapes as the queries of an index that does not change, against testing all pairs. */
#include "support/maps.h"
#include "support/population.h"
#include "support/suite.h"

static bh_shapes shapes_of(const sample *s) {
    return (bh_shapes){.mesh = s->triangles ? &s->mesh : NULL, .polygons = s->polygons};
}

/* If `queries` is null, this judges the pairs within the index. */
static void judge_join(const sample *s, const bh_shapes *queries, size_t count,
                       bh_backend backend) {
    uint64_t *layers =
        memset(allocate(s->shape_count, sizeof *layers), 0xff, s->shape_count * sizeof *layers);
    const population all = {s->index, shapes_of(s), s->shape_count, layers, 0};
    assert_sound(judge_overlap_search(&all, queries, count, NULL, backend));
    free(layers);
}

/* Small triangles that have a corner on a vertex of the map, or an ulp from one. */
static sample *draw_touching_triangles(hard_source *source, const sample *map, size_t count) {
    sample *s = new_sample(true);
    for (size_t i = 0; i < count; i++) {
        const size_t k = hard_below(source, map->vertex_count),
                     other = hard_below(source, map->vertex_count);
        const double x = hard_jitter(source, map->x[k]), y = hard_jitter(source, map->y[k]);
        const double size = fabs(map->x[other] / 2 - x / 2) * hard_small(source);
        add_triangle(s, x, y, x + size, y, x, y + (i % 2 ? size : -size));
    }
    prepare_sample(s);
    return s;
}

Test(joins, awkward_maps) {
    hard_source source = seeded(1);
    for (map_kind kind = 0; kind < MAP_KINDS; kind++) {
        sample *map = draw_map(&source, kind, kind < CROSSING_CORRIDORS ? 20 : 400, true);
        sample *triangles = draw_touching_triangles(&source, map, 20);
        const bh_shapes queries = shapes_of(triangles);
        judge_join(map, &queries, 20, kind % 3 ? BH_BACKEND_DEFAULT : BH_BACKEND_SCALAR);
        free_sample(triangles);
        free_sample(map);
    }
}

Test(joins, the_neighbours_in_a_mesh) {
    hard_source source = seeded(2);
    sample *mesh = draw_tiling(&source, 7, 0.2);
    for (bh_backend backend = 0; (backend = next_backend(backend));)
        judge_join(mesh, NULL, mesh->shape_count, backend);
    free_sample(mesh);
}

/* The first shape holds all the others, and has too many candidates for one block. */
Test(joins, duplicates_and_a_shape_that_meets_thousands) {
    sample *s = new_sample(false);
    add_triangle(s, -1, -1, 9000, -1, -1, 9000);
    for (int k = 0; k < 2000; k++)
        add_triangle(s, k % 1990 * 2, 0, k % 1990 * 2 + 1, 0, k % 1990 * 2, 1);
    prepare_sample(s);
    enum { PAIRS = 2010 };
    int64_t query[PAIRS], shape[PAIRS];
    bh_hit_list list = {.capacity = PAIRS, .query = query, .shape = shape};
    cr_assert(bh_overlap_self(s->index, NULL, &list, NULL, NULL) == BH_OK && list.count == PAIRS);
    for (int k = 0; k < PAIRS; k++)
        cr_assert(k < 2000 ? query[k] == 0 && shape[k] == k + 1
                           : query[k] == k - 1999 && shape[k] == k - 9);
    judge_join(s,
               &(bh_shapes){.polygons = s->polygons,
                            .rows = &(bh_indices){.count = 2, .i64 = (const int64_t[]){3, 0}}},
               2, BH_BACKEND_DEFAULT);
    free_sample(s);
}

Test(joins, bad_arguments_are_named) {
    hard_source source = seeded(3);
    sample *mesh = draw_tiling(&source, 2, 0);
    bh_shapes queries = shapes_of(mesh);
    bh_hit_list list = {.capacity = SIZE_MAX};
    bh_error error;
    cr_assert_eq(bh_overlap_self(NULL, NULL, &list, NULL, &error), BH_ERROR_ARGUMENT);
    cr_assert_eq(bh_overlap_all(mesh->index, NULL, &list, NULL, &error), BH_ERROR_ARGUMENT);
    cr_assert_eq(
        bh_overlap_all(mesh->index, &queries, &list, &(bh_options){.boundary = BH_OPEN}, &error),
        BH_ERROR_ARGUMENT);
    queries.poses = &(bh_poses){
        .count = 1, .rows = &(bh_indices){.count = 1, .i32 = &(int32_t){1}}, .repeat = true};
    cr_assert_eq(bh_overlap_all(mesh->index, &queries, &list, NULL, &error), BH_ERROR_RANGE);
    cr_assert(strstr(error.message, "the queries' poses"), "%s", error.message);
    free_sample(mesh);
}

Test(joins, a_query_whose_turned_box_overflows_still_overlaps) {
    hard_source source = seeded(4);
    const double far = 0.9 * REAL_MAX;
    const real turn = (real)sqrt(0.5);
    sample *mesh = draw_tiling(&source, 2, 0), *diamond = new_sample(false);
    add_ring(diamond, 4, (const double[]){far, 0, 0, far, -far, 0, 0, -far});
    end_shape(diamond);
    prepare_sample(diamond);
    const bh_poses pose = {.count = 1, .cos.data = &turn, .sin.data = &turn};
    const bh_shapes query = {.polygons = diamond->polygons, .poses = &pose};
    bh_hit_list list = {.capacity = SIZE_MAX};
    cr_assert_eq(bh_overlap_all(mesh->index, &query, &list, NULL, NULL), BH_OK);
    cr_assert_eq(list.count, mesh->shape_count);
    free_sample(diamond);
    free_sample(mesh);
}
