/* 20.12 fixed point, the number type of game state. */
#ifndef BASE_FIXED_H
#define BASE_FIXED_H

#include "base/text.h"

typedef int32_t fixed;

enum {
    FIXED_BITS = 12,
    FIXED_ONE = 1 << FIXED_BITS,
    FIXED_HALF = FIXED_ONE / 2
};

static inline fixed fixed_from_int(int32_t value) {
    return (fixed)((uint32_t)value << FIXED_BITS);
}

static inline int32_t fixed_floor(fixed value) {
    return value >> FIXED_BITS;
}

/* Rounds down. */
static inline fixed fixed_mul(fixed a, fixed b) {
    return (fixed)(((int64_t)a * b) >> FIXED_BITS);
}

/* For drawing and printing only. */
static inline double fixed_to_double(fixed value) {
    return value / (double)FIXED_ONE;
}

static inline float fixed_to_float(fixed value) {
    return (float)value / (float)FIXED_ONE;
}

/* A decimal such as "-2.25" or "1e-05", to the nearest step as the game does, in integers alone.
 * False for other text. A number out of range becomes the nearest one in range. */
bool span_to_fixed(span piece, fixed *out);

/* The shortest decimal that reads back as `value`. Returns `text`. */
#define FIXED_TEXT_SIZE 16
const char *fixed_text(fixed value, char text[FIXED_TEXT_SIZE]);

#endif
