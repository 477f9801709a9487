/* JASS's conversions, strings, maths and printing. Strings count bytes from 0; angles are radians.
 */
#include <math.h>

#include "script/library/jass_state.h"
#include "script/vm.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

jass_state *jass_state_of(script_vm *vm) {
    if (!*script_root(vm)) {
        *script_root(vm) = script_new_object(vm, JASS_RECORDS, sizeof(jass_state));
    }
    return script_object(vm, *script_root(vm), JASS_RECORDS);
}

static script_value print(script_vm *vm, const script_value *args) {
    const jass_host *host = script_host(vm);
    script_spend(vm, STEPS_PER_MESSAGE);
    host->print(host->context, script_string(vm, args[0]));
    return 0;
}

static script_value int_to_real(script_vm *vm, const script_value *args) {
    (void)vm;
    return real_value(args[0]);
}

static script_value real_to_int(script_vm *vm, const script_value *args) {
    (void)vm;
    const double real = real_of(args[0]);
    return isnan(real) ? 0 : (script_value)CLAMP(real, INT32_MIN, INT32_MAX);
}

static script_value int_to_string(script_vm *vm, const script_value *args) {
    return string_from_int(vm, args[0]);
}

/* In whole numbers, since printf's point depends on the locale. */
static script_value formatted_real(script_vm *vm, double real, int width, int precision) {
    script_spend(vm, 2 * STEPS_PER_FORMAT);
    const int most_digits = 9, most_width = 256;
    precision = CLAMP(precision, 1, most_digits);
    const double scale = pow(10, precision), size = round(fabs(real) * scale);
    writer out = {0};
    write_format(&out, "%s%.0f", real < 0 && size > 0 ? "-" : "", floor(size / scale));
    if (isfinite(real)) {
        write_format(&out, ".%0*.0f", precision, fmod(size, scale));
    }
    const size_t wanted = (size_t)CLAMP(width, 0, most_width), written = out.size;
    if (wanted > written) {
        write_fill(&out, ' ', wanted - written);
        if (!out.failed) {
            memmove(out.data + wanted - written, out.data, written);
            memset(out.data, ' ', wanted - written);
        }
    }
    return string_from_writer(vm, &out);
}

static script_value real_to_string(script_vm *vm, const script_value *args) {
    return formatted_real(vm, real_of(args[0]), 0, 3);
}

static script_value real_to_wide_string(script_vm *vm, const script_value *args) {
    return formatted_real(vm, real_of(args[0]), args[1], args[2]);
}

static script_value string_to_int(script_vm *vm, const script_value *args) {
    return leading_int(script_string(vm, args[0]));
}

static script_value string_to_real(script_vm *vm, const script_value *args) {
    float real;
    return span_to_float(leading_number(script_string(vm, args[0]), true), &real) ? real_value(real)
                                                                                  : 0;
}

static script_value string_length(script_vm *vm, const script_value *args) {
    return (script_value)script_string_unpaid(vm, args[0]).size;
}

/* Null where the start is past the end of the string. An end before the start means the rest. */
static script_value substring(script_vm *vm, const script_value *args) {
    const span text = script_string_unpaid(vm, args[0]);
    const size_t start = (size_t)MAX_OF(args[1], 0);
    if (start > text.size) {
        return 0;
    }
    const size_t end = args[2] < (int32_t)start ? text.size : MIN_OF((size_t)args[2], text.size);
    return script_new_string(vm, (span){text.data + start, end - start});
}

static script_value change_case(script_vm *vm, const script_value *args) {
    return string_in_case(vm, args[0], args[1]);
}

static script_value handle_id(script_vm *vm, const script_value *args) {
    (void)vm;
    return args[0];
}

static double to_radians(double degrees) {
    return degrees * RADIANS_PER_DEGREE;
}

static double to_degrees(double radians) {
    return radians / RADIANS_PER_DEGREE;
}

enum {
    SINE,
    COSINE,
    TANGENT,
    ARC_SINE,
    ARC_COSINE,
    ARC_TANGENT,
    ROOT,
    TO_RADIANS,
    TO_DEGREES,
};

/* What has no answer is 0 in JASS. */
static script_value defined_real(double real) {
    return isnan(real) ? 0 : real_value(real);
}

static script_value function_of_real(script_vm *vm, const script_value *args) {
    static double (*const functions[])(double) = {
        [SINE] = sin,
        [COSINE] = cos,
        [TANGENT] = tan,
        [ARC_SINE] = asin,
        [ARC_COSINE] = acos,
        [ARC_TANGENT] = atan,
        [ROOT] = sqrt,
        [TO_RADIANS] = to_radians,
        [TO_DEGREES] = to_degrees,
    };
    return defined_real(functions[native_detail(vm)](real_of(args[0])));
}

static script_value arc_tangent_of_pair(script_vm *vm, const script_value *args) {
    (void)vm;
    return defined_real(atan2((double)real_of(args[0]), (double)real_of(args[1])));
}

static script_value power(script_vm *vm, const script_value *args) {
    (void)vm;
    return defined_real(pow((double)real_of(args[0]), (double)real_of(args[1])));
}

static script_value set_seed(script_vm *vm, const script_value *args) {
    jass_state *state = jass_state_of(vm);
    if (state) {
        state->random.state = (uint32_t)args[0];
    }
    return 0;
}

static script_value random_int(script_vm *vm, const script_value *args) {
    jass_state *state = jass_state_of(vm);
    const int64_t low = MIN_OF(args[0], args[1]), high = MAX_OF(args[0], args[1]);
    const uint64_t bits = state ? random_next(&state->random) : 0;
    return (script_value)(low + (int64_t)(bits % (uint64_t)(high - low + 1)));
}

static script_value random_real(script_vm *vm, const script_value *args) {
    jass_state *state = jass_state_of(vm);
    const uint32_t steps = 1 << 24;
    const double low = real_of(args[0]), high = real_of(args[1]);
    const double share = state ? random_below(&state->random, steps) / (double)steps : 0;
    return real_value(low + (high - low) * share);
}

static const script_native natives[] = {
    {"nothing BJDebugMsg(string)", print},
    {"real I2R(integer)", int_to_real},
    {"integer R2I(real)", real_to_int},
    {"string I2S(integer)", int_to_string},
    {"string R2S(real)", real_to_string},
    {"string R2SW(real, integer, integer)", real_to_wide_string},
    {"integer S2I(string)", string_to_int},
    {"real S2R(string)", string_to_real},
    {"integer StringLength(string)", string_length},
    {"string SubString(string, integer, integer)", substring},
    {"string StringCase(string, boolean)", change_case},
    {"integer GetHandleId(handle)", handle_id},
    {"real Sin(real)", function_of_real, SINE},
    {"real Cos(real)", function_of_real, COSINE},
    {"real Tan(real)", function_of_real, TANGENT},
    {"real Asin(real)", function_of_real, ARC_SINE},
    {"real Acos(real)", function_of_real, ARC_COSINE},
    {"real Atan(real)", function_of_real, ARC_TANGENT},
    {"real SquareRoot(real)", function_of_real, ROOT},
    {"real Deg2Rad(real)", function_of_real, TO_RADIANS},
    {"real Rad2Deg(real)", function_of_real, TO_DEGREES},
    {"real Atan2(real, real)", arc_tangent_of_pair},
    {"real Pow(real, real)", power},
    {"nothing SetRandomSeed(integer)", set_seed},
    {"integer GetRandomInt(integer, integer)", random_int},
    {"real GetRandomReal(real, real)", random_real},
};

const native_list jass_values = {natives, COUNT_OF(natives)};
