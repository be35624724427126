/* All the memory that the library allocates comes from an allocator, by way of an arena. */
#ifndef SRC_PLATFORM_MEMORY_H
#define SRC_PLATFORM_MEMORY_H

#include "bulkhit.h"

typedef bh_allocator allocator;

/* This one uses malloc and free. */
extern const allocator bhi_system_allocator;

enum { MAX_ARENA_ARRAYS = 20 }; /* A request for one more fails, as if memory had run out. */

/* An arena owns a few arrays, which are released together. Once a request has failed, all later
 * ones fail too, so a caller may ask for several arrays and check `failed` once. */
typedef struct arena {
    allocator source;
    void *arrays[MAX_ARENA_ARRAYS];
    size_t sizes[MAX_ARENA_ARRAYS]; /* The bytes that each was allocated with. */
    size_t array_count, bytes;
    bool failed;
} arena;

static inline arena make_arena(const allocator *source) { return (arena){.source = *source}; }

/* Each of these gives null only on failure, even for no items. The first fills the array with
 * zeros. The second does too, and starts it on a cache line. The third leaves it uninitialised, so
 * the pages that are never written cost nothing. */
void *bhi_new_array(arena *owner, size_t count, size_t item_size);
void *bhi_new_aligned_array(arena *owner, size_t count, size_t item_size);
void *bhi_new_raw_array(arena *owner, size_t count, size_t item_size);

/* This is for a large array that will be written all over. It is left uninitialised, so whichever
 * thread writes a page pays for it. */
void *bhi_new_unset_array(arena *owner, size_t count, size_t item_size);

/* Releases every array. The arena itself may lie in one of them. */
void bhi_release_arena(const arena *owner);

#endif
