/* A filter goes wrong only where every rounding errs the same way, so it takes many cases, all of
 * them within an ulp of the boundary, to find a bound that is too small. These are too many for the
 * oracle, and are checked against the scalar reference. */
#include "support/suite.h"

enum { COUNT = 512 };

/* Points as near to an edge as they can be had; or circles that touch one, as nearly. */
static void aim_at_edges(hard_source *source, batch *b, bool integers) {
    const hard_shape *shape = b->shapes;
    for (size_t i = 0; i < COUNT; i++) {
        const size_t from = hard_below(source, shape->vertex_count),
                     to = (from + 1) % shape->vertex_count;
        const long double x = shape->x[from], dx = shape->x[to] - x;
        const long double y = shape->y[from], dy = shape->y[to] - y;
        const long double length = sqrtl(dx * dx + dy * dy), along = hard_uniform(source, 0, 1);
        const long double across = b->recipe.circles ? hard_uniform(source, -2, 2) : 0;
        const real near_x = (real)(x + along * dx + across * dy),
                   near_y = (real)(y + along * dy - across * dx);
        /* On a grid, take whichever of some neighbours has the most nearly whole distance. */
        long double least = INFINITY;
        for (int step = 0; step < (integers ? 24 : 1); step++) {
            const real px = integers ? (real)(floor(near_x) + step) : near_x,
                       py = integers ? (real)floor(near_y) : near_y;
            const long double d = length > 0 ? fabsl((px - x) * dy - (py - y) * dx) / length : 0;
            const real radius = integers ? (real)floor((double)d + 0.5) : (real)d;
            const long double gap = b->recipe.circles ? fabsl(d - radius) : d;
            if (gap < least) {
                least = gap;
                b->x[i] = px;
                b->y[i] = py;
                b->radius[i] = radius;
            }
        }
    }
}

/* Plain; away from the origin; so small that products begin to underflow; or on a grid about as
 * fine as one on which products stay exact. */
static hard_frame draw_frame(hard_source *source) {
    hard_frame frame = {.scale_x = 1, .scale_y = 1};
    const int faint = (hard_min_exponent(source) + hard_digits(source)) / 2;
    const size_t kind = hard_below(source, 6);
    if (kind == 0)
        frame.spread = 40;
    if (kind == 1)
        frame.scale_x = frame.scale_y = ldexp(1, faint + hard_integer(source, -3, 1));
    if (kind == 2)
        frame.grid = ldexp(1, hard_digits(source) / 2 + hard_integer(source, -4, 3));
    return frame;
}

static void try_many(hard_family family, pairing how, bool circles, size_t batches) {
    hard_source source = seeded(batches + family);
    for (size_t k = 0; k < batches; k++) {
        batch *b = new_batch(
            (recipe){.family = family, .pairing = how, .circles = circles, .count = COUNT});
        const hard_frame frame = draw_frame(&source);
        do
            hard_draw_shape(&source, family, &frame, b->shapes);
        while (b->shapes->ring_count != 1 || b->shapes->vertex_count > 6);
        for (size_t i = 1; i < b->shape_count; i++)
            b->shapes[i] = b->shapes[0];
        aim_at_edges(&source, b, frame.grid > 0);
        pack_batch(b);
        b->question.reals = circles && k % 2;
        assert_sound(judge_agreement(b));
        free_batch(b);
    }
}

Test(error_bounds, one_triangle) { try_many(HARD_TRIANGLES, ONE_SHAPE, false, 800); }
Test(error_bounds, triangle_pairs) { try_many(HARD_TRIANGLES, PAIRWISE, false, 800); }
Test(error_bounds, points_in_convex_polygons) { try_many(HARD_CONVEX, ONE_SHAPE, false, 400); }
Test(error_bounds, points_in_any_polygons) { try_many(HARD_POLYGONS, ONE_SHAPE, false, 400); }
Test(error_bounds, circles_against_convex_polygons) { try_many(HARD_CONVEX, ONE_SHAPE, true, 300); }
Test(error_bounds, circles_against_any_polygons) { try_many(HARD_POLYGONS, ONE_SHAPE, true, 300); }

/* Centres far to the side of an edge, and a few roundings before or past its end. */
static void aim_abeam_of_vertices(hard_source *source, batch *b) {
    const hard_shape *shape = b->shapes;
    for (size_t i = 0; i < b->query_count; i++) {
        const size_t from = hard_below(source, shape->vertex_count),
                     to = (from + 1) % shape->vertex_count;
        const size_t end = hard_one_in(source, 2) ? from : to;
        const double dx = shape->x[to] - shape->x[from], dy = shape->y[to] - shape->y[from];
        const double length = hypot(dx, dy), across = hard_uniform(source, -4, 4);
        const double along = 10 * REAL_EPSILON * (fabs(across) + 1) * hard_uniform(source, -1, 1);
        b->x[i] = (real)(shape->x[end] + (along * dx + across * dy) / length);
        b->y[i] = (real)(shape->y[end] + (along * dy - across * dx) / length);
        b->radius[i] =
            (real)(fabs(across) * (hard_one_in(source, 4) ? 1 : hard_uniform(source, 0, 2)));
    }
}

/* There the nearest feature changes. At a needle's tip two such borders all but coincide, and
 * mixing them up turns "far outside" into "deep inside". */
Test(error_bounds, circles_abeam_of_a_vertex) {
    hard_source source = seeded(1);
    for (size_t k = 0; k < 3000; k++) {
        const bool by_oracle = k % 10 == 0;
        batch *b = new_batch((recipe){.family = k % 3 ? HARD_TRIANGLES : HARD_CONVEX,
                                      .circles = true,
                                      .count = by_oracle ? 16 : 128});
        hard_shape *shape = b->shapes;
        if (k % 4 == 0) {
            hard_draw_shape(&source, b->recipe.family, &(hard_frame){.scale_x = 1, .scale_y = 1},
                            shape);
        } else {
            double x, y;
            hard_draw_direction(&source, &x, &y);
            const double t = hard_uniform(&source, 0, 1);
            *shape = (hard_shape){.vertex_count = 3, .ring_count = 1, .ring_offsets = {0, 3}};
            for (int corner = 1; corner < 3; corner++) {
                shape->x[corner] = hard_round(&source, corner == 1 ? x : t * x);
                shape->y[corner] = hard_round(&source, corner == 1 ? y : t * y);
            }
        }
        aim_abeam_of_vertices(&source, b);
        pack_batch(b);
        b->question.reals = k % 7 < 3;
        assert_sound(by_oracle ? judge_batch(b) : judge_agreement(b));
        free_batch(b);
    }
}

/* Centres all but equally far from two sides. Whichever kernel takes them must pick the same one.
 */
Test(error_bounds, ties_between_sides) {
    hard_source source = seeded(2);
    for (size_t k = 0; k < 200; k++) {
        const recipe r = {
            .family = HARD_CONVEX, .pairing = PAIRWISE, .circles = true, .count = 128};
        batch *b = new_batch(r);
        hard_shape *shape = b->shapes;
        hard_draw_shape(&source, r.family, &(hard_frame){.scale_x = 1, .scale_y = 1}, shape);
        for (size_t i = 0, n = shape->vertex_count; i < r.count; i++) {
            const size_t corner = hard_below(&source, n);
            double x = shape->x[corner], y = shape->y[corner];
            const double step = hard_uniform(&source, 0, 0.3);
            for (size_t side = 0; side < 2; side++) {
                const size_t other = (corner + (side ? 1 : n - 1)) % n;
                const double dx = shape->x[other] - shape->x[corner],
                             dy = shape->y[other] - shape->y[corner];
                const double scale = step / fmax(hypot(dx, dy), FLT_MIN);
                x += scale * dx + REAL_EPSILON * hard_uniform(&source, -30, 30);
                y += scale * dy;
            }
            b->shapes[i] = *shape;
            b->x[i] = (real)x;
            b->y[i] = (real)y;
            b->radius[i] = 1;
        }
        pack_batch(b);
        b->question.reals = true;
        assert_sound(judge_agreement(b));
        b->question.options.backend = BH_BACKEND_SIMD128;
        answers pairwise = ask_pairs(&b->question);
        question q = b->question;
        q.shapes.rows = &(bh_indices){.count = 1, .i64 = &(int64_t){0}};
        q.shapes.repeat = true;
        FOR_EACH_BACKEND(q) {
            if (q.options.backend != BH_BACKEND_SCALAR)
                assert_same(&pairwise, ask_pairs(&q), &q, "repeating the polygon");
        }
        free_answers(&pairwise);
        free_batch(b);
    }
}
