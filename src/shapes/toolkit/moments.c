/* Each edge (a, b), seen from a base point, spans a triangle of signed area a x b / 2. Summed over
 * the edges, with shells counted positive and holes negative,
 *
 *     a x b                            is  2 times the area,
 *     a x b * (a + b)                  is  6 times its first moment, and
 *     a x b * (a . a + a . b + b . b)  is 12 times its polar moment.
 *
 * Doubles serve unless the terms cancel, as on slivers and thin frames. Then the sums are exact. */
#include "src/shapes/toolkit/moments.h"

#include "scalar/exact/dyadic.h"
#include "scalar/exact/rounding.h"

/* A term is off by a few roundings of its size, so a sum that is smaller than its terms' sizes by
 * this factor at most loses under 10 bits of a double, or none of a float. */
#define MAX_CANCELLATION (BH_BITS == 64 ? 0x1p6 : 0x1p22)

/* a x b, as a x (b - a), whose products are small for a short edge, and the sum of their sizes. */
typedef struct sweep {
    double value, size;
} sweep;

static sweep sweep_of(point base, point a, point b) {
    const double left = (a.x - base.x) * (b.y - a.y), right = (a.y - base.y) * (b.x - a.x);
    return (sweep){left - right, fabs(left) + fabs(right)};
}

static void add_to(dyadic *sum, const dyadic *term) {
    const dyadic so_far = *sum;
    bhi_dyadic_add(sum, &so_far, term);
}

static int exact_winding(const outline *shape, uint32_t ring) {
    dyadic sum, term;
    bhi_dyadic_set(&sum, 0);
    for (vertex_id at = {ring, shape->rings[ring]}; at.ring == ring; at = next_vertex(shape, at)) {
        bhi_dyadic_cross(&term, ORIGIN, point_at(shape, at), ORIGIN,
                         point_at(shape, next_in_ring(shape, at)));
        add_to(&sum, &term);
    }
    return sum.sign;
}

int ring_winding(const outline *shape, uint32_t ring) {
    if (shape->kind != BH_KIND_CONCAVE)
        return shape->winding;
    const vertex_id first = {ring, shape->rings[ring]};
    double sum = 0, size = 0;
    for (vertex_id at = first; at.ring == ring; at = next_vertex(shape, at)) {
        const sweep term = sweep_of(point_at(shape, first), point_at(shape, at),
                                    point_at(shape, next_in_ring(shape, at)));
        sum += term.value;
        size += term.size;
    }
    /* A product meets four roundings in its term, and one in each addition; this allows twice as
     * many. DBL_MIN covers underflow. After overflow the comparison is false. */
    const double roundings = 4.0 + ring_size(shape, ring);
    if (fabs(sum) > roundings * DBL_EPSILON * size + DBL_MIN)
        return compare(sum, 0);
    return exact_winding(shape, ring);
}

/* What a ring's terms are multiplied by. */
static int ring_sign(const posed_shape *at, uint32_t ring) {
    return ring_winding(&at->shape, ring) * (ring_is_hole(at, ring) ? -1 : 1);
}

/* ---- In doubles ------------------------------------------------------------------------------ */

/* Keeping what each addition loses makes the error independent of the number of edges. */
typedef struct running_sum {
    double rounded, lost;
} running_sum;

static void add_term(running_sum *sum, double term) {
    sum->lost += difference_error(sum->rounded, -term);
    sum->rounded += term;
}

static double total(running_sum sum) { return sum.rounded + sum.lost; }

/* False if cancellation or underflow may have spoiled the result. */
static bool rounded_moments(const posed_shape *at, point base, moments *found) {
    const outline *shape = &at->shape;
    running_sum area = {0}, x = {0}, y = {0}, polar = {0};
    double area_size = 0, polar_size = 0;
    for (vertex_id edge = first_vertex(shape); in_outline(shape, edge);) {
        const uint32_t ring = edge.ring;
        const int sign = ring_sign(at, ring);
        for (; edge.ring == ring; edge = next_vertex(shape, edge)) {
            const point from = point_at(shape, edge),
                        to = point_at(shape, next_in_ring(shape, edge));
            const point a = from_to(base, from), b = from_to(base, to);
            const sweep term = sweep_of(base, from, to);
            const double weight = sign * term.value,
                         squares = dot_product(a, a) + dot_product(a, b) + dot_product(b, b);
            add_term(&area, weight);
            add_term(&x, weight * (a.x + b.x));
            add_term(&y, weight * (a.y + b.y));
            add_term(&polar, weight * squares);
            area_size += term.size;
            polar_size += term.size * squares;
        }
    }
    found->area = total(area) / 2;
    found->base = base;
    found->offset = (point){total(x) / (6 * found->area), total(y) / (6 * found->area)};
    found->inertia = total(polar) / 12 - found->area * dot_product(found->offset, found->offset);
    return found->area * MAX_CANCELLATION > area_size / 2 + 0x1p-300 &&
           found->inertia * MAX_CANCELLATION > polar_size / 12 + 0x1p-600;
}

/* ---- Exactly --------------------------------------------------------------------------------- */

/* The three sums, about a base point. */
typedef struct exact_sums {
    dyadic area, first[2], polar;
} exact_sums;

static void scale(dyadic *out, const dyadic *value, double factor) {
    dyadic wide_factor;
    bhi_dyadic_set(&wide_factor, factor);
    bhi_dyadic_multiply(out, value, &wide_factor);
}

static void add_scaled(dyadic *sum, const dyadic *value, double factor) {
    dyadic term;
    scale(&term, value, factor);
    add_to(sum, &term);
}

/* About the origin. Along each axis, a a + a b + b b is a (a + b) + b b. */
static void add_edge(exact_sums *sums, point a, point b) {
    const double from[] = {a.x, a.y}, to[] = {b.x, b.y};
    dyadic weight, at_a, at_b, at_both;
    bhi_dyadic_cross(&weight, ORIGIN, a, ORIGIN, b);
    add_to(&sums->area, &weight);
    for (int axis = 0; axis < 2; axis++) {
        scale(&at_a, &weight, from[axis]);
        scale(&at_b, &weight, to[axis]);
        bhi_dyadic_add(&at_both, &at_a, &at_b);
        add_to(&sums->first[axis], &at_both);
        add_scaled(&sums->polar, &at_both, from[axis]);
        add_scaled(&sums->polar, &at_b, to[axis]);
    }
}

/* Along each axis, moving the base by c takes 3 c area from the first sum, and 2 c times that sum,
 * both before and after, from the polar one. */
static void move_base(exact_sums *sums, point step) {
    const double by[] = {step.x, step.y};
    dyadic multiple;
    for (int axis = 0; axis < 2; axis++) {
        scale(&multiple, &sums->first[axis], -2);
        add_scaled(&sums->polar, &multiple, by[axis]);
        scale(&multiple, &sums->area, -3);
        add_scaled(&sums->first[axis], &multiple, by[axis]);
        scale(&multiple, &sums->first[axis], -2);
        add_scaled(&sums->polar, &multiple, by[axis]);
    }
}

static double quotient(const dyadic *value, double divisor) {
    dyadic wide_divisor;
    bhi_dyadic_set(&wide_divisor, divisor);
    return bhi_dyadic_ratio(value, &wide_divisor);
}

static point center_of(const exact_sums *sums) {
    dyadic divisor;
    scale(&divisor, &sums->area, 3);
    return (point){bhi_dyadic_ratio(&sums->first[0], &divisor),
                   bhi_dyadic_ratio(&sums->first[1], &divisor)};
}

/* False if there is no area, or so little is left of a self-crossing one that it has no centre. */
static bool exact_moments(const posed_shape *at, moments *found) {
    const outline *shape = &at->shape;
    exact_sums sums = {0};
    for (vertex_id edge = first_vertex(shape); in_outline(shape, edge);) {
        const uint32_t ring = edge.ring;
        const int sign = ring_sign(at, ring);
        for (; edge.ring == ring; edge = next_vertex(shape, edge)) {
            const point a = point_at(shape, edge), b = point_at(shape, next_in_ring(shape, edge));
            if (sign != 0)
                add_edge(&sums, sign > 0 ? a : b, sign > 0 ? b : a);
        }
    }
    if (sums.area.sign == 0)
        return false;

    /* A centre at the very end of the range may round past it. */
    const point rough = center_of(&sums);
    found->base = (point){lesser(greater(rough.x, -DBL_MAX), DBL_MAX),
                          lesser(greater(rough.y, -DBL_MAX), DBL_MAX)};
    move_base(&sums, found->base);
    found->offset = center_of(&sums);
    if (!is_finite(found->offset))
        return false;
    move_base(&sums, found->offset);
    found->area = quotient(&sums.area, 2);
    found->inertia = quotient(&sums.polar, 12);
    return true;
}

moments find_moments(const posed_shape *at, box bounds) {
    const point extent = from_to(bounds.min, bounds.max), middle = middle_of(bounds);
    const bool moderate = greater(extent.x, extent.y) < 0x1p200; /* no fourth power overflows */
    moments found;
    if (at->shape.kind != BH_KIND_FLAT &&
        ((moderate && rounded_moments(at, middle, &found)) || exact_moments(at, &found)))
        return found;
    const point rest = plus(from_to(middle, bounds.min), from_to(middle, bounds.max));
    return (moments){.base = middle, .offset = {rest.x / 2, rest.y / 2}};
}
