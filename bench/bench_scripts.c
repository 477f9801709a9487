/* The programs in scripts/, in Galaxy against Lua 5.4, each from its source to its result; and
 * compiling a script that is shaped like the editor's. */
#include <stdio.h>

#include "base/file.h"
#include "base/writer.h"
#include "harness.h"
#include "script/library/library.h"
#include "script/vm.h"

#if HAVE_LUA
#include <lauxlib.h>
#include <lualib.h>
#endif

enum {
    TRIGGERS = 2000,
    LINES_PER_MS = 500,
};

typedef struct contest {
    const char *name;
    script_value expected;
    bytes galaxy, lua;
} contest;

static script_program *compile(bytes text) {
    const native_list natives[] = {galaxy_maths, galaxy_conversions, galaxy_strings};
    const script_source source = {"bench.galaxy", text};
    thaw_error error;
    script_program *program = script_compile(
        &(program_desc){&galaxy_language, &source, 1, natives, COUNT_OF(natives)}, &error);
    bench_require(program != NULL, &error);
    return program;
}

#if HAVE_LUA
static void require_result(const contest *on, const char *language, long long result) {
    thaw_error error;
    bench_require(result == on->expected || FAIL(&error, THAW_ERROR_FORMAT, IN_FILE(on->name),
                                                 "%s gave %lld", language, result),
                  &error);
}

static void on_error(void *host, const thaw_error *error, const char *trace) {
    (void)host, (void)trace;
    bench_fail(error);
}

static void on_end(void *host, script_value context, script_value result) {
    (void)context;
    *(script_value *)host = result;
}

static void run_galaxy(void *context) {
    const contest *on = context;
    script_program *program = compile(on->galaxy);
    script_value result = 0;
    thaw_error error;
    script_vm *vm =
        script_vm_new(&(vm_desc){program, &result, .on_error = on_error, .on_end = on_end}, &error);
    bench_require(vm != NULL, &error);
    script_start(vm, script_function(vm, span_of("Main"), 0), NULL, 0, START_IN_TURN);
    script_run(vm, 0);
    require_result(on, "Galaxy", result);
    script_vm_free(vm);
    script_program_free(program);
}

static void run_lua(void *context) {
    const contest *on = context;
    thaw_error error;
    lua_State *lua = luaL_newstate();
    bench_require(lua || fail_memory(&error), &error);
    luaL_openlibs(lua);
    bench_require(
        luaL_dostring(lua, (const char *)on->lua.data) == LUA_OK ||
            FAIL(&error, THAW_ERROR_FORMAT, IN_FILE(on->name), "%s", lua_tostring(lua, -1)),
        &error);
    require_result(on, "Lua", lua_tointeger(lua, -1));
    lua_close(lua);
}

static bytes read_program(const char *name, const char *extension) {
    bytes text;
    thaw_error error;
    const char *path = arena_format(bench_memory(), PROGRAMS "/%s.%s", name, extension);
    bench_require(file_read(path, bench_memory(), &text, &error), &error);
    return text;
}

static void time_programs(void) {
    contest contests[] = {{"calls", 832049},
                          {"loops", 3552455},
                          {"arrays", 19853280},
                          {"structs", 530341},
                          {"strings", 10035900}};
    for (contest *on = contests; on < contests + COUNT_OF(contests); on++) {
        on->galaxy = read_program(on->name, "galaxy");
        on->lua = read_program(on->name, "lua");
        bench_time(&(bench_figure){arena_format(bench_memory(), "scripts: %s", on->name),
                                   run_galaxy, "Lua 5.4", run_lua, on, .target = 1, .rounds = 7});
    }
}
#else
static void time_programs(void) {
    printf("skipped: the programs against Lua need liblua5.4-dev\n");
}
#endif

/* Each # becomes the trigger's number. */
static void write_for_each_trigger(writer *out, int count, const char *pattern) {
    for (int trigger = 0; trigger < count; trigger++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '#') {
                write_format(out, "%d", trigger);
            } else {
                write_u8(out, (uint8_t)*at);
            }
        }
    }
}

static void write_map_script(writer *out, int triggers) {
    write_text(out, "native trigger TriggerCreate (string name);\n"
                    "native void TriggerAddEventTimePeriodic (trigger t, fixed time, int clock);\n"
                    "native unitgroup UnitCreate (int count, string type, int flags, int player,\n"
                    "                             point where, fixed facing);\n"
                    "native point PointFromId (int id);\n"
                    "native int UnitGroupCount (unitgroup group, int which);\n"
                    "native void Wait (fixed time, int clock);\n"
                    "const int c_timeGame = 0;\n"
                    "const int c_unitCountAlive = 1;\n");
    write_for_each_trigger(out, triggers,
                           "int[17] gv_waveStrength#;\n"
                           "unitgroup gv_attackGroup#;\n"
                           "trigger gt_SendAttackWave#;\n");
    write_for_each_trigger(
        out, triggers,
        "//--------------------------------------------------------------------------------------\n"
        "// Trigger: Send Attack Wave #\n"
        "//--------------------------------------------------------------------------------------\n"
        "bool gt_SendAttackWave#_Func (bool testConds, bool runActions) {\n"
        "    // Variable Declarations\n"
        "    int lv_player;\n"
        "    fixed lv_delay;\n\n"
        "    // Automatic Variable Declarations\n"
        "    const int auto#_ae = 8;\n"
        "    const int auto#_ai = 1;\n\n"
        "    // Variable Initialization\n"
        "    lv_delay = 2.5;\n\n"
        "    // Conditions\n"
        "    if (testConds) {\n"
        "        if (!((UnitGroupCount(gv_attackGroup#, c_unitCountAlive) == 0))) {\n"
        "            return false;\n"
        "        }\n"
        "    }\n\n"
        "    // Actions\n"
        "    if (!runActions) {\n"
        "        return true;\n"
        "    }\n\n"
        "    lv_player = 1;\n"
        "    for ( ; ( (auto#_ai >= 0 && lv_player <= auto#_ae) || (auto#_ai < 0 && "
        "lv_player >= auto#_ae) ) ; lv_player += auto#_ai ) {\n"
        "        gv_waveStrength#[lv_player] += 1;\n"
        "        if ((gv_waveStrength#[lv_player] > 3)) {\n"
        "            gv_attackGroup# = UnitCreate(gv_waveStrength#[lv_player], \"Raider#\", 0, "
        "lv_player, PointFromId(#), 270.0);\n"
        "        }\n"
        "        else {\n"
        "            Wait((lv_delay * IntToFixed(lv_player)), c_timeGame);\n"
        "        }\n"
        "    }\n"
        "    return true;\n"
        "}\n\n"
        "//--------------------------------------------------------------------------------------\n"
        "void gt_SendAttackWave#_Init () {\n"
        "    gt_SendAttackWave# = TriggerCreate(\"gt_SendAttackWave#_Func\");\n"
        "    TriggerAddEventTimePeriodic(gt_SendAttackWave#, 30.0, c_timeGame);\n"
        "}\n\n");
    write_text(out, "void InitTriggers () {\n");
    write_for_each_trigger(out, triggers, "    gt_SendAttackWave#_Init();\n");
    write_text(out, "}\n");
}

static void compile_only(void *context) {
    script_program_free(compile(writer_bytes(context)));
}

static void time_compiling(int scale) {
    writer script = {0};
    thaw_error error;
    write_map_script(&script, TRIGGERS * scale);
    bench_require(writer_ok(&script, &error), &error);
    size_t lines = 0;
    for (size_t at = 0; at < script.size; at++) {
        lines += script.data[at] == '\n';
    }
    bench_time(&(bench_figure){"scripts: compiling 100,000 lines", compile_only, .context = &script,
                               .target_ms = (double)lines / LINES_PER_MS});
    writer_free(&script);
}

static void measure(int scale) {
    time_compiling(scale);
    if (scale == 1) {
        time_programs();
    }
}

int main(void) {
    return bench_main(measure);
}
