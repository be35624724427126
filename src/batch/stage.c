#include "src/batch/stage.h"

static bool is_packed(column values) {
    return values.stride == sizeof(real) && is_aligned(values.data);
}

static bool are_interleaved(column x, column y) {
    return x.stride == 2 * sizeof(real) && y.stride == x.stride &&
           (uintptr_t)y.data - (uintptr_t)x.data == sizeof(real) && is_aligned(x.data);
}

const real *interleaved_pairs(const view *from) {
    const bool whole = !from->listed && !from->repeat;
    return whole && are_interleaved(from->columns[X], from->columns[Y])
               ? (const real *)from->columns[X].data
               : NULL;
}

bool lies_packed(const view *from, size_t width) {
    for (size_t k = 0; k < width; k++)
        if (!is_packed(from->columns[k]))
            return false;
    return !from->listed && !from->repeat;
}

/* Copies the last row to the rest of its group. Garbage there could send lanes down slow paths. */
static void pad(real *rows, size_t count) {
    for (size_t i = count; i % GROUP != 0; i++)
        rows[i] = rows[count - 1];
}

static void fill(real *rows, size_t count, real value) {
    for (size_t i = 0; i < count; i++)
        rows[i] = value;
}

static void copy_strided(real *rows, size_t count, column from, size_t first) {
    UNROLL(4)
    for (size_t i = 0; i < count; i++)
        rows[i] = value_at(from, first + i);
    pad(rows, count);
}

static void gather(real *rows, size_t count, column from, const size_t *picked) {
    UNROLL(4)
    for (size_t i = 0; i < count; i++)
        rows[i] = value_at(from, picked[i]);
    pad(rows, count);
}

static bool pick_rows(const view *from, size_t first, size_t count, size_t *picked) {
    const view own = *from; /* Otherwise the compiler reloads the view after every store. */
    for (size_t i = 0; i < count; i++) {
        picked[i] = row_of(&own, first + i);
        if (picked[i] >= own.count)
            return false;
    }
    return true;
}

bool stage_view(stager *stage, const kernels *backend, size_t first, size_t count,
                const real *columns[]) {
    const view *from = stage->from;
    const column *given = from->columns;
    size_t picked[TILE_ROWS];
    if ((from->listed || from->repeat) && !pick_rows(from, first, from->repeat ? 1 : count, picked))
        return false;

    const size_t padded = whole_groups(count);
    for (size_t k = 0; k < stage->width; k++) {
        real *rows = staged_column(stage, k);
        columns[k] = rows;
        if (from->repeat || given[k].stride == 0) {
            if (stage->filled < padded)
                fill(rows, padded, value_at(given[k], from->repeat ? picked[0] : 0));
        } else if (from->listed) {
            gather(rows, count, given[k], picked);
        } else if (count == padded && is_packed(given[k])) {
            columns[k] = (const real *)given[k].data + first;
        } else if (count == padded && k + 1 < stage->width &&
                   are_interleaved(given[k], given[k + 1])) {
            backend->deinterleave(count, (const real *)given[k].data + 2 * first, rows,
                                  staged_column(stage, k + 1));
            k++;
            columns[k] = staged_column(stage, k);
        } else {
            copy_strided(rows, count, given[k], first);
        }
    }
    stage->filled = padded > stage->filled ? padded : stage->filled;
    return true;
}

/* ---- Shapes ---- */

static bool read_pair_triangle(const shape_view *from, size_t pair, vertex corners[3]) {
    const size_t row = row_of(&from->rows, pair);
    return row < from->rows.count && read_triangle(from, row, corners);
}

static bool stage_only_shape(shape_stager *stage, tile *pairs) {
    const shape_view *from = stage->from;
    const size_t row = row_of(&from->rows, 0);
    if (row >= from->rows.count)
        return false;
    if (from->source == POLYGON_SET) {
        pairs->form = ONE_POLYGON;
        pairs->polygon = &from->polygons[row];
        return true;
    }
    if (!read_triangle(from, row, stage->corners[0]))
        return false;
    pairs->form = ONE_TRIANGLE;
    pairs->triangle = stage->corners[0];
    if (stage->as_polygons)
        convert_triangles(pairs, stage->converted);
    return true;
}

static bool stage_polygons(shape_stager *stage, size_t first, tile *pairs) {
    const view rows = stage->from->rows;
    const polygon *all = stage->from->polygons;
    const polygon **polygons = stage->polygons;
    const size_t count = pairs->count;
    for (size_t i = 0; i < count; i++) {
        const size_t row = row_of(&rows, first + i);
        if (row >= rows.count)
            return false;
        polygons[i] = &all[row];
    }
    for (size_t i = count; i % GROUP != 0; i++)
        polygons[i] = polygons[0];
    pairs->form = POLYGON_POINTERS;
    pairs->polygons = polygons;
    pairs->no_containers = !stage->from->has_containers;
    return true;
}

static bool stage_triangles_as_polygons(shape_stager *stage, size_t first, tile *pairs) {
    const vertex *triangles[MAX_CONVERTED_TRIANGLES];
    for (size_t i = 0; i < pairs->count; i++) {
        if (!read_pair_triangle(stage->from, first + i, stage->corners[i]))
            return false;
        triangles[i] = stage->corners[i];
    }
    pairs->form = TRIANGLE_POINTERS;
    pairs->triangles = triangles;
    convert_triangles(pairs, stage->converted);
    return true;
}

static bool stage_faces(shape_stager *stage, size_t first, tile *pairs) {
    const stager columns = stage->columns;
    for (size_t i = 0; i < pairs->count; i++) {
        vertex corners[3];
        if (!read_pair_triangle(stage->from, first + i, corners))
            return false;
        for (size_t k = 0; k < 3; k++) {
            staged_column(&columns, 2 * k + X)[i] = corners[k].x;
            staged_column(&columns, 2 * k + Y)[i] = corners[k].y;
        }
    }
    for (size_t k = 0; k < TRIANGLE_COLUMN_COUNT; k++) {
        pad(staged_column(&columns, k), pairs->count);
        pairs->corners[k] = staged_column(&columns, k);
    }
    return true;
}

bool stage_shapes(shape_stager *stage, const kernels *backend, size_t first, tile *pairs) {
    const shape_view *from = stage->from;
    if (from->rows.repeat) {
        stage->has_only_shape = stage->has_only_shape || stage_only_shape(stage, pairs);
        return stage->has_only_shape;
    }
    if (from->source == POLYGON_SET)
        return stage_polygons(stage, first, pairs);
    if (stage->as_polygons)
        return stage_triangles_as_polygons(stage, first, pairs);
    pairs->form = TRIANGLE_COLUMNS;
    if (from->source == INDEXED_MESH)
        return stage_faces(stage, first, pairs);
    return stage_view(&stage->columns, backend, first, pairs->count, pairs->corners);
}

const real *stage_radii(shape_stager *stage, const tile *pairs) {
    const real *radii = stage->from->radii;
    const polygon *all = stage->from->polygons;
    const size_t padded = whole_groups(pairs->count);
    if (pairs->form == ONE_POLYGON) {
        const real only = radii[pairs->polygon - all];
        if (only == 0)
            return NULL;
        fill(stage->radii, padded, only);
        return stage->radii;
    }
    UNROLL(4)
    for (size_t i = 0; i < padded; i++)
        stage->radii[i] = radii[stage->polygons[i] - all];
    return stage->radii;
}
