#include "base/share.h"

#include <stdlib.h>

struct legacy {
    share_count heirs;
    arena memory; /* once its owner has left */
    legacy *older;
};

legacy *legacy_new(legacy *from, const arena *memory) {
    legacy *own = calloc(1, sizeof *own);
    if (own && from) {
        /* Passing over those with nothing to leave keeps a long line of copies short. */
        own->older = memory->blocks ? from : from->older;
        if (own->older) {
            share_add(&own->older->heirs);
        }
    }
    return own;
}

void legacy_leave(legacy *own, arena *memory) {
    if (!own) {
        arena_free(memory);
        return;
    }
    own->memory = *memory;
    *memory = (arena){0};
    while (own && share_leave(&own->heirs)) {
        legacy *older = own->older;
        arena_free(&own->memory);
        free(own);
        own = older;
    }
}

bool legacy_has_heirs(const legacy *own) {
    return atomic_load(&own->heirs.others) > 0;
}
