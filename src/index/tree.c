/* Building the tree: order the shapes, then give each node a frame and its children's boxes in it.
 * kernels/tree.h says what the boxes must allow for. */
#include "src/index/index.h"

#include "scalar/measure.h"
#include "src/runtime/memory.h"
#include "src/runtime/partition.h"

typedef struct builder {
    spatial_index *index;
    const box *boxes; /* of each shape */
} builder;

/* A run of index->order. */
typedef struct run {
    const uint32_t *shapes;
    size_t count;
} run;

/* A node before it is quantised: boxes about `origin`, along `axis` and across it. */
typedef struct frame {
    point origin, axis;
    box children[FAN_OUT];
    size_t count;
} frame;

static point tree_point(vertex v) { return (point){clamp_to_tree(v.x), clamp_to_tree(v.y)}; }
static double area_of(box b) { return (b.max.x - b.min.x) * (b.max.y - b.min.y); }

static double largest_coordinate(box b) {
    return greater(greater(-b.min.x, b.max.x), greater(-b.min.y, b.max.y));
}

static run child_run(run parent, size_t child, size_t child_size) {
    return (run){parent.shapes + child * child_size,
                 at_most(child_size, parent.count - child * child_size)};
}

static double total_area(const frame *node) {
    double total = 0;
    for (size_t k = 0; k < node->count; k++)
        total += area_of(node->children[k]);
    return total;
}

static point farthest_vertex(const vertex *vertices, size_t count, point from) {
    point farthest = from;
    double most = 0;
    for (size_t k = 0; k < count; k++) {
        const point step = from_to(from, widen(vertices[k]));
        const double squared = step.x * step.x + step.y * step.y;
        farthest = squared > most ? widen(vertices[k]) : farthest;
        most = greater(squared, most);
    }
    return farthest;
}

static point long_direction(const spatial_index *index, size_t shape) {
    size_t count;
    const vertex *vertices = vertices_of(index, shape, &count);
    const point a = farthest_vertex(vertices, count, widen(vertices[0]));
    const point b = farthest_vertex(vertices, count, a);
    return same_point(a, b) ? (point){1, 0} : direction(a, b);
}

static box turned_bounds(const spatial_index *index, run shapes, const frame *node) {
    box bounds = EMPTY_BOX;
    for (size_t i = 0; i < shapes.count; i++) {
        size_t count;
        const vertex *vertices = vertices_of(index, shapes.shapes[i], &count);
        for (size_t k = 0; k < count; k++) {
            const point p = from_to(node->origin, widen(vertices[k])), axis = node->axis;
            bounds =
                box_with(bounds, (point){p.x * axis.x + p.y * axis.y, p.y * axis.x - p.x * axis.y});
        }
    }
    return bounds;
}

/* Upright boxes that overlap heavily mean slanted slivers. Try a frame along one of them. */
static void try_turning(const spatial_index *index, run shapes, size_t child_size, box bounds,
                        frame *node) {
    const double upright = total_area(node);
    if (!(upright > 2.5 * area_of(bounds)) || largest_coordinate(bounds) >= TREE_LIMIT)
        return;
    frame turned = *node;
    turned.axis = long_direction(index, shapes.shapes[shapes.count / 2]);
    for (size_t k = 0; k < node->count; k++)
        turned.children[k] = turned_bounds(index, child_run(shapes, k, child_size), &turned);
    if (total_area(&turned) < 0.7 * upright)
        *node = turned;
}

/* A conversion truncates, which moves by less than 1; the other unit is the allowance. */
static int16_t below(double value) { return (int16_t)((int)value - 2); }
static int16_t above(double value) { return (int16_t)((int)value + 2); }

static tree_node quantize_frame(const frame *node) {
    point reach = {0, 0};
    for (size_t k = 0; k < node->count; k++) {
        const box child = node->children[k];
        reach.x = greater(reach.x, greater(-child.min.x, child.max.x));
        reach.y = greater(reach.y, greater(-child.min.y, child.max.y));
    }
    const double finest = greater((reach.x + reach.y) * 0x1p-24, BOX_SPAN / TREE_LIMIT);
    const point scale = {BOX_SPAN / greater(reach.x, finest), BOX_SPAN / greater(reach.y, finest)};
    tree_node out = {.origin = {node->origin.x, node->origin.y},
                     .straight = {node->axis.x * scale.x, node->axis.x * scale.y},
                     .crossed = {node->axis.y * scale.x, -node->axis.y * scale.y},
                     .scale = {scale.x, scale.y}};
    for (size_t k = 0; k < FAN_OUT; k++) {
        out.low[0][k] = out.low[1][k] = INT16_MAX;
        out.high[0][k] = out.high[1][k] = INT16_MIN;
    }
    for (size_t k = 0; k < node->count; k++) {
        out.low[0][k] = below(node->children[k].min.x * scale.x);
        out.low[1][k] = below(node->children[k].min.y * scale.y);
        out.high[0][k] = above(node->children[k].max.x * scale.x);
        out.high[1][k] = above(node->children[k].max.y * scale.y);
    }
    return out;
}

/* Builds a node and all below it, and gives its upright box. */
static box build_node(const builder *state, int level, size_t number, run shapes,
                      size_t child_size) {
    frame node = {.axis = {1, 0}, .count = (shapes.count + child_size - 1) / child_size};
    box bounds = EMPTY_BOX;
    for (size_t k = 0; k < node.count; k++) {
        node.children[k] = child_size == 1
                               ? state->boxes[shapes.shapes[k]]
                               : build_node(state, level + 1, number * FAN_OUT + k,
                                            child_run(shapes, k, child_size), child_size / FAN_OUT);
        bounds = box_union(bounds, node.children[k]);
    }
    node.origin = node.count ? middle_of(bounds) : (point){0, 0};
    for (size_t k = 0; k < node.count; k++)
        node.children[k] = (box){from_to(node.origin, node.children[k].min),
                                 from_to(node.origin, node.children[k].max)};
    try_turning(state->index, shapes, child_size, bounds, &node);
    state->index->levels[level][number] = quantize_frame(&node);
    return bounds;
}

/* Sets the depth, and gives the number of shapes under each child of the root, or 0 on failure. */
static size_t allocate_levels(spatial_index *index, size_t listed) {
    size_t widths[MAX_DEPTH], total = 0, child_size = 1;
    for (size_t width = listed ? listed : 1;; child_size *= FAN_OUT) {
        total += widths[index->depth++] = width = (width + FAN_OUT - 1) / FAN_OUT;
        if (width == 1)
            break;
    }
    index->node_memory = bhi_new_array(total + 1, sizeof(tree_node), &index->bytes);
    if (!index->node_memory)
        return 0;
    tree_node *next = first_line(index->node_memory);
    for (int level = 0; level < index->depth; level++) {
        index->levels[level] = next;
        next += widths[index->depth - 1 - level];
    }
    return child_size;
}

bool build_tree(spatial_index *index, size_t listed) {
    box *boxes = bhi_new_array(index->count, sizeof *boxes, NULL);
    for (size_t shape = 0; boxes && shape < index->count; shape++) {
        size_t count;
        const vertex *vertices = vertices_of(index, shape, &count);
        box bounds = EMPTY_BOX;
        for (size_t k = 0; k < count; k++)
            bounds = box_with(bounds, tree_point(vertices[k]));
        boxes[shape] = bounds;
    }
    const size_t child_size =
        boxes && bhi_partition(boxes, index->order, listed) ? allocate_levels(index, listed) : 0;
    if (child_size)
        build_node(&(builder){index, boxes}, 0, 0, (run){index->order, listed}, child_size);
    free(boxes);
    return child_size != 0;
}
