#include "sc2/natives/events/units.h"

#include "sc2/natives/units/orders.h"

/* The values of the game's constants. */
enum {
    ABILITY_COMPLETE = -6,
    ABILITY_PREEMPT = -5,
    ABILITY_CANCEL = -4,
    ABILITY_EXECUTE = -3,
    ABILITY_PREPARE = 2,
    ABILITY_CAST = 3,
    ABILITY_CHANNEL = 4,
    ABILITY_FINISH = 5,

    BEHAVIOR_CREATE = 0,
    BEHAVIOR_DESTROY = 1,
    BEHAVIOR_INCREASE = 3,
    BEHAVIOR_DECREASE = 4,
    BEHAVIOR_ACTIVATE = 5,
    BEHAVIOR_DEACTIVATE = 6,

    PROGRESS_START = 0,
    PROGRESS_CANCEL = 1,
    PROGRESS_COMPLETE = 2,

    DAMAGE_FATAL = 1,
    DAMAGE_NOT_FATAL = 2,

    EFFECT_UNIT_TARGET = 4,
    EFFECT_UNIT_TARGET_OUTER = 5,
    EFFECT_PLAYER_TARGET = 6,
    EFFECT_PLAYER_TARGET_OUTER = 7,
    EFFECT_LOCATION_FIRST_TARGET = 12,
    EFFECT_LOCATION_LAST_TARGET = 17,
};

static const uint8_t causes[HAPPENING_KINDS] = {
    [HAPPENING_BIRTH] = ON_UNIT_CREATED,        [HAPPENING_DEATH] = ON_UNIT_DIED,
    [HAPPENING_REMOVAL] = ON_UNIT_REMOVED,      [HAPPENING_DAMAGE] = ON_UNIT_DAMAGED,
    [HAPPENING_WEAPON] = ON_UNIT_ATTACKS,       [HAPPENING_EFFECT] = ON_EFFECT,
    [HAPPENING_ABILITY] = ON_UNIT_ABILITY,      [HAPPENING_BEHAVIOR] = ON_UNIT_BEHAVIOR,
    [HAPPENING_ORDER] = ON_UNIT_ORDER,          [HAPPENING_IDLE] = ON_UNIT_IDLE,
    [HAPPENING_CARGO] = ON_UNIT_CARGO,          [HAPPENING_TRAIN] = ON_UNIT_TRAINS,
    [HAPPENING_CONSTRUCT] = ON_UNIT_CONSTRUCTS, [HAPPENING_MORPH] = ON_UNIT_ABILITY,
};

uint32_t happenings_behind(trigger_cause cause) {
    const trigger_cause heard_as = cause == ON_UNIT_ATTACKED ? ON_UNIT_ATTACKS : cause;
    uint32_t kinds = 0;
    for (int kind = 0; kind < HAPPENING_KINDS; kind++) {
        kinds |= (uint32_t)(causes[kind] == heard_as) << kind;
    }
    return kinds;
}

static int32_t ability_stage_heard(int32_t wanted) {
    switch (wanted) {
    case ABILITY_CHANNEL:
        return ABILITY_CAST;
    case ABILITY_PREPARE:
        return ABILITY_EXECUTE;
    case ABILITY_FINISH:
        return ABILITY_COMPLETE;
    case ABILITY_PREEMPT:
        return ABILITY_CANCEL;
    default:
        return wanted;
    }
}

static int32_t behavior_change_heard(int32_t wanted) {
    if (wanted == BEHAVIOR_ACTIVATE || wanted == BEHAVIOR_INCREASE) {
        return BEHAVIOR_CREATE;
    }
    return wanted == BEHAVIOR_DEACTIVATE || wanted == BEHAVIOR_DECREASE ? BEHAVIOR_DESTROY : wanted;
}

bool takes_stage(const event_listener *listener, const script_event *event) {
    const int32_t wanted = event->cause == ON_UNIT_ABILITY ? ability_stage_heard(listener->stage)
                           : event->cause == ON_UNIT_BEHAVIOR
                               ? behavior_change_heard(listener->stage)
                               : listener->stage;
    return wanted == ANY_VALUE || wanted == event->stage;
}

static int32_t owner_of(const script_vm *vm, unit_id id) {
    const sim_unit *unit = script_unit(vm, (script_value)id);
    return unit ? (int32_t)unit->owner : NEUTRAL_PLAYER;
}

static void fire_attack(script_vm *vm, script_event event) {
    fire_event(vm, &event);
    const script_event suffered = {ON_UNIT_ATTACKED, owner_of(vm, event.other),
                                   event.player,     event.other,
                                   event.unit,       event.name};
    fire_event(vm, &suffered);
}

/* False where the moment is none that triggers know. */
static bool describe(script_vm *vm, const happening *news, script_event *event) {
    static const int32_t ability_stages[] = {ABILITY_EXECUTE, ABILITY_CAST, ABILITY_COMPLETE,
                                             ABILITY_CANCEL};
    const bool starts = news->moment == MOMENT_START;
    switch (event->cause) {
    case ON_UNIT_CREATED:
        event->unit = news->other ? news->other : news->unit;
        event->other = news->unit;
        return true;
    case ON_UNIT_DAMAGED:
        event->subject = news->damage_kind;
        event->stage = news->moment == MOMENT_STOP ? DAMAGE_FATAL : DAMAGE_NOT_FATAL;
        return true;
    case ON_UNIT_ATTACKS:
        return starts;
    case ON_EFFECT:
        event->player = news->player;
        event->other_player = owner_of(vm, news->other);
        return starts;
    case ON_UNIT_ABILITY:
    case ON_UNIT_ORDER:
        event->subject = news->amount;
        event->stage = ability_stages[news->moment];
        return true;
    case ON_UNIT_BEHAVIOR:
        event->stage = starts ? BEHAVIOR_CREATE : BEHAVIOR_DESTROY;
        return true;
    case ON_UNIT_TRAINS:
    case ON_UNIT_CONSTRUCTS:
        event->stage = starts                        ? PROGRESS_START
                       : news->moment == MOMENT_STOP ? PROGRESS_COMPLETE
                                                     : PROGRESS_CANCEL;
        return news->moment != MOMENT_EXECUTE;
    default:
        event->stage = starts;
        return true;
    }
}

void hear_happening(script_vm *vm, const happening *news) {
    if (!news->is_for_script) {
        return;
    }
    const trigger_cause cause = causes[news->kind];
    if (!is_listened_for(vm, cause) &&
        !(cause == ON_UNIT_ATTACKS && is_listened_for(vm, ON_UNIT_ATTACKED))) {
        return;
    }
    script_event event = {.cause = cause,
                          .player = owner_of(vm, news->unit),
                          .other_player = news->player,
                          .unit = news->unit,
                          .other = news->other,
                          .amount = news->amount,
                          .has_point = news->point.x != 0 || news->point.y != 0,
                          .point = news->point};
    if (!describe(vm, news, &event)) {
        return;
    }
    event.name = news->name ? script_new_string(vm, span_of(news->name)) : 0;
    if (cause == ON_UNIT_ATTACKS) {
        fire_attack(vm, event);
    } else {
        fire_event(vm, &event);
    }
}

static script_value listen(script_vm *vm, const script_value *args, script_value name,
                           int32_t subject, int32_t stage) {
    return listen_for(vm, native_detail(vm),
                      (event_listener){args[0], ANY_PLAYER, args[1], name, subject, stage});
}

static script_value on_unit(script_vm *vm, const script_value *args) {
    return listen(vm, args, 0, ANY_VALUE, ANY_VALUE);
}

static script_value on_name(script_vm *vm, const script_value *args) {
    return listen(vm, args, args[2], ANY_VALUE, ANY_VALUE);
}

static script_value on_stage(script_vm *vm, const script_value *args) {
    return listen(vm, args, 0, ANY_VALUE, args[2]);
}

static script_value on_name_and_stage(script_vm *vm, const script_value *args) {
    return listen(vm, args, args[2], ANY_VALUE, args[3]);
}

static script_value on_creation(script_vm *vm, const script_value *args) {
    return listen(vm, args, script_string(vm, args[2]).size ? args[2] : args[3], ANY_VALUE,
                  ANY_VALUE);
}

static script_value on_damage(script_vm *vm, const script_value *args) {
    return listen(vm, args, args[4], args[2], args[3] ? args[3] : ANY_VALUE);
}

static script_value on_command(script_vm *vm, const script_value *args) {
    const script_command *command = script_object(vm, args[2], OBJECT_ABILITY_COMMAND);
    const bool is_any = !command || script_string(vm, command->ability).size == 0;
    return listen(vm, args, is_any ? 0 : command->ability, is_any ? ANY_VALUE : command->index,
                  native_detail(vm) == ON_UNIT_ABILITY ? args[3] : ANY_VALUE);
}

static script_value place_of(script_vm *vm, unit_id id) {
    const sim_unit *unit = script_unit(vm, (script_value)id);
    return unit ? new_point(vm, unit_position(sim_of(vm), unit)) : 0;
}

static script_value source_point(script_vm *vm, const script_value *args) {
    (void)args;
    return place_of(vm, current_event(vm)->other);
}

static script_value target_point(script_vm *vm, const script_value *args) {
    const script_event *event = current_event(vm);
    return event->has_point ? new_point(vm, event->point) : source_point(vm, args);
}

static script_value event_command(script_vm *vm, const script_value *args) {
    (void)args;
    const script_event *event = current_event(vm);
    const script_value handle =
        script_new_object(vm, OBJECT_ABILITY_COMMAND, sizeof(script_command));
    script_command *command = script_object(vm, handle, OBJECT_ABILITY_COMMAND);
    if (command) {
        *command = (script_command){event->name, event->subject};
    }
    return handle;
}

static script_value event_order(script_vm *vm, const script_value *args) {
    (void)args;
    const script_event *event = current_event(vm);
    const target_kind kind = event->other       ? TARGET_UNIT
                             : event->has_point ? TARGET_POINT
                                                : TARGET_NONE;
    return new_order(
        vm, (script_order){{event->name, event->subject}, {kind, event->point, event->other}});
}

static script_value effect_unit(script_vm *vm, const script_value *args) {
    const bool is_target = args[0] == EFFECT_UNIT_TARGET || args[0] == EFFECT_UNIT_TARGET_OUTER;
    return (script_value)(is_target ? current_event(vm)->other : current_event(vm)->unit);
}

static script_value effect_unit_type(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, effect_unit(vm, args));
    return unit ? script_new_string(vm, span_of(unit_type_of(sim_of(vm), unit)->id)) : 0;
}

static script_value effect_player(script_vm *vm, const script_value *args) {
    const bool is_target = args[0] == EFFECT_PLAYER_TARGET || args[0] == EFFECT_PLAYER_TARGET_OUTER;
    return is_target ? current_event(vm)->other_player : current_event(vm)->player;
}

static script_value effect_point(script_vm *vm, const script_value *args) {
    return args[0] >= EFFECT_LOCATION_FIRST_TARGET && args[0] <= EFFECT_LOCATION_LAST_TARGET
               ? target_point(vm, args)
               : place_of(vm, current_event(vm)->unit);
}

static const script_native natives[] = {
    {"unit EventUnit()", EVENT_MEMBER(unit)},
    {"void TriggerAddEventUnitCreated(trigger, unitref, string, string)", on_creation,
     ON_UNIT_CREATED},
    {"unit EventUnitCreatedUnit()", EVENT_MEMBER(other)},
    {"string EventUnitCreatedAbil()", EVENT_MEMBER(name)},
    {"void TriggerAddEventUnitDied(trigger, unitref)", on_unit, ON_UNIT_DIED},
    {"void TriggerAddEventUnitRemoved(trigger, unitref)", on_unit, ON_UNIT_REMOVED},
    {"void TriggerAddEventUnitDamaged(trigger, unitref, int, int, string)", on_damage,
     ON_UNIT_DAMAGED},
    {"fixed EventUnitDamageAmount()", EVENT_MEMBER(amount)},
    {"string EventUnitDamageEffect()", EVENT_MEMBER(name)},
    {"unit EventUnitDamageSourceUnit()", EVENT_MEMBER(other)},
    {"int EventUnitDamageSourcePlayer()", EVENT_MEMBER(other_player)},
    {"point EventUnitDamageSourcePoint()", source_point},
    {"void TriggerAddEventUnitStartedAttack(trigger, unitref)", on_unit, ON_UNIT_ATTACKS},
    {"void TriggerAddEventUnitStartedAttack2(trigger, unitref, string)", on_name, ON_UNIT_ATTACKS},
    {"void TriggerAddEventUnitAttacked(trigger, unitref)", on_unit, ON_UNIT_ATTACKED},
    {"void TriggerAddEventUnitAttacked2(trigger, unitref, string)", on_name, ON_UNIT_ATTACKED},
    {"unit EventUnitTarget()", EVENT_MEMBER(other)},
    {"string EventUnitGetWeapon()", EVENT_MEMBER(name)},
    {"void TriggerAddEventUnitOrder(trigger, unitref, abilcmd)", on_command, ON_UNIT_ORDER},
    {"void TriggerAddEventUnitAbility(trigger, unitref, abilcmd, int, bool)", on_command,
     ON_UNIT_ABILITY},
    {"order EventUnitOrder()", event_order},
    {"abilcmd EventUnitAbility()", event_command},
    {"int EventUnitAbilityStage()", EVENT_MEMBER(stage)},
    {"point EventUnitTargetPoint()", target_point},
    {"unit EventUnitTargetUnit()", EVENT_MEMBER(other)},
    {"void TriggerAddEventUnitBecomesIdle(trigger, unitref, bool)", on_stage, ON_UNIT_IDLE},
    {"void TriggerAddEventUnitBehaviorChange(trigger, unitref, string, int)", on_name_and_stage,
     ON_UNIT_BEHAVIOR},
    {"string EventUnitBehavior()", EVENT_MEMBER(name)},
    {"int EventUnitBehaviorChange()", EVENT_MEMBER(stage)},
    {"void TriggerAddEventUnitCargo(trigger, unitref, bool)", on_stage, ON_UNIT_CARGO},
    {"unit EventUnitCargo()", EVENT_MEMBER(other)},
    {"void TriggerAddEventUnitTrainProgress(trigger, unitref, int)", on_stage, ON_UNIT_TRAINS},
    {"void TriggerAddEventUnitConstructProgress(trigger, unitref, int)", on_stage,
     ON_UNIT_CONSTRUCTS},
    {"string EventUnitProgressObjectType()", EVENT_MEMBER(name)},
    {"unit EventUnitProgressUnit()", EVENT_MEMBER(other)},
    {"string EventPlayerEffectUsed()", EVENT_MEMBER(name)},
    {"unit EventPlayerEffectUsedUnit(int)", effect_unit},
    {"string EventPlayerEffectUsedUnitType(int)", effect_unit_type},
    {"int EventPlayerEffectUsedUnitOwner(int)", effect_player},
    {"point EventPlayerEffectUsedPoint(int)", effect_point},
    {"unit EventPlayerEffectUsedUnitImpact()", EVENT_MEMBER(other)},
    {"unit EventPlayerEffectUsedUnitLaunch()", EVENT_MEMBER(unit)},
};

const native_family unit_event_natives = {NATIVES(natives)};
