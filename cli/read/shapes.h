/* The shapes of a file, whatever its format, and the calls with which a reader builds them. */
#ifndef CLI_SHAPES_H
#define CLI_SHAPES_H

#include <math.h>

#include <bulkhit.h>

#include "base/number.h"
#include "read/input.h"

typedef struct vertex {
    double x, y;
    double z; /* NaN if the file has none */
} vertex;

typedef ARRAY(int32_t) index_list;

typedef struct shape_line {
    size_t shape;
    uint64_t line;
} shape_line;

/* Each list of offsets starts with 0, and has one more entry than it has items. */
typedef struct shape_set {
    ARRAY(vertex) vertices;
    index_list corners; /* into the vertices, ring after ring */
    index_list ring_offsets, part_offsets, shape_offsets;
    cells labels;     /* Each shape has a row here: the labels asked for, then any kept columns. */
    size_t row_width; /* The number of cells in such a row. */
    cells kept_names;
    bool are_queries, keeps_columns; /* These are set before the file is read. */
    bh_fill fill;                    /* This is set after. */
    bool are_faces; /* So is this, if the shapes must become a mesh to interpolate in. */
    bool are_drawn; /* And this, if a picture will need their vertices. */
    bool has_z;
    uint64_t first_polygon_line;  /* of the first shape that is not a triangle, or 0 */
    uint64_t first_non_face_line; /* of the first with several rings or too many corners */
    ARRAY(shape_line) multipart;  /* the shapes that have several parts */
    bool is_vertex_list;          /* The file had a vertex in each row. */
} shape_set;

/* The axes of a file that serve as x and y. The third is then z. */
typedef enum plane { PLANE_XY, PLANE_XZ, PLANE_YZ } plane;

/* A position without a third coordinate can lie in no other plane, so it stays as it is. */
static inline vertex in_plane(plane axes, const double xyz[3]) {
    return axes == PLANE_XY || isnan(xyz[2]) ? (vertex){xyz[0], xyz[1], xyz[2]}
           : axes == PLANE_XZ                ? (vertex){xyz[0], xyz[2], xyz[1]}
                                             : (vertex){xyz[1], xyz[2], xyz[0]};
}

typedef struct shape_request {
    precision precision;
    const char *const *labels; /* columns or properties */
    size_t label_count;
    const char *summed;         /* the one of those labels that --sum names, or null */
    const char *layer;          /* of a file that has several, or null */
    bool as_polygons;           /* Closed lines, and a table's list of vertices, are outlines. */
    const char *polygon_column; /* It tells the outlines of such a list apart, or is null. */
    plane plane;
} shape_request;

/* Frees the vertices and the corners, and leaves the offsets and the labels. */
void drop_vertices(shape_set *shapes);
void free_shapes(shape_set *shapes);

static inline size_t shape_count(const shape_set *shapes) {
    return shapes->shape_offsets.count - 1;
}

static inline bool all_triangles(const shape_set *shapes) { return !shapes->first_polygon_line; }

/* A shape's rings run from its first to the next shape's first. */
static inline int32_t first_ring(const shape_set *shapes, size_t shape) {
    return shapes->part_offsets.items[shapes->shape_offsets.items[shape]];
}

static inline int32_t first_corner(const shape_set *shapes, size_t shape) {
    return shapes->ring_offsets.items[first_ring(shapes, shape)];
}

static inline vertex corner_at(const shape_set *shapes, int32_t corner) {
    return shapes->vertices.items[shapes->corners.items[corner]];
}

static inline span label_at(const shape_set *shapes, size_t shape, size_t column) {
    return cell(&shapes->labels, shape * shapes->row_width + column);
}

/* For the readers. A ring or a part with nothing in it is left out; a shape never is. */
void start_shapes(shape_set *shapes);
void append_vertex(shape_set *shapes, vertex v);
void append_corner(shape_set *shapes, vertex v);
void finish_ring(shape_set *shapes);
void finish_closed_ring(shape_set *shapes); /* drops a last corner that repeats the first */
void finish_part(shape_set *shapes);
bool finish_shape(shape_set *shapes, place where);

typedef ARRAY(size_t) column_list;

/* Lists which of the file's columns make up a shape's row of labels. */
bool choose_labels(shape_set *shapes, const shape_request *request, const cells *names,
                   place header, column_list *columns);

/* What to tell a user who gave a file of points or lines. */
const char *wrong_file_hint(const shape_set *shapes);

/* The records that may not hit as their writer expects. */
typedef struct odd_records {
    tally null_shapes, without_area, closed_lines;
} odd_records;

/* Warns of them. Fails if points or lines are all there is. */
bool report_odd_records(const shape_set *shapes, const input *in, const char *noun,
                        const odd_records *odd);

#endif
