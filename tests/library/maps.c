/* The index against testing all pairs, where it cuts shapes into pieces, gives them slabs, clamps
 * them to a domain, or searches best first. */
#include "support/maps.h"

#include "support/suite.h"

static void judge_maps(map_kind kind, size_t count, int rounds) {
    hard_source source = seeded(kind);
    for (int round = 0; round < rounds; round++) {
        const bool moderate = round % 4 > 0;
        sample *s = draw_map(&source, kind, count, moderate);
        add_map_queries(&source, s, moderate ? 150 : 9, false);
        assert_sound(judge_index(s, false, 0));
        s->query_count = 0;
        add_map_queries(&source, s, moderate ? 18 : 3, true);
        assert_sound(judge_index(s, true, 0));
        s->query_count = moderate ? 6 : 1;
        assert_sound(judge_snap(s, s->radius[0]));
        free_sample(s);
    }
}

Test(maps, winding_bands) { judge_maps(WINDING_BANDS, 40, 8); }
Test(maps, cornered_bands) { judge_maps(CORNERED_BANDS, 45, 8); }
Test(maps, concentric_rings) { judge_maps(CONCENTRIC_RINGS, 30, 8); }
Test(maps, scattered_parts) { judge_maps(SCATTERED_PARTS, 50, 12); }
Test(maps, scribbles) { judge_maps(SCRIBBLES, 30, 12); }
Test(maps, crossing_corridors) { judge_maps(CROSSING_CORRIDORS, 300, 8); }
Test(maps, piled_polygons) { judge_maps(PILED_POLYGONS, 300, 4); }
Test(maps, piled_triangles) { judge_maps(PILED_TRIANGLES, 300, 4); }
Test(maps, polygons_with_far_vertices) { judge_maps(FAR_POLYGONS, 80, 16); }
Test(maps, triangles_with_far_vertices) { judge_maps(FAR_TRIANGLES, 120, 24); }

/* Each grazes a corner of the mesh, and its box covers all of it. */
Test(maps, large_circles_off_a_corner) {
    hard_source source = seeded(1);
    sample *s = draw_tiling(&source, 24, 0.2);
    for (int i = 0; i < 60; i++) {
        const double unit = ldexp(1, hard_integer(&source, 3, hard_digits(&source) - 4));
        add_query(s, i % 2 ? 24 + 3 * unit : -3 * unit, i % 4 < 2 ? 24 + 4 * unit : -4 * unit,
                  hard_step(&source, 5 * unit + (i % 5 == 0 ? 3 : 0), i % 3 - 1));
    }
    assert_sound(judge_index(s, true, 0));
    free_sample(s);
}

/* A lone query takes a way of its own through staging and the narrow phase. */
Test(maps, one_query_in_a_call) {
    hard_source source = seeded(2);
    for (int round = 0; round < 6; round++) {
        sample *s = draw_sample(&source, (hard_family)(round % 3), 40, true);
        for (int i = 0; i < 40; i++) {
            s->query_count = 0;
            add_hard_queries(&source, s, 1, round % 2);
            assert_sound(judge_index(s, round % 2, 0));
        }
        free_sample(s);
    }
}

Test(maps, pieces_take_memory_in_proportion_to_the_vertices) {
    hard_source source = seeded(3);
    for (map_kind kind = WINDING_BANDS; kind <= SCRIBBLES; kind++) {
        sample *s = draw_map(&source, kind, 2000, true);
        const size_t bytes = bh_index_bytes(s->index);
        cr_assert(bytes <= 400 * s->vertex_count, "%zu bytes for %zu vertices", bytes,
                  s->vertex_count);
        free_sample(s);
    }
}
