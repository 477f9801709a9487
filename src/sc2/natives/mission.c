#include "sc2/natives/mission.h"

#include <stdio.h>

#include "base/findings.h"
#include "base/limits.h"
#include "sc2/natives/events/triggers.h"
#include "sc2/natives/events/units.h"

struct mission {
    arena memory;
    mission_desc desc;
    script_vm *vm;
    uint32_t heard;        /* of the simulation's happenings */
    text_table reported;   /* so that a periodic trigger's mistake is told once */
    thaw_findings *errors; /* apart from the game's findings, which may be dropped */
};

#define FAMILY(id, name) &(name),
static const native_family *const families[FAMILY_COUNT] = {
#include "sc2/natives/families.h"
};
#undef FAMILY

const mission_desc *mission_of(const script_vm *vm) {
    return &((const mission *)script_host(vm))->desc;
}

script_vm *mission_vm(const mission *script) {
    return script->vm;
}

/* The root is a list of every family's record. */
void *family_state(const script_vm *vm, family_id family) {
    const mission *script = script_host(vm);
    const script_value *records = script_object(vm, *script_root(script->vm), OBJECT_RECORDS);
    return script_object(vm, records[family], OBJECT_RECORDS);
}

static bool make_family_states(script_vm *vm) {
    *script_root(vm) = script_new_object(vm, OBJECT_RECORDS, FAMILY_COUNT * sizeof(script_value));
    script_value *records = script_object(vm, *script_root(vm), OBJECT_RECORDS);
    for (int i = 0; records && i < FAMILY_COUNT; i++) {
        records[i] = script_new_object(vm, OBJECT_RECORDS, families[i]->state_size);
        if (!records[i]) {
            return false;
        }
    }
    return records != NULL;
}

static bool is_news(mission *script, const char *code, place where) {
    char key[THAW_ERROR_TEXT_SIZE];
    snprintf(key, sizeof key, "%s %u %s", code, where.line, where.file ? where.file : "");
    const uint32_t known = script->reported.entries.count;
    return table_add(&script->reported, &script->memory, span_of(key)) >= known;
}

void mission_warn(script_vm *vm, const char *code, const char *format, ...) {
    const place where = script_place(vm);
    script_spend(vm, STEPS_PER_LOOKUP);
    if (is_news(script_host(vm), code, where)) {
        thaw_error warning;
        va_list arguments;
        va_start(arguments, format);
        error_set_v(&warning, THAW_ERROR_ARGUMENT, where, format, arguments);
        va_end(arguments);
        report_error(sim_of(vm)->findings, THAW_SEVERITY_WARNING, code, &warning);
    }
}

static void report_script_error(mission *script, const thaw_error *error, const char *trace) {
    if (is_news(script, SCRIPT_ERROR_CODE, error_place(error))) {
        const span calls = span_trim(span_of(trace));
        const int length = calls.size ? (int)(calls.data + calls.size - trace) : 0;
        thaw_findings *const lists[] = {script->errors, script->desc.sim->findings};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            report(lists[i], THAW_SEVERITY_ERROR, SCRIPT_ERROR_CODE, error_place(error), "%s%s%.*s",
                   error->message, length ? "\n" : "", length, trace);
        }
    }
}

static void on_error(void *host, const thaw_error *error, const char *trace) {
    mission *script = host;
    report_script_error(script, error, trace);
    trigger_thread_failed(script->vm);
}

static void on_end(void *host, script_value context, script_value result) {
    trigger_thread_ended(mission_vm(host), context, result);
}

static void on_missing(void *host, const char *name) {
    const mission *script = host;
    report(script->desc.sim->findings, THAW_SEVERITY_WARNING, "missing-native",
           script_place(script->vm), "%s is not implemented", name);
}

static void fail_script(mission *script, const char *format, ...) PRINTF_LIKE(2, 3);

static void fail_script(mission *script, const char *format, ...) {
    thaw_error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&error, THAW_ERROR_FORMAT, IN_FILE(MAP_SCRIPT_MEMBER), format, arguments);
    va_end(arguments);
    report_script_error(script, &error, "");
}

static void hear(mission *script) {
    const simulation *sim = script->desc.sim;
    for (; script->heard < sim->happenings.count; script->heard++) {
        hear_happening(script->vm, &sim->happenings.items[script->heard]);
    }
}

/* What triggers do may fire others, which run in the same tick. */
static void settle(mission *script) {
    script_renew_steps(script->vm);
    script_run(script->vm, script->desc.sim->tick);
    hear(script);
    for (uint32_t events = 0; deliver_event(script->vm); events++) {
        hear(script);
        if (!script_spend_between_runs(script->vm, 0)) {
            fail_script(
                script,
                "triggers took more than the limit of %d steps in a tick; the rest are dropped",
                LIMIT_SCRIPT_TICK_FACTOR * LIMIT_SCRIPT_STEPS);
            drop_events(script->vm);
        } else if (events == LIMIT_SCRIPT_EVENTS) {
            fail_script(script,
                        "triggers fired more than %d events in a tick; the rest are dropped",
                        LIMIT_SCRIPT_EVENTS);
            drop_events(script->vm);
        }
    }
}

static void begin(mission *script) {
    script_vm *vm = script->vm;
    for (int i = 0; i < FAMILY_COUNT; i++) {
        if (families[i]->start) {
            families[i]->start(vm);
        }
    }
    const char *name = script->desc.entry ? script->desc.entry : "InitMap";
    const script_value entry = script_function(vm, span_of(name), 0);
    if (!entry) {
        fail_script(script, "the script has no function %s() to start with", name);
        return;
    }
    script_start(vm, entry, NULL, script_new_object(vm, OBJECT_THREAD, sizeof(trigger_thread)),
                 START_IN_TURN);
    script_run(vm, script->desc.sim->tick);
    fire_event(vm, &(script_event){ON_MAP_INIT});
    settle(script);
}

static script_vm *new_machine(mission *script, thaw_error *error) {
    return script_vm_new(
        &(vm_desc){script->desc.program, script, on_error, on_end, .on_missing = on_missing},
        error);
}

/* Takes the place of the machine that there may be. */
static bool start_machine(mission *script, thaw_error *error) {
    script_vm *fresh = new_machine(script, error);
    if (!fresh) {
        return false;
    }
    if (script->vm) {
        script_inherit_calls(fresh, script->vm);
        script_vm_free(script->vm);
    }
    script->vm = fresh;
    script->heard = script->desc.sim->happenings.count;
    if (!script->errors || script->memory.failed || !make_family_states(fresh)) {
        return fail_memory(error);
    }
    begin(script);
    return true;
}

bool mission_restart(mission *script, simulation *sim, thaw_error *error) {
    script->desc.sim = sim;
    return start_machine(script, error);
}

static mission *allocate(const mission_desc *desc, thaw_error *error) {
    arena memory = {0};
    mission *script = ARENA_NEW(&memory, mission, 1);
    if (!script) {
        fail_memory(error);
        return NULL;
    }
    *script = (mission){memory, *desc, .errors = thaw_findings_new()};
    return script;
}

mission *mission_new(const mission_desc *desc, thaw_error *error) {
    mission *script = allocate(desc, error);
    if (script && !start_machine(script, error)) {
        mission_free(script);
        return NULL;
    }
    return script;
}

static bool copy_state(mission *script, const mission *from, thaw_error *error) {
    script->heard = from->heard;
    for (uint32_t i = 0; i < from->reported.entries.count; i++) {
        table_add(&script->reported, &script->memory, from->reported.entries.items[i]);
    }
    for (size_t i = 0; i < thaw_findings_count(from->errors); i++) {
        const thaw_finding *mistake = thaw_findings_get(from->errors, i);
        report_again(script->errors, mistake->severity, mistake);
    }
    script->vm = new_machine(script, error);
    if (!script->vm) {
        return false;
    }
    state_walk saving = {WALK_TO_SAVE};
    script_walk(from->vm, &saving);
    state_walk restoring = {WALK_TO_RESTORE, .unread = writer_bytes(&saving.saved),
                            .failed = saving.failed};
    script_walk(script->vm, &restoring);
    writer_free(&saving.saved);
    return (!restoring.failed && script->errors && !script->memory.failed) || fail_memory(error);
}

mission *mission_copy(const mission *from, const mission_desc *desc, thaw_error *error) {
    mission *script = allocate(desc, error);
    if (script && !copy_state(script, from, error)) {
        mission_free(script);
        return NULL;
    }
    return script;
}

void mission_free(mission *script) {
    if (script) {
        script_vm_free(script->vm);
        thaw_findings_free(script->errors);
        arena_free(&script->memory);
    }
}

bool mission_step(mission *script, thaw_error *error) {
    hear(script);
    for (int i = 0; i < FAMILY_COUNT; i++) {
        if (families[i]->step) {
            families[i]->step(script->vm);
        }
    }
    return mission_hear(script, error);
}

bool mission_hear(mission *script, thaw_error *error) {
    settle(script);
    const simulation *sim = script->desc.sim;
    return (!script->memory.failed && !sim->memory.failed && !sim->state.failed) ||
           fail_memory(error);
}

void mission_chat(mission *script, player_id player, const char *text) {
    hear_chat(script->vm, player, text);
}

void mission_forget(mission *script, uint32_t happenings) {
    script->heard -= MIN_OF(happenings, script->heard);
}

static void list_native(void *context, const char *name, native_support support, uint64_t calls) {
    (void)calls;
    json_t **list = (json_t **)context + (support == NATIVE_RECORDED);
    *list = json_add(*list, json_text(name));
}

json_t *mission_summary(const mission *script) {
    json_t *lists[] = {json_array(), json_array()};
    script_list_unsupported(script->vm, list_native, lists);
    return json_pack("{so so so}", "errors", json_findings(script->errors), "unsupported", lists[0],
                     "recorded", lists[1]);
}
