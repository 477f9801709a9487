/* A unit's weapons, which are numbered from 1. */
#include "sc2/sim/weapons.h"

#include "sc2/natives/units/common.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/weapons/armament.h"

/* Those that a script has removed are not counted. NULL past the last. */
static const weapon_rule *nth_weapon(const script_vm *vm, script_value value, int32_t nth) {
    const sim_unit *unit = living_unit(vm, value);
    const armament *arms = unit ? armament_of(sim_of(vm), unit) : NULL;
    for (uint32_t i = 0; arms && nth > 0 && i < arms->weapons.count; i++) {
        if (weapon_is_enabled(sim_of(vm), unit, i) && --nth == 0) {
            return &arms->weapons.items[i];
        }
    }
    return NULL;
}

static script_value count(script_vm *vm, const script_value *args) {
    int32_t total = 0;
    while (nth_weapon(vm, args[0], total + 1)) {
        total++;
    }
    return total;
}

static script_value get(script_vm *vm, const script_value *args) {
    const weapon_rule *weapon = nth_weapon(vm, args[0], args[1]);
    return weapon ? script_new_string(vm, span_of(weapon->id)) : 0;
}

static script_value is_enabled(script_vm *vm, const script_value *args) {
    return nth_weapon(vm, args[0], args[1]) &&
           !(unit_stats_of(sim_of(vm), living_unit(vm, args[0]))->conditions & CONDITION_DISARMED);
}

static script_value get_range(script_vm *vm, const script_value *args) {
    const weapon_rule *weapon = nth_weapon(vm, args[0], args[1]);
    return weapon ? weapon_range(sim_of(vm), living_unit(vm, args[0]), weapon) : 0;
}

static script_value get_period(script_vm *vm, const script_value *args) {
    const weapon_rule *weapon = nth_weapon(vm, args[0], args[1]);
    return weapon ? upgraded(sim_of(vm), weapon->period, living_unit(vm, args[0])->owner) : 0;
}

static script_value mount(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    const bool adds = native_detail(vm);
    const armament *arms = unit ? armament_of(sim_of(vm), unit) : NULL;
    for (uint32_t i = 0; arms && i < arms->weapons.count; i++) {
        if (span_equal(script_string(vm, args[1]), arms->weapons.items[i].id)) {
            weapon_enable(sim_of(vm), unit, i, adds);
            return 0;
        }
    }
    if (unit && adds) {
        mission_warn(vm, "not-implemented",
                     "adding a weapon that the unit's type lacks is not implemented");
    }
    return 0;
}

static script_value can_attack(script_vm *vm, const script_value *args) {
    const sim_unit *unit = living_unit(vm, args[0]), *target = living_unit(vm, args[1]);
    return unit && target && weapon_can_hit(sim_of(vm), unit, target, NULL);
}

static const script_native natives[] = {
    {"int UnitWeaponCount(unit)", count},
    {"string UnitWeaponGet(unit, int)", get},
    {"bool UnitWeaponIsEnabled(unit, int)", is_enabled},
    {"fixed UnitWeaponRange(unit, int)", get_range},
    {"fixed UnitWeaponPeriod(unit, int)", get_period},
    {"void UnitWeaponAdd(unit, string, string)", mount, true},
    {"void UnitWeaponRemove(unit, string)", mount, false},
    {"bool UnitCanAttackTarget(unit, unit)", can_attack},
};

const native_family weapon_natives = {NATIVES(natives)};
