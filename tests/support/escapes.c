#include "escapes.h"

#include "sample.h"
#include "selfcheck/setup.h"

#include <math.h>

enum { CIRCLES = 100 };

/* ---- The judge ---- */

/* Long doubles decide what they surely can, since the oracle is far too slow for a billion steps.
 */
typedef struct sighting {
    long double gap; /* Less the radius, and less a bound on its own error. */
    bool is_inside;  /* This is right if the gap is positive. */
} sighting;

static sighting sight_ring(const room_ring *ring, oracle_circle circle) {
    long double least = INFINITY, size = circle.radius;
    bool odd = false;
    for (size_t k = 0, before = ring->count - 1; k < ring->count; before = k++) {
        const long double ax = (long double)ring->x[before] - circle.x,
                          bx = (long double)ring->x[k] - circle.x;
        const long double ay = (long double)ring->y[before] - circle.y,
                          by = (long double)ring->y[k] - circle.y;
        const long double dx = bx - ax, dy = by - ay, turn = ax * dy - ay * dx;
        const long double squared = ax * dx + ay * dy >= 0   ? ax * ax + ay * ay
                                    : bx * dx + by * dy <= 0 ? bx * bx + by * by
                                                             : turn * turn / (dx * dx + dy * dy);
        least = squared < least ? squared : least;
        size += fabsl(ax) + fabsl(ay);
        odd ^= (ay > 0) != (by > 0) && (turn > 0) == (by > 0);
    }
    return (sighting){sqrtl(least) - circle.radius - 16 * LDBL_EPSILON * size, odd};
}

static bool hits_ring(const room_ring *ring, oracle_circle circle, escape_counts *counts) {
    const sighting seen = sight_ring(ring, circle);
    if (seen.gap > 0)
        return seen.is_inside;
    counts->exact_tests++;
    return oracle_collides(&(oracle_shape){.vertex_count = ring->count, ring->x, ring->y}, circle,
                           BH_CLOSED);
}

typedef struct wall_box {
    double min_x, min_y, max_x, max_y;
} wall_box;

typedef struct trial {
    room room;
    wall_box boxes[MAX_ROOM_WALLS];
    escape_counts *counts;
    real x[CIRCLES], y[CIRCLES], radius[CIRCLES], end_x[CIRCLES], end_y[CIRCLES];
    double step_x[CIRCLES], step_y[CIRCLES];
} trial;

static wall_box box_of(const room_ring *ring) {
    wall_box own = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t k = 0; k < ring->count; k++)
        own = (wall_box){fmin(own.min_x, ring->x[k]), fmin(own.min_y, ring->y[k]),
                         fmax(own.max_x, ring->x[k]), fmax(own.max_y, ring->y[k])};
    return own;
}

/* Rounding never carries a difference past the radius, so the boxes lose nothing. */
static const char *judge_circle(const trial *t, size_t i) {
    const oracle_circle c = {t->x[i], t->y[i], t->radius[i]};
    if (!isfinite(c.x) || !isfinite(c.y) ||
        !hits_ring(&t->room.floor, (oracle_circle){c.x, c.y, 0}, t->counts))
        return "a circle is outside its room";
    for (size_t k = 0; k < t->room.wall_count; k++) {
        const wall_box *b = &t->boxes[k];
        const bool is_far = (b->min_x - c.x > c.radius) | (c.x - b->max_x > c.radius) |
                            (b->min_y - c.y > c.radius) | (c.y - b->max_y > c.radius);
        if (!is_far && hits_ring(&t->room.walls[k], c, t->counts))
            return "a circle is in a wall";
    }
    return NULL;
}

/* ---- The room, as the library gets it ---- */

typedef enum room_form { AS_WALLS, AS_BODIES, AS_WELDED, AS_CONTAINER, ROOM_FORMS } room_form;

typedef struct obstacles {
    bh_index *own_index;
    bh_scene *scene;
    const bh_index *index;
} obstacles;

static void add_room_ring(sample *s, const room_ring *ring) {
    for (size_t k = 0; k < ring->count; k++)
        add_vertex(s, ring->x[k], ring->y[k]);
    end_ring(s);
    end_shape(s);
}

/* As a container, the floor comes first. It hides the outer walls, but not those that stand on it.
 */
static obstacles prepare_obstacles(const room *r, room_form form) {
    sample *s = new_sample(false);
    if (form == AS_CONTAINER)
        add_room_ring(s, &r->floor);
    for (size_t k = 0; k < r->wall_count; k++)
        add_room_ring(s, &r->walls[k]);
    prepare_sample(s);
    bh_outlines outlines = s->outlines;
    outlines.fill =
        (const uint8_t[MAX_ROOM_WALLS + 1]){form == AS_CONTAINER ? BH_CONTAINER : BH_EVEN_ODD};

    bh_error error;
    bh_polygons *polygons;
    require(form == AS_WELDED
                ? bh_weld(&(bh_shapes){.polygons = s->polygons}, false, &polygons, NULL, &error)
                : bh_polygons_create(&outlines, &polygons, NULL, &error),
            &error);
    const bh_shapes shapes = {.polygons = polygons};
    obstacles made = {0};
    if (form == AS_BODIES) {
        require(bh_scene_create(polygons, r->wall_count, &made.scene, NULL, &error), &error);
        require(bh_scene_add(made.scene, &shapes, NULL, NULL, &error), &error);
    } else {
        require(bh_index_create(&shapes, &made.own_index, NULL, &error), &error);
    }
    made.index = made.scene ? bh_scene_index(made.scene) : made.own_index;
    bh_polygons_destroy(polygons);
    free_sample(s);
    return made;
}

/* ---- The circles ---- */

static void draw_circle(hard_source *source, trial *t, size_t i) {
    static const real radii[] = {0, 0, 0x1p-10F, 0.25F, 0.4F, 0.5F, 0.5F};
    const wall_box floor = box_of(&t->room.floor);
    t->radius[i] = radii[hard_below(source, sizeof radii / sizeof *radii)];
    do {
        const double x = hard_uniform(source, floor.min_x, floor.max_x);
        const double y = hard_uniform(source, floor.min_y, floor.max_y);
        /* These may line up exactly with seams and gaps. */
        const bool on_lattice = hard_one_in(source, 2);
        t->x[i] = (real)(on_lattice ? round(2 * x) / 2 : x);
        t->y[i] = (real)(on_lattice ? round(2 * y) / 2 : y);
    } while (judge_circle(t, i));
}

/* A step is from a millionth of a tile to a thousand tiles long. Some go along an axis, and some
 * through a corner of a wall. */
static void draw_step(hard_source *source, trial *t, size_t i) {
    const room_ring *wall = &t->room.walls[hard_below(source, t->room.wall_count)];
    const size_t kind = hard_below(source, 4), corner = hard_below(source, wall->count);
    const double length = ldexp(hard_uniform(source, 1, 2), hard_integer(source, -20, 9));
    double x = wall->x[corner] - t->x[i], y = wall->y[corner] - t->y[i];
    if (kind > 0) {
        hard_draw_direction(source, &x, &y);
        x = length * (kind == 1 ? round(x) : x);
        y = length * (kind == 1 ? round(y) : y);
    }
    const double stretch = kind == 0 ? 1 << hard_below(source, 4) : 1;
    t->step_x[i] = stretch * x;
    t->step_y[i] = stretch * y;
}

static const char *move_circles(hard_source *source, trial *t, const bh_index *index,
                                const bh_options *options) {
    static const int turns[] = {0, 1, 4, 4, 4, 9};
    const int most_turns = turns[hard_below(source, sizeof turns / sizeof *turns)];
    const real gap = hard_one_in(source, 4) ? (real)0.01 : 0;
    for (size_t i = 0; i < CIRCLES; i++) {
        if (hard_one_in(source, 4)) /* The others go on, and so press into the walls. */
            draw_step(source, t, i);
        t->end_x[i] = (real)(t->x[i] + t->step_x[i]);
        t->end_y[i] = (real)(t->y[i] + t->step_y[i]);
    }
    int64_t shape[CIRCLES];
    uint8_t stuck[CIRCLES];
    const bh_casts moves = {CIRCLES,       {t->x, 0},     {t->y, 0},
                            {t->end_x, 0}, {t->end_y, 0}, .radius.data = t->radius};
    if (bh_slide(index, &moves, most_turns, gap, &(bh_slides){t->x, t->y, shape, .stuck = stuck},
                 options, NULL) != BH_OK)
        return "sliding failed";
    const char *broken = NULL;
    for (size_t i = 0; !broken && i < CIRCLES; i++) {
        t->counts->steps++;
        t->counts->bumps += shape[i] >= 0;
        if (stuck[i])
            return "a circle that was clear is stuck";
        if (shape[i] < 0 && (t->x[i] != t->end_x[i] || t->y[i] != t->end_y[i]))
            return "a circle that met nothing has not arrived";
        broken = judge_circle(t, i);
    }
    return broken;
}

const char *try_to_escape(hard_source *source, room_kind kind, size_t rounds,
                          escape_counts *counts) {
    trial *t = memset(allocate(1, sizeof *t), 0, sizeof *t);
    double cos = 1, sin = 0;
    if (hard_one_in(source, 2))
        hard_draw_direction(source, &cos, &sin);
    const double offset =
        hard_one_in(source, 2) ? 0 : ldexp(1, hard_integer(source, 4, BH_BITS == 32 ? 17 : 45));
    build_room(&t->room, kind, cos, sin, offset, BH_BITS);
    for (size_t k = 0; k < t->room.wall_count; k++)
        t->boxes[k] = box_of(&t->room.walls[k]);
    t->counts = counts;

    /* Welding leaves out walls of no thickness. */
    const room_form form = (room_form)hard_below(source, ROOM_FORMS);
    const obstacles walls =
        prepare_obstacles(&t->room, form == AS_WELDED && kind >= WEDGE_ROOM ? AS_WALLS : form);
    bh_options options = {.backend = (bh_backend)hard_integer(source, BH_BACKEND_SCALAR, 32)};
    options.backend = bh_backend_available(options.backend) ? options.backend : BH_BACKEND_DEFAULT;
    for (size_t i = 0; i < CIRCLES; i++)
        draw_circle(source, t, i);

    const char *broken = NULL;
    for (; !broken && rounds > 0; rounds--)
        broken = move_circles(source, t, walls.index, &options);
    bh_index_destroy(walls.own_index);
    bh_scene_destroy(walls.scene);
    free(t);
    return broken;
}
