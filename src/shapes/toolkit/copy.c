/* Copying shapes into a new set: they are written as outlines in world space, and then prepared. */
#include "src/shapes/toolkit/posed_shape.h"

/* Every ring is closed, or preparing it would drop a last vertex that equals the first. */
typedef struct world_outlines {
    vertex *vertices;
    real *radii;    /* Null if no shape is round. */
    uint8_t *fills; /* Null if all are BH_EVEN_ODD. */
    int32_t *rings, *parts, *polygons;
    size_t vertex_count, ring_count, part_count;
    arena memory;
} world_outlines;

static bh_status reserve(const batch *work, world_outlines *copy) {
    bh_error *error = work->call->error;
    uint64_t vertices = 0, rings = 0;
    if (work->count > BH_MAX_SHAPES)
        return FAIL(error, BH_ERROR_LIMIT, "%zu shapes are more than the limit of %d", work->count,
                    BH_MAX_SHAPES);
    for (size_t row = 0; row < work->count; row++) {
        posed_shape at;
        if (!read_posed_shape(&work->shapes, row, &at))
            return explain_range(work);
        const uint64_t copies = work->shapes.rows.repeat ? work->count : 1;
        rings += copies * at.shape.ring_count;
        vertices += copies * (count_vertices(&at.shape) + at.shape.ring_count);
        if (vertices > BH_MAX_SHAPES)
            return FAIL(error, BH_ERROR_LIMIT, "the copies have more vertices than the limit of %d",
                        BH_MAX_SHAPES);
        if (work->shapes.rows.repeat)
            break;
    }
    copy->vertices = bhi_new_array(&copy->memory, (size_t)vertices, sizeof *copy->vertices);
    copy->rings = bhi_new_array(&copy->memory, (size_t)rings + 1, sizeof *copy->rings);
    copy->parts = bhi_new_array(&copy->memory, (size_t)rings + 1, sizeof *copy->parts);
    copy->polygons = bhi_new_array(&copy->memory, work->count + 1, sizeof *copy->polygons);
    if (work->shapes.set && work->shapes.set->radii)
        copy->radii = bhi_new_array(&copy->memory, work->count, sizeof *copy->radii);
    if (work->shapes.set && work->shapes.set->fills)
        copy->fills = bhi_new_array(&copy->memory, work->count, sizeof *copy->fills);
    return copy->memory.failed ? OUT_OF_MEMORY(error) : BH_OK;
}

static bh_status append_ring(world_outlines *copy, const posed_shape *at, size_t row, uint32_t ring,
                             bh_error *error) {
    const outline *shape = &at->shape;
    const size_t first = copy->vertex_count;
    for (vertex_id corner = {ring, shape->rings[ring]}; corner.ring == ring;
         corner = next_vertex(shape, corner)) {
        const point p = in_world(at, point_at(shape, corner));
        const vertex rounded = {(real)p.x, (real)p.y};
        if (!is_finite(widen(rounded)))
            return FAIL_AT(error, BH_ERROR_SHAPE, row, number_of(shape, corner),
                           "shape %zu, vertex %lld: a coordinate of the copy is NaN or infinite",
                           row, (long long)number_of(shape, corner));
        copy->vertices[copy->vertex_count++] = rounded;
    }
    copy->vertices[copy->vertex_count++] = copy->vertices[first];
    copy->rings[++copy->ring_count] = (int32_t)copy->vertex_count;
    copy->part_count += !ring_is_hole(at, ring);
    copy->parts[copy->part_count] = (int32_t)copy->ring_count;
    return BH_OK;
}

static bh_status write_and_prepare(const batch *work, world_outlines *copy, polygon_set **created) {
    bh_error *error = work->call->error;
    TRY(reserve(work, copy));
    for (size_t row = 0; row < work->count; row++) {
        posed_shape at;
        if (!read_posed_shape(&work->shapes, row, &at))
            return explain_range(work);
        for (uint32_t ring = 0; ring < at.shape.ring_count; ring++)
            TRY(append_ring(copy, &at, row, ring, error));
        copy->polygons[row + 1] = (int32_t)copy->part_count;
        put_value(copy->radii, row, at.radius);
        if (copy->fills)
            copy->fills[row] = given_fill(&at);
    }
    const TYPED(bh_outlines) outlines = {
        .vertex_count = copy->vertex_count,
        .x = {&copy->vertices->x, sizeof(vertex)},
        .y = {&copy->vertices->y, sizeof(vertex)},
        .ring_offsets = &(bh_indices){.count = copy->ring_count + 1, .i32 = copy->rings},
        .part_offsets = &(bh_indices){.count = copy->part_count + 1, .i32 = copy->parts},
        .polygon_offsets = &(bh_indices){.count = work->count + 1, .i32 = copy->polygons},
        .radius = {copy->radii, sizeof(real)},
        .fill = copy->fills};
    return create_polygons(work->call, &outlines, created);
}

bh_status copy_shapes(const batch *work, polygon_set **created) {
    world_outlines copy = {.memory = make_arena(work->call->memory)};
    const bh_status status = write_and_prepare(work, &copy, created);
    bhi_release_arena(&copy.memory);
    return status;
}
