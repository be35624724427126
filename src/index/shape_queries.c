#include "src/index/shape_queries.h"

#include "kernels/exact_overlaps.h"

/* Gives a shape of the index as a placed polygon. A body already is one. Any other is written to
 * `room`, and a triangle's polygon to `triangle`. */
static inline const placed_polygon *place_stored(const shape_store *shapes, uint32_t shape,
                                                 placed_polygon *room, triangle_polygon *triangle) {
    if (shapes->bodies)
        return &shapes->bodies[shape];
    if (shapes->kind == MESH_STORE)
        memcpy(triangle->corners, corners_of(shapes, shape), sizeof triangle->corners);
    *room = (placed_polygon){IDENTITY_POSE,
                             shapes->kind == MESH_STORE ? place_triangle(triangle)
                                                        : polygon_of_shape(shapes, shape),
                             radius_of_shape(shapes, shape)};
    return room;
}

/* ---- Loading a block ---- */

/* Gives the index's own shapes from `first` on. Those that are in no layer may not be read. */
static const placed_polygon *place_own_shapes(const shape_store *shapes, shape_block *room,
                                              size_t first, size_t count) {
    if (shapes->bodies)
        return shapes->bodies + first;
    for (size_t i = 0; i < count; i++)
        if (layers_of(shapes, first + i))
            place_stored(shapes, (uint32_t)(first + i), &room->placed[i],
                         &room->triangles[i % BLOCK_TRIANGLES]);
    return room->placed;
}

/* A turned box may overflow, though none of its shape's vertices does. That shape, and a container,
 * get the largest box. */
static box finite_box(const placed_polygon *shape) {
    const box bounds = placed_box(shape);
    const bool is_bounded =
        is_finite(bounds.min) && is_finite(bounds.max) && !shape->polygon->outline.is_container;
    if (LIKELY(is_bounded) || !is_finite_pose(shape->at))
        return bounds;
    return (box){{-REAL_MAX, -REAL_MAX}, {REAL_MAX, REAL_MAX}};
}

/* A shape that can hit nothing gets a box that is not finite, and so is no valid query. */
static void put_box(query_block *block, size_t query, const placed_polygon *shape) {
    const bool can_hit = shape && shape->polygon->outline.ring_count > 0;
    const box bounds = can_hit ? finite_box(shape) : (box){{NAN, NAN}, {NAN, NAN}};
    const real values[CAST_COLUMNS] = {[X] = (real)bounds.min.x,
                                       [Y] = (real)bounds.min.y,
                                       [RADIUS] = can_hit ? shape->radius : 0,
                                       [END_X] = (real)bounds.max.x,
                                       [END_Y] = (real)bounds.max.y};
    for (size_t k = 0; k < CAST_COLUMNS; k++)
        staged_column(&block->stage, k)[query] = values[k];
}

bool load_shape_block(query_block *block, shape_block *room, const shape_view *queries,
                      size_t first, size_t *count) {
    search *within = &block->within;
    const shape_store *shapes = &within->index->shapes;
    if (queries ? queries->source != POLYGON_SET : shapes->kind == MESH_STORE)
        *count = at_most(*count, BLOCK_TRIANGLES);
    if (queries && !place_shapes(queries, first, *count, room->placed, room->triangles))
        return false;
    within->shapes = queries ? room->placed : place_own_shapes(shapes, room, first, *count);
    within->has_container_queries =
        queries && queries->source == POLYGON_SET && queries->set->has_containers;

    for (size_t i = 0; i < *count; i++) {
        put_box(block, i, queries || layers_of(shapes, first + i) ? &within->shapes[i] : NULL);
        if (within->filters)
            stage_filter(block, i, first + i);
    }
    for (size_t k = 0; k < CAST_COLUMNS; k++)
        within->columns[k] = staged_column(&block->stage, k);
    block->root_count = within->kind->list_valid(within->columns, *count, block->roots);
    return true;
}

/* ---- The narrow phase ---- */

enum { OVERLAP_ROWS = 256 / sizeof(real) };

_Static_assert((int)OVERLAP_ROWS <= (int)MAX_OVERLAP_ROWS && OVERLAP_ROWS % GROUP == 0,
               "a tile fits the kernel, and is padded to whole groups");

bool test_overlaps(const search *within, collector *answers, const visit *candidates,
                   size_t count) {
    const shape_store *store = &within->index->shapes;
    const size_t most = store->kind == MESH_STORE ? BLOCK_TRIANGLES : OVERLAP_ROWS;
    const placed_polygon *shapes[OVERLAP_ROWS], *queries[OVERLAP_ROWS];
    shape_block room;
    real values[OVERLAP_VALUES][OVERLAP_ROWS];
    uint8_t hits[MASK_BYTES(OVERLAP_ROWS)];
    tile tested;
    begin_tile(&tested, BH_CLOSED, 0, hits);
    tested.skip_misses = true;
    tested.no_containers = !has_containers(store) && !within->has_container_queries;
    for (size_t k = 0; k < answers->value_count; k++)
        tested.values[k] = values[k];

    for (; count > 0; count -= tested.count, candidates += tested.count) {
        tested.count = at_most(count, most);
        for (size_t row = 0; row < tested.count; row++) {
            shapes[row] = place_stored(store, target_of(candidates[row]), &room.placed[row],
                                       &room.triangles[row % BLOCK_TRIANGLES]);
            queries[row] = &within->shapes[query_of(candidates[row])];
            prefetch(shapes[row]);
        }
        for (size_t row = tested.count; row % GROUP != 0; row++) {
            shapes[row] = shapes[0];
            queries[row] = queries[0];
        }
        memset(hits, 0, sizeof hits);
        within->backend->overlap_polygons(&tested, shapes, queries);
        if (!answers->take_hits(answers, candidates, &tested))
            return false;
    }
    return true;
}
