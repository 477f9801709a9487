#include "base/array.h"

#include <string.h>

bool array_grow(arena *memory, void *items_pointer, uint32_t *capacity, size_t wanted,
                size_t size) {
    if (wanted > UINT32_MAX) {
        memory->failed = true;
        return false;
    }
    const size_t doubled = CLAMP((size_t)*capacity * 2, 4, UINT32_MAX);
    const size_t grown = MAX_OF(wanted, doubled);
    void *items = arena_alloc_raw(memory, grown, size);
    if (!items) {
        return false;
    }
    void *old_items;
    memcpy(&old_items, items_pointer, sizeof old_items);
    if (*capacity) {
        memcpy(items, old_items, *capacity * size);
    }
    memcpy(items_pointer, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}
