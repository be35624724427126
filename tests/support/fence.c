#include "fence.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/mman.h>

enum { MARGIN = 128 }; /* how far from a block stray writes are looked for */

typedef struct yard {
    unsigned char *start, *block;
    size_t bytes;
} yard;

static yard yards[FENCE_YARDS];
static size_t used;
static placement place;

void reset_fences(placement where) {
    used = 0;
    place = where;
}

static size_t margin_before(const yard *y) {
    return y->block - y->start < MARGIN ? (size_t)(y->block - y->start) : MARGIN;
}

static size_t margin_after(const yard *y) {
    const size_t rest = FENCE_YARD_BYTES - (size_t)(y->block - y->start) - y->bytes;
    return rest < MARGIN ? rest : MARGIN;
}

void *fenced(const void *contents, size_t bytes) {
    cr_assert(used < FENCE_YARDS && bytes + MARGIN <= FENCE_YARD_BYTES);
    yard *y = &yards[used++];
    if (!y->start) {
        unsigned char *pages =
            mmap(NULL, 3 * FENCE_YARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        cr_assert_neq(pages, MAP_FAILED);
        y->start = pages + FENCE_YARD_BYTES;
        cr_assert_eq(mprotect(y->start, FENCE_YARD_BYTES, PROT_READ | PROT_WRITE), 0);
    }
    const size_t skew = place == ASKEW ? (2 * used + bytes / 4 * 2 + 1) % 64 : 0;
    y->bytes = bytes;
    y->block = place == AT_START ? y->start : y->start + FENCE_YARD_BYTES - bytes - skew;
    memset(y->block - margin_before(y), FENCE_PATTERN, margin_before(y) + bytes + margin_after(y));
    return contents ? memcpy(y->block, contents, bytes) : y->block;
}

void assert_fences_intact(void) {
    for (const yard *y = yards; y < yards + used; y++) {
        bool intact = true;
        for (size_t k = 1; k <= margin_before(y); k++)
            intact &= *(y->block - k) == FENCE_PATTERN;
        for (size_t k = 0; k < margin_after(y); k++)
            intact &= y->block[y->bytes + k] == FENCE_PATTERN;
        cr_assert(intact, "a stray write beside block %td, of %zu bytes", y - yards, y->bytes);
    }
}
