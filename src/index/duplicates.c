/* Finding the shapes that are identical, bit for bit and in their fills and layers, with a hash
 * table. */
#include "src/index/store.h"

typedef struct table_entry {
    uint32_t hash;
    uint32_t shape_plus_one; /* 0 if the entry is free. */
} table_entry;

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word ^ word >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static uint64_t hash_of(const shape_store *shapes, size_t shape, const vertex *vertices,
                        size_t count) {
    const double radius = radius_of_shape(shapes, shape);
    uint64_t word, hash = count + layers_of(shapes, shape);
    memcpy(&word, &radius, sizeof word);
    hash = radius > 0 ? stir(hash, word) : hash;
    for (size_t at = 0; at < count * sizeof(vertex); at += sizeof word) {
        memcpy(&word, (const char *)vertices + at, sizeof word);
        hash = stir(hash, word);
    }
    return hash;
}

/* Only the nonzero fill tells holes from shells. */
static bool have_same_rings(const polygon_set *set, size_t first, size_t second) {
    const outline *a = &set->polygons[first].outline, *b = &set->polygons[second].outline;
    bool same = a->ring_count == b->ring_count && a->fill == b->fill;
    for (uint32_t ring = 0; same && ring < a->ring_count; ring++)
        same = a->rings[ring] - a->rings[0] == b->rings[ring] - b->rings[0] &&
               (a->fill != BH_NONZERO || is_hole(set, a, ring) == is_hole(set, b, ring));
    return same;
}

static bool are_identical(const shape_store *shapes, size_t a, size_t b) {
    size_t a_count, b_count;
    const vertex *a_vertices = vertices_of(shapes, a, &a_count);
    const vertex *b_vertices = vertices_of(shapes, b, &b_count);
    return a_count == b_count && memcmp(a_vertices, b_vertices, a_count * sizeof(vertex)) == 0 &&
           layers_of(shapes, a) == layers_of(shapes, b) &&
           radius_of_shape(shapes, a) == radius_of_shape(shapes, b) &&
           (shapes->kind == MESH_STORE || have_same_rings(shapes->set, a, b));
}

/* Most sets of shapes have no duplicates, so the links are allocated when the first is found. */
static bool link_duplicate(shape_store *shapes, uint32_t first, uint32_t duplicate, arena *owner) {
    if (!shapes->next_duplicate) {
        shapes->next_duplicate = bhi_new_array(owner, shapes->count, sizeof(uint32_t));
        shapes->last_duplicate = bhi_new_array(owner, shapes->count, sizeof(uint32_t));
        if (owner->failed)
            return false;
        for (uint32_t shape = 0; shape < shapes->count; shape++) {
            shapes->next_duplicate[shape] = NO_SHAPE;
            shapes->last_duplicate[shape] = shape;
        }
    }
    shapes->next_duplicate[shapes->last_duplicate[first]] = duplicate;
    shapes->last_duplicate[first] = duplicate;
    return true;
}

/* So many shapes are hashed before any is looked up, so that the table's cache misses overlap. */
enum { HASHED_AHEAD = 32 };

typedef struct hash_table {
    table_entry *entries;
    size_t mask; /* One less than the size, which is a power of two. */
} hash_table;

static size_t home_of(hash_table table, uint64_t hash) { return (size_t)(hash >> 32) & table.mask; }

/* Gives the first shape that is identical to this one. If that is itself, it joins the table. */
static uint32_t first_identical(hash_table table, const shape_store *shapes, uint32_t shape,
                                uint64_t hash) {
    for (size_t at = home_of(table, hash);; at = (at + 1) & table.mask) {
        const table_entry entry = table.entries[at];
        if (entry.shape_plus_one == 0) {
            table.entries[at] = (table_entry){(uint32_t)hash, shape + 1};
            return shape;
        }
        if (entry.hash == (uint32_t)hash && are_identical(shapes, entry.shape_plus_one - 1, shape))
            return entry.shape_plus_one - 1;
    }
}

bool find_duplicates(shape_store *shapes, uint32_t *distinct, size_t *distinct_count,
                     arena *owner) {
    size_t size = 2;
    while (size < shapes->count + shapes->count / 2 + 1)
        size *= 2;
    arena scratch = make_arena(&owner->source);
    const hash_table table = {bhi_new_array(&scratch, size, sizeof(table_entry)), size - 1};
    bool enough_memory = table.entries != NULL;

    for (size_t first = 0; enough_memory && first < shapes->count; first += HASHED_AHEAD) {
        uint64_t hashes[HASHED_AHEAD];
        uint32_t hashed[HASHED_AHEAD];
        size_t taken = 0;
        for (size_t shape = first; shape < at_most(first + HASHED_AHEAD, shapes->count); shape++) {
            size_t count;
            const vertex *vertices = vertices_of(shapes, shape, &count);
            hashes[taken] = hash_of(shapes, shape, vertices, count);
            hashed[taken] = (uint32_t)shape;
            prefetch(&table.entries[home_of(table, hashes[taken])]);
            taken +=
                count > 0 && layers_of(shapes, shape) != 0 && !shape_is_container(shapes, shape);
        }
        for (size_t i = 0; enough_memory && i < taken; i++) {
            const uint32_t original = first_identical(table, shapes, hashed[i], hashes[i]);
            if (original == hashed[i])
                distinct[(*distinct_count)++] = original;
            else
                enough_memory = link_duplicate(shapes, original, hashed[i], owner);
        }
    }
    bhi_release_arena(&scratch);
    return enough_memory;
}
