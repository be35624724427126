#include "src/api/arguments.h"

#include "src/shapes/polygons.h"

ALWAYS_INLINE bh_status check_view(const char *name, size_t count, const bh_indices *rows,
                                   bool repeat, const bh_filter *filter, view *checked,
                                   bh_error *error) {
    TRY(bhi_check_count(count, name, error));
    checked->name = name;
    checked->count = count;
    checked->length = rows ? rows->count : count;
    checked->listed = rows != NULL;
    checked->repeat = repeat;
    checked->filter = filter;
    /* Compilers may test this before they test `listed`, and Valgrind would object. */
    checked->rows = (index_column){0};
    if (rows)
        TRY(bhi_check_indices(rows, 1, "rows", &checked->rows, error));
    if (repeat && checked->length != 1)
        return FAIL(error, BH_ERROR_ARGUMENT, "%s: repeat needs exactly one row, not %zu", name,
                    checked->length);
    return BH_OK;
}

bh_status check_points(const void *given, const char *name, view *checked, bh_error *error) {
    const TYPED(bh_points) *points = given;
    TRY(CHECK_STRUCT(points, name, error));
    TRY(check_view(name, points->count, points->rows, points->repeat, points->filter, checked,
                   error));
    TRY(check_column(points->x, points->count, name, "x", &checked->columns[X], error));
    return check_column(points->y, points->count, name, "y", &checked->columns[Y], error);
}

bh_status check_circles(const void *given, const char *name, view *checked, bh_error *error) {
    const TYPED(bh_circles) *circles = given;
    TRY(CHECK_STRUCT(circles, name, error));
    TRY(check_view(name, circles->count, circles->rows, circles->repeat, circles->filter, checked,
                   error));
    TRY(check_column(circles->x, circles->count, name, "x", &checked->columns[X], error));
    TRY(check_column(circles->y, circles->count, name, "y", &checked->columns[Y], error));
    return check_column(circles->radius, circles->count, name, "radius", &checked->columns[RADIUS],
                        error);
}

static column column_or(TYPED(bh_column) given, const real *constant) {
    return given.data ? plain_column(given) : (column){(const char *)constant, 0};
}

bh_status check_casts(const void *given, const char *name, view *checked, bh_error *error) {
    static const real no_radius = 0;
    const TYPED(bh_casts) *casts = given;
    TRY(CHECK_STRUCT(casts, name, error));
    TRY(check_view(name, casts->count, casts->rows, casts->repeat, casts->filter, checked, error));
    checked->columns[RADIUS] = column_or(casts->radius, &no_radius);
    TRY(check_column(casts->x, casts->count, name, "x", &checked->columns[X], error));
    TRY(check_column(casts->y, casts->count, name, "y", &checked->columns[Y], error));
    TRY(check_column(casts->end_x, casts->count, name, "end_x", &checked->columns[END_X], error));
    return check_column(casts->end_y, casts->count, name, "end_y", &checked->columns[END_Y], error);
}

bh_status check_poses(const TYPED(bh_poses) *poses, view *checked, bh_error *error) {
    static const real zero = 0, one = 1;
    TRY(CHECK_STRUCT(poses, "poses", error));
    checked->columns[POSE_X] = column_or(poses->x, &zero);
    checked->columns[POSE_Y] = column_or(poses->y, &zero);
    checked->columns[POSE_COS] = column_or(poses->cos, &one);
    checked->columns[POSE_SIN] = column_or(poses->sin, &zero);
    return check_view("poses", poses->count, poses->rows, poses->repeat, NULL, checked, error);
}

static bh_status check_triangles(const TYPED(bh_triangles) *triangles, shape_view *checked,
                                 bh_error *error) {
    static const char *const names[] = {"ax", "ay", "bx", "by", "cx", "cy"};
    const TYPED(bh_column) *given[] = {&triangles->ax, &triangles->ay, &triangles->bx,
                                       &triangles->by, &triangles->cx, &triangles->cy};
    for (int k = 0; k < TRIANGLE_COLUMN_COUNT; k++)
        TRY(check_column(*given[k], triangles->count, "triangles", names[k],
                         &checked->rows.columns[k], error));
    checked->rows.count = triangles->count;
    checked->vertex_count = 3 * triangles->count;
    return BH_OK;
}

static bh_status check_mesh(const TYPED(bh_mesh) *mesh, shape_view *checked, bh_error *error) {
    column *columns = checked->rows.columns;
    TRY(CHECK_STRUCT(mesh, "mesh", error));
    if (mesh->layout)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "a mesh with a layout is only for making an index; elsewhere, pass its faces "
                    "as polygons");
    TRY(bhi_check_count(mesh->vertex_count, "mesh", error));
    TRY(check_column(mesh->x, mesh->vertex_count, "mesh", "x", &columns[X], error));
    TRY(check_column(mesh->y, mesh->vertex_count, "mesh", "y", &columns[Y], error));
    checked->vertex_count = mesh->vertex_count;
    if (mesh->faces) {
        checked->source = INDEXED_MESH;
        checked->rows.count = mesh->faces->count;
        return bhi_check_indices(mesh->faces, 3, "faces", &checked->faces, error);
    }
    if (mesh->vertex_count % 3 != 0)
        return FAIL(error, BH_ERROR_ARGUMENT,
                    "a mesh without faces needs three vertices a triangle, but has %zu",
                    mesh->vertex_count);

    /* With three vertices for each triangle, the corners are six columns with a longer stride. */
    checked->rows.count = mesh->vertex_count / 3;
    for (int k = TRIANGLE_COLUMN_COUNT - 1; k >= 0; k--) {
        const column axis = columns[k % 2];
        columns[k] = (column){axis.data ? axis.data + k / 2 * axis.stride : NULL, 3 * axis.stride};
    }
    return BH_OK;
}

bh_status check_shapes(const TYPED(bh_shapes) *shapes, const char *name, shape_view *checked,
                       bh_error *error) {
    TRY(CHECK_STRUCT(shapes, name, error));
    if (!!shapes->triangles + !!shapes->mesh + !!shapes->polygons != 1)
        return FAIL(error, BH_ERROR_ARGUMENT, "%s: set exactly one of triangles, mesh and polygons",
                    name);
    checked->source = shapes->polygons ? POLYGON_SET : TRIANGLE_TABLE;
    checked->set = shapes->polygons;
    checked->polygons = shapes->polygons ? shapes->polygons->polygons : NULL;
    checked->radii = shapes->polygons ? shapes->polygons->radii : NULL;
    checked->has_containers = shapes->polygons && shapes->polygons->has_containers;
    checked->faces = (index_column){0};
    checked->posed = shapes->poses != NULL;
    checked->layers = shapes->layers;
    checked->rows.count = shapes->polygons ? shapes->polygons->count : 0;
    checked->vertex_count = 0;
    if (shapes->triangles)
        TRY(check_triangles(shapes->triangles, checked, error));
    if (shapes->mesh)
        TRY(check_mesh(shapes->mesh, checked, error));
    if (shapes->poses)
        TRY(check_poses(shapes->poses, &checked->poses, error));
    return check_view(name, checked->rows.count, shapes->rows, shapes->repeat, shapes->filter,
                      &checked->rows, error);
}

bh_status check_filter(const bh_filter *given, const char *count_name, size_t count,
                       query_filter *checked, bh_error *error) {
    checked->given = given != NULL;
    if (!given)
        return BH_OK;
    TRY(CHECK_STRUCT(given, "filter", error));
    checked->mask = given->mask;
    checked->ignore = (index_column){0};
    if (!given->ignore)
        return BH_OK;
    if (given->ignore->count != count)
        return FAIL(error, BH_ERROR_ARGUMENT, "%s (%zu) and the count of ignore (%zu) disagree",
                    count_name, count, given->ignore->count);
    return bhi_check_indices(given->ignore, 1, "ignore", &checked->ignore, error);
}

ALWAYS_INLINE bh_status find_common_length(const shape_view *shapes, const view *queries,
                                           size_t *count, bh_error *error) {
    const view *views[] = {&shapes->rows, shapes->posed ? &shapes->poses : NULL, queries};
    const view *leader = NULL;
    for (int k = 0; k < 3; k++) {
        if (!views[k] || views[k]->repeat)
            continue;
        if (leader && leader->length != views[k]->length)
            return FAIL(error, BH_ERROR_ARGUMENT,
                        "the counts of %s (%zu) and %s (%zu) disagree; to use one row in every "
                        "pair, set repeat",
                        leader->name, leader->length, views[k]->name, views[k]->length);
        leader = views[k];
    }
    *count = leader ? leader->length : 1;
    return BH_OK;
}

bh_status count_shapes(const shape_view *shapes, size_t *count, bh_error *error) {
    return find_common_length(shapes, NULL, count, error);
}

bh_status count_pairs(const shape_view *shapes, const view *queries, size_t *count,
                      bh_error *error) {
    TRY(refuse_layers_and_filters(shapes, queries, error));
    return find_common_length(shapes, queries, count, error);
}
