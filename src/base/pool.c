#include "base/pool.h"

#include "base/prefetch.h"

enum {
    WORD_BITS = 64,
    LARGEST_BATCH = 256,
};

void pool_give(pool *to, uint32_t number) {
    to->spares.items[number / WORD_BITS] |= (uint64_t)1 << number % WORD_BITS;
    to->first_spare = MIN_OF(to->first_spare, number / WORD_BITS);
}

static bool add_batch(pool *to, arena *memory) {
    const uint32_t count = CLAMP(to->records.count, 1, LARGEST_BATCH);
    const size_t stride = (to->size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    uint8_t *batch = arena_alloc(memory, 1, count * stride + CACHE_LINE);
    if (!batch) {
        return false;
    }
    batch += -(uintptr_t)batch % CACHE_LINE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = to->records.count;
        if ((number / WORD_BITS == to->spares.count && !ARRAY_PUSH(memory, &to->spares, 0)) ||
            !ARRAY_PUSH(memory, &to->records, batch + i * stride)) {
            return false;
        }
        pool_give(to, number);
    }
    return true;
}

/* The count of records, if none is spare. */
static uint32_t find_spare(pool *in) {
    for (; in->first_spare < in->spares.count; in->first_spare++) {
        const uint64_t bits = in->spares.items[in->first_spare];
        if (bits) {
            return in->first_spare * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
        }
    }
    return in->records.count;
}

void *pool_take(pool *from, arena *memory, uint32_t *number) {
    *number = find_spare(from);
    if (*number == from->records.count && !add_batch(from, memory)) {
        return NULL;
    }
    from->spares.items[*number / WORD_BITS] ^= (uint64_t)1 << *number % WORD_BITS;
    const uint32_t next = find_spare(from);
    if (next < from->records.count) {
        prefetch(from->records.items[next], from->size);
    }
    return from->records.items[*number];
}
