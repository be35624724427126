/* Allocating arrays. Release them with free(). */
#ifndef SRC_RUNTIME_MEMORY_H
#define SRC_RUNTIME_MEMORY_H

#include <stdlib.h>

/* Zeroed, and null only on failure, even for no items. Adds its size to *bytes, if given. */
void *bhi_new_array(size_t count, size_t item_size, size_t *bytes);

#endif
