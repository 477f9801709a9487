#include <math.h>
#include <string.h>

#include "base/fixed.h"
#include "script/machine_fixture.h"

typedef struct example {
    const char *type, *expression, *value;
} example;

static const example examples[] = {
    {"fixed", "Floor(-1.25)", "-2"},
    {"fixed", "Ceiling(-1.25)", "-1"},
    {"int", "CeilingI(524287.5)", "524288"},
    {"int", "FixedToInt(-1.75)", "-1"},
    {"int", "RoundI(2.5) * 10 + RoundI(-2.5)", "27"},
    {"fixed", "SquareRoot(6.25) + SquareRoot(-1.0)", "2.5"},
    {"fixed", "Log2(0.125)", "-3"},
    {"int", "Log2I(1023.0)", "9"},
    {"int", "Pow2I(30.0)", "1073741824"},
    {"int", "PowI(3.0, 19.0)", "1162261467"},
    {"int", "PowI(500000.0, 500000.0)", "2147483647"},
    {"fixed", "Pow(-1.5, 3.0)", "-3.375"},
    {"fixed", "Pow(9.0, 0.5) + Pow(0.0, 0.0) + Pow(2.0, -2.0)", "4.25"},
    {"fixed", "ModF(5.5, 2.0)", "1.5"},
    {"int", "ModI(-2147483647 - 1, -1) + ModI(-7, 3)", "-1"},
    {"int", "MinI(3, -4) * MaxI(3, -4) * AbsI(-2)", "-24"},
    {"fixed", "Sin(-330.0) + Cos(180.0) + Tan(45.0)", "0.5"},
    {"fixed", "ASin(0.5) + ACos(-1.0)", "210"},
    {"fixed", "ATan2(-1.0, -1.0)", "-135"},

    {"string", "IntToString(-2147483647 - 1)", "-2147483648"},
    {"string", "FixedToString(1.5, -1) + FixedToString(-2.0, -1)", "1.5-2"},
    {"string", "FixedToString(9.996, 2)", "10.00"},
    {"string", "FixedToString(-0.25, 0)", "0"},
    {"text", "FixedToTextAdvanced(12345.5, 1, true, 2, 3)", "$12,345.50"},
    {"text", "FixedToTextAdvanced(0.125, 2, false, 0, 3)", "12.5%"},
    {"text", "FormatNumber(-1002003)", "-1,002,003"},
    {"text", "FormatDuration(65) + FormatDuration(3600)", "1:051:00:00"},
    {"text", "TextTimeFormat(StringToText(\"<mintotaln/> <min2/> <short/> <x\"), 4118)",
     "69 08 1h <x"},
    {"int", "StringToInt(\" -12.9 apples\") + StringToInt(\"x1\") + StringToInt(null)", "-12"},
    {"int", "StringToInt(\"99999999999999999999999\")", "2147483647"},
    {"fixed", "StringToFixed(\"2.5s\") + StringToFixed(\".\")", "2.5"},
    {"text", "TextWithColor(IntToText(1), Color(100.0, 50.0, -3.0))", "<c val=\"FFFF8000\">1</c>"},
    {"fixed", "ColorGetComponent(ColorWithAlpha(0.0, 0.0, 0.0, 20.0), 3)", "20"},

    {"int", "StringLength(\"twelve bytes, then \xC3\xA9\xE2\x82\xAC\")", "21"},
    {"string", "StringSub(\"a\xC3\xA9\xE2\x82\xACz\", 2, 3)", "\xC3\xA9\xE2\x82\xAC"},
    {"string", "StringSub(\"abcdefghijklmnopqrstuvwxyz\", 9, 17)", "ijklmnopq"},
    {"string", "StringSub(\"abc\", -5, 2147483647) + StringSub(\"abc\", 3, 2)", "abc"},
    {"int", "StringFind(\"\xC3\xA9tAt\", \"at\", false)", "3"},
    {"int", "StringFind(\"etAt\", \"at\", true)", "-1"},
    {"bool", "StringContains(\"abc\", \"AB\", 0, false) && StringContains(\"abc\", \"c\", 1, true)",
     "true"},
    {"bool", "StringContains(\"abc\", \"b\", 0, true) || StringContains(\"abc\", \"b\", 1, true)",
     "false"},
    {"int", "StringCompare(\"ab\", \"ABC\", false) * 10 + StringCompare(\"a\", \"B\", true)", "-9"},
    {"bool", "StringEqual(\"Ab\", \"aB\", false) && !StringEqual(\"Ab\", \"aB\", true)", "true"},
    {"string", "StringWord(\" one\\ttwo  three\", 2)", "two"},
    {"string", "StringWord(\"one\", 2)", "null"},
    {"string", "StringCase(\"a-Z\", true) + StringCase(\"a-Z\", false)", "A-Za-z"},
    {"string", "StringReplace(\"abcde\", \"-\", 2, 4)", "a-e"},
    {"string", "StringReplaceWord(\"a A a\", \"a\", \"aa\", 2, false)", "aa aa a"},
    {"string", "StringReplaceWord(\"a A a\", \"a\", null, -1, true)", " A "},
    {"string", "StringReplaceWord(\"a\", \"\", \"b\", -1, true)", "a"},
};

static void galaxy_natives_give_known_answers(void **state) {
    (void)state;
    const char *source = "void main() {}\n";
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        source =
            test_format("%s%s v%zu = %s;\n", source, examples[i].type, i, examples[i].expression);
    }
    test_machine *machine = machine_run(source);
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *value = machine_global(machine, test_format("v%zu", i));
        assert_string_equal(test_format("%s: %s", examples[i].expression, value),
                            test_format("%s: %s", examples[i].expression, examples[i].value));
    }
    machine_free(machine);
}

static fixed call_maths(script_vm *vm, const char *name, fixed first, fixed second) {
    assert_true(script_start(vm, script_function(vm, span_of(name), 2),
                             (script_value[]){first, second}, 1, START_IN_TURN));
    script_run(vm, 0);
    test_machine *machine = script_host(vm);
    int64_t result;
    const char *end = machine_take(&machine->ends);
    assert_true(span_to_int((span){end + 2, strlen(end) - 3}, &result));
    return (fixed)result;
}

/* Within a step, and a millionth. */
static void assert_near(fixed got, double exact) {
    exact = CLAMP(exact * FIXED_ONE, INT32_MIN, INT32_MAX);
    assert_true(fabs(got - exact) <= 1.01 + fabs(exact) * 1e-6);
}

static void fixed_point_maths_agrees_with_doubles(void **state) {
    (void)state;
    test_machine *machine = machine_run("fixed pow(fixed a, fixed b) { return Pow(a, b); }\n"
                                        "fixed log(fixed a, fixed b) { return Log2(a); }\n"
                                        "fixed cos(fixed a, fixed b) { return Cos(a); }\n"
                                        "fixed asin(fixed a, fixed b) { return ASin(a); }\n"
                                        "fixed atan(fixed a, fixed b) { return ATan2(a, b); }\n"
                                        "void main() {}");
    script_vm *vm = machine->vm;
    const double degree = acos(-1) / 180;
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        const fixed a = (fixed)(test_random(&seed) >> (1 + i % 31)) | 1;
        const fixed b = (fixed)test_random(&seed) >> (14 + i % 7);
        const fixed unit = b % FIXED_ONE;
        const double x = fixed_to_double(a), y = fixed_to_double(b);
        assert_near(call_maths(vm, "pow", a, b), pow(x, y));
        assert_near(call_maths(vm, "log", a, 0), log2(x));
        assert_near(call_maths(vm, "cos", -a, 0), cos(x * degree));
        assert_near(call_maths(vm, "asin", unit, 0), asin(fixed_to_double(unit)) / degree);
        assert_near(call_maths(vm, "atan", b, a), atan2(y, x) / degree);
    }
    machine_free(machine);
}

static const char *jass_output(const char *source) {
    test_machine *machine = machine_with(
        "test.j",
        test_format("type timer extends handle\ntype trigger extends handle\n"
                    "type hashtable extends handle\ntype triggeraction extends handle\n"
                    "type triggercondition extends handle\ntype boolexpr extends handle\n"
                    "type conditionfunc extends boolexpr\n%s",
                    source),
        (vm_desc){0});
    jass_run_until(machine->vm, INT64_C(60) * JASS_CLOCK_RATE);
    const char *output = machine_take(&machine->log);
    machine_free(machine);
    return output;
}

static void jass_converts_values(void **state) {
    (void)state;
    assert_string_equal(
        jass_output(
            "function main takes nothing returns nothing\n"
            "local integer first\n"
            "call BJDebugMsg(R2S(-1.5) + R2SW(0.996, 6, 2) + I2S(R2I(-2.9) + S2I(\"5x\")))\n"
            "call BJDebugMsg(R2S(S2R(\"2.25x\") + SquareRoot(-1) + Rad2Deg(Atan2(1, 1))))\n"
            "call BJDebugMsg(StringCase(SubString(\"hello\", 1, 3), true))\n"
            "call SetRandomSeed(7)\n"
            "set first = GetRandomInt(1, 1000000)\n"
            "if first != GetRandomInt(1, 1000000) and GetRandomReal(2, 3) >= 2 then\n"
            "call SetRandomSeed(7)\n"
            "call BJDebugMsg(I2S(first - GetRandomInt(1, 1000000) + GetRandomInt(4, 4)))\n"
            "endif\n"
            "endfunction\n"),
        "-1.500  1.003|47.250|EL|4|");
}

static void a_jass_hashtable_keeps_each_type_apart(void **state) {
    (void)state;
    assert_string_equal(jass_output("function main takes nothing returns nothing\n"
                                    "local hashtable h = InitHashtable()\n"
                                    "local integer i = 0\n"
                                    "local integer sum = 0\n"
                                    "loop\n"
                                    "call SaveInteger(h, i / 100, i, 1)\n"
                                    "call SaveStr(h, i / 100, i, I2S(i))\n"
                                    "call RemoveSavedInteger(h, 0, i - 90)\n"
                                    "set i = i + 1\n"
                                    "exitwhen i == 3000\n"
                                    "endloop\n"
                                    "call FlushChildHashtable(h, 5)\n"
                                    "loop\n"
                                    "set i = i - 1\n"
                                    "set sum = sum + LoadInteger(h, i / 100, i)\n"
                                    "exitwhen i == 0\n"
                                    "endloop\n"
                                    "call BJDebugMsg(I2S(sum) + \" \" + LoadStr(h, 0, 42))\n"
                                    "call FlushParentHashtable(h)\n"
                                    "if not HaveSavedString(h, 0, 42) then\n"
                                    "call BJDebugMsg(\"empty\")\n"
                                    "endif\n"
                                    "endfunction\n"),
                        "2800 42|empty|");
}

/* As maps do for each unit that dies. Every other parent is flushed, and then used again. */
static void flushing_a_parent_key_costs_no_more_than_its_values(void **state) {
    (void)state;
    assert_string_equal(jass_output("function main takes nothing returns nothing\n"
                                    "local hashtable h = InitHashtable()\n"
                                    "local integer i = 0\n"
                                    "local integer sum = 0\n"
                                    "loop\n"
                                    "call SaveInteger(h, i, 0, 1)\n"
                                    "call SaveInteger(h, i, 1, 100)\n"
                                    "call RemoveSavedInteger(h, i, 1)\n"
                                    "call SaveInteger(h, i, 1, 2)\n"
                                    "call FlushChildHashtable(h, i / 2 * 2)\n"
                                    "call SaveInteger(h, i, 0, 4)\n"
                                    "set i = i + 1\n"
                                    "exitwhen i == 40000\n"
                                    "endloop\n"
                                    "loop\n"
                                    "set i = i - 1\n"
                                    "set sum = sum + LoadInteger(h, i, 0) + LoadInteger(h, i, 1)\n"
                                    "exitwhen i == 0\n"
                                    "endloop\n"
                                    "call BJDebugMsg(I2S(sum))\n"
                                    "endfunction\n"),
                        "120000|");
}

static void jass_timers_and_triggers_run_in_order(void **state) {
    (void)state;
    assert_string_equal(jass_output("globals\n"
                                    "timer clock = CreateTimer()\n"
                                    "integer beats = 0\n"
                                    "endglobals\n"
                                    "function beat takes nothing returns nothing\n"
                                    "set beats = beats + 1\n"
                                    "call BJDebugMsg(R2S(TimerGetElapsed(clock)))\n"
                                    "if beats == 3 then\n"
                                    "call DestroyTimer(GetExpiredTimer())\n"
                                    "endif\n"
                                    "endfunction\n"
                                    "function never takes nothing returns boolean\n"
                                    "return false\n"
                                    "endfunction\n"
                                    "function act takes nothing returns nothing\n"
                                    "call TriggerSleepAction(0.5)\n"
                                    "call BJDebugMsg(\"act\")\n"
                                    "endfunction\n"
                                    "function main takes nothing returns nothing\n"
                                    "local trigger t = CreateTrigger()\n"
                                    "call TimerStart(clock, 100, false, null)\n"
                                    "call TimerStart(CreateTimer(), 0.4, true, function beat)\n"
                                    "call TriggerAddCondition(t, Condition(function never))\n"
                                    "call TriggerAddAction(t, function act)\n"
                                    "if not TriggerEvaluate(t) then\n"
                                    "call TriggerExecute(t)\n"
                                    "endif\n"
                                    "call TriggerSleepAction(1)\n"
                                    "call PauseTimer(clock)\n"
                                    "call ExecuteFunc(\"act\")\n"
                                    "endfunction\n"),
                        "0.400|act|0.800|1.000|act|");
}

/* Of 300 timers in a scattered order, every third is paused and every seventh started anew. */
static void many_jass_timers_expire_in_order(void **state) {
    (void)state;
    assert_string_equal(
        jass_output("globals\n"
                    "timer clock = CreateTimer()\n"
                    "timer array timers\n"
                    "integer fired = 0\n"
                    "endglobals\n"
                    "function ring takes nothing returns nothing\n"
                    "if TimerGetElapsed(clock) == TimerGetTimeout(GetExpiredTimer()) then\n"
                    "set fired = fired + 1\n"
                    "endif\n"
                    "endfunction\n"
                    "function main takes nothing returns nothing\n"
                    "local integer i = 0\n"
                    "call TimerStart(clock, 9, false, null)\n"
                    "loop\n"
                    "set timers[i] = CreateTimer()\n"
                    "call TimerStart(timers[i], (1 + i * 37 - i * 37 / 101 * 101) / 128.0, false, "
                    "function ring)\n"
                    "if i / 7 * 7 == i then\n"
                    "call TimerStart(timers[i / 7 * 3 + 1], 0.5, false, function ring)\n"
                    "endif\n"
                    "set i = i + 1\n"
                    "exitwhen i == 300\n"
                    "endloop\n"
                    "loop\n"
                    "set i = i - 3\n"
                    "call PauseTimer(timers[i])\n"
                    "exitwhen i == 0\n"
                    "endloop\n"
                    "call TriggerSleepAction(1)\n"
                    "call BJDebugMsg(I2S(fired))\n"
                    "endfunction\n"),
        "200|");
}

static void a_jass_timer_that_is_paused_when_it_is_due_resumes(void **state) {
    (void)state;
    assert_string_equal(jass_output("function beat takes nothing returns nothing\n"
                                    "call BJDebugMsg(\"beat\")\n"
                                    "endfunction\n"
                                    "function main takes nothing returns nothing\n"
                                    "local timer t = CreateTimer()\n"
                                    "call TimerStart(t, 1, false, function beat)\n"
                                    "call TriggerSleepAction(1)\n"
                                    "call PauseTimer(t)\n"
                                    "call ResumeTimer(t)\n"
                                    "call TriggerSleepAction(1)\n"
                                    "call ResumeTimer(t)\n"
                                    "endfunction\n"),
                        "beat|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(galaxy_natives_give_known_answers),
        cmocka_unit_test(fixed_point_maths_agrees_with_doubles),
        cmocka_unit_test(jass_converts_values),
        cmocka_unit_test(a_jass_hashtable_keeps_each_type_apart),
        cmocka_unit_test(flushing_a_parent_key_costs_no_more_than_its_values),
        cmocka_unit_test(jass_timers_and_triggers_run_in_order),
        cmocka_unit_test(many_jass_timers_expire_in_order),
        cmocka_unit_test(a_jass_timer_that_is_paused_when_it_is_due_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
