/* Rounding the boxes of a node's children to integers, as kernels/index/tree.h describes. */
#ifndef SRC_INDEX_FRAMES_H
#define SRC_INDEX_FRAMES_H

#include "kernels/index/tree.h"
#include "scalar/measure.h"
#include "src/platform/compiler.h"

/* The boxes of a node's children, laid out so that the compiler can round them in vectors. */
typedef struct child_boxes {
    double low[2][FAN_OUT], high[2][FAN_OUT];
} child_boxes;

static inline void put_child(child_boxes *children, size_t k, box own) {
    children->low[0][k] = own.min.x;
    children->low[1][k] = own.min.y;
    children->high[0][k] = own.max.x;
    children->high[1][k] = own.max.y;
}

static inline box child_at(const child_boxes *children, size_t k) {
    return (box){{children->low[0][k], children->low[1][k]},
                 {children->high[0][k], children->high[1][k]}};
}

static inline void clear_children_from(child_boxes *children, size_t first) {
    for (size_t k = first; k < FAN_OUT; k++)
        put_child(children, k, EMPTY_BOX);
}

/* Truncation moves a value by less than one unit. The second unit allows for the roundings that
 * kernels/index/tree.h counts. The infinite sides of an empty box become the limits of int16_t. */
static inline int16_t unit_below(double value) {
    return (int16_t)((int)lesser(value, INT16_MAX + 2) - 2);
}

static inline int16_t unit_above(double value) {
    return (int16_t)((int)greater(value, INT16_MIN - 2) + 2);
}

/* Fills in a node whose frame is at `origin`, with u along the unit vector `axis`. The boxes are
 * given along that frame's axes, and have `shift` at its origin. `bounds` holds them. */
static inline void write_node(tree_node *node, point origin, point axis,
                              const child_boxes *children, box bounds, point shift) {
    const point extent = {greater(greater(shift.x - bounds.min.x, bounds.max.x - shift.x), 0),
                          greater(greater(shift.y - bounds.min.y, bounds.max.y - shift.y), 0)};
    /* Neither axis is scaled so far that its roundings could approach a unit, or overflow. */
    const double finest = greater((extent.x + extent.y) * 0x1p-24, BOX_SPAN / TREE_LIMIT);
    const double scale[2] = {BOX_SPAN / greater(extent.x, finest),
                             BOX_SPAN / greater(extent.y, finest)};
    const double zero[2] = {shift.x, shift.y};
    for (size_t along = 0; along < 2; along++) {
        UNROLL(1) /* A loop that is unrolled first is not vectorised. */
        for (size_t k = 0; k < FAN_OUT; k++) {
            node->low[along][k] =
                unit_below((children->low[along][k] - zero[along]) * scale[along]);
            node->high[along][k] =
                unit_above((children->high[along][k] - zero[along]) * scale[along]);
        }
    }
    node->origin[0] = origin.x;
    node->origin[1] = origin.y;
    node->diagonal[0] = axis.x * scale[0];
    node->diagonal[1] = axis.x * scale[1];
    node->off_diagonal[0] = axis.y * scale[0];
    node->off_diagonal[1] = -axis.y * scale[1];
    node->scale[0] = scale[0];
    node->scale[1] = scale[1];
}

/* Changes one child of an upright node. The new box must lie within the bounds that the node was
 * written for. */
static inline void rewrite_child(tree_node *node, size_t k, box own) {
    node->low[0][k] = unit_below((own.min.x - node->origin[0]) * node->scale[0]);
    node->low[1][k] = unit_below((own.min.y - node->origin[1]) * node->scale[1]);
    node->high[0][k] = unit_above((own.max.x - node->origin[0]) * node->scale[0]);
    node->high[1][k] = unit_above((own.max.y - node->origin[1]) * node->scale[1]);
}

static inline point origin_for(box bounds) {
    return is_empty_box(bounds) ? (point){0, 0} : middle_of(bounds);
}

/* The same, for boxes in world space. */
static inline void write_upright_node(tree_node *node, const child_boxes *children, box bounds) {
    write_node(node, origin_for(bounds), (point){1, 0}, children, bounds, origin_for(bounds));
}

#endif
