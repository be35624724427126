/* A clear circle meets a wall. It backs off along its path to half a gap above that, and then aims
 * at the point of the wall that is nearest to its end.
 *
 *     from .
 *           `.   stop               aim
 *             `o------------------->o     half a gap above touching
 *     ==========`.==================:===
 *                 ` - . _           :
 *                         ` - - - - x end
 *
 * A circle that is near the wall already keeps its height. So it does not bob, it passes over the
 * seams of tiles without meeting them, and in a wedge it stays where it is. */
#include "src/slide/slider.h"

/* Up to this share of its gap above a wall, a circle counts as resting on it. */
#define RESTING 0.75

/* Normals that differ by no more than this are those of one wall. */
#define SAME_WALL (64 * (double)REAL_EPSILON)

enum {
    GROWTH = 4,   /* A back-off that proves too short is made this many times as long. */
    MAX_RISES = 8 /* How often rounding may bring a circle back to one wall before it stops. */
};

static point tangent_of(wall line) { return (point){-line.normal.y, line.normal.x}; }

/* Gives the rest of a circle's move along a wall, or 0 if that is only rounding. Without that, a
 * circle that is pushed straight at a slanted wall would creep. */
static double run_along(wall line, point center, point end) {
    const double run = offset_along(center, tangent_of(line), end);
    const double noise =
        REAL_EPSILON * magnitude(center) + LEAST_GAP * magnitude(from_to(center, end));
    return fabs(run) > noise ? run : 0;
}

/* Aims along the last wall. If `rises` is set, the aim is above it by more than rounding, and four
 * times as high after each rise that has failed. */
static bool aim_along_wall(slider *own, const move *asked, bool rises, leg *way) {
    const double run = run_along(own->last, way->from, asked->end);
    const point level = moved(way->from, tangent_of(own->last), run);
    const double height = height_above(own->last, way->from, asked->radius);
    double wanted = height > RESTING * own->gap ? own->gap / 2 : height;
    if (rises) {
        const double rounding = LEAST_GAP / 2 * (magnitude(level) + fabs(run) + asked->radius);
        const int failed_rises = own->tries > 0 ? own->tries - 1 : 0;
        wanted = greater(wanted, ldexp(rounding + REAL_MIN, 2 * failed_rises));
    }
    way->to = rounded(moved(level, widen(own->last.normal), wanted - height));
    own->stage = MOVING;
    return run != 0 && is_finite(way->to);
}

/* The circle has come as near to the last wall as it will. */
static bool leave_stop(slider *own, const move *asked, leg *way) {
    return own->stage == APPROACHING && aim_along_wall(own, asked, own->turns > 1, way);
}

/* Shortens the current cast to `length`. If that is under half of the back-off, the circle is near
 * enough to the wall already, and goes on from where it is. */
static bool aim_short(slider *own, const move *asked, double length, leg *way) {
    if (!(length > own->distance / 2))
        return leave_stop(own, asked, way);
    way->to = rounded(moved(way->from, direction(way->from, way->to), length));
    return (is_finite(way->to) && !same_point(way->from, way->to)) || leave_stop(own, asked, way);
}

/* Aims at the place on the cast that is half a gap above the wall. */
static bool approach(slider *own, const move *asked, const bump *hit, double height, leg *way) {
    const point unit = direction(way->from, way->to);
    const double descent = greater(-dot_product(unit, widen(hit->met.normal)), 0);
    /* The height is the more accurate, unless the cast all but runs along the wall. */
    const double to_wall = descent > 0x1p-4
                               ? height / descent
                               : hit->fraction * offset_along(way->from, unit, way->to);
    double back = own->gap / 2 / descent;
    /* A corner falls away from its line, so a circle that ends here must not back off too far. */
    if (own->stage == STOPPING)
        back = lesser(back, greater(sqrt(asked->radius) * sqrt(own->gap) / 2, own->gap / 2));
    own->distance = (real)back;
    return aim_short(own, asked, to_wall - back, way);
}

/* Tells if the wall before, with this normal, is in the way of a run along the new one. A run that
 * carries on over a ridge also dips below the line of the wall before, but that wall has ended.
 * Rounding makes such ridges at the seams of a slanted floor. */
static bool blocks_run(point before, wall line, double run, const leg *way) {
    const point tangent = tangent_of(line);
    const bool carries_on = dot_product(before, widen(line.normal)) > 0 &&
                            run * offset_along(way->from, tangent, way->to) > 0;
    return run * dot_product(tangent, before) < 0 && !carries_on;
}

/* Decides whether a moving circle stops at a wall, goes up to it, or turns along it at once. */
static bool meet_wall(slider *own, const move *asked, const bump *hit, leg *way) {
    const point before = widen(own->last.normal), normal = widen(hit->met.normal);
    const bool has_turned = own->turns > 0;
    const bool is_same = has_turned && fabs(cross_product(before, normal)) <= SAME_WALL &&
                         dot_product(before, normal) > 0;
    own->last = hit->met;
    own->shape = hit->shape;
    own->gap = (real)greater(least_gap(asked, hit, way->from), asked->gap);
    own->tries = is_same ? own->tries + 1 : 0;

    const double height = height_above(hit->met, way->from, asked->radius);
    const double run = run_along(hit->met, way->from, asked->end);
    const bool rests = height <= RESTING * own->gap;
    const bool is_wedged =
        has_turned && rests && !is_same && blocks_run(before, hit->met, run, way);
    const bool may_go_on = is_same ? own->tries <= MAX_RISES : own->turns < asked->most_turns;
    if (run == 0 || is_wedged || !may_go_on) {
        /* Between two walls it goes as near as it can, or a wide gap would close a narrow door. */
        if (has_turned && run != 0)
            own->gap = (real)least_gap(asked, hit, way->from);
        own->stage = STOPPING;
        return approach(own, asked, hit, height, way);
    }
    own->turns += !is_same;
    if (rests)
        return aim_along_wall(own, asked, has_turned, way);
    own->stage = APPROACHING;
    return approach(own, asked, hit, height, way);
}

bool follow_walls(slider *own, const move *asked, const bump *hit, leg *way) {
    if (!hit) {
        way->from = way->to;
        return leave_stop(own, asked, way);
    }
    if (own->stage == MOVING)
        return meet_wall(own, asked, hit, way);
    /* Rounding has put the stop in a wall, so the circle backs off farther. */
    const double length =
        distance_between(way->from, way->to) - (GROWTH - 1) * (double)own->distance;
    own->distance *= GROWTH;
    return aim_short(own, asked, length, way);
}
