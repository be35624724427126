/* A scene beside a plain record of its bodies, and random changes to both. */
#ifndef BULKHIT_TESTS_HISTORY_H
#define BULKHIT_TESTS_HISTORY_H

#include "population.h"

enum { POSE_VALUES = POSE_Y + 1 };

/* How a history's shapes and poses are drawn. */
typedef struct history_rules {
    size_t capacity;
    bool hard_shapes; /* If not, they are plain polygons about their origins. */
    bool extreme;     /* Hard shapes may come near to overflow and underflow. */
    bool round;
    bool rough_turns; /* (cos, sin) is a unit vector only to within the tolerance. */
    double offset;    /* The bodies lie so many of their sizes from the origin. */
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

/* Judges every kind of search, with so many queries that graze the bodies. */
const char *judge_history(hard_source *source, history *h, size_t query_count);

#endif
