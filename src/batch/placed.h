/* Testing points, circles or casts against shapes that stand at poses, or are round. Their kernels
 * know of neither. So each query is carried into its shape's frame and grown by the shape's radius,
 * and the values are carried back. */
#ifndef SRC_BATCH_PLACED_H
#define SRC_BATCH_PLACED_H

#include "scalar/radius.h"
#include "src/batch/queries.h"

typedef struct placement {
    const pose_columns *poses;      /* The pose of each row's shape, or null. */
    const real *radii;              /* The radius of each row's shape, or null. */
    real *local[MAX_QUERY_COLUMNS]; /* Room for the queries as their shapes see them. */
} placement;

/* Moves a coordinate of a point on a shape's outline out to its round surface. */
static inline real onto_surface(real on_outline, real radius, real normal) {
    const real moved = on_outline + radius * normal;
    return radius == 0 || isnan(moved) ? on_outline : moved;
}

#define test_placed TYPED(bhi_test_placed)
#define test_one_round TYPED(bhi_test_one_round)

/* Tests a staged tile. Its queries and its values are in world space. */
void test_placed(const query_kind *kind, const kernels *backend, tile *pairs,
                 const placement *shapes);

/* The same for one point or circle, whose polygon is grown by `radius`. */
bool test_one_round(const kernels *backend, const one_query *query, real radius);

#endif
