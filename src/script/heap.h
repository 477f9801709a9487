/* A machine's strings, lists and objects. A handle is a place in a table, and the lowest free place
 * is always the next to be used, so handles do not depend on where memory lies. */
#ifndef SCRIPT_HEAP_H
#define SCRIPT_HEAP_H

#include "script/vm.h"

enum {
    /* Counts, coordinates, colours, floats and four-letter ids all lie far from here. */
    FIRST_HANDLE = 0x1D000000,
    /* Storage up to so many grains is carved from blocks, and kept in a free list by its size. */
    HEAP_GRAIN = 16,
    SMALL_GRAINS = 16,
};

typedef struct heap_entry {
    void *data; /* NULL in a free place */
    uint32_t size;
    uint32_t kind : 8;
    uint32_t mark : 24; /* 0 but in a collection, where it links the objects still to be scanned */
} heap_entry;

typedef struct script_heap {
    heap_entry *entries;
    uint32_t count, capacity;
    uint32_t first_free; /* no place below it is */
    uint64_t size;       /* in bytes, with the threads' stacks */
    uint64_t collect_at; /* a size */
    arena blocks;
    void *free_lists[SMALL_GRAINS + 1];
} script_heap;

void heap_plan_collection(script_vm *vm);
void heap_free(script_heap *heap);
/* Counts more bytes as in use. Past the limit it fails the thread instead. */
bool heap_charge(script_vm *vm, uint64_t size);
void heap_walk(script_vm *vm, state_walk *walk);

#endif
