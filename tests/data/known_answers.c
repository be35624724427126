/* Cases from other libraries' tests and bug reports. They check the oracle as well as the library.
 * Where rounding to float changes a case, only the oracle has the answer. */
#include "files.h"

typedef struct known {
    sample *sample; /* one shape and one query */
    bool exact;     /* whether the precision holds its numbers */
} known;

/* A triangle is tried both as one and as a polygon. Past the last form, there is no sample. */
static known load(const json_t *ring, const json_t *query, int form) {
    if (form >= 1 + (json_array_size(ring) == 3))
        return (known){0};
    sample *s = new_sample(form == 1);
    add_json_ring(s, ring);
    end_shape(s);
    prepare_sample(s);
    add_query(s, number_at(query, 0), number_at(query, 1),
              json_number_value(json_array_get(query, 2)));
    bool exact = s->query_x[0] == number_at(query, 0) && s->query_y[0] == number_at(query, 1);
    for (size_t k = 0; k < s->vertex_count; k++)
        exact &= s->x[k] == number_at(json_array_get(ring, k), 0) &&
                 s->y[k] == number_at(json_array_get(ring, k), 1);
    assert_sound(judge_pairs(sample_question(s, false), s->shapes));
    assert_sound(judge_pairs(sample_question(s, true), s->shapes));
    return (known){s, exact};
}

static void assert_contains(const sample *s, const bh_poses *pose, bh_boundary rule,
                            bool expected) {
    question q = sample_question(s, false);
    q.shapes.poses = pose;
    q.options.boundary = rule;
    FOR_EACH_BACKEND(q) {
        answers a = ask_pairs(&q);
        cr_assert(a.status == BH_OK && a.bytes[0] == expected, "%s",
                  fault("not the known answer", &q, 0, s->shapes));
        free_answers(&a);
    }
}

static void assert_position(const sample *s, const bh_poses *pose, const json_t *position) {
    assert_contains(s, pose, BH_CLOSED, strcmp(json_string_value(position), "exterior") != 0);
    assert_contains(s, pose, BH_OPEN, strcmp(json_string_value(position), "interior") == 0);
}

/* `normal` may be null; `sign` turns it to point from the polygon to the circle. */
static void assert_contact(const sample *s, const bh_poses *pose, bool hit, double depth,
                           const json_t *normal, double sign) {
    question q = sample_question(s, true);
    q.shapes.poses = pose;
    q.reals = true;
    const double slack =
        32 * REAL_EPSILON * (fabs(depth) + s->radius[0] + oracle_diameter(s->shapes));
    FOR_EACH_BACKEND(q) {
        answers a = ask_pairs(&q);
        cr_assert(a.status == BH_OK && a.bytes[0] == hit);
        cr_assert_float_eq(a.reals[0][0], depth, slack, "%s",
                           fault("not the known depth", &q, 0, s->shapes));
        for (size_t k = 0; normal && k < 2; k++) /* given to three decimals */
            cr_assert_float_eq(a.reals[1 + k][0], sign * number_at(normal, k), 1e-3);
        free_answers(&a);
    }
}

/* Each point is tested against a triangle on the other two, whose third corner lies to the left. */
static void assert_orientation(const double xy[6], int sign) {
    cr_assert_eq(oracle_orientation(xy[0], xy[1], xy[2], xy[3], xy[4], xy[5]), sign);
    const hard_source precision = seeded(0);
    for (size_t k = 0; k < 6; k++)
        if (hard_round(&precision, 4 * xy[k]) != 4 * (real)hard_round(&precision, xy[k]))
            return; /* too large for float */
    for (size_t k = 0; k < 6; k += 2) {
        const double *a = xy + k, *b = xy + (k + 2) % 6, *c = xy + (k + 4) % 6;
        for (int triangles = 0; triangles < 2; triangles++) {
            sample *s = new_sample(triangles);
            add_triangle(s, a[0], a[1], b[0], b[1], (a[0] + b[0]) / 2 - (b[1] - a[1]),
                         (a[1] + b[1]) / 2 + (b[0] - a[0]));
            prepare_sample(s);
            add_query(s, c[0], c[1], 0);
            assert_sound(judge_pairs(sample_question(s, false), s->shapes));
            free_sample(s);
        }
    }
    if (BH_BITS == 64) {
        const bh_mesh mesh = {
            .vertex_count = 3, .x = {(const void *)xy, 16}, .y = {(const void *)(xy + 1), 16}};
        int8_t winding;
        cr_assert_eq(bh_describe(&(bh_shapes){.mesh = &mesh}, NULL,
                                 &(bh_description){.winding = &winding}, NULL, NULL),
                     BH_OK);
        cr_assert_eq(winding, sign);
    }
}

Test(known_answers, orient2d) {
    FILE *file = open_data("known-answers/orient2d.txt");
    int rows = 0;
    for (char line[512]; fgets(line, sizeof line, file); rows++) {
        double fields[8];
        char *rest = line;
        for (size_t k = 0; k < LENGTH(fields); k++)
            fields[k] = strtod(rest, &rest);
        assert_orientation(fields + 1, (int)fields[7]);
    }
    fclose(file);
    cr_assert_eq(rows, 1000);
}

Test(known_answers, jts) {
    json_t *root = read_json("known-answers/jts.json"), *item;
    size_t i;
    json_array_foreach(json_object_get(root, "point_in_ring"), i, item) {
        known c;
        for (int form = 0;
             (c = load(json_object_get(item, "ring"), json_object_get(item, "point"), form)).sample;
             form++) {
            if (c.exact)
                assert_position(c.sample, NULL, json_object_get(item, "derived_exact"));
            free_sample(c.sample);
        }
    }
    cr_assert_eq(i, 25);
    json_array_foreach(json_object_get(root, "orientation"), i, item) {
        double xy[6];
        for (size_t k = 0; k < 6; k++)
            xy[k] = number_at(json_array_get(json_object_get(item, "points"), k / 2), k % 2);
        assert_orientation(xy,
                           (int)json_integer_value(json_object_get(item, "derived_exact_sign")));
    }
    cr_assert_eq(i, 11);
    json_decref(root);
}

Test(known_answers, reported) {
    static const char *const rules[] = {"closed", "open", "half-open"};
    json_t *root = read_json("known-answers/reported.json"), *item;
    size_t i;
    json_array_foreach(root, i, item) {
        const json_t *circle = json_object_get(item, "circle"),
                     *query = circle ? circle : json_object_get(item, "point");
        known c;
        for (int form = 0; (c = load(json_object_get(item, "polygon"), query, form)).sample;
             form++) {
            if (circle)
                assert_contact(c.sample, NULL, json_is_true(json_object_get(item, "hit")),
                               json_number_value(json_object_get(item, "depth")),
                               json_object_get(item, "normal"), 1);
            for (int rule = 0; !circle && c.exact && rule < 3; rule++)
                assert_contains(c.sample, NULL, (bh_boundary)rule,
                                json_is_true(json_object_get(item, rules[rule])));
            assert_sound(judge_snap(c.sample, 1e-6));
            free_sample(c.sample);
        }
    }
    cr_assert_eq(i, 16);
    json_decref(root);
}

static void assert_cast(sample *s, const json_t *item) {
    const json_t *start = json_object_get(item, "start"), *end = json_object_get(item, "end");
    const json_t *normal = json_object_get(item, "normal");
    s->query_count = 0;
    add_cast(s, (hard_cast){number_at(start, 0), number_at(start, 1), number_at(end, 0),
                            number_at(end, 1), json_number_value(json_object_get(item, "radius"))});
    question q = cast_question(s, false);
    assert_sound(judge_pairs(q, s->shapes));
    assert_sound(judge_index_casts(s, false));

    /* One cast is a 400th as long as its coordinates are large, so rounding them to float moves
     * its fraction 400 times as much. */
    const double slack = 1024 * REAL_EPSILON;
    q.reals = true;
    for (; q.options.boundary <= BH_OPEN; q.options.boundary++)
        FOR_EACH_BACKEND(q) {
            const char *rule = q.options.boundary == BH_OPEN ? "open" : "closed";
            answers a = ask_pairs(&q);
            cr_assert(a.status == BH_OK && a.bytes[0] == json_is_true(json_object_get(item, rule)),
                      "%s", fault("not the known answer", &q, 0, s->shapes));
            if (a.bytes[0])
                cr_assert_float_eq(a.reals[0][0],
                                   json_number_value(json_object_get(item, "fraction")), slack,
                                   "%s", fault("not the known fraction", &q, 0, s->shapes));
            for (size_t k = 0; a.bytes[0] && normal && k < 2; k++)
                cr_assert_float_eq(a.reals[1 + k][0], number_at(normal, k), slack, "%s",
                                   fault("not the known normal", &q, 0, s->shapes));
            free_answers(&a);
        }
}

static void assert_nearest(const sample *s, const json_t *item) {
    question q = sample_question(s, false);
    const bh_points points = points_of(&q.queries);
    const json_t *nearest = json_object_get(item, "nearest");
    const double slack = 16 * REAL_EPSILON;
    FOR_EACH_BACKEND(q) {
        int64_t shape;
        real distance, x, y;
        const bh_nearest_shapes out = {.shape = &shape, .distance = &distance, .x = &x, .y = &y};
        cr_assert_eq(bh_nearest(s->index, &points, NULL, &out, &q.options, NULL), BH_OK);
        cr_assert_eq(shape, 0);
        cr_assert_float_eq(distance, json_number_value(json_object_get(item, "distance")), slack);
        cr_assert_float_eq(x, number_at(nearest, 0), slack);
        cr_assert_float_eq(y, number_at(nearest, 1), slack);
    }
}

/* The file also has cases of queries that the library does not offer. */
Test(known_answers, reported_casts_and_nearest_points) {
    json_t *root = read_json("known-answers/reported-queries.json"), *item;
    size_t i, cases = 0;
    json_array_foreach(root, i, item) {
        const json_t *start = json_object_get(item, "start"),
                     *query = start ? start : json_object_get(item, "point");
        known c;
        for (int form = 0;
             query && (c = load(json_object_get(item, "polygon"), query, form)).sample; form++) {
            if (start)
                assert_cast(c.sample, item);
            else
                assert_nearest(c.sample, item);
            free_sample(c.sample);
        }
        cases += query != NULL;
    }
    cr_assert_eq(cases, 8);
    json_decref(root);
}

static bh_poses pose_of(real numbers[4], double degrees, const json_t *move) {
    numbers[POSE_COS] = (real)cos(degrees * M_PI / 180);
    numbers[POSE_SIN] = (real)sin(degrees * M_PI / 180);
    numbers[POSE_X] = (real)number_at(move, 0);
    numbers[POSE_Y] = (real)number_at(move, 1);
    return (bh_poses){.count = 1,
                      .cos = {numbers, 0},
                      .sin = {numbers + 1, 0},
                      .x = {numbers + 2, 0},
                      .y = {numbers + 3, 0}};
}

Test(known_answers, dyn4j_points) {
    json_t *root = read_json("known-answers/dyn4j.json"), *item;
    size_t i;
    json_array_foreach(json_object_get(root, "point_containment"), i, item) {
        real numbers[4];
        const bh_poses pose =
            pose_of(numbers, json_number_value(json_object_get(item, "rotate_deg")),
                    json_object_get(item, "translate"));
        known c;
        for (int form = 0;
             (c = load(json_object_get(item, "vertices"), json_object_get(item, "point"), form))
                 .sample;
             form++) {
            assert_position(c.sample, &pose, json_object_get(item, "derived_exact"));
            free_sample(c.sample);
        }
    }
    cr_assert_eq(i, 15);
    json_decref(root);
}

Test(known_answers, dyn4j_circles) {
    json_t *root = read_json("known-answers/dyn4j.json"), *item;
    const json_t *hexagon =
        json_object_get(json_object_get(root, "circle_polygon_shapes"), "derived_vertices");
    size_t i;
    json_array_foreach(json_object_get(root, "circle_polygon"), i, item) {
        real numbers[4];
        const bh_poses pose = pose_of(numbers, 0, json_object_get(item, "polygon_translate"));
        sample *s = load(hexagon, json_object_get(item, "circle_center"), 0).sample;
        s->radius[0] = 1;
        assert_contact(s, &pose, json_is_true(json_object_get(item, "collides")),
                       -json_number_value(json_object_get(item, "derived_signed_gap")),
                       json_object_get(item, "normal"), -1);
        free_sample(s);
    }
    cr_assert_eq(i, 4);
    json_decref(root);
}
