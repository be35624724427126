#include "rooms.h"

#include <math.h>

const char *room_name(room_kind kind) {
    static const char *const names[ROOM_KINDS] = {"tiles", "bricks", "bends",
                                                  "gaps",  "wedges", "needles"};
    return names[kind];
}

static void set_ring(room_ring *ring, size_t count, const double *xy) {
    ring->count = count;
    for (size_t k = 0; k < count; k++) {
        ring->x[k] = xy[2 * k];
        ring->y[k] = xy[2 * k + 1];
    }
}

static void add_wall(room *r, size_t count, const double *xy) {
    set_ring(&r->walls[r->wall_count++], count, xy);
}

static void add_box(room *r, double x, double y, double width, double height) {
    add_wall(r, 4, (const double[]){x, y, x + width, y, x + width, y + height, x, y + height});
}

/* The floor is 12 by 8, with a corner at each joint of the tiles, so that it rounds as they do. */
static void add_tiled_walls(room *r) {
    for (int x = -2; x < 14; x += 2) {
        add_box(r, x, -2, 2, 2);
        add_box(r, x, 8, 2, 2);
    }
    for (int y = 0; y < 8; y += 2) {
        add_box(r, -2, y, 2, 2);
        add_box(r, 12, y, 2, 2);
    }
    r->floor.count = 20;
    for (int k = 0; k < 10; k++) {
        r->floor.x[k] = k < 6 ? 2 * k : 12;
        r->floor.y[k] = k < 6 ? 0 : 2 * (k - 6);
        r->floor.x[k + 10] = 12 - r->floor.x[k];
        r->floor.y[k + 10] = 8 - r->floor.y[k];
    }
}

static void add_thin_walls(room *r) {
    const room_ring *floor = &r->floor;
    for (size_t k = 0, before = floor->count - 1; k < floor->count; before = k++)
        add_wall(r, 2,
                 (const double[]){floor->x[before], floor->y[before], floor->x[k], floor->y[k]});
}

static void build_tiles(room *r) {
    add_tiled_walls(r);
    for (int x = 2; x < 8; x++)
        add_box(r, x, 2, 1, 1);
    for (int step = 0; step < 4; step++)
        add_box(r, 8 + step, 3 + step, 1, 1);
}

static void build_bricks(room *r) {
    set_ring(&r->floor, 4, (const double[]){0, 0, 12, 0, 12, 8, 0, 8});
    for (int k = 0; k < 9; k++) {
        add_box(r, 1.5 * k - 0.75, -0.5, 1.5, 0.5);
        add_box(r, 1.5 * k - 0.25, 8, 1.5, 0.25);
    }
    for (int y = 0; y < 8; y++) {
        add_box(r, -0.5, y, 0.5, 1);
        add_box(r, 12, y, 0.125, 1);
    }
    for (int course = 0; course < 4; course++)
        for (int k = course; k < 4; k++)
            add_box(r, 3 + 1.5 * k - 0.75 * course, 0.5 * course, 1.5, 0.5);
}

static void build_round(room *r) {
    room_ring *floor = &r->floor;
    floor->count = MAX_ROOM_CORNERS;
    for (size_t k = 0; k < floor->count; k++) {
        const double angle = 8 * atan(1) * (double)k / MAX_ROOM_CORNERS;
        floor->x[k] = 6 * cos(angle);
        floor->y[k] = 4 * sin(angle);
    }
    for (size_t k = 0, before = floor->count - 1; k < floor->count; before = k++) {
        const double ax = floor->x[before], ay = floor->y[before], bx = floor->x[k],
                     by = floor->y[k];
        add_wall(r, 4,
                 (const double[]){ax, ay, 1.125 * ax, 1.125 * ay, 1.125 * bx, 1.125 * by, bx, by});
    }
}

static void build_gaps(room *r) {
    add_tiled_walls(r);
    add_box(r, 2, 1, 8, 1);
    for (int x = 1; x < 12; x += 2)
        add_box(r, x, 4, 1, 1);
    for (int x = 1; x < 10; x += 3)
        add_wall(r, 4, (const double[]){x, 6.5, x + 1, 6, x + 2, 6.5, x + 1, 7});
}

static void build_wedges(room *r) {
    set_ring(&r->floor, 9,
             (const double[]){0, 0, 20, 0, 5, 4, 4, 64, 3, 4, -9, 12, 0, 3, -30, 1, -1, 1});
    add_thin_walls(r);
    add_wall(r, 2, (const double[]){2, 0, 3, 2});
}

static void build_needles(room *r) {
    set_ring(&r->floor, 4, (const double[]){0, 0, 12, 0, 12, 8, 0, 8});
    add_thin_walls(r);
    for (int k = 1; k < 6; k++) {
        add_wall(r, 3, (const double[]){2 * k, -1, 2 * k + 0.03125, -1, 2 * k + 0.25 * k, 3});
        add_wall(r, 3, (const double[]){2 * k, 5, 2 * k + 3, 6.5, 2 * k + 3, 6.515625});
    }
}

static double rounded(double value, int bits) { return bits == 32 ? (float)value : value; }

static void place_ring(room_ring *ring, double cos, double sin, double offset, int bits) {
    for (size_t k = 0; k < ring->count; k++) {
        const double x = ring->x[k], y = ring->y[k];
        ring->x[k] = rounded(cos * x - sin * y + offset, bits);
        ring->y[k] = rounded(sin * x + cos * y + offset, bits);
    }
}

void build_room(room *built, room_kind kind, double cos, double sin, double offset, int bits) {
    static void (*const builders[ROOM_KINDS])(room *) = {build_tiles, build_bricks, build_round,
                                                         build_gaps,  build_wedges, build_needles};
    built->wall_count = 0;
    builders[kind](built);
    if (kind == BRICK_ROOM) {
        cos = 1;
        sin = 0;
    }
    place_ring(&built->floor, cos, sin, offset, bits);
    for (size_t k = 0; k < built->wall_count; k++)
        place_ring(&built->walls[k], cos, sin, offset, bits);
}
