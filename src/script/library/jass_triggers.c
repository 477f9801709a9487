/* JASS's threads, timers and triggers, though no event fires one. A thread's context is the timer
 * or trigger that started it. A null timer or trigger does nothing. */
#include <math.h>

#include "script/library/jass_state.h"
#include "script/vm.h"

typedef struct jass_timer {
    int64_t timeout;
    int64_t due; /* while it is paused, the time that is left */
    script_value handler;
    uint32_t order; /* of its start among all timers' */
    uint32_t periodic, running;
    uint32_t position; /* among those that run */
} jass_timer;

typedef struct jass_trigger {
    script_value actions, conditions; /* lists of functions */
    uint32_t disabled;
} jass_trigger;

/* At least one unit, so that time always passes. */
static int64_t duration_of(script_value seconds) {
    const double units = round((double)real_of(seconds) * JASS_CLOCK_RATE), longest = 1e15;
    return units >= 1 ? (int64_t)MIN_OF(units, longest) : 1;
}

static script_value seconds_of(int64_t duration) {
    return real_value((double)duration / JASS_CLOCK_RATE);
}

static script_value sleep_for(script_vm *vm, const script_value *args) {
    script_wait_until(vm, script_now(vm) + duration_of(args[0]));
    return 0;
}

static script_value execute_by_name(script_vm *vm, const script_value *args) {
    const span name = script_string(vm, args[0]);
    const script_value function = script_function(vm, name, 0);
    return function ? script_start(vm, function, NULL, script_context(vm), START_AT_ONCE)
                    : script_fail(vm, "ExecuteFunc: there is no function %s that takes nothing",
                                  name.data);
}

/* The detail is the kind of object. */
static script_value own_context(script_vm *vm, const script_value *args) {
    (void)args;
    const script_value context = script_context(vm);
    return script_object(vm, context, (uint8_t)native_detail(vm)) ? context : 0;
}

static script_value create_timer(script_vm *vm, const script_value *args) {
    (void)args;
    return script_new_object(vm, JASS_TIMER, sizeof(jass_timer));
}

static bool expires_before(const script_vm *vm, script_value one, script_value other) {
    const jass_timer *a = script_object(vm, one, JASS_TIMER),
                     *b = script_object(vm, other, JASS_TIMER);
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

/* The running timers are a binary heap. This fills a hole in it, or one that it moves the hole to.
 */
static void file_timer(const script_vm *vm, const jass_state *state, script_value handle,
                       size_t hole) {
    script_value *running = script_object(vm, state->running_timers, JASS_RECORDS);
    const size_t count = SCRIPT_LIST_COUNT(vm, state->running_timers, script_value);
    for (bool is_filed = false; !is_filed;) {
        size_t next = 2 * hole + 1;
        next += next + 1 < count && expires_before(vm, running[next + 1], running[next]);
        if (hole > 0 && expires_before(vm, handle, running[(hole - 1) / 2])) {
            next = (hole - 1) / 2;
        } else {
            is_filed = next >= count || !expires_before(vm, running[next], handle);
        }
        running[hole] = is_filed ? handle : running[next];
        ((jass_timer *)script_object(vm, running[hole], JASS_TIMER))->position = (uint32_t)hole;
        hole = next;
    }
}

static void pause_timer(script_vm *vm, jass_state *state, script_value handle) {
    jass_timer *timer = script_object(vm, handle, JASS_TIMER);
    if (!state || !timer || !timer->running) {
        return;
    }
    timer->running = false;
    timer->due = MAX_OF(timer->due - script_now(vm), 1); /* 0 is for one that has expired */
    const script_value *running = script_object(vm, state->running_timers, JASS_RECORDS);
    const size_t last = SCRIPT_LIST_COUNT(vm, state->running_timers, script_value) - 1;
    const script_value moved = running[last];
    if (script_resize(vm, state->running_timers, last * sizeof *running) && moved != handle) {
        file_timer(vm, state, moved, timer->position);
    }
}

static void resume_timer(script_vm *vm, jass_state *state, script_value handle) {
    jass_timer *timer = script_object(vm, handle, JASS_TIMER);
    if (!state || !timer || timer->running || timer->due == 0) {
        return;
    }
    script_value *entry = script_append(vm, &state->running_timers, JASS_RECORDS, sizeof *entry);
    if (entry) {
        timer->running = true;
        timer->due += script_now(vm);
        timer->order = state->timers_started++;
        file_timer(vm, state, handle,
                   SCRIPT_LIST_COUNT(vm, state->running_timers, script_value) - 1);
    }
}

static script_value start(script_vm *vm, const script_value *args) {
    jass_timer *timer = script_object(vm, args[0], JASS_TIMER);
    if (timer) {
        pause_timer(vm, jass_state_of(vm), args[0]);
        const int64_t timeout = duration_of(args[1]);
        *timer = (jass_timer){timeout, timeout, args[3], .periodic = (uint32_t)args[2]};
        resume_timer(vm, jass_state_of(vm), args[0]);
    }
    return 0;
}

static script_value set_running(script_vm *vm, const script_value *args) {
    (native_detail(vm) ? resume_timer : pause_timer)(vm, jass_state_of(vm), args[0]);
    return 0;
}

enum {
    TIMEOUT,
    REMAINING,
    ELAPSED,
};

static script_value timer_time(script_vm *vm, const script_value *args) {
    const jass_timer *timer = script_object(vm, args[0], JASS_TIMER);
    if (!timer) {
        return 0;
    }
    const int64_t left = timer->due - (timer->running ? script_now(vm) : 0);
    const int64_t times[] = {
        [TIMEOUT] = timer->timeout, [REMAINING] = left, [ELAPSED] = timer->timeout - left};
    return seconds_of(times[native_detail(vm)]);
}

/* 0 if none runs. */
static script_value next_timer(const script_vm *vm, const jass_state *state) {
    const script_value *running = script_object(vm, state->running_timers, JASS_RECORDS);
    return script_object_size(vm, state->running_timers) ? running[0] : 0;
}

static void expire(script_vm *vm, jass_state *state, script_value handle) {
    jass_timer *timer = script_object(vm, handle, JASS_TIMER);
    if (timer->periodic) {
        timer->due += timer->timeout;
        file_timer(vm, state, handle, timer->position);
    } else {
        pause_timer(vm, state, handle);
        timer->due = 0;
    }
    if (timer->handler) {
        script_start(vm, timer->handler, NULL, handle, START_IN_TURN);
    }
}

void jass_run_until(script_vm *vm, int64_t end) {
    end = MIN_OF(end, SCRIPT_UNTIL_WOKEN - 1);
    for (jass_state *state = jass_state_of(vm); state;) {
        const script_value handle = next_timer(vm, state);
        const jass_timer *timer = script_object(vm, handle, JASS_TIMER);
        const int64_t due = MIN_OF(script_next_due(vm), timer ? timer->due : SCRIPT_UNTIL_WOKEN);
        if (due > end) {
            break;
        }
        /* Threads come first, and they may stop the timer. */
        if (script_now(vm) < due || script_next_due(vm) <= due) {
            script_run(vm, due);
        } else {
            expire(vm, state, handle);
        }
    }
}

static script_value create_trigger(script_vm *vm, const script_value *args) {
    (void)args;
    return script_new_object(vm, JASS_TRIGGER, sizeof(jass_trigger));
}

static script_value make_condition(script_vm *vm, const script_value *args) {
    script_value condition = 0;
    script_value *function = script_append(vm, &condition, JASS_CONDITION, sizeof *function);
    if (function) {
        *function = args[0];
    }
    return condition;
}

static script_value add_function(script_vm *vm, script_value *list, script_value function) {
    script_value *entry = function ? script_append(vm, list, JASS_RECORDS, sizeof *entry) : NULL;
    if (!entry) {
        return 0;
    }
    *entry = function;
    return script_new_object(vm, JASS_RECORDS, 0);
}

static script_value add_action(script_vm *vm, const script_value *args) {
    jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    return trigger ? add_function(vm, &trigger->actions, args[1]) : 0;
}

static script_value add_condition(script_vm *vm, const script_value *args) {
    jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    const script_value *function = script_object(vm, args[1], JASS_CONDITION);
    return trigger && function ? add_function(vm, &trigger->conditions, *function) : 0;
}

static script_value execute(script_vm *vm, const script_value *args) {
    const jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    const script_value list = trigger ? trigger->actions : 0;
    const script_value *actions = script_object(vm, list, JASS_RECORDS);
    for (size_t i = 0; i < SCRIPT_LIST_COUNT(vm, list, script_value); i++) {
        script_start(vm, actions[i], NULL, args[0], START_AT_ONCE);
    }
    return 0;
}

static script_value evaluate(script_vm *vm, const script_value *args) {
    const jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    if (!trigger || !trigger->conditions) {
        return trigger != NULL;
    }
    if (SCRIPT_LIST_COUNT(vm, trigger->conditions, script_value) > 1) {
        return script_fail(vm, "TriggerEvaluate is not implemented for more than one condition");
    }
    const script_value *condition = script_object(vm, trigger->conditions, JASS_RECORDS);
    return script_start(vm, *condition, NULL, args[0], START_AND_WAIT);
}

static script_value set_enabled(script_vm *vm, const script_value *args) {
    jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    if (trigger) {
        trigger->disabled = !native_detail(vm);
    }
    return 0;
}

static script_value is_enabled(script_vm *vm, const script_value *args) {
    const jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    return trigger && !trigger->disabled;
}

static script_value destroy_trigger(script_vm *vm, const script_value *args) {
    jass_trigger *trigger = script_object(vm, args[0], JASS_TRIGGER);
    if (trigger) {
        *trigger = (jass_trigger){.disabled = true};
    }
    return 0;
}

static const script_native natives[] = {
    {"nothing TriggerSleepAction(real)", sleep_for},
    {"nothing ExecuteFunc(string)", execute_by_name},

    {"timer CreateTimer()", create_timer},
    {"nothing TimerStart(timer, real, boolean, code)", start},
    {"nothing PauseTimer(timer)", set_running, false},
    {"nothing ResumeTimer(timer)", set_running, true},
    {"nothing DestroyTimer(timer)", set_running, false},
    {"real TimerGetTimeout(timer)", timer_time, TIMEOUT},
    {"real TimerGetRemaining(timer)", timer_time, REMAINING},
    {"real TimerGetElapsed(timer)", timer_time, ELAPSED},
    {"timer GetExpiredTimer()", own_context, JASS_TIMER},

    {"trigger CreateTrigger()", create_trigger},
    {"nothing DestroyTrigger(trigger)", destroy_trigger},
    {"conditionfunc Condition(code)", make_condition},
    {"triggeraction TriggerAddAction(trigger, code)", add_action},
    {"triggercondition TriggerAddCondition(trigger, boolexpr)", add_condition},
    {"nothing TriggerExecute(trigger)", execute},
    {"boolean TriggerEvaluate(trigger)", evaluate},
    {"nothing EnableTrigger(trigger)", set_enabled, true},
    {"nothing DisableTrigger(trigger)", set_enabled, false},
    {"boolean IsTriggerEnabled(trigger)", is_enabled},
    {"trigger GetTriggeringTrigger()", own_context, JASS_TRIGGER},
};

const native_list jass_triggers = {natives, COUNT_OF(natives)};
