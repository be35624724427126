#include "src/index/fields.h"

#include "src/runtime/float_mode.h"
#include "src/runtime/status.h"
#include "src/runtime/threads.h"

bh_status check_fields(const spatial_index *index, const TYPED(bh_locations) *locations,
                       bh_error *error) {
    TRY(CHECK_STRUCT(locations, "locations", error));
    if (locations->field_count > 0 && !locations->fields)
        return FAIL(error, BH_ERROR_ARGUMENT, "fields is null");
    if (locations->field_count > 0 && index->polygons)
        return FAIL(error, BH_ERROR_ARGUMENT, "only triangles can interpolate");
    for (size_t f = 0; f < locations->field_count; f++) {
        const TYPED(bh_field) *field = &locations->fields[f];
        column values;
        if (field->vertex_count != index->vertex_count)
            return FAIL(error, BH_ERROR_ARGUMENT,
                        "field %zu has %zu values, but the mesh has %zu vertices", f,
                        field->vertex_count, index->vertex_count);
        TRY(check_column(field->values, field->vertex_count, "fields", &values, error));
    }
    return BH_OK;
}

static real interpolate(const spatial_index *index, column values, size_t shape,
                        real *const weights[3], size_t row) {
    double sum = 0;
    for (size_t k = 0; k < 3; k++) {
        const size_t at = index->faces ? index->faces[3 * shape + k] : 3 * shape + k;
        const double weight = weights[k][row];
        sum += weight == 0 ? 0 : weight * value_at(values, at);
    }
    return isnan(sum) ? REAL_NAN : (real)sum;
}

void interpolate_block(const spatial_index *index, const TYPED(bh_locations) *locations,
                       size_t first, size_t count, const uint32_t *shapes, real *const weights[3]) {
    for (size_t f = 0; f < locations->field_count; f++) {
        const TYPED(bh_field) *field = &locations->fields[f];
        const column values = plain_column(field->values);
        for (size_t i = 0; field->out && i < count; i++)
            put_real(field->out, first + i,
                     shapes[i] == NO_SHAPE ? REAL_NAN
                                           : interpolate(index, values, shapes[i], weights, i));
    }
}

typedef struct kept_job {
    const spatial_index *index;
    const TYPED(bh_locations) *kept;
    index_column shapes;
} kept_job;

static bool is_location(const spatial_index *index, int64_t shape) {
    return shape == -1 || in_range(shape, index->count);
}

static bool interpolate_range(void *argument, size_t first, size_t end) {
    const kept_job *job = argument;
    uint32_t shapes[TILE_ROWS];
    tile_column space[3];
    real *const weights[3] = {space[0].rows, space[1].rows, space[2].rows};
    for (; first < end; first += TILE_ROWS) {
        const size_t count = at_most(end - first, TILE_ROWS);
        for (size_t i = 0; i < count; i++) {
            const int64_t shape = index_at(&job->shapes, first + i, 0);
            if (!is_location(job->index, shape))
                return false;
            shapes[i] = (uint32_t)shape;
        }
        for (size_t k = 0; k < 3; k++)
            memcpy(weights[k], (const char *)job->kept->weights[k] + first * sizeof(real),
                   count * sizeof(real));
        interpolate_block(job->index, job->kept, first, count, shapes, weights);
    }
    return true;
}

static bh_status interpolate_kept(const spatial_index *index, size_t count,
                                  const TYPED(bh_locations) *kept, const bh_options *options,
                                  bh_error *error) {
    settings checked;
    if (!index)
        return FAIL(error, BH_ERROR_ARGUMENT, "index is null");
    TRY(check_options(options, FOR_SHAPES, &checked, error));
    TRY(check_fields(index, kept, error));
    TRY(bhi_check_count(count, "locations", error));
    if (count > 0 && !(kept->shape && kept->weights[0] && kept->weights[1] && kept->weights[2]))
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "interpolating needs the shapes and all three weights");

    kept_job job = {index, kept, {(const char *)kept->shape, sizeof(int64_t), count, true}};
    if (bhi_run_ranges(checked.threads, count, 1 << 14, interpolate_range, &job))
        return BH_OK;
    size_t row = 0;
    while (row + 1 < count && is_location(index, index_at(&job.shapes, row, 0)))
        row++;
    return FAIL(error, BH_ERROR_RANGE, "point %zu is in shape %lld, but there are %zu shapes", row,
                (long long)index_at(&job.shapes, row, 0), index->count);
}

bh_status TYPED(bh_interpolate)(const spatial_index *index, size_t count,
                                const TYPED(bh_locations) *kept, const bh_options *options,
                                bh_error *error) {
    const float_mode callers = bhi_enter_float_mode();
    const bh_status status = interpolate_kept(index, count, kept, options, error);
    bhi_leave_float_mode(callers);
    return status;
}
