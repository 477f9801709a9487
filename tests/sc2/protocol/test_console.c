#include <stdlib.h>
#include <string.h>

#include "sc2/protocol/console.h"
#include "support/test.h"

static game_command parsed(const char *line) {
    game_command out;
    thaw_error error;
    assert_ok(console_parse(span_of(line), NOWHERE, test_memory(), &out, &error), &error);
    return out;
}

static void select_takes_ids_all_or_nothing(void **state) {
    (void)state;
    const game_command some = parsed("select 3 1 4000000000");
    assert_int_equal(some.kind, COMMAND_SELECT);
    assert_int_equal(some.units.count, 3);
    assert_int_equal(some.units.items[2], 4000000000U);
    assert_int_equal(parsed("select all").kind, COMMAND_SELECT_ALL);
    assert_int_equal(parsed("select 0").kind, COMMAND_SELECT);
    assert_int_equal(parsed("select 0").units.count, 0);
}

static void an_order_takes_a_point_a_unit_or_neither(void **state) {
    (void)state;
    const game_command to_point = parsed("order move 40.5 -2 queue");
    assert_string_equal(to_point.name, "move");
    assert_int_equal(to_point.target.kind, TARGET_POINT);
    assert_true(fixed2_equal(to_point.target.point, (fixed2){81 * FIXED_HALF, -2 * FIXED_ONE}));
    assert_true(to_point.queue);
    assert_int_equal(parsed("order move 7 queue").target.unit, 7);
    assert_false(parsed("order move 7").queue);
    assert_int_equal(parsed("order stop queue").target.kind, TARGET_NONE);
    assert_int_equal(parsed("smart 9").target.unit, 9);
}

static void the_other_commands_keep_their_arguments(void **state) {
    (void)state;
    const game_command spawn = parsed("spawn Marine 15 1 2 12");
    assert_string_equal(spawn.name, "Marine");
    assert_int_equal(spawn.player, 15);
    assert_int_equal(spawn.count, 12);
    assert_int_equal(parsed("spawn Marine 1 1 2").count, 1);
    assert_int_equal(parsed("group recall 9").kind, COMMAND_GROUP_RECALL);
    assert_int_equal(parsed("group add 9").group, 9);
    assert_int_equal(parsed("wait 160").count, 160);
    assert_string_equal(parsed("screenshot shots/take #2.png ").name, "shots/take #2.png");
    assert_string_equal(parsed("screenshot \"a b.png\"").name, "a b.png");
}

static void case_blanks_comments_and_a_leading_cmd_do_not_matter(void **state) {
    (void)state;
    assert_int_equal(parsed(" \tCMD  Select\tALL  # everyone").kind, COMMAND_SELECT_ALL);
    assert_int_equal(parsed("order move 7 // not a point").target.kind, TARGET_UNIT);
    assert_int_equal(parsed("# wait 5").kind, COMMAND_NOTHING);
    assert_int_equal(parsed("").kind, COMMAND_NOTHING);
}

static void a_mistake_is_named_with_its_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"selcet all", "\"selcet\" is not a command"},
        {"select all 3", "expected the end of the line, not \"3\""},
        {"select -1", "a unit id must be from 0"},
        {"smartpoint 4", "expected a number for Y, but the line ends; write: smartpoint X Y"},
        {"smartpoint 4,5 6", "expected a number for X, not \"4,5\""},
        {"smartpoint nan 6", "expected a number for X"},
        {"group set 10", "from 0 to 9"},
        {"group 1", "set, add or recall"},
        {"spawn Marine 16 1 1", "from 0 to 15"},
        {"spawn Marine 1 1 1 0", "a count must be from 1"},
        {"wait 1.5", "a number of ticks"},
        {"screenshot", "expected a file"},
        {"expect count Marine", "expected a number, but the line ends"},
        {"expect mood 3", "expected count, life, shields"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_command out;
        thaw_error error;
        assert_false(
            console_parse(span_of(cases[i][0]), AT_LINE("a.txt", 7), test_memory(), &out, &error));
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(error.file, "a.txt");
        assert_int_equal(error.line, 7);
    }
}

static void a_cut_line_is_a_command_or_an_error(void **state) {
    (void)state;
    const char *line = "cmd order move 10.25 -3 queue // \xC3\xA9";
    for (size_t size = 0; size <= strlen(line); size++) {
        char *exact = malloc(size + 1); /* so that the sanitizer sees a read past the end */
        assert_non_null(exact);
        memcpy(exact + 1, line, size);
        game_command out;
        thaw_error error = {0};
        const bool valid =
            console_parse((span){exact + 1, size}, NOWHERE, test_memory(), &out, &error);
        assert_int_equal(valid, error.code == THAW_OK);
        free(exact);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(select_takes_ids_all_or_nothing),
        cmocka_unit_test(an_order_takes_a_point_a_unit_or_neither),
        cmocka_unit_test(the_other_commands_keep_their_arguments),
        cmocka_unit_test(case_blanks_comments_and_a_leading_cmd_do_not_matter),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_cut_line_is_a_command_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
