/* The nodes of a moving tree, which follow its cells. */
#include "src/index/frames.h"
#include "src/scene/moving_tree.h"

static size_t parents_of(size_t count) { return (count + FAN_OUT - 1) / FAN_OUT; }

bool allocate_tree_rows(tree_row rows[MAX_DEPTH], size_t cell_count, arena *owner) {
    size_t total = 1;
    for (size_t count = cell_count; count > 1; count = parents_of(count))
        total += count;
    const tree_row all = {bhi_new_array(owner, total, sizeof(box)),
                          bhi_new_aligned_array(owner, total, sizeof(tree_node)),
                          bhi_new_array(owner, total, sizeof(shape_range)),
                          bhi_new_array(owner, total, sizeof(uint64_t)),
                          bhi_new_array(owner, total, sizeof(node_summary))};
    for (size_t first = 0, count = cell_count; !owner->failed && first < total;
         first += count, count = parents_of(count))
        *rows++ = (tree_row){all.boxes + first, all.nodes + first, all.ranges + first,
                             all.layers + first, all.summaries + first};
    return !owner->failed;
}

/* The searched tree numbers its levels from the root down. */
void mark_all_stale(moving_tree *tree) {
    box_tree *searched = tree->searched;
    searched->depth = 1;
    for (size_t count = tree->cell_count; count > 1; count = parents_of(count))
        searched->depth++;
    size_t count = tree->cell_count;
    for (int level = searched->depth - 1; level >= 0; level--, count = parents_of(count)) {
        const tree_row *row = &tree->rows[searched->depth - 1 - level];
        searched->levels[level] = row->nodes;
        searched->ranges[level] = row->ranges;
        searched->layers[level] = row->layers;
        searched->level_sizes[level] = count;
        for (size_t node = 0; node < count; node++)
            row->summaries[node].stale_children = UINT16_MAX;
    }
}

static const shape_range no_numbers = {NO_SHAPE, 0};

static inline shape_range range_union(shape_range a, shape_range b) {
    return (shape_range){a.lowest < b.lowest ? a.lowest : b.lowest,
                         a.highest > b.highest ? a.highest : b.highest};
}

/* The sum of the sizes only guides a search, so it need not follow the bodies as they turn. */
static void sum_up_members(const moving_tree *tree, size_t number) {
    shape_range range = no_numbers;
    uint64_t layers = 0;
    double size_sum = 0;
    const size_t first = number * FAN_OUT;
    for (size_t slot = first; slot < first + tree->cells[number].count; slot++) {
        const uint32_t body = tree->body_in_slot[slot];
        range = range_union(range, (shape_range){body, body});
        layers |= tree->layers[body];
        size_sum += half_perimeter(widen_box(tree->boxes[slot]));
    }
    tree->rows[0].ranges[number] = range;
    tree->rows[0].layers[number] = layers;
    tree->rows[0].summaries[number].size_sum = size_sum;
}

static void refit_cell(const moving_tree *tree, size_t number) {
    tree_cell *own = &tree->cells[number];
    if (own->has_new_members)
        sum_up_members(tree, number);
    const real_box *boxes = tree->boxes + number * FAN_OUT;
    child_boxes children;
    UNROLL(1)
    for (size_t k = 0; k < FAN_OUT; k++)
        put_child(&children, k, widen_box(boxes[k]));
    box bounds = EMPTY_BOX;
    for (size_t k = 0; k < FAN_OUT; k++)
        bounds = box_union(bounds, child_at(&children, k));
    /* A box that grew past BOX_LIMIT would look clamped to measure_leaves. */
    if (own->needs_room && largest_coordinate(bounds) < BOX_LIMIT / 2 && own->count > 0)
        bounds = box_grown(bounds, lesser(size_of(bounds).x, size_of(bounds).y) / 16);
    own->has_new_members = own->needs_room = false;
    tree->rows[0].boxes[number] = bounds;
    write_upright_node(&tree->rows[0].nodes[number], &children, bounds);
}

static NEVER_INLINE void refit_parent(const tree_row *row, size_t number, size_t count) {
    const tree_row *below = row - 1;
    shape_range range = no_numbers;
    uint64_t layers = 0;
    double size_sum = 0;
    box bounds = EMPTY_BOX;
    child_boxes children;
    for (size_t k = 0, child = number * FAN_OUT; k < count; k++, child++) {
        range = range_union(range, below->ranges[child]);
        layers |= below->layers[child];
        size_sum += below->summaries[child].size_sum;
        bounds = box_union(bounds, below->boxes[child]);
        put_child(&children, k, below->boxes[child]);
    }
    clear_children_from(&children, count);
    row->ranges[number] = range;
    row->layers[number] = layers;
    row->summaries[number] = (node_summary){size_sum, 0};
    row->boxes[number] = bounds;
    write_upright_node(&row->nodes[number], &children, bounds);
}

static void refit_node(const moving_tree *tree, int height, size_t number) {
    if (height == 0) {
        refit_cell(tree, number);
        return;
    }
    const box_tree *searched = tree->searched;
    const size_t first = number * FAN_OUT;
    const size_t count = at_most(searched->level_sizes[searched->depth - height] - first, FAN_OUT);
    unsigned stale = tree->rows[height].summaries[number].stale_children & ((1U << count) - 1);
    for (; stale; stale &= stale - 1)
        refit_node(tree, height - 1, first + lowest_bit(stale));
    refit_parent(&tree->rows[height], number, count);
}

void refit_stale_nodes(moving_tree *tree) {
    const int height = tree->searched->depth - 1;
    refit_node(tree, height, 0);
    measure_leaves(&tree->searched->extent, tree->rows[height].boxes[0], BOX_LIMIT,
                   tree->rows[height].summaries[0].size_sum, tree->body_count);
}

/* The cell's box does not shrink here. So a body that jumps is left to set_body_box, or one that
 * comes back from afar would leave that box huge. */
bool patch_body_box(moving_tree *tree, uint32_t body, real_box bounds) {
    const uint32_t slot = tree->slot_of[body];
    if (slot >= WAITING)
        return false;
    const size_t number = slot / FAN_OUT;
    const box own = widen_box(bounds);
    if (!boxes_meet(own, widen_box(tree->boxes[slot])) ||
        !boxes_meet(own, tree->cells[number].region))
        return false;
    if (!box_holds(tree->rows[0].boxes[number], own)) {
        tree->cells[number].needs_room = true;
        return false;
    }
    tree->boxes[slot] = bounds;
    rewrite_child(&tree->rows[0].nodes[number], slot % FAN_OUT, own);
    return true;
}
