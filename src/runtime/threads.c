#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "src/runtime/threads.h"

#include "scalar/exact/order.h"
#include "src/runtime/float_mode.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static int usable_cores(void) {
#if defined(_WIN32)
    return pthread_num_processors_np();
#else
#if defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

int bhi_team_size(int threads, size_t count, size_t grain) {
    if (threads == 1 || count < 2 * grain)
        return 1;
    if (threads == BH_ALL_CORES)
        threads = usable_cores();
    return threads < 1 ? 1 : (int)at_most(count / grain, (size_t)threads);
}

typedef struct team {
    void (*work)(void *job);
    void *job;
} team;

static void *run_member(void *argument) {
    const team *members = argument;
    const float_mode inherited = bhi_enter_float_mode();
    members->work(members->job);
    bhi_leave_float_mode(inherited);
    return NULL;
}

void bhi_run_team(int size, void (*work)(void *job), void *job) {
    team members = {work, job};
    pthread_t *threads = malloc((size_t)size * sizeof *threads);
    pthread_attr_t attributes;
    int started = 0;
    if (threads && pthread_attr_init(&attributes) == 0) {
        /* musl's default stack is no larger than what a call may use. */
        pthread_attr_setstacksize(&attributes, (size_t)16 * BH_STACK_BYTES);
        while (started < size - 1 &&
               pthread_create(&threads[started], &attributes, run_member, &members) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(job);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);
}

typedef struct ranges {
    range_work *work;
    void *job;
    size_t count, grain;
    atomic_size_t next;
    atomic_bool failed;
} ranges;

static void take_ranges(void *argument) {
    ranges *shared = argument;
    while (!shared->failed) {
        const size_t first = atomic_fetch_add(&shared->next, shared->grain);
        if (first >= shared->count)
            return;
        if (!shared->work(shared->job, first, at_most(first + shared->grain, shared->count)))
            shared->failed = true;
    }
}

bool bhi_run_ranges(int threads, size_t count, size_t grain, range_work *work, void *job) {
    const int size = bhi_team_size(threads, count, grain);
    if (size == 1)
        return work(job, 0, count);
    ranges shared = {work, job, count, grain, 0, false};
    bhi_run_team(size, take_ranges, &shared);
    return !shared.failed;
}
