/* The entry points that find the shape which holds each point, and interpolate there. */
#include "src/api/search_checks.h"
#include "src/index/fields.h"
#include "src/index/locate.h"
#include "src/paint/grid.h"

/* ---- The outputs ---- */

static bh_status check_fields(const face_table *faces, const TYPED(bh_locations) *locations,
                              bh_error *error) {
    if (locations->field_count > 0 && !locations->fields)
        return FAIL(error, BH_ERROR_ARGUMENT, "fields is null");
    if (locations->field_count > 0 && faces->width == 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "only triangles and meshes can interpolate");
    for (size_t f = 0; f < locations->field_count; f++) {
        const TYPED(bh_field) *field = &locations->fields[f];
        column values;
        if (field->vertex_count != faces->vertex_count)
            return FAIL(error, BH_ERROR_ARGUMENT,
                        "field %zu has %zu values, but the mesh has %zu vertices", f,
                        field->vertex_count, faces->vertex_count);
        TRY(check_column(field->values, field->vertex_count, "fields", "values", &values, error));
    }
    return BH_OK;
}

static bh_status add_labels(location_outputs *out, const bh_labels *given, size_t shape_count,
                            bh_error *error) {
    TRY(CHECK_STRUCT(given, "labels", error));
    const size_t size = given->size;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        return FAIL(error, BH_ERROR_ARGUMENT, "labels: size must be 1, 2, 4 or 8, but is %zu",
                    size);
    if (!given->values && given->count > 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "labels: values is null, but count is %zu",
                    given->count);
    if (given->values && given->count != shape_count)
        return FAIL(error, BH_ERROR_ARGUMENT, "there are %zu labels, but %zu shapes", given->count,
                    shape_count);
    if (!given->values && shape_count > UINT64_C(1) << (8 * size - 1))
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "labels: an integer of %zu bits is too small for the numbers of %zu shapes",
                    8 * size, shape_count);
    label_column labels = {given->out, size, given->values, UINT64_MAX};
    if (given->miss)
        memcpy(&labels.miss, given->miss, size);
    if (labels.out)
        out->labels[out->label_count++] = labels;
    return BH_OK;
}

/* If `is_kept`, the shapes and the weights are inputs. */
static bh_status check_locations(const shape_store *shapes, const TYPED(bh_locations) *given,
                                 bool is_kept, location_outputs *out, bh_error *error) {
    TRY(CHECK_STRUCT(given, "locations", error));
    TRY(check_fields(&shapes->faces, given, error));
    out->given = given;
    out->faces = &shapes->faces;
    out->label_count = 0;
    out->has_weights = !is_kept && (given->weights[0] || given->weights[1] || given->weights[2] ||
                                    given->more_weights);
    if (out->has_weights && shapes->faces.width == 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "weights are only for points in triangles or meshes");
    if (given->shape && !is_kept)
        out->labels[out->label_count++] =
            (label_column){(char *)given->shape, sizeof *given->shape, .miss = UINT64_MAX};
    return given->labels ? add_labels(out, given->labels, shapes->count, error) : BH_OK;
}

/* ---- Points ---- */

static bh_status locate(call *current, const spatial_index *index, const TYPED(bh_points) *points,
                        const TYPED(bh_locations) *locations) {
    batch work;
    location_outputs out;
    TRY(check_search(current, index, given_points(points), LOCATIONS, &work));
    TRY(check_locations(&index->shapes, locations, false, &out, current->error));
    return locate_points(index, &work, &out);
}

bh_status TYPED(bh_locate)(const spatial_index *index, const TYPED(bh_points) *points,
                           const TYPED(bh_locations) *locations, const bh_options *options,
                           bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, locate(&current, index, points, locations));
}

/* ---- Grids ---- */

static bh_status check_grid(const TYPED(bh_grid) *grid, grid_job *job, bh_error *error) {
    TRY(CHECK_STRUCT(grid, "grid", error));
    job->x.count = grid->column_count;
    job->y.count = grid->row_count;
    job->row_stride = grid->row_stride ? grid->row_stride : grid->column_count;
    if (job->row_stride < grid->column_count)
        return FAIL(error, BH_ERROR_ARGUMENT, "grid: row_stride is %zu, but there are %zu columns",
                    grid->row_stride, grid->column_count);
    if ((double)job->row_stride * (double)grid->row_count > (double)MOST_ROWS)
        return FAIL(error, BH_ERROR_LIMIT, "grid: %zu rows of %zu are more points than the limit",
                    grid->row_count, job->row_stride);
    TRY(check_column(grid->x, grid->column_count, "grid", "x", &job->x.values, error));
    return check_column(grid->y, grid->row_count, "grid", "y", &job->y.values, error);
}

static bh_status locate_in_grid(call *current, const spatial_index *index,
                                const TYPED(bh_grid) *grid, const TYPED(bh_locations) *locations) {
    batch work = {.call = current, .kind = &point_queries};
    location_outputs out;
    grid_job job = {index, &work, .out = &out};
    TRY(check_index(index, current->error));
    TRY(check_query_options(current, work.kind, LOCATIONS));
    if (index->shapes.kind == POLYGON_STORE)
        TRY(check_boundary(current, index->shapes.set));
    TRY(check_grid(grid, &job, current->error));
    TRY(check_filter(grid->filter, "a grid's count of filter rows", 1, &work.filter,
                     current->error));
    TRY(check_locations(&index->shapes, locations, false, &out, current->error));
    locate_grid(&job);
    return BH_OK;
}

bh_status TYPED(bh_locate_grid)(const spatial_index *index, const TYPED(bh_grid) *grid,
                                const TYPED(bh_locations) *locations, const bh_options *options,
                                bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, locate_in_grid(&current, index, grid, locations));
}

/* ---- Kept locations ---- */

static bool has_all_weights(const face_table *faces, const TYPED(bh_locations) *kept) {
    bool has_all = kept->weights[0] && kept->weights[1] && kept->weights[2];
    for (size_t k = 3; has_all && k < faces->width; k++)
        has_all = weight_column(kept, k) != NULL;
    return has_all;
}

static bh_status interpolate(call *current, const spatial_index *index, size_t count,
                             const TYPED(bh_locations) *kept) {
    bh_error *error = current->error;
    location_outputs out;
    TRY(check_index(index, error));
    TRY(check_options(current));
    TRY(check_locations(&index->shapes, kept, true, &out, error));
    TRY(bhi_check_count(count, "locations", error));
    const bool is_only_labels = kept->labels && kept->field_count == 0;
    if (count > 0 && !(kept->shape && (is_only_labels || has_all_weights(out.faces, kept))))
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "interpolating needs the shapes and all three weights, and more_weights for "
                    "a wider mesh");
    return interpolate_kept(current, &index->shapes, count, &out);
}

bh_status TYPED(bh_interpolate)(const spatial_index *index, size_t count,
                                const TYPED(bh_locations) *kept, const bh_options *options,
                                bh_error *error) {
    call current = open_call(options, error);
    return close_call(&current, interpolate(&current, index, count, kept));
}
