#include "mutate.h"

#include <string.h>

#include "base/random.h"

enum {
    MOST_CHANGES = 4
};

static bool is_in_number(uint8_t letter) {
    return (letter >= '0' && letter <= '9') || letter == '.' || letter == '-';
}

static bool starts_number(const uint8_t *data, size_t at) {
    return at > 0 && data[at - 1] && strchr(" '\"(,[", data[at - 1]) && is_in_number(data[at]);
}

size_t mutate_numbers(uint8_t *data, size_t size, size_t capacity, uint64_t seed) {
    static const char *const extremes[] = {"0",           "-1",       "2",       "15",
                                           "16",          "255",      "256",     "65535",
                                           "0.001",       "524287.9", "-524287", "2147483647",
                                           "-2147483647", "1e30",     "524287",  "4294967295"};
    random_source random = {seed};
    size_t changed_size = 0;
    for (uint32_t changes = 1 + random_below(&random, MOST_CHANGES); changes > 0; changes--) {
        size_t start = 0;
        uint32_t seen = 0;
        for (size_t at = 0; at < size; at++) {
            start = starts_number(data, at) && random_below(&random, ++seen) == 0 ? at : start;
        }
        size_t end = start;
        while (end < size && is_in_number(data[end])) {
            end++;
        }
        const char *number = extremes[random_below(&random, COUNT_OF(extremes))];
        const size_t length = strlen(number);
        if (seen > 0 && start + length + size - end <= capacity) {
            memmove(data + start + length, data + end, size - end);
            memcpy(data + start, number, length); /* NOLINT(bugprone-not-null-terminated-result) */
            changed_size = size = start + length + size - end;
        }
    }
    return changed_size;
}
