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

#endif
