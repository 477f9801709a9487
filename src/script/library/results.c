#include "script/library/results.h"

script_value string_from_writer(script_vm *vm, writer *text) {
    const script_value string =
        text->failed ? script_fail(vm, "out of memory")
                     : script_new_string(vm, (span){(const char *)text->data, text->size});
    writer_free(text);
    return string;
}

script_value string_from_int(script_vm *vm, int32_t number) {
    char digits[sizeof "-2147483648"];
    size_t at = sizeof digits;
    uint32_t rest = number < 0 ? 0U - (uint32_t)number : (uint32_t)number;
    do {
        digits[--at] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0) {
        digits[--at] = '-';
    }
    return script_new_string(vm, (span){digits + at, sizeof digits - at});
}

script_value string_in_case(script_vm *vm, script_value string, bool upper) {
    const span text = script_string(vm, string);
    writer out = {0};
    write_bytes(&out, text.data, text.size);
    const uint8_t first = upper ? 'a' : 'A';
    uint8_t *const end = out.data ? out.data + out.size : NULL;
    for (uint8_t *at = out.data; at != end; at++) {
        *at ^= (uint8_t)(*at - first) <= 'z' - 'a' ? 'a' ^ 'A' : 0;
    }
    return string_from_writer(vm, &out);
}

static size_t skip_digits(span text, size_t at) {
    while (at < text.size && text.data[at] >= '0' && text.data[at] <= '9') {
        at++;
    }
    return at;
}

span leading_number(span text, bool with_fraction) {
    text = span_trim(text);
    size_t end = skip_digits(text, text.size && (text.data[0] == '-' || text.data[0] == '+'));
    if (with_fraction && end < text.size && text.data[end] == '.') {
        end = skip_digits(text, end + 1);
    }
    return (span){text.data, end};
}

int32_t leading_int(span text) {
    const span number = leading_number(text, false);
    int64_t size = 0;
    for (size_t i = 0; i < number.size && size <= INT32_MAX; i++) {
        if (number.data[i] >= '0') { /* the signs come before the digits in ASCII */
            size = size * 10 + (number.data[i] - '0');
        }
    }
    const int64_t value = number.size && number.data[0] == '-' ? -size : size;
    return (int32_t)CLAMP(value, INT32_MIN, INT32_MAX);
}
