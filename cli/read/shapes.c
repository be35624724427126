#include "read/shapes.h"

#include <math.h>

#include "read/names.h"

static size_t last(const index_list *offsets) { return (size_t)offsets->items[offsets->count - 1]; }

void start_shapes(shape_set *shapes) {
    *shapes = (shape_set){0};
    PUSH(shapes->ring_offsets, 0);
    PUSH(shapes->part_offsets, 0);
    PUSH(shapes->shape_offsets, 0);
}

void append_vertex(shape_set *shapes, vertex v) {
    shapes->has_z |= !isnan(v.z);
    PUSH(shapes->vertices, v);
}

void append_corner(shape_set *shapes, vertex v) {
    PUSH(shapes->corners, (int32_t)shapes->vertices.count);
    append_vertex(shapes, v);
}

void finish_ring(shape_set *shapes) {
    if (shapes->corners.count > last(&shapes->ring_offsets))
        PUSH(shapes->ring_offsets, (int32_t)shapes->corners.count);
}

void finish_closed_ring(shape_set *shapes) {
    size_t size = shapes->corners.count - last(&shapes->ring_offsets);
    if (size > 3) {
        const vertex *ring = shapes->vertices.items + shapes->vertices.count - size;
        if (ring[0].x == ring[size - 1].x && ring[0].y == ring[size - 1].y)
            shapes->corners.count--, shapes->vertices.count--;
    }
    finish_ring(shapes);
}

void finish_part(shape_set *shapes) {
    size_t rings = shapes->ring_offsets.count - 1;
    if (rings > last(&shapes->part_offsets))
        PUSH(shapes->part_offsets, (int32_t)rings);
}

bool finish_shape(shape_set *shapes, place where) {
    if (shapes->corners.count > BH_MAX_SHAPES || shapes->vertices.count > BH_MAX_SHAPES ||
        shape_count(shapes) == BH_MAX_SHAPES)
        return FAIL_AT(where, "more than the limit of %d shapes or corners", BH_MAX_SHAPES);
    size_t parts = shapes->part_offsets.count - 1;
    if (parts > last(&shapes->shape_offsets) + 1)
        PUSH(shapes->multipart, ((shape_line){shape_count(shapes), where.line}));
    PUSH(shapes->shape_offsets, (int32_t)parts);

    size_t count = shape_count(shapes);
    if (all_triangles(shapes) &&
        (shapes->ring_offsets.count - 1 != count || shapes->corners.count != 3 * count))
        shapes->first_polygon_line = where.line;
    if (!shapes->first_non_face_line &&
        (first_ring(shapes, count) - first_ring(shapes, count - 1) > 1 ||
         first_corner(shapes, count) - first_corner(shapes, count - 1) > BH_MAX_CORNERS))
        shapes->first_non_face_line = where.line;
    return true;
}

bool choose_labels(shape_set *shapes, const shape_request *request, const cells *names,
                   place header, column_list *columns) {
    for (size_t i = 0; i < request->label_count; i++) {
        wanted want = {.role = "the label", .option = "--label", .given = request->labels[i]};
        /* The pointers are compared, since --label may name the same column. */
        if (want.given == request->summed)
            want.role = "the sum", want.option = "--sum";
        size_t column;
        if (!find_column(names, &want, header, &column))
            return false;
        PUSH(*columns, column);
    }
    for (size_t i = 0; shapes->keeps_columns && i < cell_count(names); i++) {
        add_cell(&shapes->kept_names, cell(names, i));
        PUSH(*columns, i);
    }
    shapes->row_width = columns->count;
    return true;
}

const char *wrong_file_hint(const shape_set *shapes) {
    return shapes->are_queries ? "overlap takes polygons; locate takes points, and cast lines"
                               : "the file of shapes comes first";
}

bool report_odd_records(const shape_set *shapes, const input *in, const char *noun,
                        const odd_records *odd) {
    if (odd->closed_lines.count && shapes->corners.count == 0)
        return FAIL_AT(at_line(in, odd->closed_lines.first_line),
                       "no polygons, but closed lines; --as-polygons takes them for outlines");
    if (odd->without_area.count && shapes->corners.count == 0)
        return FAIL_AT(at_line(in, odd->without_area.first_line),
                       "only points or lines, and no polygons (%s)", wrong_file_hint(shapes));
    warn_of(odd->null_shapes, in->name, noun, "without a shape: numbered, but never hit");
    warn_of(odd->without_area, in->name, noun, "with points or lines, which are never hit");
    warn_of(odd->closed_lines, in->name, noun,
            "with closed lines, which are never hit; --as-polygons takes them for outlines");
    return true;
}

void drop_vertices(shape_set *shapes) {
    free(shapes->vertices.items);
    free(shapes->corners.items);
    memset(&shapes->vertices, 0, sizeof shapes->vertices);
    memset(&shapes->corners, 0, sizeof shapes->corners);
}

void free_shapes(shape_set *shapes) {
    drop_vertices(shapes);
    free(shapes->ring_offsets.items);
    free(shapes->part_offsets.items);
    free(shapes->shape_offsets.items);
    free(shapes->multipart.items);
    free_cells(&shapes->labels);
    free_cells(&shapes->kept_names);
    *shapes = (shape_set){0};
}
