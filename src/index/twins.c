/* Finding shapes that are identical, bit for bit, through a hash table. */
#include "src/index/index.h"

#include "src/runtime/memory.h"

typedef struct slot {
    uint32_t hash, shape_plus_one;
} slot;

static uint64_t hash_of(const vertex *vertices, size_t count) {
    uint64_t hash = count;
    for (size_t at = 0; at < count * sizeof(vertex); at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)vertices + at, sizeof word);
        hash = (hash ^ word ^ word >> 32) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return hash;
}

static bool have_same_rings(const outline *a, const outline *b) {
    bool same = a->ring_count == b->ring_count;
    for (uint32_t ring = 0; same && ring < a->ring_count; ring++)
        same = a->rings[ring] - a->rings[0] == b->rings[ring] - b->rings[0];
    return same;
}

static bool are_twins(const spatial_index *index, size_t a, size_t b) {
    size_t a_count, b_count;
    const vertex *a_vertices = vertices_of(index, a, &a_count);
    const vertex *b_vertices = vertices_of(index, b, &b_count);
    const polygon *polygons = index->polygons ? index->polygons->polygons : NULL;
    return a_count == b_count && memcmp(a_vertices, b_vertices, a_count * sizeof(vertex)) == 0 &&
           (!polygons || have_same_rings(&polygons[a].shape, &polygons[b].shape));
}

static bool add_twin(spatial_index *index, uint32_t first, uint32_t twin) {
    if (!index->next_twin) {
        index->next_twin = bhi_new_array(index->count, sizeof(uint32_t), &index->bytes);
        index->last_twin = bhi_new_array(index->count, sizeof(uint32_t), &index->bytes);
        if (!index->next_twin || !index->last_twin)
            return false;
        for (uint32_t shape = 0; shape < index->count; shape++) {
            index->next_twin[shape] = NO_SHAPE;
            index->last_twin[shape] = shape;
        }
    }
    index->next_twin[index->last_twin[first]] = twin;
    index->last_twin[first] = twin;
    return true;
}

bool find_twins(spatial_index *index, size_t *listed) {
    size_t size = 2;
    while (size < index->count + index->count / 2 + 1)
        size *= 2;
    slot *table = bhi_new_array(size, sizeof *table, NULL);
    index->order = bhi_new_array(index->count, sizeof *index->order, &index->bytes);
    bool enough_memory = table && index->order;

    for (uint32_t shape = 0; enough_memory && shape < index->count; shape++) {
        size_t count;
        const vertex *vertices = vertices_of(index, shape, &count);
        if (count == 0) /* an empty polygon never hits */
            continue;
        const uint64_t hash = hash_of(vertices, count);
        size_t at = (size_t)(hash >> 32) & (size - 1);
        while (table[at].shape_plus_one && !(table[at].hash == (uint32_t)hash &&
                                             are_twins(index, table[at].shape_plus_one - 1, shape)))
            at = (at + 1) & (size - 1);
        if (table[at].shape_plus_one) {
            enough_memory = add_twin(index, table[at].shape_plus_one - 1, shape);
        } else {
            table[at] = (slot){(uint32_t)hash, shape + 1};
            index->order[(*listed)++] = shape;
        }
    }
    free(table);
    return enough_memory;
}
