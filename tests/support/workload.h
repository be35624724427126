/* One large call of each kind, for the tests of threads, memory and stack. */
#ifndef BULKHIT_TESTS_WORKLOAD_H
#define BULKHIT_TESTS_WORKLOAD_H

#include "scene.h"

typedef enum entry { PAIRS, PAIR_LIST, INDEX_LIST, LOCATE, SNAP, ENTRY_COUNT } entry;

/* The numbers below this cover every hit test, for points and circles, triangles and polygons. */
enum { WORKLOAD_COUNT = 16 };

typedef struct workload {
    entry entry;
    scene *scene;
    question question;
    int64_t *shape_of; /* the shape that each query was aimed at */
    bh_indices shape_rows;
} workload;

/* A `moderate` one is quick, and the others reach the deepest of the exact arithmetic. */
workload *new_workload(size_t number, size_t queries, bool moderate);
void free_workload(workload *w);

/* So many queries that the library shares them among threads. */
size_t enough_for_threads(size_t number);

answers ask_workload(const workload *w);

/* Again, in one call that is all the library's: `a` is what ask_workload gave, and is wiped first.
 */
void repeat_workload(const workload *w, answers *a, bh_error *error);

enum { TOOLKIT_COLUMNS = 5 };

/* Each call of the toolkit but the one that copies, on the workload's pairs. It writes one column
 * of each into `values`, and says whether all went well. */
bool run_toolkit(const workload *w, int threads, real *values);

#endif
