/* Clocks, waits and timers. The machine's time is the tick, and every delay is rounded up to one.
 */
#include "sc2/natives/events/triggers.h"
#include "sc2/natives/values.h"

enum {
    CLOCK_REAL = 1,
    SPEED_NORMAL = 2,
    SPEED_FASTEST = 4,
    TICK_LENGTH = FIXED_ONE / TICKS_PER_SECOND,
    NEVER = INT32_MAX,
};

typedef struct script_timer {
    script_value trigger; /* of a periodic or elapsed event, whose timer no script sees */
    fixed duration;       /* on its own clock; negative for one that only counts up */
    int32_t clock, repeats;
    int32_t started, due; /* ticks; both move on by the length of a pause */
    int32_t stopped;      /* the tick when it was paused or ran out, or NEVER */
    int32_t paused, listed;
} script_timer;

typedef struct time_state {
    script_value running; /* a list of timers */
    int32_t next_due;
    script_value last_started;
    int32_t speed, least_speed, speed_locked;
    script_timer mission_time;
} time_state;

static time_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_TIME);
}

static int32_t now(const script_vm *vm) {
    return (int32_t)sim_of(vm)->tick;
}

/* Game seconds in five real ones. */
static int64_t fifths(const script_vm *vm, script_value clock) {
    return 5 + (clock == CLOCK_REAL ? state_of(vm)->speed - SPEED_NORMAL : 0);
}

fixed game_seconds(script_vm *vm, fixed seconds, script_value clock) {
    return (fixed)MAX_OF(MIN_OF(seconds * fifths(vm, clock) / 5, INT32_MAX), INT32_MIN);
}

static int32_t tick_after(script_vm *vm, fixed seconds, script_value clock) {
    const int64_t ticks =
        ((int64_t)game_seconds(vm, seconds, clock) + TICK_LENGTH - 1) / TICK_LENGTH;
    return now(vm) + (int32_t)MAX_OF(ticks, 1);
}

void wait_seconds(script_vm *vm, fixed seconds, script_value clock) {
    script_wait_until(vm, tick_after(vm, seconds, clock));
}

static script_timer *timer_of(const script_vm *vm, script_value timer) {
    return script_object(vm, timer, OBJECT_TIMER);
}

static void schedule(script_vm *vm, script_value handle) {
    time_state *state = state_of(vm);
    script_timer *timer = timer_of(vm, handle);
    state->next_due = MIN_OF(state->next_due, timer->due);
    script_value *last = timer->listed || timer->due == NEVER
                             ? NULL
                             : script_append(vm, &state->running, OBJECT_RECORDS, sizeof *last);
    if (last) {
        *last = handle;
        timer->listed = true;
    }
}

static void restart(script_vm *vm, script_value handle) {
    script_timer *timer = timer_of(vm, handle);
    timer->started = now(vm);
    timer->due = timer->duration < 0 ? NEVER : tick_after(vm, timer->duration, timer->clock);
    timer->stopped = NEVER;
    timer->paused = false;
    schedule(vm, handle);
}

static void expire(script_vm *vm, script_value handle) {
    script_timer *timer = timer_of(vm, handle);
    if (!timer->trigger) {
        fire_event(vm, &(script_event){ON_TIMER, .subject = handle});
    } else if (trigger_is_enabled(vm, timer->trigger)) {
        fire_trigger(vm, timer->trigger, &(script_event){ON_TIME});
    }
    if (timer->repeats && (!timer->trigger || trigger_exists(vm, timer->trigger))) {
        restart(vm, handle);
    } else {
        timer->stopped = now(vm);
    }
}

static void step(script_vm *vm) {
    time_state *state = state_of(vm);
    if (now(vm) < state->next_due) {
        return;
    }
    state->next_due = NEVER;
    script_value *running = script_object(vm, state->running, OBJECT_RECORDS);
    const size_t count = SCRIPT_LIST_COUNT(vm, state->running, script_value);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        script_timer *timer = timer_of(vm, running[i]);
        if (timer->stopped == NEVER && timer->due <= now(vm)) {
            expire(vm, running[i]);
        }
        timer->listed = timer->stopped == NEVER && timer->due != NEVER;
        if (timer->listed) {
            running[kept++] = running[i];
            state->next_due = MIN_OF(state->next_due, timer->due);
        }
    }
    if (kept < count) {
        script_resize(vm, state->running, kept * sizeof *running);
    }
}

static void start(script_vm *vm) {
    *state_of(vm) = (time_state){.next_due = NEVER,
                                 .speed = SPEED_NORMAL,
                                 .mission_time = {.duration = -1, .due = NEVER, .stopped = NEVER}};
}

static fixed elapsed_on(const script_vm *vm, const script_timer *timer) {
    const int64_t ticks = MIN_OF(timer->stopped, now(vm)) - timer->started;
    return (fixed)MIN_OF(ticks * TICK_LENGTH * 5 / fifths(vm, timer->clock),
                         timer->duration < 0 ? INT32_MAX : timer->duration);
}

/* True if it runs again. */
static bool set_paused(const script_vm *vm, script_timer *timer, bool paused) {
    const bool resumes = timer->paused && !paused && timer->stopped < timer->due;
    if (resumes) {
        const int32_t pause = now(vm) - timer->stopped;
        timer->started += pause;
        timer->due += timer->due == NEVER ? 0 : pause;
        timer->stopped = NEVER;
    } else if (paused) {
        timer->stopped = MIN_OF(timer->stopped, now(vm));
    }
    timer->paused = paused;
    return resumes;
}

static script_value wait(script_vm *vm, const script_value *args) {
    wait_seconds(vm, args[0], args[1]);
    return 0;
}

static script_value create_timer(script_vm *vm, const script_value *args) {
    (void)args;
    return script_new_object(vm, OBJECT_TIMER, sizeof(script_timer));
}

static script_value start_timer(script_vm *vm, const script_value *args) {
    script_timer *timer = timer_of(vm, args[0]);
    if (!timer) {
        return script_fail(vm, "TimerStart was given a null timer");
    }
    timer->duration = args[1];
    timer->repeats = args[2];
    timer->clock = args[3];
    state_of(vm)->last_started = args[0];
    restart(vm, args[0]);
    return 0;
}

static script_value restart_timer(script_vm *vm, const script_value *args) {
    if (timer_of(vm, args[0])) {
        restart(vm, args[0]);
    }
    return 0;
}

static script_value pause_timer(script_vm *vm, const script_value *args) {
    script_timer *timer = timer_of(vm, args[0]);
    if (timer && set_paused(vm, timer, args[1])) {
        schedule(vm, args[0]);
    }
    return 0;
}

fixed timer_seconds(const script_vm *vm, script_value timer, bool passed) {
    const script_timer *found = script_object(vm, timer, OBJECT_TIMER);
    const fixed elapsed = found ? elapsed_on(vm, found) : 0;
    return passed || !found ? elapsed : MAX_OF(found->duration, elapsed) - elapsed;
}

typedef enum timer_question {
    ASK_PAUSED,
    ASK_ELAPSED,
    ASK_REMAINING,
    ASK_DURATION
} timer_question;

static script_value ask_timer(script_vm *vm, const script_value *args) {
    const script_timer *timer = timer_of(vm, args[0]);
    if (!timer) {
        return 0;
    }
    const fixed elapsed = elapsed_on(vm, timer);
    const script_value answers[] = {timer->paused, elapsed,
                                    MAX_OF(timer->duration, elapsed) - elapsed, timer->duration};
    return answers[native_detail(vm)];
}

static script_value on_timer(script_vm *vm, const script_value *args) {
    event_listener listener = listener_for(args[0]);
    listener.subject = args[1] ? args[1] : ANY_VALUE;
    return listen_for(vm, ON_TIMER, listener);
}

static script_value on_time(script_vm *vm, const script_value *args) {
    const script_value handle = need_trigger(vm, args[0]) ? create_timer(vm, args) : 0;
    if (handle) {
        *timer_of(vm, handle) =
            (script_timer){args[0], MAX_OF(args[1], 0), args[2], native_detail(vm)};
        restart(vm, handle);
    }
    return 0;
}

static script_value mission_time(script_vm *vm, const script_value *args) {
    (void)args;
    return elapsed_on(vm, &state_of(vm)->mission_time);
}

static script_value pause_mission_time(script_vm *vm, const script_value *args) {
    set_paused(vm, &state_of(vm)->mission_time, args[0]);
    return 0;
}

static script_value *state_member(script_vm *vm) {
    return (script_value *)state_of(vm) + native_detail(vm);
}

static script_value get(script_vm *vm, const script_value *args) {
    (void)args;
    return *state_member(vm);
}

/* A speed, or a bool. */
static script_value set(script_vm *vm, const script_value *args) {
    time_state *state = state_of(vm);
    *state_member(vm) = MAX_OF(MIN_OF(args[0], SPEED_FASTEST), 0);
    state->speed = MAX_OF(state->speed, state->least_speed);
    return 0;
}

static script_value speed_factor(script_vm *vm, const script_value *args) {
    (void)args;
    return game_seconds(vm, FIXED_ONE, CLOCK_REAL);
}

#define WORD_OF(member) (offsetof(time_state, member) / sizeof(script_value))

static const script_native natives[] = {
    {"void Wait(fixed, int)", wait},
    {"timer TimerCreate()", create_timer},
    {"void TimerStart(timer, fixed, bool, int)", start_timer},
    {"void TimerRestart(timer)", restart_timer},
    {"timer TimerLastStarted()", get, WORD_OF(last_started)},
    {"void TimerPause(timer, bool)", pause_timer},
    {"bool TimerIsPaused(timer)", ask_timer, ASK_PAUSED},
    {"fixed TimerGetElapsed(timer)", ask_timer, ASK_ELAPSED},
    {"fixed TimerGetRemaining(timer)", ask_timer, ASK_REMAINING},
    {"fixed TimerGetDuration(timer)", ask_timer, ASK_DURATION},
    {"void TriggerAddEventTimer(trigger, timer)", on_timer},
    {"void TriggerAddEventTimeElapsed(trigger, fixed, int)", on_time, false},
    {"void TriggerAddEventTimePeriodic(trigger, fixed, int)", on_time, true},
    {"timer EventTimer()", EVENT_MEMBER(subject)},
    {"fixed GameGetMissionTime()", mission_time},
    {"void GameSetMissionTimePaused(bool)", pause_mission_time},
    {"bool GameIsMissionTimePaused()", get, WORD_OF(mission_time.paused)},
    {"fixed GameGetSpeed()", speed_factor},
    {"void GameSetSpeedValue(int)", set, WORD_OF(speed)},
    {"int GameGetSpeedValue()", get, WORD_OF(speed)},
    {"void GameSetSpeedValueMinimum(int)", set, WORD_OF(least_speed)},
    {"int GameGetSpeedValueMinimum()", get, WORD_OF(least_speed)},
    {"void GameSetSpeedLocked(bool)", set, WORD_OF(speed_locked)},
    {"bool GameIsSpeedLocked()", get, WORD_OF(speed_locked)},
};

const native_family time_natives = {NATIVES(natives), sizeof(time_state), start, step};
