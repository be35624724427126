#include "specimen.h"

enum { UNWRITTEN = 0x5a };

void append_ring(hard_shape *shape, size_t count, const double *xy) {
    for (size_t k = 0; k < count; k++, shape->vertex_count++) {
        shape->x[shape->vertex_count] = (real)xy[2 * k];
        shape->y[shape->vertex_count] = (real)xy[2 * k + 1];
    }
    shape->ring_offsets[++shape->ring_count] = shape->vertex_count;
}

size_t ring_of(const hard_shape *shape, size_t vertex) {
    size_t ring = 0;
    while (shape->ring_offsets[ring + 1] <= vertex)
        ring++;
    return ring;
}

size_t next_vertex(const hard_shape *shape, size_t vertex) {
    const size_t *ring = shape->ring_offsets + ring_of(shape, vertex);
    return vertex + 1 < ring[1] ? vertex + 1 : ring[0];
}

static void prepare_polygon(specimen *s, const hard_shape *given, const char *roles) {
    int64_t rings[HARD_MAX_RINGS + 1] = {0}, parts[HARD_MAX_RINGS + 1] = {0};
    size_t part_count = 0;
    for (size_t ring = 0; ring < given->ring_count; ring++) {
        const size_t first = given->ring_offsets[ring], last = given->ring_offsets[ring + 1] - 1;
        const bool closed = last > first && s->x[first] == s->x[last] && s->y[first] == s->y[last];
        for (size_t k = first; k <= last - closed; k++, s->shape.vertex_count++) {
            s->shape.x[s->shape.vertex_count] = s->x[k];
            s->shape.y[s->shape.vertex_count] = s->y[k];
        }
        s->shape.ring_offsets[++s->shape.ring_count] = s->shape.vertex_count;
        s->holes[ring] = roles[ring] == 'h';
        part_count += !s->holes[ring];
        parts[part_count] = (int64_t)ring + 1;
        rings[ring + 1] = (int64_t)last + 1;
    }
    const bh_outlines outlines = {
        .vertex_count = given->vertex_count,
        .x = {s->x, 0},
        .y = {s->y, 0},
        .ring_offsets = &(bh_indices){.count = given->ring_count + 1, .i64 = rings},
        .part_offsets = &(bh_indices){.count = part_count + 1, .i64 = parts},
        .polygon_offsets = &(bh_indices){.count = 2, .i64 = (int64_t[]){0, (int64_t)part_count}}};
    cr_assert_eq(bh_polygons_create(&outlines, &s->polygons, NULL, NULL), BH_OK);
    s->view.polygons = s->polygons;
}

specimen *new_specimen(const hard_shape *shape, const char *roles) {
    specimen *s = allocate(1, sizeof *s);
    memset(s, 0, sizeof *s);
    for (size_t k = 0; k < shape->vertex_count; k++) {
        s->x[k] = (real)shape->x[k];
        s->y[k] = (real)shape->y[k];
    }
    if (roles) {
        prepare_polygon(s, shape, roles);
    } else {
        s->shape = *shape;
        s->mesh = (bh_mesh){.vertex_count = 3, .x = {s->x, 0}, .y = {s->y, 0}};
        s->view.mesh = &s->mesh;
    }
    return s;
}

specimen *new_ring(size_t count, const double *xy) {
    hard_shape shape = {0};
    append_ring(&shape, count, xy);
    return new_specimen(&shape, count == 3 ? NULL : "s");
}

specimen *draw_specimen(hard_source *source, bool moderate) {
    static const char *const roles[] = {"ssss", "shhh", "shsh", "sshs"};
    const hard_family family = (hard_family)hard_below(source, 3);
    const hard_frame frame = hard_draw_frame(source, moderate);
    hard_shape shape;
    do
        hard_draw_shape(source, family, &frame, &shape);
    while (shape.vertex_count == 0);
    return new_specimen(&shape, family == HARD_TRIANGLES ? NULL : roles[hard_below(source, 4)]);
}

void pose_specimen(specimen *s, double cos, double sin, double x, double y) {
    memcpy(s->pose, (real[]){(real)cos, (real)sin, (real)x, (real)y}, sizeof s->pose);
    s->poses = (bh_poses){.count = 1,
                          .cos = {&s->pose[POSE_COS], 0},
                          .sin = {&s->pose[POSE_SIN], 0},
                          .x = {&s->pose[POSE_X], 0},
                          .y = {&s->pose[POSE_Y], 0}};
    s->view.poses = &s->poses;
}

void free_specimen(specimen *s) {
    bh_polygons_destroy(s->polygons);
    free(s);
}

description describe(const bh_shapes *shape, real density) {
    description d;
    memset(&d, UNWRITTEN, sizeof d);
    const bh_description columns = {&d.kind,  &d.winding,  &d.coincident,  &d.vertex_count,
                                    &d.area,  &d.center_x, &d.center_y,    &d.radius,
                                    &d.mass,  &d.inertia,  &d.min_x,       &d.min_y,
                                    &d.max_x, &d.max_y,    .reserved = {0}};
    cr_assert_eq(bh_describe(shape, &(bh_column){&density, 0}, &columns, NULL, NULL), BH_OK);
    return d;
}

reach reach_from(const bh_shapes *shape, double x, double y) {
    reach r;
    memset(&r, UNWRITTEN, sizeof r);
    const bh_points from = {.count = 1, .x = {&(real){(real)x}, 0}, .y = {&(real){(real)y}, 0}};
    const bh_reach columns = {&r.radius, &r.closest_vertex, &r.axis_x, &r.axis_y, {0}};
    cr_assert_eq(bh_reach_from(shape, &from, &columns, NULL, NULL), BH_OK);
    return r;
}

projection project(const bh_shapes *shape, double x, double y) {
    projection p;
    memset(&p, UNWRITTEN, sizeof p);
    const bh_points axis = {.count = 1, .x = {&(real){(real)x}, 0}, .y = {&(real){(real)y}, 0}};
    const bh_projection columns = {&p.min, &p.max, &p.vertex, &p.x,  &p.y, &p.edge,
                                   &p.ax,  &p.ay,  &p.bx,     &p.by, {0}};
    cr_assert_eq(bh_project(shape, &axis, &columns, NULL, NULL), BH_OK);
    return p;
}

vertices list_vertices(const bh_shapes *shapes, size_t step) {
    vertices v;
    memset(&v, UNWRITTEN, sizeof v);
    v.count = 0;
    bh_cursor cursor = {{0}};
    for (bh_status status = BH_MORE; status == BH_MORE;) {
        const size_t at = v.count;
        bh_vertex_list list = {
            step,     SIZE_MAX,        v.row + at,      v.ring + at,     v.x + at,
            v.y + at, v.normal_x + at, v.normal_y + at, .cursor = cursor};
        status = bh_list_vertices(shapes, &list, NULL, NULL);
        cr_assert(status == BH_MORE ? list.count == step : status == BH_OK && list.count <= step);
        cr_assert(list.count > 0 || at == 0, "BH_MORE promised more");
        v.count += list.count;
        cursor = list.cursor;
    }
    cr_assert_arr_eq(&cursor, &(bh_cursor){{0}}, sizeof cursor);
    return v;
}
