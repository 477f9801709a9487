/* Fixed-point arithmetic that stops at the ends of the range, for numbers that catalogs choose. */
#ifndef SC2_SIM_SATURATE_H
#define SC2_SIM_SATURATE_H

#include "base/fixed.h"

static inline fixed saturate(int64_t value) {
    return (fixed)CLAMP(value, -INT32_MAX, INT32_MAX);
}

static inline fixed saturated_sum(fixed a, fixed b) {
    return saturate((int64_t)a + b);
}

static inline fixed saturated_product(fixed a, fixed b) {
    return saturate(((int64_t)a * b) >> FIXED_BITS);
}

#endif
