/* Building the tree. The leaves are sorted so that every node covers a run of leaf slots. Then each
 * node gets a frame, and its children's boxes in that frame. */
#include "src/index/tree.h"

#include "src/index/frames.h"
#include "src/shapes/partition.h"

/* The leaves in some successive slots. */
typedef struct run {
    const uint32_t *leaves;
    size_t count;
} run;

static run child_run(run parent, size_t child, size_t child_size) {
    return (run){parent.leaves + child * child_size,
                 at_most(child_size, parent.count - child * child_size)};
}

static double total_area(const child_boxes *children, size_t count) {
    double total = 0;
    for (size_t k = 0; k < count; k++)
        total += area_of(child_at(children, k));
    return total;
}

enum { FITTED_VERTICES = 16, AXIS_SAMPLE = 4 };

/* A triangle's longest edge is quicker to find than its principal axis. */
static oriented_box fit_triangle(const vertex corners[3]) {
    point steps[3];
    double squares[3];
    for (size_t k = 0; k < 3; k++) {
        steps[k] = from_to(widen(corners[k]), widen(corners[(k + 1) % 3]));
        squares[k] = steps[k].x * steps[k].x + steps[k].y * steps[k].y;
    }
    const size_t of_two = squares[1] > squares[0],
                 longest = squares[2] > squares[of_two] ? 2 : of_two;
    const point origin = clamp_to(LARGEST_DOMAIN, widen(corners[longest]));
    if (!(squares[longest] > DBL_MIN && squares[longest] < TREE_LIMIT))
        return (oriented_box){origin, {1, 0}, {{0, 0}, {0, 0}}};
    const double length = sqrt(squares[longest]);
    const point axis = {steps[longest].x / length, steps[longest].y / length};
    const double height = along_and_across(axis, steps[(longest + 1) % 3]).y;
    return (oriented_box){origin, axis, {{0, lesser(height, 0)}, {length, greater(height, 0)}}};
}

/* Gives a leaf's rough oriented box, from a sample of its vertices. */
static oriented_box fit_leaf(const void *context, uint32_t leaf) {
    const leaf_list *list = context;
    if (piece_of(list, leaf))
        return fit_oriented_box(piece_of(list, leaf)->corners, 4);
    size_t count;
    const vertex *vertices = vertices_of(list->shapes, leaf, &count);
    if (list->shapes->kind == MESH_STORE)
        return fit_triangle(vertices);
    const size_t taken = at_most(count, FITTED_VERTICES);
    point sample[FITTED_VERTICES] = {{0, 0}};
    for (size_t k = 0; k < taken; k++) {
        const size_t at = count == taken ? k : (size_t)((uint64_t)k * count / FITTED_VERTICES);
        sample[k] = clamp_to(LARGEST_DOMAIN, widen(vertices[at]));
    }
    return fit_oriented_box(sample, taken);
}

/* Gives the mean direction of a sample of some leaves, in which the longer ones count for more. */
static point mean_direction(const leaf_list *list, run own) {
    point sum = {0, 0};
    for (size_t i = own.count / (2 * AXIS_SAMPLE); i < own.count;
         i += (own.count + AXIS_SAMPLE - 1) / AXIS_SAMPLE) {
        const oriented_box fitted = fit_leaf(list, own.leaves[i]);
        const point doubled = double_angle(fitted.axis), size = size_of(fitted.bounds);
        sum = (point){sum.x + doubled.x * (size.x - size.y), sum.y + doubled.y * (size.x - size.y)};
    }
    return halve_angle(sum);
}

static box rotated_bounds(const leaf_list *list, run own, point origin, point axis) {
    box bounds = EMPTY_BOX;
    for (size_t i = 0; i < own.count; i++) {
        const piece *cut = piece_of(list, own.leaves[i]);
        size_t count = 4;
        const vertex *vertices = cut ? NULL : vertices_of(list->shapes, own.leaves[i], &count);
        box leaf = EMPTY_BOX;
        for (size_t k = 0; k < count; k++) {
            const point p = cut ? cut->corners[k] : widen(vertices[k]);
            leaf = box_with(leaf, along_and_across(axis, from_to(origin, p)));
        }
        bounds = box_union(bounds, box_grown(leaf, growth_of(list, own.leaves[i])));
    }
    return bounds;
}

/* Upright boxes that overlap heavily suggest slanted slivers. This tries a frame along the leaves,
 * and writes the node in that if the boxes get much smaller. If not, it gives false. */
static bool write_rotated_node(tree_node *node, const leaf_list *list, run own, size_t child_size,
                               double upright_area, box bounds) {
    if (!(upright_area > 2.5 * area_of(bounds)) || largest_coordinate(bounds) >= TREE_LIMIT)
        return false;
    const size_t count = (own.count + child_size - 1) / child_size;
    const point origin = origin_for(bounds), axis = mean_direction(list, own);
    child_boxes children;
    box rotated = EMPTY_BOX;
    for (size_t k = 0; k < count; k++) {
        const box child = rotated_bounds(list, child_run(own, k, child_size), origin, axis);
        put_child(&children, k, child);
        rotated = box_union(rotated, child);
    }
    if (!(total_area(&children, count) < 0.7 * upright_area))
        return false;
    clear_children_from(&children, count);
    write_node(node, origin, axis, &children, rotated, (point){0, 0});
    return true;
}

/* The nodes of one level. They depend only on those below, so threads can share them. */
typedef struct level_job {
    box_tree *tree;
    const leaf_list *list;
    int level;
    size_t child_size; /* In leaves. */
    const box *below;  /* The upright box of each node on the level below, if there is one. */
    box *bounds;       /* The same for this level. */
} level_job;

static shape_range range_of_leaf(const leaf_list *list, uint32_t leaf) {
    const uint32_t shape = shape_of(list, leaf), *last = list->shapes->last_duplicate;
    return (shape_range){shape, last ? last[shape] : shape};
}

static void build_node(const level_job *job, size_t number) {
    const leaf_list *list = job->list;
    const size_t child_size = job->child_size;
    const run own = child_run((run){list->leaves, list->count}, number,
                              job->level > 0 ? child_size * FAN_OUT : list->count);
    const size_t count = (own.count + child_size - 1) / child_size;
    child_boxes children;
    box bounds = EMPTY_BOX;
    shape_range range = {NO_SHAPE, 0};
    const bool has_layers = job->tree->layers[0] != NULL;
    uint64_t layers = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t child = number * FAN_OUT + k;
        const shape_range inner = job->below ? job->tree->ranges[job->level + 1][child]
                                             : range_of_leaf(list, own.leaves[k]);
        range.lowest = inner.lowest < range.lowest ? inner.lowest : range.lowest;
        range.highest = inner.highest > range.highest ? inner.highest : range.highest;
        if (has_layers)
            layers |= job->below ? job->tree->layers[job->level + 1][child]
                                 : layers_of(list->shapes, shape_of(list, own.leaves[k]));
        const box child_box = job->below ? job->below[child] : list->boxes[own.leaves[k]];
        put_child(&children, k, child_box);
        bounds = box_union(bounds, child_box);
    }
    clear_children_from(&children, count);
    tree_node *node = &job->tree->levels[job->level][number];
    if (!write_rotated_node(node, list, own, child_size, total_area(&children, count), bounds))
        write_upright_node(node, &children, bounds);
    job->tree->ranges[job->level][number] = range;
    if (has_layers)
        job->tree->layers[job->level][number] = layers;
    job->bounds[number] = bounds;
}

static bool build_nodes(void *job, size_t first, size_t end) {
    for (size_t number = first; number < end; number++)
        build_node(job, number);
    return true;
}

enum { SLAB_SAMPLE = 16, SLAB_GAIN = 8 };

/* Triangles get no slabs, since they are tested about as quickly as a slab is. */
static bool needs_slabs(const leaf_list *list) {
    if (list->shapes->kind != POLYGON_STORE || list->count <= FAN_OUT * FAN_OUT)
        return false;
    size_t slender = 0;
    for (size_t k = 0; k < SLAB_SAMPLE; k++) {
        const uint32_t leaf = list->leaves[(2 * k + 1) * (list->count / (2 * SLAB_SAMPLE))];
        slender += SLAB_GAIN * area_of(fit_leaf(list, leaf).bounds) < area_of(list->boxes[leaf]);
    }
    return 4 * slender >= SLAB_SAMPLE;
}

static bool build_slabs(void *argument, size_t first, size_t end) {
    const level_job *job = argument;
    const leaf_list *list = job->list;
    for (size_t slot = first; slot < end; slot++) {
        const uint32_t *leaf = &list->leaves[slot];
        const point axis = fit_leaf(list, *leaf).axis;
        const box bounds = rotated_bounds(list, (run){leaf, 1}, (point){0, 0}, axis);
        const double largest = largest_coordinate(list->boxes[*leaf]);
        const double error = largest * SLAB_ERROR + DBL_MIN;
        /* A leaf that is clamped is not where its vertices say, and lets every probe pass. */
        job->tree->slabs[slot] =
            largest < TREE_LIMIT
                ? (slab){{-axis.y, axis.x}, bounds.min.y - error, bounds.max.y + error}
                : (slab){{0, 0}, 0, 0};
    }
    return true;
}

/* Sets the tree's depth and levels. False if memory runs out. */
static bool allocate_levels(box_tree *tree, size_t slot_count, bool has_layers, arena *owner) {
    size_t sizes[MAX_DEPTH], total = 0; /* These go from the bottom up. */
    size_t size = slot_count ? slot_count : 1;
    do {
        size = (size + FAN_OUT - 1) / FAN_OUT;
        sizes[tree->depth++] = size;
        total += size;
    } while (size > 1);

    tree_node *next = bhi_new_aligned_array(owner, total, sizeof *next);
    shape_range *ranges = bhi_new_array(owner, total, sizeof *ranges);
    uint64_t *layers = has_layers ? bhi_new_array(owner, total, sizeof *layers) : NULL;
    if (owner->failed)
        return false;
    for (int level = 0; level < tree->depth; level++) {
        tree->levels[level] = next;
        tree->ranges[level] = ranges;
        tree->level_sizes[level] = sizes[tree->depth - 1 - level];
        tree->layers[level] = layers;
        next += tree->level_sizes[level];
        layers = layers ? layers + tree->level_sizes[level] : NULL;
        ranges += tree->level_sizes[level];
    }
    return true;
}

static tree_extent measure_extent(const leaf_list *list) {
    box bounds = EMPTY_BOX;
    double largest = 0, sum = 0;
    for (size_t shape = 0; shape < list->shapes->count; shape++) {
        bounds = box_union(bounds, list->boxes[shape]);
        largest = greater(half_perimeter(list->boxes[shape]), largest);
    }
    for (size_t i = 0; i < list->count; i++)
        sum += half_perimeter(list->boxes[list->leaves[i]]);
    /* The test rounds twice, as it adds a shape's radius and then the margin. The probe's own sum
     * may round the other way. That makes 3u. */
    tree_extent extent = {list->cuts.domain, list->has_outliers,
                          .radius_error = has_round_shapes(list->shapes) ? 2 * REAL_EPSILON : 0};
    measure_leaves(&extent, bounds, TREE_LIMIT, sum, list->count);
    extent.largest_shape = largest_coordinate(bounds) < TREE_LIMIT ? largest : INFINITY;
    return extent;
}

bool build_tree(box_tree *tree, leaf_list *leaves, arena *owner, const scheduler *workers) {
    tree->extent = measure_extent(leaves);
    if (!bhi_partition_shapes(&(shapes_to_partition){leaves->boxes, fit_leaf, leaves},
                              leaves->leaves, leaves->count, FAN_OUT, &owner->source, workers) ||
        !allocate_levels(tree, leaves->count, leaves->shapes->layers != NULL, owner))
        return false;

    _Static_assert((int)MAX_DEPTH <= (int)MAX_ARENA_ARRAYS, "each level takes an array");
    arena scratch = make_arena(&owner->source);
    level_job job = {tree, leaves, tree->depth - 1, .child_size = 1};
    if (needs_slabs(leaves)) {
        tree->slabs = bhi_new_aligned_array(owner, leaves->count, sizeof *tree->slabs);
        if (!tree->slabs)
            return false;
        bhi_run_ranges(workers, leaves->count, LEAVES_PER_TASK, build_slabs, &job);
    }
    for (; job.level >= 0; job.level--, job.child_size *= FAN_OUT, job.below = job.bounds) {
        const size_t nodes = tree->level_sizes[job.level];
        job.bounds = bhi_new_raw_array(&scratch, nodes, sizeof *job.bounds);
        if (!job.bounds)
            break;
        bhi_run_ranges(workers, nodes, LEAVES_PER_TASK / FAN_OUT / job.child_size + 1, build_nodes,
                       &job);
    }
    bhi_release_arena(&scratch);
    return !scratch.failed;
}
