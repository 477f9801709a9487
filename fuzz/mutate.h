/* Changes to text that leave its syntax whole, so that they reach what lies behind the parser. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "base/common.h"

/* Turns a few numbers into extreme ones. Returns the new size, or 0 if it found none. */
size_t mutate_numbers(uint8_t *data, size_t size, size_t capacity, uint64_t seed);

#endif
