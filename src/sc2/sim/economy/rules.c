#include "sc2/sim/economy/rules.h"

#include <string.h>

#include "sc2/sim/economy/state.h"
#include "sc2/sim/tech.h"
#include "sc2/sim/upgrades.h"

const char *const resource_names[] = {"Minerals", "Vespene", "Terrazine", "Custom", NULL};

typedef struct recipe_record {
    recipe made;
    fixed seconds;
} recipe_record;

typedef struct ability_record {
    economy_rule rule;
    ability_class kind;
    const char *type;
    price cost;
} ability_record;

typedef struct morph_section {
    fixed delay, duration;
} morph_section;

static const catalog_field section_fields[] = {
    CATALOG_FIELD(morph_section, "DurationArray[Delay]", delay, CATALOG_FIXED),
    CATALOG_FIELD(morph_section, "DurationArray[Duration]", duration, CATALOG_FIXED),
};

/* A morph lasts as long as the longest of its sections. */
static bool decode_section(const catalog_decoder *decoder, const catalog_node *node, void *owner) {
    recipe_record *record = owner;
    morph_section section = {0};
    const bool decoded =
        catalog_decode_node(decoder, node, CATALOG_TABLE(section_fields), &section);
    record->seconds = MAX_OF(record->seconds, saturated_sum(section.delay, section.duration));
    return decoded;
}

static const catalog_field recipe_fields[] = {
    CATALOG_FIELD(recipe_record, "Unit", made.units, CATALOG_LIST),
    CATALOG_FIELD(recipe_record, "Upgrade", made.upgrade, CATALOG_LINK, .catalog = "Upgrade"),
    CATALOG_FIELD(recipe_record, "Time", seconds, CATALOG_FIXED),
    RESOURCE_FIELDS(recipe_record, "Resource", made.cost.stock),
    CATALOG_FIELD(recipe_record, "Button.State", made.button.state, CATALOG_TEXT),
    CATALOG_FIELD(recipe_record, "Button.DefaultButtonFace", made.button.face, CATALOG_TEXT),
    CATALOG_FIELD(recipe_record, "Button.Requirements", made.button.requirement, CATALOG_LINK,
                  .catalog = "Requirement"),
    CATALOG_FIELD(recipe_record, "Button.Flags[Hidden]", made.button.is_hidden, CATALOG_BOOL),
    CATALOG_NESTED("SectionArray", decode_section),
};

/* Only a trainer's `Unit` is an array: elsewhere the last layer's value stands alone. */
static bool take_one_unit(const catalog_decoder *decoder, const catalog_node *node, recipe *made) {
    const char *id = catalog_member_text(node, "Unit");
    made->units = (text_list){0};
    if (!id || !*id) {
        return true;
    }
    const char *kept = arena_format(decoder->memory, "%s", id);
    return (kept && ARRAY_PUSH(decoder->memory, &made->units, kept)) || fail_memory(decoder->error);
}

/* "Train1" is the command 0. False for a name that is none of the class's. */
static bool number_recipe(const char *name, const char *stem, uint32_t *index) {
    int64_t number;
    if (!name || !text_starts_nocase(name, stem) ||
        !span_to_int(span_of(name + strlen(stem)), &number) || number < 1 ||
        number > TECH_COMMANDS) {
        return false;
    }
    *index = (uint32_t)number - 1;
    return true;
}

static bool decode_recipe(const catalog_decoder *decoder, const catalog_node *node, void *owner) {
    static const char *const stems[ABILITY_OTHER] = {
        [ABILITY_TRAIN] = "Train", [ABILITY_RESEARCH] = "Research", [ABILITY_BUILD] = "Build"};
    ability_record *ability = owner;
    recipe_record record = {.made = {.button.state = "", .cost = ability->cost}};
    recipe *made = &record.made;
    const char *stem = stems[ability->kind];
    if (stem ? !number_recipe(node->index, stem, &made->index) : ability->kind != ABILITY_MORPH) {
        return true;
    }
    if (!catalog_decode_node(decoder, node, CATALOG_TABLE(recipe_fields), &record) ||
        (ability->kind != ABILITY_TRAIN && !take_one_unit(decoder, node, made))) {
        return false;
    }
    if (made->units.count == 0 && !(made->upgrade && ability->kind == ABILITY_RESEARCH)) {
        return true;
    }
    made->ticks = ticks_of(record.seconds);
    if (stem) {
        made->name = arena_format(decoder->memory, "%s%u", stem, made->index + 1);
    } else if (ability->rule.recipes.count) { /* a morph by way of a cocoon: only its end counts */
        made->ticks += ability->rule.recipes.items[--ability->rule.recipes.count].ticks;
    }
    return (!decoder->memory->failed &&
            ARRAY_PUSH(decoder->memory, &ability->rule.recipes, *made)) ||
           fail_memory(decoder->error);
}

static const catalog_field ability_fields[] = {
    RESOURCE_FIELDS(ability_record, "Cost.Resource", cost.stock),
    CATALOG_FIELD(ability_record, "Type", type, CATALOG_TEXT),
    CATALOG_FIELD(ability_record, "FlagArray[PeonMaintained]", rule.needs_builder, CATALOG_BOOL),
    CATALOG_FIELD(ability_record, "FlagArray[PeonKillFinish]", rule.uses_up_builder, CATALOG_BOOL),
    CATALOG_FIELD(ability_record, "Flags[KillOnFinish]", rule.uses_up_trainer, CATALOG_BOOL),
    CATALOG_FIELD(ability_record, "QueueSize", rule.queue_size, CATALOG_INT),
    CATALOG_FIELD(ability_record, "ResourceAllowed", rule.allowed, CATALOG_FLAGS,
                  .names = resource_names),
    CATALOG_FIELD(ability_record, "ResourceAcquire", rule.seeks, CATALOG_FLAGS,
                  .names = resource_names),
    CATALOG_FIELD(ability_record, "AcquireRadius", rule.seek_radius, CATALOG_FIXED),
    CATALOG_NESTED("InfoArray", decode_recipe),
};

bool economy_rule_load(simulation *sim, const char *id, ability_rule *rule, thaw_error *error) {
    static const char *const ignored[] = {"MorphUnit",
                                          "QueueCount=1",
                                          "Flags[AutoCast]",
                                          "Flags[Automatic]",
                                          "Cost.Cooldown.TimeUse",
                                          "Cost.Charge.CountUse",
                                          "Cost.Vital[Energy]",
                                          "ValidatorArray",
                                          "EffectArray[Start]",
                                          "EffectArray[Finish]",
                                          "ResourceAmountBonus[Minerals]",
                                          "ResourceAmountBonus[Vespene]",
                                          "ResourceTimeMultiplier[Minerals]=1",
                                          "ResourceTimeMultiplier[Vespene]=1",
                                          NULL};
    const catalog_decoder decoder = sim_decoder(sim, error);
    ability_record record = {.kind = rule->kind, .type = ""};
    const catalog_record *found;
    if (!catalog_decode(&decoder, "Abil", id, CATALOG_TABLE(ability_fields), &record, &found)) {
        return false;
    }
    rule->economy = record.rule;
    rule->economy.is_add_on = text_equal_nocase(record.type, "AddOn");
    rule->economy.is_placed = catalog_record_is(found, "CAbilMorphPlacement");
    rule->economy.seek_radius = CLAMP(record.rule.seek_radius, 0, fixed_from_int(LIMIT_MAP_SIDE));
    return gaps_of_fields(sim, found, ignored, &rule->economy.gaps, error);
}

static bool ready_recipe(simulation *sim, recipe *item) {
    price total = item->cost;
    item->types.count = 0;
    for (uint32_t i = 0; i < item->units.count; i++) {
        uint32_t type;
        if (!sim_find_type(sim, item->units.items[i], &type, NULL) ||
            !sim->types.items[type].known || !ARRAY_PUSH(&sim->memory, &item->types, type)) {
            return false;
        }
        const price *own = &product_of(sim, type)->cost;
        for (int kind = 0; kind < RESOURCE_COUNT; kind++) {
            total.stock[kind] = saturated_sum(total.stock[kind], own->stock[kind]);
        }
        total.food = saturated_sum(total.food, own->food);
    }
    if (item->upgrade && !upgrade_load(sim, item->upgrade, &item->most_levels, NULL)) {
        return false;
    }
    item->cost = total;
    return item->is_ready = true;
}

const char *economy_ready(simulation *sim, ability_command command) {
    const bool makes = command.action == ACTION_BUILD || command.action == ACTION_TRAIN ||
                       command.action == ACTION_MORPH;
    return !makes || recipe_of(sim, command)->is_ready || ready_recipe(sim, recipe_of(sim, command))
               ? NULL
               : "cannot make what the catalogs lack";
}
