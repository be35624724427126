/* Shapes and queries on the borders of the cells that the library cuts space into. This is the one
 * suite that knows anything of its insides, and only to aim: the answers are judged as ever. */
#include "support/suite.h"

/* Lines at origin + k * step, in x and in y. */
typedef struct lattice {
    double origin[2], step[2];
} lattice;

static double line_at(hard_source *source, const lattice *grid, int axis, int k) {
    return hard_jitter(source, grid->origin[axis] + k * grid->step[axis]);
}

/* The edges pass through lattice points as well, and those are the queries. */
static void add_lattice_triangle(hard_source *source, sample *s, const lattice *grid, int lines,
                                 int reach) {
    int at[3][2];
    for (int axis = 0; axis < 2; axis++) {
        const int middle = hard_integer(source, 2 * reach + 1, lines - 2 * reach - 1);
        for (int k = 0; k < 3; k++)
            at[k][axis] = middle + 2 * hard_integer(source, -reach, reach);
    }
    for (int k = 0; k < 3; k++) {
        const double x = line_at(source, grid, 0, at[k][0]);
        add_vertex(s, x, line_at(source, grid, 1, at[k][1]));
        add_query(s, s->x[s->vertex_count - 1], s->y[s->vertex_count - 1], 0);
        const int *next = at[(k + 1) % 3];
        const double middle_x = line_at(source, grid, 0, (at[k][0] + next[0]) / 2);
        add_query(s, middle_x, line_at(source, grid, 1, (at[k][1] + next[1]) / 2), 0);
    }
    end_ring(s);
    end_shape(s);
}

/* Square bounds around 128 shapes or more are cut into 64 by 64 cells, which overshoot them by a
 * thousandth. A cell that n shapes reach is cut again, the square root of 2 n times each way. */
Test(borders, of_the_cells_of_an_index) {
    hard_source source = seeded(1);
    for (int round = 0; round < 30; round++) {
        const double origin = round % 3 ? hard_integer(&source, -9, 9) / 4.0 : 0;
        const double size = round % 3 ? hard_integer(&source, 1, 99) / 8.0 : (real)0.999;
        const double step = size / 0.999 / 64;
        sample *s = new_sample(round % 5);
        add_triangle(s, origin, origin, origin, origin, origin, origin);
        add_triangle(s, origin + size, origin, origin + size, origin + size, origin + size, origin);
        add_query(s, origin + size, origin + size, 0);
        for (int i = 0; i < 128; i++)
            add_lattice_triangle(&source, s, &(lattice){{origin, origin}, {step, step}}, 40, 2);

        const int crowd = 18 + 3 * round, side = (int)sqrt(2 * crowd);
        const lattice inner = {{origin + 50 * step, origin + 55 * step},
                               {step / side, step / side}};
        for (int i = 0; i < crowd; i++)
            add_lattice_triangle(&source, s, &inner, side, 1);
        prepare_sample(s);
        assert_sound(judge_index(s, false, 0));
        free_sample(s);
    }
}

Test(borders, a_level_flat_triangle_between_two_rows) {
    sample *s = new_sample(true);
    for (int i = 0; i < 20; i++) {
        const double at = i < 19 ? 50 * i : 998;
        add_triangle(s, at, at, at + 1, at, at, at + 1);
    }
    add_triangle(s, 100, 500, 200, 500, 900, 500);
    prepare_sample(s);
    add_query(s, 800, 500, 0);
    const question q = sample_question(s, false);
    answers a = ask_locations(&q);
    cr_assert_eq(a.shape[0], 20);
    free_answers(&a);
    free_sample(s);
}

/* No grid can part shapes that share a vertex, so their cell has a long list, or none. */
Test(borders, between_short_lists_and_crowded_cells) {
    hard_source source = seeded(2);
    for (int blades = 3; blades < 110; blades += blades < 20 || blades > 90 ? 1 : 12) {
        sample *s = new_sample(blades % 4);
        for (int i = 0; i < blades; i++)
            add_triangle(s, 0, 0, 50, i, 50, i + 1);
        for (int i = 0; i < 17; i++)
            add_triangle(s, 100 * i, 900, 100 * i + 9, 900, 100 * i, 909);
        prepare_sample(s);
        for (int i = 0; i < 70; i++) /* enough to fill any buffer of candidates */
            add_query(s, i % 7 ? 0 : 0.5, 0, 0);
        add_hard_queries(&source, s, 30, false);
        assert_sound(judge_index(s, false, 0));
        free_sample(s);
    }
}

/* A polygon of n edges has a raster of 7 sqrt(n) cells each way, the last of them half outside. */
Test(borders, of_the_raster_of_a_polygon) {
    hard_source source = seeded(3);
    for (int edges = 11; edges < 60; edges++) {
        const int width = (int)(7 * sqrt(edges));
        const double origin = edges % 2 ? 0 : hard_round(&source, hard_uniform(&source, -9, 9));
        const double size =
            edges % 3 ? hard_round(&source, hard_uniform(&source, 1, 9)) : width - 0.5;
        const lattice grid = {{origin, origin}, {size / (width - 0.5), size / (width - 0.5)}};
        sample *s = new_sample(false);
        add_vertex(s, origin + size, origin + size);
        add_vertex(s, origin + size, origin);
        add_vertex(s, origin, origin);
        /* A staircase, whose edges run along the borders. */
        int at[2] = {1, 1};
        for (int k = 3; k < edges; k++) {
            at[k % 2] = hard_integer(&source, 1, width - 1);
            const double x = line_at(&source, &grid, 0, at[0]);
            add_vertex(s, x, line_at(&source, &grid, 1, at[1]));
        }
        end_ring(s);
        end_shape(s);
        prepare_sample(s);
        for (int i = 0; i < 150; i++) {
            const double x = line_at(&source, &grid, 0, hard_integer(&source, 0, width));
            add_query(s, x, line_at(&source, &grid, 1, hard_integer(&source, 0, width)), 0);
        }
        add_hard_queries(&source, s, 50, false);
        assert_sound(judge_pairs(sample_question(s, false), s->shapes));
        free_sample(s);
    }
}
