#include "src/lists.h"

#include "src/runtime/status.h"
#include "src/runtime/threads.h"

#include <pthread.h>
#include <stdlib.h>

/* Threads take chunks of queries in turn. Each lists its chunk's hits in a draft of its own, waits
 * until the chunks before it have their places in the caller's list, and then copies. */
typedef struct relay {
    list_filler *fill;
    const void *job;
    hit_list *list;
    size_t end, grain;

    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t taken, turn; /* queries */
    bh_status status;
} relay;

enum { LARGEST_DRAFT = 1 << 20 };

/* If memory runs out, the draft has no room, and its thread fills the caller's list in its turn. */
static void size_draft(hit_list *draft, size_t capacity) {
    free(draft->query);
    draft->query = malloc(capacity * (2 * sizeof(int64_t) + draft->values.width * sizeof(real)));
    draft->capacity = draft->query ? capacity : 0;
    if (!draft->query)
        return;
    draft->shape = draft->query + capacity;
    for (size_t k = 0; k < draft->values.width; k++)
        draft->values.columns[k] = (real *)(draft->shape + capacity) + k * capacity;
}

static void copy_column(void *to, size_t at, const void *from, size_t count, size_t size) {
    if (to && count > 0)
        memcpy((char *)to + at * size, from, count * size);
}

static void copy_draft(const hit_list *list, size_t at, const hit_list *draft, size_t count) {
    copy_column(list->query, at, draft->query, count, sizeof(int64_t));
    copy_column(list->shape, at, draft->shape, count, sizeof(int64_t));
    for (size_t k = 0; k < list->values.width; k++)
        copy_column(list->values.columns[k], at, draft->values.columns[k], count, sizeof(real));
}

/* In its turn: makes room for a draft, or for as much as fits, and says how much that is. */
static size_t place_draft(relay *shared, const hit_list *draft, bh_status drafted, size_t end) {
    hit_list *list = shared->list;
    const size_t fits = at_most(draft->count, list->capacity - list->count);
    list->count += fits;
    if (fits < draft->count) {
        list->next = (position){(size_t)draft->query[fits], (size_t)draft->shape[fits], false};
        shared->status = BH_MORE;
    } else {
        list->next = draft->next;
        shared->status = drafted == BH_MORE ? shared->fill(shared->job, end, list) : drafted;
    }
    return fits;
}

static void run_leg(void *argument) {
    relay *shared = argument;
    const hit_list *list = shared->list;
    const size_t largest = at_most(list->capacity, LARGEST_DRAFT);
    hit_list draft = {.values.width = list->values.width};
    size_draft(&draft, at_most(2 * shared->grain, largest));

    pthread_mutex_lock(&shared->lock);
    while (shared->status == BH_OK && shared->taken < shared->end) {
        const size_t first = shared->taken, end = at_most(first + shared->grain, shared->end);
        shared->taken = end;
        pthread_mutex_unlock(&shared->lock);

        draft.count = 0;
        draft.next = (position){.query = first};
        const bh_status drafted = shared->fill(shared->job, end, &draft);

        pthread_mutex_lock(&shared->lock);
        while (shared->turn != first)
            pthread_cond_wait(&shared->turn_passed, &shared->lock);
        const size_t at = list->count;
        const size_t placed =
            shared->status == BH_OK ? place_draft(shared, &draft, drafted, end) : 0;
        shared->turn = end;
        pthread_cond_broadcast(&shared->turn_passed);
        pthread_mutex_unlock(&shared->lock);

        copy_draft(list, at, &draft, placed);
        if (drafted == BH_MORE && draft.capacity > 0 && draft.capacity < largest)
            size_draft(&draft, at_most(4 * draft.capacity, largest));
        pthread_mutex_lock(&shared->lock);
    }
    pthread_mutex_unlock(&shared->lock);
    free(draft.query);
}

static bh_status fill_list(const batch *work, size_t grain, list_filler *fill, const void *job,
                           hit_list *list) {
    /* The first chunk shows whether the list has room for enough of them to pay for threads. */
    int size = bhi_team_size(work->options.threads, work->count - list->next.query, grain);
    if (size > 1) {
        const size_t end = list->next.query + grain;
        TRY(fill(job, end, list));
        list->next = (position){.query = end};
        size = (int)at_most((size_t)size, list->capacity / (list->count + 1));
    }
    if (size <= 1)
        return fill(job, work->count, list);

    relay shared = {.fill = fill,
                    .job = job,
                    .list = list,
                    .end = work->count,
                    .grain = grain,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .turn_passed = PTHREAD_COND_INITIALIZER,
                    .taken = list->next.query,
                    .turn = list->next.query};
    bhi_run_team(size, run_leg, &shared);
    pthread_mutex_destroy(&shared.lock);
    pthread_cond_destroy(&shared.turn_passed);
    return shared.status;
}

bh_status run_list(const batch *work, size_t grain, list_filler *fill, const void *job,
                   TYPED(bh_hit_list) *given, bh_error *error) {
    TRY(CHECK_STRUCT(given, "list", error));
    const int64_t *state = given->cursor.state;
    if (!in_range(state[0], work->count + 1) || !in_range(state[1], work->shapes.rows.count + 1) ||
        !in_range(state[2], 2) || state[3] != 0)
        return FAIL(error, BH_ERROR_ARGUMENT, "the cursor does not belong to these inputs");

    hit_list list = {.capacity = given->capacity,
                     .query = given->query,
                     .shape = given->shape,
                     .next = {(size_t)state[0], (size_t)state[1], state[2] != 0}};
    TRY(check_outputs(work, given->weights, &given->contacts, &list.values, error));
    const bh_status status = fill_list(work, grain, fill, job, &list);
    if (status == BH_ERROR_RANGE)
        return explain_range(work, error);

    const position next = status == BH_MORE ? list.next : (position){0};
    given->count = list.count;
    given->cursor = (bh_cursor){{(int64_t)next.query, (int64_t)next.shape, next.crowded}};
    return status;
}
