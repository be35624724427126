/* Each test spoils one thing in a call that is otherwise good. */
#include "support/suite.h"

#include <ctype.h>

enum { ROWS = 3 };

static const real xs[] = {0, 4, 0, 4, 4, 0, 5, 9, 5}, ys[] = {0, 0, 4, 0, 4, 4, 0, 0, 4};
static const bh_mesh mesh = {.vertex_count = 9, .x = {xs, 0}, .y = {ys, 0}};
static real spare[ROWS];
static bh_error error;

/* The arguments of every hit test at once. */
typedef struct call {
    bh_mesh mesh;
    bh_shapes shapes;
    bh_poses poses;
    bh_points points;
    bh_circles circles;
    bh_casts casts;
    bh_column max_distance;
    bh_hits hits;
    bh_hit_list list;
    bh_locations locations;
    bh_best_hits best;
    bh_nearest_shapes nearest;
    bh_options options;
} call;

static call c;
static bh_index *mesh_index, *polygon_index;
static bh_polygons *polygons;
static const bh_indices thirds = {.count = 4, .i32 = (const int32_t[]){0, 3, 6, 9}};
static const bh_outlines outlines = {
    .vertex_count = 9, .x = {xs, 0}, .y = {ys, 0}, .ring_offsets = &thirds};

static void reset(void) {
    static uint8_t bytes[ROWS];
    static int64_t found[ROWS * ROWS];
    c = (call){
        .mesh = mesh,
        .shapes = {.mesh = &c.mesh},
        .poses = {.count = ROWS},
        .points = {.count = ROWS, .x = {xs, 0}, .y = {ys, 0}},
        .circles = {.count = ROWS, .x = {xs, 0}, .y = {ys, 0}, .radius = {xs, 0}},
        .casts = {.count = ROWS, .x = {xs, 0}, .y = {ys, 0}, .end_x = {ys, 0}, .end_y = {xs, 0}},
        .max_distance = {xs, 0},
        .hits = {.bytes = bytes},
        .list = {.capacity = LENGTH(found), .shape = found},
        .locations = {.shape = found},
        .best = {.shape = found},
        .nearest = {.shape = found}};
    memset(&error, '?', sizeof error);
}

static void set_up(void) {
    reset();
    cr_assert_eq(bh_polygons_create(&outlines, &polygons, NULL, NULL), BH_OK);
    cr_assert_eq(bh_index_create(&c.shapes, &mesh_index, NULL, NULL), BH_OK);
    cr_assert_eq(bh_index_create(&(bh_shapes){.polygons = polygons}, &polygon_index, NULL, NULL),
                 BH_OK);
}

static void tear_down(void) {
    bh_index_destroy(mesh_index);
    bh_index_destroy(polygon_index);
    bh_polygons_destroy(polygons);
}

TestSuite(errors, .init = set_up, .fini = tear_down);

enum {
    CONTAINS = 1,
    CONTAINS_LIST = 2,
    COLLIDE = 4,
    COLLIDE_LIST = 8,
    LOCATE = 16,
    LOCATE_ALL = 32,
    COLLIDE_ALL = 64,
    CAST = 128,
    CAST_LIST = 256,
    CAST_FIRST = 512,
    CAST_ALL = 1024,
    DEEPEST = 2048,
    NEAREST = 4096,
    PAIRS = CONTAINS | CONTAINS_LIST | COLLIDE | COLLIDE_LIST | CAST | CAST_LIST,
    POINTS = CONTAINS | CONTAINS_LIST | LOCATE | LOCATE_ALL | NEAREST,
    CIRCLES = COLLIDE | COLLIDE_LIST | COLLIDE_ALL | DEEPEST,
    CASTS = CAST | CAST_LIST | CAST_FIRST | CAST_ALL,
    LISTS = CONTAINS_LIST | COLLIDE_LIST | LOCATE_ALL | COLLIDE_ALL | CAST_LIST | CAST_ALL,
    ALL = POINTS | CIRCLES | CASTS
};

static bh_status make_call(int which, bh_error *e) {
    const bh_index *index = c.shapes.polygons ? polygon_index : mesh_index;
    switch (which) {
    case CONTAINS:
        return bh_contains(&c.shapes, &c.points, &c.hits, &c.options, e);
    case CONTAINS_LIST:
        return bh_contains_list(&c.shapes, &c.points, &c.list, &c.options, e);
    case COLLIDE:
        return bh_collide(&c.shapes, &c.circles, &c.hits, &c.options, e);
    case COLLIDE_LIST:
        return bh_collide_list(&c.shapes, &c.circles, &c.list, &c.options, e);
    case LOCATE:
        return bh_locate(index, &c.points, &c.locations, &c.options, e);
    case LOCATE_ALL:
        return bh_locate_all(index, &c.points, &c.list, &c.options, e);
    case CAST:
        return bh_cast(&c.shapes, &c.casts, &c.hits, &c.options, e);
    case CAST_LIST:
        return bh_cast_list(&c.shapes, &c.casts, &c.list, &c.options, e);
    case CAST_FIRST:
        return bh_cast_first(index, &c.casts, &c.best, &c.options, e);
    case CAST_ALL:
        return bh_cast_all(index, &c.casts, &c.list, &c.options, e);
    case DEEPEST:
        return bh_collide_deepest(index, &c.circles, &c.best, &c.options, e);
    case NEAREST:
        return bh_nearest(index, &c.points, &c.max_distance, &c.nearest, &c.options, e);
    default:
        return bh_collide_all(index, &c.circles, &c.list, &c.options, e);
    }
}

/* The message is terminated, is readable, and has `word` in it. */
static void expect_error(int line, bh_status status, bh_status expected, const char *word) {
    cr_expect_eq(status, expected, "line %d: status %d, not %d", line, status, expected);
    if (status >= 0)
        return;
    cr_assert(memchr(error.message, 0, sizeof error.message), "line %d: no message", line);
    for (const char *letter = error.message; *letter; letter++)
        cr_assert(isprint((unsigned char)*letter), "line %d: unreadable message", line);
    cr_expect(strlen(error.message) > 10 && strstr(error.message, word),
              "line %d: \"%s\" lacks \"%s\"", line, error.message, word);
    cr_expect(error.shape >= -1 && error.shape < 1000000 && error.vertex >= -1 &&
                  error.vertex < 1000000,
              "line %d: the shape or vertex is not set", line);
}

static void expect_refusal(int line, int calls, bh_status expected, const char *word) {
    for (int which = 1; which <= calls; which *= 2)
        if (calls & which) {
            memset(&error, '?', sizeof error);
            expect_error(line, make_call(which, &error), expected, word);
            cr_expect_eq(make_call(which, NULL), expected, "line %d, call %d", line, which);
        }
    reset();
}

#define FAILS(status, expected, word) expect_error(__LINE__, status, BH_ERROR_##expected, word)
#define REFUSED(change, calls, expected, word)                                                     \
    ((change), expect_refusal(__LINE__, calls, BH_ERROR_##expected, word))

static void expect_culprit(int64_t shape, int64_t vertex) {
    cr_expect(error.shape == shape && error.vertex == vertex,
              "\"%s\" blames shape %lld, vertex %lld", error.message, (long long)error.shape,
              (long long)error.vertex);
}

Test(errors, a_good_call_leaves_the_error_alone) {
    const bh_error before = error;
    c.options.threads = BH_MAX_THREADS;
    for (int which = 1; which <= ALL; which *= 2)
        cr_assert_eq(make_call(which, &error), BH_OK, "%s", error.message);
    cr_assert_arr_eq(&error, &before, sizeof error);
}

Test(errors, empty_views_need_no_data) {
    c.mesh = (bh_mesh){0};
    c.points = (bh_points){0};
    c.circles = (bh_circles){0};
    c.casts = (bh_casts){0};
    c.max_distance = (bh_column){0};
    for (int which = 1; which <= ALL; which *= 2) {
        c.list.count = 7;
        cr_assert_eq(make_call(which, &error), BH_OK, "%s", error.message);
        cr_assert_eq(c.list.count, which & LISTS ? 0 : 7);
    }
    cr_assert_eq(bh_interleave(0, NULL, NULL, NULL, NULL), BH_OK);
    cr_assert_eq(bh_deinterleave(0, NULL, NULL, NULL, NULL), BH_OK);
}

Test(errors, null_arguments) {
    FAILS(bh_contains(NULL, &c.points, &c.hits, NULL, &error), ARGUMENT, "shapes");
    FAILS(bh_contains(&c.shapes, NULL, &c.hits, NULL, &error), ARGUMENT, "points");
    FAILS(bh_contains(&c.shapes, &c.points, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_contains_list(&c.shapes, &c.points, NULL, NULL, &error), ARGUMENT, "list");
    FAILS(bh_collide(&c.shapes, NULL, &c.hits, NULL, &error), ARGUMENT, "circles");
    FAILS(bh_collide(&c.shapes, &c.circles, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_collide_list(NULL, &c.circles, &c.list, NULL, &error), ARGUMENT, "shapes");
    FAILS(bh_collide_list(&c.shapes, &c.circles, NULL, NULL, &error), ARGUMENT, "list");
    FAILS(bh_locate(NULL, &c.points, &c.locations, NULL, &error), ARGUMENT, "index");
    FAILS(bh_locate(mesh_index, NULL, &c.locations, NULL, &error), ARGUMENT, "points");
    FAILS(bh_locate(mesh_index, &c.points, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_locate_all(NULL, &c.points, &c.list, NULL, &error), ARGUMENT, "index");
    FAILS(bh_locate_all(mesh_index, &c.points, NULL, NULL, &error), ARGUMENT, "list");
    FAILS(bh_collide_all(NULL, &c.circles, &c.list, NULL, &error), ARGUMENT, "index");
    FAILS(bh_collide_all(mesh_index, NULL, &c.list, NULL, &error), ARGUMENT, "circles");
    FAILS(bh_cast(NULL, &c.casts, &c.hits, NULL, &error), ARGUMENT, "shapes");
    FAILS(bh_cast(&c.shapes, NULL, &c.hits, NULL, &error), ARGUMENT, "casts");
    FAILS(bh_cast(&c.shapes, &c.casts, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_cast_list(&c.shapes, &c.casts, NULL, NULL, &error), ARGUMENT, "list");
    FAILS(bh_cast_all(NULL, &c.casts, &c.list, NULL, &error), ARGUMENT, "index");
    FAILS(bh_cast_first(mesh_index, NULL, &c.best, NULL, &error), ARGUMENT, "casts");
    FAILS(bh_cast_first(mesh_index, &c.casts, NULL, NULL, &error), ARGUMENT, "best");
    FAILS(bh_collide_deepest(NULL, &c.circles, &c.best, NULL, &error), ARGUMENT, "index");
    FAILS(bh_collide_deepest(mesh_index, NULL, &c.best, NULL, &error), ARGUMENT, "circles");
    FAILS(bh_nearest(NULL, &c.points, NULL, &c.nearest, NULL, &error), ARGUMENT, "index");
    FAILS(bh_nearest(mesh_index, NULL, NULL, &c.nearest, NULL, &error), ARGUMENT, "points");
    FAILS(bh_nearest(mesh_index, &c.points, NULL, NULL, NULL, &error), ARGUMENT, "nearest");
    FAILS(bh_interpolate(NULL, 1, &c.locations, NULL, &error), ARGUMENT, "index");
    FAILS(bh_interpolate(mesh_index, 1, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_polygons_create(&outlines, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_index_create(&c.shapes, NULL, NULL, &error), ARGUMENT, "null");
    FAILS(bh_interleave(1, xs, NULL, spare, &error), ARGUMENT, "null");
    FAILS(bh_deinterleave(1, NULL, spare, spare + 1, &error), ARGUMENT, "null");
    FAILS(bh_default_backend(NULL, &error), ARGUMENT, "null");
    bh_polygons_destroy(NULL);
    bh_index_destroy(NULL);
    cr_assert_eq(bh_polygons_count(NULL), 0);
    cr_assert_eq(bh_index_bytes(NULL), 0);
}

Test(errors, views) {
    REFUSED(c.points.x.data = NULL, POINTS, ARGUMENT, "points: the column x is null");
    REFUSED(c.circles.y.data = NULL, CIRCLES, ARGUMENT, "circles");
    REFUSED(c.circles.radius.data = NULL, CIRCLES, ARGUMENT, "circles");
    REFUSED(c.casts.x.data = NULL, CASTS, ARGUMENT, "casts");
    REFUSED(c.casts.end_x.data = NULL, CASTS, ARGUMENT, "casts");
    REFUSED(c.casts.end_y.data = NULL, CASTS, ARGUMENT, "casts");
    REFUSED(c.max_distance.data = NULL, NEAREST, ARGUMENT, "max_distance");
    REFUSED(c.mesh.y.data = NULL, PAIRS, ARGUMENT, "");
    REFUSED(c.shapes = (bh_shapes){.triangles = &(bh_triangles){.count = ROWS}}, PAIRS, ARGUMENT,
            "");
    REFUSED(c.shapes.mesh = NULL, PAIRS, ARGUMENT, "one of");
    REFUSED(c.shapes.polygons = polygons, PAIRS, ARGUMENT, "one of");
    REFUSED(c.mesh.vertex_count = 10, PAIRS, ARGUMENT, "10");
    REFUSED(c.points.count = c.circles.count = c.casts.count = 2, PAIRS, ARGUMENT, "2");
    REFUSED(c.points.count = c.circles.count = c.casts.count = 1, PAIRS, ARGUMENT, "1");
    REFUSED(c.points.repeat = c.circles.repeat = c.casts.repeat = true, ALL, ARGUMENT, "repeat");
    REFUSED(c.shapes.repeat = true, PAIRS, ARGUMENT, "repeat");
    c.shapes.poses = &c.poses;
    REFUSED(c.poses.count = 2, PAIRS, ARGUMENT, "poses");
    c.shapes.poses = &c.poses;
    REFUSED(c.poses.repeat = true, PAIRS, ARGUMENT, "repeat");
    const bh_indices neither = {.count = ROWS};
    const bh_indices both = {ROWS, (const int32_t[ROWS]){0}, (const int64_t[ROWS]){0}, 0};
    REFUSED(c.points.rows = c.circles.rows = c.casts.rows = &neither, ALL, ARGUMENT, "");
    REFUSED(c.shapes.rows = &both, PAIRS, ARGUMENT, "");
    REFUSED(c.mesh.faces = &neither, PAIRS, ARGUMENT, "");
}

Test(errors, reserved_fields) {
    REFUSED(c.options.reserved[1] = 1, ALL, ARGUMENT, "reserved");
    REFUSED(c.points.reserved[0] = 1, POINTS, ARGUMENT, "reserved");
    REFUSED(c.circles.reserved[0] = 1, CIRCLES, ARGUMENT, "reserved");
    REFUSED(c.casts.reserved[0] = 1, CASTS, ARGUMENT, "reserved");
    const bh_impacts grown = {.reserved[3] = 1};
    REFUSED(c.hits.impacts = c.list.impacts = c.best.impacts = &grown, CASTS, ARGUMENT, "reserved");
    REFUSED(c.best.reserved[3] = 1, CAST_FIRST | DEEPEST, ARGUMENT, "reserved");
    REFUSED(c.nearest.reserved[3] = 1, NEAREST, ARGUMENT, "reserved");
    REFUSED(c.shapes.reserved[0] = 1, PAIRS, ARGUMENT, "reserved");
    REFUSED(c.mesh.reserved[0] = 1, PAIRS, ARGUMENT, "reserved");
    REFUSED(c.hits.reserved[2] = 1, CONTAINS | COLLIDE | CAST, ARGUMENT, "reserved");
    REFUSED(c.list.reserved[2] = 1, LISTS, ARGUMENT, "reserved");
    REFUSED(c.locations.reserved[0] = 1, LOCATE, ARGUMENT, "reserved");
    c.shapes.poses = &c.poses;
    REFUSED(c.poses.reserved[1] = 1, PAIRS, ARGUMENT, "reserved");
}

Test(errors, allocators_and_schedulers) {
    REFUSED(c.options.allocator = &(bh_allocator){0}, ALL, ARGUMENT, "allocate is null");
    REFUSED(c.options.allocator = &(bh_allocator){.reserved = {1}}, ALL, ARGUMENT, "reserved");
    REFUSED(c.options.scheduler = &(bh_scheduler){0}, ALL, ARGUMENT, "parallel_for is null");
    REFUSED(c.options.scheduler = &(bh_scheduler){.reserved = {1}}, ALL, ARGUMENT, "reserved");
}

Test(errors, options) {
    REFUSED(c.options.boundary = (bh_boundary)3, ALL, ARGUMENT, "boundary");
    REFUSED(c.options.boundary = (bh_boundary)-1, ALL, ARGUMENT, "boundary");
    REFUSED(c.options.boundary = BH_HALF_OPEN, CIRCLES | CASTS, ARGUMENT, "half-open");
    REFUSED(c.options.backend = (bh_backend)5, ALL, BACKEND, "backend");
    REFUSED(c.options.backend = (bh_backend)-1, ALL, BACKEND, "backend");
    REFUSED(c.options.threads = -2, ALL, ARGUMENT, "threads");
    REFUSED(c.options.threads = BH_MAX_THREADS + 1, ALL, LIMIT, "threads");
    const double bad[] = {-1, NAN, INFINITY, BH_BITS == 32 ? 1e39 : -DBL_TRUE_MIN};
    for (size_t k = 0; k < LENGTH(bad); k++) {
        REFUSED(c.options.margin = bad[k], CIRCLES, ARGUMENT, "margin");
        REFUSED(c.options.snap = bad[k], LOCATE, ARGUMENT, "snap");
    }
    if (BH_BITS == 32)
        REFUSED(c.options.margin = 1e39, CIRCLES, ARGUMENT, "too large for float");
    REFUSED(c.options.highest = true, ALL & ~(LOCATE | NEAREST), ARGUMENT, "highest");
    REFUSED(c.options.margin = 1, POINTS | CASTS, ARGUMENT, "margin");
    REFUSED(c.options.snap = 1, ALL & ~LOCATE, ARGUMENT, "snap");
    for (bh_boundary rule = BH_OPEN; rule <= BH_HALF_OPEN; rule++)
        REFUSED(c.options = ((bh_options){.boundary = rule, .snap = 1}), LOCATE, ARGUMENT, "snap");
}

Test(errors, outputs_that_the_call_cannot_give) {
    REFUSED(c.hits.weights[1] = c.list.weights[1] = spare,
            (CIRCLES | CASTS) & ~(DEEPEST | CAST_FIRST), ARGUMENT, "weights");
    REFUSED(c.hits.contacts.y = c.list.contacts.y = c.best.contacts.y = spare,
            (POINTS | CASTS) & ~(LOCATE | NEAREST), ARGUMENT, "contacts");
    const bh_impacts impacts[] = {{.fraction = spare}, {.edge = (int64_t[ROWS * ROWS]){0}}};
    for (size_t k = 0; k < LENGTH(impacts); k++)
        REFUSED(c.hits.impacts = c.list.impacts = c.best.impacts = &impacts[k],
                (POINTS | CIRCLES) & ~(LOCATE | NEAREST), ARGUMENT, "impacts");
    c.shapes = (bh_shapes){.polygons = polygons};
    REFUSED(c.hits.weights[2] = c.list.weights[2] = c.locations.weights[2] = spare,
            POINTS & ~NEAREST, ARGUMENT, "weights");
}

Test(errors, fields) {
    const bh_field good = {9, {xs, 0}, spare};
    const bh_field bad[] = {{8, {xs, 0}, spare}, {9, {NULL, 0}, spare}};
    c.locations.field_count = 1;
    REFUSED(c.locations.fields = NULL, LOCATE, ARGUMENT, "field");
    for (size_t k = 0; k < LENGTH(bad); k++) {
        c.locations.field_count = 2;
        REFUSED(c.locations.fields = ((bh_field[]){good, bad[k]}), LOCATE, ARGUMENT, "field");
    }
    bh_locations kept = {.fields = &good, .field_count = 1};
    FAILS(bh_locate(polygon_index, &c.points, &kept, NULL, &error), ARGUMENT, "triangles");
    FAILS(bh_interpolate(mesh_index, ROWS, &kept, NULL, &error), ARGUMENT, "");

    real weights[3][ROWS] = {{1, 1, 1}};
    int64_t shapes[ROWS] = {0, -1, 2};
    kept = (bh_locations){shapes, {weights[0], weights[1], weights[2]}, &good, .field_count = 1};
    cr_assert_eq(bh_interpolate(mesh_index, ROWS, &kept, NULL, &error), BH_OK);
    cr_assert(spare[0] == 0 && isnan(spare[1]) && spare[2] == 5);
    FAILS(bh_interpolate(polygon_index, ROWS, &kept, NULL, &error), ARGUMENT, "triangles");
    shapes[2] = 3;
    FAILS(bh_interpolate(mesh_index, ROWS, &kept, NULL, &error), RANGE, "3");
    shapes[2] = -2;
    FAILS(bh_interpolate(mesh_index, ROWS, &kept, NULL, &error), RANGE, "-2");
}

Test(errors, rows_out_of_range) {
    const int64_t bad[] = {ROWS, -1, INT64_C(1) << 32, INT64_MIN};
    for (size_t k = 0; k < ROWS * LENGTH(bad); k++) {
        int64_t wide[ROWS] = {0};
        int32_t narrow[ROWS] = {0};
        wide[k % ROWS] = bad[k / ROWS];
        narrow[k % ROWS] = (int32_t)bad[k / ROWS % 2];
        const bh_indices lists[] = {{.count = ROWS, .i64 = wide}, {.count = ROWS, .i32 = narrow}};
        for (const bh_indices *rows = lists; rows < lists + 2; rows++) {
            REFUSED(c.points.rows = c.circles.rows = c.casts.rows = rows, ALL, RANGE, "row");
            REFUSED(c.shapes.rows = rows, PAIRS, RANGE, "row");
            REFUSED(c.shapes = ((bh_shapes){.polygons = polygons, .rows = rows}), PAIRS, RANGE,
                    "row");
            c.shapes.poses = &c.poses;
            REFUSED(c.poses.rows = rows, PAIRS, RANGE, "row");
        }
    }
    c.shapes.repeat = true;
    REFUSED(c.shapes.rows = (&(bh_indices){.count = 1, .i64 = bad}), PAIRS, RANGE, "row");
}

Test(errors, sizes_past_the_limits) {
    const size_t rows = (size_t)BH_MAX_ROWS + 1, shapes = (size_t)BH_MAX_SHAPES + 1;
    c.shapes.repeat = true;
    c.mesh.vertex_count = 3;
    REFUSED(c.points.count = c.circles.count = c.casts.count = rows, ALL, LIMIT, "");
    REFUSED(c.points.rows = c.circles.rows = c.casts.rows =
                (&(bh_indices){rows, thirds.i32, NULL, BH_REPEAT}),
            ALL, LIMIT, "");
    FAILS(bh_interleave(SIZE_MAX, xs, ys, spare, &error), LIMIT, "");

    const bh_column same = {xs, BH_REPEAT};
    bh_index *index;
    bh_polygons *set;
    const bh_triangles triangles = {shapes, same, same, same, same, same, same};
    FAILS(bh_index_create(&(bh_shapes){.triangles = &triangles}, &index, NULL, &error), LIMIT, "");
    bh_outlines o = {.vertex_count = shapes, .x = same, .y = same};
    FAILS(bh_polygons_create(&o, &set, NULL, &error), LIMIT, "");
    o.vertex_count = 3;
    o.ring_offsets = &(bh_indices){shapes + 1, thirds.i32, NULL, BH_REPEAT};
    FAILS(bh_polygons_create(&o, &set, NULL, &error), LIMIT, "");
}

Test(errors, a_cursor_that_no_call_made) {
    const int64_t wild[] = {-1, 1000, INT64_MAX, INT64_MIN};
    for (size_t k = 0; k < 4 * LENGTH(wild); k++)
        for (int which = 1; which <= ALL; which *= 2) {
            reset();
            c.list.cursor.state[k % 4] = wild[k / 4];
            const bh_status status = make_call(which, &error);
            cr_assert(status == BH_ERROR_ARGUMENT ||
                      (status == BH_OK && c.list.count <= c.list.capacity));
        }
}

static bh_status create_polygons(const bh_outlines *o) {
    bh_polygons *set = polygons;
    const bh_status status = bh_polygons_create(o, &set, NULL, &error);
    cr_assert_null(set);
    return status;
}

static bh_status create_index(const bh_shapes *shapes) {
    bh_index *index = mesh_index;
    const bh_status status = bh_index_create(shapes, &index, NULL, &error);
    cr_assert_null(index);
    return status;
}

Test(errors, bad_vertices_are_named) {
    for (int k = 0; k < 18; k++) {
        real spoiled[9];
        memcpy(spoiled, k % 2 ? ys : xs, sizeof spoiled);
        spoiled[k / 2] = k % 3 ? NAN : -INFINITY;
        bh_outlines o = outlines;
        reset();
        *(k % 2 ? &o.y : &o.x) = *(k % 2 ? &c.mesh.y : &c.mesh.x) = (bh_column){spoiled, 0};
        FAILS(create_index(&c.shapes), SHAPE, "vertex");
        expect_culprit(k / 6, k / 2 % 3);
        FAILS(create_polygons(&o), SHAPE, "vertex");
        expect_culprit(k / 6, k / 2 % 3);
        o.polygon_offsets = &(bh_indices){.count = 3, .i32 = (const int32_t[]){0, 1, 3}};
        FAILS(create_polygons(&o), SHAPE, "vertex");
        expect_culprit(k >= 6, k / 2 - 3 * (k >= 6));
    }
}

Test(errors, bad_faces_are_named) {
    for (int k = 0; k < 9; k++) {
        int64_t faces[9] = {0};
        faces[k] = k % 3 == k / 3 ? -1 : k % 2 ? 9 : INT64_C(1) << 32;
        const bh_indices table = {.count = ROWS, .i64 = faces};
        c.mesh.faces = &table;
        FAILS(create_index(&c.shapes), RANGE, "vertex");
        expect_culprit(k / 3, k % 3);
        REFUSED(c.mesh.faces = &table, PAIRS, RANGE, "vertex");
    }
}

Test(errors, bad_offsets) {
    const int64_t bad[][4] = {
        {0, 6, 3, 9}, {0, 3, 6, 10}, {-1, 3, 6, 9}, {0, 3, INT64_C(1) << 40, 9}};
    const int64_t culprits[] = {1, 2, 0, 1};
    for (size_t k = 0; k < LENGTH(bad); k++) {
        bh_outlines o = outlines;
        o.ring_offsets = &(bh_indices){.count = 4, .i64 = bad[k]};
        FAILS(create_polygons(&o), SHAPE, "offset");
        cr_expect_eq(error.shape, culprits[k], "\"%s\" blames shape %lld", error.message,
                     (long long)error.shape);
    }
    const int32_t outer[][3] = {{0, 2, 1}, {0, 1, 4}, {-1, 1, 3}};
    for (size_t k = 0; k < 2 * LENGTH(outer); k++) {
        bh_outlines o = outlines;
        *(k % 2 ? &o.part_offsets : &o.polygon_offsets) =
            &(bh_indices){.count = 3, .i32 = outer[k / 2]};
        FAILS(create_polygons(&o), SHAPE, "offset");
        FAILS(create_polygons(&o), SHAPE, "to 3, the count of rings");
    }
}

Test(errors, what_cannot_be_prepared) {
    FAILS(create_polygons(NULL), ARGUMENT, "outlines");
    bh_outlines o = outlines;
    o.reserved[0] = 1;
    FAILS(create_polygons(&o), ARGUMENT, "reserved");
    o = outlines;
    o.y.data = NULL;
    FAILS(create_polygons(&o), ARGUMENT, "");
    o = outlines;
    o.part_offsets = &(bh_indices){.count = 2};
    FAILS(create_polygons(&o), ARGUMENT, "offsets");

    o.part_offsets = &(bh_indices){.i32 = thirds.i32}; /* a forgotten count */
    FAILS(create_polygons(&o), ARGUMENT, "offsets");

    FAILS(create_index(NULL), ARGUMENT, "shapes");
    FAILS(create_index(&(bh_shapes){0}), ARGUMENT, "one of");
    FAILS(create_index(&(bh_shapes){.mesh = &mesh, .poses = &c.poses}), ARGUMENT, "poses");
    FAILS(create_index(
              &(bh_shapes){.mesh = &mesh, .rows = &(bh_indices){.count = 1, .i32 = thirds.i32}}),
          ARGUMENT, "rows");
    c.mesh.vertex_count = 3;
    FAILS(create_index(&(bh_shapes){.mesh = &c.mesh, .repeat = true}), ARGUMENT, "repeat");
}

Test(errors, an_unknown_backend_is_refused_where_none_is_needed) {
    const bh_options unknown = {.backend = (bh_backend)99};
    bh_polygons *set;
    bh_index *index;
    FAILS(bh_polygons_create(&outlines, &set, &unknown, &error), BACKEND, "backend");
    FAILS(bh_index_create(&c.shapes, &index, &unknown, &error), BACKEND, "backend");
    FAILS(bh_describe(&c.shapes, NULL, &(bh_description){.area = spare}, &unknown, &error), BACKEND,
          "backend");
}
