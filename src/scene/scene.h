/* A scene: an index whose shapes are bodies, and whose tree follows them. */
#ifndef SRC_SCENE_SCENE_H
#define SRC_SCENE_SCENE_H

#include "src/index/index.h"
#include "src/scene/body_bounds.h"
#include "src/scene/moving_tree.h"

typedef struct TYPED(bh_scene) {
    /* Its store has a shape for each number up to the capacity. One that is free has no layers and
     * no polygon. Its arena holds the whole scene. */
    spatial_index index;
    moving_tree tree;
    shape_bounds *bounds;          /* For each polygon of the set. */
    uint32_t *container_slot;      /* For each body that is a container in some layer. */
    uint8_t *taken;                /* A bit for each number that a body has. */
    size_t body_count, first_free; /* No number below first_free is free. */
} scene;

/* Gives null for an index that is not a scene's. */
static inline const scene *scene_of(const spatial_index *index) {
    return index->shapes.bodies ? (const scene *)index : NULL;
}

#define create_scene TYPED(bhi_create_scene)
#define add_bodies TYPED(bhi_add_bodies)
#define move_bodies TYPED(bhi_move_bodies)
#define set_body_layers TYPED(bhi_set_body_layers)
#define remove_bodies TYPED(bhi_remove_bodies)

/* On failure this leaves *created alone. destroy_index frees a scene. */
bh_status create_scene(const call *current, const polygon_set *set, size_t capacity,
                       scene **created);

/* Each of these reads all its rows twice: first to check them, and then to make the change. */
bh_status add_bodies(scene *world, const batch *bodies, int64_t *numbers);
bh_status set_body_layers(const call *current, scene *world, const index_column *bodies,
                          bh_layers layers);
bh_status remove_bodies(const call *current, scene *world, const index_column *bodies);

/* If `bodies` is null, row i is for body i. */
bh_status move_bodies(const call *current, scene *world, const index_column *bodies,
                      const view *poses, size_t count);

#endif
