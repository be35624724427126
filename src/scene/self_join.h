/* All the overlapping pairs of a scene, found by searching its tree against itself. */
#ifndef SRC_SCENE_SELF_JOIN_H
#define SRC_SCENE_SELF_JOIN_H

#include "src/batch/lists.h"
#include "src/scene/scene.h"

#define join_cells TYPED(bhi_join_cells)

/* Fills the whole list, or gives false and leaves it to list_all_overlaps. That searches for each
 * body in turn, which is several times slower, but it can stop and resume. */
bool join_cells(const scene *world, const batch *work, hit_list *list);

#endif
