#include "src/index/index.h"

#include "src/runtime/float_mode.h"
#include "src/runtime/memory.h"
#include "src/runtime/status.h"

static bh_status copy_triangles(const shape_view *shapes, spatial_index *index, bh_error *error) {
    index->vertex_count = shapes->vertex_count;
    index->corners = bhi_new_array(index->count, 3 * sizeof(vertex), NULL);
    if (shapes->has_faces)
        index->faces = bhi_new_array(index->count, 3 * sizeof(uint32_t), &index->bytes);
    if (!index->corners || (shapes->has_faces && !index->faces))
        return OUT_OF_MEMORY(error);

    for (size_t shape = 0; shape < index->count; shape++) {
        vertex *corners = index->corners + 3 * shape;
        if (!read_triangle(shapes, shape, corners))
            return check_shape_rows(shapes, error);
        for (size_t k = 0; k < 3; k++) {
            if (!is_finite(widen(corners[k])))
                return FAIL_AT(error, BH_ERROR_SHAPE, shape, k,
                               "shape %zu, vertex %zu: a coordinate is NaN or infinite", shape, k);
            if (shapes->has_faces)
                index->faces[3 * shape + k] = (uint32_t)index_at(&shapes->faces, shape, k);
        }
    }
    return BH_OK;
}

static bool place_triangles(spatial_index *index, size_t listed) {
    index->triangle_memory = bhi_new_array(listed + 2, sizeof(placed_triangle), &index->bytes);
    index->places = bhi_new_array(index->count, sizeof *index->places, &index->bytes);
    if (!index->triangle_memory || !index->places)
        return false;
    index->triangles = first_line(index->triangle_memory);
    for (uint32_t at = 0; at < listed; at++) {
        const uint32_t first = index->order[at];
        const vertex *corners = index->corners + (size_t)3 * first;
        index->triangles[at] = (placed_triangle){{corners[0], corners[1], corners[2]}, first};
        for (uint32_t shape = first; shape != NO_SHAPE; shape = twin_after(index, shape))
            index->places[shape] = at;
    }
    free(index->corners);
    index->corners = NULL;
    return true;
}

static bh_status create(const TYPED(bh_shapes) *shapes, spatial_index **created,
                        const bh_options *options, bh_error *error) {
    settings checked;
    shape_view given;
    TRY(check_options(options, FOR_SHAPES, &checked, error));
    TRY(check_shapes(shapes, &given, error));
    if (given.rows.listed || given.rows.repeat || given.posed)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "an index takes no rows, poses or repeat; make a copy of such shapes first");
    if (given.rows.count > BH_MAX_SHAPES || (given.has_faces && given.vertex_count > BH_MAX_SHAPES))
        return FAIL(error, BH_ERROR_LIMIT, "an index holds at most %d shapes, and as many vertices",
                    BH_MAX_SHAPES);

    spatial_index *index = *created = bhi_new_array(1, sizeof *index, NULL);
    if (!index)
        return OUT_OF_MEMORY(error);
    index->bytes = sizeof *index;
    index->count = given.rows.count;
    if (given.polygons) {
        index->polygons = share_polygons(given.polygons);
        index->bytes += given.polygons->bytes;
    } else {
        TRY(copy_triangles(&given, index, error));
    }
    size_t listed = 0;
    const bool built = find_twins(index, &listed) && build_tree(index, listed) &&
                       (index->polygons || place_triangles(index, listed)) &&
                       build_cells(index, listed);
    return built ? BH_OK : OUT_OF_MEMORY(error);
}

bh_status TYPED(bh_index_create)(const TYPED(bh_shapes) *shapes, spatial_index **index,
                                 const bh_options *options, bh_error *error) {
    if (!index)
        return FAIL(error, BH_ERROR_ARGUMENT, "index is null");
    *index = NULL;
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status = create(shapes, index, options, error);
    bhi_leave_float_mode(callers);
    if (status != BH_OK) {
        TYPED(bh_index_destroy)(*index);
        *index = NULL;
    }
    return status;
}

void TYPED(bh_index_destroy)(spatial_index *index) {
    if (!index)
        return;
    TYPED(bh_polygons_destroy)(index->polygons);
    free(index->corners);
    free(index->triangle_memory);
    free(index->places);
    free(index->faces);
    free(index->order);
    free(index->node_memory);
    free(index->cells.words);
    free(index->next_twin);
    free(index->last_twin);
    free(index);
}

size_t TYPED(bh_index_bytes)(const spatial_index *index) { return index ? index->bytes : 0; }
