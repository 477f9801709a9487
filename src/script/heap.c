#include "script/heap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "script/machine.h"

enum {
    SMALL_BYTES = SMALL_GRAINS * HEAP_GRAIN,
    BLOCK_BYTES = 8192,
    ENTRY_BYTES = 16,        /* what a place in the table counts as, on any processor */
    LEAST_GROWTH = 64 << 10, /* between collections; it keeps short-lived strings in the cache */
    STEPS_PER_OBJECT = 8,    /* that a native looks at, with what it usually does there */
    LAST_MARK = 1,           /* any other mark is 2 more than the next place to scan */
};

_Static_assert(LIMIT_SCRIPT_HEAP_BYTES / (ENTRY_BYTES + HEAP_GRAIN) + 2 < 1 << 24,
               "a mark holds any place");

/* The storage for `size` bytes and a final zero. Large sizes go up by quarters, so growing is
 * cheap, and nothing but the size has to be remembered. */
static inline size_t room_for(size_t size) {
    const size_t step = size < SMALL_BYTES ? HEAP_GRAIN : (size_t)1 << (61 - __builtin_clzll(size));
    return (size | (step - 1)) + 1;
}

static inline void give_storage(script_heap *heap, void *data, size_t room) {
    if (room > SMALL_BYTES) {
        free(data);
    } else {
        void **list = &heap->free_lists[room / HEAP_GRAIN];
        *(void **)data = *list;
        *list = data;
    }
}

static bool add_block(script_heap *heap, size_t room) {
    uint8_t *block = arena_alloc_raw(&heap->blocks, 1, BLOCK_BYTES);
    if (!block) {
        return false;
    }
    for (size_t end = BLOCK_BYTES; end >= room; end -= room) {
        give_storage(heap, block + end - room, room);
    }
    return true;
}

static inline void *take_storage(script_heap *heap, size_t room) {
    if (room > SMALL_BYTES) {
        return malloc(room);
    }
    void **list = &heap->free_lists[room / HEAP_GRAIN];
    if (!*list && !add_block(heap, room)) {
        return NULL;
    }
    void *data = *list;
    *list = *(void **)data;
    return data;
}

static inline heap_entry *entry_of(const script_heap *heap, script_value handle) {
    const uint32_t index = (uint32_t)handle - FIRST_HANDLE;
    return index < heap->count && heap->entries[index].data ? &heap->entries[index] : NULL;
}

static bool fail_full(script_vm *vm) {
    vm->collection_due = true;
    return machine_fail(vm, THAW_ERROR_LIMIT,
                        "the script needs more than its %" PRIu32 " bytes of memory",
                        vm->desc.memory_limit);
}

/* Memory costs steps too, or a loop of long copies could run for hours within its limit. */
static inline bool charge(script_vm *vm, uint64_t size) {
    const uint64_t total = vm->heap.size + size;
    if (total > vm->heap.collect_at) {
        if (total > vm->desc.memory_limit) {
            return fail_full(vm);
        }
        vm->collection_due = true;
    }
    vm->heap.size = total;
    vm->steps_left -= (int64_t)(size / HEAP_GRAIN);
    return true;
}

bool heap_charge(script_vm *vm, uint64_t size) {
    return charge(vm, size);
}

static bool reserve_entries(script_heap *heap, uint32_t count) {
    if (count > heap->capacity) {
        const uint32_t capacity = MAX_OF(count * 2, 256);
        heap_entry *entries = realloc(heap->entries, capacity * sizeof *entries);
        if (!entries) {
            return false;
        }
        heap->entries = entries;
        heap->capacity = capacity;
    }
    return true;
}

/* Gives the storage, not zeroed, of a new object; NULL on failure. */
static inline char *allocate(script_vm *vm, uint8_t kind, size_t size, script_value *handle) {
    script_heap *heap = &vm->heap;
    const size_t room = room_for(MIN_OF(size, LIMIT_SCRIPT_HEAP_BYTES));
    if (!charge(vm, room + ENTRY_BYTES)) {
        return NULL;
    }
    uint32_t index = heap->first_free;
    while (index < heap->count && heap->entries[index].data) {
        index++;
    }
    char *data = index < heap->capacity || reserve_entries(heap, index + 1)
                     ? take_storage(heap, room)
                     : NULL;
    if (!data) {
        heap->size -= room + ENTRY_BYTES;
        machine_fail(vm, THAW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    heap->entries[index] = (heap_entry){data, (uint32_t)size, kind, 0};
    heap->first_free = index + 1;
    heap->count = MAX_OF(heap->count, index + 1);
    *handle = FIRST_HANDLE + (script_value)index;
    return data;
}

static inline script_value new_string(script_vm *vm, span first, span second) {
    const size_t size = first.size + second.size;
    if (size > LIMIT_SCRIPT_STRING_BYTES) {
        return machine_fail(vm, THAW_ERROR_LIMIT, "a string is longer than %d bytes",
                            LIMIT_SCRIPT_STRING_BYTES);
    }
    script_value string = 0;
    char *data = allocate(vm, STRING_OBJECT, size, &string);
    if (data) {
        if (first.size) {
            memcpy(data, first.data, first.size);
        }
        if (second.size) {
            memcpy(data + first.size, second.data, second.size);
        }
        data[size] = '\0';
    }
    return string;
}

script_value script_new_string(script_vm *vm, span text) {
    return new_string(vm, text, (span){0});
}

static inline void meter(const script_vm *vm, size_t steps) {
    if (vm->meter) {
        *vm->meter -= (int64_t)steps;
    }
}

span script_string_unpaid(const script_vm *vm, script_value string) {
    const uint32_t literal = (uint32_t)string - 1;
    if (literal < vm->program->strings.count) {
        return vm->program->strings.items[literal];
    }
    const heap_entry *entry = entry_of(&vm->heap, string);
    return entry && entry->kind == STRING_OBJECT ? (span){entry->data, entry->size} : (span){"", 0};
}

span script_string(const script_vm *vm, script_value string) {
    const span text = script_string_unpaid(vm, string);
    meter(vm, STEPS_PER_OBJECT + text.size);
    return text;
}

script_value heap_join(script_vm *vm, script_value left, script_value right) {
    const span first = script_string_unpaid(vm, left), second = script_string_unpaid(vm, right);
    if (!first.size && second.size) {
        return right;
    }
    return first.size && !second.size ? left : new_string(vm, first, second);
}

script_value script_new_object(script_vm *vm, uint8_t kind, size_t size) {
    script_value object = 0;
    char *data = allocate(vm, kind, size, &object);
    if (data) {
        memset(data, 0, size);
    }
    return object;
}

void *script_object(const script_vm *vm, script_value object, uint8_t kind) {
    meter(vm, STEPS_PER_OBJECT);
    const heap_entry *entry = entry_of(&vm->heap, object);
    return entry && entry->kind == kind ? entry->data : NULL;
}

size_t script_object_size(const script_vm *vm, script_value object) {
    const heap_entry *entry = entry_of(&vm->heap, object);
    return entry ? entry->size : 0;
}

static bool move_storage(script_vm *vm, heap_entry *entry, size_t room) {
    const size_t old_room = room_for(entry->size);
    if (room > old_room && !charge(vm, room - old_room)) {
        return false;
    }
    void *data = take_storage(&vm->heap, room);
    if (!data) {
        vm->heap.size -= room > old_room ? room - old_room : 0;
        return machine_fail(vm, THAW_ERROR_MEMORY, "out of memory");
    }
    vm->heap.size -= room < old_room ? old_room - room : 0;
    memcpy(data, entry->data, MIN_OF(entry->size, room));
    give_storage(&vm->heap, entry->data, old_room);
    entry->data = data;
    return true;
}

void *script_resize(script_vm *vm, script_value object, size_t size) {
    heap_entry *entry = entry_of(&vm->heap, object);
    if (!entry) {
        script_fail(vm, "a null object cannot change");
        return NULL;
    }
    const size_t room = room_for(MIN_OF(size, LIMIT_SCRIPT_HEAP_BYTES));
    if (room != room_for(entry->size) && !move_storage(vm, entry, room)) {
        return NULL;
    }
    meter(vm, STEPS_PER_OBJECT);
    if (size > entry->size) {
        meter(vm, (size - entry->size) / HEAP_GRAIN);
        memset((char *)entry->data + entry->size, 0, size - entry->size);
    }
    entry->size = (uint32_t)size;
    return entry->data;
}

void *script_append(script_vm *vm, script_value *list, uint8_t kind, size_t record_size) {
    if (!*list) {
        *list = script_new_object(vm, kind, record_size);
        return script_object(vm, *list, kind);
    }
    const size_t size = script_object_size(vm, *list);
    char *data = script_resize(vm, *list, size + record_size);
    return data ? data + size : NULL;
}

size_t script_heap_size(const script_vm *vm) {
    return vm->heap.size;
}

/* Marks what the words mention, and puts it in front of the chain `to_scan`, which it gives. */
static uint32_t mark_words(script_heap *heap, const script_value *words, size_t count,
                           uint32_t to_scan) {
    for (size_t i = 0; i < count; i++) {
        heap_entry *entry = entry_of(heap, words[i]);
        if (entry && !entry->mark) {
            entry->mark = to_scan;
            if (entry->kind != STRING_OBJECT) {
                to_scan = (uint32_t)(entry - heap->entries) + 2;
            }
        }
    }
    return to_scan;
}

static void mark(script_vm *vm) {
    script_heap *heap = &vm->heap;
    uint32_t to_scan = mark_words(heap, &vm->root, 1, LAST_MARK);
    to_scan = mark_words(heap, vm->globals, vm->program->global_slots, to_scan);
    for (uint32_t i = 0; i < vm->threads.queue.count; i++) {
        const scheduled_thread *thread = vm->threads.queue.items[i];
        to_scan = mark_words(heap, &thread->turn.context, 1, to_scan);
        to_scan = mark_words(heap, thread->calls.stack, thread->calls.top, to_scan);
    }
    while (to_scan != LAST_MARK) {
        const heap_entry *entry = &heap->entries[to_scan - 2];
        to_scan = mark_words(heap, entry->data, entry->size / sizeof(script_value), entry->mark);
    }
}

/* From the top down, so that the free lists hand storage out in the order that it had. */
static void sweep(script_heap *heap) {
    uint32_t count = 0;
    for (uint32_t index = heap->count; index-- > 0;) {
        heap_entry *entry = &heap->entries[index];
        if (entry->mark) {
            entry->mark = 0;
            count = MAX_OF(count, index + 1);
        } else if (entry->data) {
            const size_t room = room_for(entry->size);
            give_storage(heap, entry->data, room);
            heap->size -= room + ENTRY_BYTES;
            *entry = (heap_entry){0};
        }
    }
    heap->count = count;
    heap->first_free = 0;
}

/* The heap may grow by as much as a collection reads, but only half way to the limit. */
void heap_plan_collection(script_vm *vm) {
    script_heap *heap = &vm->heap;
    const uint64_t work = heap->size + vm->program->global_slots * (uint64_t)sizeof(script_value);
    heap->collect_at =
        heap->size + MIN_OF(MAX_OF(work, LEAST_GROWTH), (vm->desc.memory_limit - heap->size) / 2);
    vm->collection_due = false;
}

void heap_collect(script_vm *vm) {
    mark(vm);
    sweep(&vm->heap);
    vm->steps_left -= (int64_t)(vm->heap.size / HEAP_GRAIN);
    heap_plan_collection(vm);
}

void heap_free(script_heap *heap) {
    sweep(heap);
    free(heap->entries);
    arena_free(&heap->blocks);
}

static void walk_entry(script_heap *heap, heap_entry *entry, state_walk *walk) {
    uint32_t header[] = {entry->data != NULL, entry->kind, entry->size};
    WALK(walk, header);
    if (walk->purpose == WALK_TO_RESTORE && header[0] && !walk->failed) {
        char *data = take_storage(heap, room_for(header[2]));
        walk->failed = !data;
        if (data) {
            data[header[2]] = '\0';
            *entry = (heap_entry){data, header[2], header[1], 0};
            heap->size += room_for(header[2]) + ENTRY_BYTES;
        }
    }
    walk_bytes(walk, entry->data, entry->size);
}

void heap_walk(script_vm *vm, state_walk *walk) {
    script_heap *heap = &vm->heap;
    uint32_t count = heap->count;
    WALK(walk, count);
    WALK(walk, heap->collect_at);
    WALK(walk, vm->collection_due);
    if (walk->purpose == WALK_TO_RESTORE) {
        sweep(heap); /* nothing is marked, so it all goes */
        walk->failed = walk->failed || !reserve_entries(heap, count);
        for (; !walk->failed && heap->count < count; heap->count++) {
            heap->entries[heap->count] = (heap_entry){0};
        }
    }
    for (uint32_t index = 0; index < heap->count; index++) {
        walk_entry(heap, &heap->entries[index], walk);
    }
}
