/* Buffs on a unit. */
#include "sc2/sim/behaviors.h"

#include "sc2/natives/units/common.h"

/* 0 for a name that no catalog has, and if the thread has failed. */
static behavior_id find_behavior(script_vm *vm, script_value name) {
    behavior_id behavior;
    thaw_error error;
    return behavior_load(sim_of(vm), id_in(vm, name), &behavior, &error)
               ? behavior
               : (behavior_id)fail_as(vm, &error);
}

static void add_stacks(script_vm *vm, const script_value *args, unit_id caster, uint32_t player) {
    simulation *sim = sim_of(vm);
    const behavior_id behavior = find_behavior(vm, args[1]);
    if (!behavior) {
        mission_warn(vm, "unknown-behavior", "no catalog has the behavior \"%s\"",
                     script_string(vm, args[1]).data);
    }
    for (int32_t i = 0;
         behavior && i < MIN_OF(args[3], LIMIT_BEHAVIOR_STACKS) && make_room_for_effects(vm); i++) {
        sim_unit *unit = living_unit(vm, args[0]);
        if (unit) {
            behavior_apply(sim, unit, behavior, &(effect_context){player, caster}, 0);
        }
    }
}

static script_value add_from_unit(script_vm *vm, const script_value *args) {
    const sim_unit *caster = script_unit(vm, args[2] ? args[2] : args[0]);
    if (caster) {
        add_stacks(vm, args, caster->id, caster->owner);
    }
    return 0;
}

static script_value add_from_player(script_vm *vm, const script_value *args) {
    if (living_unit(vm, args[0]) && need_player(vm, args[2])) {
        add_stacks(vm, args, NO_UNIT, (uint32_t)args[2]);
    }
    return 0;
}

/* The detail is the argument that has the count, which is negative for all. */
static script_value remove_stacks(script_vm *vm, const script_value *args) {
    const int32_t count = args[native_detail(vm)];
    const behavior_id behavior = find_behavior(vm, args[1]);
    sim_unit *unit =
        behavior && count && make_room_for_effects(vm) ? living_unit(vm, args[0]) : NULL;
    if (unit) {
        behavior_remove(sim_of(vm), unit, behavior, (uint32_t)MAX_OF(count, 0));
    }
    return 0;
}

static behavior_status status_in(script_vm *vm, const script_value *args) {
    const behavior_id behavior = find_behavior(vm, args[1]);
    const sim_unit *unit = living_unit(vm, args[0]);
    return unit && behavior ? behavior_status_of(sim_of(vm), unit, behavior) : (behavior_status){0};
}

static script_value count_stacks(script_vm *vm, const script_value *args) {
    return (script_value)status_in(vm, args).stacks;
}

static script_value has(script_vm *vm, const script_value *args) {
    return status_in(vm, args).stacks > 0;
}

static script_value is_enabled(script_vm *vm, const script_value *args) {
    return status_in(vm, args).is_enabled;
}

static script_value get_duration(script_vm *vm, const script_value *args) {
    return status_in(vm, args).remaining;
}

static script_value set_duration(script_vm *vm, const script_value *args) {
    const behavior_id behavior = find_behavior(vm, args[1]);
    sim_unit *unit = living_unit(vm, args[0]);
    if (unit && behavior) {
        behavior_set_remaining(sim_of(vm), unit, behavior, args[2]);
    }
    return 0;
}

static const char *nth_name(const script_vm *vm, script_value value, uint32_t nth) {
    const sim_unit *unit = living_unit(vm, value);
    return unit ? behavior_name_at(sim_of(vm), unit, nth) : NULL;
}

static script_value count_all(script_vm *vm, const script_value *args) {
    uint32_t count = 0;
    while (nth_name(vm, args[0], count)) {
        count++;
    }
    return (script_value)count;
}

static script_value get(script_vm *vm, const script_value *args) {
    const char *name = nth_name(vm, args[0], (uint32_t)args[1] - 1);
    return name ? script_new_string(vm, span_of(name)) : 0;
}

static const script_native natives[] = {
    {"void UnitBehaviorAdd(unit, string, unit, int)", add_from_unit},
    {"void UnitBehaviorAddPlayer(unit, string, int, int)", add_from_player},
    {"void UnitBehaviorRemove(unit, string, int)", remove_stacks, 2},
    {"void UnitBehaviorRemovePlayer(unit, string, int, int)", remove_stacks, 3},
    {"int UnitBehaviorCount(unit, string)", count_stacks},
    {"bool UnitHasBehavior(unit, string)", is_enabled},
    {"bool UnitHasBehavior2(unit, string)", has},
    {"bool UnitBehaviorEnabled(unit, string)", is_enabled},
    {"fixed UnitBehaviorDuration(unit, string)", get_duration},
    {"void UnitBehaviorSetDuration(unit, string, fixed)", set_duration},
    {"void UnitBehaviorSetDurationRemaining(unit, string, fixed)", set_duration},
    {"int UnitBehaviorCountAll(unit)", count_all},
    {"string UnitBehaviorGet(unit, int)", get},
};

const native_family behavior_natives = {NATIVES(natives)};
