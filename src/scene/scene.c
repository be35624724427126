#include "src/scene/scene.h"

#include "kernels/bits.h"

bh_status create_scene(const call *current, const polygon_set *set, size_t capacity,
                       scene **created) {
    arena first = make_arena(current->memory);
    scene *world = bhi_new_array(&first, 1, sizeof *world);
    if (!world)
        return OUT_OF_MEMORY(current->error);
    arena *memory = &world->index.memory;
    *memory = first;

    shape_store *shapes = &world->index.shapes;
    *shapes = (shape_store){.count = capacity, .kind = POLYGON_STORE, .set = share_polygons(set)};
    shapes->bodies = bhi_new_aligned_array(memory, capacity, sizeof *shapes->bodies);
    shapes->layers = bhi_new_array(memory, capacity, sizeof *shapes->layers);
    world->bounds = bhi_new_unset_array(memory, set->count, sizeof *world->bounds);
    world->taken = bhi_new_array(memory, MASK_BYTES(capacity), 1);
    const size_t most_containers = set->has_containers ? capacity : 0;
    if (most_containers > 0)
        world->container_slot = bhi_new_array(memory, capacity, sizeof *world->container_slot);
    if (!start_moving_tree(&world->tree, &world->index.tree, shapes->layers, capacity,
                           most_containers, memory)) {
        destroy_index(&world->index);
        return OUT_OF_MEMORY(current->error);
    }
    shapes->shape_in_slot = world->tree.body_in_slot;
    shapes->containers = (slot_run){world->tree.slot_count, world->tree.slot_count};
    world->index.tree.extent.radius_error = world->index.tree.extent.path_error = POSE_ROUNDING;
    for (size_t shape = 0; shape < set->count; shape++)
        world->bounds[shape] = bound_shape(&set->polygons[shape], radius_of(set, shape));
    *created = world;
    return BH_OK;
}

/* ---- Checking the rows of a change ---- */

static inline bool has_body(const scene *world, int64_t number) {
    return in_range(number, world->index.shapes.count) && bit_at(world->taken, (size_t)number);
}

static bh_status check_numbers(const scene *world, const index_column *bodies, bh_error *error) {
    for (size_t row = 0; row < bodies->count; row++) {
        const int64_t number = index_at(bodies, row, 0);
        if (!has_body(world, number))
            return FAIL(error, BH_ERROR_RANGE, "bodies: row %zu is %lld, but there is no such body",
                        row, (long long)number);
    }
    return BH_OK;
}

/* A row that is out of range gives NaN. Only a caller that changes its list meanwhile gets that. */
ALWAYS_INLINE pose read_pose(const view *poses, size_t position) {
    const size_t row = row_of(poses, position);
    if (row >= poses->count)
        return (pose){REAL_NAN, REAL_NAN, REAL_NAN, REAL_NAN};
    return pose_in_row(poses, row);
}

/* `skips_free_numbers` skips the rows whose own numbers have no body. On success, the scene's
 * probes allow for these poses from now on. */
static bh_status admit_poses(scene *world, const view *given, size_t count, bool skips_free_numbers,
                             bh_error *error) {
    TRY(check_rows(given, error));
    const view poses = *given;
    double worst = 0;
    for (size_t row = 0; row < count; row++) {
        const pose at = read_pose(&poses, row);
        if (LIKELY(unit_error(at) <= BH_POSE_TOLERANCE))
            worst = greater(unit_error(at), worst);
        else if (is_finite_pose(at) && (!skips_free_numbers || has_body(world, (int64_t)row)))
            return FAIL_AT(
                error, BH_ERROR_SHAPE, row, -1,
                "pose %zu is not a rotation: (cos, sin) is (%g, %g), but must be a unit vector",
                row, (double)at.cos, (double)at.sin);
    }
    tree_extent *extent = &world->index.tree.extent;
    extent->radius_error = greater(pose_error(worst), extent->radius_error);
    return BH_OK;
}

/* ---- Applying a change ---- */

/* If a call moves a quarter of the bodies or more, most cells must be refitted anyway, and patching
 * single boxes would be wasted. */
enum { PATCHED_SHARE = 4 };

/* The bodies that have changed, and whose boxes the tree has yet to get. */
typedef struct change {
    scene *world;
    const kernels *backend;
    bool tries_patches;
    uint32_t numbers[BOXES_AT_ONCE];
    body_rows rows;
} change;

static void begin_change(change *pending, const call *current, scene *world, bool tries_patches) {
    pending->world = world;
    pending->backend = current->backend;
    pending->tries_patches = tries_patches;
    pending->rows.count = 0;
    pending->rows.pose_error = world->index.tree.extent.radius_error;
}

static void send_boxes(change *pending) {
    moving_tree *tree = &pending->world->tree;
    body_rows *rows = &pending->rows;
    const size_t count = rows->count;
    for (size_t i = count; i % GROUP != 0; i++) {
        rows->bodies[i] = rows->bodies[0];
        rows->shapes[i] = rows->shapes[0];
    }
    pending->backend->bound_bodies(rows);
    for (size_t i = 0; i < count; i++) {
        const real_box own = {{rows->min_x[i], rows->min_y[i]}, {rows->max_x[i], rows->max_y[i]}};
        if (!pending->tries_patches || !patch_body_box(tree, pending->numbers[i], own))
            set_body_box(tree, pending->numbers[i], own);
    }
    rows->count = 0;
}

/* Notes that a body has a new pose, or new layers. With no layers, it takes no part. Its pose is
 * read only in send_boxes, so a body that is noted twice may get its last box twice. */
ALWAYS_INLINE void note_body(change *pending, uint32_t number) {
    const scene *world = pending->world;
    const shape_store *shapes = &world->index.shapes;
    const placed_polygon *body = &shapes->bodies[number];
    const size_t row = pending->rows.count++;
    prefetch_body(&world->tree, number);
    pending->numbers[row] = number;
    pending->rows.bodies[row] = body;
    pending->rows.shapes[row] = shapes->layers[number] == 0
                                    ? &no_bounds
                                    : &world->bounds[body->polygon - shapes->set->polygons];
    if (row + 1 == BOXES_AT_ONCE)
        send_boxes(pending);
}

static void put_container(scene *world, uint32_t slot, uint32_t number) {
    world->index.shapes.shape_in_slot[slot] = number;
    world->container_slot[number] = slot;
}

/* A container has a slot while it is in some layer. If its pose is not finite, it just misses. */
static void update_container(scene *world, uint32_t number, uint64_t new_layers) {
    shape_store *shapes = &world->index.shapes;
    if (new_layers && !shapes->layers[number])
        put_container(world, shapes->containers.end++, number);
    else if (!new_layers && shapes->layers[number])
        put_container(world, world->container_slot[number],
                      shapes->shape_in_slot[--shapes->containers.end]);
}

static void change_layers(change *pending, uint32_t number, uint64_t layers) {
    shape_store *shapes = &pending->world->index.shapes;
    if (shape_is_container(shapes, number))
        update_container(pending->world, number, layers);
    shapes->layers[number] = layers;
    note_new_layers(&pending->world->tree, number);
    note_body(pending, number);
}

static bh_status end_change(change *pending) {
    send_boxes(pending);
    settle_tree(&pending->world->tree);
    return BH_OK;
}

/* The scene is not full. */
static uint32_t take_free_number(scene *world) {
    size_t first = world->first_free / 64 * 64;
    while (word_at(world->taken, first, first + 64) == UINT64_MAX)
        first += 64;
    const size_t number = first + lowest_bit(~word_at(world->taken, first, first + 64));
    put_bit(world->taken, number, true);
    world->first_free = number + 1;
    world->body_count++;
    return (uint32_t)number;
}

bh_status add_bodies(scene *world, const batch *bodies, int64_t *numbers) {
    bh_error *error = bodies->call->error;
    const shape_view *given = &bodies->shapes;
    shape_store *shapes = &world->index.shapes;
    if (bodies->count > shapes->count - world->body_count)
        return FAIL(
            error, BH_ERROR_LIMIT,
            "the scene is full: it has %zu bodies and room for %zu, so it cannot take %zu more",
            world->body_count, shapes->count, bodies->count);
    TRY(check_rows(&given->rows, error));
    if (given->posed)
        TRY(admit_poses(world, &given->poses, bodies->count, false, error));

    change pending;
    begin_change(&pending, bodies->call, world, false);
    double *largest = &world->index.tree.extent.largest_shape;
    for (size_t row = 0; row < bodies->count; row++) {
        /* The rows were checked, but the caller might change them meanwhile. */
        const size_t shape = at_most(row_of(&given->rows, row), shapes->set->count - 1);
        const uint32_t number = take_free_number(world);
        shapes->bodies[number] =
            (placed_polygon){given->posed ? read_pose(&given->poses, row) : IDENTITY_POSE,
                             &shapes->set->polygons[shape], radius_of(shapes->set, shape)};
        *largest = greater(world->bounds[shape].size, *largest);
        change_layers(&pending, number, layers_at(given->layers, row));
        put_index(numbers, row, number);
    }
    return end_change(&pending);
}

bh_status move_bodies(const call *current, scene *world, const index_column *bodies,
                      const view *poses, size_t count) {
    bh_error *error = current->error;
    if (bodies)
        TRY(check_numbers(world, bodies, error));
    else if (count > world->index.shapes.count)
        return FAIL(error, BH_ERROR_RANGE,
                    "there are %zu poses, but the scene has room for only %zu bodies", count,
                    world->index.shapes.count);
    TRY(admit_poses(world, poses, count, !bodies, error));

    const view own = *poses; /* Otherwise the compiler reloads the view after every store. */
    change pending;
    begin_change(&pending, current, world, count < world->tree.body_count / PATCHED_SHARE);
    for (size_t row = 0; row < count; row++) {
        const int64_t number = bodies ? index_at(bodies, row, 0) : (int64_t)row;
        if (!has_body(world, number))
            continue;
        world->index.shapes.bodies[number].at = read_pose(&own, row);
        note_body(&pending, (uint32_t)number);
    }
    return end_change(&pending);
}

bh_status set_body_layers(const call *current, scene *world, const index_column *bodies,
                          bh_layers layers) {
    TRY(check_numbers(world, bodies, current->error));
    change pending;
    begin_change(&pending, current, world, false);
    for (size_t row = 0; row < bodies->count; row++) {
        const int64_t number = index_at(bodies, row, 0);
        if (has_body(world, number))
            change_layers(&pending, (uint32_t)number, layers_at(layers, row));
    }
    return end_change(&pending);
}

bh_status remove_bodies(const call *current, scene *world, const index_column *bodies) {
    TRY(check_numbers(world, bodies, current->error));
    change pending;
    begin_change(&pending, current, world, false);
    for (size_t row = 0; row < bodies->count; row++) {
        const int64_t number = index_at(bodies, row, 0);
        if (!has_body(world, number))
            continue;
        change_layers(&pending, (uint32_t)number, 0);
        world->index.shapes.bodies[number].polygon = NULL;
        put_bit(world->taken, (size_t)number, false);
        world->first_free = at_most(world->first_free, (size_t)number);
        world->body_count--;
    }
    return end_change(&pending);
}
