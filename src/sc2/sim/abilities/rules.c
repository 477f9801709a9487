#include "sc2/sim/abilities/rules.h"

enum {
    LONGEST_RANGE = 1024 * FIXED_ONE, /* past any map, and safe to add radii to */
};

static const char *const class_names[ABILITY_OTHER] = {
    [ABILITY_MOVE] = "CAbilMove",
    [ABILITY_STOP] = "CAbilStop",
    [ABILITY_ATTACK] = "CAbilAttack",
    [ABILITY_TRANSPORT] = "CAbilTransport",
    [ABILITY_INSTANT] = "CAbilEffectInstant",
    [ABILITY_TARGETED] = "CAbilEffectTarget",
    [ABILITY_HARVEST] = "CAbilHarvest",
    [ABILITY_RALLY] = "CAbilRally",
    [ABILITY_QUEUE] = "CAbilQueue",
    [ABILITY_BUILDABLE] = "CAbilBuildable",
    [ABILITY_BUILD] = "CAbilBuild",
    [ABILITY_TRAIN] = "CAbilTrain",
    [ABILITY_RESEARCH] = "CAbilResearch",
    [ABILITY_MORPH] = "CAbilMorph",
};

/* Times are in seconds. */
typedef struct spell_record {
    spell_rule rule;
    const char *effect, *filter, *autocast_filter, *cooldown_location;
    text_list autocast_validators, sorts;
    fixed prepare, intro, outro, finish, cooldown, first_cooldown, recharge;
} spell_record;

static const char *const spell_flags[] = {"Transient", "AutoCast", "AutoCastOn", "ReExecutable",
                                          NULL};

#define NUMBER(path, member) CATALOG_FIELD(spell_record, path, member, CATALOG_FIXED)
#define TEXT(path, member) CATALOG_FIELD(spell_record, path, member, CATALOG_TEXT)

static const catalog_field spell_fields[] = {
    CATALOG_FIELD(spell_record, "Effect", effect, CATALOG_LINK, .catalog = "Effect"),
    CATALOG_FIELD(spell_record, "Flags", rule.flags, CATALOG_FLAGS, .names = spell_flags),
    NUMBER("Range", rule.range),
    TEXT("TargetFilters", filter),
    NUMBER("AutoCastRange", rule.autocast_range),
    TEXT("AutoCastFilters", autocast_filter),
    CATALOG_FIELD(spell_record, "AutoCastValidatorArray", autocast_validators, CATALOG_LIST),
    CATALOG_FIELD(spell_record, "TargetSorts.SortArray", sorts, CATALOG_LIST),
    NUMBER("PrepTime", prepare),
    NUMBER("CastIntroTime", intro),
    NUMBER("CastOutroTime", outro),
    NUMBER("FinishTime", finish),
    NUMBER("Cost.Vital[Life]", rule.cost[VITAL_LIFE]),
    NUMBER("Cost.Vital[Shields]", rule.cost[VITAL_SHIELDS]),
    NUMBER("Cost.Vital[Energy]", rule.cost[VITAL_ENERGY]),
    NUMBER("Cost.VitalFraction[Life]", rule.cost_fraction[VITAL_LIFE]),
    NUMBER("Cost.VitalFraction[Shields]", rule.cost_fraction[VITAL_SHIELDS]),
    NUMBER("Cost.VitalFraction[Energy]", rule.cost_fraction[VITAL_ENERGY]),
    NUMBER("Cost.Cooldown.TimeUse", cooldown),
    NUMBER("Cost.Cooldown.TimeStart", first_cooldown),
    TEXT("Cost.Cooldown.Link", rule.cooldown_link),
    TEXT("Cost.Cooldown.Location", cooldown_location),
    NUMBER("Cost.Charge.CountMax", rule.most_charges),
    NUMBER("Cost.Charge.CountStart", rule.first_charges),
    NUMBER("Cost.Charge.CountUse", rule.charges_used),
    NUMBER("Cost.Charge.TimeUse", recharge),
};

/* The game has no field for whether a spell takes a unit or a point: its effect decides. */
typedef struct effect_shape {
    const char *impact, *where, *which, *target_type;
    vital restores;
} effect_shape;

static const char *const vital_names[] = {"Life", "Shields", "Energy", "Unknown", NULL};

static const catalog_field shape_fields[] = {
    CATALOG_FIELD(effect_shape, "ImpactLocation.Value", impact, CATALOG_TEXT),
    CATALOG_FIELD(effect_shape, "WhichLocation.Value", where, CATALOG_TEXT),
    CATALOG_FIELD(effect_shape, "WhichUnit.Value", which, CATALOG_TEXT),
    CATALOG_FIELD(effect_shape, "TargetLocationType", target_type, CATALOG_TEXT),
    CATALOG_FIELD(effect_shape, "RechargeVital", restores, CATALOG_ENUM, .names = vital_names),
};

static bool load_shape(const catalog_decoder *decoder, const char *effect, spell_rule *spell) {
    effect_shape shape = {"", "", "", "", VITAL_LIFE};
    const catalog_record *found;
    if (!catalog_decode(decoder, "Effect", effect, CATALOG_TABLE(shape_fields), &shape, &found)) {
        return false;
    }
    const bool heals = found && catalog_record_is(found, "CEffectCreateHealer");
    spell->restores = heals ? shape.restores : VITAL_COUNT;
    spell->needs_unit = heals || text_equal_nocase(shape.impact, "TargetUnit") ||
                        text_equal_nocase(shape.where, "TargetUnit") ||
                        text_equal_nocase(shape.which, "Target") ||
                        text_equal_nocase(shape.target_type, "Unit");
    return true;
}

static bool load_gaps(simulation *sim, const catalog_record *found, const spell_record *record,
                      gap_list *out, thaw_error *error) {
    static const char *const ignored[] = {"Cost.Resource[Minerals]",
                                          "Cost.Resource[Vespene]",
                                          "Cost.Resource[Terrazine]",
                                          "Cost.Resource[Custom]",
                                          "PrepEffect",
                                          "PlaceUnit",
                                          "Arc=360",
                                          "AutoCastAcquireLevel=Offensive",
                                          "Cost[1]",
                                          "Effect[1]",
                                          "Range[1]",
                                          "RangeSlop=1",
                                          "Flags[Smart]",
                                          "UninterruptibleArray[Prep]",
                                          "UninterruptibleArray[Cast]",
                                          "UninterruptibleArray[Channel]",
                                          "UninterruptibleArray[Finish]",
                                          NULL};
    static const char *const shared[] = {"Cost.Cooldown.Location", NULL};
    const bool is_shared = text_equal_nocase(record->cooldown_location, "Player") ||
                           text_equal_nocase(record->cooldown_location, "Global");
    static const char *const sorts[] = {"TargetSorts.SortArray", NULL};
    bool has_other_sort = false;
    for (uint32_t i = 0; i < record->sorts.count; i++) {
        has_other_sort |= !text_equal_nocase(record->sorts.items[i], "TSLifeFraction") &&
                          !text_equal_nocase(record->sorts.items[i], "TSDistance");
    }
    return gaps_of_fields(sim, found, ignored, out, error) &&
           (!has_other_sort || gaps_of_fields(sim, found, sorts, out, error)) &&
           (!is_shared || gaps_of_fields(sim, found, shared, out, error));
}

static spell_rule rule_from(simulation *sim, const spell_record *record) {
    spell_rule spell = record->rule;
    spell.range = CLAMP(spell.range, 0, LONGEST_RANGE);
    spell.autocast_range = CLAMP(spell.autocast_range, 0, LONGEST_RANGE);
    spell.filter = filter_parse(sim, record->filter);
    spell.autocast_filter = filter_parse(sim, record->autocast_filter);
    spell.wind_up = ticks_of((int64_t)record->prepare + record->intro);
    spell.recovery = ticks_of((int64_t)record->outro + record->finish);
    spell.cooldown = ticks_of(record->cooldown);
    spell.first_cooldown = ticks_of(record->first_cooldown);
    spell.recharge = ticks_of(record->recharge);
    spell.most_charges = MAX_OF(spell.most_charges, 0);
    spell.first_charges = CLAMP(spell.first_charges, 0, spell.most_charges);
    spell.charges_used = spell.most_charges ? MAX_OF(spell.charges_used, 0) : 0;
    if (!text_equal_nocase(record->cooldown_location, "Unit")) {
        spell.cooldown_link = NULL;
    }
    for (uint32_t i = 0; i < record->sorts.count; i++) {
        spell.prefers_hurt |= text_equal_nocase(record->sorts.items[i], "TSLifeFraction");
    }
    return spell;
}

static bool load_spell(simulation *sim, const char *id, spell_rule *out, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    spell_record record = {.cooldown_location = ""};
    const catalog_record *found;
    if (!catalog_decode(&decoder, "Abil", id, CATALOG_TABLE(spell_fields), &record, &found)) {
        return false;
    }
    *out = rule_from(sim, &record);
    return validators_load(sim, record.autocast_validators, &out->autocast_validators, error) &&
           load_gaps(sim, found, &record, &out->gaps, error) &&
           load_shape(&decoder, record.effect, out) &&
           effect_load(sim, record.effect, &out->effect, error);
}

bool ability_load(simulation *sim, const char *id, ability_id *out, thaw_error *error) {
    ability_world *world = abilities_of(sim);
    *out = table_find(&world->ids, span_of(id)) + 1;
    if (*out) {
        return true;
    }
    const catalog *source = catalog_load(sim->data, "Abil", error);
    if (!source) {
        return false;
    }
    const catalog_record *record = catalog_find(source, id);
    ability_rule rule = {.class_name = record ? record->class_name : NULL};
    while (rule.kind < ABILITY_OTHER &&
           !(record && catalog_record_is(record, class_names[rule.kind]))) {
        rule.kind++;
    }
    if ((rule.kind == ABILITY_INSTANT || rule.kind == ABILITY_TARGETED) &&
        !load_spell(sim, id, &rule.spell, error)) {
        return false;
    }
    if (rule.kind >= ABILITY_HARVEST && rule.kind < ABILITY_OTHER &&
        !economy_rule_load(sim, id, &rule, error)) {
        return false;
    }
    if (!ARRAY_RESERVE(&sim->memory, &world->rules, (size_t)world->rules.count + 1) ||
        table_add(&world->ids, &sim->memory, span_of(id)) == NO_ENTRY) {
        return fail_memory(error);
    }
    rule.id = table_text(&world->ids, world->rules.count);
    world->rules.items[world->rules.count++] = rule;
    *out = world->rules.count;
    return true;
}

const char *ability_name(const simulation *sim, ability_id ability) {
    return rule_of(sim, ability)->id;
}

fixed ability_range(const simulation *sim, ability_id ability) {
    return rule_of(sim, ability)->spell.range;
}

bool ability_is_transient(const simulation *sim, ability_id ability) {
    const ability_rule *rule = rule_of(sim, ability);
    return rule->kind == ABILITY_INSTANT && (rule->spell.flags & SPELL_TRANSIENT);
}
