/* thaw test, and the demo mission that it plays. */
#include <string.h>

#include "base/xml.h"
#include "support/test.h"

static const char *scenario(const char *text) {
    return put_text(scratch_folder(), "a <b>.scenario", text);
}

static void the_demo_can_be_won_and_lost(void **state) {
    (void)state;
    const run_result result =
        run_thaw(NULL, "test", "demo", source_path("docs/examples/win.scenario"),
                 source_path("docs/examples/lose.scenario"));
    assert_contains(result.out, "2 passed, 0 failed");
    assert_null(strstr(result.out, "never ran: Victory"));
    assert_null(strstr(result.out, "never ran: Defeat"));
    assert_null(strstr(result.err, "warning"));
    assert_int_equal(result.status, 0);
}

static void the_local_player_has_the_smaller_army(void **state) {
    (void)state;
    const run_result result =
        run_thaw(NULL, "test", "demo",
                 scenario("expect count any player 1 < 30\nexpect count any player 2 > 30\n"));
    assert_int_equal(result.status, 0);
}

static void each_failure_says_what_differed_and_the_scenario_goes_on(void **state) {
    (void)state;
    const char *junit = test_format("%s/out/results.xml", scratch_folder());
    const char *failing =
        scenario("expect count Badger > 2\nexpect position 3 1 1 by 5\nexpect life 999 > 0\n"
                 "expect var gv_raids 1\nexpect outcome victory\nexpect minerals < 0\n");
    const run_result result =
        run_thaw(NULL, "test", "demo", failing, scenario("wait 1\n"), "--junit", junit);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, ":1: expected count Badger > 2, but at tick 0 it is 2\n");
    assert_contains(result.out, ":2: expected position 3 1 1 by 5, but at tick 5 it is at 29 28\n");
    assert_contains(result.out, "no unit has had the id 999");
    assert_contains(result.out, ":4: expected var gv_raids 1, but at tick 5 it is 0\n");
    assert_contains(result.out, "it is none");
    assert_contains(result.out, ":6: expected minerals < 0");
    assert_contains(result.out, "1 passed, 1 failed");
    assert_contains(result.out, "never ran: Victory\n");

    thaw_error error;
    const xml_node *root = xml_read_tree(junit, get_bytes(junit), test_memory(), &error);
    assert_ok(root, &error);
    const xml_node *suite = xml_child(root, "testsuite"), *first = xml_child(suite, "testcase");
    assert_string_equal(xml_attribute(suite->attributes, "failures"), "1");
    assert_string_equal(xml_attribute(first->attributes, "name"), failing);
    assert_contains(xml_child(first, "failure")->text, "minerals < 0");
    assert_null(xml_child(xml_next(first), "failure"));
}

static void a_misspelt_name_is_an_error_and_not_a_count_of_zero(void **state) {
    (void)state;
    static const char *const lines[][2] = {
        {"expect count Marin 0", "no catalog has the unit type \"Marin\""},
        {"expect count any in Nowhere 0", "no region \"Nowhere\""},
        {"expect var gv_nothing 0", "gv_nothing"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const run_result result = run_thaw(NULL, "test", "demo", scenario(lines[i][0]));
        assert_contains(result.err, lines[i][1]);
        assert_int_not_equal(result.status, 0);
    }
}

static void a_scenario_as_windows_saves_it_gives_the_same_game(void **state) {
    (void)state;
    const run_result result = run_thaw(
        NULL, "test", "--json", "demo", scenario("wait 9\nexpect count Badger player 1 == 2\n"),
        scenario("\xEF\xBB\xBF\r\nWAIT 9 \r\n\r\nExpect Count badger Player 1 == 2 # both\r\n"));
    assert_int_equal(result.status, 0);
    assert_true(json_equal(json_object_get(json_line(result.out, 0), "hash"),
                           json_object_get(json_line(result.out, 1), "hash")));
    assert_int_equal(json_integer_value(json_object_get(json_line(result.out, 2), "scenarios")), 2);
}

static void run_fails_on_a_failed_expectation(void **state) {
    (void)state;
    assert_int_equal(run_thaw("expect count Badger 2", "run", "--exec", "-").status, 0);
    assert_int_equal(run_thaw("expect count Badger 3", "run", "--exec", "-").status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_can_be_won_and_lost),
        cmocka_unit_test(the_local_player_has_the_smaller_army),
        cmocka_unit_test(each_failure_says_what_differed_and_the_scenario_goes_on),
        cmocka_unit_test(a_misspelt_name_is_an_error_and_not_a_count_of_zero),
        cmocka_unit_test(a_scenario_as_windows_saves_it_gives_the_same_game),
        cmocka_unit_test(run_fails_on_a_failed_expectation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
