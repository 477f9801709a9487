/* A type's commands are those of its abilities that a button of its card names. */
#include <string.h>

#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/gaps.h"

enum {
    MOST_COMMANDS = 5
};

typedef struct class_command {
    const char *name;
    command_action action;
    bool is_missing;
} class_command;

/* In the game's order, since a button may give a command by its number. */
static const class_command class_commands[ABILITY_OTHER][MOST_COMMANDS] = {
    [ABILITY_MOVE] = {{"Move", ACTION_MOVE},
                      {"Patrol", ACTION_PATROL},
                      {"HoldPos", ACTION_HOLD},
                      {"AcquireMove", ACTION_ATTACK},
                      {"Turn", .is_missing = true}},
    [ABILITY_STOP] = {{"Stop", ACTION_STOP},
                      {"HoldFire", .is_missing = true},
                      {"Cheer", .is_missing = true},
                      {"Dance", .is_missing = true}},
    [ABILITY_ATTACK] = {{"Execute", ACTION_ATTACK},
                        {"Towards", .is_missing = true},
                        {"Barrage", .is_missing = true}},
    [ABILITY_TRANSPORT] = {{"Load", ACTION_LOAD},
                           {"UnloadAll", ACTION_UNLOAD},
                           {"UnloadAt", ACTION_UNLOAD},
                           {"UnloadUnit", .is_missing = true},
                           {"LoadAll", .is_missing = true}},
    [ABILITY_INSTANT] = {{"Execute", ACTION_CAST}, {"Cancel", .is_missing = true}},
    [ABILITY_TARGETED] = {{"Execute", ACTION_CAST}, {"Cancel", .is_missing = true}},
    [ABILITY_HARVEST] = {{"Gather", ACTION_GATHER}, {"Return", ACTION_RETURN}},
    [ABILITY_RALLY] = {{"Rally1", ACTION_RALLY}, {"Rally2", ACTION_RALLY}},
    [ABILITY_QUEUE] = {{"CancelLast", ACTION_CANCEL}, {"CancelSlot", .is_missing = true}},
    [ABILITY_BUILDABLE] = {{"Cancel", ACTION_CANCEL}, {"Halt", .is_missing = true}},
    [ABILITY_MORPH] = {{"Execute", ACTION_MORPH}, {"Cancel", ACTION_CANCEL}},
};

typedef struct layout_button {
    const char *type, *command, *requirement, *face, *card, *opens;
    int32_t row, column;
} layout_button;

typedef struct card_record {
    ARRAY(layout_button) buttons; /* of all its pages */
    text_list aliases;
    uint32_t pages;
    int32_t subgroup_priority;
} card_record;

static const catalog_field button_fields[] = {
    CATALOG_FIELD(layout_button, "Type", type, CATALOG_TEXT),
    CATALOG_FIELD(layout_button, "Face", face, CATALOG_TEXT),
    CATALOG_FIELD(layout_button, "AbilCmd", command, CATALOG_TEXT),
    CATALOG_FIELD(layout_button, "Requirements", requirement, CATALOG_LINK,
                  .catalog = "Requirement"),
    CATALOG_FIELD(layout_button, "SubmenuCardId", opens, CATALOG_TEXT),
    CATALOG_FIELD(layout_button, "Row", row, CATALOG_INT),
    CATALOG_FIELD(layout_button, "Column", column, CATALOG_INT),
};

static const catalog_field page_fields[] = {
    CATALOG_FIELD(layout_button, "CardId", card, CATALOG_TEXT),
};

static bool decode_page(const catalog_decoder *decoder, const catalog_node *page, void *owner) {
    card_record *record = owner;
    layout_button preset = {.type = "AbilCmd", .command = ""};
    if (!catalog_decode_node(decoder, page, CATALOG_TABLE(page_fields), &preset)) {
        return false;
    }
    /* The first page is the main card, whatever its id. No button leads to a later one with none.
     */
    preset.card = record->pages++ == 0 ? NULL : preset.card && *preset.card ? preset.card : "none";
    const catalog_list buttons = catalog_array(page, "LayoutButtons");
    for (uint32_t i = 0; i < buttons.count; i++) {
        layout_button button = preset;
        if (!catalog_decode_node(decoder, &buttons.items[i], CATALOG_TABLE(button_fields),
                                 &button)) {
            return false;
        }
        if (!ARRAY_PUSH(decoder->memory, &record->buttons, button)) {
            return fail_memory(decoder->error);
        }
    }
    return true;
}

static const catalog_field card_fields[] = {
    CATALOG_NESTED("CardLayouts", decode_page),
    CATALOG_FIELD(card_record, "TechAliasArray", aliases, CATALOG_LIST),
    CATALOG_FIELD(card_record, "SubgroupPriority", subgroup_priority, CATALOG_INT),
};

typedef struct card_loader {
    simulation *sim;
    catalog_decoder scratch;
    card_record record;
    command_card *card;
    thaw_error *error;
} card_loader;

static const layout_button *find_layout_button(const card_record *record, const ability_rule *rule,
                                               const char *name, int64_t index) {
    for (uint32_t i = 0; i < record->buttons.count; i++) {
        const layout_button *button = &record->buttons.items[i];
        span rest = span_of(button->command), ability;
        if (!text_equal_nocase(button->type, "AbilCmd") || !span_split(&rest, ',', &ability) ||
            !span_equal(ability, rule->id)) {
            continue;
        }
        span command = span_of("0");
        span_split(&rest, ',', &command);
        int64_t number;
        if (span_to_int(command, &number) ? number == index : span_equal_nocase(command, name)) {
            return button;
        }
    }
    return NULL;
}

static bool read_command(const card_loader *work, const char *ability, const char *name,
                         command_record *out) {
    arena *memory = work->scratch.memory;
    const catalog_field fields[] = {
        CATALOG_FIELD(command_record, arena_format(memory, "CmdButtonArray[%s].State", name), state,
                      CATALOG_TEXT),
        CATALOG_FIELD(command_record, arena_format(memory, "CmdButtonArray[%s].Requirements", name),
                      requirement, CATALOG_LINK, .catalog = "Requirement"),
        CATALOG_FIELD(command_record,
                      arena_format(memory, "CmdButtonArray[%s].Flags[Hidden]", name), is_hidden,
                      CATALOG_BOOL),
    };
    *out = (command_record){.state = ""};
    return (!memory->failed || fail_memory(work->error)) &&
           catalog_decode(&work->scratch, "Abil", ability, CATALOG_TABLE(fields), out, NULL);
}

/* `missing`, which may be NULL, names what the button needs and is not implemented. */
static bool add_button(card_loader *work, card_button button, const char *missing) {
    simulation *sim = work->sim;
    button.gap = NO_GAP;
    if (missing) {
        button.gap_refusal = arena_format(&sim->memory, "cannot use %s: %s is not implemented",
                                          ability_name(sim, button.command.ability), missing);
        if (!sim_name_gap(sim, missing, &button.gap, work->error)) {
            return false;
        }
    }
    return (ARRAY_PUSH(&sim->memory, &work->card->buttons, button) && !sim->memory.failed) ||
           fail_memory(work->error);
}

/* `item` is NULL unless the command is one of the ability's InfoArray. */
static bool add_command(card_loader *work, ability_id ability, const class_command *command,
                        int index, const recipe *item) {
    simulation *sim = work->sim;
    const ability_rule *rule = rule_of(sim, ability);
    const layout_button *placed = find_layout_button(&work->record, rule, command->name, index);
    const bool is_scan_move = rule->kind == ABILITY_MOVE && command->action == ACTION_ATTACK;
    if (!placed && (work->record.buttons.count > 0 || is_scan_move)) {
        return true;
    }
    command_record record = item ? item->button : (command_record){0};
    card_button button = {{ability, command->action, command->action > ACTION_CAST ? index : 0},
                          .name = command->name,
                          .index = index};
    if ((!item && !read_command(work, rule->id, command->name, &record)) ||
        !requirement_add(sim, record.requirement, &button.needs, work->error) ||
        !requirement_add(sim, placed ? placed->requirement : NULL, &button.needs, work->error)) {
        return false;
    }
    button.face =
        placed && placed->face ? arena_format(&sim->memory, "%s", placed->face) : record.face;
    /* The game's own data marks as Suppressed much that any worker can build. */
    button.is_suppressed =
        record.is_hidden || (!item && text_equal_nocase(record.state, "Suppressed"));
    button.is_restricted = text_equal_nocase(record.state, "Restricted");
    const char *missing = button.needs.unsupported;
    if (command->is_missing) {
        missing = arena_format(&sim->memory, "%s's %s", rule->class_name, command->name);
    } else if (rule->economy.is_add_on) {
        missing = "An add-on";
    } else if (command->action == ACTION_CAST && work->card->spell_count == LIMIT_UNIT_SPELLS) {
        missing = "A unit's ninth ability with an effect";
    } else if (command->action == ACTION_CAST) {
        work->card->spells[work->card->spell_count++] = ability;
    }
    return add_button(work, button, missing);
}

static bool add_recipes(card_loader *work, ability_id ability) {
    const ability_rule *rule = rule_of(work->sim, ability);
    for (uint32_t i = 0; i < rule->economy.recipes.count; i++) {
        const recipe *item = &rule->economy.recipes.items[i];
        const class_command command = {item->name,
                                       rule->kind == ABILITY_BUILD ? ACTION_BUILD : ACTION_TRAIN};
        if (!add_command(work, ability, &command, (int)item->index, item)) {
            return false;
        }
    }
    return true;
}

static bool add_ability(card_loader *work, const char *id) {
    ability_id ability;
    if (!ability_load(work->sim, id, &ability, work->error)) {
        return false;
    }
    const ability_rule *rule = rule_of(work->sim, ability);
    if (rule->kind == ABILITY_OTHER) {
        return !rule->class_name ||
               add_button(work, (card_button){.command = {ability, ACTION_CAST}}, rule->class_name);
    }
    work->card->queue_size = MAX_OF((int32_t)work->card->queue_size, rule->economy.queue_size);
    const class_command *commands = class_commands[rule->kind];
    if (!commands[0].name) {
        return add_recipes(work, ability);
    }
    if (rule->kind == ABILITY_MORPH && rule->economy.recipes.count == 0) {
        return true;
    }
    for (int i = 0; i < MOST_COMMANDS && commands[i].name; i++) {
        if (!add_command(work, ability, &commands[i], i, NULL)) {
            return false;
        }
    }
    return true;
}

static const char *kept(arena *memory, const char *text) {
    return text && *text ? arena_text(memory, text) : NULL;
}

static bool add_slot(card_loader *work, const layout_button *button) {
    static const char *const types[SLOT_OTHER] = {"AbilCmd", "Submenu", "CancelSubmenu", "Passive"};
    arena *memory = &work->sim->memory;
    slot_kind kind = SLOT_COMMAND;
    while (kind < SLOT_OTHER && !text_equal_nocase(button->type, types[kind])) {
        kind++;
    }
    /* SelectBuilder is for a structure under construction, which shows only its commands. */
    if (text_equal_nocase(button->type, "Undefined") ||
        text_equal_nocase(button->type, "SelectBuilder") ||
        (kind == SLOT_COMMAND && !*button->command)) {
        return true;
    }
    card_slot slot = {kind,
                      button->row,
                      button->column,
                      kept(memory, button->face),
                      .card = kept(memory, button->card),
                      .opens = kept(memory, button->opens)};
    if (kind == SLOT_COMMAND) {
        slot.command =
            arena_format(memory, "%s%s", button->command, strchr(button->command, ',') ? "" : ",0");
    } else if (!requirement_add(work->sim, button->requirement, &slot.needs, work->error)) {
        return false;
    }
    return (ARRAY_PUSH(memory, &work->card->slots, slot) && !memory->failed) ||
           fail_memory(work->error);
}

static bool add_tech_name(card_loader *work, const char *name) {
    simulation *sim = work->sim;
    const uint32_t number = table_add(&abilities_of(sim)->tech_names, &sim->memory, span_of(name));
    return (number != NO_ENTRY && ARRAY_PUSH(&sim->memory, &work->card->tech_names, number)) ||
           fail_memory(work->error);
}

bool card_load(simulation *sim, uint32_t type, thaw_error *error) {
    const char *id = sim->types.items[type].id;
    const text_list abilities = sim->types.items[type].abilities;
    arena scratch = {0};
    card_loader work = {sim,
                        {sim->data, &scratch, sim->findings, error},
                        .card = TYPE_PART(sim, SYSTEM_ABILITIES, command_card, type),
                        .error = error};
    bool loaded =
        catalog_decode(&work.scratch, "Unit", id, CATALOG_TABLE(card_fields), &work.record, NULL) &&
        add_tech_name(&work, id);
    for (uint32_t i = 0; loaded && i < work.record.aliases.count; i++) {
        loaded = add_tech_name(&work, work.record.aliases.items[i]);
    }
    for (uint32_t i = 0; loaded && i < abilities.count; i++) {
        loaded = add_ability(&work, abilities.items[i]);
    }
    for (uint32_t i = 0; loaded && i < work.record.buttons.count; i++) {
        loaded = add_slot(&work, &work.record.buttons.items[i]);
    }
    work.card->subgroup_priority = work.record.subgroup_priority;
    arena_free(&scratch);
    return loaded;
}
