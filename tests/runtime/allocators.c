/* A caller's allocator serves all that the library allocates. */
#include "objects.h"
#include "support/suite.h"
#include "support/workload.h"
#include "wrappers.h"

void *__real_malloc(size_t size);
void __real_free(void *block);

/* The context of an allocator that goes round the wrappers, and can refuse one request. */
typedef struct ledger {
    long refused;
    atomic_long requests, blocks, wrong_sizes;
} ledger;

/* Each block starts with its size. So free() would fail on the address that the library gets. */
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate_counted(void *context, size_t size) {
    ledger *counts = context;
    block_header *block =
        counts->requests++ == counts->refused ? NULL : __real_malloc(sizeof *block + size);
    if (!block)
        return NULL;
    counts->blocks++;
    counts->wrong_sizes += size == 0;
    block->size = size;
    return memset(block + 1, 0xa5, size);
}

static void release_counted(void *context, void *memory, size_t size) {
    ledger *counts = context;
    block_header *block = (block_header *)memory - 1;
    counts->blocks--;
    counts->wrong_sizes += block->size != size;
    __real_free(block);
}

static bh_allocator counting(ledger *counts) {
    return (bh_allocator){allocate_counted, release_counted, counts, {0}};
}

static void assert_settled(const ledger *counts) {
    cr_assert(counts->requests > 0, "the allocator was not used");
    cr_assert(counts->blocks == 0, "a leak when request %ld fails", counts->refused);
    cr_assert(counts->wrong_sizes == 0);
    cr_assert(requests == threads_started, "malloc was called");
}

Test(resources, an_allocator_serves_every_object_and_may_fail) {
    workload *w = new_workload(0, 0, true);
    for (long request = 0, reached = true; reached; request++) {
        ledger counts = {.refused = request};
        bh_allocator allocator = counting(&counts);
        objects made;
        watch(NEVER, false);
        const bh_status status =
            make_objects(w->sample, &(bh_options){.allocator = &allocator}, &made, NULL);
        memset(&allocator, 0, sizeof allocator); /* The objects have their own copies. */
        const bool usable = status != BH_OK || change_scene(&made);
        destroy_objects(&made);
        watching = false;
        reached = counts.requests > request;
        cr_assert(usable && (status == BH_OK || (reached && status == BH_ERROR_MEMORY)));
        assert_settled(&counts);
    }
    free_workload(w);
}

Test(resources, an_allocator_serves_a_mesh_that_is_indexed_on_threads) {
    hard_source source = seeded(1);
    sample *s = draw_tiling(&source, 150, 0.2);
    ledger counts = {.refused = NEVER};
    const bh_allocator allocator = counting(&counts);
    bh_index *index;
    watch(NEVER, false);
    const bh_status status =
        bh_index_create(&(bh_shapes){.mesh = &s->mesh}, &index,
                        &(bh_options){.threads = 3, .allocator = &allocator}, NULL);
    bh_index_destroy(index);
    watching = false;
    cr_assert(status == BH_OK && threads_started > 0);
    assert_settled(&counts);
    free_sample(s);
}

Test(resources, an_allocator_serves_welding_and_may_fail) {
    workload *w = new_workload(0, 0, true);
    const bh_shapes shapes = {.polygons = w->sample->polygons};
    for (long request = 0, reached = true; reached; request++) {
        ledger counts = {.refused = request};
        const bh_allocator allocator = counting(&counts);
        bh_polygons *level;
        watch(NEVER, false);
        const bh_status status =
            bh_weld(&shapes, false, &level, &(bh_options){.allocator = &allocator}, NULL);
        bh_polygons_destroy(level);
        watching = false;
        reached = counts.requests > request;
        cr_assert(status == BH_OK || (reached && status == BH_ERROR_MEMORY));
        assert_settled(&counts);
    }
    free_workload(w);
}

Test(resources, an_allocator_serves_the_drafts_of_lists) {
    for (size_t number = 0; number < FIRST_SLOW_WORKLOAD; number += 2) {
        workload *w = new_long_workload(number);
        if (gives_list(w)) {
            answers expected = ask_workload(w), a = ask_workload(w);
            ledger counts = {.refused = 2};
            const bh_allocator allocator = counting(&counts);
            w->question.options.allocator = &allocator;
            w->question.options.threads = 3;
            watch(NEVER, false);
            repeat_workload(w, &a, NULL);
            watching = false;
            assert_settled(&counts);
            assert_same(&expected, a, &w->question, "an allocator");
            free_answers(&expected);
        }
        free_workload(w);
    }
}

Test(resources, an_allocator_must_be_able_to_release) {
    const bh_allocator half = {.allocate = allocate_counted};
    bh_polygons *set;
    bh_error error;
    cr_assert_eq(
        bh_polygons_create(&(bh_outlines){0}, &set, &(bh_options){.allocator = &half}, &error),
        BH_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "release is null"), "%s", error.message);
}
