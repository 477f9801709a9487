#include "base/spelling.h"
#include "support/test.h"

static const char *hint_for(const char *typed) {
    static const char *const names[] = {"Marina", "Marine", "Marauder",        "Marine", "SCV",
                                        "Cat",    "Bat",    "SiegeTankSieged", "Rat",    "Hat"};
    spelling near = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        spelling_consider(&near, names[i]);
    }
    return test_format("%s", spelling_hint(&near));
}

static void only_the_nearest_names_are_offered(void **state) {
    (void)state;
    assert_string_equal(hint_for("marine"), "; did you mean \"Marine\"?");
    assert_string_equal(hint_for("Marnie"), "; did you mean \"Marine\"?");
    assert_string_equal(hint_for("SVC"), "; did you mean \"SCV\"?");
    assert_string_equal(hint_for("Marin"), "; did you mean \"Marina\" or \"Marine\"?");
    assert_string_equal(hint_for("Mat"), "; did you mean \"Cat\", \"Bat\" or \"Rat\"?");
    assert_string_equal(hint_for("tank"), "; did you mean \"SiegeTankSieged\"?");
}

static void a_far_name_gets_no_hint(void **state) {
    (void)state;
    assert_string_equal(hint_for("Zergling"), "");
    assert_string_equal(hint_for("at"), "");
    assert_string_equal(hint_for(""), "");
    assert_string_equal(hint_for(test_format("%0500d", 1)), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_nearest_names_are_offered),
        cmocka_unit_test(a_far_name_gets_no_hint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
