#include "src/shapes/placing.h"

#include "src/batch/stage.h"

const polygon *place_triangle(triangle_polygon *room) {
    const outline shape = triangle_outline(room->corners);
    convex_side *sides = room->sides;
    memset(room->sides, 0, sizeof room->sides); /* Lanes read the unused sides too. */
    start_polygon(&shape, &sides, &room->polygon);
    return &room->polygon;
}

/* The loops below copy their views, or the compiler would reload them after every store. */

static bool place_polygons(const shape_view *from, size_t first, size_t count,
                           placed_polygon *placed) {
    const view rows = from->rows;
    const polygon *polygons = from->polygons;
    const real *radii = from->radii;
    UNROLL(4)
    for (size_t i = 0; i < count; i++) {
        const size_t row = row_of(&rows, first + i);
        if (row >= rows.count)
            return false;
        placed[i].polygon = &polygons[row];
        placed[i].radius = radii ? radii[row] : 0;
    }
    return true;
}

static bool place_triangles(const shape_view *from, size_t first, size_t count,
                            placed_polygon *placed, triangle_polygon *triangles) {
    for (size_t i = 0; i < count; i++) {
        placed[i].radius = 0;
        if (from->rows.repeat && i > 0) {
            placed[i].polygon = placed[0].polygon;
            continue;
        }
        const size_t row = row_of(&from->rows, first + i);
        if (row >= from->rows.count || !read_triangle(from, row, triangles[i].corners))
            return false;
        placed[i].polygon = place_triangle(&triangles[i]);
    }
    return true;
}

static void read_packed_poses(const column *columns, size_t first, size_t count,
                              placed_polygon *placed) {
    const pose_columns own = {
        (const real *)columns[POSE_X].data + first, (const real *)columns[POSE_Y].data + first,
        (const real *)columns[POSE_COS].data + first, (const real *)columns[POSE_SIN].data + first};
    UNROLL(4)
    for (size_t i = 0; i < count; i++)
        placed[i].at = (pose){own.cos[i], own.sin[i], own.x[i], own.y[i]};
}

static bool read_poses(const view *from, size_t first, size_t count, placed_polygon *placed) {
    if (lies_packed(from, POSE_COLUMNS)) {
        read_packed_poses(from->columns, first, count, placed);
        return true;
    }
    const view poses = *from;
    for (size_t i = 0; i < count; i++) {
        const size_t row = row_of(&poses, first + i);
        if (row >= poses.count)
            return false;
        placed[i].at = pose_in_row(&poses, row);
    }
    return true;
}

bool place_shapes(const shape_view *from, size_t first, size_t count, placed_polygon *placed,
                  triangle_polygon *triangles) {
    if (from->source == POLYGON_SET ? !place_polygons(from, first, count, placed)
                                    : !place_triangles(from, first, count, placed, triangles))
        return false;
    if (from->posed)
        return read_poses(&from->poses, first, count, placed);
    for (size_t i = 0; i < count; i++)
        placed[i].at = IDENTITY_POSE;
    return true;
}
