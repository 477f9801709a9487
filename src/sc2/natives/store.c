#include "sc2/natives/store.h"

#include <string.h>

#include "sc2/natives/results.h"

enum {
    ENTRIES_MOVED_PER_STEP = 4
};

store_entry *store_entries(const script_vm *vm, script_value store) {
    return script_object(vm, store, OBJECT_RECORDS);
}

uint32_t store_count(const script_vm *vm, script_value store) {
    return (uint32_t)SCRIPT_LIST_COUNT(vm, store, store_entry);
}

static int compare(span a, span b) {
    const int order = memcmp(a.data, b.data, MIN_OF(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* The first entry that does not come before `key`; with `is_prefix`, nor start with it. */
static uint32_t search(const script_vm *vm, script_value store, span key, bool is_prefix) {
    const store_entry *entries = store_entries(vm, store);
    uint32_t low = 0, high = store_count(vm, store);
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        span other = script_string_unpaid(vm, entries[middle].key);
        other.size = is_prefix ? MIN_OF(other.size, key.size) : other.size;
        if (compare(other, key) < (is_prefix ? 1 : 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

store_entry *store_find(const script_vm *vm, script_value store, span key) {
    const uint32_t at = search(vm, store, key, false);
    store_entry *entry = at < store_count(vm, store) ? &store_entries(vm, store)[at] : NULL;
    return entry && compare(script_string(vm, entry->key), key) == 0 ? entry : NULL;
}

uint32_t store_range(const script_vm *vm, script_value store, span prefix, uint32_t *count) {
    const uint32_t first = search(vm, store, prefix, false);
    *count = search(vm, store, prefix, true) - first;
    return first;
}

bool store_put(script_vm *vm, script_value *store, store_entry entry) {
    const span key = script_string(vm, entry.key);
    store_entry *slot = store_find(vm, *store, key);
    if (!slot) {
        const uint32_t at = search(vm, *store, key, false), count = store_count(vm, *store);
        if (!script_append(vm, store, OBJECT_RECORDS, sizeof entry)) {
            return false;
        }
        script_spend(vm, (count - at) / ENTRIES_MOVED_PER_STEP);
        slot = &store_entries(vm, *store)[at];
        memmove(slot + 1, slot, (count - at) * sizeof entry);
    }
    *slot = entry;
    return true;
}

void store_remove(script_vm *vm, script_value store, uint32_t first, uint32_t count) {
    if (count) {
        store_entry *entries = store_entries(vm, store);
        const uint32_t left = store_count(vm, store) - count;
        script_spend(vm, (left - first) / ENTRIES_MOVED_PER_STEP);
        memmove(entries + first, entries + first + count, (left - first) * sizeof *entries);
        script_resize(vm, store, left * sizeof *entries);
    }
}

void store_remove_key(script_vm *vm, script_value store, span key) {
    store_remove(vm, store, search(vm, store, key, false), store_find(vm, store, key) != NULL);
}

script_value store_key(script_vm *vm, span first, span second) {
    writer out = {0};
    write_bytes(&out, first.data, first.size);
    write_u8(&out, STORE_KEY_SEPARATOR);
    write_bytes(&out, second.data, second.size);
    return take_string(vm, &out);
}
