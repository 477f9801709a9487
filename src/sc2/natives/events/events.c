/* Who listens for what, and the queue of events on their way. Events of players are here too. */
#include "sc2/natives/events/events.h"

#include <string.h>

#include "sc2/natives/events/triggers.h"
#include "sc2/natives/events/units.h"
#include "sc2/natives/results.h"
#include "sc2/natives/values.h"

typedef struct queued_event {
    script_value trigger; /* null where it is for all that listen */
    script_event event;
} queued_event;

typedef struct event_state {
    script_value listeners[CAUSE_COUNT];
    script_value queue;
    uint32_t delivered; /* of those in the queue */
} event_state;

static event_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_EVENTS);
}

static size_t listener_count(const script_vm *vm, int32_t cause) {
    return SCRIPT_LIST_COUNT(vm, state_of(vm)->listeners[cause], event_listener);
}

static event_listener *listeners_of(const script_vm *vm, int32_t cause) {
    return script_object(vm, state_of(vm)->listeners[cause], OBJECT_RECORDS);
}

script_value listen_for(script_vm *vm, trigger_cause cause, event_listener listener) {
    event_listener *added =
        need_trigger(vm, listener.trigger)
            ? script_append(vm, &state_of(vm)->listeners[cause], OBJECT_RECORDS, sizeof *added)
            : NULL;
    if (added) {
        *added = listener;
        sim_of(vm)->scripted_kinds |= happenings_behind(cause);
        sim_of(vm)->heard_kinds |= happenings_behind(cause);
    }
    return 0;
}

bool is_listened_for(const script_vm *vm, trigger_cause cause) {
    return listener_count(vm, cause) > 0;
}

static void forget_destroyed_triggers(script_vm *vm, int32_t cause) {
    event_listener *listeners = listeners_of(vm, cause);
    const size_t count = listener_count(vm, cause);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (trigger_exists(vm, listeners[i].trigger)) {
            listeners[kept++] = listeners[i];
        }
    }
    if (kept < count) {
        script_resize(vm, state_of(vm)->listeners[cause], kept * sizeof *listeners);
    }
}

void fire_trigger(script_vm *vm, script_value trigger, const script_event *event) {
    queued_event *queued = script_append(vm, &state_of(vm)->queue, OBJECT_RECORDS, sizeof *queued);
    if (queued) {
        *queued = (queued_event){trigger, *event};
    }
}

void fire_event(script_vm *vm, const script_event *event) {
    if (is_listened_for(vm, event->cause)) {
        fire_trigger(vm, 0, event);
    }
}

static bool takes_value(int32_t wanted, int32_t value) {
    return wanted == ANY_VALUE || wanted == value;
}

static bool takes_name(const script_vm *vm, script_value wanted, script_value name) {
    const span text = script_string(vm, wanted);
    return text.size == 0 || span_equal(text, script_string(vm, name).data);
}

static bool takes_player(const event_listener *listener, int32_t player) {
    return listener->player == ANY_PLAYER || takes_value(listener->player, player);
}

static bool takes(script_vm *vm, const event_listener *listener, const script_event *event) {
    return takes_player(listener, event->player) &&
           takes_value(listener->subject, event->subject) && takes_stage(listener, event) &&
           trigger_is_enabled(vm, listener->trigger) &&
           (!listener->unit ||
            (event->unit != NO_UNIT && unit_of_ref(vm, listener->unit) == event->unit)) &&
           takes_name(vm, listener->name, event->name);
}

static queued_event oldest_event(const script_vm *vm) {
    const event_state *state = state_of(vm);
    return (
        (const queued_event *)script_object(vm, state->queue, OBJECT_RECORDS))[state->delivered];
}

/* Each runs before the next is looked at, so one that turns itself off runs just once. */
static void run_trigger(script_vm *vm, script_value trigger, const script_event *event) {
    trigger_start(vm, trigger, event, START_IN_TURN);
    script_run(vm, sim_of(vm)->tick);
}

bool deliver_event(script_vm *vm) {
    event_state *state = state_of(vm);
    const size_t queued = SCRIPT_LIST_COUNT(vm, state->queue, queued_event);
    if (state->delivered == queued) {
        if (queued > 0) {
            drop_events(vm);
        }
        return false;
    }
    const queued_event next = oldest_event(vm);
    const int32_t cause = next.event.cause;
    state->delivered++;
    if (next.trigger) {
        if (trigger_is_enabled(vm, next.trigger)) {
            run_trigger(vm, next.trigger, &next.event);
        }
        return true;
    }
    forget_destroyed_triggers(vm, cause);
    const size_t count = listener_count(vm, cause);
    for (size_t i = 0; i < count && script_spend_between_runs(vm, STEPS_PER_LISTENER); i++) {
        const event_listener listener = listeners_of(vm, cause)[i];
        if (takes(vm, &listener, &next.event)) {
            run_trigger(vm, listener.trigger, &next.event);
        }
    }
    return true;
}

void drop_events(script_vm *vm) {
    event_state *state = state_of(vm);
    state->delivered = 0;
    if (state->queue) {
        script_resize(vm, state->queue, 0);
    }
}

const script_event *current_event(const script_vm *vm) {
    static const script_event none;
    const trigger_thread *thread = current_thread(vm);
    return thread ? &thread->event : &none;
}

script_value event_member(script_vm *vm, const script_value *args) {
    (void)args;
    script_value value;
    memcpy(&value, (const uint8_t *)current_event(vm) + native_detail(vm), sizeof value);
    return value;
}

void hear_chat(script_vm *vm, player_id player, const char *text) {
    script_event event = {ON_CHAT, player, .name = script_new_string(vm, span_of(text))};
    forget_destroyed_triggers(vm, ON_CHAT);
    for (size_t i = 0; i < listener_count(vm, ON_CHAT); i++) {
        const event_listener *listener = &listeners_of(vm, ON_CHAT)[i];
        const char *wanted = script_string(vm, listener->name).data;
        const bool is_exact = listener->stage;
        if (takes_player(listener, player) &&
            (is_exact ? text_equal_nocase(text, wanted) : text_contains_nocase(text, wanted))) {
            event.subject = listener->name;
            fire_trigger(vm, listener->trigger, &event);
        }
    }
}

static script_value listen(script_vm *vm, event_listener listener) {
    return listen_for(vm, native_detail(vm), listener);
}

static script_value on_anything(script_vm *vm, const script_value *args) {
    return listen(vm, listener_for(args[0]));
}

static script_value on_name(script_vm *vm, const script_value *args) {
    return listen(vm, (event_listener){args[0], ANY_PLAYER, 0, args[1], ANY_VALUE, ANY_VALUE});
}

static script_value on_player(script_vm *vm, const script_value *args) {
    return listen(vm, (event_listener){args[0], args[1], 0, 0, ANY_VALUE, ANY_VALUE});
}

static script_value on_player_name(script_vm *vm, const script_value *args) {
    return listen(vm, (event_listener){args[0], args[1], 0, args[2], ANY_VALUE, ANY_VALUE});
}

/* A result of 0, undecided, stands for any. */
static script_value on_player_left(script_vm *vm, const script_value *args) {
    return listen(
        vm, (event_listener){args[0], args[1], 0, 0, args[2] ? args[2] : ANY_VALUE, ANY_VALUE});
}

static script_value on_chat(script_vm *vm, const script_value *args) {
    return listen(vm, (event_listener){args[0], args[1], 0, args[2], ANY_VALUE, args[3]});
}

/* These triggers run at once, because a sender leaves their parameters in the data table. */
static script_value send_event(script_vm *vm, const script_value *args) {
    const script_event event = {ON_GENERIC, .name = args[0]};
    forget_destroyed_triggers(vm, ON_GENERIC);
    for (size_t i = 0; i < listener_count(vm, ON_GENERIC); i++) {
        const event_listener listener = listeners_of(vm, ON_GENERIC)[i];
        if (takes(vm, &listener, &event)) {
            trigger_start(vm, listener.trigger, &event, START_AT_ONCE);
        }
    }
    return 0;
}

static script_value parameter_name(script_vm *vm, const script_value *args) {
    writer name = {0};
    write_format(&name, "%s\t%s", text_of(vm, args[0]), text_of(vm, args[1]));
    return take_string(vm, &name);
}

static script_value chat_message(script_vm *vm, const script_value *args) {
    const script_event *event = current_event(vm);
    return event->cause != ON_CHAT ? 0 : args[0] ? event->subject : event->name;
}

static const script_native natives[] = {
    {"void TriggerAddEventMapInit(trigger)", on_anything, ON_MAP_INIT},
    {"void TriggerAddEventGeneric(trigger, string)", on_name, ON_GENERIC},
    {"void TriggerSendEvent(string)", send_event},
    {"string TriggerEventParamName(string, string)", parameter_name},
    {"string EventGenericName()", EVENT_MEMBER(name)},
    {"int EventPlayer()", EVENT_MEMBER(player)},
    {"void TriggerAddEventChatMessage(trigger, int, string, bool)", on_chat, ON_CHAT},
    {"string EventChatMessage(bool)", chat_message},
    {"void TriggerAddEventPlayerLeft(trigger, int, int)", on_player_left, ON_PLAYER_LEFT},
    {"void TriggerAddEventPlayerAllianceChange(trigger, int)", on_player, ON_ALLIANCE_CHANGE},
    {"void TriggerAddEventUpgradeLevelChanged(trigger, int)", on_player, ON_UPGRADE},
    {"string EventUpgradeName()", EVENT_MEMBER(name)},
    {"int EventUpgradeLevelDelta()", EVENT_MEMBER(amount)},
    {"void TriggerAddEventPlayerEffectUsed(trigger, int, string)", on_player_name, ON_EFFECT},
};

const native_family event_natives = {NATIVES(natives), sizeof(event_state)};
