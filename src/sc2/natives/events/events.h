/* Events: a trigger listens for them, a family fires them, and the Event… natives read them. */
#ifndef SC2_NATIVES_EVENTS_EVENTS_H
#define SC2_NATIVES_EVENTS_EVENTS_H

#include <stddef.h>

#include "sc2/natives/family.h"

/* Beside each kind stands what it has other than `player`, and `unit` if it is a unit's. */
typedef enum trigger_cause {
    ON_MAP_INIT = 1,
    ON_TIME,            /* it goes to one trigger alone */
    ON_TIMER,           /* subject (the timer) */
    ON_GENERIC,         /* name */
    ON_CHAT,            /* name (the message), subject (the part that matched) */
    ON_PLAYER_LEFT,     /* subject (the game's result) */
    ON_PLAYER_PROPERTY, /* subject (the property), amount (the change), stage (it as fixed) */
    ON_ALLIANCE_CHANGE, /* nothing more */
    ON_UPGRADE,         /* name, amount (the change in level) */
    ON_DIALOG_CONTROL,  /* subject (the control), stage (the type of event) */
    ON_EFFECT,          /* unit (the caster), other and point (the target), name */
    ON_UNIT_CREATED,    /* unit (the maker), other (the new unit), name (the ability) */
    ON_UNIT_DIED,       /* other (the killer), other_player, name (the effect), point */
    ON_UNIT_REMOVED,    /* nothing more */
    ON_UNIT_DAMAGED,    /* as a death, and amount, subject (the damage's kind), stage (fatal?) */
    ON_UNIT_ATTACKS,    /* other (the target), name (the weapon) */
    ON_UNIT_ATTACKED,   /* other (the attacker), name (the weapon) */
    ON_UNIT_ABILITY,    /* name and subject (the command), stage, other or point (the target) */
    ON_UNIT_ORDER,      /* the same, less the stage */
    ON_UNIT_IDLE,       /* stage (whether it is) */
    ON_UNIT_BEHAVIOR,   /* name, stage (the change) */
    ON_UNIT_CARGO,      /* other (the passenger), stage (whether it boarded) */
    ON_UNIT_TRAINS,     /* other (the new unit), name (its type), stage */
    ON_UNIT_CONSTRUCTS, /* the same */
    ON_UNIT_REGION,     /* subject (the region) */
    ON_UNIT_RANGE,      /* subject (the unit in the middle) */
    ON_UNIT_PROPERTY,   /* subject (the property), amount (the change) */
    ON_UNIT_OWNER,      /* other_player (the former owner) */
    ON_UNIT_ACQUIRES,   /* other (its new target) */
    ON_UNIT_SELECTED,   /* player (who selected it) */
    CAUSE_COUNT
} trigger_cause;

typedef struct script_event {
    int32_t cause, player, other_player;
    unit_id unit, other;
    script_value name; /* a string */
    int32_t subject, stage, amount;
    int32_t has_point;
    fixed2 point;
} script_event;

enum {
    ANY_VALUE = -1
};

/* An event must have what each of these says. */
typedef struct event_listener {
    script_value trigger;
    int32_t player;         /* or ANY_PLAYER */
    script_value unit;      /* a unitref, or null for any */
    script_value name;      /* a string; null or empty for any */
    int32_t subject, stage; /* or ANY_VALUE */
} event_listener;

/* One that takes every event, to be narrowed. */
static inline event_listener listener_for(script_value trigger) {
    return (event_listener){trigger, ANY_PLAYER, .subject = ANY_VALUE, .stage = ANY_VALUE};
}

/* For a TriggerAddEvent… native to return. */
script_value listen_for(script_vm *vm, trigger_cause cause, event_listener listener);
bool is_listened_for(const script_vm *vm, trigger_cause cause);

/* From a native or a family's step. The triggers run in this tick, once no thread is ready. */
void fire_event(script_vm *vm, const script_event *event);
/* The same for one trigger, whatever it listens for. */
void fire_trigger(script_vm *vm, script_value trigger, const script_event *event);

/* What started the running thread; all zero if no event did. */
const script_event *current_event(const script_vm *vm);

/* A native that gives one member: {"int EventDialogControl()", EVENT_MEMBER(subject)}. */
script_value event_member(script_vm *vm, const script_value *args);
#define EVENT_MEMBER(member) event_member, offsetof(script_event, member)

/* For the mission, while no thread runs. */

void hear_chat(script_vm *vm, player_id player, const char *text);
/* Runs the triggers of the oldest event that is waiting; false if none is. */
bool deliver_event(script_vm *vm);
void drop_events(script_vm *vm);

#endif
