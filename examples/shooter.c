/* The frames of a top-down shooter: walls, two teams that steer, shoot and fall, crowding and
 * picking.
 *
 * All memory comes from the game's own allocator, and all tasks run on its own scheduler. A frame
 * allocates nothing, and gives the same bits with any number of threads. */
#include <bulkhit.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WALLS = 4, SOLDIERS = 6000, BODIES = WALLS + SOLDIERS, MOST_PAIRS = 4 * BODIES, FRAMES = 8 };
enum { WALL_SHAPE, SOLDIER_SHAPE, SHAPES };
enum { WALL_LAYER = 1, RED_LAYER = 2, BLUE_LAYER = 4 };
static const float ARENA = 200, SOLDIER_RADIUS = 0.5F, SIGHT = 1, RANGE = 400, DEADLY_RANGE = 1;

/* Row i of each column is body i. The walls come first. */
typedef struct game {
    bh_polygons_f32 *shapes;
    bh_scene_f32 *scene;
    bh_options options;
    float x[BODIES], y[BODIES], cos[BODIES], sin[BODIES];
    uint64_t team[BODIES];
    uint32_t seed;
    uint64_t digest; /* Of all that the searches have answered. */
    size_t faults;
} game;

static bh_error error;

/* The numbers of all the soldiers. Only these bodies move, so no time goes on the walls. */
static int32_t soldier_numbers[SOLDIERS];
static const bh_indices soldiers = {SOLDIERS, .i32 = soldier_numbers};

static void require(bh_status status) {
    if (status != BH_OK) {
        fprintf(stderr, "shooter: %s\n", status < 0 ? error.message : "a list is full");
        exit(EXIT_FAILURE);
    }
}

/* ---- What the engine provides ---- */

static size_t allocations;

static void *allocate(void *context, size_t size) {
    (void)context;
    allocations++;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

/* An engine would hand these to its workers. They never wait for each other, so any order will do.
 */
static void parallel_for(void *context, int count, bh_task *task, void *job) {
    (void)context;
    while (count-- > 0)
        task(job, count);
}

static char scratch[1 << 20];
static const bh_allocator allocator = {.allocate = allocate, .release = release};
static const bh_scheduler scheduler = {
    .parallel_for = parallel_for, .scratch = scratch, .scratch_bytes = sizeof scratch};

/* ---- The level ---- */

static bh_poses_f32 poses_of(const game *g, const bh_indices *bodies) {
    return (bh_poses_f32){BODIES,         .cos.data = g->cos, .sin.data = g->sin,
                          .x.data = g->x, .y.data = g->y,     .rows = bodies};
}

static float random_below(game *g, float limit) {
    g->seed = g->seed * 1664525 + 1013904223;
    return limit * (float)(g->seed >> 8) / (1 << 24);
}

/* Adds the listed rows as bodies of one shape. They get the lowest free numbers, so the list must
 * be of those. */
static void add_bodies(game *g, int32_t shape, const bh_indices *rows) {
    static uint64_t layers[BODIES];
    static int64_t numbers[BODIES];
    for (size_t k = 0; k < rows->count; k++)
        layers[k] = g->team[rows->i32[k]];
    const bh_poses_f32 poses = poses_of(g, rows);
    const bh_shapes_f32 bodies = {.polygons = g->shapes,
                                  .rows = &(bh_indices){1, .i32 = &shape},
                                  .repeat = true,
                                  .poses = &poses,
                                  .layers.data = layers};
    require(bh_scene_add_f32(g->scene, &bodies, numbers, &g->options, &error));
    for (size_t k = 0; k < rows->count; k++)
        g->faults += numbers[k] != rows->i32[k];
}

static void spawn_soldiers(game *g, const bh_indices *rows) {
    for (size_t k = 0; k < rows->count; k++) {
        const int32_t i = rows->i32[k];
        const float heading = random_below(g, 6.28F);
        g->team[i] = i % 2 ? RED_LAYER : BLUE_LAYER;
        g->x[i] = 10 + random_below(g, ARENA - 20);
        g->y[i] = 10 + random_below(g, ARENA - 20);
        g->cos[i] = cosf(heading);
        g->sin[i] = sinf(heading);
    }
    add_bodies(g, SOLDIER_SHAPE, rows);
}

/* A wall is a segment along one side of the arena, and a soldier is a disc. */
static void begin_game(game *g, int threads) {
    g->options = (bh_options){.threads = threads, .allocator = &allocator, .scheduler = &scheduler};
    const bh_outlines_f32 outlines = {
        .vertex_count = 3,
        .x.data = (const float[]){-1, ARENA + 1, 0},
        .y.data = (const float[]){0, 0, 0},
        .ring_offsets = &(bh_indices){.count = SHAPES + 1, .i32 = (const int32_t[]){0, 2, 3}},
        .radius.data = (const float[]){0, SOLDIER_RADIUS}};
    require(bh_polygons_create_f32(&outlines, &g->shapes, &g->options, &error));
    require(bh_scene_create_f32(g->shapes, BODIES, &g->scene, &g->options, &error));

    for (int i = 0; i < WALLS; i++) {
        g->team[i] = WALL_LAYER;
        g->x[i] = ARENA * (float)(i == 1);
        g->y[i] = ARENA * (float)(i == 0);
        g->cos[i] = (float)(i % 2 == 0);
        g->sin[i] = (float)(i % 2 == 1);
    }
    add_bodies(g, WALL_SHAPE, &(bh_indices){WALLS, .i32 = (const int32_t[]){0, 1, 2, 3}});
    for (int k = 0; k < SOLDIERS; k++)
        soldier_numbers[k] = WALLS + k;
    spawn_soldiers(g, &soldiers);
}

/* ---- A frame ---- */

static void note(game *g, const void *answers, size_t bytes) {
    for (size_t k = 0; k < bytes; k++)
        g->digest = g->digest * 1099511628211 + ((const unsigned char *)answers)[k];
}

/* What is first straight ahead of each soldier, or -1, and at what share of the distance. */
typedef struct sighting {
    int64_t body[SOLDIERS];
    float fraction[SOLDIERS];
} sighting;

static const sighting *look_ahead(game *g, float distance, const bh_filter *filter) {
    static float end_x[SOLDIERS], end_y[SOLDIERS];
    static sighting seen;
    for (int k = 0, i = WALLS; k < SOLDIERS; k++, i++) {
        end_x[k] = g->x[i] + distance * g->cos[i];
        end_y[k] = g->y[i] + distance * g->sin[i];
    }
    const bh_casts_f32 rays = {SOLDIERS,
                               .x.data = g->x + WALLS,
                               .y.data = g->y + WALLS,
                               .end_x.data = end_x,
                               .end_y.data = end_y,
                               .filter = filter};
    const bh_best_hits_f32 first = {.shape = seen.body,
                                    .impacts = &(bh_impacts_f32){.fraction = seen.fraction}};
    require(bh_cast_first_f32(bh_scene_index_f32(g->scene), &rays, &first, &g->options, &error));
    note(g, &seen, sizeof seen);
    return &seen;
}

/* A soldier turns back if anything is in its way. The ray starts inside the soldier, and so must
 * ignore it. */
static void steer(game *g) {
    const sighting *obstacle = look_ahead(g, SIGHT, &(bh_filter){.ignore = &soldiers});
    for (int k = 0, i = WALLS; k < SOLDIERS; k++, i++) {
        g->faults += obstacle->body[k] == i;
        if (obstacle->body[k] >= 0) {
            g->cos[i] = -g->cos[i];
            g->sin[i] = -g->sin[i];
        }
    }
}

static void walk(game *g) {
    for (int i = WALLS; i < BODIES; i++) {
        g->x[i] += 0.25F * g->cos[i];
        g->y[i] += 0.25F * g->sin[i];
    }
    const bh_poses_f32 poses = poses_of(g, &soldiers);
    require(bh_scene_move_f32(g->scene, &soldiers, &poses, &g->options, &error));
}

/* Each soldier fires straight ahead, through its own team. So it must hit an enemy or a wall. */
static const sighting *fire(game *g) {
    static uint64_t mask[SOLDIERS];
    for (int k = 0; k < SOLDIERS; k++)
        mask[k] = ~g->team[WALLS + k];
    const sighting *struck = look_ahead(g, RANGE, &(bh_filter){.mask.data = mask});
    for (int k = 0; k < SOLDIERS; k++)
        g->faults += struck->body[k] < 0 || g->team[struck->body[k]] == g->team[WALLS + k];
    return struck;
}

/* A soldier that is struck from close by leaves the scene, and a new one takes its number. */
static void replace_fallen(game *g, const sighting *struck) {
    bool has_fallen[BODIES] = {false};
    for (int k = 0; k < SOLDIERS; k++)
        if (struck->fraction[k] * RANGE < DEADLY_RANGE)
            has_fallen[struck->body[k]] = true;

    static int32_t numbers[SOLDIERS];
    bh_indices fallen = {.i32 = numbers};
    for (int i = WALLS; i < BODIES; i++)
        if (has_fallen[i])
            numbers[fallen.count++] = i;
    g->faults += fallen.count == 0;
    require(bh_scene_remove_f32(g->scene, &fallen, &g->options, &error));
    spawn_soldiers(g, &fallen);
}

/* The mouse is over one soldier, and may pick only that one's team. */
static void pick(game *g, int soldier) {
    const bh_points_f32 mouse = {1, .x.data = &g->x[soldier], .y.data = &g->y[soldier],
                                 .filter = &(bh_filter){.mask.data = &g->team[soldier]}};
    int64_t picked;
    require(bh_locate_f32(bh_scene_index_f32(g->scene), &mouse,
                          &(bh_locations_f32){.shape = &picked}, &g->options, &error));
    g->faults += picked < 0 || g->team[picked] != g->team[soldier];
}

/* Soldiers that overlap push each other apart, each by half of the depth. */
static void jostle(game *g) {
    static int64_t a[MOST_PAIRS], b[MOST_PAIRS];
    static float depth[MOST_PAIRS], normal_x[MOST_PAIRS], normal_y[MOST_PAIRS];
    bh_hit_list_f32 pairs = {
        MOST_PAIRS, .query = a, .shape = b,
        .contacts = {.depth = depth, .normal_x = normal_x, .normal_y = normal_y}};
    const bh_filter no_walls = {.mask = {&(uint64_t){RED_LAYER | BLUE_LAYER}, BH_REPEAT}};
    require(
        bh_overlap_self_f32(bh_scene_index_f32(g->scene), &no_walls, &pairs, &g->options, &error));
    for (size_t k = 0; k < pairs.count; k++) {
        const float apart = hypotf(g->x[a[k]] - g->x[b[k]], g->y[a[k]] - g->y[b[k]]);
        g->faults += !(fabsf(apart + depth[k] - 2 * SOLDIER_RADIUS) < 1e-3F);
    }
    g->faults += pairs.count == 0;
    for (size_t k = 0; k < pairs.count; k++) {
        g->x[a[k]] += depth[k] / 2 * normal_x[k];
        g->y[a[k]] += depth[k] / 2 * normal_y[k];
        g->x[b[k]] -= depth[k] / 2 * normal_x[k];
        g->y[b[k]] -= depth[k] / 2 * normal_y[k];
    }
    note(g, depth, pairs.count * sizeof *depth);
}

static void play(game *g, int threads) {
    begin_game(g, threads);
    const size_t before = allocations;
    for (int frame = 0; frame < FRAMES; frame++) {
        steer(g);
        walk(g);
        replace_fallen(g, fire(g));
        pick(g, WALLS + frame);
        jostle(g);
    }
    printf("with threads = %d: %zu faults, %zu allocations in %d frames, digest %016llx\n", threads,
           g->faults, allocations - before, FRAMES, (unsigned long long)g->digest);
    g->faults += allocations - before;
    bh_scene_destroy_f32(g->scene);
    bh_polygons_destroy_f32(g->shapes);
}

int main(void) {
    static game alone, shared;
    play(&alone, 1);
    play(&shared, 3);
    return alone.faults + shared.faults == 0 && alone.digest == shared.digest ? EXIT_SUCCESS
                                                                              : EXIT_FAILURE;
}
