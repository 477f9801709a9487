/* Validators: the questions that effects, weapons, abilities and behaviours ask. */
#include <string.h>

#include "sc2/catalog/comparison.h"
#include "sc2/sim/abilities/requirements.h"
#include "sc2/sim/effects/chain.h"
#include "sc2/sim/orders/mind.h"
#include "sc2/sim/weapons.h"

typedef struct function_line {
    rule_link test, failure, success, result;
    const char *ignored;
} function_line;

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
    requirement needs;
    const char *ability, *fallback;
    int32_t command;
    ARRAY(function_line) lines;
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

static const char *const vital_names[] = {"Life", "Shields", "Energy", NULL};

static const catalog_field validator_fields[] = {
    LOCATION_FIELDS(validator_rule, "WhichUnit", unit),
    LOCATION_FIELDS(validator_rule, "WhichLocation", place),
    LOCATION_FIELDS(validator_rule, "Value", other),
    LOCATION_FIELDS(validator_rule, "RequireCasterUnit", required),
    LOCATION_FIELDS(validator_rule, "ExcludeCasterUnit", excluded),
    LINK_FIELD(validator_rule, "Behavior", behavior),
    CATALOG_FIELD(validator_rule, "Compare", compare, CATALOG_ENUM, .names = comparison_names),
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

static bool name_missing(const rule_loader *in, validator_rule *rule, const char *name) {
    return gaps_add(in->sim, name, &rule->gaps, in->decoder.error);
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
    static const char *const missing[] = {"AreaArray[0].Compare", "CombinedVital", "IncludeArray",
                                          NULL};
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

static bool load_requirement(const rule_loader *in, validator_rule *rule) {
    static const catalog_field fields[] = {LOCATION_FIELDS(validator_rule, "WhichPlayer", unit)};
    rule->unit.role = ROLE_CASTER;
    const catalog *source = catalog_load(in->sim->data, "Requirement", in->decoder.error);
    if (!source || !RULE_DECODE(in, fields, rule) || !link_location(in, &rule->unit) ||
        !requirement_add(in->sim, rule->value_text, &rule->needs, in->decoder.error)) {
        return false;
    }
    if (!rule->value_text || !catalog_find(source, rule->value_text)) {
        rule->needs.unsupported = "CValidatorPlayerRequirement of an unknown requirement";
    }
    return !rule->needs.unsupported || name_missing(in, rule, rule->needs.unsupported);
}

/* Where no unit stands for the player, as for a point or a missile, it is the chain's. */
static verdict test_requirement(simulation *sim, const validator_rule *rule, const chain *at) {
    const sim_unit *unit = locate_unit(sim, &rule->unit, at);
    const uint32_t player = unit ? unit->owner : at->player;
    return verdict_of(requirement_is_met(sim, &rule->needs, player, unit) == rule->find);
}

static bool load_orders(const rule_loader *in, validator_rule *rule) {
    static const char *const missing[] = {"AbilClass=CAbilUnknown", "Target.Value", NULL};
    static const catalog_field fields[] = {
        CATALOG_FIELD(validator_rule, "AbilLink", ability, CATALOG_LINK),
        CATALOG_FIELD(validator_rule, "AbilCmdIndex", command, CATALOG_INT),
    };
    return RULE_DECODE(in, fields, rule) && find_missing_fields(in, missing, &rule->gaps);
}

static bool order_matches(const simulation *sim, const validator_rule *rule,
                          const sim_order *order) {
    const ability_id ability = order->command.ability;
    return ability && (!rule->ability || (!strcmp(ability_name(sim, ability), rule->ability) &&
                                          rule->command == order_command_index(order)));
}

/* What it took up by itself counts too. */
static int64_t count_orders(const simulation *sim, const validator_rule *rule,
                            const sim_unit *unit) {
    const unit_mind *mind = mind_of(sim, unit);
    int64_t count = order_matches(sim, rule, &mind->errand);
    for (uint32_t i = 0, next = mind->first; i < mind->count; i++) {
        count += order_matches(sim, rule, &order_at(sim, next)->order);
        next = order_at(sim, next)->next;
    }
    return count;
}

static bool test_order_queue(simulation *sim, const validator_rule *rule, const chain *at,
                             const sim_unit *unit) {
    (void)at;
    return (count_orders(sim, rule, unit) > 0) == rule->find;
}

static bool test_order_count(simulation *sim, const validator_rule *rule, const chain *at,
                             const sim_unit *unit) {
    (void)at;
    return compares(rule->compare, count_orders(sim, rule, unit) * FIXED_ONE, rule->value);
}

static bool load_cliff_level(const rule_loader *in, validator_rule *rule) {
    static const catalog_field fields[] = {LOCATION_FIELDS(validator_rule, "OtherLocation", other)};
    return RULE_DECODE(in, fields, rule) && link_location(in, &rule->other);
}

static verdict test_cliff_level(simulation *sim, const validator_rule *rule, const chain *at) {
    int64_t level = cliff_level_at(sim, locate(sim, &rule->place, at).point);
    if (is_named(&rule->other)) {
        level -= cliff_level_at(sim, locate(sim, &rule->other, at).point);
    }
    return verdict_of(compares(rule->compare, level * FIXED_ONE, rule->value));
}

static const catalog_field line_fields[] = {
    LINK_FIELD(function_line, "Test", test),
    LINK_FIELD(function_line, "Failure", failure),
    LINK_FIELD(function_line, "Success", success),
    LINK_FIELD(function_line, "Return", result),
    CATALOG_FIELD(function_line, "Ignored", ignored, CATALOG_LINK),
};

static const catalog_field function_fields[] = {
    CATALOG_FIELD(validator_rule, "Line", lines, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(function_line, line_fields, .ignored = NULL)),
    CATALOG_FIELD(validator_rule, "ResultFallback", fallback, CATALOG_LINK),
};

static bool load_function(const rule_loader *in, validator_rule *rule) {
    bool loaded = RULE_DECODE(in, function_fields, rule);
    for (uint32_t i = 0; loaded && i < rule->lines.count; i++) {
        function_line *line = &rule->lines.items[i];
        loaded = link_validator(in, &line->test) && link_validator(in, &line->failure) &&
                 link_validator(in, &line->success) && link_validator(in, &line->result) &&
                 (!line->ignored || name_missing(in, rule, "CValidatorFunction.Line.Ignored"));
    }
    return loaded;
}

static verdict validate_if_set(simulation *sim, rule_link link, const chain *at) {
    return link.number ? validate(sim, link.number, at) : VERDICT_NO;
}

static verdict test_function(simulation *sim, const validator_rule *rule, const chain *at) {
    for (uint32_t i = 0; i < rule->lines.count && chain_spend(sim); i++) {
        const function_line *line = &rule->lines.items[i];
        const verdict applies = validate(sim, line->test.number, at);
        if (applies == VERDICT_UNKNOWN) {
            return applies;
        }
        if (applies == VERDICT_NO) {
            continue;
        }
        const verdict fails = validate_if_set(sim, line->failure, at);
        if (fails != VERDICT_NO) {
            return (verdict)(VERDICT_YES - fails);
        }
        const verdict succeeds = validate_if_set(sim, line->success, at);
        if (succeeds != VERDICT_NO) {
            return succeeds;
        }
        if (line->result.number) {
            return validate(sim, line->result.number, at);
        }
    }
    return verdict_of(!rule->fallback || is_word(rule->fallback, "OK"));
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
    {"CValidatorUnitOrderQueue", load_orders, test_order_queue, NULL},
    {"CValidatorUnitCompareOrderCount", load_orders, test_order_count, NULL},
    {"CValidatorLocationCompareCliffLevel", load_cliff_level, NULL, test_cliff_level},
    {"CValidatorFunction", load_function, NULL, test_function},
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
    static const char *const missing[] = {"OtherUnit.Value", "OtherPlayer.Value", NULL};
    rule->is_fraction = is_word(rule->type, "Fraction");
    return find_missing_fields(in, missing, &rule->gaps) && link_location(in, &rule->unit) &&
           link_location(in, &rule->place) && link_location(in, &rule->other) &&
           (!rule->kind->load || rule->kind->load(in, rule));
}

/* A unit that has just died still answers, as one that bursts on its death must. */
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
        const sim_unit *unit = sim_recall_unit(sim, locate(sim, &rule->unit, at).unit);
        result = verdict_of(unit && rule->kind->test_unit(sim, rule, at, unit));
    }
    chain_leave(sim);
    return result;
}
