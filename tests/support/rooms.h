/* Closed rooms that are hard to stay in. The tests and the benchmark share them. A tile is 1 wide.
 */
#ifndef BULKHIT_TESTS_ROOMS_H
#define BULKHIT_TESTS_ROOMS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum room_kind {
    TILED_ROOM,  /* Seams, and tiles that touch only at a corner. */
    BRICK_ROOM,  /* T-junctions. */
    ROUND_ROOM,  /* Walls that bend by a few degrees. */
    NARROW_ROOM, /* Gaps and a corridor that are exactly 1 wide. */
    WEDGE_ROOM,  /* Wedges of 15 and 2 degrees, between walls of no thickness. */
    NEEDLE_ROOM, /* Needles, some of which pierce its walls of no thickness. */
    ROOM_KINDS
} room_kind;

enum { MAX_ROOM_CORNERS = 32, MAX_ROOM_WALLS = 80 };

typedef struct room_ring {
    size_t count;
    double x[MAX_ROOM_CORNERS], y[MAX_ROOM_CORNERS];
} room_ring;

typedef struct room {
    room_ring floor; /* The walls cover all of its outline. */
    size_t wall_count;
    room_ring walls[MAX_ROOM_WALLS]; /* Each is convex, and has 2 to 4 corners. */
} room;

const char *room_name(room_kind kind);

/* Builds a room, turns it by (cos, sin), moves it by `offset` along both axes, and rounds it to so
 * many bits. The offset is whole, and leaves 6 bits for fractions. A room of bricks is not turned,
 * since rounding would open cracks at its T-junctions. */
void build_room(room *built, room_kind kind, double cos, double sin, double offset, int bits);

#ifdef __cplusplus
}
#endif

#endif
