/* Ordering boxes so that runs of 16, 256, 4096, ... lie close together, which makes them a tree. */
#ifndef SRC_RUNTIME_PARTITION_H
#define SRC_RUNTIME_PARTITION_H

#include "scalar/box.h"

#include <stddef.h>
#include <stdint.h>

/* Reorders `order`, a list of indices into `boxes`. False if memory runs out. */
bool bhi_partition(const box *boxes, uint32_t *order, size_t count);

#endif
