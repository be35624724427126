#include "src/index/nearest.h"

#include "scalar/circle.h"
#include "src/index/holders.h"
#include "src/index/nearest_shape.h"

typedef struct nearest_job {
    const spatial_index *index;
    const batch *work;
    const TYPED(bh_nearest_shapes) *out;
} nearest_job;

/* From very far away, the rounded distances of all edges tie, and each would be compared exactly.
 * So a point that is more than 2K times the shapes' size from their middle is moved straight
 * towards the middle, to a distance of K sizes.
 *
 * No vertex is over half a size from the middle. So the move changes the difference between two
 * distances by at most size / 8K. With K * K = 1 / epsilon, that is an eighth of an epsilon of the
 * distance.
 *
 * Rounding the moved x by dx changes such a difference by dx * width / (K * size), and so for y.
 * The shapes' width is 0 or at least a unit in the last place of their x. So dx is at most u * K *
 * size plus that width, and both axes together add under 2 epsilons of the distance. */
static vertex pull_closer(box bounds, vertex p, real max_distance) {
    const double size = half_perimeter(bounds), far = size / sqrt((double)REAL_EPSILON);
    const point middle = middle_of(bounds), offset = from_to(middle, widen(p));
    const double distance = fabs(offset.x) + fabs(offset.y);
    /* It stays where it is unless every shape is surely within the greatest distance. */
    if (!(size > REAL_MIN && distance > 2 * far && max_distance >= 1.001 * distance))
        return p;
    const point unit = direction(middle, widen(p));
    return narrow((point){middle.x + far * unit.x, middle.y + far * unit.y});
}

static outline outline_of(const shape_store *shapes, uint32_t shape) {
    return shapes->kind == POLYGON_STORE ? polygon_of_shape(shapes, shape)->outline
                                         : ring_of_three(corners_of(shapes, shape));
}

static nearest_shape nearest_on_holder(const search *within, uint32_t shape, vertex p) {
    const shape_store *shapes = &within->index->shapes;
    const outline rings = outline_of(shapes, shape);
    const feature_search own =
        shapes->kind == POLYGON_STORE
            ? nearest_on_polygon(within->backend, polygon_of_shape(shapes, shape), p, INFINITY)
            : find_nearest_feature(&rings, widen(p), INFINITY);
    return (nearest_shape){shape, (uint32_t)edge_number(&rings, own.edge), own.nearest};
}

/* Finds the nearest shapes of the valid points that no shape holds. */
static void search_outside(const query_block *block, const uint32_t *holders, bool highest,
                           nearest_shape *found) {
    const spatial_index *index = block->within.index;
    const real *const *columns = block->within.columns;
    real x[BLOCK_QUERIES], y[BLOCK_QUERIES];
    visit outside[BLOCK_QUERIES];
    size_t count = 0;
    for (size_t root = 0; root < block->root_count; root++) {
        const size_t i = query_of(block->roots[root]);
        if (holders[i] != NO_SHAPE)
            continue;
        const vertex p = {columns[X][i], columns[Y][i]};
        const vertex moved =
            has_placed_shapes(&index->shapes) || has_containers(&index->shapes)
                ? p
                : pull_closer(index->tree.extent.bounds, p, columns[MAX_DISTANCE][i]);
        x[i] = moved.x;
        y[i] = moved.y;
        outside[count++] = block->roots[root];
    }
    if (count == 0)
        return;
    search within = block->within;
    within.columns[X] = x;
    within.columns[Y] = y;
    find_nearest_shapes(&within, highest, outside, count, found);

    /* A point that was pulled closer is measured again, from where it really is. */
    for (size_t root = 0; root < count; root++) {
        const size_t i = query_of(outside[root]);
        if (found[i].shape == NO_SHAPE || (x[i] == columns[X][i] && y[i] == columns[Y][i]))
            continue;
        const feature own = found[i].feature;
        found[i].feature = feature_of_edge(own.a, own.b, (point){columns[X][i], columns[Y][i]});
    }
}

/* A point's signed distance from a shape's surface, and the nearest point of that surface. */
typedef struct measurement {
    double distance;
    point closest;
} measurement;

/* A round shape's surface lies its radius out from the outline, along the contact's normal. */
static measurement measure_round(const search *within, uint32_t shape, vertex p, bool is_held) {
    const polygon *target = polygon_of_shape(&within->index->shapes, shape);
    const double radius = radius_of_shape(&within->index->shapes, shape);
    const feature_search own = nearest_on_polygon(within->backend, target, p, INFINITY);
    const bool is_inside =
        is_held && within->backend->contains_one(
                       &(one_query){.polygon = target, .center = p, .boundary = BH_HALF_OPEN});
    const contact core = contact_at_feature(&own, widen(p), is_inside);
    const point closest = point_on_feature(&own.nearest, widen(p));
    const double distance = core.distance - radius;
    return (measurement){is_held ? lesser(distance, 0) : greater(distance, 0),
                         {closest.x + radius * core.normal.x, closest.y + radius * core.normal.y}};
}

/* `p` is the point as the shape sees it, and the result is in world space. */
static measurement measure(const search *within, const nearest_shape *found, vertex p,
                           bool is_held) {
    const shape_store *shapes = &within->index->shapes;
    const double distance = found->feature.distance;
    measurement result = radius_of_shape(shapes, found->shape) > 0
                             ? measure_round(within, found->shape, p, is_held)
                             : (measurement){is_held ? 0 - distance : distance,
                                             point_on_feature(&found->feature, widen(p))};
    if (shapes->bodies)
        result.closest =
            widen(point_to_world(shapes->bodies[found->shape].at, narrow(result.closest)));
    return result;
}

/* `found` is the nearest shape, unless the point has a holder. */
static void emit_nearest(const TYPED(bh_nearest_shapes) *out, size_t row, const search *within,
                         size_t query, uint32_t holder, nearest_shape *found) {
    const uint32_t shape = holder != NO_SHAPE ? holder : found->shape;
    measurement result = {NAN, {NAN, NAN}};
    if (shape != NO_SHAPE) {
        const vertex p = seen_from(&within->index->shapes, shape,
                                   (vertex){within->columns[X][query], within->columns[Y][query]});
        if (holder != NO_SHAPE)
            *found = nearest_on_holder(within, holder, p);
        result = measure(within, found, p, holder != NO_SHAPE);
    }
    put_index(out->shape, row, (int32_t)shape); /* NO_SHAPE becomes -1. */
    put_real(out->distance, row, to_result(result.distance));
    put_real(out->x, row, to_result(result.closest.x));
    put_real(out->y, row, to_result(result.closest.y));
    put_index(out->edge, row, shape != NO_SHAPE ? (int64_t)found->edge : -1);
}

/* Drops the points whose greatest distance is negative or NaN, so that they find no shape. */
static void drop_invalid_limits(query_block *block) {
    size_t kept = 0;
    for (size_t root = 0; root < block->root_count; root++) {
        block->roots[kept] = block->roots[root];
        kept += block->within.columns[MAX_DISTANCE][query_of(block->roots[root])] >= 0;
    }
    block->root_count = kept;
}

/* If this were inlined, `found` would also take up the stack while find_holders runs. */
static NEVER_INLINE void measure_block(const nearest_job *job, const query_block *block,
                                       const uint32_t *holders, size_t first, size_t count) {
    nearest_shape found[BLOCK_QUERIES];
    for (size_t i = 0; i < count; i++)
        found[i].shape = NO_SHAPE;
    search_outside(block, holders, job->work->call->highest, found);
    for (size_t i = 0; i < count; i++)
        emit_nearest(job->out, first + i, &block->within, i, holders[i], &found[i]);
}

static bool answer_range(void *argument, size_t first, size_t end) {
    const nearest_job *job = argument;
    const bool highest = job->work->call->highest;
    uint32_t holders[BLOCK_QUERIES];
    _Alignas(CACHE_LINE) real columns[(MAX_DISTANCE + 1) * BLOCK_QUERIES];
    query_block block;
    begin_blocks(&block, job->index, job->work, columns, BLOCK_QUERIES);
    block.stage.width = MAX_DISTANCE + 1;

    for (; first < end; first += BLOCK_QUERIES) {
        const size_t count = at_most(end - first, BLOCK_QUERIES);
        if (!load_block(&block, first, count))
            return false;
        drop_invalid_limits(&block);
        find_holders(&block, count, highest, holders);
        measure_block(job, &block, holders, first, count);
    }
    return true;
}

bh_status answer_nearest(const spatial_index *index, const batch *work,
                         const TYPED(bh_nearest_shapes) *out) {
    return run_batch(work, QUERIES_PER_TASK, answer_range, &(nearest_job){index, work, out});
}
