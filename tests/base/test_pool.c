#include "base/pool.h"
#include "support/test.h"

enum {
    RECORDS = 1000,
    SIZE = 72,
};

static void records_start_lines_and_do_not_overlap(void **state) {
    (void)state;
    pool records = {SIZE};
    uint8_t *taken[RECORDS];
    for (uint32_t i = 0; i < RECORDS; i++) {
        uint32_t number;
        taken[i] = pool_take(&records, test_memory(), &number);
        assert_int_equal(number, i);
        assert_int_equal((uintptr_t)taken[i] % CACHE_LINE, 0);
        assert_int_equal(taken[i][0] | taken[i][SIZE - 1], 0);
        taken[i][0] = taken[i][SIZE - 1] = (uint8_t)i;
    }
    for (uint32_t i = 0; i < RECORDS; i++) {
        assert_int_equal(taken[i][0] + taken[i][SIZE - 1], 2 * (uint8_t)i);
    }
}

static void the_first_spare_is_taken_next_and_is_as_it_was_left(void **state) {
    (void)state;
    pool records = {SIZE};
    uint32_t number;
    for (uint32_t i = 0; i < RECORDS; i++) {
        *(uint32_t *)pool_take(&records, test_memory(), &number) = i;
    }
    static const uint32_t given[] = {700, 3, 64, 63}, taken[] = {3, 63, 64, 700};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        pool_give(&records, given[i]);
    }
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        assert_int_equal(*(uint32_t *)pool_take(&records, test_memory(), &number), taken[i]);
        assert_int_equal(number, taken[i]);
    }
    pool_take(&records, test_memory(), &number);
    assert_int_equal(number, RECORDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_start_lines_and_do_not_overlap),
        cmocka_unit_test(the_first_spare_is_taken_next_and_is_as_it_was_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
