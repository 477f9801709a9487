#include "base/state_walk.h"

#include <string.h>
#include <xxhash.h>

void walk_bytes(state_walk *walk, void *data, size_t size) {
    if (walk->failed || size == 0) {
        return;
    }
    switch (walk->purpose) {
    case WALK_TO_HASH:
        walk->hash = XXH3_64bits_withSeed(data, size, walk->hash);
        break;
    case WALK_TO_SAVE:
        write_bytes(&walk->saved, data, size);
        walk->failed = walk->saved.failed;
        break;
    case WALK_TO_RESTORE:
        walk->failed = size > walk->unread.size;
        if (!walk->failed) {
            memcpy(data, walk->unread.data, size);
            walk->unread = (bytes){walk->unread.data + size, walk->unread.size - size};
        }
        break;
    }
}
