/* Sliding: faults of feel that show in one step of thousands, so that it takes a crowd to see them.
 */
#include "support/sample.h"
#include "support/suite.h"

enum { CROWD = 300, TILES = 40, STEPS = 30, TURNS = 4 };

/* A slanted floor, which rounding bends a little at each seam. */
typedef struct slope {
    double cos, sin, offset;
} slope;

static double x_at(slope floor, double along, double above) {
    return along * floor.cos - above * floor.sin + floor.offset;
}

static double y_at(slope floor, double along, double above) {
    return along * floor.sin + above * floor.cos + floor.offset;
}

static sample *tile_slope(slope floor) {
    sample *s = new_sample(false);
    for (int tile = -TILES / 2; tile < TILES / 2; tile++) {
        for (int k = 0; k < 4; k++) {
            const int along = tile + (k == 1 || k == 2), above = (k > 1) - 1;
            add_vertex(s, x_at(floor, along, above), y_at(floor, along, above));
        }
        end_ring(s);
        end_shape(s);
    }
    prepare_sample(s);
    return s;
}

/* Counts the steps in which a circle that is pressed onto the floor loses a tenth of its speed. */
static int count_stumbles(slope floor, double pressure) {
    const double speed = 0.25;
    const slope turn = {floor.cos, floor.sin, 0};
    sample *s = tile_slope(floor);
    real x[CROWD], y[CROWD], radius[CROWD], end_x[CROWD], end_y[CROWD];
    for (int i = 0; i < CROWD; i++) {
        const double along = -15.0 * i / (CROWD + 1);
        radius[i] = (real)0.5;
        x[i] = (real)x_at(floor, along, 0.51);
        y[i] = (real)y_at(floor, along, 0.51);
    }
    const bh_casts moves = {CROWD, {x, 0}, {y, 0}, {end_x, 0}, {end_y, 0}, .radius.data = radius};
    int stumbles = 0;
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < CROWD; i++) {
            end_x[i] = (real)(x[i] + x_at(turn, speed, -pressure));
            end_y[i] = (real)(y[i] + y_at(turn, speed, -pressure));
        }
        cr_assert_eq(bh_slide(s->index, &moves, TURNS, 0, &(bh_slides){.x = x, .y = y}, NULL, NULL),
                     BH_OK);
        for (int i = 0; i < CROWD; i++)
            stumbles += (end_x[i] - x[i]) * floor.cos + (end_y[i] - y[i]) * floor.sin > speed / 10;
    }
    free_sample(s);
    return stumbles;
}

Test(slide_feel, a_seam_that_rounding_has_bent_is_no_wedge) {
    cr_expect_eq(count_stumbles((slope){cos(0.01), sin(0.01), 1000}, 3), 0);
    cr_expect_eq(count_stumbles((slope){cos(0.785), sin(0.785), 100}, 0.3), 0);
}

Test(slide_feel, a_wide_gap_does_not_close_a_narrow_door) {
    enum { WALKERS = 40 };
    const double jamb = 0.5 + 1e-4;
    sample *s = new_sample(false);
    for (int side = -1; side <= 1; side += 2) {
        add_ring(s, 4, (const double[]){0, side * jamb, 9, side * jamb, 9, side * 3, 0, side * 3});
        end_shape(s);
    }
    prepare_sample(s);
    real x[WALKERS], y[WALKERS], end_x[WALKERS], end_y[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        x[i] = -1;
        y[i] = (real)(0.6 * i / WALKERS - 0.3);
    }
    const bh_casts moves = {WALKERS,    {x, 0},     {y, 0},
                            {end_x, 0}, {end_y, 0}, .radius = {&(real){0.5}, BH_REPEAT}};
    for (int step = 0; step < 2 * STEPS; step++) {
        for (int i = 0; i < WALKERS; i++) {
            end_x[i] = x[i] + (real)0.1;
            end_y[i] = y[i];
        }
        cr_assert_eq(
            bh_slide(s->index, &moves, TURNS, (real)0.01, &(bh_slides){.x = x, .y = y}, NULL, NULL),
            BH_OK);
    }
    for (int i = 0; i < WALKERS; i++)
        cr_assert_gt(x[i], 1, "walker %d", i);
    free_sample(s);
}
