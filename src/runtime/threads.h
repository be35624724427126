/* Threads live for one call. With no pool, nothing is left to go wrong after fork(). */
#ifndef SRC_RUNTIME_THREADS_H
#define SRC_RUNTIME_THREADS_H

#include "bulkhit.h"

/* How many threads are worth starting for `count` rows, each getting at least `grain`. */
int bhi_team_size(int threads, size_t count, size_t grain);

/* Runs `work` on this thread and on up to size - 1 others. If some cannot be started, the rest must
 * be able to finish the job. */
void bhi_run_team(int size, void (*work)(void *job), void *job);

/* Does rows `first` up to `end`, and says whether it could. */
typedef bool range_work(void *job, size_t first, size_t end);

/* Covers `count` rows with ranges that start at multiples of `grain`. False if any range failed. */
bool bhi_run_ranges(int threads, size_t count, size_t grain, range_work *work, void *job);

#endif
