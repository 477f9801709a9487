/* Unit types, as their catalog has them. */
#include <stdio.h>

#include "sc2/catalog/data.h"
#include "sc2/natives/units/common.h"
#include "sc2/sim/saturate.h"

/* Each is in the order of the script's constants. */
static const char *const attribute_names[] = {
    "Light",     "Armored", "Biological", "Mechanical", "Robotic", "Psionic", "Massive",
    "Structure", "Hover",   "Heroic",     "Summoned",   "User1",   "MapBoss"};
static const char *const resource_names[] = {"Minerals", "Vespene", "Terrazine", "Custom"};
static const char flag_names[] =
    "Bounce Turnable Movable Worker CreateVisible Unclickable Uncommandable Unhighlightable "
    "Untooltipable Unselectable Untargetable Uncursorable Hero HiddenCargoUI "
    "IndividualSubgroups NoDraw PreventReveal PreventDefeat PreventDestroy PenaltyRevealed "
    "Uncloakable Missile Undetectable Unradarable UseLineOfSight KillCredit TownAlert "
    "Invulnerable Destructible Cloaked Buried NoScore IgnoreTerrainZInit TurnBeforeMove "
    "AlwaysThreatens NoDeathEvent NoPortraitTalk TownCamera AIThreatGround AIThreatAir "
    "AILifetime AISplash AIHighPrioTarget AISplitter AIDefense AICaster AISupport "
    "AICantAddToWave ShowResources ArmorDisabledWhileConstructing Pawnable AIFleeDamageDisabled "
    "AIPressForwardDisabled AIObservatory ForceCollisionCheck AIChangeling ShareControl "
    "BuiltOnOptional AcquireRally AIAllowSuicideOverride AIForceTactical VisionTestCenterOnly "
    "Unstoppable AIPreferBurrow ClearRallyOnDeath ClearRallyOnTargetLost SelectableWhileDead "
    "TargetableWhileDead IgnoreAttackAlert PreferLastAttackTarget ResumeLastMoveOrder "
    "AIResourceBlocker ArmySelect Resistant PlayerRevivable AIMakeIgnore AIPreplacedForceBully "
    "StatTrackAbilities StatTrackDamageDone StatTrackDamageReceived StatTrackCreation "
    "CameraFollow LeechBehaviorShieldDamage TownStructureWall TownStructureGate "
    "TownStructureTownHall TownStructureCannonTower TownStructureMoonwell TownStructureCore "
    "HideFromHarvestingCount TreatStructureAsUnitForSelection NonBuildingUnit NeverThink "
    "GrantLevelKillXP UseOuterRadius FootprintAlwaysIgnoreHeight FootprintPersistRotate";

static const char *const property_fields[] = {
    "LifeStart",
    NULL,
    "LifeMax",
    "LifeRegenRate",
    "EnergyStart",
    NULL,
    "EnergyMax",
    "EnergyRegenRate",
    "ShieldsStart",
    NULL,
    "ShieldsMax",
    "ShieldRegenRate",
    [PROPERTY_ACCELERATION] = "Acceleration",
    [PROPERTY_HEIGHT] = "Height",
    [PROPERTY_SPEED] = "Speed",
    [PROPERTY_TURN_RATE] = "TurningRate",
    [PROPERTY_RADIUS] = "Radius",
    [PROPERTY_KILL_XP] = "KillXP",
    [PROPERTY_LIFE_ARMOR] = "LifeArmor",
    [PROPERTY_SHIELD_ARMOR] = "ShieldArmor",
    [PROPERTY_ENERGY_ARMOR] = "EnergyArmor",
    [PROPERTY_BASE_SPEED] = "Speed",
    [PROPERTY_CURRENT_SPEED] = "Speed",
};

/* 0 where the type or the field is not there. */
static fixed read_number(script_vm *vm, const char *type, const char *path) {
    const simulation *sim = sim_of(vm);
    script_spend(vm, STEPS_PER_RECORD_READ);
    arena scratch = {0};
    thaw_error error;
    fixed value = 0;
    const catalog_field field[] = {{path, .size = sizeof value, .type = CATALOG_FIXED}};
    if (!catalog_decode(&(catalog_decoder){sim->data, &scratch, NULL, &error}, "Unit", type,
                        CATALOG_TABLE(field), &value, NULL)) {
        fail_as(vm, &error);
    }
    arena_free(&scratch);
    return value;
}

static fixed read_element(script_vm *vm, const char *type, const char *array, span index) {
    char path[64];
    snprintf(path, sizeof path, "%s[%.*s]", array, SPAN_ARGS(index));
    return read_number(vm, type, path);
}

static bool is_in_catalog(script_vm *vm, const char *type) {
    thaw_error error;
    script_spend(vm, STEPS_PER_LOOKUP);
    const catalog *units = catalog_load(sim_of(vm)->data, "Unit", &error);
    return units ? type && catalog_find(units, type) : fail_as(vm, &error);
}

bool find_type_to_create(script_vm *vm, script_value name, uint32_t *out) {
    const char *type = id_in(vm, name);
    if (!is_in_catalog(vm, type)) {
        /* Without the game's own data, most types are expected to be missing. */
        const bool stands_in = type && data_lacks_base(sim_of(vm)->data);
        mission_warn(vm, "unknown-unit-type", "no catalog has the unit type \"%s\", so %s",
                     type ? type : "", stands_in ? "it is inert" : "none is made");
        if (!stands_in) {
            return false;
        }
    }
    thaw_error error;
    return sim_find_type(sim_of(vm), type, out, &error) || fail_as(vm, &error);
}

fixed type_property(script_vm *vm, const char *type, int32_t property) {
    if ((uint32_t)property < COUNT_OF(property_fields) && property_fields[property]) {
        return read_number(vm, type, property_fields[property]);
    }
    if (property >= 0 && property < PROPERTY_SUPPLIES_USED) { /* a vital's percentage */
        const int64_t start = read_number(vm, type, property_fields[property - 1]);
        const fixed most = read_number(vm, type, property_fields[property + 1]);
        return most > 0 ? saturate(start * 100 * FIXED_ONE / most) : 0;
    }
    switch (property) {
    case PROPERTY_SUPPLIES_USED:
    case PROPERTY_SUPPLIES_MADE: {
        const int64_t food = read_number(vm, type, "Food");
        return saturate(MAX_OF(property == PROPERTY_SUPPLIES_MADE ? food : -food, 0));
    }
    case PROPERTY_KILLS:
        return 0;
    case PROPERTY_VITALITY:
        return saturated_sum(read_number(vm, type, "LifeStart"),
                             read_number(vm, type, "ShieldsStart"));
    case PROPERTY_VITALITY_MAX:
        return saturated_sum(read_number(vm, type, "LifeMax"), read_number(vm, type, "ShieldsMax"));
    default:
        return script_fail(vm, "reading unit property %d is not implemented", property);
    }
}

static script_value get_property(script_vm *vm, const script_value *args) {
    return type_property(vm, id_in(vm, args[0]), args[1]);
}

static script_value test_flag(script_vm *vm, const script_value *args) {
    span rest = span_of(flag_names), flag;
    for (int32_t i = 0; span_split(&rest, ' ', &flag); i++) {
        if (i == args[1]) {
            return read_element(vm, id_in(vm, args[0]), "FlagArray", flag) != 0;
        }
    }
    return script_fail(vm, "there is no unit flag %d", args[1]);
}

static script_value test_attribute(script_vm *vm, const script_value *args) {
    if ((uint32_t)args[1] >= COUNT_OF(attribute_names)) {
        return script_fail(vm, "there is no unit attribute %d", args[1]);
    }
    return read_element(vm, id_in(vm, args[0]), "Attributes", span_of(attribute_names[args[1]])) !=
           0;
}

static int32_t cost_in(script_vm *vm, script_value type, uint32_t resource) {
    return fixed_floor(
        read_element(vm, id_in(vm, type), "CostResource", span_of(resource_names[resource])));
}

static script_value get_cost(script_vm *vm, const script_value *args) {
    const uint32_t kind = (uint32_t)args[1], minerals_and_vespene = COUNT_OF(resource_names);
    if (kind > minerals_and_vespene) {
        return script_fail(vm, "there is no kind of cost %d", args[1]);
    }
    return kind == minerals_and_vespene ? cost_in(vm, args[0], 0) + cost_in(vm, args[0], 1)
                                        : cost_in(vm, args[0], kind);
}

static script_value from_string(script_vm *vm, const script_value *args) {
    return is_in_catalog(vm, id_in(vm, args[0])) ? args[0] : 0;
}

static script_value get_name(script_vm *vm, const script_value *args) {
    simulation *sim = sim_of(vm);
    uint32_t type;
    thaw_error error;
    if (!is_in_catalog(vm, id_in(vm, args[0]))) {
        return args[0];
    }
    return sim_find_type(sim, id_in(vm, args[0]), &type, &error)
               ? script_new_string(vm, span_of(sim->types.items[type].name))
               : fail_as(vm, &error);
}

static const script_native natives[] = {
    {"string UnitTypeFromString(string)", from_string},
    {"text UnitTypeGetName(string)", get_name},
    {"fixed UnitTypeGetProperty(string, int)", get_property},
    {"int UnitTypeGetCost(string, int)", get_cost},
    {"bool UnitTypeTestFlag(string, int)", test_flag},
    {"bool UnitTypeTestAttribute(string, int)", test_attribute},
};

const native_family unit_type_natives = {NATIVES(natives)};
