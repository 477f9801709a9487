/* Asking for memory before it is needed, where the processor cannot foresee the order. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#include "base/common.h"

/* Always inline, since GCC drops a call to a function that only prefetches. */
static inline __attribute__((always_inline)) void prefetch(const void *start, size_t size) {
    const uint8_t *line = (const uint8_t *)start - (uintptr_t)start % CACHE_LINE;
    for (; line < (const uint8_t *)start + size; line += CACHE_LINE) {
        __builtin_prefetch(line, 0, 2); /* no nearer than the second cache, which has room */
    }
}

#endif
