/* thaw script check, run and natives, and the script's part of map check. */
#include <string.h>

#include "sc2/map/map_fixture.h"

#define SAY "void say(string s) { TriggerDebugOutput(1, StringToText(s), true); }\n"
#define JASS_FUNCTION(name, body)                                                                  \
    "function " name " takes nothing returns nothing\n" body "endfunction\n"

static const char *file_of(const char *name, const char *text) {
    return put_text(scratch_folder(), name, text);
}

static const char *map_of(const char *script) {
    const char *map = put_map(&(map_fixture){.rows = {"........"}});
    put_text(map, "MapScript.galaxy", script);
    return map;
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void assert_prints(run_result run, const char *lines) {
    assert_string_equal(run.err, "");
    assert_string_equal(run.out, lines);
    assert_int_equal(run.status, 0);
}

static void check_shows_each_mistake_with_a_caret(void **state) {
    (void)state;
    const char *good = file_of("good.galaxy", "int a = 1;");
    const char *bad = file_of("bad.galaxy", "int a = 1;\nint b = *;\nint c = a +;\n");
    assert_prints(run_thaw(NULL, "script", "check", good), "");
    run_result run = run_thaw(NULL, "script", "check", bad);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "bad.galaxy:2:9: error: expected a value, not '*' [syntax]\n"
                             "int b = *;\n        ^\n");
    assert_contains(run.out, "bad.galaxy:3:12: ");

    run = run_thaw(NULL, "script", "check", "--json", "--jobs", "2", good, bad, "absent.j");
    assert_int_equal(run.status, 3);
    assert_int_equal(json_array_size(json_object_get(json_line(run.out, 0), "findings")), 0);
    const json_t *first = json_array_get(json_object_get(json_line(run.out, 1), "findings"), 0);
    assert_int_equal(json_integer_value(json_object_get(first, "line")), 2);
    assert_int_equal(json_integer_value(json_object_get(first, "column")), 9);
    assert_string_equal(text_at(first, "code"), "syntax");
    assert_non_null(json_object_get(json_line(run.out, 2), "error"));
    assert_contains(run_thaw(NULL, "script", "check", file_of("a.txt", "int a;")).err,
                    "ends in .galaxy or .j");
}

static void jass_files_join_into_one_program(void **state) {
    (void)state;
    const char *common = file_of("common.j", "type unit extends handle\n");
    const char *library = file_of("Blizzard.j", "globals\nunit last\nendglobals\n");
    const char *map = file_of("war3map.j", JASS_FUNCTION("main", "set last = null\n"));
    assert_int_equal(run_thaw(NULL, "script", "check", map).status, 1);
    assert_prints(run_thaw(NULL, "script", "check", "--with", common, "--with", library, map), "");
}

static void includes_are_found_beside_the_file_and_then_in_the_data(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    put_text(folder, "lib/Say.galaxy", SAY);
    const char *file = put_text(folder, "a.galaxy",
                                "include \"TriggerLibs/NativeLib\"\ninclude \"LIB\\\\say\"\n"
                                "void main() { say(IntToString(c_playerAny)); }");
    assert_prints(run_thaw(NULL, "script", "run", file), "16\n");
}

static void a_run_starts_at_its_entry(void **state) {
    (void)state;
    const char *both = file_of("a.galaxy", SAY "void InitMap() { say(\"init\"); }\n"
                                               "void main() { say(\"main\"); }");
    assert_prints(run_thaw(NULL, "script", "run", both), "main\n");
    assert_prints(run_thaw(NULL, "script", "run", both, "--entry", "InitMap"), "init\n");
    assert_prints(
        run_thaw(NULL, "script", "run", file_of("b.galaxy", SAY "void InitMap() { say(\"b\"); }")),
        "b\n");
    const run_result absent = run_thaw(NULL, "script", "run", both, "--entry", "other");
    assert_int_equal(absent.status, 3);
    assert_contains(absent.err, "no function other");

    const char *jass = file_of("a.j", JASS_FUNCTION("main", "call BJDebugMsg(\"main\")\n")
                                          JASS_FUNCTION("config", "call BJDebugMsg(\"config\")\n"));
    assert_prints(run_thaw(NULL, "script", "run", jass), "config\nmain\n");
    const json_t *answer =
        json_line(run_thaw(NULL, "script", "run", jass, "--entry", "main", "--json").out, 0);
    assert_string_equal(json_string_value(json_array_get(json_object_get(answer, "output"), 0)),
                        "main");
}

static void waits_pass_until_the_last_tick(void **state) {
    (void)state;
    const char *files[] = {
        file_of("a.galaxy",
                SAY "void main() { Wait(1.0, 0); say(\"a\"); Wait(60.0, 0); say(\"b\"); }"),
        file_of("a.j",
                JASS_FUNCTION("main", "call TriggerSleepAction(1)\ncall BJDebugMsg(\"a\")\n"
                                      "call TriggerSleepAction(60)\ncall BJDebugMsg(\"b\")\n")),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_prints(run_thaw(NULL, "script", "run", files[i]), "a\nb\n");
        assert_prints(run_thaw(NULL, "script", "run", files[i], "--ticks", "15"), "");
        assert_prints(run_thaw(NULL, "script", "run", files[i], "--ticks", "16"), "a\n");
    }
}

static void galaxy_has_a_game_to_act_on(void **state) {
    (void)state;
    const char *file =
        file_of("a.galaxy", SAY
                "void main() {\n"
                "UnitCreate(1, \"Marine\", 0, 1, Point(20, 20), 0);\n"
                "UnitIssueOrder(UnitLastCreated(), OrderTargetingPoint(AbilityCommand(\"move\", "
                "0), Point(30.5, 20)), 0);\n"
                "Wait(10, 0);\n"
                "say(IntToString(FixedToInt(PointGetX(UnitGetPosition(UnitLastCreated()))))); }");
    assert_prints(run_thaw(NULL, "script", "run", file), "30\n");
}

static void an_error_prints_the_stack_and_exits_1(void **state) {
    (void)state;
    const char *files[] = {
        file_of("a.galaxy", "int z;\nvoid inner() {\nz = 1 / z;\n}\nvoid main() {\ninner();\n}"),
        file_of("a.j", JASS_FUNCTION("inner", "local integer z = 0\nset z = 1 / z\n")
                           JASS_FUNCTION("main", "call inner()\n")),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const run_result run = run_thaw(NULL, "script", "run", files[i]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, test_format("%s:3: error: ", files[i]));
        assert_contains(run.err, "inner");
        assert_contains(run.err, "main");
    }
    const run_result wrong = run_thaw(NULL, "script", "run", file_of("a.galaxy", "int = 1;"));
    assert_int_equal(wrong.status, 1);
    assert_contains(wrong.err, "[syntax]");
}

static void natives_tells_what_is_supported(void **state) {
    (void)state;
    const char *map = map_of("include \"TriggerLibs/NativeLib\"\ninclude \"own\"\n"
                             "void InitMap() { libNtve_InitLib(); own(); Wait(1, 0); }");
    put_text(map, "own.galaxy", "native void Unheard(); void own() { Wait(1, 0); Unheard(); }");
    const run_result run = run_thaw(NULL, "script", "natives", map);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "implemented      2  Wait\n");
    assert_contains(run.out, "missing          1  Unheard\n");
    assert_contains(run.out, "library          1  libNtve_InitLib\n");
    assert_null(strstr(run.out, "  own\n"));
    const json_t *answer = json_line(run_thaw(NULL, "script", "natives", map, "--json").out, 0);
    assert_int_equal(json_integer_value(json_object_get(answer, "missing")), 1);
    assert_int_equal(run_thaw(NULL, "script", "natives", map_of("int = 1;")).status, 1);
}

static void map_check_blames_the_map_only_for_its_own_mistakes(void **state) {
    (void)state;
    const char *broken = map_of("void InitMap() {\n  f(;\n}");
    assert_contains(run_thaw(NULL, "script", "check", broken).out, "MapScript.galaxy:2:5: error");
    assert_contains(run_thaw(NULL, "map", "check", broken).out, "MapScript.galaxy:2:5: error");
    assert_contains(run_thaw(NULL, "map", "check", map_of("include \"TriggerLibs/Rare\"")).out,
                    ":1:9: warning");
    assert_contains(run_thaw(NULL, "map", "check", map_of("int a = c_rare;")).out, ":1:9: warning");
    assert_contains(run_thaw(NULL, "map", "check", map_of("int a = gv_typo;")).out, ":1:9: error");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_shows_each_mistake_with_a_caret),
        cmocka_unit_test(jass_files_join_into_one_program),
        cmocka_unit_test(includes_are_found_beside_the_file_and_then_in_the_data),
        cmocka_unit_test(a_run_starts_at_its_entry),
        cmocka_unit_test(waits_pass_until_the_last_tick),
        cmocka_unit_test(galaxy_has_a_game_to_act_on),
        cmocka_unit_test(an_error_prints_the_stack_and_exits_1),
        cmocka_unit_test(natives_tells_what_is_supported),
        cmocka_unit_test(map_check_blames_the_map_only_for_its_own_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
