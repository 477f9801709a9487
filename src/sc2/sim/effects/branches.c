/* Effects that only choose other effects: sets and switches. */
#include "sc2/sim/effects/chain.h"

static const catalog_field set_fields[] = {
    CATALOG_FIELD(rule_links, "EffectArray", ids, CATALOG_LIST),
};

static bool load_set(const rule_loader *in, void *record) {
    return RULE_DECODE(in, set_fields, record) && link_effects(in, record);
}

static void run_set(simulation *sim, const effect_rule *rule, const chain *at) {
    const rule_links *effects = rule->record;
    for (uint32_t i = 0; i < effects->ids.count && chain_spend(sim); i++) {
        chain_run(sim, effects->numbers[i], at);
    }
}

typedef struct switch_case {
    rule_link validator, effect;
    bool falls_through;
} switch_case;

typedef struct switch_effect {
    ARRAY(switch_case) cases;
    rule_link otherwise;
} switch_effect;

static const catalog_field case_fields[] = {
    LINK_FIELD(switch_case, "Validator", validator),
    LINK_FIELD(switch_case, "Effect", effect),
    CATALOG_FIELD(switch_case, "FallThrough", falls_through, CATALOG_BOOL),
};

static const catalog_field switch_fields[] = {
    CATALOG_FIELD(switch_effect, "CaseArray", cases, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(switch_case, case_fields, .falls_through = false)),
    LINK_FIELD(switch_effect, "CaseDefault", otherwise),
};

static bool load_switch(const rule_loader *in, void *record) {
    switch_effect *effect = record;
    bool loaded = RULE_DECODE(in, switch_fields, effect) && link_effect(in, &effect->otherwise);
    for (uint32_t i = 0; loaded && i < effect->cases.count; i++) {
        switch_case *next = &effect->cases.items[i];
        loaded = link_validator(in, &next->validator) && link_effect(in, &next->effect);
    }
    return loaded;
}

static void run_switch(simulation *sim, const effect_rule *rule, const chain *at) {
    const switch_effect *effect = rule->record;
    for (uint32_t i = 0; i < effect->cases.count && chain_spend(sim); i++) {
        const switch_case *next = &effect->cases.items[i];
        if (validate(sim, next->validator.number, at) == VERDICT_YES) {
            chain_run(sim, next->effect.number, at);
            if (!next->falls_through) {
                return;
            }
        }
    }
    chain_run(sim, effect->otherwise.number, at);
}

const effect_class set_class = {"CEffectSet", sizeof(rule_links), load_set, run_set};
const effect_class switch_class = {"CEffectSwitch", sizeof(switch_effect), load_switch, run_switch};
