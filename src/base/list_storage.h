/* Room for lists that callers resize. Nothing is freed before the arena, so no view dangles. */
#ifndef BASE_LIST_STORAGE_H
#define BASE_LIST_STORAGE_H

#include "base/array.h"
#include "base/record.h"
#include "base/table.h"

/* Starts zeroed. The addresses of the storage made so far, and the items that each holds. */
typedef struct list_storage {
    text_table addresses;
    ARRAY(uint32_t) capacities;
} list_storage;

/* Items that it adds are zero. `name` is for the message. */
bool list_resize(list_storage *storage, arena *memory, const char *name, record_list *list,
                 size_t count, size_t stride, thaw_error *error);

#endif
