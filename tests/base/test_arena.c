#include "base/arena.h"

#include <string.h>

#include "support/test.h"

static void one_huge_allocation_does_not_make_the_next_block_huge(void **state UNUSED) {
    arena memory = {0};
    const size_t huge = 3 << 20;
    assert_true(arena_alloc_raw(&memory, huge, 1) && arena_alloc(&memory, 1, 1));
    assert_in_range(memory.reserved - huge, 1, 16 << 10);
    arena_free(&memory);
}

static void many_blocks_hold_their_bytes_and_a_reset_keeps_one(void **state UNUSED) {
    enum {
        COUNT = 4000,
        SIZE = 3000
    };
    arena memory = {0};
    uint8_t **pieces = ARENA_NEW(&memory, uint8_t *, COUNT);
    for (int i = 0; i < COUNT; i++) {
        pieces[i] = memset(arena_alloc_raw(&memory, SIZE, 1), i, SIZE);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_true(pieces[i][0] == (uint8_t)i && !memcmp(pieces[i], pieces[i] + 1, SIZE - 1));
    }
    assert_in_range(memory.reserved, COUNT * SIZE, COUNT * SIZE + (3 << 20));
    arena_reset(&memory);
    assert_in_range(memory.reserved, 1 << 20, 2 << 20);
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_huge_allocation_does_not_make_the_next_block_huge),
        cmocka_unit_test(many_blocks_hold_their_bytes_and_a_reset_keeps_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
