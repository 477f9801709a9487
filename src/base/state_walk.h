/* One function lists what a module's state is; walking it hashes, saves or restores that state.
 *
 * The saved bytes are this build's own memory, not a file format: restoring trusts them. */
#ifndef BASE_STATE_WALK_H
#define BASE_STATE_WALK_H

#include "base/array.h"
#include "base/writer.h"

typedef enum walk_purpose {
    WALK_TO_HASH,
    WALK_TO_SAVE,
    WALK_TO_RESTORE,
} walk_purpose;

typedef struct state_walk {
    walk_purpose purpose;
    uint64_t hash;
    writer saved;
    bytes unread; /* what is still to be restored */
    bool failed;  /* memory or the saved bytes ran out */
} state_walk;

/* The bytes must hold no pointer and no padding. */
void walk_bytes(state_walk *walk, void *data, size_t size);
#define WALK(walk, value) walk_bytes(walk, &(value), sizeof(value))

/* An ARRAY's count and items. Restoring grows it in `memory`. */
#define WALK_ARRAY(walk, memory, array)                                                            \
    walk_array(walk, memory, &(array).items, &(array).count, &(array).capacity,                    \
               sizeof *(array).items)

void walk_array(state_walk *walk, arena *memory, void *items_pointer, uint32_t *count,
                uint32_t *capacity, size_t size);

#endif
