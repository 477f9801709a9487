#include "base/fixed.h"

#include <stdio.h>

/* digits × 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

static bool parse_decimal(span text, decimal *out) {
    const uint64_t most_digits = 100000000000000; /* ten times this, times 4096, still fits */
    bool after_point = false, has_digit = false;
    for (size_t at = 0; at < text.size; at++) {
        const char letter = text.data[at];
        if (letter >= '0' && letter <= '9') {
            const bool kept = out->digits < most_digits;
            out->digits = kept ? out->digits * 10 + (uint64_t)(letter - '0') : out->digits;
            out->exponent += (int)!kept - (int)after_point;
            has_digit = true;
        } else if (letter == '.' && !after_point) {
            after_point = true;
        } else {
            int64_t power;
            if (ascii_lower(letter) != 'e' ||
                !span_to_int((span){text.data + at + 1, text.size - at - 1}, &power)) {
                return false;
            }
            out->exponent += CLAMP(power, -1000, 1000);
            break;
        }
    }
    return has_digit;
}

static uint64_t to_steps(decimal number, uint64_t most) {
    uint64_t steps = number.digits * FIXED_ONE;
    for (; number.exponent > 0 && steps <= most; number.exponent--) {
        steps *= 10;
    }
    for (; number.exponent < 0; number.exponent++) {
        steps = (steps + (number.exponent == -1 ? 5 : 0)) / 10;
    }
    return MIN_OF(steps, most);
}

bool span_to_fixed(span piece, fixed *out) {
    piece = span_trim(piece);
    const bool negative = piece.size && piece.data[0] == '-';
    if (negative || (piece.size && piece.data[0] == '+')) {
        piece = (span){piece.data + 1, piece.size - 1};
    }
    decimal number = {0};
    if (!parse_decimal(piece, &number)) {
        return false;
    }
    const int64_t steps = (int64_t)to_steps(number, (uint64_t)INT32_MAX + negative);
    *out = (fixed)(negative ? -steps : steps);
    return true;
}

const char *fixed_text(fixed value, char text[FIXED_TEXT_SIZE]) {
    fixed read = ~value;
    const uint64_t size = (uint64_t)(value < 0 ? -(int64_t)value : value);
    /* In whole numbers, since the host's locale may have a decimal comma. Four digits always do. */
    for (int digits = 0, scale = 1; read != value; digits++, scale *= 10) {
        const uint64_t rounded = (size * scale + FIXED_HALF) >> FIXED_BITS;
        snprintf(text, FIXED_TEXT_SIZE, "%s%u%s%.*u", value < 0 ? "-" : "",
                 (unsigned)(rounded / scale), digits ? "." : "", digits,
                 (unsigned)(rounded % scale));
        span_to_fixed(span_of(text), &read);
    }
    return text;
}
