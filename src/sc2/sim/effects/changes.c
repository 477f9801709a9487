/* Effects that change a unit at once, in its behaviours and its vitals, or a player's resources. */
#include "sc2/sim/effects/chain.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/saturate.h"

enum {
    MOST_STACKS = 256
};

typedef struct behavior_effect {
    location unit;
    rule_link behavior;
    int32_t count;
    fixed duration;
    bool uses_duration;
    gap_list gaps;
} behavior_effect;

static const catalog_field behavior_fields[] = {
    LOCATION_FIELDS(behavior_effect, "WhichUnit", unit),
    LINK_FIELD(behavior_effect, "Behavior", behavior),
    LINK_FIELD(behavior_effect, "BehaviorLink", behavior),
    CATALOG_FIELD(behavior_effect, "Count", count, CATALOG_INT),
    CATALOG_FIELD(behavior_effect, "Duration", duration, CATALOG_FIXED),
    CATALOG_FIELD(behavior_effect, "Flags[UseDuration]", uses_duration, CATALOG_BOOL),
};

static bool load_behavior(const rule_loader *in, void *record) {
    static const char *const missing[] = {"RequireCasterUnit.Value", "ExcludeCasterUnit.Value",
                                          NULL};
    behavior_effect *effect = record;
    return RULE_DECODE(in, behavior_fields, effect) && link_location(in, &effect->unit) &&
           find_missing_fields(in, missing, &effect->gaps) &&
           behavior_load(in->sim, effect->behavior.id, &effect->behavior.number, in->decoder.error);
}

static void run_apply(simulation *sim, const effect_rule *rule, const chain *at) {
    const behavior_effect *effect = rule->record;
    const effect_context context = chain_context(sim, at);
    for (int32_t i = 0; i < CLAMP(effect->count, 1, MOST_STACKS) && chain_spend(sim); i++) {
        sim_unit *unit = locate_unit(sim, &effect->unit, at);
        if (unit && effect->behavior.number) {
            behavior_apply(sim, unit, effect->behavior.number, &context,
                           effect->uses_duration ? within_reason(effect->duration) : 0);
        }
    }
}

static void run_remove(simulation *sim, const effect_rule *rule, const chain *at) {
    const behavior_effect *effect = rule->record;
    sim_unit *unit = locate_unit(sim, &effect->unit, at);
    gaps_meet(sim, effect->gaps);
    if (unit && effect->behavior.number) {
        behavior_remove(sim, unit, effect->behavior.number, (uint32_t)MAX_OF(effect->count, 0));
    }
}

typedef struct modify_effect {
    location unit;
    fixed change[VITAL_COUNT], fraction[VITAL_COUNT];
    gap_list gaps;
} modify_effect;

#define VITAL_FIELDS(name, which)                                                                  \
    CATALOG_FIELD(modify_effect, "VitalArray[" name "].Change", change[which], CATALOG_FIXED),     \
        CATALOG_FIELD(modify_effect, "VitalArray[" name "].ChangeFraction", fraction[which],       \
                      CATALOG_FIXED)

static const catalog_field modify_fields[] = {
    LOCATION_FIELDS(modify_effect, "ImpactUnit", unit),
    VITAL_FIELDS("Life", VITAL_LIFE),
    VITAL_FIELDS("Shields", VITAL_SHIELDS),
    VITAL_FIELDS("Energy", VITAL_ENERGY),
};

static bool load_modify(const rule_loader *in, void *record) {
    static const char *const missing[] = {"Cost[0].Abil",
                                          "Cost[0].Behavior",
                                          "Weapon[0].Weapon",
                                          "ModifyFlags[Owner]",
                                          "ModifyFlags[Hide]",
                                          "ModifyFlags[Salvage]",
                                          "ModifyTurret.Turret",
                                          "FacingLocation.Value",
                                          "ModifyFlags[NullifyMissile]",
                                          "CopyOrderCount",
                                          NULL};
    modify_effect *effect = record;
    return RULE_DECODE(in, modify_fields, effect) && link_location(in, &effect->unit) &&
           find_missing_fields(in, missing, &effect->gaps);
}

static void run_modify(simulation *sim, const effect_rule *rule, const chain *at) {
    const modify_effect *effect = rule->record;
    sim_unit *unit = locate_unit(sim, &effect->unit, at);
    gaps_meet(sim, effect->gaps);
    for (vital which = 0; unit && !(unit->state & UNIT_DEAD) && which < VITAL_COUNT; which++) {
        const int64_t change = effect->change[which] + (int64_t)effect->fraction[which] *
                                                           vital_max(sim, unit, which) / FIXED_ONE;
        if (change) {
            vital_change(sim, unit, which, (fixed)CLAMP(change, -INT32_MAX, INT32_MAX));
        }
    }
}

typedef struct grant_effect {
    location player;
    int32_t resources[RESOURCE_COUNT];
    gap_list gaps;
} grant_effect;

static const catalog_field grant_fields[] = {
    LOCATION_FIELDS(grant_effect, "WhichPlayer", player),
    CATALOG_FIELD(grant_effect, "Resources[Minerals]", resources[RESOURCE_MINERALS], CATALOG_INT),
    CATALOG_FIELD(grant_effect, "Resources[Vespene]", resources[RESOURCE_VESPENE], CATALOG_INT),
    CATALOG_FIELD(grant_effect, "Resources[Terrazine]", resources[RESOURCE_TERRAZINE], CATALOG_INT),
    CATALOG_FIELD(grant_effect, "Resources[Custom]", resources[RESOURCE_CUSTOM], CATALOG_INT),
};

static bool load_grant(const rule_loader *in, void *record) {
    static const char *const missing[] = {"Upgrades[0].Upgrade", "Cost[0].Abil", "EffectArray",
                                          NULL};
    grant_effect *effect = record;
    return RULE_DECODE(in, grant_fields, effect) && link_location(in, &effect->player) &&
           find_missing_fields(in, missing, &effect->gaps);
}

static void run_grant(simulation *sim, const effect_rule *rule, const chain *at) {
    const grant_effect *effect = rule->record;
    const sim_unit *unit = locate_unit(sim, &effect->player, at);
    int32_t *stock = ledger_of(sim, unit ? unit->owner : at->player)->stock;
    gaps_meet(sim, effect->gaps);
    for (resource which = 0; which < RESOURCE_COUNT; which++) {
        stock[which] = MAX_OF(saturated_sum(stock[which], effect->resources[which]), 0);
    }
}

const effect_class grant_class = {"CEffectModifyPlayer", sizeof(grant_effect), load_grant,
                                  run_grant};
const effect_class apply_class = {"CEffectApplyBehavior", sizeof(behavior_effect), load_behavior,
                                  run_apply};
const effect_class remove_class = {"CEffectRemoveBehavior", sizeof(behavior_effect), load_behavior,
                                   run_remove};
const effect_class modify_class = {"CEffectModifyUnit", sizeof(modify_effect), load_modify,
                                   run_modify};
