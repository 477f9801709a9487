/* A seeded generator (SplitMix64). Its whole state is one number, so it copies and hashes. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/common.h"

/* Any state is a good seed. */
typedef struct random_source {
    uint64_t state;
} random_source;

uint64_t random_next(random_source *source);
/* From 0 up to but not including `bound`. */
uint32_t random_below(random_source *source, uint32_t bound);

#endif
