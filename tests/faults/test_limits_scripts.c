/* A script past a limit is refused or stopped by name. */
#include <string.h>

#include "base/limits.h"
#include "faults/refusal.h"
#include "thaw/script.h"

static void assert_script_refused(const char *limit, const char *text) {
    assert_refused(limit, "script", "run", put_text(scratch_folder(), "a.galaxy", text));
}

static void a_script_runs_out_of_steps_and_of_memory(void **state) {
    (void)state;
    assert_script_refused("longer than 16777216 bytes",
                          "void main() { string s = \"x\"; while (true) { s = s + s; } }");
    only_when_capped();
    assert_script_refused("more than 268435456 steps", "void main() { while (true) {} }");
    assert_script_refused("more than its 268435456 bytes",
                          "string[9999] kept; void main() { string s = \"x\"; int i = 0;"
                          "  for (; i < 20; i += 1) { s = s + s; }"
                          "  for (; true; i += 1) { kept[i] = s + IntToString(i); } }");
}

/* The most rounds that a loop of `call` gets through, where `s` has 65,536 letters. */
static void assert_rounds_at_most(int most, const char *call) {
    const char *map =
        map_with("MapScript.galaxy",
                 test_format("int rounds; string s = \"a\"; point p = Point(20, 20);"
                             "void InitMap() { int i; for (i = 0; i < 16; i += 1) { s += s; }"
                             "  UnitCreate(200, \"Marine\", 0, 1, p, 0);"
                             "  for (; rounds <= %d; rounds += 1) { %s; } }",
                             most, call));
    assert_refused("more than 268435456 steps", "run", map, "--ticks", "0");
}

static void slow_natives_run_out_of_steps_sooner(void **state) {
    (void)state;
    only_when_capped();
    assert_rounds_at_most(5000, "StringFind(s, \"b\", false)");
    assert_rounds_at_most(5000, "StringToInt(s)");
    assert_rounds_at_most(5000, "UnitTypeFromString(s)");
    assert_rounds_at_most(200, "StringReplaceWord(s, \"a\", \"b\", 0, true)");
    assert_rounds_at_most(30000, "UnitPauseAll(true)");
    assert_rounds_at_most(5000, "UnitCreate(1, \"Marine\", 0, 1, p, 0)");
    assert_rounds_at_most(5000, "UIDisplayMessage(PlayerGroupAll(), 1, StringToText(s))");
}

static void a_tick_has_a_limit_for_all_its_triggers(void **state) {
    (void)state;
    only_when_capped();
    assert_refused("limit of 536870912 steps in a tick", "run",
                   map_with("MapScript.galaxy",
                            "bool Spin(bool a, bool b) { while (true) {} return true; }"
                            "void InitMap() { int i; for (i = 0; i < 1000; i += 1) {"
                            "  TriggerAddEventMapInit(TriggerCreate(\"Spin\")); } }"),
                   "--ticks", "0");
}

static void unread_messages_do_not_pile_up(void **state) {
    (void)state;
    const char *map = map_with(
        "MapScript.galaxy",
        "void InitMap() { string s = \"a\"; int i; for (i = 0; i < 20; i += 1) { s += s; }"
        "  for (i = 0; i < 20; i += 1) { TriggerDebugOutput(1, StringToText(s), true); } }");
    const run_result result = run_program(
        NULL, (const char *const[]){build_path("thaw"), "run", map, "--ticks", "0", NULL});
    const char *printed = test_format("%s%s", result.err, result.out);
    assert_contains(printed, "unread messages passed the limit of 16 MiB");
    assert_in_range(strlen(printed), 1 << 20, 16 << 20);

    put_text(map, "MapScript.galaxy",
             "void InitMap() { string s = \"a\"; int i; for (i = 0; i < 24; i += 1) { s += s; }"
             "  TriggerDebugOutput(1, StringToText(s), true); Wait(1, 0);"
             "  for (i = 0; i < 2; i += 1) { TriggerDebugOutput(1, IntToText(70 + i), true); } }");
    const run_result later = run_thaw(NULL, "run", map, "--ticks", "20");
    assert_non_null(strstr(test_format("%s%s", later.err, later.out), "70\n71\n"));
}

static void one_native_cannot_write_without_end(void **state) {
    (void)state;
    const char *start =
        "void main() { string s = \"x\"; string t = \"~a~\"; int i; bank b = BankLoad(\"B\", 1);"
        "  for (i = 0; i < 22; i += 1) { s += s; } for (i = 0; i < 9; i += 1) { t += t; }";
    assert_script_refused(
        "longer than 16777216 bytes",
        test_format(
            "%s TextExpressionSetToken(t, \"a\", StringToText(s)); TextExpressionAssemble(t); }",
            start));
    only_when_capped();
    assert_script_refused("bank would pass the limit of 16 MiB",
                          test_format("%s for (i = 0; i < 500; i += 1) { BankValueSetFromString(b, "
                                      "\"s\", IntToString(i), s); } BankSave(b); }",
                                      start));
}

static void includes_and_calls_nest_only_so_deep(void **state UNUSED) {
    const char *folder = scratch_folder();
    for (int i = 0; i <= LIMIT_SCRIPT_INCLUDE_DEPTH + 1; i++) {
        put_text(folder, test_format("s%d.galaxy", i), test_format("include \"s%d\"", i + 1));
    }
    assert_refused("nested more than 64 deep", "script", "run",
                   test_format("%s/s0.galaxy", folder));
    assert_script_refused("nested more than 16384 deep", "void main() { main(); }");
}

static void declarations_have_limits(void **state UNUSED) {
    assert_script_refused("at most 4096 fields",
                          repeated("struct s {", "int f@;", LIMIT_STRUCT_FIELDS + 1, "};"));
    const char *types =
        repeated("type t0 extends handle\n", "type t$ extends t@\n", LIMIT_PARENT_DEPTH, "");
    assert_refused("at most 64 ancestors", "script", "run",
                   put_text(scratch_folder(), "a.j", types));

    const char *folder = scratch_folder();
    for (int i = 0; i < LIMIT_INCLUDES; i++) {
        put_text(folder, test_format("s%d.galaxy", i), "");
    }
    assert_refused(
        "at most 4096 files", "script", "run",
        put_text(folder, "a.galaxy", repeated("", "include \"s@\"\n", LIMIT_INCLUDES, "")));
}

static void the_library_refuses_too_long_a_run(void **state UNUSED) {
    const thaw_script_desc desc = {sizeof desc,
                                   put_text(scratch_folder(), "a.galaxy", "void main() {}"),
                                   .ticks = LIMIT_TICKS + 1};
    thaw_error error;
    assert_false(thaw_script_run(&desc, &error));
    assert_contains(error.message, "at most 268435456 ticks");
}

static void only_so_many_abilities_of_a_unit_are_disabled(void **state UNUSED) {
    const int count = LIMIT_DISABLED_ABILITIES + 1;
    const char *map =
        map_with("MapScript.galaxy",
                 repeated("void InitMap() { UnitCreate(1, \"U\", 0, 1, Point(9, 9), 0);",
                          "UnitAbilityEnable(UnitLastCreated(), \"A@\", false);", count, "}"));
    put_text(map, "Base.SC2Data/GameData/UnitData.xml",
             repeated("<Catalog><CUnit id='U' LifeStart='1' LifeMax='1'>", "<AbilArray Link='A@'/>",
                      count, "</CUnit></Catalog>"));
    put_text(map, "Base.SC2Data/GameData/AbilData.xml",
             repeated("<Catalog>", "<CAbilEffectInstant id='A@'/>", count, "</Catalog>"));
    assert_refused("at most 16 abilities disabled", "run", map, "--ticks", "0");
}

int main(int count, char **arguments) {
    cap_thaw(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_runs_out_of_steps_and_of_memory),
        cmocka_unit_test(slow_natives_run_out_of_steps_sooner),
        cmocka_unit_test(a_tick_has_a_limit_for_all_its_triggers),
        cmocka_unit_test(unread_messages_do_not_pile_up),
        cmocka_unit_test(one_native_cannot_write_without_end),
        cmocka_unit_test(includes_and_calls_nest_only_so_deep),
        cmocka_unit_test(declarations_have_limits),
        cmocka_unit_test(the_library_refuses_too_long_a_run),
        cmocka_unit_test(only_so_many_abilities_of_a_unit_are_disabled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
