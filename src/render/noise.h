/* Repeatable randomness for what is only seen. */
#ifndef RENDER_NOISE_H
#define RENDER_NOISE_H

#include <math.h>

#include "image/image.h"

/* From -1 to 1, and always the same for the same arguments. */
static inline float noise_at(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t mixed = x * 0x9e3779b1U + y * 0x85ebca77U + seed * 0xc2b2ae3dU;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
    mixed = (mixed ^ mixed >> 13) * 0x297a2d39U;
    return (float)(mixed >> 8) / (1 << 23) - 1;
}

static inline float blend(float from, float to, float part) {
    return from + (to - from) * part;
}

/* Rises smoothly from 0 at `from` to 1 at `to`. */
static inline float ease(float from, float to, float value) {
    const float part = saturate((value - from) / (to - from));
    return part * part * (3 - 2 * part);
}

/* noise_at, eased between whole numbers. It repeats after `period`, a power of two.
 * Neither coordinate is negative. */
static inline float noise_smooth(float x, float y, uint32_t period, uint32_t seed) {
    const uint32_t column = (uint32_t)x, row = (uint32_t)y, wrap = period - 1;
    const uint32_t left = column & wrap, right = (column + 1) & wrap;
    const uint32_t below = row & wrap, above = (row + 1) & wrap;
    const float across = ease(0, 1, x - (float)column);
    return blend(blend(noise_at(left, below, seed), noise_at(right, below, seed), across),
                 blend(noise_at(left, above, seed), noise_at(right, above, seed), across),
                 ease(0, 1, y - (float)row));
}

#endif
