#include "features.h"

#include <float.h>
#include <math.h>

/* A walk over the edges that are within `leeway` of being the nearest to a centre. */
typedef struct near_edges {
    const oracle_shape *shape;
    double x, y, distance, leeway;
    vector centre;
    mpq_t least, square; /* squared distances: of the outline, and of the current edge */
    size_t next, ring;
    segment edge;
    vector gap; /* from the centre to that edge */
} near_edges;

static void begin_edges(near_edges *walk, const oracle_shape *shape, double x, double y) {
    *walk = (near_edges){.shape = shape, .x = x, .y = y};
    vector_init(&walk->centre, x, y);
    vector_init(&walk->gap, 0, 0);
    mpq_inits(walk->least, walk->square, NULL);
    squared_distance(walk->least, shape, &walk->centre);
    walk->distance = rational_root(walk->least);
}

static bool next_edge(near_edges *walk) {
    const double limit = walk->distance + walk->leeway;
    while (walk->next < walk->shape->vertex_count) {
        walk->edge = edge_at(walk->shape, walk->next++, &walk->ring);
        if (box_is_beyond(walk->edge, walk->x, walk->y, 1.001 * limit + DBL_MIN))
            continue;
        gap_to_edge(&walk->gap, walk->edge, &walk->centre);
        dot(walk->square, &walk->gap, &walk->gap);
        if (mpq_equal(walk->square, walk->least) ||
            (walk->leeway > 0 && rational_root(walk->square) <= limit))
            return true;
    }
    return false;
}

static void end_edges(near_edges *walk) {
    vector_clear(&walk->centre);
    vector_clear(&walk->gap);
    mpq_clears(walk->least, walk->square, NULL);
}

void subtract_gap(vector *v, const oracle_shape *shape, double x, double y) {
    near_edges walk;
    begin_edges(&walk, shape, x, y);
    next_edge(&walk);
    subtract(v, v, &walk.gap);
    end_edges(&walk);
}

/* ---- Convex outlines, whose feature is picked to within a bound ------------------------------ */

/* Whether the line across the normal, `distance` behind the centre, has the whole shape behind it.
 */
static bool supports(const near_edges *walk, oracle_contact contact, double distance,
                     double slack) {
    const oracle_shape *shape = walk->shape;
    for (size_t k = 0; k < shape->vertex_count; k++)
        if ((shape->x[k] - walk->x) * contact.normal_x +
                (shape->y[k] - walk->y) * contact.normal_y + distance >
            slack)
            return false;
    return true;
}

static const char *judge_convex(near_edges *walk, oracle_circle circle, oracle_contact contact,
                                double bound) {
    if (!supports(walk, contact, circle.radius - contact.depth, 2 * bound))
        return "the normal points into the shape";

    vector step; /* (depth - radius) * normal */
    mpq_t factor;
    vector_init(&step, 0, 0);
    mpq_init(factor);
    mpq_set_d(factor, contact.depth);
    vector_add_scaled(&step, factor, contact.normal_x, contact.normal_y);
    mpq_set_d(factor, -circle.radius);
    vector_add_scaled(&step, factor, contact.normal_x, contact.normal_y);

    /* Outside, there is only one nearest point. Inside, edges may all but tie. */
    walk->leeway = rational_inside(walk->shape, &walk->centre) ? bound : 0;
    bool found = false;
    while (!found && next_edge(walk)) {
        subtract(&walk->gap, &walk->gap, &step);
        found = vector_length(&walk->gap) <= 4 * bound; /* the 64 epsilons of the contract */
    }
    mpq_clear(factor);
    vector_clear(&step);
    return found ? NULL : "the normal and the depth do not lead to the nearest point";
}

/* ---- Other outlines, whose feature is picked exactly ----------------------------------------- */

/* 1 if `normal` is within the angle of `along`, -1 if within it of the opposite, and otherwise 0.
 */
static int alignment(const vector *normal, const vector *along, double angle) {
    mpq_t ahead, aside, limit;
    mpq_inits(ahead, aside, limit, NULL);
    dot(ahead, normal, along);
    cross(aside, normal, along);
    const int sign = mpq_sgn(ahead);
    mpq_abs(ahead, ahead);
    mpq_abs(aside, aside);
    mpq_set_d(limit, angle);
    mpq_mul(limit, limit, ahead);
    const bool within = mpq_cmp(aside, limit) <= 0;
    mpq_clears(ahead, aside, limit, NULL);
    return within ? sign : 0;
}

unsigned long finest_detail(const oracle_shape *shape, double x, double y) {
    int least = INT16_MAX, most = INT16_MIN;
    for (size_t k = 0; k <= shape->vertex_count; k++) {
        const bool is_centre = k == shape->vertex_count;
        const double values[] = {is_centre ? x : shape->x[k], is_centre ? y : shape->y[k]};
        for (int axis = 0; axis < 2; axis++) {
            const int exponent = values[axis] == 0 ? 0 : ilogb(values[axis]);
            least = exponent < least ? exponent : least;
            most = exponent > most ? exponent : most;
        }
    }
    return 2 * (unsigned long)(most - least + DBL_MANT_DIG + 4);
}

/* Whether the shape holds the point 2^-n along `ray` from the centre and 2^-2n to one side. */
static bool is_inside_beside(const near_edges *walk, const vector *ray, const vector *left,
                             int side) {
    const unsigned long detail = finest_detail(walk->shape, walk->x, walk->y);
    vector probe;
    vector_init(&probe, 0, 0);
    mpq_ptr out[] = {probe.x, probe.y};
    const mpq_srcptr start[] = {walk->centre.x, walk->centre.y};
    const mpq_srcptr along[] = {ray->x, ray->y}, aside[] = {left->x, left->y};
    for (int axis = 0; axis < 2; axis++) {
        mpq_div_2exp(out[axis], aside[axis], detail);
        (side > 0 ? mpq_add : mpq_sub)(out[axis], along[axis], out[axis]);
        mpq_div_2exp(out[axis], out[axis], detail);
        mpq_add(out[axis], out[axis], start[axis]);
    }
    const bool inside = rational_inside(walk->shape, &probe);
    vector_clear(&probe);
    return inside;
}

/* The centre is on the edge that ends at (x, y). The normal must stand across it, and not lead from
 * the outside to the inside. Both sides are alike where an edge is doubled. */
static bool leaves_across(const near_edges *walk, double x, double y, const vector *normal,
                          double angle) {
    vector ray, left;
    vector_init(&ray, x, y);
    vector_init(&left, 0, 0);
    subtract(&ray, &ray, &walk->centre);
    mpq_neg(left.x, ray.y);
    mpq_set(left.y, ray.x);
    const int side = alignment(normal, &left, angle);
    const bool leaves = side != 0 && (!is_inside_beside(walk, &ray, &left, side) ||
                                      is_inside_beside(walk, &ray, &left, -side));
    vector_clear(&ray);
    vector_clear(&left);
    return leaves;
}

static const char *judge_exactly(near_edges *walk, oracle_contact contact, double angle) {
    const bool on_outline = mpq_sgn(walk->least) == 0;
    const int outwards = rational_inside(walk->shape, &walk->centre) ? 1 : -1;
    vector normal;
    vector_init(&normal, contact.normal_x, contact.normal_y);
    bool found = false, only_points = on_outline;
    while (!found && next_edge(walk)) {
        const segment s = walk->edge;
        only_points &= s.ax == s.bx && s.ay == s.by;
        found = on_outline ? leaves_across(walk, s.ax, s.ay, &normal, angle) ||
                                 leaves_across(walk, s.bx, s.by, &normal, angle)
                           : alignment(&normal, &walk->gap, angle) == outwards;
    }
    vector_clear(&normal);
    return found || only_points ? NULL : "the normal does not leave the nearest edge or vertex";
}

const char *judge_feature(const oracle_shape *shape, oracle_circle circle, oracle_contact contact,
                          double bound, double angle) {
    const bh_kind kind = oracle_kind(shape);
    const bool one_ring = !shape->ring_offsets || shape->ring_count == 1;
    near_edges walk;
    begin_edges(&walk, shape, circle.x, circle.y);
    const bool is_convex = kind == BH_KIND_CONVEX || (kind == BH_KIND_FLAT && one_ring);
    const char *broken = is_convex && !(shape->fill & BH_CONTAINER)
                             ? judge_convex(&walk, circle, contact, bound)
                             : judge_exactly(&walk, contact, angle);
    end_edges(&walk);
    return broken;
}
