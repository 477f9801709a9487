/* The table in docs/limits.md and base/limits.h hold the same numbers. */
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

#define DIGITS "0123456789"

typedef ARRAY(long) numbers;

static numbers header_numbers(void) {
    numbers found = {0};
    const char *at = (const char *)get_bytes(source_path("src/base/limits.h")).data;
    while ((at = strchr(at, '='))) {
        char *end = NULL;
        long value = strtol(at + 1, &end, 10);
        if (strncmp(end, " << ", 4) == 0) {
            value <<= strtol(end + 4, &end, 10);
        }
        assert_true(ARRAY_PUSH(test_memory(), &found, value));
        at = end;
    }
    return found;
}

/* "1,024", "512 MiB" or "30 s", in the header's units; 0 for a power, which is a format's own. */
static long take_number(const char **text) {
    long value = 0;
    const char *at = *text;
    for (; strspn(at, DIGITS) || (*at == ',' && strspn(at + 1, DIGITS) == 3); at++) {
        value = *at == ',' ? value : value * 10 + (*at - '0');
    }
    *text = at;
    static const struct {
        const char *unit;
        long factor;
    } units[] = {{" KiB", 1 << 10}, {" MiB", 1 << 20}, {" s ", 1000}, {"³", 0}};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        value *= strncmp(at, units[i].unit, strlen(units[i].unit)) == 0 ? units[i].factor : 1;
    }
    return value;
}

/* Those of the third column. */
static numbers table_numbers(void) {
    numbers found = {0};
    int bars = 0;
    for (const char *at = (const char *)get_bytes(source_path("docs/limits.md")).data; *at;) {
        if (bars == 3 && strspn(at, DIGITS)) {
            const long value = take_number(&at);
            assert_true(!value || ARRAY_PUSH(test_memory(), &found, value));
        } else {
            bars = *at == '\n' ? 0 : bars + (*at == '|');
            at++;
        }
    }
    return found;
}

static void require_all_in(numbers wanted, numbers held, const char *file) {
    assert_true(wanted.count > 100);
    for (uint32_t i = 0; i < wanted.count; i++) {
        bool is_held = false;
        for (uint32_t j = 0; j < held.count; j++) {
            is_held |= held.items[j] == wanted.items[i];
        }
        if (!is_held) {
            fail_msg("%s has no limit of %ld", file, wanted.items[i]);
        }
    }
}

static void the_table_and_the_header_agree(void **state) {
    (void)state;
    require_all_in(header_numbers(), table_numbers(), "docs/limits.md");
    require_all_in(table_numbers(), header_numbers(), "src/base/limits.h");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_table_and_the_header_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
