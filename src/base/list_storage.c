#include "base/list_storage.h"

#include "base/limits.h"

static span address_of(const record_list *list) {
    return (span){(const char *)&list->items, sizeof list->items};
}

/* Storage at least doubles, so that adding items one at a time wastes no more than it uses. */
static bool make_room(list_storage *storage, arena *memory, record_list *list, uint32_t count,
                      size_t stride) {
    const uint32_t known = table_find(&storage->addresses, address_of(list));
    if (count <= (known == NO_ENTRY ? list->count : storage->capacities.items[known])) {
        return true;
    }
    const uint32_t capacity = count > 2 * list->count ? count : 2 * list->count;
    record_list moved = *list;
    moved.items = arena_alloc_raw(memory, capacity, stride);
    if (!moved.items ||
        !ARRAY_RESERVE(memory, &storage->capacities, storage->capacities.count + 1) ||
        table_add(&storage->addresses, memory, address_of(&moved)) == NO_ENTRY) {
        return false;
    }
    storage->capacities.items[storage->capacities.count++] = capacity;
    if (list->count) {
        memcpy(moved.items, list->items, list->count * stride);
    }
    *list = moved;
    return true;
}

bool list_resize(list_storage *storage, arena *memory, const char *name, record_list *list,
                 size_t count, size_t stride, thaw_error *error) {
    if (count > LIMIT_MODEL_BYTES / stride) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "%s: %zu items take more than %d MiB", name,
                    count, LIMIT_MODEL_BYTES >> 20);
    }
    if (count > list->count) {
        if (!make_room(storage, memory, list, (uint32_t)count, stride)) {
            return fail_memory(error);
        }
        memset((uint8_t *)list->items + list->count * stride, 0, (count - list->count) * stride);
    }
    list->count = (uint32_t)count;
    return true;
}
