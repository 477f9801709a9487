/* Reads CBehaviorBuff, and the numbers of a CUnit that buffs change. */
#include "sc2/sim/behaviors/state.h"

/* A rule, and what its record says that is not yet in the rule's terms. */
typedef struct authored {
    behavior_rule rule;
    const char *initial, *refresh, *periodic, *expire, *final, *death, *handled, *exhausted;
    const char *requirements, *location, *filter;
    text_list disable_validators, remove_validators;
    uint32_t states, modify_flags;
} authored;

#define NUMBER(path, member) CATALOG_FIELD(authored, path, rule.member, CATALOG_FIXED)
#define CHANGE(path, member) NUMBER("Modification." path, changes.member)
/* NOLINTBEGIN(bugprone-macro-parentheses): the name of a member takes none */
#define BY_VITAL(path, member)                                                                     \
    CHANGE(path "[Life]", member[VITAL_LIFE]), CHANGE(path "[Shields]", member[VITAL_SHIELDS]),    \
        CHANGE(path "[Energy]", member[VITAL_ENERGY])
#define BY_KIND(path, member)                                                                      \
    CHANGE(path "[Spell]", member[DAMAGE_SPELL]), CHANGE(path "[Melee]", member[DAMAGE_MELEE]),    \
        CHANGE(path "[Ranged]", member[DAMAGE_RANGED]),                                            \
        CHANGE(path "[Splash]", member[DAMAGE_SPLASH])
/* NOLINTEND(bugprone-macro-parentheses) */
#define RESPONSE(path, member, ...)                                                                \
    CATALOG_FIELD(authored, "DamageResponse." path, rule.response.member, __VA_ARGS__)
#define EFFECT(path, member)                                                                       \
    CATALOG_FIELD(authored, path, member, CATALOG_LINK, .catalog = "Effect")

static const catalog_field upgradable_fields[] = {
    NUMBER("Duration", duration),
    NUMBER("Period", period),
    CHANGE("MoveSpeedBonus", speed_bonus),
    CHANGE("MoveSpeedMultiplier", speed_multiplier),
    CHANGE("MoveSpeedMinimum", speed_minimum),
    CHANGE("MoveSpeedMaximum", speed_maximum),
    CHANGE("AttackSpeedMultiplier", attack_speed),
    CHANGE("WeaponRange", range),
    CHANGE("SightBonus", sight_bonus),
    CHANGE("Detect", detection),
    CHANGE("LifeArmorBonus", life_armor),
    CHANGE("LifeArmorMultiplier", life_armor_multiplier),
    CHANGE("ShieldArmorBonus", shield_armor),
    CHANGE("ShieldArmorMultiplier", shield_armor_multiplier),
    BY_VITAL("VitalMaxArray", vital_max),
    BY_VITAL("VitalRegenArray", regeneration),
};

static const char *const state_names[] = {"Stun",
                                          "Stasis",
                                          "SuppressAttack",
                                          "SuppressCombat",
                                          "Invulnerable",
                                          "Cloak",
                                          "SuppressCloak",
                                          "SuppressLifeRegen",
                                          "SuppressShieldsRegen",
                                          "SuppressEnergyRegen",
                                          "Uncommandable",
                                          NULL};
static const uint32_t state_conditions[] = {CONDITION_STUNNED,
                                            CONDITION_STUNNED | CONDITION_INVULNERABLE |
                                                CONDITION_IN_STASIS,
                                            CONDITION_DISARMED,
                                            CONDITION_DISARMED,
                                            CONDITION_INVULNERABLE,
                                            CONDITION_CLOAKED,
                                            SUPPRESSES_CLOAK,
                                            (uint32_t)SUPPRESSES_REGENERATION << VITAL_LIFE,
                                            (uint32_t)SUPPRESSES_REGENERATION << VITAL_SHIELDS,
                                            (uint32_t)SUPPRESSES_REGENERATION << VITAL_ENERGY,
                                            CONDITION_UNCOMMANDABLE};

static const char *const modify_names[] = {"SuppressMoving", "DisableAbils", "EnableMove",
                                           "EnableAttack",   "ShareSight",   NULL};
enum {
    SUPPRESSES_MOVING = 1 << 0,
    DISABLES_ABILITIES = 1 << 1,
    ENABLES_MOVE = 1 << 2,
    ENABLES_ATTACK = 1 << 3,
    SHARES_SIGHT = 1 << 4
};

static const catalog_field buff_fields[] = {
    CATALOG_FIELD(authored, "PeriodCount", rule.period_count, CATALOG_INT),
    CATALOG_FIELD(authored, "MaxStackCount", rule.max_stacks, CATALOG_INT),
    CATALOG_FIELD(authored, "BuffFlags[RefreshStack]", rule.refreshes_stacks, CATALOG_BOOL),
    CATALOG_FIELD(authored, "BuffFlags[UpdateDurationWhileDisabled]", rule.ages_while_disabled,
                  CATALOG_BOOL),
    CATALOG_FIELD(authored, "Requirements", requirements, CATALOG_LINK, .catalog = "Requirement"),
    CATALOG_FIELD(authored, "DisableValidatorArray", disable_validators, CATALOG_LIST),
    CATALOG_FIELD(authored, "RemoveValidatorArray", remove_validators, CATALOG_LIST),
    EFFECT("InitialEffect", initial),
    EFFECT("RefreshEffect", refresh),
    EFFECT("PeriodicEffect", periodic),
    EFFECT("ExpireEffect", expire),
    EFFECT("FinalEffect", final),
    EFFECT("Modification.DeathResponse.Effect", death),
    NUMBER("Modification.DeathResponse.Chance", death_chance),
    CATALOG_FIELD(authored, "Modification.StateFlags", states, CATALOG_FLAGS, .names = state_names),
    CATALOG_FIELD(authored, "Modification.ModifyFlags", modify_flags, CATALOG_FLAGS,
                  .names = modify_names),
    BY_KIND("DamageDealtScaled", dealt_scaled),
    BY_KIND("DamageDealtFraction", dealt_fraction),
    BY_KIND("DamageDealtUnscaled", dealt_unscaled),
    BY_KIND("DamageTakenFraction", taken_fraction),
    RESPONSE("Chance", chance, CATALOG_FIXED),
    RESPONSE("Minimum", minimum, CATALOG_FIXED),
    RESPONSE("ModifyAmount", amount, CATALOG_FIXED),
    RESPONSE("ModifyFraction", fraction, CATALOG_FIXED),
    RESPONSE("ClampMinimum", clamp_minimum, CATALOG_FIXED),
    RESPONSE("ClampMaximum", clamp_maximum, CATALOG_FIXED),
    RESPONSE("ModifyLimit", limit, CATALOG_FIXED),
    RESPONSE("Cost.Cooldown.TimeUse", cooldown, CATALOG_FIXED),
    RESPONSE("Kind", kinds, CATALOG_FLAGS, .names = damage_kind_names),
    RESPONSE("Fatal", is_for_fatal, CATALOG_BOOL),
    RESPONSE("ModifyMinimumDamage", lifts_minimum, CATALOG_BOOL),
    RESPONSE("RequireEffectArray", required_effects, CATALOG_LIST),
    RESPONSE("ExcludeEffectArray", excluded_effects, CATALOG_LIST),
    EFFECT("DamageResponse.Handled", handled),
    EFFECT("DamageResponse.Exhausted", exhausted),
    CATALOG_FIELD(authored, "BuffFlags[RemoveDamageResponseExhausted]",
                  rule.response.ends_when_exhausted, CATALOG_BOOL),
    CATALOG_FIELD(authored, "DamageResponse.Location", location, CATALOG_TEXT),
    CATALOG_FIELD(authored, "DamageResponse.TargetFilters", filter, CATALOG_TEXT),
};

static const char *const ignored_fields[] = {"Requirements",
                                             "DurationRandomMax",
                                             "MaxStackCountPerCaster",
                                             "BuffFlags[Channeled]",
                                             "DamageResponse.Cost.Charge.CountUse",
                                             "DamageResponse.Cost.Vital",
                                             "DamageResponse.ValidatorArray",
                                             "Modification.AbilClassDisableArray",
                                             "Modification.AbilLinkDisableArray",
                                             "Modification.AccelerationBonus",
                                             "Modification.AccelerationMultiplier",
                                             "Modification.BehaviorClassDisableArray",
                                             "Modification.BehaviorLinkDisableArray",
                                             "Modification.DamageDealtAttributeScaled",
                                             "Modification.DamageDealtMaximum",
                                             "Modification.DamageTakenScaled",
                                             "Modification.DamageTakenUnscaled",
                                             "Modification.DeathResponse.Cost.Charge.CountUse",
                                             "Modification.DeathResponse.Cost.Cooldown.TimeUse",
                                             "Modification.DeathResponse.Relationship",
                                             "Modification.DeathResponse.Type",
                                             "Modification.DetectArc=360",
                                             "Modification.HealDealtMultiplier",
                                             "Modification.ModifyFlags[Detected]",
                                             "Modification.ModifyFlags[Reveal]",
                                             "Modification.ModifyFlags[SuppressTurning]",
                                             "Modification.PlaneDelta",
                                             "Modification.Radar",
                                             "Modification.RangedWeaponRange",
                                             "Modification.RateMultiplierArray",
                                             "Modification.SightMaximum",
                                             "Modification.StateFlags[Benign]",
                                             "Modification.StateFlags[Bury]",
                                             "Modification.StateFlags[Hallucination]",
                                             "Modification.StateFlags[Passive]",
                                             "Modification.StateFlags[SuppressCollision]",
                                             "Modification.StateFlags[Unselectable]",
                                             "Modification.StateFlags[Untargetable]",
                                             "Modification.TimeScale",
                                             "Modification.VitalMaxFractionArray",
                                             "Modification.VitalRegenMultiplier",
                                             "Modification.WeaponArray",
                                             "Modification.WeaponDisableArray",
                                             "Modification.WeaponEnableArray",
                                             "Modification.WeaponScanBonus",
                                             NULL};

static const behavior_rule plain_rule = {.max_stacks = 1,
                                         .changes = {.speed_multiplier = {FIXED_ONE},
                                                     .attack_speed = {FIXED_ONE},
                                                     .life_armor_multiplier = {FIXED_ONE},
                                                     .shield_armor_multiplier = {FIXED_ONE}},
                                         .response = {.fraction = FIXED_ONE,
                                                      .kinds = (1 << DAMAGE_NO_PROC) - 1,
                                                      .ends_when_exhausted = true}};

static uint32_t conditions_of(const authored *buff) {
    uint32_t conditions = buff->modify_flags & SUPPRESSES_MOVING ? CONDITION_ROOTED : 0;
    for (size_t i = 0; i < COUNT_OF(state_conditions); i++) {
        conditions |= buff->states >> i & 1 ? state_conditions[i] : 0;
    }
    if (buff->modify_flags & DISABLES_ABILITIES) {
        conditions |= CONDITION_SILENCED |
                      (buff->modify_flags & ENABLES_MOVE ? 0 : CONDITION_ROOTED) |
                      (buff->modify_flags & ENABLES_ATTACK ? 0 : CONDITION_DISARMED);
    }
    return conditions | (buff->modify_flags & SHARES_SIGHT ? CONDITION_SEEN_THROUGH : 0);
}

static bool load_buff(simulation *sim, const catalog_record *record, behavior_rule *rule,
                      thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    authored buff = {.rule = plain_rule, .location = ""};
    if (!upgradables_decode(sim, "Behavior", record->id, CATALOG_TABLE(upgradable_fields), &buff,
                            error) ||
        !catalog_decode(&decoder, "Behavior", record->id, CATALOG_TABLE(buff_fields), &buff,
                        NULL)) {
        return false;
    }
    *rule = buff.rule;
    rule->is_inert = buff.requirements != NULL;
    rule->changes.conditions = conditions_of(&buff);
    rule->response.is_attackers = text_equal_nocase(buff.location, "Attacker");
    rule->response.filter = filter_parse(sim, buff.filter);
    return gaps_of_fields(sim, record, ignored_fields, &rule->gaps, error) &&
           validators_load(sim, buff.disable_validators, &rule->disable_validators, error) &&
           validators_load(sim, buff.remove_validators, &rule->remove_validators, error) &&
           effect_load(sim, buff.initial, &rule->initial, error) &&
           effect_load(sim, buff.refresh, &rule->refresh, error) &&
           effect_load(sim, buff.periodic, &rule->periodic, error) &&
           effect_load(sim, buff.expire, &rule->expire, error) &&
           effect_load(sim, buff.final, &rule->final, error) &&
           effect_load(sim, buff.death, &rule->death, error) &&
           effect_load(sim, buff.handled, &rule->response.handled, error) &&
           effect_load(sim, buff.exhausted, &rule->response.exhausted, error);
}

static bool load_rule(simulation *sim, const catalog_record *record, behavior_rule *rule,
                      thaw_error *error) {
    if (catalog_record_is(record, "CBehaviorBuff")) {
        return load_buff(sim, record, rule, error);
    }
    rule->is_inert = true;
    return catalog_record_is(record, "CBehaviorResource") || /* the harvest system reads it */
           gaps_add(sim, record->class_name, &rule->gaps, error);
}

bool behavior_load(simulation *sim, const char *id, behavior_id *out, thaw_error *error) {
    behavior_world *world = behavior_world_of(sim);
    *out = 0;
    const catalog *source = id ? catalog_load(sim->data, "Behavior", error) : NULL;
    if (!source || !catalog_find(source, id)) {
        return source || !id;
    }
    *out = table_find(&world->ids, span_of(id)) + 1;
    if (!*out) {
        behavior_rule *rule = arena_copy(&sim->memory, &plain_rule, sizeof plain_rule);
        if (!rule || !ARRAY_RESERVE(&sim->memory, &world->rules, (size_t)world->rules.count + 1) ||
            table_add(&world->ids, &sim->memory, span_of(id)) == NO_ENTRY) {
            return fail_memory(error);
        }
        world->rules.items[world->rules.count++] = rule;
        *out = world->rules.count;
    }
    /* A buff's effects lead to more buffs. Those wait their turn, so no chain deepens the stack. */
    if (world->is_loading) {
        return true;
    }
    world->is_loading = true;
    bool loaded = true;
    for (; loaded && world->loaded < world->rules.count; world->loaded++) {
        loaded = load_rule(sim, catalog_find(source, table_text(&world->ids, world->loaded)),
                           world->rules.items[world->loaded], error);
    }
    world->is_loading = false;
    return loaded;
}

#define FIGURE(path, member) CATALOG_FIELD(behavior_type, path, member, CATALOG_FIXED)

static const catalog_field figure_fields[] = {
    FIGURE("Speed", speed),
    FIGURE("Sight", sight),
    FIGURE("LifeArmor", life_armor),
    FIGURE("ShieldArmor", shield_armor),
    FIGURE("LifeMax", vital_max[VITAL_LIFE]),
    FIGURE("ShieldsMax", vital_max[VITAL_SHIELDS]),
    FIGURE("EnergyMax", vital_max[VITAL_ENERGY]),
    FIGURE("LifeRegenRate", regeneration[VITAL_LIFE]),
    FIGURE("ShieldRegenRate", regeneration[VITAL_SHIELDS]),
    FIGURE("EnergyRegenRate", regeneration[VITAL_ENERGY]),
};

typedef struct authored_unit {
    text_list behaviors;
    bool is_cloaked;
} authored_unit;

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(authored_unit, "BehaviorArray", behaviors, CATALOG_LIST, .item = "Link"),
    CATALOG_FIELD(authored_unit, "FlagArray[Cloaked]", is_cloaked, CATALOG_BOOL),
};

bool behavior_add_type(simulation *sim, uint32_t number, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    const unit_type *base = &sim->types.items[number];
    behavior_type *type = TYPE_PART(sim, SYSTEM_BEHAVIORS, behavior_type, number);
    /* For a stand-in, which has no record. */
    *type = (behavior_type){
        .speed = {base->speed}, .sight = {base->sight}, .vital_max = {{base->life_max}}};
    /* A flyer sees every level anyway. */
    static const char *const of_a_walker[] = {"VisionHeight", NULL};
    authored_unit unit = {0};
    const catalog_record *record;
    if (!upgradables_decode(sim, "Unit", base->id, CATALOG_TABLE(figure_fields), type, error) ||
        !catalog_decode(&decoder, "Unit", base->id, CATALOG_TABLE(unit_fields), &unit, &record) ||
        (base->plane != PLANE_AIR &&
         !gaps_of_fields(sim, record, of_a_walker, &type->gaps, error))) {
        return false;
    }
    type->conditions = (base->flags & UNIT_FLAG_INVULNERABLE ? CONDITION_INVULNERABLE : 0) |
                       (unit.is_cloaked ? CONDITION_CLOAKED : 0);
    for (uint32_t i = 0; i < unit.behaviors.count; i++) {
        behavior_id own;
        if (!behavior_load(sim, unit.behaviors.items[i], &own, error)) {
            return false;
        }
        if (own && !ARRAY_PUSH(&sim->memory, &type->own, own)) {
            return fail_memory(error);
        }
    }
    return true;
}
