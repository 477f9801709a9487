/* Validators, and the requirements under them, as far as a snapshot can answer them. */
#include <math.h>

#include "base/limits.h"
#include "sc2/actor/messenger/state.h"
#include "sc2/catalog/comparison.h"
#include "sc2/catalog/unit_type.h"
#include "sc2/protocol/filter_words.h"

typedef enum question {
    ASK_UNKNOWN,
    ASK_CONSTANT,
    ASK_ALL,
    ASK_ANY,
    ASK_SUM,
    ASK_COMPARISON,
    ASK_UPGRADE,
    ASK_BEHAVIOR,
    /* The rest fail where there is no unit. */
    ASK_TYPE,
    ASK_FILTERS,
    ASK_FLYING,
    ASK_BEHAVIOR_COUNT,
    ASK_VITAL,
    ASK_FIELD,
    ASK_DEATH,
} question;

typedef struct actor_validator {
    question asks;
    const char *gap; /* of an unknown one */
    bool is_negated, is_of_caster, is_fraction;
    comparison compare;
    word name;
    float number;
    uint32_t which; /* a vital or a field */
    uint64_t required, excluded;
    ARRAY(const struct actor_validator *) parts;
} actor_validator;

typedef struct authored {
    const char *value, *type, *field, *filters, *behavior, *unit, *player;
    const char *link, *state, *use, *show; /* of requirements */
    comparison compare;
    uint32_t vital;
    bool find, negate;
    text_list parts, operands;
} authored;

static const char *const vitals[] = {"Life", "Shields", "Energy", NULL};
static const char *const unit_fields[] = {"Height",  "Radius",     "Speed",
                                          "LifeMax", "ShieldsMax", "Race"};
enum {
    FIELD_RACE = COUNT_OF(unit_fields) - 1
};

#define TEXT(path, member) CATALOG_FIELD(authored, path, member, CATALOG_TEXT)

static const catalog_field fields[] = {
    TEXT("Value", value),
    TEXT("Type", type),
    TEXT("Field", field),
    TEXT("Filters", filters),
    TEXT("Behavior", behavior),
    TEXT("WhichUnit.Value", unit),
    TEXT("WhichPlayer.Value", player),
    TEXT("Count.Link", link),
    TEXT("Count.State", state),
    TEXT("NodeArray[Use].Link", use),
    TEXT("NodeArray[Show].Link", show),
    CATALOG_FIELD(authored, "Compare", compare, CATALOG_ENUM, .names = comparison_names),
    CATALOG_FIELD(authored, "Vital", vital, CATALOG_ENUM, .names = vitals),
    CATALOG_FIELD(authored, "Find", find, CATALOG_BOOL),
    CATALOG_FIELD(authored, "Negate", negate, CATALOG_BOOL),
    CATALOG_FIELD(authored, "CombineArray", parts, CATALOG_LIST),
    CATALOG_FIELD(authored, "OperandArray", operands, CATALOG_LIST),
};

static const struct {
    const char *name;
    question asks;
    comparison compare;
} classes[] = {
    {"CValidatorCombine", ASK_ANY},
    {"CValidatorPlayerRequirement", ASK_ALL},
    {"CValidatorUnitType", ASK_TYPE},
    {"CValidatorUnitFilters", ASK_FILTERS},
    {"CValidatorUnitFlying", ASK_FLYING},
    {"CValidatorUnitCompareBehaviorCount", ASK_BEHAVIOR_COUNT},
    {"CValidatorUnitCompareVital", ASK_VITAL},
    {"CValidatorUnitCompareField", ASK_FIELD},
    {"CValidatorUnitCompareDeath", ASK_DEATH},
    {"CRequirement", ASK_ALL},
    {"CRequirementConst", ASK_CONSTANT},
    {"CRequirementCountUpgrade", ASK_UPGRADE},
    {"CRequirementCountBehavior", ASK_BEHAVIOR},
    {"CRequirementAnd", ASK_ALL},
    {"CRequirementOr", ASK_ANY},
    {"CRequirementNot", ASK_ANY},
    {"CRequirementSum", ASK_SUM},
    {"CRequirementEq", ASK_COMPARISON, COMPARE_EQ},
    {"CRequirementNE", ASK_COMPARISON, COMPARE_NE},
    {"CRequirementLT", ASK_COMPARISON, COMPARE_LT},
    {"CRequirementGT", ASK_COMPARISON, COMPARE_GT},
    {"CRequirementLTE", ASK_COMPARISON, COMPARE_LE},
    {"CRequirementGTE", ASK_COMPARISON, COMPARE_GE},
};

/* Each validator is a tree of its own, so that one that names itself ends at the limit. */
typedef struct loader {
    stage *actors;
    uint32_t nodes;
} loader;

static const actor_validator *load(loader *in, const char *catalog_name, const char *id);

static void add_part(loader *in, actor_validator *node, const char *catalog_name, const char *id) {
    const actor_validator *part =
        *id && in->nodes <= LIMIT_REQUIREMENT_NODES ? load(in, catalog_name, id) : NULL;
    if (part) {
        stage_check(in->actors, ARRAY_PUSH(&in->actors->memory, &node->parts, part));
    }
}

static uint64_t filter_bits(span list) {
    uint64_t bits = 0;
    for (span name; span_split(&list, ',', &name);) {
        bits |= filter_bit_named(span_trim(name));
    }
    return bits;
}

static void load_details(loader *in, const char *class_name, const authored *record,
                         actor_validator *node) {
    if (text_equal_nocase(class_name, "CValidatorPlayerRequirement")) {
        node->is_negated = !record->find;
        add_part(in, node, "Requirement", record->value);
    } else if (node->asks == ASK_TYPE || node->asks == ASK_FLYING) {
        node->is_negated = !record->find;
    } else if (node->asks == ASK_FILTERS) {
        span rest = span_of(record->filters), required = {0};
        span_split(&rest, ';', &required);
        node->required = filter_bits(required);
        node->excluded = filter_bits(rest);
    } else if (node->asks == ASK_FIELD) {
        for (node->which = 0; node->which < COUNT_OF(unit_fields) &&
                              !text_equal_nocase(record->field, unit_fields[node->which]);) {
            node->which++;
        }
        node->asks = node->which < COUNT_OF(unit_fields) ? ASK_FIELD : ASK_UNKNOWN;
    } else if (text_starts_nocase(record->state, "QueuedOnly") ||
               text_starts_nocase(record->state, "InProgressOnly")) {
        node->asks = ASK_UNKNOWN; /* a snapshot has only what is complete */
    } else if (node->asks == ASK_ANY && text_equal_nocase(record->type, "And")) {
        node->asks = ASK_ALL;
    }
    for (uint32_t i = 0; i < record->parts.count; i++) {
        add_part(in, node, "Validator", record->parts.items[i]);
    }
    for (uint32_t i = 0; i < record->operands.count; i++) {
        add_part(in, node, "RequirementNode", record->operands.items[i]);
    }
    add_part(in, node, "RequirementNode", record->use);
    add_part(in, node, "RequirementNode", record->show);
}

static const actor_validator *load(loader *in, const char *catalog_name, const char *id) {
    stage *actors = in->actors;
    const catalog_decoder decoder = stage_decoder(actors);
    authored record = {"", "", "", "", "", "", "", "", "", "", ""};
    const catalog_record *found = NULL;
    actor_validator *node = ARENA_NEW(&actors->memory, actor_validator, 1);
    in->nodes++;
    if (!stage_check(actors, node && catalog_decode(&decoder, catalog_name, id,
                                                    CATALOG_TABLE(fields), &record, &found))) {
        return NULL;
    }
    /* A constant with no Value is the number that its id spells. */
    fixed number = 0;
    const bool is_number =
        span_to_fixed(span_trim(span_of(*record.value ? record.value : id)), &number);
    const char *class_name = found       ? found->class_name
                             : is_number ? "CRequirementConst"
                                         : "A validator or requirement that no catalog has";
    *node = (actor_validator){.gap = class_name,
                              .is_negated =
                                  record.negate || text_equal_nocase(class_name, "CRequirementNot"),
                              .is_of_caster = text_starts_nocase(record.unit, "Caster") ||
                                              text_starts_nocase(record.unit, "Source") ||
                                              text_starts_nocase(record.player, "Caster"),
                              .is_fraction = text_equal_nocase(record.type, "Fraction"),
                              .compare = record.compare,
                              .name = word_of(actors, span_of(*record.behavior ? record.behavior
                                                              : *record.link   ? record.link
                                                                               : record.value)),
                              .number = is_number ? fixed_to_float(number) : 0,
                              .which = record.vital};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (text_equal_nocase(class_name, classes[i].name)) {
            node->asks = classes[i].asks;
            node->compare = node->asks == ASK_COMPARISON ? classes[i].compare : node->compare;
            load_details(in, class_name, &record, node);
        }
    }
    return node;
}

static bool field_compares(stage *actors, const actor_validator *node, word type_id) {
    const unit_type *type = type_facts(actors, type_id);
    if (!type) {
        return false;
    }
    if (node->which == FIELD_RACE) {
        return compares_reals(node->compare, word_of(actors, span_of(type->race ? type->race : "")),
                              node->name);
    }
    const fixed values[] = {type->height, type->radius, type->speed, type->life_max,
                            type->shields_max};
    return compares_reals(node->compare, fixed_to_float(values[node->which]), node->number);
}

static bool unit_passes(stage *actors, const actor_validator *node, const actor_scope *scope) {
    const snapshot_unit *unit = &scope->state;
    const messenger *post = actors->messenger;
    const fixed values[] = {unit->life, unit->shields, unit->energy};
    const fixed most[] = {unit->life_max, unit->shields_max, unit->energy_max};
    const uint64_t traits = unit->traits | FILTER_BIT(FILTER_VISIBLE);
    switch (node->asks) {
    case ASK_TYPE:
        return scope->type == node->name;
    case ASK_FILTERS:
        return !(node->required & ~traits) && !(node->excluded & traits);
    case ASK_FLYING:
        return unit->flags & SNAPSHOT_FLYING;
    case ASK_BEHAVIOR_COUNT:
        return compares_reals(node->compare, mark_count(actors, unit->id, 0, node->name),
                              node->number);
    case ASK_VITAL:
        return compares_reals(node->compare,
                              (double)values[node->which] /
                                  (node->is_fraction ? MAX_OF(most[node->which], 1) : FIXED_ONE),
                              node->number);
    case ASK_FIELD:
        return field_compares(actors, node, scope->type);
    default:
        return compares_reals(node->compare,
                              post->death && post->death->subject ? post->death->subject
                                                                  : post->says.Normal,
                              node->name);
    }
}

/* What cannot be known is NAN, which spreads unless another part decides. */
static float evaluate(stage *actors, const actor_validator *node, parties about);

static float combine(stage *actors, const actor_validator *node, parties about) {
    const bool decisive = node->asks == ASK_ANY;
    float result = decisive && node->parts.count ? 0 : 1;
    for (uint32_t i = 0; i < node->parts.count; i++) {
        const float part = evaluate(actors, node->parts.items[i], about);
        if (isnan(part)) {
            result = NAN;
        } else if ((part != 0) == decisive) {
            return decisive != node->is_negated ? 1 : 0;
        }
    }
    return node->is_negated ? 1 - result : result;
}

static float calculate(stage *actors, const actor_validator *node, parties about) {
    float value = node->parts.count ? evaluate(actors, node->parts.items[0], about) : 0;
    for (uint32_t i = 1; i < node->parts.count; i++) {
        const float next = evaluate(actors, node->parts.items[i], about);
        value = node->asks == ASK_SUM || isnan(value + next) ? value + next
                : compares_reals(node->compare, value, next) ? 1
                                                             : 0;
    }
    return value;
}

static float evaluate(stage *actors, const actor_validator *node, parties about) {
    about.target = node->is_of_caster ? about.caster : about.target;
    const actor_scope *unit = about.target;
    switch (node->asks) {
    case ASK_UNKNOWN:
        stage_meet_gap(actors, node->gap);
        return NAN;
    case ASK_CONSTANT:
        return node->number;
    case ASK_ALL:
    case ASK_ANY:
        return combine(actors, node, about);
    case ASK_SUM:
    case ASK_COMPARISON:
        return calculate(actors, node, about);
    case ASK_UPGRADE:
        return (float)mark_count(actors, NO_UNIT, unit ? unit->owner : about.player, node->name);
    case ASK_BEHAVIOR:
        return unit ? (float)mark_count(actors, unit->unit, 0, node->name) : 0;
    default:
        return unit && unit_passes(actors, node, unit) != node->is_negated ? 1 : 0;
    }
}

bool validator_holds(stage *actors, word id, const parties *about) {
    static const actor_validator too_large = {.gap = "A validator of more than 256 nodes"};
    id_facts *facts = facts_of(actors, id);
    if (facts && !facts->validator) {
        loader in = {actors};
        const actor_validator *loaded = load(&in, "Validator", word_text(actors, id));
        facts->validator = in.nodes > LIMIT_REQUIREMENT_NODES ? &too_large : loaded;
    }
    return facts && facts->validator && evaluate(actors, facts->validator, *about) > 0;
}
