/* Running a script by itself: JASS on a bare machine, and Galaxy as the mission of a blank map. */
#include <stdlib.h>
#include <string.h>

#include "base/build_info.h"
#include "base/findings.h"
#include "base/limits.h"
#include "sc2/natives/mission.h"
#include "sc2/scripting/loaded_script.h"
#include "script/compilation.h"
#include "script/library/library.h"
#include "thaw/map.h"

#define BLANK_MAP "Maps/Blank.SC2Map"

enum {
    TICK_RATE = 16,
    DEFAULT_LAST_TICK = 24 * 60 * 60 * TICK_RATE,
};

typedef struct script_run_host {
    jass_host jass;
    loaded_script *script;
    ARRAY(unit_id) selections[PLAYER_COUNT];
} script_run_host;

static void print_line(const loaded_script *script, const char *line) {
    if (script->desc.print) {
        script->desc.print(script->desc.print_context, line);
    }
}

static uint32_t last_tick(const loaded_script *script) {
    return script->desc.ticks ? script->desc.ticks : DEFAULT_LAST_TICK;
}

static void report_if_unfinished(const loaded_script *script, const script_vm *vm) {
    if (!script->desc.ticks && script_next_due(vm) != SCRIPT_UNTIL_WOKEN) {
        report(script->desc.findings, THAW_SEVERITY_WARNING, "script-unfinished",
               IN_FILE(script->desc.path), "the run ends after a game day, with a thread waiting");
    }
}

static bool fail_entry(const loaded_script *script, const char *name, thaw_error *error) {
    return FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(script->desc.path),
                "there is no function %s, with no parameters, to start from", name);
}

static void print_jass_line(void *context, span line) {
    char *text = strndup(line.data, line.size);
    if (text) {
        print_line(context, text);
    }
    free(text);
}

static void report_thread_error(void *context, const thaw_error *error, const char *trace) {
    const script_run_host *host = context;
    const size_t length = strlen(trace);
    report(host->script->desc.findings, THAW_SEVERITY_ERROR, SCRIPT_ERROR_CODE, error_place(error),
           "%s\n%.*s", error->message, (int)(length - text_ends_nocase(trace, "\n")), trace);
}

static bool start(script_vm *vm, const char *name) {
    const script_value function = script_function(vm, span_of(name), 0);
    return function && script_start(vm, function, NULL, 0, START_IN_TURN);
}

static bool start_entries(const loaded_script *script, script_vm *vm, thaw_error *error) {
    const char *entry = script->desc.entry;
    if (entry) {
        return start(vm, entry) || fail_entry(script, entry, error);
    }
    bool started = false;
    for (const char *const *name = script->language->entries; *name; name++) {
        started |= start(vm, *name);
    }
    return started || fail_entry(script, "main", error);
}

static bool run_bare(script_run_host *host, script_vm *vm, thaw_error *error) {
    const loaded_script *script = host->script;
    if (!start_entries(script, vm, error)) {
        return false;
    }
    const int64_t end = (int64_t)last_tick(script) * JASS_CLOCK_RATE / TICK_RATE;
    jass_run_until(vm, end);
    report_if_unfinished(script, vm);
    return true;
}

static void hear(void *context, player_id player, game_event event) {
    if (player == LOCAL_PLAYER && event.kind == EVENT_TEXT) {
        print_line(((const script_run_host *)context)->script, event.text);
    }
}

static unit_ids get_selection(void *context, player_id player) {
    const script_run_host *host = context;
    return (unit_ids){host->selections[player].items, host->selections[player].count};
}

static void set_selection(void *context, player_id player, unit_ids units) {
    script_run_host *host = context;
    if (ARRAY_RESERVE(&host->script->memory, &host->selections[player], units.count)) {
        for (uint32_t i = 0; i < units.count; i++) {
            host->selections[player].items[i] = units.items[i];
        }
        host->selections[player].count = units.count;
    }
}

static bool play_mission(script_run_host *host, simulation *sim, const char *entry,
                         thaw_error *error) {
    const loaded_script *script = host->script;
    const mission_desc desc = {.sim = sim,
                               .program = script->program,
                               .entry = entry,
                               .server = {host, hear, get_selection, set_selection}};
    mission *game = mission_new(&desc, error);
    bool going = game != NULL;
    while (going && sim->tick < last_tick(script) &&
           (script->desc.ticks || script_next_due(mission_vm(game)) != SCRIPT_UNTIL_WOKEN)) {
        going = sim_step(sim, error) && mission_step(game, error);
        mission_forget(game, sim->happenings.count);
        sim->happenings.count = 0;
    }
    if (going) {
        report_if_unfinished(script, mission_vm(game));
    }
    mission_free(game);
    return going;
}

/* `idle` has not run: it only answers which functions there are. */
static bool run_as_mission(script_run_host *host, const script_vm *idle, thaw_error *error) {
    loaded_script *script = host->script;
    const char *entry = script->desc.entry;
    if (!entry) {
        const bool has_main = !script->is_map && script_function(idle, span_of("main"), 0);
        entry = has_main ? "main" : script->language->entries[0];
    }
    if (!script_function(idle, span_of(entry), 0)) {
        return fail_entry(script, script->desc.entry ? entry : "main or InitMap", error);
    }
    const char *path = script->is_map
                           ? script->desc.path
                           : arena_format(&script->memory, "%s/" BLANK_MAP, builtin_folder());
    if (!path) {
        return fail_memory(error);
    }
    thaw_findings *findings = script->desc.findings;
    thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, error);
    simulation *sim = map ? sim_new(map, script->data, 0, findings, error) : NULL;
    const bool played = sim && play_mission(host, sim, entry, error);
    sim_free(sim);
    thaw_map_free(map);
    return played;
}

static bool run(loaded_script *script, thaw_error *error) {
    if (!script->program) {
        return FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(script->desc.path),
                    "there is no script to run");
    }
    if (script->desc.ticks > LIMIT_TICKS) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "a game lasts at most %d ticks", LIMIT_TICKS);
    }
    script_run_host host = {{print_jass_line, script}, script};
    script_vm *vm = script_vm_new(&(vm_desc){script->program, &host, report_thread_error}, error);
    const bool ran =
        vm && (script->data ? run_as_mission(&host, vm, error) : run_bare(&host, vm, error));
    script_vm_free(vm);
    return ran;
}

bool thaw_script_run(const thaw_script_desc *desc, thaw_error *error) {
    loaded_script script;
    const bool ran = script_load(desc, &script, error) && run(&script, error);
    script_unload(&script);
    return ran;
}
