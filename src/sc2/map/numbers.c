#include "sc2/map/numbers.h"

size_t parse_numbers(span text, fixed *numbers, size_t most) {
    size_t count = 0;
    for (span piece; span_split(&text, ',', &piece); count++) {
        if (count == most || !span_to_fixed(piece, &numbers[count])) {
            return 0;
        }
    }
    return count;
}

bool parse_whole(span text, uint32_t most, uint32_t *out) {
    int64_t number;
    if (!span_to_int(text, &number) || number < 0 || number > most) {
        return false;
    }
    *out = (uint32_t)number;
    return true;
}

json_t *json_fixed(fixed number) {
    return json_float(fixed_to_float(number));
}

json_t *json_fixed_list(const fixed *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        list = json_add(list, json_fixed(numbers[i]));
    }
    return list;
}
