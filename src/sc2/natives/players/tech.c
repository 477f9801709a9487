/* What each player may make and use, and what the player has. */
#include "sc2/sim/tech.h"

#include "sc2/natives/events/events.h"
#include "sc2/natives/results.h"
#include "sc2/natives/values.h"
#include "sc2/sim/upgrades.h"

/* False, after failing the thread or not, where the arguments name nothing. */
static bool need_item(script_vm *vm, const script_value *args, tech_item *out) {
    *out = (tech_item){(tech_kind)native_detail(vm)};
    if (!need_player(vm, args[0]) || !args[1]) {
        return false;
    }
    if (out->kind != TECH_ABILITY) {
        out->id = text_of(vm, args[1]);
        return true;
    }
    const script_command *command = script_object(vm, args[1], OBJECT_ABILITY_COMMAND);
    out->id = text_of(vm, command->ability);
    out->command = (uint32_t)command->index;
    return out->command < TECH_COMMANDS ||
           fail_native(vm, "an ability has no command %d", command->index);
}

static script_value allow(script_vm *vm, const script_value *args) {
    tech_item item;
    return need_item(vm, args, &item) && !tech_allow(sim_of(vm), (uint32_t)args[0], item, args[2])
               ? fail_native(vm, "out of memory")
               : 0;
}

static script_value is_allowed(script_vm *vm, const script_value *args) {
    tech_item item;
    return need_item(vm, args, &item) &&
           tech_verdict_on(sim_of(vm), (uint32_t)args[0], item) != TECH_FORBIDDEN;
}

/* Scripts ask whether requirements hold, and the simulation whether they are waived. */
static script_value set_switch(script_vm *vm, const script_value *args) {
    const tech_switch which = (tech_switch)native_detail(vm);
    if (need_player(vm, args[0])) {
        tech_set_switch(sim_of(vm), (uint32_t)args[0], which,
                        !args[1] == (which == TECH_WAIVES_REQUIREMENTS));
    }
    return 0;
}

static script_value get_switch(script_vm *vm, const script_value *args) {
    const tech_switch which = (tech_switch)native_detail(vm);
    return need_player(vm, args[0]) && tech_switch_is_on(sim_of(vm), (uint32_t)args[0], which) !=
                                           (which == TECH_WAIVES_REQUIREMENTS);
}

/* The level stays within 0 and the upgrade's MaxLevel. */
static script_value add_level(script_vm *vm, const script_value *args) {
    simulation *sim = sim_of(vm);
    const char *id = text_of(vm, args[1]);
    uint32_t most;
    thaw_error error;
    if (!need_player(vm, args[0])) {
        return 0;
    }
    script_spend(vm, STEPS_PER_RECORD_READ + 4 * strlen(id));
    if (!upgrade_load(sim, id, &most, &error)) {
        mission_warn(vm, "unknown-upgrade", "TechTreeUpgradeAddLevel: %s", error.message);
        return 0;
    }
    const int64_t before = upgrade_level(sim, (uint32_t)args[0], id);
    const int64_t level = CLAMP(before + args[2], 0, most);
    if (!upgrade_set_level(sim, (uint32_t)args[0], id, (uint32_t)level, &error)) {
        return fail_as(vm, &error);
    }
    if (level != before) {
        fire_event(vm, &(script_event){ON_UPGRADE, args[0], .name = args[1],
                                       .amount = (int32_t)(level - before)});
    }
    return 0;
}

typedef enum counted {
    COUNT_UPGRADE,
    COUNT_TYPE,
    COUNT_ALIAS,
} counted;

static script_value count(script_vm *vm, const script_value *args) {
    static const uint32_t stages[] = {
        /* by c_techCount… */
        STAGE_QUEUED,      STAGE_QUEUED | STAGE_IN_PROGRESS | STAGE_COMPLETE,
        STAGE_IN_PROGRESS, STAGE_IN_PROGRESS | STAGE_COMPLETE,
        STAGE_COMPLETE,    STAGE_QUEUED | STAGE_IN_PROGRESS,
    };
    if (!need_player(vm, args[0])) {
        return 0;
    }
    if ((uint32_t)args[2] >= COUNT_OF(stages)) {
        return fail_native(vm, "the count type %d is not implemented", args[2]);
    }
    const char *id = text_of(vm, args[1]);
    script_spend(vm, (size_t)sim_of(vm)->units.count * STEPS_PER_UNIT_SEEN / 4);
    return native_detail(vm) == COUNT_UPGRADE
               ? tech_count_upgrade(sim_of(vm), (uint32_t)args[0], id, stages[args[2]])
               : tech_count_units(sim_of(vm), (uint32_t)args[0], id,
                                  native_detail(vm) == COUNT_ALIAS, stages[args[2]]);
}

static const script_native natives[] = {
    {"void TechTreeAbilityAllow(int, abilcmd, bool)", allow, TECH_ABILITY},
    {"void TechTreeUnitAllow(int, string, bool)", allow, TECH_UNIT},
    {"void TechTreeUpgradeAllow(int, string, bool)", allow, TECH_UPGRADE},
    {"bool TechTreeAbilityIsAllowed(int, abilcmd)", is_allowed, TECH_ABILITY},
    {"bool TechTreeUnitIsAllowed(int, string)", is_allowed, TECH_UNIT},
    {"bool TechTreeUpgradeIsAllowed(int, string)", is_allowed, TECH_UPGRADE},
    {"void TechTreeRestrictionsEnable(int, bool)", set_switch, TECH_RESTRICTS},
    {"bool TechTreeRestrictionsEnabled(int)", get_switch, TECH_RESTRICTS},
    {"void TechTreeRequirementsEnable(int, bool)", set_switch, TECH_WAIVES_REQUIREMENTS},
    {"bool TechTreeRequirementsEnabled(int)", get_switch, TECH_WAIVES_REQUIREMENTS},
    {"void TechTreeUpgradeAddLevel(int, string, int)", add_level},
    {"int TechTreeUpgradeCount(int, string, int)", count, COUNT_UPGRADE},
    {"int TechTreeUnitCount(int, string, int)", count, COUNT_TYPE},
    {"int TechTreeUnitAliasCount(int, string, int)", count, COUNT_ALIAS},
};

const native_family tech_natives = {NATIVES(natives)};
