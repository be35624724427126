/* A scene beside a plain record of its bodies, and random changes to both. */
#ifndef BULKHIT_TESTS_HISTORY_H
#define BULKHIT_TESTS_HISTORY_H

#include "population.h"

enum { POSE_VALUES = POSE_Y + 1 };

/* A full scene of so many is large enough for three tasks to share its join. */
enum { BODIES_FOR_THREE_TASKS = 13000 };

/* How a history's shapes and poses are drawn. */
typedef struct history_rules {
    size_t capacity;
    bool hard_shapes; /* If not, they are plain polygons about their origins. */
    bool extreme;     /* Hard shapes may come near to overflow and underflow. */
    bool round;
    bool filled;       /* The shapes are tangles under any fill, and some are containers. */
    bool rough_turns;  /* (cos, sin) is a unit vector only to within the tolerance. */
    double offset;     /* The bodies lie so many of their sizes from the origin. */
    double off_center; /* Plain shapes lie so far from their own origins. Poses bring them back. */
} history_rules;

typedef struct history {
    history_rules rules;
    sample *outlines; /* Its queries are those of the last judgement. */
    real *radii;
    bh_polygons *polygons;
    double size; /* The greatest diameter. */
    bh_scene *bodies;

    /* These have an entry for each number. */
    bool *taken;
    int64_t *shape;
    real (*pose)[POSE_VALUES];
    uint64_t *layers;
} history;

history *begin_history(hard_source *source, history_rules rules);
void end_history(history *h);

/* Adds, removes, moves or disables a few bodies or many. It gives null, or what went wrong. */
const char *change_bodies(hard_source *source, history *h);

typedef enum motion {
    STEP,     /* By up to the size of a body. */
    NUDGE,    /* By a small share of that. */
    TELEPORT, /* To anywhere. */
    PILE,     /* All to one spot. */
    CORNER,   /* To a small part of the scene. */
    PARK      /* To the largest number. change_bodies never does this. */
} motion;

/* These are single changes. The first takes every free number, and the second moves at most `count`
 * bodies. */
const char *fill_scene(hard_source *source, history *h, motion kind);
const char *move_some_bodies(hard_source *source, history *h, motion kind, size_t count);

/* Begins a history with a full scene, whose bodies are scattered. */
history *begin_full_history(hard_source *source, history_rules rules);

/* Judges every kind of search, with so many queries that graze the bodies. */
const char *judge_history(hard_source *source, history *h, size_t query_count);

#endif
