/* A prepared set of polygons. */
#ifndef SRC_POLYGONS_H
#define SRC_POLYGONS_H

#include "src/prepare.h"

#include <stdatomic.h>

struct TYPED(bh_polygons) {
    size_t count;
    polygon *polygons;

    /* What their outlines point into. Empty rings, and vertices that only close a ring, are gone.
     */
    vertex *vertices;
    uint32_t *rings;
    bool *holes; /* for each ring: whether it is not the first of its part */

    polygon_space storage;
    size_t bytes;
    atomic_size_t owners; /* the user, and each index over the set */
};

typedef struct TYPED(bh_polygons) polygon_set;

static inline bool is_hole(const polygon_set *set, const outline *shape, uint32_t ring) {
    return set->holes[shape->rings - set->rings + ring];
}

/* Keeps the set alive until one more bh_polygons_destroy. */
static inline polygon_set *share_polygons(const polygon_set *set) {
    polygon_set *shared = (polygon_set *)set;
    shared->owners++;
    return shared;
}

#endif
