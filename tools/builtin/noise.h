/* Repeatable randomness: the same arguments give the same number on every machine. */
#ifndef BUILTIN_NOISE_H
#define BUILTIN_NOISE_H

#include <stdint.h>

/* From -1 to 1, with no likeness between neighbours. */
float noise_at(uint32_t seed, int32_t x, int32_t y);

/* The same, blended between whole coordinates, which start at 0. It repeats every `period`. */
float noise_smooth(uint32_t seed, float x, float y, int32_t period);

#endif
