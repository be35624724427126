/* The frames of a top-down shooter: two teams that move, walls, bullets, crowding and picking.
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
static const float ARENA = 200, SOLDIER_RADIUS = 0.5F, RANGE = 400;

/* Row i of each column is body i. The walls come first. */
typedef struct game {
    bh_scene_f32 *scene;
    bh_options options;
    float x[BODIES], y[BODIES], cos[BODIES], sin[BODIES];
    uint64_t team[BODIES];
    uint64_t digest; /* Of all that the searches have answered. */
    size_t faults;
} game;

static bh_error error;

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

static bh_poses_f32 poses_of(const game *g) {
    return (bh_poses_f32){BODIES, .cos.data = g->cos, .sin.data = g->sin, .x.data = g->x,
                          .y.data = g->y};
}

static float random_below(uint32_t *seed, float limit) {
    *seed = *seed * 1664525 + 1013904223;
    return limit * (float)(*seed >> 8) / (1 << 24);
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
    bh_polygons_f32 *shapes;
    require(bh_polygons_create_f32(&outlines, &shapes, &g->options, &error));
    require(bh_scene_create_f32(shapes, BODIES, &g->scene, &g->options, &error));

    static int32_t shape[BODIES];
    uint32_t seed = 1;
    for (int i = 0; i < BODIES; i++) {
        const bool is_wall = i < WALLS;
        const float heading = random_below(&seed, 6.28F);
        shape[i] = is_wall ? WALL_SHAPE : SOLDIER_SHAPE;
        g->team[i] = is_wall ? WALL_LAYER : i % 2 ? RED_LAYER : BLUE_LAYER;
        g->x[i] = is_wall ? ARENA * (float)(i == 1) : 10 + random_below(&seed, ARENA - 20);
        g->y[i] = is_wall ? ARENA * (float)(i == 0) : 10 + random_below(&seed, ARENA - 20);
        g->cos[i] = is_wall ? (float)(i % 2 == 0) : cosf(heading);
        g->sin[i] = is_wall ? (float)(i % 2 == 1) : sinf(heading);
    }
    const bh_poses_f32 poses = poses_of(g);
    const bh_shapes_f32 bodies = {.polygons = shapes,
                                  .rows = &(bh_indices){.count = BODIES, .i32 = shape},
                                  .poses = &poses,
                                  .layers.data = g->team};
    require(bh_scene_add_f32(g->scene, &bodies, NULL, &g->options, &error));
    bh_polygons_destroy_f32(shapes);
}

/* ---- A frame ---- */

static void note(game *g, const void *answers, size_t bytes) {
    for (size_t k = 0; k < bytes; k++)
        g->digest = g->digest * 1099511628211 + ((const unsigned char *)answers)[k];
}

static void walk(game *g) {
    for (int i = WALLS; i < BODIES; i++) {
        g->x[i] += 0.25F * g->cos[i];
        g->y[i] += 0.25F * g->sin[i];
    }
    const bh_poses_f32 poses = poses_of(g);
    require(bh_scene_move_f32(g->scene, NULL, &poses, &g->options, &error));
}

/* Each soldier fires straight ahead, through its own team. So it must hit an enemy or a wall. */
static void fire(game *g) {
    static float end_x[SOLDIERS], end_y[SOLDIERS], fraction[SOLDIERS];
    static uint64_t mask[SOLDIERS];
    static int64_t struck[SOLDIERS];
    for (int shot = 0, i = WALLS; shot < SOLDIERS; shot++, i++) {
        end_x[shot] = g->x[i] + RANGE * g->cos[i];
        end_y[shot] = g->y[i] + RANGE * g->sin[i];
        mask[shot] = ~g->team[i];
    }
    const bh_casts_f32 shots = {SOLDIERS,
                                .x.data = g->x + WALLS,
                                .y.data = g->y + WALLS,
                                .end_x.data = end_x,
                                .end_y.data = end_y,
                                .filter = &(bh_filter){.mask.data = mask}};
    const bh_best_hits_f32 first = {.shape = struck,
                                    .impacts = &(bh_impacts_f32){.fraction = fraction}};
    require(bh_cast_first_f32(bh_scene_index_f32(g->scene), &shots, &first, &g->options, &error));
    for (int shot = 0; shot < SOLDIERS; shot++)
        g->faults += struck[shot] < 0 || g->team[struck[shot]] == g->team[WALLS + shot];
    note(g, fraction, sizeof fraction);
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
    const bh_filter soldiers = {.mask = {&(uint64_t){RED_LAYER | BLUE_LAYER}, BH_REPEAT}};
    require(
        bh_overlap_self_f32(bh_scene_index_f32(g->scene), &soldiers, &pairs, &g->options, &error));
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
        walk(g);
        fire(g);
        pick(g, WALLS + frame);
        jostle(g);
    }
    printf("with threads = %d: %zu faults, %zu allocations in %d frames, digest %016llx\n", threads,
           g->faults, allocations - before, FRAMES, (unsigned long long)g->digest);
    g->faults += allocations - before;
    bh_scene_destroy_f32(g->scene);
}

int main(void) {
    static game alone, shared;
    play(&alone, 1);
    play(&shared, 3);
    return alone.faults + shared.faults == 0 && alone.digest == shared.digest ? EXIT_SUCCESS
                                                                              : EXIT_FAILURE;
}
