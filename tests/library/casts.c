/* Casts against the oracle, pair by pair. */
#include "support/large.h"
#include "support/suite.h"

static void judge_family(hard_family family, size_t batches) {
    hard_source source = seeded(family);
    for (size_t k = 0; k < batches; k++) {
        batch *b = draw_batch(&source, (recipe){.family = family,
                                                .pairing = (pairing)(k % 3),
                                                .circles = true,
                                                .casts = true,
                                                .count = 1 + hard_below(&source, 24),
                                                .moderate = k % 4,
                                                .spoiled = k % 11 == 0});
        b->question.skip_start_hits = k % 5 == 0;
        assert_sound(judge_batch(b));
        free_batch(b);
    }
}

Test(casts, against_triangles) { judge_family(HARD_TRIANGLES, 300); }
Test(casts, against_convex_polygons) { judge_family(HARD_CONVEX, 200); }
Test(casts, against_any_polygons) { judge_family(HARD_POLYGONS, 150); }

Test(casts, vector_backends_and_direct_calls_agree_with_the_reference) {
    hard_source source = seeded(3);
    for (size_t k = 0; k < 40 * CAST_RECIPE_COUNT; k++) {
        recipe r = cast_recipe_number(k, k % 50 ? 40 : 600);
        r.moderate = !hard_one_in(&source, 8);
        batch *b = draw_batch(&source, r);
        if (hard_one_in(&source, 4))
            pose_batch(&source, b, hard_one_in(&source, 2));
        b->question.options.boundary = (bh_boundary)hard_below(&source, 2);
        b->question.reals = !hard_one_in(&source, 4);
        assert_sound(judge_agreement(b));
        assert_sound(judge_direct(b));
        free_batch(b);
    }
}

Test(casts, mixes_of_special_values) {
    const double values[] = {NAN, INFINITY, -REAL_MAX, -1, -0.0, REAL_TRUE_MIN, 1, REAL_MAX};
    const double sizes[] = {2 * REAL_TRUE_MIN, 2, REAL_MAX};
    hard_source source = seeded(4);
    for (size_t k = 0; k < 3 * LENGTH(sizes); k++) {
        const double size = sizes[k / 3];
        sample *s = new_sample(k % 3 == 0);
        add_ring(s, k % 3 == 2 ? 4 : 3,
                 (const double[]){-size, -size, size, -size, 0, size, 0, -size / 2});
        end_shape(s);
        prepare_sample(s);
        while (s->query_count < 200) {
            double v[5];
            for (size_t n = 0; n < LENGTH(v); n++)
                v[n] = values[hard_below(&source, LENGTH(values))];
            add_cast(s, (hard_cast){v[0], v[1], v[2], v[3], v[4]});
        }
        assert_sound(judge_pairs(cast_question(s, false), s->shapes));
        free_sample(s);
    }
}

static void add_lattice_ring(hard_source *source, sample *s, int count) {
    for (int k = 0; k < count; k++) {
        const int column = hard_integer(source, 0, 3);
        add_vertex(s, 2 * column, 2 * hard_integer(source, 0, 3));
    }
    end_ring(s);
}

/* On so coarse a lattice, edges are often doubled, and rings touch themselves and each other. Most
 * casts go through a vertex, run along an edge, or start or end on one. */
Test(casts, shapes_and_casts_on_a_lattice) {
    hard_source source = seeded(5);
    for (int round = 0; round < 40; round++) {
        sample *s = new_sample(round % 4 == 0);
        for (int shape = 0; shape < 6; shape++) {
            for (int rings = s->triangles ? 1 : hard_integer(&source, 1, 2); rings > 0; rings--)
                add_lattice_ring(&source, s, s->triangles ? 3 : hard_integer(&source, 1, 7));
            end_shape(s);
        }
        prepare_sample(s);
        for (int i = 0; i < 16; i++) {
            double v[4];
            for (size_t n = 0; n < LENGTH(v); n++)
                v[n] = i % 2 ? hard_integer(&source, -2, 8) : 2 * hard_integer(&source, -1, 4);
            add_cast(s, (hard_cast){v[0], v[1], v[2], v[3], i < 12 ? 0 : 1 + i % 2});
        }
        assert_sound(judge_all_casts(s, round % 5 == 0));
        assert_sound(judge_index_casts(s, round % 5 == 0));
        free_sample(s);
    }
}

Test(casts, large_polygons_give_one_answer_every_way) {
    hard_source source = seeded(6);
    for (int round = 0; round < 100; round++) {
        sample *s = draw_large_polygon(&source, round % 4 ? 200 : 3000, 0, true);
        add_hard_casts(&source, s, 40, round % 3 == 0);
        assert_sound(judge_casts_every_way(s, (bh_boundary)hard_below(&source, 2)));
        free_sample(s);
    }
}

Test(casts, the_oracle_agrees_about_large_polygons) {
    hard_source source = seeded(7);
    for (int round = 0; round < 24; round++) {
        sample *s = draw_large_polygon(&source, 300, 0, true);
        add_hard_casts(&source, s, 10, round % 2);
        assert_sound(judge_pairs(cast_question(s, false), s->shapes));
        free_sample(s);
    }
}

static void judge_one_cast(size_t vertex_count, const double *xy, hard_cast cast) {
    sample *s = new_sample(false);
    add_ring(s, vertex_count, xy);
    end_shape(s);
    prepare_sample(s);
    add_cast(s, cast);
    assert_sound(judge_pairs(cast_question(s, false), s->shapes));
    free_sample(s);
}

Test(casts, a_tiny_circle_through_a_vertex_meets_the_near_face) {
    judge_one_cast(3, (const double[]){-9, -13, 5, 15, 16, -3},
                   (hard_cast){33, -13, -114, -13, 2 * REAL_TRUE_MIN});
    judge_one_cast(4,
                   (const double[]){-498840, 80004, 498840, 80004, 498840, -80004, -498840, -80004},
                   (hard_cast){-0x1.a7e7919ac2bap+21, -0x1.cc7d9b075c03fp+18, 0x1.a87dfd34120b8p+21,
                               0x1.a148e88b0a05ep+17, 0x1p-36});
}

/* The second vertex is in line with its neighbours, so the sides are not numbered as the edges are.
 */
Test(casts, a_huge_circle_names_the_edge_of_its_point) {
    judge_one_cast(5,
                   (const double[]){0x1p-5, 0x1.cp-3, 0x1.6p-3, 0x1p-5, 0x1.cp-3, -0x1p-5, -0x1p-5,
                                    -0x1.cp-3, -0x1.cp-3, 0x1p-5},
                   (hard_cast){-0x1.b0571a818c2a1p+35, -0x1.444153e140055p+35, 0x1.a8p-3, -0x1p-6,
                               0x1.0e367090f6dafp+36});
}

#if BH_BITS == 64
Test(casts, a_circle_from_afar_is_opposed_though_rounding_puts_it_past_the_edge) {
    judge_one_cast(3,
                   (const double[]){0x1.9f1022420cdeep+5, 0x1.ee53972c5e00ep+5,
                                    -0x1.c7122dde262a8p+3, 0x1.feed8cab1ff3p+3,
                                    -0x1.23e899cca8164p+5, -0x1.c7897136de3bep+5},
                   (hard_cast){-0x1.719af7b02b047p+59, -0x1.2e8a5f0577ed9p+61,
                               -0x1.2ffbac57503ecp+6, 0x1.ac68b6526be1cp+6, 0x1.6c8b04bd07e39p+6});
}

Test(casts, a_subnormal_circle_meets_the_face_of_a_subnormal_sliver) {
    const double y = -0x0.2ec9e4581cb9bp-1022;
    judge_one_cast(
        6,
        (const double[]){0x1.a05b060db09d6p+334, -0x0.340b60c1b6134p-1022, 0x1.1393ac2776b33p+334,
                         -0x0.22727584eed71p-1022, -0x1.f886e9f4f3e62p+331, 0x0.07e21ba7d3cedp-1022,
                         -0x1.fc243280ac493p+334, 0x0.3f84865015891p-1022, -0x1.3d5ae9439123fp+333,
                         0x0.13d5ae943913p-1022, 0x1.3fefae9d68ecdp+332, -0x0.09ff7d74eb46ap-1022},
        (hard_cast){-0x1.61c6e0fc36ad5p+369, y, 0x1.764f22c0e5d12p+334, y, REAL_TRUE_MIN});
}
#endif
