#include "base/limits.h"
#include "script/machine_fixture.h"

#define MODES "const int inTurn = 0; const int atOnce = 1; const int andWait = 2;\n"
#define assert_taken(written, expected) assert_string_equal(machine_take(&(written)), expected)

static void each_start_mode_keeps_its_order(void **state) {
    (void)state;
    test_machine *machine = machine_run(
        MODES "int later() { Log(\"later\"); return 1; }\n"
              "int quick() { Log(\"quick\"); Sleep(5); Log(\"quick again\"); return 2; }\n"
              "int slow() { Sleep(3); return 42; }\n"
              "int plain() { return 7; }\n"
              "void main() {\n"
              "  Start(\"later\", 1, inTurn); Start(\"quick\", 2, atOnce); Log(\"main\");\n"
              "  Log(IntToString(100 + Start(\"plain\", 3, andWait)));\n"
              "  Log(IntToString(100 + Start(\"slow\", 4, andWait)));\n"
              "}");
    assert_taken(machine->log, "quick|main|107|later|");
    assert_int_equal(script_next_due(machine->vm), 3);
    script_run(machine->vm, 2);
    assert_taken(machine->log, "");
    script_run(machine->vm, 9);
    assert_taken(machine->log, "142|quick again|");
    assert_taken(machine->ends, "3=7|1=1|4=42|2=2|");
    assert_true(script_next_due(machine->vm) == SCRIPT_UNTIL_WOKEN);
    machine_free(machine);
}

static void many_sleepers_wake_by_time_and_then_by_arrival(void **state) {
    (void)state;
    test_machine *machine =
        machine_run("int started; int last = -1; int woken; bool inOrder = true;\n"
                    "void nap() { int me = started; int time = 1 + me * 7919 % 50; started += 1;\n"
                    "  Sleep(time); woken += 1;\n"
                    "  inOrder = inOrder && time * 1000 + me > last; last = time * 1000 + me; }\n"
                    "void main() { int i; for (; i < 500; i += 1) { Start(\"nap\", 0, 0); } }");
    script_run(machine->vm, 100);
    assert_string_equal(machine_global(machine, "woken"), "500");
    assert_string_equal(machine_global(machine, "inOrder"), "true");
    machine_free(machine);
}

static void waking_and_stopping_go_by_context(void **state) {
    (void)state;
    test_machine *machine = machine_run(
        MODES
        "int idle() { Sleep(-1); Log(\"woken\"); return 1; }\n"
        "int patient() { Log(IntToString(Start(\"idle\", 3, andWait))); return 9; }\n"
        "int quitter() { Stop(5); Log(\"never\"); return 1; }\n"
        "void main() {\n"
        "  Start(\"idle\", 1, atOnce); Start(\"idle\", 1, atOnce); Start(\"idle\", 2, atOnce);\n"
        "  Start(\"patient\", 4, atOnce); Start(\"quitter\", 5, atOnce);\n"
        "  Wake(4); Wake(1); Stop(3); Log(\"main\");\n"
        "}");
    assert_taken(machine->log, "main|0|woken|woken|");
    assert_taken(machine->ends, "5=0|3=0|4=9|1=1|1=1|");
    script_stop(machine->vm, 2);
    script_run(machine->vm, 1);
    assert_taken(machine->ends, "2=0|");
    machine_free(machine);
}

static void an_error_ends_one_thread_with_its_calls(void **state) {
    (void)state;
    test_machine *machine = machine_run("int inner(int n) {\n"
                                        "  return ModI(1, n);\n"
                                        "}\n"
                                        "int outer() {\n"
                                        "  inner(0); return 5;\n"
                                        "}\n"
                                        "void main() { Log(IntToString(Start(\"outer\", 1, 2)));\n"
                                        "  Log(Where()); }");
    assert_taken(machine->errors, "test.galaxy:2: division by zero\n"
                                  "  in inner (test.galaxy:2)\n"
                                  "  in outer (test.galaxy:5)\n|");
    assert_taken(machine->log, "0|test.galaxy:8|");
    assert_null(script_place(machine->vm).file);
    script_fail(machine->vm, "between runs");
    assert_taken(machine->errors, "between runs\n|");
    machine_free(machine);
}

/* Gives the errors. The machine must still run a thread afterwards. */
static const char *errors_of(const char *source, vm_desc limits) {
    test_machine *machine = machine_with(
        "test.galaxy", test_format("%s\nvoid after() { Log(\"a\" + \"live\"); }", source), limits);
    script_run(machine->vm, 0);
    const char *errors = machine_take(&machine->errors);
    script_stop(machine->vm, 0);
    script_run(machine->vm, 1);
    script_start(machine->vm, script_function(machine->vm, span_of("after"), 0), NULL, 0,
                 START_IN_TURN);
    script_run(machine->vm, 2);
    assert_taken(machine->log, "alive|");
    machine_free(machine);
    return errors;
}

static void each_limit_ends_the_thread_and_spares_the_machine(void **state) {
    (void)state;
    const vm_desc usual = {0}, tight = {.step_limit = 100000}, small = {.memory_limit = 1 << 18};
    assert_contains(errors_of("void main() { while (true) {} }", tight), "more than 100000 steps");
    assert_contains(
        errors_of("void f() {} void main() { while (true) { Start(\"f\", 0, 2); } }", tight),
        "without");
    assert_contains(errors_of("void main() { Start(\"main\", 0, 0); }", tight), "without time");
    assert_contains(errors_of("void main() { while (true) { Sleep(0); } }", tight), "without time");
    assert_contains(errors_of("void main() { Start(\"main\", 0, 1); }", usual), "256 deep");
    assert_contains(errors_of("void f() { Sleep(-1); }\n"
                              "void main() { while (true) { Start(\"f\", 0, 1); } }",
                              usual),
                    "more than 16384 threads");
    assert_contains(errors_of("void main() { main(); }", usual),
                    test_format("  and %d more", LIMIT_SCRIPT_CALL_DEPTH - 32));
    assert_contains(errors_of("void main() { int[999] wide; main(); }", small), "262144 bytes");
    assert_contains(
        errors_of("void main() { handle h; while (true) { h = Link(h, \"\"); } }", small),
        "262144 bytes");
    assert_contains(errors_of("void main() { string s = \"x\"; while (true) { s += s; } }", usual),
                    "a string is longer");
    assert_contains(errors_of("void main() { Start(\"nothing\", 0, 0); }", usual), "null function");
}

static void waiting_renews_the_steps(void **state) {
    (void)state;
    test_machine *machine =
        machine_with("test.galaxy",
                     "int turns; void main() { int i; while (true) {\n"
                     "  for (i = 0; i < 1000; i += 1) {} turns += 1; Sleep(1); } }",
                     (vm_desc){.step_limit = 20000});
    for (int tick = 0; tick < 100; tick++) {
        script_run(machine->vm, tick);
    }
    assert_string_equal(machine_global(machine, "turns"), "100");
    machine_free(machine);
}

static void note_unsupported(void *out, const char *name, native_support support, uint64_t calls) {
    write_format(out, "%s %s %d|", name, support == NATIVE_MISSING ? "missing" : "recorded",
                 (int)calls);
}

static void unsupported_natives_are_counted(void **state) {
    (void)state;
    test_machine *machine = machine_run("void main() { Beep(); Beep(); Absent(); Now(); }");
    script_list_unsupported(machine->vm, note_unsupported, &machine->log);
    assert_taken(machine->log, "Beep recorded 2|Absent missing 1|");
    machine_free(machine);
}

static void globals_are_read_by_path(void **state) {
    (void)state;
    test_machine *machine = machine_run(
        "struct score { string name; fixed[2] best; };\n"
        "score[3] scores; bool[2][3] seen; handle none; int count = -4;\n"
        "void main() { scores[2].name = \"Ann\"; scores[2].best[1] = -0.1; seen[1][2] = true; }");
    static const char *const cases[][2] = {
        {"count", "-4"},
        {"none", "null"},
        {"scores[2].name", "Ann"},
        {"scores[1].name", "null"},
        {"scores[ 2 ].best[1]", "-0.1"},
        {"scores[2].best[0]", "0"},
        {"seen[1][2]", "true"},
        {"seen[1][1]", "false"},
        {"scores[3].name", "scores has no part [3].name"},
        {"scores[-1]", "scores has no part [-1]"},
        {"scores[1", "scores has no part [1"},
        {"scores[1].age", "scores[1] has no part .age"},
        {"count.x", "count has no part .x"},
        {"scores[1]", "scores[1] is a struct: name a field"},
        {"seen[0]", "seen[0] is an array: give an index"},
        {"Count[1]", "the script has no variable Count"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(machine_global(machine, cases[i][0]), cases[i][1]);
    }
    machine_free(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_start_mode_keeps_its_order),
        cmocka_unit_test(many_sleepers_wake_by_time_and_then_by_arrival),
        cmocka_unit_test(waking_and_stopping_go_by_context),
        cmocka_unit_test(an_error_ends_one_thread_with_its_calls),
        cmocka_unit_test(each_limit_ends_the_thread_and_spares_the_machine),
        cmocka_unit_test(waiting_renews_the_steps),
        cmocka_unit_test(unsupported_natives_are_counted),
        cmocka_unit_test(globals_are_read_by_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
