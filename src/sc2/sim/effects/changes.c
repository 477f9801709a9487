/* Effects that change a unit at once: its behaviours and its vitals. */
#include "sc2/sim/effects/chain.h"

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

const effect_class apply_class = {"CEffectApplyBehavior", sizeof(behavior_effect), load_behavior,
                                  run_apply};
const effect_class remove_class = {"CEffectRemoveBehavior", sizeof(behavior_effect), load_behavior,
                                   run_remove};
const effect_class modify_class = {"CEffectModifyUnit", sizeof(modify_effect), load_modify,
                                   run_modify};
