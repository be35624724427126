#include "features.h"

#include <float.h>
#include <math.h>

double oracle_epsilon(int bits) { return bits == 32 ? FLT_EPSILON : DBL_EPSILON; }

double oracle_bound(int bits, double scale) {
    const double least = bits == 32 ? 0x1p-100 : 0x1p-960, most = bits == 32 ? 0x1p120 : 0x1p1000;
    const bool promised = scale == 0 || (scale >= least && scale <= most);
    return promised ? 16 * oracle_epsilon(bits) * scale : INFINITY;
}

/* The signed distance to the outline from centre + (depth - back) * normal, taken exactly. */
static double distance_after_move(const oracle_shape *shape, oracle_circle circle,
                                  oracle_contact contact, double back) {
    vector centre;
    mpq_t length;
    vector_init(&centre, circle.x, circle.y);
    mpq_init(length);
    mpq_set_d(length, contact.depth);
    vector_add_scaled(&centre, length, contact.normal_x, contact.normal_y);
    mpq_set_d(length, -back);
    vector_add_scaled(&centre, length, contact.normal_x, contact.normal_y);
    const double distance = rational_distance(shape, &centre);
    mpq_clear(length);
    vector_clear(&centre);
    return distance;
}

/* Whether `value` is centre - radius * normal, but for rounding each operation. */
static bool lies_on_rim(int bits, double value, double centre, double radius, double normal) {
    const double expected = centre - radius * normal;
    const double largest = bits == 32 ? FLT_MAX : DBL_MAX;
    const double least = bits == 32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    const double slack =
        2 * oracle_epsilon(bits) * fabs(centre) + 2 * oracle_epsilon(bits) * radius + least;
    if (isinf(value))
        return fabs(expected) >= largest - slack && (value > 0) == (expected > 0);
    return fabs(value - expected) <= slack;
}

static bool is_all_nan(oracle_contact c) {
    return isnan(c.depth) && isnan(c.normal_x) && isnan(c.normal_y) && isnan(c.x) && isnan(c.y);
}

const char *oracle_judge_contact(int bits, const oracle_shape *shape, oracle_circle circle,
                                 oracle_contact contact) {
    if (!pair_is_valid(shape, circle))
        return is_all_nan(contact) ? NULL : "the contact of an invalid pair is not NaN";

    const double r = circle.radius, d = oracle_distance(shape, circle.x, circle.y);
    const double bound = oracle_bound(bits, r + fabs(d) + oracle_diameter(shape));
    if (isinf(bound))
        return NULL;
    if (!(fabs(contact.depth - (r - d)) <= bound))
        return "the depth is outside its bound";
    if (!(fabs(hypot(contact.normal_x, contact.normal_y) - 1) <= 4 * oracle_epsilon(bits)))
        return "the normal is not a unit vector";
    if (!lies_on_rim(bits, contact.x, circle.x, r, contact.normal_x) ||
        !lies_on_rim(bits, contact.y, circle.y, r, contact.normal_y))
        return "the contact is not centre - radius * normal";

    const double slack = bound + oracle_epsilon(bits) * fmax(fabs(circle.x), fabs(circle.y));
    if (!(fabs(distance_after_move(shape, circle, contact, r)) <= slack))
        return "moving the centre by (depth - radius) * normal does not reach the outline";
    if (!(fabs(distance_after_move(shape, circle, contact, 0) - r) <= slack) &&
        oracle_kind(shape) == BH_KIND_CONVEX && !(shape->fill & BH_CONTAINER))
        return "moving the circle by depth * normal does not leave it just touching";
    return judge_feature(shape, circle, contact, bound, 4 * oracle_epsilon(bits));
}

/* How far the weighted sum of (vertex - point) is from the step to the triangle's nearest point. No
 * offset of the origin changes either. */
static double miss_distance(const oracle_shape *triangle, double x, double y, const double w[3],
                            bool inside) {
    vector sum;
    mpq_t weight;
    vector_init(&sum, 0, 0);
    mpq_init(weight);
    for (int k = 0; k < 3; k++) {
        mpq_set_d(weight, w[k]);
        vector_add_scaled(&sum, weight, triangle->x[k], triangle->y[k]);
        vector_add_scaled(&sum, weight, -x, -y);
    }
    if (!inside)
        subtract_gap(&sum, triangle, x, y);
    const double length = vector_length(&sum);
    mpq_clear(weight);
    vector_clear(&sum);
    return length;
}

const char *oracle_judge_weights(int bits, const oracle_shape *triangle, double x, double y,
                                 const double weights[3]) {
    const bool inside = oracle_contains(triangle, x, y, BH_CLOSED);
    const double gap = inside ? 0 : oracle_distance(triangle, x, y);
    const double bound = oracle_bound(bits, gap + oracle_diameter(triangle));
    if (isinf(bound))
        return NULL;
    if (!(weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0))
        return "a weight is negative or NaN";
    if (!(fabs(weights[0] + weights[1] + weights[2] - 1) <= 4 * oracle_epsilon(bits)))
        return "the weights do not sum to 1";
    if (!(miss_distance(triangle, x, y, weights, inside) <= bound))
        return "the weights do not reproduce the nearest point of the triangle";
    return NULL;
}
