/* Storage that outlives its maker for as long as copies of that point into it, on any threads. */
#ifndef BASE_SHARE_H
#define BASE_SHARE_H

#include <stdatomic.h>

#include "base/arena.h"

/* How many hold a thing besides one; so it starts zeroed. */
typedef struct share_count {
    atomic_uint others;
} share_count;

static inline void share_add(share_count *count) {
    atomic_fetch_add(&count->others, 1);
}

/* True for the last to leave, who frees the thing. */
static inline bool share_leave(share_count *count) {
    return atomic_fetch_sub(&count->others, 1) == 0;
}

/* The heirs of an arena. Its owner may go on adding to it, but changes nothing that they read. */
typedef struct legacy legacy;

/* For a new owner, whose own arena is empty, and who may point into `memory`, the arena that `from`
 * goes with, and into all that its owner may. Both may be NULL. NULL when memory runs out. */
legacy *legacy_new(legacy *from, const arena *memory);
/* The owner is done. `memory`, which it takes, is freed with the last heir. */
void legacy_leave(legacy *own, arena *memory);
bool legacy_has_heirs(const legacy *own);

#endif
