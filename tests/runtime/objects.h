/* Every kind of object that the library makes. Nothing here allocates, but for the library. */
#ifndef BULKHIT_TESTS_OBJECTS_H
#define BULKHIT_TESTS_OBJECTS_H

#include "support/sample.h"

/* Prepares the sample's shapes again. Whatever fails leaves null. */
bh_status prepare(const sample *s, bh_polygons **polygons, bh_index **index, bh_error *error);

typedef struct objects {
    bh_polygons *round;    /* The shapes, with radii. */
    bh_polygons *copy;     /* A copy of the plain shapes, at a pose. */
    bh_index *index;       /* Of the round shapes, with layers. */
    bh_index *plain_index; /* Of the copy. */
    bh_scene *world;       /* It has room for the round shapes, and starts empty. */
} objects;

/* Takes a sample of polygons. Whatever was not made is null. */
bh_status make_objects(const sample *s, const bh_options *options, objects *made, bh_error *error);
void destroy_objects(const objects *made);

/* Makes every kind of change to the empty world, and leaves all but two shapes in it. */
bool change_scene(const objects *made);

/* Aims a search at the round shapes, in the index or in the world, and gives it a filter. */
void search_objects(question *q, const objects *made, bool in_world);

#endif
