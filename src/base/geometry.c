#include "base/geometry.h"

#include <stdlib.h>

/* The series below work with 30 bits of fraction. */
enum {
    FINE_BITS = 30
};
#define FINE_ONE (INT64_C(1) << FINE_BITS)
#define FINE_PI INT64_C(3373259426)

uint32_t integer_sqrt(uint64_t value) {
    if (value >> 52 == 0) { /* a double holds these, and IEEE 754 rounds their roots correctly */
        return (uint32_t)__builtin_sqrt((double)(int64_t)value);
    }
    /* Beyond, the processor's root is only a first guess: the loops make the result exact. */
    uint64_t root = (uint64_t)__builtin_sqrt((double)value);
    root = MIN_OF(root, UINT32_MAX);
    while (root * root > value) {
        root--;
    }
    while (value - root * root > 2 * root) {
        root++;
    }
    return (uint32_t)root;
}

fixed angle_wrap(fixed degrees) {
    const fixed rest = degrees % DEGREES(360);
    return rest < 0 ? rest + DEGREES(360) : rest;
}

fixed angle_between(fixed from, fixed to) {
    const fixed turn = angle_wrap(angle_wrap(to) - angle_wrap(from));
    return turn > DEGREES(180) ? turn - DEGREES(360) : turn;
}

fixed angle_from_radians(fixed radians) {
    const int64_t degrees_per_radian = 180 * FINE_ONE * (1 << 20) / FINE_PI;
    return angle_wrap((fixed)(radians * degrees_per_radian / (1 << 20) % (int64_t)DEGREES(360)));
}

static int64_t fine_mul(int64_t a, int64_t b) {
    return a * b / FINE_ONE;
}

/* The arc tangent of `rise` / `run`, where 0 <= rise <= run. */
static fixed first_octant_angle(int64_t rise, int64_t run) {
    if (run == 0) {
        return 0;
    }
    /* Measured back from 45 degrees where that is nearer, Gregory's series converges fast. */
    const bool steep = rise * 12 > run * 5;
    const int64_t ratio = steep ? (run - rise) * FINE_ONE / (run + rise) : rise * FINE_ONE / run;
    const int64_t square = fine_mul(ratio, ratio);
    int64_t sum = FINE_ONE / 11;
    for (int odd = 9; odd >= 1; odd -= 2) {
        sum = FINE_ONE / odd - fine_mul(square, sum);
    }
    const fixed degrees = (fixed)((fine_mul(ratio, sum) * DEGREES(180) + FINE_PI / 2) / FINE_PI);
    return steep ? DEGREES(45) - degrees : degrees;
}

fixed fixed2_angle(fixed2 v) {
    const int64_t run = llabs(v.x), rise = llabs(v.y);
    fixed degrees =
        rise <= run ? first_octant_angle(rise, run) : DEGREES(90) - first_octant_angle(run, rise);
    if (v.x < 0) {
        degrees = DEGREES(180) - degrees;
    }
    return angle_wrap(v.y < 0 ? -degrees : degrees);
}

/* Taylor's series, for 0 to 90 degrees. */
static int64_t fine_sine(fixed degrees) {
    const int64_t radians = degrees * FINE_PI / (int64_t)DEGREES(180);
    const int64_t square = fine_mul(radians, radians);
    int64_t sum = FINE_ONE;
    for (int even = 12; even >= 2; even -= 2) {
        sum = FINE_ONE - fine_mul(square, sum) / ((int64_t)even * (even + 1));
    }
    return fine_mul(radians, sum);
}

static fixed round_fine(int64_t value) {
    return (fixed)((value + (value < 0 ? -FINE_ONE : FINE_ONE) / 2) / FINE_ONE);
}

fixed2 fixed2_rotate(fixed2 v, fixed degrees) {
    fixed rest = angle_wrap(degrees);
    for (; rest >= DEGREES(90); rest -= DEGREES(90)) {
        v = (fixed2){-v.y, v.x};
    }
    const int64_t sine = fine_sine(rest), cosine = fine_sine(DEGREES(90) - rest);
    return (fixed2){round_fine(v.x * cosine - v.y * sine), round_fine(v.x * sine + v.y * cosine)};
}
