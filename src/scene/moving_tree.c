/* Which cell each body is in. refit.c turns the cells into nodes. */
#include "src/scene/moving_tree.h"

/* These are mean numbers of bodies in a cell. All the cells together are cut anew to the usual fill
 * when they pass either limit. A smaller group may be fuller, up to FAN_OUT for a single cell. */
enum { FEWEST_BODIES = 4, USUAL_BODIES = 12, MOST_BODIES = 13 };

/* Once so large a share of the bodies waits, sorting all is quicker than placing each. */
enum { WAITING_SHARE = 3 };

_Static_assert((BH_MAX_SHAPES / USUAL_BODIES + 1) * (uint64_t)FAN_OUT < WAITING,
               "the leaf slots can be numbered, and MAX_DEPTH levels hold them");

static size_t cells_for(size_t bodies) { return bodies ? (bodies - 1) / USUAL_BODIES + 1 : 1; }

/* Gives the height of the group of all the cells. One of height h has up to 2^h cells. */
static int top_height(size_t cell_count) {
    int height = 0;
    while ((size_t)1 << height < cell_count)
        height++;
    return height;
}

static void note_new_members(moving_tree *tree, size_t cell) {
    tree->cells[cell].has_new_members = true;
    mark_stale(tree, cell);
}

static void put_in_slot(moving_tree *tree, size_t slot, uint32_t body, real_box bounds) {
    tree->body_in_slot[slot] = body;
    tree->boxes[slot] = bounds;
    tree->slot_of[body] = (uint32_t)slot;
}

static void put_in_cell(moving_tree *tree, size_t cell, uint32_t body) {
    put_in_slot(tree, cell * FAN_OUT + tree->cells[cell].count++, body, tree->loose_boxes[body]);
}

void uproot_body(moving_tree *tree, uint32_t body) {
    const uint32_t slot = tree->slot_of[body];
    if (slot != ABSENT) {
        const size_t cell = slot / FAN_OUT, last = cell * FAN_OUT + --tree->cells[cell].count;
        put_in_slot(tree, slot, tree->body_in_slot[last], tree->boxes[last]);
        tree->boxes[last] = EMPTY_REAL_BOX;
        tree->body_count--;
        note_new_members(tree, cell);
    }
    tree->slot_of[body] = WAITING;
    tree->waiting[tree->waiting_count++] = body;
}

/* ---- Cutting a group of cells anew ---- */

typedef struct cell_group {
    size_t first, count;
    box region;
} cell_group;

static item item_of(const moving_tree *tree, uint32_t body) {
    const point middle = middle_of(widen_box(tree->loose_boxes[body]));
    return (item){{middle.x, middle.y}, body};
}

static box middles_of(const item *items, size_t count) {
    box bounds = EMPTY_BOX;
    for (size_t i = 0; i < count; i++)
        bounds = box_with(bounds, (point){items[i].middle[0], items[i].middle[1]});
    return bounds;
}

static key_range range_along(box bounds, int axis) {
    return axis ? (key_range){bounds.min.y, bounds.max.y} : (key_range){bounds.min.x, bounds.max.x};
}

/* Gives a cut within a region that parts two ranges, either of which may be empty. */
static double cut_between(key_range lower, key_range upper, key_range region) {
    const double cut = greater(lower.high, region.low) / 2 + lesser(upper.low, region.high) / 2;
    return lesser(greater(cut, region.low), region.high);
}

/* Shares the items evenly among a group's cells. `middles` is their box. */
static void fill_group(moving_tree *tree, cell_group group, item *items, size_t count,
                       box middles) {
    if (group.count <= 1) {
        tree->cells[group.first].region = group.region;
        tree->cells[group.first].count = 0;
        for (size_t k = 0; k < FAN_OUT; k++)
            tree->boxes[group.first * FAN_OUT + k] = EMPTY_REAL_BOX;
        for (size_t i = 0; i < count; i++)
            put_in_cell(tree, group.first, items[i].index);
        note_new_members(tree, group.first);
        return;
    }
    const size_t half = (size_t)1 << (top_height(group.count) - 1);
    const size_t rank = (size_t)((uint64_t)count * half / group.count);
    const int axis = size_of(middles).y > size_of(middles).x;
    bhi_split_at(items, count, rank, axis, range_along(middles, axis));

    const box below = middles_of(items, rank), above = middles_of(items + rank, count - rank);
    const double cut = cut_between(range_along(below, axis), range_along(above, axis),
                                   range_along(group.region, axis));
    cell_group lower = {group.first, half, group.region};
    cell_group upper = {group.first + half, group.count - half, group.region};
    *(axis ? &lower.region.max.y : &lower.region.max.x) = cut;
    *(axis ? &upper.region.min.y : &upper.region.min.x) = cut;
    tree->cells[upper.first].cut = cut;
    tree->cells[upper.first].axis = (uint8_t)axis;
    fill_group(tree, lower, items, rank, below);
    fill_group(tree, upper, items + rank, count - rank, above);
}

/* Makes some cells' bodies loose, writes their items, and gives their count. */
static size_t list_bodies(moving_tree *tree, size_t first, size_t cell_count) {
    size_t count = 0;
    for (size_t cell = first; cell < first + cell_count; cell++) {
        for (size_t slot = cell * FAN_OUT; slot < cell * FAN_OUT + tree->cells[cell].count;
             slot++) {
            const uint32_t body = tree->body_in_slot[slot];
            tree->loose_boxes[body] = tree->boxes[slot];
            tree->items[count++] = item_of(tree, body);
        }
    }
    return count;
}

/* Sorts all the bodies, with those that wait, into as many cells as they need. */
static void cut_all(moving_tree *tree) {
    size_t count = list_bodies(tree, 0, tree->cell_count);
    while (tree->waiting_count > 0)
        tree->items[count++] = item_of(tree, tree->waiting[--tree->waiting_count]);
    tree->body_count = count;
    tree->cell_count = cells_for(count);
    mark_all_stale(tree);
    fill_group(tree, (cell_group){0, tree->cell_count, LARGEST_DOMAIN}, tree->items, count,
               middles_of(tree->items, count));
}

/* ---- Placing one body ---- */

/* A middle that lies on a cut goes to either side by chance, so that a pile spreads out. */
static size_t find_cell(const moving_tree *tree, item own) {
    const uint64_t chance = (own.index + UINT64_C(1)) * UINT64_C(0x9e3779b97f4a7c15);
    size_t cell = 0;
    for (int height = top_height(tree->cell_count) - 1; height >= 0; height--) {
        const size_t upper = cell + ((size_t)1 << height);
        if (upper >= tree->cell_count)
            continue;
        const double key = own.middle[tree->cells[upper].axis], cut = tree->cells[upper].cut;
        const bool is_above = (key > cut) | ((key == cut) & (chance >> (63 - height) & 1));
        cell = is_above ? upper : cell;
    }
    return cell;
}

/* Finds the smallest group around a full cell that can take one more body. The larger a group, the
 * more room it must have to spare, so that the costly cuts are rare. False if only all would do. */
static bool find_roomy_group(const moving_tree *tree, size_t cell, cell_group *group) {
    const size_t top = (size_t)top_height(tree->cell_count);
    for (size_t height = 1; height < top; height++) {
        const size_t first = cell >> height << height;
        *group =
            (cell_group){first, at_most((size_t)1 << height, tree->cell_count - first), EMPTY_BOX};
        uint64_t bodies = 1;
        for (size_t k = first; k < first + group->count; k++) {
            bodies += tree->cells[k].count;
            group->region = box_union(group->region, tree->cells[k].region);
        }
        if (bodies * top <=
            (uint64_t)group->count * (FAN_OUT * top - (FAN_OUT - MOST_BODIES) * height))
            return true;
    }
    return false;
}

/* Places the bodies that wait. It gives up once that has cost as much as sorting all would. */
static bool place_waiting(moving_tree *tree) {
    for (size_t sorted = 0; tree->waiting_count > 0; tree->waiting_count--, tree->body_count++) {
        const item own = item_of(tree, tree->waiting[tree->waiting_count - 1]);
        const size_t cell = find_cell(tree, own);
        if (tree->cells[cell].count < FAN_OUT) {
            put_in_cell(tree, cell, own.index);
            note_new_members(tree, cell);
            continue;
        }
        cell_group group;
        if (sorted > 2 * tree->body_count || !find_roomy_group(tree, cell, &group))
            return false;
        size_t count = list_bodies(tree, group.first, group.count);
        tree->items[count++] = own;
        fill_group(tree, group, tree->items, count, middles_of(tree->items, count));
        sorted += count;
    }
    return true;
}

/* ---- The whole ---- */

void settle_tree(moving_tree *tree) {
    size_t staying = 0;
    for (size_t i = 0; i < tree->waiting_count; i++) {
        const uint32_t body = tree->waiting[i];
        if (is_empty_box(widen_box(tree->loose_boxes[body])))
            tree->slot_of[body] = ABSENT;
        else
            tree->waiting[staying++] = body;
    }
    tree->waiting_count = staying;

    const size_t total = tree->body_count + staying;
    const bool fits = tree->cell_count == 1 ? total <= FAN_OUT
                                            : total >= FEWEST_BODIES * tree->cell_count &&
                                                  total <= MOST_BODIES * tree->cell_count;
    if (!fits || staying > total / WAITING_SHARE || !place_waiting(tree))
        cut_all(tree);
    refit_stale_nodes(tree);
}

bool start_moving_tree(moving_tree *tree, box_tree *searched, const uint64_t *layers,
                       size_t capacity, size_t spare_slots, arena *owner) {
    const size_t most_cells = cells_for(capacity);
    *tree = (moving_tree){
        .searched = searched, .layers = layers, .slot_count = (uint32_t)(most_cells * FAN_OUT)};
    /* So many slots that they could not be numbered would take over 100 GB. */
    if (spare_slots > UINT32_MAX - tree->slot_count)
        return false;
    tree->loose_boxes = bhi_new_unset_array(owner, capacity, sizeof *tree->loose_boxes);
    tree->slot_of = bhi_new_unset_array(owner, capacity, sizeof *tree->slot_of);
    tree->waiting = bhi_new_raw_array(owner, capacity, sizeof *tree->waiting);
    tree->items = bhi_new_raw_array(owner, capacity, sizeof *tree->items);
    tree->body_in_slot =
        bhi_new_array(owner, tree->slot_count + spare_slots, sizeof *tree->body_in_slot);
    tree->boxes = bhi_new_aligned_array(owner, most_cells, FAN_OUT * sizeof *tree->boxes);
    tree->cells = bhi_new_array(owner, most_cells, sizeof *tree->cells);
    if (!allocate_tree_rows(tree->rows, most_cells, owner))
        return false;
    for (size_t body = 0; body < capacity; body++)
        tree->slot_of[body] = ABSENT;
    searched->extent.domain = LARGEST_DOMAIN;
    cut_all(tree);
    refit_stale_nodes(tree);
    return true;
}
