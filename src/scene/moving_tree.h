/* A tree whose leaves move. Searches see it as any other box_tree.
 *
 * Cuts divide the plane into cells, as in a k-d tree, and the bodies of one cell form a node of the
 * lowest level. A body stays in its cell for as long as its box meets that. Then it goes to the
 * cell that holds its middle. So a node's box passes its cells by little more than the
 * size of its bodies, whatever the history.
 *
 *     +-----+--+-------+
 *     |  o  | o|  o  o |     Cells are made three quarters full. When one overflows, the smallest
 *     | o  o|o +---+---+     group of cells around it that has room to spare is cut anew.
 *     +-----+ o| o | o |
 *     |o  o | o|o  |  o|     A change costs time only in the cells that it touches, and in the
 *     +-----+--+---+---+     nodes above them. Bodies that stand still cost nothing.
 */
#ifndef SRC_SCENE_MOVING_TREE_H
#define SRC_SCENE_MOVING_TREE_H

#include "kernels/scene/boxes.h"
#include "src/index/tree.h"
#include "src/shapes/select.h"

/* In slot_of, these mark a body that is not in the tree, and one that has yet to get a cell. */
#define ABSENT UINT32_MAX
#define WAITING (UINT32_MAX - 1)

/* Cell n has the leaf slots from FAN_OUT * n on, and its bodies come first in them. */
typedef struct tree_cell {
    box region;
    /* The cells are the leaves of an implicit k-d tree: a group is an aligned run of 2^h cells, and
     * a cut parts its halves. The first cell of the upper half stores that cut. */
    double cut;
    uint8_t axis;
    uint8_t count;
    bool has_new_members; /* Its bodies, or their layers, have changed since it was refitted. */
    bool needs_room; /* A short step left its box, so the next box gets a margin for such steps. */
} tree_cell;

typedef struct node_summary {
    double size_sum;         /* Of the half perimeters of the boxes of the bodies below it. */
    uint16_t stale_children; /* A bit for each child node that must be refitted. */
} node_summary;

/* The nodes at one height. Those of the cells have the height 0. */
typedef struct tree_row {
    box *boxes;
    tree_node *nodes;
    shape_range *ranges;
    uint64_t *layers;
    node_summary *summaries;
} tree_row;

typedef struct moving_tree {
    box_tree *searched;

    /* These have an entry for each number of a body. */
    const uint64_t *layers;
    uint32_t *slot_of;
    real_box *loose_boxes; /* A body's box lies here while it is between cells. */

    /* These have one for each leaf slot. A slot that is not used has an empty box. */
    uint32_t slot_count;
    uint32_t *body_in_slot;
    real_box *boxes;

    tree_cell *cells;
    size_t cell_count, body_count; /* The bodies that wait are not counted. */
    tree_row rows[MAX_DEPTH];

    uint32_t *waiting; /* The bodies that settle_tree must give a cell. */
    size_t waiting_count;
    item *items; /* Room to sort all the bodies. */
} moving_tree;

#define start_moving_tree TYPED(bhi_start_moving_tree)
#define uproot_body TYPED(bhi_uproot_body)
#define settle_tree TYPED(bhi_settle_tree)

/* Makes an empty tree, which fills in `searched`. In body_in_slot, it leaves `spare_slots` more
 * entries to the caller. False if memory runs out. */
bool start_moving_tree(moving_tree *tree, box_tree *searched, const uint64_t *layers,
                       size_t capacity, size_t spare_slots, arena *owner);

/* Takes a body out of its cell, if it has one, and lets it wait for settle_tree. */
void uproot_body(moving_tree *tree, uint32_t body);

/* Notes that the cell `child` must be refitted, and so must the nodes above it. If a node has a
 * stale child already, then those above it are marked too. */
static inline void mark_stale(moving_tree *tree, size_t child) {
    for (int height = 1; height < tree->searched->depth; height++) {
        uint16_t *stale = &tree->rows[height].summaries[child / FAN_OUT].stale_children;
        const bool was_stale = *stale != 0;
        *stale |= (uint16_t)(1U << child % FAN_OUT);
        if (LIKELY(was_stale))
            return;
        child /= FAN_OUT;
    }
}

/* Notes a change of a body's box. With an empty box, it leaves the tree. */
static inline void set_body_box(moving_tree *tree, uint32_t body, real_box bounds) {
    const uint32_t slot = tree->slot_of[body];
    if (LIKELY(slot < WAITING &&
               boxes_meet(widen_box(bounds), tree->cells[slot / FAN_OUT].region))) {
        tree->boxes[slot] = bounds;
        mark_stale(tree, slot / FAN_OUT);
        return;
    }
    if (slot != WAITING)
        uproot_body(tree, body);
    tree->loose_boxes[body] = bounds;
}

/* Fetches what set_body_box will need. Bodies with near numbers may lie far apart. */
static inline void prefetch_body(const moving_tree *tree, size_t body) {
    const uint32_t slot = tree->slot_of[body] < WAITING ? tree->slot_of[body] : 0;
    prefetch(&tree->boxes[slot]);
    prefetch(&tree->cells[slot / FAN_OUT]);
}

static inline void note_new_layers(moving_tree *tree, uint32_t body) {
    if (tree->slot_of[body] < WAITING)
        tree->cells[tree->slot_of[body] / FAN_OUT].has_new_members = true;
}

/* Brings the searched tree up to date, after any number of such changes. */
void settle_tree(moving_tree *tree);

/* ---- From refit.c ---- */

#define allocate_tree_rows TYPED(bhi_allocate_tree_rows)
#define mark_all_stale TYPED(bhi_mark_all_stale)
#define refit_stale_nodes TYPED(bhi_refit_stale_nodes)
#define patch_body_box TYPED(bhi_patch_body_box)

/* Makes room for so many cells. False if memory runs out, or had before. */
bool allocate_tree_rows(tree_row rows[MAX_DEPTH], size_t cell_count, arena *owner);

/* Lays out the searched tree for the count of cells, and marks every node. */
void mark_all_stale(moving_tree *tree);

/* Fits the stale cells' nodes to their bodies again, and then all the nodes above them. */
void refit_stale_nodes(moving_tree *tree);

/* This is set_body_box for a short step that stays within the box of the body's cell. It changes
 * one child of one node, and leaves nothing stale. For any other step, it gives false. */
bool patch_body_box(moving_tree *tree, uint32_t body, real_box bounds);

#endif
