/* Healers: a steady flow from one of the caster's vitals into one of the target's. */
#include "sc2/sim/effects/chain.h"

typedef struct healer_effect {
    location patient;
    vital healed, drained; /* VITAL_COUNT and beyond is none */
    fixed rate, cost;
    rule_link initial, validator;
    gap_list gaps;
} healer_effect;

static const char *const vital_names[] = {"Life", "Shields", "Energy", "Unknown", NULL};

static const catalog_field healer_fields[] = {
    LOCATION_FIELDS(healer_effect, "ImpactUnit", patient),
    CATALOG_FIELD(healer_effect, "RechargeVital", healed, CATALOG_ENUM, .names = vital_names),
    CATALOG_FIELD(healer_effect, "DrainVital", drained, CATALOG_ENUM, .names = vital_names),
    CATALOG_FIELD(healer_effect, "RechargeVitalRate", rate, CATALOG_FIXED),
    CATALOG_FIELD(healer_effect, "DrainVitalCostFactor", cost, CATALOG_FIXED),
    LINK_FIELD(healer_effect, "InitialEffect", initial),
    LINK_FIELD(healer_effect, "PeriodicValidator", validator),
};

static bool load_healer(const rule_loader *in, void *record) {
    static const char *const missing[] = {"TimeFactor", "PeriodicEffect", NULL};
    healer_effect *effect = record;
    effect->drained = VITAL_COUNT;
    return RULE_DECODE(in, healer_fields, effect) && link_location(in, &effect->patient) &&
           link_effect(in, &effect->initial) && link_validator(in, &effect->validator) &&
           find_missing_fields(in, missing, &effect->gaps);
}

/* A caster heals one unit at a time. */
static void run_healer(simulation *sim, const effect_rule *rule, const chain *at) {
    const healer_effect *effect = rule->record;
    const sim_unit *caster = sim_find_unit(sim, at->caster.unit);
    gaps_meet(sim, effect->gaps);
    if (!caster || effect->healed >= VITAL_COUNT) {
        return;
    }
    effect_interrupt(sim, caster);
    ongoing *going = ongoing_begin(sim, rule, at, true);
    if (going) {
        going->at.target = locate(sim, &effect->patient, at);
        chain_run(sim, effect->initial.number, &going->at);
    }
}

bool healer_step(simulation *sim, const void *record, ongoing *going) {
    const healer_effect *effect = record;
    sim_unit *patient = sim_find_unit(sim, going->at.target.unit);
    sim_unit *caster = sim_find_unit(sim, going->at.caster.unit);
    if (!patient || !caster || (patient->state & UNIT_ABSENT) || !channel_holds(sim, going) ||
        validate(sim, effect->validator.number, &going->at) == VERDICT_NO) {
        return false;
    }
    const fixed missing =
        vital_max(sim, patient, effect->healed) - vital_value(patient, effect->healed);
    const fixed amount = MIN_OF(effect->rate / TICKS_PER_SECOND, missing);
    if (amount <= 0) {
        return false;
    }
    if (effect->drained < VITAL_COUNT) {
        const int64_t cost = (int64_t)amount * within_reason(effect->cost) / FIXED_ONE;
        if (cost > vital_value(caster, effect->drained)) {
            return false;
        }
        vital_change(sim, caster, effect->drained, (fixed)-cost);
    }
    vital_change(sim, patient, effect->healed, amount);
    return amount < missing;
}

const effect_class healer_class = {"CEffectCreateHealer", sizeof(healer_effect), load_healer,
                                   run_healer};
