/* Points and angles in fixed point, computed in integers alone: the same on every machine.
 *
 * Angles are degrees, counter-clockwise from +X. */
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include "base/fixed.h"

typedef struct fixed2 {
    fixed x, y;
} fixed2;

#define DEGREES(whole) ((whole)*FIXED_ONE)

static inline fixed2 fixed2_add(fixed2 a, fixed2 b) {
    return (fixed2){a.x + b.x, a.y + b.y};
}

static inline fixed2 fixed2_sub(fixed2 a, fixed2 b) {
    return (fixed2){a.x - b.x, a.y - b.y};
}

static inline bool fixed2_equal(fixed2 a, fixed2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Products keep all 24 bits of their fraction. */
static inline int64_t fixed_square(fixed value) {
    return (int64_t)value * value;
}

static inline int64_t fixed2_dot(fixed2 a, fixed2 b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive when `b` points to the left of `a`. */
static inline int64_t fixed2_cross(fixed2 a, fixed2 b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t fixed2_distance_squared(fixed2 a, fixed2 b) {
    const fixed2 between = fixed2_sub(a, b);
    return fixed2_dot(between, between);
}

/* Times `numerator` / `denominator`, rounded toward zero so that no direction is favoured. */
static inline fixed2 fixed2_scale(fixed2 v, int32_t numerator, int32_t denominator) {
    return (fixed2){(fixed)((int64_t)v.x * numerator / denominator),
                    (fixed)((int64_t)v.y * numerator / denominator)};
}

/* Rounds down. */
uint32_t integer_sqrt(uint64_t value);

static inline fixed fixed2_length(fixed2 v) {
    return (fixed)integer_sqrt((uint64_t)fixed2_dot(v, v));
}

static inline fixed fixed2_distance(fixed2 a, fixed2 b) {
    return fixed2_length(fixed2_sub(a, b));
}

/* Into [0, 360). */
fixed angle_wrap(fixed degrees);
/* The shorter turn from one angle to the other, in (-180, 180]. */
fixed angle_between(fixed from, fixed to);
/* Into [0, 360). */
fixed angle_from_radians(fixed radians);
/* In [0, 360); 0 for the zero vector. */
fixed fixed2_angle(fixed2 v);
fixed2 fixed2_rotate(fixed2 v, fixed degrees);

#endif
