/* Reads a type's WeaponArray, with its weapons and turrets. */
#include "sc2/sim/weapons/armament.h"

#include <string.h>

typedef struct weapon_mount {
    const char *weapon, *turret;
} weapon_mount;

typedef struct unit_record {
    ARRAY(weapon_mount) mounts;
    int32_t priority;
} unit_record;

typedef struct weapon_record {
    weapon_rule rule;
    const char *effect, *targets, *acquires;
    bool is_disabled;
} weapon_record;

static const catalog_field mount_fields[] = {
    CATALOG_FIELD(weapon_mount, "Link", weapon, CATALOG_LINK, .catalog = "Weapon"),
    CATALOG_FIELD(weapon_mount, "Turret", turret, CATALOG_LINK, .catalog = "Turret"),
};

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(unit_record, "WeaponArray", mounts, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(weapon_mount, mount_fields, NULL)),
    CATALOG_FIELD(unit_record, "AttackTargetPriority", priority, CATALOG_INT),
};

static const char *const movement_names[] = {"None", "Slowing", "Moving", NULL};

static const catalog_field weapon_fields[] = {
    CATALOG_FIELD(weapon_record, "Range", rule.range.base, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "MinimumRange", rule.minimum_range, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "RangeSlop", rule.range_slop, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "MinScanRange", rule.scan_range, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "Period", rule.period.base, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "DamagePoint", rule.damage_point, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "Backswing", rule.backswing, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "RandomDelayMin", rule.least_delay, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "RandomDelayMax", rule.most_delay, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "Arc", rule.arc, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "ArcSlop", rule.arc_slop, CATALOG_FIXED),
    CATALOG_FIELD(weapon_record, "AllowedMovement", rule.movement, CATALOG_ENUM,
                  .names = movement_names),
    CATALOG_FIELD(weapon_record, "Options[LinkedCooldown]", rule.is_linked, CATALOG_BOOL),
    CATALOG_FIELD(weapon_record, "Options[OnlyFireWhileInAttackOrder]", rule.needs_order,
                  CATALOG_BOOL),
    CATALOG_FIELD(weapon_record, "Options[Disabled]", is_disabled, CATALOG_BOOL),
    CATALOG_FIELD(weapon_record, "Effect", effect, CATALOG_TEXT),
    CATALOG_FIELD(weapon_record, "TargetFilters", targets, CATALOG_TEXT),
    CATALOG_FIELD(weapon_record, "AcquireFilters", acquires, CATALOG_TEXT),
};

static const catalog_field turret_fields[] = {
    CATALOG_FIELD(turret_rule, "YawStart", start, CATALOG_FIXED),
    CATALOG_FIELD(turret_rule, "YawArc", arc, CATALOG_FIXED),
    CATALOG_FIELD(turret_rule, "YawRate", rate, CATALOG_FIXED),
};

static void keep_in_bounds(weapon_rule *rule) {
    fixed *const amounts[] = {&rule->minimum_range, &rule->range_slop, &rule->scan_range,
                              &rule->damage_point,  &rule->backswing,  &rule->arc,
                              &rule->arc_slop,      &rule->turret.arc, &rule->turret.rate};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        *amounts[i] = CLAMP(*amounts[i], 0, LONGEST);
    }
    rule->least_delay = CLAMP(rule->least_delay, -LONGEST, LONGEST);
    rule->most_delay = CLAMP(rule->most_delay, rule->least_delay, LONGEST);
    rule->turret.start = angle_wrap(rule->turret.start);
}

static const char *const ignored_fields[] = {"AcquirePrioritization=ByDistance",
                                             "AcquireScanFilters=-;-",
                                             "AcquireTargetSorts.SortArray",
                                             "ChaseFilters=-;-",
                                             "Cost.Charge.CountUse",
                                             "Cost.Cooldown.TimeUse",
                                             "Cost.Vital[Energy]",
                                             "Cost.Vital[Life]",
                                             "Cost.Vital[Shields]",
                                             "LegacyOptions[CanRetargetWhileChanneling]",
                                             "LegacyOptions[KeepChanneling]",
                                             "LegacyOptions[LockTurretWhileFiring]",
                                             "LegacyOptions[NoDeceleration]",
                                             "Options[CanInitiateAttackOrder]=1",
                                             "Options[ContinuousScan]",
                                             "Options[IgnoreAttackPriority]",
                                             "Options[IgnoreThreat]",
                                             "PostEffectBehavior.Behavior",
                                             "PreEffect",
                                             "PreEffectBehavior.Behavior",
                                             NULL};

static bool load_gaps(simulation *sim, const catalog_record *weapon, weapon_rule *rule,
                      thaw_error *error) {
    if (strcmp(weapon->class_name, "CWeaponStrafe") == 0 &&
        !gaps_add(sim, weapon->class_name, &rule->gaps, error)) {
        return false;
    }
    /* Such a weapon leaves the damage to something else, as a Brood Lord's does to its hangar. */
    if (!rule->effect &&
        !gaps_add(sim,
                  arena_format(&sim->memory, "attacking with \"%s\", a weapon with no Effect,",
                               weapon->id),
                  &rule->gaps, error)) {
        return false;
    }
    return gaps_of_fields(sim, weapon, ignored_fields, &rule->gaps, error);
}

static bool mount_weapon(simulation *sim, weapon_mount mount, armament *arms, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    weapon_record read = {.rule = {.is_linked = true, .needs_order = true}};
    weapon_rule *rule = &read.rule;
    const catalog_record *weapon;
    const catalog_record *turret;
    if (!catalog_decode(&decoder, "Weapon", mount.weapon, CATALOG_TABLE(weapon_fields), &read,
                        &weapon) ||
        !catalog_decode(&decoder, "Turret", mount.turret, CATALOG_TABLE(turret_fields),
                        &rule->turret, &turret)) {
        return false;
    }
    if (!weapon || read.is_disabled) {
        return true;
    }
    if (arms->weapons.count == LIMIT_UNIT_WEAPONS) {
        return gaps_add(sim, "CUnit.WeaponArray past its limit", &arms->weapons.items[0].gaps,
                        error);
    }
    keep_in_bounds(rule);
    rule->id = weapon->id;
    rule->has_turret = turret != NULL;
    rule->targets = filter_parse(sim, read.targets);
    rule->acquires = filter_parse(sim, read.acquires);
    arms->fires_unbidden |= !rule->needs_order;
    return upgrade_watch(sim, "Weapon", mount.weapon, "Range", &rule->range, error) &&
           upgrade_watch(sim, "Weapon", mount.weapon, "Period", &rule->period, error) &&
           effect_load(sim, read.effect, &rule->effect, error) &&
           load_gaps(sim, weapon, rule, error) &&
           (ARRAY_PUSH(&sim->memory, &arms->weapons, *rule) || fail_memory(error));
}

bool armament_load(simulation *sim, uint32_t type, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    unit_record read = {0};
    if (!catalog_decode(&decoder, "Unit", sim->types.items[type].id, CATALOG_TABLE(unit_fields),
                        &read, NULL)) {
        return false;
    }
    armament arms = {.priority = read.priority};
    for (uint32_t i = 0; i < read.mounts.count; i++) {
        if (!mount_weapon(sim, read.mounts.items[i], &arms, error)) {
            return false;
        }
    }
    *TYPE_PART(sim, SYSTEM_WEAPONS, armament, type) = arms;
    return true;
}
