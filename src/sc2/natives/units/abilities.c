/* A unit's abilities: which it has, whether they are enabled, and their cooldowns and charges. */
#include "sc2/natives/units/common.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/saturate.h"

enum {
    TICK_LENGTH = FIXED_ONE / TICKS_PER_SECOND
};

typedef enum command_state {
    COMMAND_EXECUTING = 1 << 1,
    COMMAND_CAN_AUTOCAST = 1 << 2,
    COMMAND_AUTOCASTS = 1 << 3,
    COMMAND_FULLY_CHARGED = 1 << 4,
    COMMAND_HAS_CHARGES = 1 << 5,
    COMMAND_DISABLED = 1 << 6,
    COMMAND_COOLING = 1 << 7,
    COMMAND_RECHARGING = 1 << 8,
    COMMAND_LACKS_VITAL = 1 << 9, /* life; the next two bits are shields' and energy's */
    COMMAND_KNOWN_STATES = (1 << 12) - COMMAND_EXECUTING,
} command_state;

/* `id` is 0 where the unit is dead or has no such ability. */
typedef struct unit_ability {
    sim_unit *unit;
    ability_id id;
    spell_status status;
} unit_ability;

static unit_ability find_ability(const script_vm *vm, script_value unit, script_value name) {
    unit_ability found = {living_unit(vm, unit)};
    if (found.unit) {
        found.id = ability_of_unit(sim_of(vm), found.unit, id_in(vm, name));
        found.status = ability_status(sim_of(vm), found.unit, found.id);
    }
    return found;
}

static text_list abilities_of_unit(const script_vm *vm, script_value value) {
    const sim_unit *unit = script_unit(vm, value);
    return unit ? unit_type_of(sim_of(vm), unit)->abilities : (text_list){0};
}

static script_value count(script_vm *vm, const script_value *args) {
    return (script_value)abilities_of_unit(vm, args[0]).count;
}

static script_value get(script_vm *vm, const script_value *args) {
    const text_list all = abilities_of_unit(vm, args[0]);
    const uint32_t index = (uint32_t)args[1] - 1;
    return index < all.count ? script_new_string(vm, span_of(all.items[index])) : 0;
}

static script_value exists(script_vm *vm, const script_value *args) {
    return find_ability(vm, args[0], args[1]).id != 0;
}

static script_value enable(script_vm *vm, const script_value *args) {
    const unit_ability found = find_ability(vm, args[0], args[1]);
    if (found.id && !ability_enable(sim_of(vm), found.unit, found.id, args[2])) {
        script_fail(vm, "a unit can have at most %d abilities disabled", LIMIT_DISABLED_ABILITIES);
    }
    return 0;
}

static script_value check(script_vm *vm, const script_value *args) {
    const unit_ability found = find_ability(vm, args[0], args[1]);
    return found.id && ability_is_enabled(sim_of(vm), found.unit, found.id) == (args[2] != 0);
}

static unit_ability find_commanded(const script_vm *vm, const script_value *args) {
    const script_command *command = script_object(vm, args[1], OBJECT_ABILITY_COMMAND);
    return find_ability(vm, args[0], command ? command->ability : 0);
}

static script_value check_command_state(script_vm *vm, const script_value *args) {
    simulation *sim = sim_of(vm);
    if (args[2] & ~COMMAND_KNOWN_STATES) {
        return script_fail(vm, "the command state %d is not supported", args[2]);
    }
    const unit_ability found = find_commanded(vm, args);
    if (!found.id) {
        return false;
    }
    const spell_status *status = &found.status;
    const sim_order *present = unit_first_order(sim, found.unit);
    ability_command command;
    const uint32_t states =
        (present && present->command.ability == found.id ? COMMAND_EXECUTING : 0) |
        (status->can_autocast ? COMMAND_CAN_AUTOCAST : 0) |
        (status->autocasts ? COMMAND_AUTOCASTS : 0) |
        (status->charges < status->most_charges ? COMMAND_RECHARGING
         : status->most_charges                 ? COMMAND_FULLY_CHARGED
                                                : 0) |
        (status->charges >= FIXED_ONE ? COMMAND_HAS_CHARGES : 0) |
        (ability_find(sim, found.unit, ability_name(sim, found.id), &command) ? COMMAND_DISABLED
                                                                              : 0) |
        (status->cooldown ? COMMAND_COOLING : 0) | status->vitals_lacking * COMMAND_LACKS_VITAL;
    return (states & (uint32_t)args[2]) != 0;
}

static script_value reset(script_vm *vm, const script_value *args) {
    const unit_ability found = find_commanded(vm, args);
    if (found.id) {
        ability_set_timers(sim_of(vm), found.unit, found.id, 0, found.status.most_charges);
    }
    return 0;
}

static script_value get_cooldown(script_vm *vm, const script_value *args) {
    return saturate((int64_t)find_ability(vm, args[0], args[1]).status.cooldown * TICK_LENGTH);
}

static script_value add_cooldown(script_vm *vm, const script_value *args) {
    const unit_ability found = find_ability(vm, args[0], args[1]);
    if (found.id) {
        ability_set_timers(sim_of(vm), found.unit, found.id,
                           ticks_in(saturated_sum(get_cooldown(vm, args), args[3])),
                           found.status.charges);
    }
    return 0;
}

static script_value get_charges_used(script_vm *vm, const script_value *args) {
    const spell_status status = find_ability(vm, args[0], args[1]).status;
    return status.most_charges - status.charges;
}

static script_value add_charges_used(script_vm *vm, const script_value *args) {
    const unit_ability found = find_ability(vm, args[0], args[1]);
    if (found.id) {
        ability_set_timers(sim_of(vm), found.unit, found.id, found.status.cooldown,
                           saturate((int64_t)found.status.charges - args[3]));
    }
    return 0;
}

static const script_native natives[] = {
    {"int UnitAbilityCount(unit)", count},
    {"string UnitAbilityGet(unit, int)", get},
    {"bool UnitAbilityExists(unit, string)", exists},
    {"void UnitAbilityEnable(unit, string, bool)", enable},
    {"bool UnitAbilityCheck(unit, string, bool)", check},
    {"bool UnitCheckAbilCmdState(unit, abilcmd, int)", check_command_state},
    {"void UnitAbilityReset(unit, abilcmd, int)", reset},
    {"fixed UnitAbilityGetCooldown(unit, string, string)", get_cooldown},
    {"void UnitAbilityAddCooldown(unit, string, string, fixed)", add_cooldown},
    {"fixed UnitAbilityGetChargeUsed(unit, string, string)", get_charges_used},
    {"void UnitAbilityAddChargeUsed(unit, string, string, fixed)", add_charges_used},
};

const native_family ability_natives = {NATIVES(natives)};
