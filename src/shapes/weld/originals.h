/* Finding the records that are equal, bit for bit, with a hash table. */
#ifndef SRC_SHAPES_WELD_ORIGINALS_H
#define SRC_SHAPES_WELD_ORIGINALS_H

#include "scalar/exact/order.h"
#include "src/platform/compiler.h"
#include "src/platform/memory.h"

#include <string.h>

/* Record r is items starts[r] up to starts[r + 1], or just item r if there are no starts. */
typedef struct record_list {
    const void *items;
    size_t item_size; /* A multiple of 8. */
    const uint32_t *starts;
    uint32_t count;
} record_list;

ALWAYS_INLINE const char *record_at(record_list list, uint32_t record) {
    return (const char *)list.items + (list.starts ? list.starts[record] : record) * list.item_size;
}

ALWAYS_INLINE size_t record_size(record_list list, uint32_t record) {
    return (list.starts ? list.starts[record + 1] - list.starts[record] : 1) * list.item_size;
}

ALWAYS_INLINE uint32_t hash_record(record_list list, uint32_t record) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = 0, word;
    for (size_t at = 0; at < record_size(list, record); at += sizeof word) {
        memcpy(&word, record_at(list, record) + at, sizeof word);
        hash = (hash ^ word ^ word >> 32) * golden;
        hash ^= hash >> 29;
    }
    return (uint32_t)(hash * golden >> 32);
}

ALWAYS_INLINE bool are_equal_records(record_list list, uint32_t a, uint32_t b) {
    return record_size(list, a) == record_size(list, b) &&
           memcmp(record_at(list, a), record_at(list, b), record_size(list, a)) == 0;
}

typedef struct record_entry {
    uint32_t hash;
    uint32_t record_plus_one; /* 0 if the entry is free. */
} record_entry;

/* Gives the first record that equals each, which may be itself. False if memory ran out. */
ALWAYS_INLINE bool find_originals(record_list list, uint32_t *originals, const allocator *source) {
    enum { BLOCK = 64 };
    const size_t size = (size_t)list.count + list.count / 2 + 1;
    arena scratch = make_arena(source);
    record_entry *table = bhi_new_array(&scratch, size, sizeof *table);

    /* A block fetches its entries, and then their records, so that the cache misses overlap. */
    for (uint32_t first = 0; table && first < list.count; first += BLOCK) {
        const uint32_t count = (uint32_t)at_most(list.count - first, BLOCK);
        uint32_t hashes[BLOCK], homes[BLOCK];
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = hash_record(list, first + i);
            homes[i] = (uint32_t)((uint64_t)hashes[i] * size >> 32);
            prefetch(&table[homes[i]]);
        }
        for (uint32_t i = 0; i < count; i++) {
            const record_entry entry = table[homes[i]];
            const bool likely_equal = (entry.hash == hashes[i]) & (entry.record_plus_one != 0);
            prefetch(record_at(list, likely_equal ? entry.record_plus_one - 1 : first));
        }
        for (uint32_t i = 0; i < count; i++) {
            record_entry *entry = &table[homes[i]];
            while (entry->record_plus_one != 0 &&
                   !(entry->hash == hashes[i] &&
                     are_equal_records(list, entry->record_plus_one - 1, first + i)))
                entry = entry + 1 == table + size ? table : entry + 1;
            if (entry->record_plus_one == 0)
                *entry = (record_entry){hashes[i], first + i + 1};
            originals[first + i] = entry->record_plus_one - 1;
        }
    }
    bhi_release_arena(&scratch);
    return !scratch.failed;
}

#endif
