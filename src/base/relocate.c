#include "base/relocate.h"

#include <string.h>

void relocate(arena *memory, void *pointer_to_pointer, size_t used, size_t room) {
    const void *old;
    memcpy(&old, pointer_to_pointer, sizeof old);
    void *moved = old && !memory->failed ? arena_alloc_raw(memory, 1, room) : NULL;
    if (moved) {
        memcpy(moved, old, used);
        memcpy(pointer_to_pointer, &moved, sizeof moved);
    }
}
