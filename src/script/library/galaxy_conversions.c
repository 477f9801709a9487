/* Galaxy's conversions between numbers, strings, text and colours. Text is formatted in English. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/fixed.h"
#include "script/library/library.h"
#include "script/library/results.h"

enum {
    DISTINCT_DIGITS = 4, /* after the point: enough to tell any two steps apart */
    STYLE_CURRENCY = 1,
    STYLE_PERCENT = 2,
};

static script_value unchanged(script_vm *vm, const script_value *args) {
    (void)vm;
    return args[0];
}

static script_value int_to_fixed(script_vm *vm, const script_value *args) {
    (void)vm;
    return fixed_from_int(args[0]);
}

static script_value int_to_string(script_vm *vm, const script_value *args) {
    return string_from_int(vm, args[0]);
}

static script_value string_to_int(script_vm *vm, const script_value *args) {
    return leading_int(script_string(vm, args[0]));
}

static script_value string_to_fixed(script_vm *vm, const script_value *args) {
    fixed value;
    return span_to_fixed(leading_number(script_string(vm, args[0]), true), &value) ? value : 0;
}

static void write_whole(writer *out, int64_t number, bool in_groups) {
    int64_t unit = 1;
    while (in_groups && number / unit >= 1000) {
        unit *= 1000;
    }
    write_format(out, "%" PRId64, number / unit);
    for (unit /= 1000; unit; unit /= 1000) {
        write_format(out, ",%03" PRId64, number / unit % 1000);
    }
}

/* Rounds to `most` digits after the point, and drops final zeros down to `least`. */
static void write_decimal(writer *out, int64_t steps, int least, int most, bool in_groups) {
    most = CLAMP(most, 0, FIXED_BITS); /* with so many, every value is exact */
    int64_t scale = 1;
    for (int digit = 0; digit < most; digit++) {
        scale *= 10;
    }
    int64_t fraction = (llabs(steps) % FIXED_ONE * scale + FIXED_HALF) / FIXED_ONE;
    const int64_t whole = llabs(steps) / FIXED_ONE + fraction / scale;
    fraction %= scale;
    if (steps < 0 && (whole || fraction)) {
        write_text(out, "-");
    }
    write_whole(out, whole, in_groups);
    for (; most > MAX_OF(least, 0) && fraction % 10 == 0; most--) {
        fraction /= 10;
    }
    if (most > 0) {
        write_format(out, ".%0*" PRId64, most, fraction);
    }
}

/* A precision below zero asks for as many digits as there are. */
static script_value fixed_to_string(script_vm *vm, const script_value *args) {
    script_spend(vm, STEPS_PER_FORMAT);
    writer out = {0};
    write_decimal(&out, args[0], args[1], args[1] < 0 ? DISTINCT_DIGITS : args[1], false);
    return string_from_writer(vm, &out);
}

static script_value fixed_to_styled_text(script_vm *vm, const script_value *args) {
    const int32_t style = args[1], least = args[3], most = args[4] < 0 ? DISTINCT_DIGITS : args[4];
    script_spend(vm, STEPS_PER_FORMAT);
    writer out = {0};
    write_text(&out, style == STYLE_CURRENCY ? "$" : "");
    write_decimal(&out, (int64_t)args[0] * (style == STYLE_PERCENT ? 100 : 1), least,
                  MAX_OF(least, most), args[2]);
    write_text(&out, style == STYLE_PERCENT ? "%" : "");
    return string_from_writer(vm, &out);
}

static script_value format_number(script_vm *vm, const script_value *args) {
    writer out = {0};
    write_decimal(&out, (int64_t)args[0] * FIXED_ONE, 0, 0, true);
    return string_from_writer(vm, &out);
}

typedef struct time_token {
    const char *tag;
    int32_t unit, round_up_by, wraps_at, digits;
} time_token;

static const time_token time_tokens[] = {
    {"<hour/>", 3600},
    {"<hour2/>", 3600, .digits = 2},
    {"<hourtotal/>", 3600},
    {"<hourtotaln/>", 3600, 1800},
    {"<hourtotalu/>", 3600, 3599},
    {"<min/>", 60, .wraps_at = 60},
    {"<min2/>", 60, .wraps_at = 60, .digits = 2},
    {"<mintotal/>", 60},
    {"<mintotaln/>", 60, 30},
    {"<mintotalu/>", 60, 59},
    {"<sec/>", 1, .wraps_at = 60},
    {"<sec2/>", 1, .wraps_at = 60, .digits = 2},
    {"<sectotal/>", 1},
};

/* Writes what the start of `format` stands for, and gives what follows that. */
static const char *write_time_part(writer *out, const char *format, int64_t seconds) {
    if (text_starts_nocase(format, "<short/>")) {
        const int unit = seconds >= 3600 ? 0 : seconds >= 60 ? 1 : 2;
        write_format(out, "%" PRId64 "%c", seconds / (int[]){3600, 60, 1}[unit], "hms"[unit]);
        return format + strlen("<short/>");
    }
    for (const time_token *token = time_tokens; token < time_tokens + COUNT_OF(time_tokens);
         token++) {
        if (text_starts_nocase(format, token->tag)) {
            const int64_t count = (seconds + token->round_up_by) / token->unit;
            write_format(out, "%0*" PRId64, token->digits,
                         token->wraps_at ? count % token->wraps_at : count);
            return format + strlen(token->tag);
        }
    }
    write_bytes(out, format, 1);
    return format + 1;
}

static script_value formatted_time(script_vm *vm, const char *format, int32_t seconds) {
    writer out = {0};
    for (format = *format ? format : "<hour/>:<min2/>:<sec2/>"; *format;) {
        const size_t plain = strcspn(format, "<");
        write_bytes(&out, format, plain);
        format = format[plain] ? write_time_part(&out, format + plain, MAX_OF(seconds, 0)) : "";
        script_spend(vm, STEPS_PER_FORMAT / 2);
    }
    return string_from_writer(vm, &out);
}

static script_value format_time(script_vm *vm, const script_value *args) {
    return formatted_time(vm, script_string(vm, args[0]).data, args[1]);
}

static script_value format_duration(script_vm *vm, const script_value *args) {
    return formatted_time(vm, args[0] < 3600 ? "<min/>:<sec2/>" : "", args[0]);
}

static uint32_t byte_of_percent(fixed percent) {
    const fixed all = 100 * FIXED_ONE;
    return (uint32_t)((CLAMP(percent, 0, all) * 255 + all / 2) / all);
}

static script_value color_byte(script_vm *vm, const script_value *args) {
    (void)vm;
    return (script_value)byte_of_percent(args[0]);
}

/* The detail is the number of components given. */
static script_value color_of(script_vm *vm, const script_value *args) {
    const uint32_t alpha = native_detail(vm) == 4 ? byte_of_percent(args[3]) : 255;
    return (script_value)(alpha << 24 | byte_of_percent(args[0]) << 16 |
                          byte_of_percent(args[1]) << 8 | byte_of_percent(args[2]));
}

static script_value color_component(script_vm *vm, const script_value *args) {
    static const uint8_t shifts[] = {16, 8, 0, 24};
    if ((uint32_t)args[1] >= COUNT_OF(shifts)) {
        return script_fail(vm, "ColorGetComponent: there is no component %" PRId32, args[1]);
    }
    return (fixed)(((uint32_t)args[0] >> shifts[args[1]] & 255) * 100 * FIXED_ONE / 255);
}

static script_value text_with_color(script_vm *vm, const script_value *args) {
    writer out = {0};
    script_spend(vm, STEPS_PER_FORMAT);
    write_format(&out, "<c val=\"%08" PRIX32 "\">", (uint32_t)args[1]);
    write_text(&out, script_string(vm, args[0]).data);
    write_text(&out, "</c>");
    return string_from_writer(vm, &out);
}

static const script_native natives[] = {
    {"int BoolToInt(bool)", unchanged},
    {"fixed IntToFixed(int)", int_to_fixed},
    {"string IntToString(int)", int_to_string},
    {"text IntToText(int)", int_to_string},
    {"string FixedToString(fixed, int)", fixed_to_string},
    {"text FixedToText(fixed, int)", fixed_to_string},
    {"text FixedToTextAdvanced(fixed, int, bool, int, int)", fixed_to_styled_text},
    {"int StringToInt(string)", string_to_int},
    {"fixed StringToFixed(string)", string_to_fixed},
    {"text StringToText(string)", unchanged},
    {"string TextToString(text)", unchanged},
    {"text FormatNumber(int)", format_number},
    {"text FormatDuration(int)", format_duration},
    {"text TextTimeFormat(text, int)", format_time},
    {"int Color255FromFixed(fixed)", color_byte},
    {"color Color(fixed, fixed, fixed)", color_of, 3},
    {"color ColorWithAlpha(fixed, fixed, fixed, fixed)", color_of, 4},
    {"fixed ColorGetComponent(color, int)", color_component},
    {"text TextWithColor(text, color)", text_with_color},
};

const native_list galaxy_conversions = {natives, COUNT_OF(natives)};
