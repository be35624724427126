/* A circle that does not start clear looks for a clear place nearby. Each try is a cast of no
 * length.
 *
 * It first follows its contacts. One push clears one wall, and the point that clears the last two
 * walls at once gets it out of a corner or a wedge. Contacts are no guide between tiles, whose
 * seams push it to and fro, so it then tries places on wider and wider rings.
 *
 * The place need not be the nearest, since the circle goes on to slide from there towards its end.
 */
#include "src/slide/slider.h"

enum {
    MAX_PUSHES = 6,
    FARTHEST_PUSH = 64, /* In multiples of the first push: enough for a wedge of 2 degrees. */
    DIRECTIONS = 12,
    RINGS = 9 /* Their radii go from half the first push to 8 times it, by factors of root 2. */
};

static bool try_place(slider *own, const move *asked, slide_stage stage, point place, leg *way) {
    own->stage = (uint8_t)stage;
    *way = (leg){place, place, asked->radius};
    return true;
}

/* Tries the next place on the rings. The tries from MAX_PUSHES on number those places. */
static bool try_ring(slider *own, const move *asked, leg *way) {
    static const double half_root_3 = 0.8660254037844386, root_2 = 1.4142135623730951;
    const point spokes[DIRECTIONS / 4] = {{0, 1}, {0.5, half_root_3}, {half_root_3, 0.5}};
    own->tries = own->tries < MAX_PUSHES ? MAX_PUSHES : own->tries;
    while (own->tries < MAX_PUSHES + RINGS * DIRECTIONS) {
        const int number = own->tries++ - MAX_PUSHES, ring = number / DIRECTIONS;
        point spoke = spokes[number % DIRECTIONS / 4];
        for (int quarters = number % 4; quarters > 0; quarters--)
            spoke = (point){spoke.y, -spoke.x};
        const double distance = ldexp(own->distance, ring / 2 - 1) * (ring % 2 ? root_2 : 1);
        const point place = rounded(moved(asked->start, spoke, distance));
        if (is_finite(place))
            return try_place(own, asked, SEARCHING, place, way);
    }
    return try_place(own, asked, STUCK, asked->start, way);
}

/* Gives the point nearest to the start that is `clearance` above a wall, and above the one before.
 */
static point clear_both(point start, wall line, const wall *before, double clearance) {
    const point normal = widen(line.normal);
    const point place = moved(start, normal, -height_above(line, start, clearance));
    if (!before)
        return place;
    const double lack = -height_above(*before, place, clearance);
    if (!(lack > 0))
        return place;
    const point tangent = {-normal.y, normal.x};
    return moved(place, tangent, lack / dot_product(tangent, widen(before->normal)));
}

static bool try_push(slider *own, const move *asked, const bump *hit, leg *way) {
    const bool is_first = own->tries == 0;
    const double gap = least_gap(asked, hit, asked->start);
    if (is_first)
        own->distance =
            (real)(greater(-height_above(hit->met, asked->start, asked->radius), asked->radius) +
                   gap);
    const point place = rounded(
        clear_both(asked->start, hit->met, is_first ? NULL : &own->last, asked->radius + gap / 2));
    own->last = hit->met;
    own->shape = hit->shape;
    if (++own->tries > MAX_PUSHES || !is_finite(place) ||
        !(magnitude(from_to(asked->start, place)) < FARTHEST_PUSH * (double)own->distance)) {
        own->tries = MAX_PUSHES;
        return try_ring(own, asked, way);
    }
    return try_place(own, asked, PUSHING, place, way);
}

bool push_out(slider *own, const move *asked, const bump *hit, leg *way) {
    if (own->stage == STUCK) {
        own->last = hit ? hit->met : own->last;
        own->shape = hit ? hit->shape : own->shape;
        return false;
    }
    if (own->stage == SIGHTING) {
        /* A centre that is outside every shape must not be pushed through one. One that is inside
         * a shape gives a fraction of 0, and may have to pass others, as in a block of tiles. */
        if (hit && hit->fraction > 0)
            return try_ring(own, asked, way);
        own->stage = MOVING;
        *way = (leg){way->to, asked->end, asked->radius};
        return true;
    }
    if (hit)
        return own->stage == SEARCHING ? try_ring(own, asked, way) : try_push(own, asked, hit, way);
    own->stage = SIGHTING;
    *way = (leg){asked->start, way->to, 0};
    return true;
}
