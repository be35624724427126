/* The shape toolkit: measuring, projecting, listing and moving shapes, in double.
 *
 * Results are in world space, with one row for each pair of the views. A pose's (cos, sin) is taken
 * to be a unit vector, so a pose changes no size.
 *
 * A shape's vertices are numbered from 0 as they were given, ring after ring. A last vertex that
 * only closes its ring is left out. Edge k runs from vertex k to the next vertex of its ring.
 *
 * A round shape is its outline grown by a radius. Its sizes, box and extents are those of the grown
 * shape. Its kind, winding, vertices and edges are those of the outline.
 *
 * No measure depends on the fill. So those of a container are those of its outline, as if it were
 * solid, and parts that overlap count twice.
 *
 * An empty or invalid shape gives NaN for reals and -1 for indices. However, an empty one has an
 * area, a mass and an inertia of 0, and an invalid one keeps its count of vertices. Both keep
 * their corner radius. */
#ifndef BULKHIT_TOOLKIT_F64_H
#define BULKHIT_TOOLKIT_F64_H

#include "options.h"
#include "views_f64.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The measures of each shape. The area, the centre and the inertia are those of the shells less the
 * holes, whichever way each ring winds. In a ring that crosses itself, loops that wind against the
 * rest count as negative. `kind` and `winding` are exact.
 *
 * A round shape that is concave, or has several rings, may grow into itself. Its area, mass and
 * inertia are NaN, and its centre is that of its outline.
 *
 * `overlapping` is about the outline, whatever its fill, radius or pose. It is exact for valid
 * parts. For others, any two edges of different parts that cross count too, as a spike's may.
 * The search gives up, with 0, where the box of each edge or ring meets hundreds of others. */
typedef struct bh_description_f64 {
    uint8_t *kind;       /* A value of bh_kind. */
    int8_t *winding;     /* 1 if the first ring is counter-clockwise, -1 if clockwise, or else 0. */
    uint8_t *coincident; /* 1 if two successive vertices of a ring are equal. */
    int64_t *vertex_count;
    double *area;
    double *center_x, *center_y; /* The centroid, or the middle of the box if there is no area. */
    double *radius;              /* The distance from the centre to the farthest point. */
    double *mass, *inertia;      /* The inertia is about the centre. */
    double *min_x, *min_y, *max_x, *max_y;
    double *corner_radius; /* The radius that the shape is grown by, as in bh_outlines_f64, or 0. */
    uint8_t *fill;         /* Its bh_fill, as it was given. */
    uint8_t *overlapping;  /* 1 if two of its parts overlap or repeat. Touching does not count. */
    uint64_t reserved[1];
} bh_description_f64;

/* Measures each shape. `density` has a value for each row of the results. If it is null, every
 * density is 1. */
BH_API bh_status bh_describe_f64(const bh_shapes_f64 *shapes, const bh_column_f64 *density,
                                 const bh_description_f64 *description, const bh_options *options,
                                 bh_error *error);

/* A shape as seen from a point. The separating axes of a shape against a circle are its edge
 * normals, which bh_list_vertices gives, and this axis for the circle's centre. */
typedef struct bh_reach_f64 {
    double *radius;          /* The distance from the point to the shape's farthest point. */
    int64_t *closest_vertex; /* A tie goes to the lowest index. */
    double *axis_x, *axis_y; /* The unit vector from that vertex to the point, or 0 if they meet. */
    uint64_t reserved[4];
} bh_reach_f64;

/* Finds the farthest and the closest vertex of each shape from its point. */
BH_API bh_status bh_reach_from_f64(const bh_shapes_f64 *shapes, const bh_points_f64 *points,
                                   const bh_reach_f64 *reach, const bh_options *options,
                                   bh_error *error);

/* A shape as seen along a direction. */
typedef struct bh_projection_f64 {
    double *min, *max; /* The range of the dot product of the shape's points and the direction. */
    int64_t *vertex;   /* The farthest vertex along it. A tie goes to the lowest index. */
    double *vertex_x, *vertex_y;
    int64_t *edge; /* Of the two edges at that vertex, the one that faces the direction more. */
    double *edge_ax, *edge_ay, *edge_bx, *edge_by;
    uint64_t reserved[4];
} bh_projection_f64;

/* Projects each shape onto its direction. The directions are not normalised. */
BH_API bh_status bh_project_f64(const bh_shapes_f64 *shapes, const bh_points_f64 *directions,
                                const bh_projection_f64 *projection, const bh_options *options,
                                bh_error *error);

/* An entry for each vertex of each shape. It fills and resumes as a bh_hit_list does. */
typedef struct bh_vertex_list_f64 {
    size_t capacity;
    size_t count;
    int64_t *row;  /* The position of the shape in the call. */
    int64_t *ring; /* The vertex's ring, counted from 0 within the shape. */
    double *x, *y;

    /* The outward normal of the edge that starts at the vertex, or 0 if that edge has no length. */
    double *normal_x, *normal_y;

    bh_cursor cursor;
    uint8_t *hole; /* 1 if the vertex's ring is not the first of its part. */
    uint64_t reserved[3];
} bh_vertex_list_f64;

/* Lists the vertices and the edge normals of each shape. */
BH_API bh_status bh_list_vertices_f64(const bh_shapes_f64 *shapes, bh_vertex_list_f64 *list,
                                      const bh_options *options, bh_error *error);

/* Prepares a set of copies of the shapes, rotated and translated by their poses. They keep their
 * radii and fills. An invalid shape is an error. On failure *polygons is null. */
BH_API bh_status bh_polygons_copy_f64(const bh_shapes_f64 *shapes, bh_polygons_f64 **polygons,
                                      const bh_options *options, bh_error *error);

/* Prepares a set of one polygon, which holds just the points that some of the shapes hold. It has
 * none of the outline that two shapes share from opposite sides, so of a mesh it is the boundary.
 * Where shapes overlap, their edges may stay. Its fill is BH_SIGNED, with BH_CONTAINER if asked.
 *
 * Flat shapes and spikes are left out, and no shape may be round or a container. Shapes should not
 * cross themselves, and may have 500 million vertices in all. An invalid one is an error. On
 * failure *polygons is null. */
BH_API bh_status bh_weld_f64(const bh_shapes_f64 *shapes, bool container,
                             bh_polygons_f64 **polygons, const bh_options *options,
                             bh_error *error);

/* Each motion turns counter-clockwise about a pivot by `angle` radians, and then moves by (x, y). A
 * column without data is 0. The pivot is the origin, unless one of `pivots` and `centers_of` gives
 * it. The centres are those of bh_describe_f64. An empty shape turns about the origin. */
typedef struct bh_motions_f64 {
    size_t count;
    bh_column_f64 angle, x, y;
    const bh_points_f64 *pivots;
    const bh_shapes_f64 *centers_of;
    uint64_t reserved[2];
} bh_motions_f64;

/* Converts motions to the four columns of a bh_poses, of `motions->count` values each. A motion
 * with NaN or infinity in it gives a pose of NaN. */
BH_API bh_status bh_make_poses_f64(const bh_motions_f64 *motions, double *cos, double *sin,
                                   double *x, double *y, const bh_options *options,
                                   bh_error *error);

#ifdef __cplusplus
}
#endif

#endif
