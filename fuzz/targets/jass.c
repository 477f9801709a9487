/* JASS, compiled and run. */
#include "script/library/library.h"
#include "scripts.h"
#include "target.h"

static void run_briefly(script_vm *vm) {
    jass_run_until(vm, JASS_CLOCK_RATE / 100);
}

static void run(bytes input) {
    const native_list natives[] = {jass_values, jass_tables, jass_triggers};
    run_script(
        (program_desc){&jass_language, .natives = natives, .native_list_count = COUNT_OF(natives)},
        input, run_briefly);
}

static const char *const programs[] = {
    "type thing extends handle\nglobals\nconstant integer n = 'A000' + $1F - 017\n"
    "real array r\nthing t = null\nendglobals\n"
    "function half takes real x returns real\nreturn x / 2.\nendfunction\n"
    "function main takes nothing returns nothing\nlocal integer i = 0\nloop\nexitwhen i > 9\n"
    "if i == 1 or not (i < 5 and true) then\nset r[i] = half(i)\nelseif t != null then\nreturn\n"
    "else\ncall BJDebugMsg(SubString(R2SW(r[i], 4, 2), 0, i) + I2S(R2I(Pow(2, i))))\nendif\n"
    "set i = i + 1 // note\nendloop\nendfunction\n",
    "globals\nhashtable h = InitHashtable()\nendglobals\n"
    "function yes takes nothing returns boolean\nreturn LoadInteger(h, 1, 2) > 0\nendfunction\n"
    "function act takes nothing returns nothing\ncall SaveStr(h, 1, GetRandomInt(0, 9), \"a\")\n"
    "call TriggerSleepAction(0.001)\ncall FlushChildHashtable(h, 1)\nendfunction\n"
    "function main takes nothing returns nothing\nlocal trigger t = CreateTrigger()\n"
    "call TriggerAddCondition(t, Condition(function yes))\ncall TriggerAddAction(t, function act)\n"
    "call TimerStart(CreateTimer(), 0.004, true, function act)\ncall ExecuteFunc(\"act\")\n"
    "call TriggerEvaluate(t)\ncall TriggerExecute(t)\ncall DestroyTrigger(t)\nendfunction\n",
};

static void seed(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        put_seed(folder, test_bytes(programs[i]));
    }
}

const fuzz_target jass_target = {run, seed, .has_text = true};
