/* The entry points that make and release an index. */
#include "src/index/index.h"

#include "src/api/arguments.h"
#include "src/api/options.h"

static bh_status create(call *current, const TYPED(bh_shapes) *shapes, spatial_index **index) {
    bh_error *error = current->error;
    shape_view given;
    if (!index)
        return FAIL(error, BH_ERROR_ARGUMENT, "index is null");
    *index = NULL;
    TRY(check_options(current));
    TRY(check_shapes(shapes, "shapes", &given, error));
    if (given.rows.listed || given.rows.repeat || given.posed)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "an index takes no rows, poses or repeat; make a copy of such shapes first");
    TRY(refuse_filter(&given.rows, error));
    if (given.rows.count > BH_MAX_SHAPES ||
        (given.source == INDEXED_MESH && given.vertex_count > BH_MAX_SHAPES))
        return FAIL(error, BH_ERROR_LIMIT, "an index holds at most %d shapes, and as many vertices",
                    BH_MAX_SHAPES);
    return create_index(current, &given, index);
}

bh_status TYPED(bh_index_create)(const TYPED(bh_shapes) *shapes, spatial_index **index,
                                 const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, create(&current, shapes, index));
}

void TYPED(bh_index_destroy)(spatial_index *index) {
    if (index && !index->shapes.bodies)
        destroy_index(index);
}

size_t TYPED(bh_index_bytes)(const spatial_index *index) {
    if (!index)
        return 0;
    const shape_store *shapes = &index->shapes;
    return index->memory.bytes + shapes->part_memory.bytes +
           (shapes->kind == POLYGON_STORE ? shapes->set->memory.bytes : 0);
}
