/* Asking for memory before it is needed, where the processor cannot foresee the order. */
#ifndef BASE_PREFETCH_H
#define BASE_PREFETCH_H

#include "base/common.h"

enum {
    CACHE_LINE = 64
};

/* Always inline, since GCC drops a call to a function that only prefetches. */
static inline __attribute__((always_inline)) void prefetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        __builtin_prefetch((const uint8_t *)start + at);
    }
}

#endif
