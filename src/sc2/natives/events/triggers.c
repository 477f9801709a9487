/* Making, running and stopping triggers. */
#include "sc2/natives/events/triggers.h"

#include <string.h>

#include "sc2/natives/results.h"

/* One for each function that has ever been a trigger's. */
typedef struct trigger_function {
    script_value name, function;
    script_value latest; /* trigger */
    uint32_t runs;
} trigger_function;

typedef struct script_trigger {
    uint32_t function; /* an index */
    int32_t enabled, destroyed;
    int32_t evaluations, executions;
    script_value newest_thread;
    script_value waiters; /* a list of trigger_waiter */
} script_trigger;

typedef struct trigger_waiter {
    script_value thread;
    int32_t until_done;
} trigger_waiter;

typedef struct trigger_state {
    script_value functions;
    int32_t silent; /* TriggerDebugOutput prints nothing */
} trigger_state;

typedef enum thread_flag {
    THREAD_TESTS = 1 << 0,
    THREAD_ACTS = 1 << 1,
    THREAD_CUT_SHORT = 1 << 2, /* so its result says nothing of its conditions */
} thread_flag;

static trigger_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_TRIGGERS);
}

static trigger_function *functions_of(const script_vm *vm) {
    return script_object(vm, state_of(vm)->functions, OBJECT_RECORDS);
}

static size_t function_count(const script_vm *vm) {
    return SCRIPT_LIST_COUNT(vm, state_of(vm)->functions, trigger_function);
}

static trigger_function *find_function(const script_vm *vm, script_value function) {
    trigger_function *known = functions_of(vm);
    for (size_t i = function_count(vm); i-- > 0;) {
        if (known[i].function == function) {
            return &known[i];
        }
    }
    return NULL;
}

static script_trigger *trigger_of(const script_vm *vm, script_value trigger) {
    return script_object(vm, trigger, OBJECT_TRIGGER);
}

static trigger_thread *thread_of(const script_vm *vm, script_value context) {
    return script_object(vm, context, OBJECT_THREAD);
}

bool need_trigger(script_vm *vm, script_value trigger) {
    return trigger_of(vm, trigger) ||
           script_fail(vm, "%.*s was given a null trigger", SPAN_ARGS(current_native_name(vm)));
}

bool trigger_exists(const script_vm *vm, script_value trigger) {
    const script_trigger *found = trigger_of(vm, trigger);
    return found && !found->destroyed;
}

bool trigger_is_enabled(const script_vm *vm, script_value trigger) {
    return trigger_exists(vm, trigger) && trigger_of(vm, trigger)->enabled;
}

static void wake_waiters(script_vm *vm, script_trigger *trigger, bool is_done) {
    const size_t count = SCRIPT_LIST_COUNT(vm, trigger->waiters, trigger_waiter);
    trigger_waiter *waiters = script_object(vm, trigger->waiters, OBJECT_RECORDS);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (waiters[i].until_done && !is_done) {
            waiters[kept++] = waiters[i];
        } else {
            script_wake(vm, waiters[i].thread);
        }
    }
    if (kept < count) {
        script_resize(vm, trigger->waiters, kept * sizeof *waiters);
    }
}

static void count_runs(const script_vm *vm, script_trigger *trigger, int32_t change) {
    trigger->executions = MAX_OF(trigger->executions + change, 0);
    functions_of(vm)[trigger->function].runs += (uint32_t)change;
}

/* One function holds both conditions and actions, so a run counts from its start, and is taken
 * back if that function refuses. */
static void start_thread(script_vm *vm, script_value handle, const script_event *event,
                         uint32_t flags, start_mode mode) {
    script_trigger *trigger = trigger_of(vm, handle);
    const script_value context = script_new_object(vm, OBJECT_THREAD, sizeof(trigger_thread));
    const script_value args[] = {(flags & THREAD_TESTS) != 0, (flags & THREAD_ACTS) != 0};
    if (!context ||
        !script_start(vm, functions_of(vm)[trigger->function].function, args, context, mode)) {
        return;
    }
    *thread_of(vm, context) = (trigger_thread){.trigger = handle,
                                               .older = trigger->newest_thread,
                                               .start_tick = sim_of(vm)->tick,
                                               .flags = flags,
                                               .event = *event};
    if (trigger->newest_thread) {
        thread_of(vm, trigger->newest_thread)->newer = context;
    }
    trigger->newest_thread = context;
    trigger->evaluations += args[0] && trigger->evaluations < INT32_MAX;
    count_runs(vm, trigger, args[1] && trigger->executions < INT32_MAX);
    if (flags & THREAD_ACTS) {
        wake_waiters(vm, trigger, false);
    }
}

void trigger_start(script_vm *vm, script_value trigger, const script_event *event,
                   start_mode mode) {
    start_thread(vm, trigger, event, THREAD_TESTS | THREAD_ACTS, mode);
}

void trigger_thread_failed(script_vm *vm) {
    trigger_thread *thread = current_thread(vm);
    if (thread) {
        thread->flags |= THREAD_CUT_SHORT;
    }
}

void stop_trigger_thread(script_vm *vm, script_value context) {
    thread_of(vm, context)->flags |= THREAD_CUT_SHORT;
    script_stop(vm, context);
}

void trigger_thread_ended(script_vm *vm, script_value context, script_value result) {
    leave_trigger_queue(vm, context);
    const trigger_thread *thread = thread_of(vm, context);
    script_trigger *trigger = thread ? trigger_of(vm, thread->trigger) : NULL;
    if (!trigger) {
        return;
    }
    *(thread->newer ? &thread_of(vm, thread->newer)->older : &trigger->newest_thread) =
        thread->older;
    if (thread->older) {
        thread_of(vm, thread->older)->newer = thread->newer;
    }
    if (!result && thread->flags == (THREAD_TESTS | THREAD_ACTS) &&
        thread->start_tick == sim_of(vm)->tick) {
        count_runs(vm, trigger, -1);
    } else if (thread->flags & THREAD_ACTS) {
        wake_waiters(vm, trigger, true);
    }
}

void mission_list_triggers(const mission *script,
                           void (*each)(void *context, const char *name, uint32_t runs),
                           void *context) {
    const script_vm *vm = mission_vm(script);
    for (size_t i = 0; vm && i < function_count(vm); i++) {
        const trigger_function *known = &functions_of(vm)[i];
        each(context, script_string(vm, known->name).data, known->runs);
    }
}

static script_value create(script_vm *vm, const script_value *args) {
    const span name = script_string(vm, args[0]);
    const script_value function = script_function(vm, name, 2);
    if (!function) {
        return script_fail(vm, "TriggerCreate: there is no function bool %s(bool, bool)",
                           name.data);
    }
    trigger_function *known = find_function(vm, function);
    if (!known) {
        known = script_append(vm, &state_of(vm)->functions, OBJECT_RECORDS, sizeof *known);
    }
    if (!known) {
        return 0;
    }
    known->name = args[0];
    known->function = function;
    known->latest = script_new_object(vm, OBJECT_TRIGGER, sizeof(script_trigger));
    if (known->latest) {
        *trigger_of(vm, known->latest) =
            (script_trigger){(uint32_t)(known - functions_of(vm)), .enabled = true};
    }
    return known->latest;
}

static script_value find(script_vm *vm, const script_value *args) {
    const trigger_function *known =
        find_function(vm, script_function(vm, script_string(vm, args[0]), 2));
    return known && trigger_exists(vm, known->latest) ? known->latest : 0;
}

static script_value execute(script_vm *vm, const script_value *args) {
    if (trigger_exists(vm, args[0])) {
        start_thread(vm, args[0], current_event(vm), THREAD_ACTS | (args[1] ? THREAD_TESTS : 0),
                     args[2] ? START_AND_WAIT : START_AT_ONCE);
    } else {
        mission_warn(vm, "null-trigger", "TriggerExecute was given no trigger");
    }
    return 0;
}

static script_value evaluate(script_vm *vm, const script_value *args) {
    if (trigger_exists(vm, args[0])) {
        start_thread(vm, args[0], current_event(vm), THREAD_TESTS, START_AND_WAIT);
    }
    return false;
}

/* Maps call these on triggers that were never made, and the game goes on. */
static script_trigger *optional_trigger(script_vm *vm, script_value handle, script_trigger *none) {
    script_trigger *trigger = trigger_of(vm, handle);
    return trigger ? trigger : memset(none, 0, sizeof *none);
}

static script_value trigger_member(script_vm *vm, const script_value *args) {
    script_trigger none;
    script_value value;
    const uint8_t *record = (const uint8_t *)optional_trigger(vm, args[0], &none);
    memcpy(&value, record + native_detail(vm), sizeof value);
    return value;
}

static script_value enable(script_vm *vm, const script_value *args) {
    script_trigger *trigger = trigger_of(vm, args[0]);
    if (trigger && !trigger->destroyed && trigger->enabled != args[1]) {
        trigger->enabled = args[1];
        if (trigger->enabled) {
            resume_watches(vm, args[0]);
        }
    }
    return 0;
}

static script_value destroy(script_vm *vm, const script_value *args) {
    script_trigger none, *trigger = optional_trigger(vm, args[0], &none);
    trigger->destroyed = true;
    trigger->enabled = false;
    return 0;
}

static script_value reset_counts(script_vm *vm, const script_value *args) {
    script_trigger none, *trigger = optional_trigger(vm, args[0], &none);
    trigger->evaluations = trigger->executions = 0;
    return 0;
}

static script_value function_name(script_vm *vm, const script_value *args) {
    const script_trigger *trigger = trigger_of(vm, args[0]);
    return trigger ? functions_of(vm)[trigger->function].name : 0;
}

static script_value current(script_vm *vm, const script_value *args) {
    (void)args;
    const trigger_thread *thread = current_thread(vm);
    return thread ? thread->trigger : 0;
}

static script_value active_count(script_vm *vm, const script_value *args) {
    script_trigger none;
    int32_t count = 0;
    for (script_value thread = optional_trigger(vm, args[0], &none)->newest_thread; thread;
         thread = thread_of(vm, thread)->older) {
        count++;
    }
    return count;
}

static script_value stop(script_vm *vm, const script_value *args) {
    script_trigger none;
    for (script_value thread = optional_trigger(vm, args[0], &none)->newest_thread; thread;) {
        const script_value older = thread_of(vm, thread)->older;
        stop_trigger_thread(vm, thread);
        thread = older;
    }
    return 0;
}

static script_value wait_for_trigger(script_vm *vm, const script_value *args) {
    trigger_waiter *waiter =
        need_trigger(vm, args[0])
            ? script_append(vm, &trigger_of(vm, args[0])->waiters, OBJECT_RECORDS, sizeof *waiter)
            : NULL;
    if (waiter) {
        *waiter = (trigger_waiter){script_context(vm), args[1]};
        script_wait_until(vm, SCRIPT_UNTIL_WOKEN);
    }
    return 0;
}

static script_value debug_output(script_vm *vm, const script_value *args) {
    if (!state_of(vm)->silent) {
        tell_player(vm, LOCAL_PLAYER, EVENT_TEXT, args[1]);
    }
    return 0;
}

static script_value enable_debug_output(script_vm *vm, const script_value *args) {
    state_of(vm)->silent = !args[0];
    return 0;
}

static script_value record(script_vm *vm, const script_value *args) {
    (void)vm;
    (void)args;
    return 0;
}

#define TRIGGER_MEMBER(member) trigger_member, offsetof(script_trigger, member)

static const script_native natives[] = {
    {"trigger TriggerCreate(string)", create},
    {"trigger TriggerFind(string)", find},
    {"void TriggerDestroy(trigger)", destroy},
    {"void TriggerEnable(trigger, bool)", enable},
    {"bool TriggerIsEnabled(trigger)", TRIGGER_MEMBER(enabled)},
    {"void TriggerResetCounts(trigger)", reset_counts},
    {"int TriggerGetEvalCount(trigger)", TRIGGER_MEMBER(evaluations)},
    {"int TriggerGetExecCount(trigger)", TRIGGER_MEMBER(executions)},
    {"string TriggerGetFunction(trigger)", function_name},
    {"bool TriggerEvaluate(trigger)", evaluate},
    {"void TriggerExecute(trigger, bool, bool)", execute},
    {"trigger TriggerGetCurrent()", current},
    {"int TriggerActiveCount(trigger)", active_count},
    {"void TriggerStop(trigger)", stop},
    {"void TriggerWaitForTrigger(trigger, bool)", wait_for_trigger},
    {"void TriggerDebugOutput(int, text, bool)", debug_output},
    {"void TriggerDebugOutputEnable(bool)", enable_debug_output},
    /* No player can skip a scene. */
    {"void TriggerSkippableBegin(playergroup, int, trigger, bool, bool)", record, 0,
     NATIVE_RECORDED},
    {"void TriggerSkippableEnd()", record, 0, NATIVE_RECORDED},
};

const native_family trigger_natives = {NATIVES(natives), sizeof(trigger_state)};
