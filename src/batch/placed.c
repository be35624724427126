#include "src/batch/placed.h"

/* The loops over columns take whole groups, misses too, so that the compiler can vectorise them. */

static void grow_radii(size_t count, real *restrict grown, const real *own, const real *by) {
    for (size_t row = 0; row < whole_groups(count); row++)
        grown[row] = grow_radius(own[row], by[row]);
}

/* A point becomes a circle of its shape's radius. */
static void test_grown(const query_kind *kind, const kernels *backend, tile *pairs,
                       const placement *shapes) {
    if (kind == &point_queries) {
        pairs->radius = shapes->radii;
        circle_queries.test(backend, pairs);
        return;
    }
    grow_radii(pairs->count, shapes->local[RADIUS], pairs->radius, shapes->radii);
    pairs->radius = shapes->local[RADIUS];
    kind->test(backend, pairs);
}

/* A kernel puts its contact on the rim of the grown circle, but it belongs on the rim of the query.
 * This gives one coordinate of that point. */
static inline real onto_circle(real center, real radius, real normal) {
    return one_nan(center - radius * normal);
}

static void contacts_to_circles(const tile *pairs, size_t axis) {
    real *restrict contact = pairs->values[CONTACT_X + axis];
    const real *center = pairs->query[axis], *normal = pairs->values[NORMAL_X + axis];
    const real *radius = pairs->radius;
    for (size_t row = 0, end = whole_groups(pairs->count); row < end; row++)
        contact[row] = onto_circle(center[row], radius[row], normal[row]);
}

static void impacts_to_surfaces(const tile *pairs, const real *radii, size_t axis) {
    real *restrict touched = pairs->values[CONTACT_X + axis];
    const real *normal = pairs->values[NORMAL_X + axis];
    for (size_t row = 0, end = whole_groups(pairs->count); row < end; row++)
        touched[row] = onto_surface(touched[row], radii[row], normal[row]);
}

void test_placed(const query_kind *kind, const kernels *backend, tile *pairs,
                 const placement *shapes) {
    const real *in_world[MAX_QUERY_COLUMNS];
    memcpy(in_world, pairs->query, sizeof in_world);
    if (shapes->poses)
        kind->to_local(backend, pairs, shapes->poses, shapes->local);
    if (shapes->radii)
        test_grown(kind, backend, pairs, shapes);
    else
        kind->test(backend, pairs);
    memcpy(pairs->query, in_world, sizeof in_world);
    if (!pairs->values[0])
        return;

    for (size_t axis = X; shapes->radii && axis <= Y; axis++) {
        if (kind->values == IMPACTS)
            impacts_to_surfaces(pairs, shapes->radii, axis);
        else if (!shapes->poses) /* Otherwise to_world computes the contacts anew. */
            contacts_to_circles(pairs, axis);
    }
    if (shapes->poses && kind->to_world)
        kind->to_world(backend, pairs, shapes->poses);
}

bool test_one_round(const kernels *backend, const one_query *query, real radius) {
    one_query grown = *query;
    grown.radius = grow_radius(query->radius, radius);
    const bool hit = backend->collide_one(&grown);
    contact_values *found = query->contact;
    if (found && (hit || !query->skip_misses)) {
        found->x = onto_circle(query->center.x, query->radius, found->normal_x);
        found->y = onto_circle(query->center.y, query->radius, found->normal_y);
    }
    return hit;
}
