/* Looking at every face into which a polygon's rings divide the plane. This is exact, and needs no
 * memory.
 *
 * Every face borders on an edge. Along a ring, the faces to the left and the right change only
 * where another edge touches or crosses it. So if no edges cross, it is enough to look to both
 * sides just after each ring's first vertex, and just after each touch:
 *
 *           \ B /
 *        A   \ /  *  C
 *      -------+---------->
 *                 *  D
 */
#ifndef SRC_SHAPES_FACES_H
#define SRC_SHAPES_FACES_H

#include "kernels/polygon.h"

enum { LISTED_RINGS = 16 };

/* The rings that wind round a face. */
typedef struct face {
    int64_t winding;                 /* The sum of theirs. */
    uint32_t ring_count, hole_count; /* Holes are counted only if the search knows them. */
    uint32_t rings[LISTED_RINGS];    /* As many of them as fit, in no order. */
} face;

typedef struct face_search face_search;

struct face_search {
    const polygon *target; /* It has chains. */
    const bool *holes;     /* For each of its rings, whether it is a hole. This may be null. */
    bool skips_own_ring;   /* Where a ring touches or crosses itself does not matter. */

    /* Either stops the search by giving true. A face may come many times. The faces that border
     * only on edges that have been crossed may not come at all. */
    bool (*stops_at_face)(const face_search *state, const face *found);
    bool (*stops_at_crossing)(face_search *state, uint32_t ring, uint32_t other_ring);

    int64_t work_left; /* search_faces sets this. A slow callback takes from it. */
};

typedef enum face_outcome { SAW_ALL_FACES, STOPPED, OUT_OF_WORK } face_outcome;

#define search_faces TYPED(bhi_search_faces)

/* The work is at most linear in the vertices. It runs out where each edge's box meets those of
 * hundreds of others, or where each ring lies within hundreds. */
face_outcome search_faces(face_search *state);

#endif
