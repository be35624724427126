/* Reading the caller's integer columns. */
#ifndef SRC_RUNTIME_INDICES_H
#define SRC_RUNTIME_INDICES_H

#include "bulkhit.h"

#include <string.h>

/* A checked bh_indices. Here the stride is plain: 0 repeats. */
typedef struct index_column {
    const char *data;
    ptrdiff_t stride;
    size_t count;
    bool wide;
} index_column;

static inline ptrdiff_t plain_stride(ptrdiff_t stride, size_t packed) {
    if (stride == BH_REPEAT)
        return 0;
    return stride ? stride : (ptrdiff_t)packed;
}

/* Entry k of a row. */
static inline int64_t index_at(const index_column *column, size_t row, size_t k) {
    const char *at = column->data + (ptrdiff_t)row * column->stride;
    if (column->wide) {
        int64_t value;
        memcpy(&value, at + k * sizeof value, sizeof value);
        return value;
    }
    int32_t value;
    memcpy(&value, at + k * sizeof value, sizeof value);
    return value;
}

static inline bool in_range(int64_t index, size_t count) { return (uint64_t)index < count; }

/* Outputs need no alignment either. A null column takes nothing. */
static inline void put_index(int64_t *column, size_t row, int64_t value) {
    if (column)
        memcpy((char *)column + row * sizeof value, &value, sizeof value);
}

bh_status bhi_check_count(size_t count, const char *name, bh_error *error);

/* Checks a column that has `width` adjacent entries in each row. */
bh_status bhi_check_indices(const bh_indices *given, size_t width, const char *name,
                            index_column *column, bh_error *error);

#endif
