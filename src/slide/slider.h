/* One circle on its way among walls. It asks for one cast after another, and decides from each
 * answer where to aim next. slide.c runs those casts for many circles at once.
 *
 * The promise rests on one rule: a circle moves only along a cast that has missed. All else here is
 * rounded arithmetic that merely proposes the casts, so an error in it can cost a circle some of
 * its way, but can never put it in a wall. */
#ifndef SRC_SLIDE_SLIDER_H
#define SRC_SLIDE_SLIDER_H

#include "scalar/measure.h"
#include "scalar/real.h"

/* What a circle's current cast is for. */
typedef enum slide_stage {
    /* walls.c has these. The circle is clear at `from`, unless its first cast says not. */
    MOVING,      /* It goes towards its end, or along a wall. */
    APPROACHING, /* It goes up to a wall, to slide from there. */
    STOPPING,    /* It goes up to a wall, to stay there. */

    /* pushing.c has these. The circle is not clear at its start. */
    PUSHING,   /* It tries the place that its contacts point to. */
    SEARCHING, /* It tries a place on a ring about its start. */
    SIGHTING,  /* It has found a clear place, and a ray checks that no wall lies between. */
    STUCK      /* It has found none, and asks for a contact at its start. */
} slide_stage;

/* A wall, as the line that touches a shape at a point. */
typedef struct wall {
    vertex point, normal;
} wall;

typedef struct slider {
    size_t row; /* Its position in the call. */
    wall last;  /* The last wall that it met. */
    /* In walls.c, the back-off: how far short of touching it aims, along its cast. In pushing.c,
     * the length of its first push. */
    real distance;
    real gap;       /* How near to the last wall is near enough. */
    uint32_t shape; /* That wall's shape. */
    int turns;      /* How many it has made. */
    uint16_t tries; /* How often it has tried to rise from this wall, or to get out. */
    uint8_t stage;
} slider;

/* The cast that a circle asks for. */
typedef struct leg {
    point from, to;
    double radius;
} leg;

/* What the caller asked of a circle. */
typedef struct move {
    point start, end;
    double radius, gap;
    int most_turns;
} move;

/* The first hit of a cast. */
typedef struct bump {
    uint32_t shape;
    /* The wall's error is a few epsilons of this length plus its point's coordinates. */
    double rounding_scale;
    double fraction;
    wall met;
} bump;

/* The least gap is this share of the numbers that round at a wall. A circle aims at half of its
 * gap, which leaves it room for the rounding of the wall's point and of its own coordinates. */
#define LEAST_GAP (8 * (double)REAL_EPSILON)

static inline double magnitude(point p) { return greater(fabs(p.x), fabs(p.y)); }

static inline point moved(point p, point unit, double distance) {
    return (point){p.x + distance * unit.x, p.y + distance * unit.y};
}

static inline point rounded(point p) { return widen(narrow(p)); }

static inline double least_gap(const move *asked, const bump *hit, point center) {
    const double coordinate = greater(magnitude(center), magnitude(widen(hit->met.point)));
    return LEAST_GAP * coordinate + LEAST_GAP * asked->radius + LEAST_GAP * hit->rounding_scale +
           REAL_MIN;
}

/* Gives how far a circle at `center` is from touching a wall's line. */
static inline double height_above(wall line, point center, double radius) {
    return offset_along(widen(line.point), widen(line.normal), center) - radius;
}

#define follow_walls TYPED(bhi_follow_walls)
#define push_out TYPED(bhi_push_out)

/* Each takes the answer to the cast `way`, with a null `hit` for a miss, and sets the next cast. It
 * gives false instead if the circle is done, and is at way->from. */
bool follow_walls(slider *own, const move *asked, const bump *hit, leg *way);
bool push_out(slider *own, const move *asked, const bump *hit, leg *way);

#endif
