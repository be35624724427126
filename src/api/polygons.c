/* The entry points that make and release polygon sets. */
#include "src/shapes/polygons.h"

#include "src/api/arguments.h"
#include "src/api/options.h"
#include "src/shapes/toolkit/toolkit.h"
#include "src/shapes/weld/weld.h"

static bh_status begin_set(call *current, polygon_set **polygons) {
    if (!polygons)
        return FAIL(current->error, BH_ERROR_ARGUMENT, "polygons is null");
    *polygons = NULL;
    return check_options(current);
}

static bh_status create(call *current, const TYPED(bh_outlines) *outlines, polygon_set **polygons) {
    TRY(begin_set(current, polygons));
    return create_polygons(current, outlines, polygons);
}

bh_status TYPED(bh_polygons_create)(const TYPED(bh_outlines) *outlines, polygon_set **polygons,
                                    const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, create(&current, outlines, polygons));
}

static bh_status begin_set_of(call *current, const TYPED(bh_shapes) *shapes, batch *work,
                              polygon_set **polygons) {
    *work = (batch){.call = current};
    TRY(begin_set(current, polygons));
    TRY(check_shapes(shapes, "shapes", &work->shapes, current->error));
    return count_pairs(&work->shapes, NULL, &work->count, current->error);
}

static bh_status copy(call *current, const TYPED(bh_shapes) *shapes, polygon_set **polygons) {
    batch work;
    TRY(begin_set_of(current, shapes, &work, polygons));
    return copy_shapes(&work, polygons);
}

bh_status TYPED(bh_polygons_copy)(const TYPED(bh_shapes) *shapes, polygon_set **polygons,
                                  const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, copy(&current, shapes, polygons));
}

static bh_status weld(call *current, const TYPED(bh_shapes) *shapes, bool container,
                      polygon_set **polygons) {
    batch work;
    TRY(begin_set_of(current, shapes, &work, polygons));
    return weld_shapes(&work, container, polygons);
}

bh_status TYPED(bh_weld)(const TYPED(bh_shapes) *shapes, bool container, polygon_set **polygons,
                         const bh_options *options, bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, weld(&current, shapes, container, polygons));
}

void TYPED(bh_polygons_destroy)(polygon_set *polygons) { release_polygons(polygons); }

size_t TYPED(bh_polygons_count)(const polygon_set *polygons) {
    return polygons ? polygons->count : 0;
}
