/* Triggers, time and loops: all that needs no unit. */
#include <string.h>

#include "sc2/natives/mission.h"
#include "sc2/natives/script_fixture.h"

#define NOTE "string log; void note(string s) { log = log + s; }\n"
#define TRIGGER(name, body) "bool " name "(bool tests, bool acts) { " body " return true; }\n"
#define AT_TICK "note(IntToString(FixedToInt(GameGetMissionTime() * 16)) + \" \");"

static void assert_log(test_match *game, const char *expected) {
    assert_null(script_error(game));
    assert_string_equal(script_global(game, "log"), expected);
}

static void assert_logs(const char *source, uint32_t ticks, const char *expected) {
    test_match game = script_match(source);
    match_do(&game, "wait %u", ticks);
    assert_log(&game, expected);
    match_close(&game);
}

static void map_init_fires_after_the_entry_for_triggers_that_are_on(void **state) {
    (void)state;
    assert_logs(
        NOTE TRIGGER("a", "note(\"a\");") TRIGGER(
            "b",
            "note(\"b\");") "void InitMap() { trigger off = TriggerCreate(\"b\");"
                            "  TriggerAddEventMapInit(off); TriggerEnable(off, false);"
                            "  TriggerAddEventMapInit(TriggerCreate(\"a\")); note(\"entry \"); }",
        0, "entry a");
}

static void execute_starts_at_once_and_may_wait_for_the_end(void **state) {
    (void)state;
    assert_logs(
        NOTE TRIGGER(
            "a",
            "note(\"(\"); Wait(0, c_timeGame); note(\")\");") "void InitMap() { trigger t = "
                                                              "TriggerCreate(\"a\");"
                                                              "  TriggerExecute(t, true, true); "
                                                              "note(\"1\");"
                                                              "  TriggerExecute(t, true, false); "
                                                              "note(IntToString(TriggerActiveCount("
                                                              "t) + 1)); }",
        2, "()1(2)");
}

static void counts_tell_refusals_from_runs(void **state) {
    (void)state;
    assert_logs(
        NOTE "bool open;" TRIGGER(
            "a",
            "if (tests && !open) { return false; }") "void InitMap() { trigger t = "
                                                     "TriggerCreate(\"a\");"
                                                     "  TriggerExecute(t, true, true); "
                                                     "TriggerExecute(t, false, true);"
                                                     "  if (!TriggerEvaluate(t)) { note(\"closed "
                                                     "\"); } open = true;"
                                                     "  if (TriggerEvaluate(t)) { note(\"open \"); "
                                                     "}"
                                                     "  note(IntToString(TriggerGetEvalCount(t)) + "
                                                     "IntToString(TriggerGetExecCount(t))); }",
        0, "closed open 31");
}

static void stop_ends_every_thread_and_destroy_every_event(void **state) {
    (void)state;
    assert_logs(
        NOTE TRIGGER(
            "a",
            "note(\"(\"); Wait(1, c_timeGame); note(\")\");") "void InitMap() { trigger t = "
                                                              "TriggerCreate(\"a\");"
                                                              "  TriggerAddEventTimePeriodic(t, "
                                                              "0.125, c_timeGame); Wait(0.3, "
                                                              "c_timeGame);"
                                                              "  TriggerStop(t); Wait(0.125, "
                                                              "c_timeGame); TriggerDestroy(t); }",
        64, "((()");
}

static void waits_round_up_to_ticks_and_real_time_follows_the_speed(void **state) {
    (void)state;
    assert_logs(NOTE "void InitMap() { Wait(0, c_timeGame);" AT_TICK
                     "Wait(0.1, c_timeGame);" AT_TICK
                     "GameSetSpeedValue(c_gameSpeedFaster); Wait(5, c_timeReal);" AT_TICK
                     "Wait(1, c_timeGame);" AT_TICK "}",
                200, "1 3 115 131 ");
}

static void a_paused_timer_keeps_what_it_has_left(void **state) {
    (void)state;
    assert_logs(NOTE "timer clock = TimerCreate();" TRIGGER(
                    "a", "if (EventTimer() == clock) {" AT_TICK
                         "}") "void InitMap() { TriggerAddEventTimer(TriggerCreate(\"a\"), clock);"
                              "  TimerStart(TimerCreate(), 1, false, c_timeGame);"
                              "  TimerStart(clock, 3, true, c_timeGame); Wait(1, c_timeGame);"
                              "  TimerPause(clock, true); Wait(10, c_timeGame);"
                              "  note(FixedToString(TimerGetRemaining(clock), 1) + \" \"); "
                              "TimerPause(clock, false); }",
                260, "2.0 208 256 ");
}

static void the_time_of_day_runs_until_it_is_paused(void **state) {
    (void)state;
    assert_logs(NOTE "void InitMap() { GameTimeOfDaySet(\"23:30:05\"); GameTimeOfDaySetLength(24);"
                     "  Wait(2, c_timeGame); GameTimeOfDayPause(true); Wait(1, c_timeGame);"
                     "  note(GameTimeOfDayGet()); }",
                48, "01:30:05");
}

static void the_queue_gives_threads_turns(void **state) {
    (void)state;
    const char *source =
        NOTE TRIGGER("a",
                     "TriggerQueueEnter(); note(\"(\"); Wait(1, c_timeGame); note(\")\");"
                     "TriggerQueueExit();") "void InitMap() { trigger t = TriggerCreate(\"a\"); "
                                            "TriggerExecute(t, true, false);"
                                            "  TriggerExecute(t, true, false); TriggerExecute(t, "
                                            "true, false); Wait(1.5, c_timeGame);";
    assert_logs(test_format("%s }", source), 64, "()()()");
    assert_logs(test_format("%s TriggerQueuePause(true); }", source), 64, "()()");
    assert_logs(test_format("%s TriggerQueueClear(c_triggerQueueKill); }", source), 64, "()(");
}

static void a_generic_event_runs_before_its_sender_goes_on(void **state) {
    (void)state;
    assert_logs(
        NOTE TRIGGER(
            "a",
            "note(EventGenericName());") "void InitMap() { "
                                         "TriggerAddEventGeneric(TriggerCreate(\"a\"), \"x\");"
                                         "  TriggerAddEventGeneric(TriggerCreate(\"a\"), \"x\");"
                                         "  TriggerSendEvent(\"y\"); TriggerSendEvent(\"x\"); "
                                         "note(\".\"); }",
        0, "xx.");
}

static void chat_matches_the_whole_or_a_part(void **state) {
    (void)state;
    test_match game = script_match(
        NOTE TRIGGER("a", "note(IntToString(EventPlayer()) + EventChatMessage(false) + "
                          "\"|\");") "void InitMap() { "
                                     "TriggerAddEventChatMessage(TriggerCreate(\"a\"), 1, "
                                     "\"go\", true);"
                                     "  TriggerAddEventChatMessage(TriggerCreate(\"a\"), "
                                     "c_playerAny, \"-give\", false); }");
    match_do(&game, "chat GO\nchat go on\nas 2 chat go\nas 2 chat -give 5 # all");
    assert_log(&game, "1GO|2-give 5 # all|");
    match_close(&game);
}

static void hidden_loops_nest_and_belong_to_their_thread(void **state) {
    (void)state;
    assert_logs(
        NOTE TRIGGER(
            "a",
            "IntLoopBegin(7, 9); Wait(0, c_timeGame);") "void InitMap() {"
                                                        "  for (IntLoopBegin(1, 2); "
                                                        "!IntLoopDone(); IntLoopStep()) {"
                                                        "    TriggerExecute(TriggerCreate(\"a\"), "
                                                        "true, false);"
                                                        "    for (IntLoopBegin(4, 5); "
                                                        "!IntLoopDone(); IntLoopStep()) {"
                                                        "      "
                                                        "note(IntToString(IntLoopCurrent())); } "
                                                        "IntLoopEnd();"
                                                        "    note(IntToString(IntLoopCurrent())); "
                                                        "} IntLoopEnd(); }",
        0, "451452");
}

static void an_error_ends_its_trigger_and_is_told_once(void **state) {
    (void)state;
    test_match game = script_match("int zero; int runs;\n" TRIGGER(
        "a", "runs += 1; runs = 1 / zero;") "void InitMap() { "
                                            "TriggerAddEventTimePeriodic(TriggerCreate(\"a\"), 0, "
                                            "c_timeGame); }");
    match_do(&game, "wait 5");
    assert_contains(script_error(&game), "MapScript.galaxy:2: ");
    assert_int_equal(match_count_findings(&game, SCRIPT_ERROR_CODE), 1);
    assert_string_equal(script_global(&game, "runs"), "5");
    match_close(&game);
}

static void a_periodic_trigger_runs_in_constant_memory(void **state) {
    (void)state;
    test_match game = script_match("string last;" TRIGGER(
        "a",
        "last = FixedToString(GameGetMissionTime(), 3); TimerCreate();") "void InitMap() { "
                                                                         "TriggerAddEventTimePeriod"
                                                                         "ic(TriggerCreate(\"a\"), "
                                                                         "0, c_timeGame); }");
    size_t most[2] = {0};
    for (int tick = 0; tick < 40000; tick++) {
        assert_true(server_step(game.server, NULL));
        most[tick / 20000] =
            MAX_OF(most[tick / 20000], script_heap_size(mission_vm(server_mission(game.server))));
    }
    assert_in_range(most[1], 1, most[0] + most[0] / 8);
    match_close(&game);
}

static void the_hash_covers_the_script(void **state) {
    (void)state;
    const char *source = "int count;" TRIGGER(
        "a", "count += 1;") "void InitMap() { TriggerAddEventChatMessage(TriggerCreate(\"a\"), 1, "
                            "\"up\", true); }";
    test_match one = script_match(source), other = script_match(source);
    match_do(&one, "chat up");
    assert_int_not_equal(server_hash(one.server), server_hash(other.server));
    match_do(&other, "chat up");
    assert_int_equal(server_hash(one.server), server_hash(other.server));
    match_close(&one);
    match_close(&other);
}

static void includes_come_from_the_map_and_never_from_outside_it(void **state) {
    (void)state;
    const char *map = put_match_map(&(map_fixture){0});
    put_text(map, "Scripts/One.galaxy", "int one = 1;");
    put_text(map, "Base.SC2Data/Scripts/One.galaxy", "int one = 9;");
    put_text(map, "Base.SC2Data/Two.galaxy", "int two = 2;");
    test_match game = script_match_on(
        map, NULL,
        "include \"scripts\\\\one\" include \"Two\" int sum; void InitMap() { sum = one + two; }");
    assert_string_equal(script_global(&game, "sum"), "3");
    match_close(&game);

    put_text(map, "../Outside.galaxy", "void InitMap() {}");
    put_text(map, MAP_SCRIPT_MEMBER, "include \"../Outside\"");
    game = match_open_scripted(map, NULL);
    assert_null(server_mission(game.server));
    assert_int_equal(match_count_findings(&game, SCRIPT_NOT_RUN_CODE), 1);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_init_fires_after_the_entry_for_triggers_that_are_on),
        cmocka_unit_test(execute_starts_at_once_and_may_wait_for_the_end),
        cmocka_unit_test(counts_tell_refusals_from_runs),
        cmocka_unit_test(stop_ends_every_thread_and_destroy_every_event),
        cmocka_unit_test(waits_round_up_to_ticks_and_real_time_follows_the_speed),
        cmocka_unit_test(a_paused_timer_keeps_what_it_has_left),
        cmocka_unit_test(the_time_of_day_runs_until_it_is_paused),
        cmocka_unit_test(the_queue_gives_threads_turns),
        cmocka_unit_test(a_generic_event_runs_before_its_sender_goes_on),
        cmocka_unit_test(chat_matches_the_whole_or_a_part),
        cmocka_unit_test(hidden_loops_nest_and_belong_to_their_thread),
        cmocka_unit_test(an_error_ends_its_trigger_and_is_told_once),
        cmocka_unit_test(a_periodic_trigger_runs_in_constant_memory),
        cmocka_unit_test(the_hash_covers_the_script),
        cmocka_unit_test(includes_come_from_the_map_and_never_from_outside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
