#include <string.h>

#include "sc2/server/match_fixture.h"

static const char *flat_map(void) {
    return put_match_map(&(map_fixture){0});
}

static void assert_json(const json_t *value, const char *expected) {
    json_t *wanted = json_loads(expected, JSON_DECODE_ANY, NULL);
    const bool equal = json_equal(value, wanted);
    json_decref(wanted);
    if (!equal) {
        fail_msg("expected %s, not %s", expected, json_dumps(value, JSON_ENCODE_ANY));
    }
}

static void the_summary_has_the_promised_keys(void **state) {
    (void)state;
    const run_result result =
        run_thaw("spawn Walker 1 4 4\nspawn Depot 2 20 20\nselect 1\nsmartpoint 12 4\n", "run",
                 flat_map(), "--exec", "-", "--ticks", "16", "--json");
    assert_int_equal(result.status, 0);
    json_t *summary = json_line(result.out, 0);
    assert_int_equal(strspn(table_cell(summary, "hash"), "0123456789abcdef"), 16);
    json_object_del(summary, "hash");
    assert_json(
        summary,
        "{\"tick\":16, \"outcome\":\"none\", \"selection\":[1], \"units\":["
        "{\"id\":1, \"type\":\"Walker\", \"owner\":1, \"x\":6.0, \"y\":4.0,"
        " \"facing\":0.0, \"radius\":0.375, \"life\":30.0, \"shields\":0.0, "
        "\"energy\":0.0, \"order\":\"move\"},"
        "{\"id\":2, \"type\":\"Depot\", \"owner\":2, \"x\":20.0, \"y\":20.0,"
        " \"facing\":270.0, \"radius\":1.0, \"life\":1.0, \"shields\":0.0, "
        "\"energy\":0.0, \"order\":null}],"
        "\"script\":{\"errors\":[], \"unsupported\":[], \"recorded\":[]}, \"unimplemented\":{}}");
}

static void the_final_tick_cuts_a_wait_short(void **state) {
    (void)state;
    const char *map = flat_map(), *commands = "wait 10\nunitinfo\nwait 5\nunitinfo\n";
    assert_contains(run_thaw(commands, "run", map, "--exec", "-").out, "tick 15,");
    const run_result cut = run_thaw(commands, "run", map, "--exec", "-", "--ticks", "10");
    assert_contains(cut.out, "tick 10,");
    assert_contains(cut.err, "nothing is selected\n<stdin>:4: warning: the game ended first");
}

static void a_refusal_warns_and_a_failure_stops_both_with_their_line(void **state) {
    (void)state;
    const char *map = flat_map();
    const run_result refused =
        run_thaw("\nsmartpoint 1 1\nscreenshot a.png", "run", map, "--exec", "-");
    assert_int_equal(refused.status, 0);
    assert_contains(refused.err, "<stdin>:2: warning: order refused: nothing is selected");
    assert_contains(refused.err, "<stdin>:3: warning: nothing is drawn here");

    const char *file = put_text(scratch_folder(), "a.txt", "wait 1\n\nspawn Nope 1 4 4\n");
    const run_result stopped = run_thaw(NULL, "run", map, "--exec", file, "--json");
    assert_int_equal(stopped.status, 3);
    assert_contains(table_cell(json_line(stopped.out, 0), "error"), "a.txt:3: no catalog has");
}

static void a_file_saved_on_windows_gives_the_same_game(void **state) {
    (void)state;
    const char *map = flat_map();
    const run_result clean = run_thaw("spawn Walker 1 4 4\nselect all\nsmart 0\nsmartpoint 9 4\n"
                                      "wait 8\nunitinfo\n",
                                      "run", map, "--exec", "-");
    const run_result saved = run_thaw("\xEF\xBB\xBFSpawn Walker 1 4 4\r\n\r\ncmd select ALL \r\n"
                                      "smartpoint\t9.0 4 # go\r\nwait 8",
                                      "run", map, "--exec", "-");
    assert_contains(clean.err, "unit 1: Walker, owner 1, life 30/40, at (5, 4), facing 0, "
                               "under way, speed 2, move to (9, 4)\n");
    assert_contains(clean.out, "tick 8,");
    assert_string_equal(saved.out, clean.out);
}

static void the_script_runs_and_prints_unless_it_is_left_out(void **state) {
    (void)state;
    const char *map = flat_map();
    put_text(
        map, "MapScript.galaxy",
        "include \"TriggerLibs/NativeLib\"\n"
        "void InitMap() { UnitCreate(3, \"Walker\", 0, 1, Point(9, 9), 0); Wait(1, c_timeGame);\n"
        "  TriggerDebugOutput(1, StringToText(\"a second\"), true);\n"
        "  GameOver(1, c_gameOverVictory, true, true); }");
    const run_result won = run_thaw(NULL, "run", map, "--json", "--ticks", "16");
    assert_int_equal(won.status, 0);
    assert_contains(won.err, "1-3 (Walker, player 1)");
    assert_contains(won.err, "a second\n");
    assert_string_equal(table_cell(json_line(won.out, 0), "outcome"), "victory");
    assert_json(json_object_get(json_line(won.out, 0), "script"),
                "{\"errors\":[], \"unsupported\":[], \"recorded\":[]}");
    assert_null(strstr(run_thaw(NULL, "run", map, "--no-script", "--ticks", "16").err, "a second"));
}

static void a_script_error_is_listed_and_gives_status_1(void **state) {
    (void)state;
    const char *map = flat_map();
    const char *const scripts[] = {"\nvoid InitMap() { int x = ; }",
                                   "int zero;\nvoid InitMap() { zero = 1 / zero; }"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        put_text(map, "MapScript.galaxy", scripts[i]);
        const run_result result = run_thaw(NULL, "run", map, "--json", "--ticks", "2");
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "MapScript.galaxy:2");
        const json_t *script = json_object_get(json_line(result.out, 0), "script");
        assert_int_equal(json_array_size(json_object_get(script, "errors")), 1);
    }
}

static void a_missing_native_is_named_once(void **state) {
    (void)state;
    const char *map = flat_map();
    put_text(map, "MapScript.galaxy",
             "native void Conjure(); void InitMap() { Conjure(); Conjure(); }");
    const run_result result = run_thaw(NULL, "run", map, "--json");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "[missing-native]");
    assert_null(strstr(strstr(result.err, "[missing-native]") + 1, "[missing-native]"));
    assert_contains(result.out, "\"Conjure\"");
}

static void banks_last_from_run_to_run_in_their_folder(void **state) {
    (void)state;
    const char *map = flat_map(), *banks = scratch_folder();
    put_text(map, "MapScript.galaxy",
             "void InitMap() { bank b = BankLoad(\"Runs\", 1);"
             "  int runs = BankValueGetAsInt(b, \"a\", \"n\") + 1; BankValueSetFromInt(b, \"a\", "
             "\"n\", runs);"
             "  BankSave(b); TriggerDebugOutput(1, IntToText(runs), true); }");
    assert_contains(run_thaw(NULL, "run", map, "--banks", banks).err, "\n1\n");
    assert_contains(run_thaw(NULL, "run", map, "--banks", banks).err, "\n2\n");
    assert_contains(run_thaw(NULL, "run", map).err, "\n1\n");
}

static void wrong_usage_and_unreadable_input_have_their_statuses(void **state) {
    (void)state;
    const char *map = flat_map();
    assert_int_equal(run_thaw(NULL, "run", map, "--ticks", "-1").status, 2);
    assert_int_equal(run_thaw(NULL, "run", map, "--seed", "18446744073709551616").status, 2);
    assert_int_equal(run_thaw(NULL, "run", map, "--seed", "18446744073709551615").status, 0);
    assert_int_equal(run_thaw(NULL, "run", map, "--exec", "no-such-file").status, 3);
    assert_int_equal(run_thaw(NULL, "run", "no-such-map").status, 3);
}

static void with_no_map_it_runs_the_demo(void **state) {
    (void)state;
    const run_result result = run_thaw("select all\nwait 16", "run", "--exec", "-", "--json");
    assert_int_equal(result.status, 0);
    assert_true(json_array_size(json_object_get(json_line(result.out, 0), "selection")) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_has_the_promised_keys),
        cmocka_unit_test(the_final_tick_cuts_a_wait_short),
        cmocka_unit_test(a_refusal_warns_and_a_failure_stops_both_with_their_line),
        cmocka_unit_test(a_file_saved_on_windows_gives_the_same_game),
        cmocka_unit_test(the_script_runs_and_prints_unless_it_is_left_out),
        cmocka_unit_test(a_script_error_is_listed_and_gives_status_1),
        cmocka_unit_test(a_missing_native_is_named_once),
        cmocka_unit_test(banks_last_from_run_to_run_in_their_folder),
        cmocka_unit_test(wrong_usage_and_unreadable_input_have_their_statuses),
        cmocka_unit_test(with_no_map_it_runs_the_demo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
