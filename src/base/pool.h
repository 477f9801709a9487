/* Records of one size that come and go, in an arena. They lie side by side, each at the start of a
 * cache line, and the first that is spare is always the next to be taken. So records that are made
 * in some order lie in that order too, however long the pool has been in use.
 *
 * Start one as {size}. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/array.h"

typedef struct pool {
    size_t size;
    ARRAY(void *) records;  /* by number */
    ARRAY(uint64_t) spares; /* a bit for each */
    uint32_t first_spare;   /* no earlier word has a bit */
} pool;

/* Zeroed if it is new, and otherwise as it was given back. NULL when memory runs out. */
void *pool_take(pool *from, arena *memory, uint32_t *number);
/* The record is not touched, and may still be read. */
void pool_give(pool *to, uint32_t number);

#endif
