/* A spatial index: a store of shapes, and two accelerators that find candidates among them. */
#ifndef SRC_INDEX_INDEX_H
#define SRC_INDEX_INDEX_H

#include "src/index/grids.h"
#include "src/index/tree.h"

typedef struct TYPED(bh_index) {
    shape_store shapes;
    box_tree tree;
    nested_grids grids;
    arena memory; /* This holds the index itself too. */
} spatial_index;

/* If so, a search need not look at the tree. */
static inline bool has_only_containers(const spatial_index *index) {
    return has_containers(&index->shapes) && is_empty_box(index->tree.extent.bounds);
}

#define create_index TYPED(bhi_create_index)
#define destroy_index TYPED(bhi_destroy_index)

/* The shapes have no row list and no poses. On failure this leaves *created alone. */
bh_status create_index(const call *current, const shape_view *shapes, spatial_index **created);
void destroy_index(spatial_index *index);

#endif
