#define _DEFAULT_SOURCE /* for madvise */
#include "src/runtime/memory.h"

#include <stdint.h>
#include <string.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

/* Queries jump about a large index, and with small pages they wait mostly for the page tables. */
static void advise_huge_pages(void *array, size_t size) {
#if defined(MADV_HUGEPAGE)
    const size_t page = (size_t)2 << 20, skipped = -(uintptr_t)array % page;
    if (size >= skipped + page)
        (void)madvise((char *)array + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)array;
    (void)size;
#endif
}

void *bhi_new_array(size_t count, size_t item_size, size_t *bytes) {
    if (count > PTRDIFF_MAX / item_size)
        return NULL;
    const size_t size = count * item_size;
    void *array = malloc(size ? size : 1);
    if (!array)
        return NULL;
    if (bytes)
        *bytes += size;
    advise_huge_pages(array, size); /* before the pages are touched, which calloc might do */
    return memset(array, 0, size);
}
