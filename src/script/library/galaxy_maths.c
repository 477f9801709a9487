/* Galaxy's maths, in integers alone. Angles are degrees. */
#include <stdlib.h>

#include "base/geometry.h"
#include "script/library/library.h"
#include "script/library/results.h"

/* Many natives come in a pair, which their detail tells apart. */
enum {
    AS_FIXED,
    AS_INT,
};

/* Logarithms and powers work with 30 bits of fraction. */
enum {
    FINE_BITS = 30,
    EXTRA_BITS = FINE_BITS - FIXED_BITS,
};
#define FINE_ONE (INT64_C(1) << FINE_BITS)
#define FINE_LN2 INT64_C(744261118)
/* In steps of fixed point; it is out of range even as an int. */
#define HUGE_STEPS (INT64_C(1) << 43)

static script_value nearest_in_range(int64_t value) {
    return (script_value)CLAMP(value, INT32_MIN, INT32_MAX);
}

static script_value result(const script_vm *vm, int64_t steps) {
    return nearest_in_range(native_detail(vm) == AS_INT ? steps / FIXED_ONE : steps);
}

static int64_t round_down(int64_t steps) {
    return steps & -(int64_t)FIXED_ONE;
}

static script_value floor_of(script_vm *vm, const script_value *args) {
    return result(vm, round_down(args[0]));
}

static script_value ceiling_of(script_vm *vm, const script_value *args) {
    return result(vm, -round_down(-(int64_t)args[0]));
}

static script_value whole_part(script_vm *vm, const script_value *args) {
    return result(vm, args[0] - args[0] % FIXED_ONE);
}

/* Halves go away from zero. */
static script_value nearest_whole(script_vm *vm, const script_value *args) {
    const int64_t size = round_down(llabs(args[0]) + FIXED_HALF);
    return result(vm, args[0] < 0 ? -size : size);
}

static script_value square_root(script_vm *vm, const script_value *args) {
    return args[0] > 0 ? result(vm, integer_sqrt((uint64_t)args[0] << FIXED_BITS)) : 0;
}

/* Squaring a number doubles its logarithm, which brings out the next bit. `x` is above zero. */
static int64_t fine_log2(int64_t x) {
    const int top_bit = 63 - __builtin_clzll((uint64_t)x);
    uint64_t mantissa = (uint64_t)x << (31 - top_bit); /* from 1 to 2, with 31 bits of fraction */
    int64_t logarithm = top_bit - FIXED_BITS;
    for (int bit = 0; bit < FINE_BITS; bit++) {
        mantissa = mantissa * mantissa >> 31;
        const uint64_t carry = mantissa >> 32;
        mantissa >>= carry;
        logarithm = logarithm * 2 + (int64_t)carry;
    }
    return logarithm;
}

/* Taylor's series for the fraction, and a shift for the rest. Gives steps of fixed point. */
static int64_t two_to_the(int64_t fine_power) {
    const int64_t whole = fine_power >> FINE_BITS;
    if (whole >= 31 || whole < -FIXED_BITS - 1) {
        return whole > 0 ? HUGE_STEPS : 0;
    }
    const int64_t natural = (fine_power & (FINE_ONE - 1)) * FINE_LN2 >> FINE_BITS;
    int64_t sum = FINE_ONE;
    for (int term = 11; term >= 1; term--) {
        sum = FINE_ONE + (natural * sum >> FINE_BITS) / term;
    }
    const int64_t shift = EXTRA_BITS - whole;
    return shift > 0 ? (sum + (INT64_C(1) << (shift - 1))) >> shift : sum << -shift;
}

static script_value binary_logarithm(script_vm *vm, const script_value *args) {
    return args[0] > 0 ? result(vm, fine_log2(args[0]) >> EXTRA_BITS) : 0;
}

static script_value power_of_two(script_vm *vm, const script_value *args) {
    return result(vm, two_to_the(args[0] * (INT64_C(1) << EXTRA_BITS)));
}

/* `base` is above zero. */
static int64_t raised(int64_t base, fixed power) {
    if (base > FIXED_ONE && power >= 0 && (base | power) % FIXED_ONE == 0) {
        int64_t exact = FIXED_ONE;
        for (int32_t left = fixed_floor(power); left > 0 && exact < HUGE_STEPS; left--) {
            exact *= base / FIXED_ONE;
        }
        return exact;
    }
    int64_t product;
    if (__builtin_mul_overflow(fine_log2(base), power, &product)) {
        return (base > FIXED_ONE) == (power > 0) ? HUGE_STEPS : 0;
    }
    return two_to_the(product / FIXED_ONE);
}

static script_value power_of(script_vm *vm, const script_value *args) {
    const fixed base = args[0], power = args[1];
    if (base == 0 || (base < 0 && power % FIXED_ONE != 0)) {
        return result(vm, power == 0 ? FIXED_ONE : 0);
    }
    const int64_t size = raised(llabs(base), power);
    return result(vm, base < 0 && (power & FIXED_ONE) ? -size : size);
}

static script_value remainder_of(script_vm *vm, const script_value *args) {
    return args[1] ? (script_value)((int64_t)args[0] % args[1])
                   : script_fail(vm, "division by zero");
}

static script_value least(script_vm *vm, const script_value *args) {
    (void)vm;
    return MIN_OF(args[0], args[1]);
}

static script_value greatest(script_vm *vm, const script_value *args) {
    (void)vm;
    return MAX_OF(args[0], args[1]);
}

static script_value magnitude(script_vm *vm, const script_value *args) {
    (void)vm;
    return nearest_in_range(llabs(args[0]));
}

/* The detail is a phase in whole degrees. */
static script_value sine(script_vm *vm, const script_value *args) {
    const fixed degrees = angle_wrap(args[0]) + DEGREES(native_detail(vm));
    return fixed2_rotate((fixed2){FIXED_ONE, 0}, degrees).y;
}

static script_value tangent(script_vm *vm, const script_value *args) {
    (void)vm;
    const fixed2 ray = fixed2_rotate((fixed2){(fixed)FINE_ONE, 0}, args[0]);
    return nearest_in_range((int64_t)ray.y * FIXED_ONE / (ray.x ? ray.x : 1));
}

static fixed signed_angle(fixed x, fixed y) {
    return angle_between(0, fixed2_angle((fixed2){x, y}));
}

static fixed angle_of_sine(fixed value) {
    const int64_t rise = CLAMP(value, -FIXED_ONE, FIXED_ONE) * (INT64_C(1) << EXTRA_BITS);
    const uint32_t run = integer_sqrt((uint64_t)(FINE_ONE * FINE_ONE - rise * rise));
    return signed_angle((fixed)run, (fixed)rise);
}

static script_value arc_sine(script_vm *vm, const script_value *args) {
    (void)vm;
    return angle_of_sine(args[0]);
}

static script_value arc_cosine(script_vm *vm, const script_value *args) {
    (void)vm;
    return DEGREES(90) - angle_of_sine(args[0]);
}

static script_value arc_tangent(script_vm *vm, const script_value *args) {
    (void)vm;
    return signed_angle(FIXED_ONE, args[0]);
}

static script_value arc_tangent_of_pair(script_vm *vm, const script_value *args) {
    (void)vm;
    return signed_angle(args[1], args[0]);
}

static const script_native natives[] = {
    {"fixed Floor(fixed)", floor_of, AS_FIXED},
    {"int FloorI(fixed)", floor_of, AS_INT},
    {"fixed Ceiling(fixed)", ceiling_of, AS_FIXED},
    {"int CeilingI(fixed)", ceiling_of, AS_INT},
    {"fixed Trunc(fixed)", whole_part, AS_FIXED},
    {"int TruncI(fixed)", whole_part, AS_INT},
    {"int FixedToInt(fixed)", whole_part, AS_INT},
    {"fixed Round(fixed)", nearest_whole, AS_FIXED},
    {"int RoundI(fixed)", nearest_whole, AS_INT},
    {"fixed SquareRoot(fixed)", square_root, AS_FIXED},
    {"int SquareRootI(fixed)", square_root, AS_INT},
    {"fixed Log2(fixed)", binary_logarithm, AS_FIXED},
    {"int Log2I(fixed)", binary_logarithm, AS_INT},
    {"fixed Pow2(fixed)", power_of_two, AS_FIXED},
    {"int Pow2I(fixed)", power_of_two, AS_INT},
    {"fixed Pow(fixed, fixed)", power_of, AS_FIXED},
    {"int PowI(fixed, fixed)", power_of, AS_INT},
    {"fixed ModF(fixed, fixed)", remainder_of},
    {"int ModI(int, int)", remainder_of},
    {"fixed MinF(fixed, fixed)", least},
    {"int MinI(int, int)", least},
    {"fixed MaxF(fixed, fixed)", greatest},
    {"int MaxI(int, int)", greatest},
    {"fixed AbsF(fixed)", magnitude},
    {"int AbsI(int)", magnitude},
    {"fixed Sin(fixed)", sine, 0},
    {"fixed Cos(fixed)", sine, 90},
    {"fixed Tan(fixed)", tangent},
    {"fixed ASin(fixed)", arc_sine},
    {"fixed ACos(fixed)", arc_cosine},
    {"fixed ATan(fixed)", arc_tangent},
    {"fixed ATan2(fixed, fixed)", arc_tangent_of_pair},
};

const native_list galaxy_maths = {natives, COUNT_OF(natives)};
