/* Validators: the questions that effects, weapons, abilities and behaviours ask. */
#include <string.h>

#include "sc2/sim/effects/chain.h"
#include "sc2/sim/weapons.h"

typedef enum comparison {
    COMPARE_EQ,
    COMPARE_NE,
    COMPARE_LT,
    COMPARE_GT,
    COMPARE_LE,
    COMPARE_GE
} comparison;

typedef struct validator_rule {
    const struct validator_class *kind; /* NULL for one that is not implemented */
    gap_list gaps;
    location unit, place, other, required, excluded;
    comparison compare;
    const char *value_text, *type, *field, *filter_text;
    fixed value, range, count;
    bool find, negate, is_all, is_fraction;
    vital which;
    size_t field_offset; /* in a unit_type */
    rule_links parts;
    rule_link behavior;
    unit_filter filter;
    area_search search;
} validator_rule;

/* One of the two tests is set. The first fails where there is no unit. */
typedef struct validator_class {
    const char *name;
    bool (*load)(const rule_loader *in, validator_rule *rule);
    bool (*test_unit)(simulation *sim, const validator_rule *rule, const chain *at,
                      const sim_unit *unit);
    verdict (*test)(simulation *sim, const validator_rule *rule, const chain *at);
} validator_class;

const size_t validator_rule_size = sizeof(validator_rule);

static const char *const comparisons[] = {"Eq", "NE", "LT", "GT", "LE", "GE", NULL};
static const char *const vital_names[] = {"Life", "Shields", "Energy", NULL};

static const catalog_field validator_fields[] = {
    LOCATION_FIELDS(validator_rule, "WhichUnit", unit),
    LOCATION_FIELDS(validator_rule, "WhichLocation", place),
    LOCATION_FIELDS(validator_rule, "Value", other),
    LOCATION_FIELDS(validator_rule, "RequireCasterUnit", required),
    LOCATION_FIELDS(validator_rule, "ExcludeCasterUnit", excluded),
    LINK_FIELD(validator_rule, "Behavior", behavior),
    CATALOG_FIELD(validator_rule, "Compare", compare, CATALOG_ENUM, .names = comparisons),
    CATALOG_FIELD(validator_rule, "Vital", which, CATALOG_ENUM, .names = vital_names),
    CATALOG_FIELD(validator_rule, "Value", value_text, CATALOG_LINK),
    CATALOG_FIELD(validator_rule, "Type", type, CATALOG_LINK),
    CATALOG_FIELD(validator_rule, "Field", field, CATALOG_LINK),
    CATALOG_FIELD(validator_rule, "Filters", filter_text, CATALOG_LINK),
    CATALOG_FIELD(validator_rule, "Range", range, CATALOG_FIXED),
    CATALOG_FIELD(validator_rule, "Count", count, CATALOG_FIXED),
    CATALOG_FIELD(validator_rule, "Find", find, CATALOG_BOOL),
    CATALOG_FIELD(validator_rule, "Negate", negate, CATALOG_BOOL),
    CATALOG_FIELD(validator_rule, "CombineArray", parts.ids, CATALOG_LIST),
};

static bool is_word(const char *text, const char *word) {
    return text && span_equal_nocase(span_trim(span_of(text)), word);
}

static verdict verdict_of(bool passes) {
    return passes ? VERDICT_YES : VERDICT_NO;
}

static bool compares(comparison how, int64_t left, int64_t right) {
    const bool results[] = {left == right,  left != right, (left < right),
                            (left > right), left <= right, left >= right};
    return results[how];
}

static bool name_missing(const rule_loader *in, validator_rule *rule, const char *name) {
    uint32_t gap;
    return (name && sim_name_gap(in->sim, name, &gap, in->decoder.error) &&
            ARRAY_PUSH(&in->sim->memory, &rule->gaps, gap)) ||
           fail_memory(in->decoder.error);
}

static bool load_combine(const rule_loader *in, validator_rule *rule) {
    rule->is_all = is_word(rule->type, "And");
    return link_validators(in, &rule->parts);
}

static verdict test_combine(simulation *sim, const validator_rule *rule, const chain *at) {
    const verdict decisive = verdict_of(!rule->is_all);
    verdict result = verdict_of(rule->is_all || !rule->parts.ids.count);
    for (uint32_t i = 0; i < rule->parts.ids.count && result != decisive && chain_spend(sim); i++) {
        const verdict part = validate(sim, rule->parts.numbers[i], at);
        result = rule->is_all ? MIN_OF(result, part) : MAX_OF(result, part);
    }
    return rule->negate ? (verdict)(VERDICT_YES - result) : result;
}

static bool load_filters(const rule_loader *in, validator_rule *rule) {
    rule->filter = filter_parse(in->sim, rule->filter_text);
    return true;
}

static bool test_filters(simulation *sim, const validator_rule *rule, const chain *at,
                         const sim_unit *unit) {
    return filter_passes(sim, rule->filter, at->player, sim_find_unit(sim, at->caster.unit), unit);
}

static bool load_type(const rule_loader *in, validator_rule *rule) {
    static const char *const missing[] = {"Type", NULL};
    return find_missing_fields(in, missing, &rule->gaps);
}

static bool test_type(simulation *sim, const validator_rule *rule, const chain *at,
                      const sim_unit *unit) {
    (void)at;
    return (rule->value_text && !strcmp(unit_type_of(sim, unit)->id, rule->value_text)) ==
           rule->find;
}

static bool load_behavior_count(const rule_loader *in, validator_rule *rule) {
    return link_location(in, &rule->required) && link_location(in, &rule->excluded) &&
           behavior_load(in->sim, rule->behavior.id, &rule->behavior.number, in->decoder.error);
}

static bool is_named(const location *where) {
    return where->value && !is_word(where->value, "Unknown");
}

static bool test_behavior_count(simulation *sim, const validator_rule *rule, const chain *at,
                                const sim_unit *unit) {
    const behavior_id behavior = rule->behavior.number;
    uint32_t count =
        is_named(&rule->required)
            ? behavior_count_from(sim, unit, behavior, locate(sim, &rule->required, at).unit)
            : behavior_count(sim, unit, behavior);
    if (is_named(&rule->excluded)) {
        const uint32_t theirs =
            behavior_count_from(sim, unit, behavior, locate(sim, &rule->excluded, at).unit);
        count -= MIN_OF(count, theirs);
    }
    return compares(rule->compare, (int64_t)count * FIXED_ONE, rule->value);
}

static bool test_vital(simulation *sim, const validator_rule *rule, const chain *at,
                       const sim_unit *unit) {
    (void)at;
    const int64_t scale = rule->is_fraction ? vital_max(sim, unit, rule->which) : FIXED_ONE;
    return compares(rule->compare, (int64_t)vital_value(unit, rule->which) * FIXED_ONE,
                    rule->value * scale);
}

static bool load_field(const rule_loader *in, validator_rule *rule) {
    static const struct {
        const char *name;
        size_t offset;
    } fields[] = {{"Radius", offsetof(unit_type, radius)},
                  {"Height", offsetof(unit_type, height)},
                  {"Speed", offsetof(unit_type, speed)},
                  {"Sight", offsetof(unit_type, sight)},
                  {"LifeMax", offsetof(unit_type, life_max)},
                  {"ShieldsMax", offsetof(unit_type, shields_max)}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (is_word(rule->field, fields[i].name)) {
            rule->field_offset = fields[i].offset;
            return true;
        }
    }
    rule->kind = NULL;
    return name_missing(in, rule,
                        arena_format(&in->sim->memory, "CValidatorUnitCompareField of \"%s\"",
                                     rule->field ? rule->field : ""));
}

static bool test_field(simulation *sim, const validator_rule *rule, const chain *at,
                       const sim_unit *unit) {
    (void)at;
    fixed value;
    memcpy(&value, (const uint8_t *)unit_type_of(sim, unit) + rule->field_offset, sizeof value);
    return compares(rule->compare, value, rule->value);
}

static bool test_markers(simulation *sim, const validator_rule *rule, const chain *at,
                         const sim_unit *unit) {
    const uint32_t *marks = effect_unit_of(sim, unit)->marks;
    bool is_marked = false;
    for (int i = 0; at->marker && i < UNIT_MARKS; i++) {
        is_marked |= marks[i] == at->marker;
    }
    return compares(rule->compare, is_marked ? FIXED_ONE : 0, rule->value);
}

static bool test_flying(simulation *sim, const validator_rule *rule, const chain *at,
                        const sim_unit *unit) {
    (void)at;
    return (unit_type_of(sim, unit)->plane == PLANE_AIR) == rule->find;
}

static fixed radius_at(const simulation *sim, spot where) {
    const sim_unit *unit = sim_find_unit(sim, where.unit);
    return unit ? unit_type_of(sim, unit)->radius : 0;
}

static fixed gap_between(const simulation *sim, spot a, spot b) {
    return MAX_OF(fixed2_distance(a.point, b.point) - radius_at(sim, a) - radius_at(sim, b), 0);
}

static verdict test_weapon_range(simulation *sim, const validator_rule *rule, const chain *at) {
    const sim_unit *unit = locate_unit(sim, &rule->unit, at);
    const sim_unit *target = sim_find_unit(sim, at->target.unit);
    fixed range = 0;
    if (!at->target.unit) {
        return VERDICT_UNKNOWN;
    }
    /* The extra cell is the usual RangeSlop, within which an attack goes on. */
    return verdict_of(unit && target && weapon_can_hit(sim, unit, target, &range) &&
                      gap_between(sim, spot_of(sim, unit), spot_of(sim, target)) - FIXED_ONE <=
                          range);
}

static verdict test_range(simulation *sim, const validator_rule *rule, const chain *at) {
    return verdict_of(
        compares(rule->compare,
                 gap_between(sim, locate(sim, &rule->place, at), locate(sim, &rule->other, at)),
                 rule->range));
}

static bool load_area(const rule_loader *in, validator_rule *rule) {
    static const char *const missing[] = {"AreaArray[0].Compare", "CombinedVital", NULL};
    return area_search_load(in, &rule->search) && find_missing_fields(in, missing, &rule->gaps);
}

static verdict test_area(simulation *sim, const validator_rule *rule, const chain *at) {
    const area_hit *hits = NULL;
    const uint32_t count =
        area_search_run(sim, &rule->search, locate(sim, &rule->place, at), at, &hits);
    chain each = *at;
    int64_t passed = 0;
    for (uint32_t i = 0; i < count; i++) {
        each.target = spot_of(sim, hits[i].unit);
        passed += validate(sim, hits[i].area->validator.number, &each) != VERDICT_NO;
    }
    return verdict_of(compares(rule->compare, passed * FIXED_ONE, rule->count));
}

/* There is no research, so no requirement is met. */
static bool load_requirement(const rule_loader *in, validator_rule *rule) {
    return name_missing(in, rule, "CValidatorPlayerRequirement");
}

static verdict test_requirement(simulation *sim, const validator_rule *rule, const chain *at) {
    (void)sim;
    (void)at;
    return verdict_of(!rule->find);
}

static const validator_class classes[] = {
    {"CValidatorCombine", load_combine, NULL, test_combine},
    {"CValidatorUnitType", load_type, test_type, NULL},
    {"CValidatorUnitFilters", load_filters, test_filters, NULL},
    {"CValidatorUnitFlying", NULL, test_flying, NULL},
    {"CValidatorUnitCompareBehaviorCount", load_behavior_count, test_behavior_count, NULL},
    {"CValidatorUnitCompareVital", NULL, test_vital, NULL},
    {"CValidatorUnitCompareField", load_field, test_field, NULL},
    {"CValidatorUnitCompareMarkerCount", NULL, test_markers, NULL},
    {"CValidatorUnitInWeaponRange", NULL, NULL, test_weapon_range},
    {"CValidatorLocationCompareRange", NULL, NULL, test_range},
    {"CValidatorLocationEnumArea", load_area, NULL, test_area},
    {"CValidatorPlayerRequirement", load_requirement, NULL, test_requirement},
};

bool validator_rule_load(const rule_loader *in, const char *class_name, void *record) {
    validator_rule *rule = record;
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        rule->kind = is_word(class_name, classes[i].name) ? &classes[i] : rule->kind;
    }
    if (!rule->kind) {
        return name_missing(in, rule, class_name);
    }
    rule->other.role = ROLE_CASTER;
    rule->find = rule->kind->test_unit != NULL;
    if (!RULE_DECODE(in, validator_fields, rule)) {
        return false;
    }
    if (!rule->value_text || !span_to_fixed(span_trim(span_of(rule->value_text)), &rule->value)) {
        rule->value = 0;
    }
    rule->is_fraction = is_word(rule->type, "Fraction");
    return link_location(in, &rule->unit) && link_location(in, &rule->place) &&
           link_location(in, &rule->other) && (!rule->kind->load || rule->kind->load(in, rule));
}

/* A unit that has just died still answers, as one that bursts on its death must. */
static const sim_unit *unit_or_corpse(const simulation *sim, unit_id id) {
    const uint32_t slot = (id - 1) % LIMIT_UNITS;
    return id && slot < sim->units.count && sim->units.items[slot].id == id
               ? &sim->units.items[slot]
               : NULL;
}

verdict validate(simulation *sim, validator_id validator, const chain *at) {
    if (!validator) {
        return VERDICT_YES;
    }
    if (!chain_enter(sim)) {
        return VERDICT_NO;
    }
    const validator_rule *rule = effects_of(sim)->validators.rules.items[validator - 1];
    verdict result = VERDICT_UNKNOWN;
    gaps_meet(sim, rule->gaps);
    if (rule->kind && rule->kind->test) {
        result = rule->kind->test(sim, rule, at);
    } else if (rule->kind) {
        const sim_unit *unit = unit_or_corpse(sim, locate(sim, &rule->unit, at).unit);
        result = verdict_of(unit && rule->kind->test_unit(sim, rule, at, unit));
    }
    chain_leave(sim);
    return result;
}
