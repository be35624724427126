/* The narrow phase: candidates become tiles, and the kernels test them exactly. The shapes are not
 * copied. A tile points at them where they lie in the store. */
#include "kernels/bits.h"
#include "src/batch/placed.h"
#include "src/index/search.h"

typedef enum target_kind { LEAF_SLOTS, SHAPE_NUMBERS } target_kind;

static inline const polygon *polygon_of(const shape_store *shapes, target_kind targets,
                                        uint32_t target) {
    return targets == LEAF_SLOTS ? polygon_in_slot(shapes, target)
                                 : polygon_of_shape(shapes, target);
}

/* This is for polygons only. */
static inline uint32_t number_of(const shape_store *shapes, target_kind targets, uint32_t target) {
    return targets == LEAF_SLOTS ? shapes->shape_in_slot[target] : target;
}

/* ---- A tile at a time ---- */

enum { CANDIDATE_ROWS = TILE_ROWS / 2, CANDIDATE_BYTES = 6144 };

/* The memory of one tile of candidates. The more columns it needs, the fewer rows it has. */
typedef struct candidate_space {
    union {
        _Alignas(CACHE_LINE) tile_word words[CANDIDATE_BYTES / sizeof(tile_word)];
        struct {
            tile_word words[(MAX_QUERY_COLUMNS + MAX_VALUES) * MAX_CONVERTED_TRIANGLES *
                                sizeof(real) / sizeof(tile_word) +
                            MAX_CONVERTED_TRIANGLES];
            converted_triangles triangles;
        } converted;
    };
    size_t rows;
    union {
        const vertex **triangles;
        const polygon **polygons;
    };
    real *queries[MAX_QUERY_COLUMNS];
    real *placing; /* The columns that poses and radii need, one after another. */
    uint8_t hits[MASK_BYTES(CANDIDATE_ROWS)];
} candidate_space;

/* The poses come first, and the queries as the shapes see them last. */
enum { RADII_COLUMN = POSE_COLUMNS, LOCAL_COLUMNS };

static inline void divide_space(candidate_space *space, const search *within, size_t value_count,
                                tile *pairs) {
    const shape_store *shapes = &within->index->shapes;
    const size_t query_count = within->kind->column_count;
    const size_t placing_count = has_placed_shapes(shapes) ? LOCAL_COLUMNS + query_count : 0;
    const size_t row_size =
        (query_count + value_count + placing_count) * sizeof(real) + sizeof(void *);
    const size_t rows = space->rows = shapes->kind == MESH_STORE && within->kind->needs_polygons
                                          ? MAX_CONVERTED_TRIANGLES
                                          : rows_within(CANDIDATE_BYTES, row_size, CANDIDATE_ROWS);
    space->polygons = (const polygon **)space->words;
    real *next = (real *)(space->polygons + rows);
    for (size_t k = 0; k < MAX_QUERY_COLUMNS; k++)
        pairs->query[k] = space->queries[k] = k < query_count ? next + k * rows : NULL;
    next += query_count * rows;
    for (size_t k = 0; k < value_count; k++, next += rows)
        pairs->values[k] = next;
    space->placing = next;
}

static inline real *placing_column(const candidate_space *space, size_t k) {
    return space->placing + k * space->rows;
}

/* The rows that pad the last group repeat the last candidate. Each shape is loaded here once, so
 * that all the cache misses overlap, and the kernel meets none. */
ALWAYS_INLINE void gather_pairs(const search *within, const visit *candidates, target_kind targets,
                                store_kind kind, candidate_space *space, size_t count) {
    const shape_store shapes = within->index->shapes;
    const real *x = within->columns[X], *y = within->columns[Y];
    real *to_x = space->queries[X], *to_y = space->queries[Y];
    const polygon **polygons = space->polygons;
    const vertex **triangles = space->triangles;
    for (size_t row = 0; row < whole_groups(count); row++) {
        const visit candidate = candidates[at_most(row, count - 1)];
        const uint32_t target = target_of(candidate);
        to_x[row] = x[query_of(candidate)];
        to_y[row] = y[query_of(candidate)];
        if (kind == POLYGON_STORE) {
            polygons[row] = polygon_of(&shapes, targets, target);
            preload(polygons[row]);
        } else {
            triangles[row] = targets == LEAF_SLOTS ? shapes.mesh.triangles[target].corners
                                                   : corners_of(&shapes, target);
            preload(triangles[row]);
        }
    }
    for (size_t k = Y + 1; k < within->kind->column_count; k++) {
        const real *from = within->columns[k];
        real *to = space->queries[k];
        UNROLL(4)
        for (size_t row = 0; row < count; row++)
            to[row] = from[query_of(candidates[row])];
        for (size_t row = count; row % GROUP != 0; row++)
            to[row] = to[count - 1];
    }
}

static bool are_all_the_same(const polygon *const *polygons, size_t count) {
    return memcmp(polygons, polygons + 1, (count - 1) * sizeof(const polygon *)) == 0;
}

ALWAYS_INLINE void stage_candidates(const search *within, const visit *candidates,
                                    target_kind targets, candidate_space *space, tile *pairs) {
    if (within->index->shapes.kind == POLYGON_STORE) {
        gather_pairs(within, candidates, targets, POLYGON_STORE, space, pairs->count);
        pairs->form = POLYGON_POINTERS;
        pairs->polygons = space->polygons;
        /* A container or a welded level often fills a tile alone, and the kernels are quicker on
         * one polygon. */
        if ((has_containers(&within->index->shapes) || within->index->shapes.count == 1) &&
            has_chains(space->polygons[0]) && are_all_the_same(space->polygons, pairs->count)) {
            pairs->form = ONE_POLYGON;
            pairs->polygon = space->polygons[0];
        }
        return;
    }
    gather_pairs(within, candidates, targets, MESH_STORE, space, pairs->count);
    pairs->form = TRIANGLE_POINTERS;
    pairs->triangles = space->triangles;
    if (within->kind->needs_polygons)
        convert_triangles(pairs, &space->converted.triangles);
}

/* Gathers the poses and the radii of a staged tile's shapes, and tests it. */
ALWAYS_INLINE void test_placed_shapes(const search *within, const visit *candidates,
                                      target_kind targets, candidate_space *space, tile *pairs) {
    const shape_store shapes = within->index->shapes;
    const bool is_round = has_round_shapes(&shapes);
    real *poses[POSE_COLUMNS], *radii = placing_column(space, RADII_COLUMN);
    for (size_t k = 0; k < POSE_COLUMNS; k++)
        poses[k] = placing_column(space, k);
    for (size_t row = 0, count = pairs->count; row < whole_groups(count); row++) {
        const uint32_t shape =
            number_of(&shapes, targets, target_of(candidates[at_most(row, count - 1)]));
        if (is_round)
            radii[row] = radius_of_shape(&shapes, shape);
        if (!shapes.bodies)
            continue;
        const pose at = shapes.bodies[shape].at;
        poses[POSE_X][row] = at.x;
        poses[POSE_Y][row] = at.y;
        poses[POSE_COS][row] = at.cos;
        poses[POSE_SIN][row] = at.sin;
    }
    const pose_columns columns = {poses[POSE_X], poses[POSE_Y], poses[POSE_COS], poses[POSE_SIN]};
    placement placed = {.poses = shapes.bodies ? &columns : NULL, .radii = is_round ? radii : NULL};
    for (size_t k = 0; k < within->kind->column_count; k++)
        placed.local[k] = placing_column(space, LOCAL_COLUMNS + k);
    test_placed(within->kind, within->backend, pairs, &placed);
}

ALWAYS_INLINE bool test_targets(const search *within, collector *answers, const visit *candidates,
                                size_t count, target_kind targets) {
    candidate_space space;
    tile pairs;
    begin_tile(&pairs, within->boundary, within->margin, space.hits);
    pairs.skip_misses = true;
    pairs.no_containers = !has_containers(&within->index->shapes);
    pairs.skip_start_hits = within->skip_start_hits;
    divide_space(&space, within, answers->value_count, &pairs);

    for (size_t done = 0; done < count; done += space.rows) {
        pairs.count = at_most(count - done, space.rows);
        stage_candidates(within, candidates + done, targets, &space, &pairs);
        memset(space.hits, 0, sizeof space.hits);
        if (has_placed_shapes(&within->index->shapes))
            test_placed_shapes(within, candidates + done, targets, &space, &pairs);
        else
            within->kind->test(within->backend, &pairs);
        if (!answers->take_hits(answers, candidates + done, &pairs))
            return false;
    }
    return true;
}

/* ---- Very few candidates ---- */

enum { FEW_CANDIDATES = 4 }; /* For so few polygons, a tile costs more to set up than it saves. */

ALWAYS_INLINE bool test_one_by_one(const search *within, collector *answers,
                                   const visit *candidates, size_t count, target_kind targets) {
    const shape_store *shapes = &within->index->shapes;
    const bool has_radius = within->kind->column_count > RADIUS;
    uint8_t hits[MASK_BYTES(FEW_CANDIDATES)];
    contact_values contact = {0};
    real values[MAX_VALUES][FEW_CANDIDATES];
    const polygon *polygons[FEW_CANDIDATES];
    for (size_t row = 0; row < count; row++) {
        polygons[row] = polygon_of(shapes, targets, target_of(candidates[row]));
        prefetch(polygons[row]->sides);
    }
    uint64_t hit_bits = 0;
    for (size_t row = 0; row < count; row++) {
        const size_t query = query_of(candidates[row]);
        const uint32_t shape = number_of(shapes, targets, target_of(candidates[row]));
        const one_query pair = {.polygon = polygons[row],
                                .pose = shapes->bodies ? &shapes->bodies[shape].at : NULL,
                                .center = {within->columns[X][query], within->columns[Y][query]},
                                .radius = has_radius ? within->columns[RADIUS][query] : 0,
                                .margin = within->margin,
                                .boundary = within->boundary,
                                .skip_misses = true,
                                .contact = answers->value_count > 0 ? &contact : NULL};
        if (!within->kind->test_one(within->backend, &pair))
            continue;
        hit_bits |= UINT64_C(1) << row;
        if (!pair.contact)
            continue;
        values[DEPTH][row] = contact.depth;
        values[NORMAL_X][row] = contact.normal_x;
        values[NORMAL_Y][row] = contact.normal_y;
        values[CONTACT_X][row] = contact.x;
        values[CONTACT_Y][row] = contact.y;
    }
    if (hit_bits == 0)
        return true;
    memcpy(hits, &hit_bits, sizeof hits);
    tile tested;
    tested.count = count;
    tested.hits = hits;
    for (size_t k = 0; k < MAX_VALUES; k++)
        tested.values[k] = values[k];
    return answers->take_hits(answers, candidates, &tested);
}

static bool are_few(const search *within, size_t count) {
    return count <= FEW_CANDIDATES && within->index->shapes.kind == POLYGON_STORE &&
           within->kind->test_one && !has_round_shapes(&within->index->shapes);
}

bool test_candidates(const search *within, collector *answers, const visit *candidates,
                     size_t count) {
    return are_few(within, count) ? test_one_by_one(within, answers, candidates, count, LEAF_SLOTS)
                                  : test_targets(within, answers, candidates, count, LEAF_SLOTS);
}

bool test_shapes(const search *within, collector *answers, const visit *candidates, size_t count) {
    return are_few(within, count)
               ? test_one_by_one(within, answers, candidates, count, SHAPE_NUMBERS)
               : test_targets(within, answers, candidates, count, SHAPE_NUMBERS);
}
