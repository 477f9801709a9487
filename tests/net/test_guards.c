#include "net/allowance.h"
#include "net/password.h"
#include "support/test.h"

static void siphash_gives_its_published_value(UNUSED void **state) {
    const uint64_t key[2] = {0x0706050403020100, 0x0F0E0D0C0B0A0908};
    assert_int_equal(siphash_word(key, 0x0706050403020100), 0x93F5F5799A932462);
}

static void proof_depends_on_password_and_challenge(UNUSED void **state) {
    uint64_t first = 0, second = 0;
    assert_true(password_challenge(&first, NULL) && password_challenge(&second, NULL));
    assert_int_not_equal(password_proof("frost", first), password_proof("frost", second));
    assert_int_not_equal(password_proof("frost", first), password_proof("Frost", first));
    assert_int_equal(password_proof(NULL, first), password_proof("", first));
}

static void allowance_is_earned_back_but_not_hoarded(UNUSED void **state) {
    allowance left = {.per_second = 4, .at_once = 8};
    assert_false(allowance_spend(&left, 9, 1000));
    assert_true(allowance_spend(&left, 8, 1000));
    assert_false(allowance_spend(&left, 1, 1000));
    assert_false(allowance_spend(&left, 3, 1000.5));
    assert_true(allowance_spend(&left, 2, 1000.5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(siphash_gives_its_published_value),
        cmocka_unit_test(proof_depends_on_password_and_challenge),
        cmocka_unit_test(allowance_is_earned_back_but_not_hoarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
