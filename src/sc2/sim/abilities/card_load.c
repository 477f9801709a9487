/* A type's commands are those of its abilities that a button of its card names. */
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
};

typedef struct layout_button {
    const char *type, *command, *requirement;
} layout_button;

typedef struct card_record {
    ARRAY(layout_button) buttons; /* of all its pages */
    text_list aliases;
} card_record;

static const catalog_field button_fields[] = {
    CATALOG_FIELD(layout_button, "Type", type, CATALOG_TEXT),
    CATALOG_FIELD(layout_button, "AbilCmd", command, CATALOG_TEXT),
    CATALOG_FIELD(layout_button, "Requirements", requirement, CATALOG_LINK,
                  .catalog = "Requirement"),
};

static bool decode_page(const catalog_decoder *decoder, const catalog_node *page, void *owner) {
    card_record *record = owner;
    const catalog_list buttons = catalog_array(page, "LayoutButtons");
    for (uint32_t i = 0; i < buttons.count; i++) {
        layout_button button = {.type = "AbilCmd", .command = ""};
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
};

typedef struct card_loader {
    simulation *sim;
    catalog_decoder scratch;
    card_record record;
    command_card *card;
    thaw_error *error;
} card_loader;

static const layout_button *find_layout_button(const card_record *record, const ability_rule *rule,
                                               int64_t index) {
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
        if (span_to_int(command, &number)
                ? number == index
                : span_equal_nocase(command, class_commands[rule->kind][index].name)) {
            return button;
        }
    }
    return NULL;
}

typedef struct command_record {
    const char *state, *requirement;
    uint32_t is_hidden;
} command_record;

static const char *const hidden_flag[] = {"Hidden", NULL};

static bool read_command(const card_loader *work, const char *ability, const char *name,
                         command_record *out) {
    arena *memory = work->scratch.memory;
    const catalog_field fields[] = {
        CATALOG_FIELD(command_record, arena_format(memory, "CmdButtonArray[%s].State", name), state,
                      CATALOG_TEXT),
        CATALOG_FIELD(command_record, arena_format(memory, "CmdButtonArray[%s].Requirements", name),
                      requirement, CATALOG_LINK, .catalog = "Requirement"),
        CATALOG_FIELD(command_record, arena_format(memory, "CmdButtonArray[%s].Flags", name),
                      is_hidden, CATALOG_FLAGS, .names = hidden_flag),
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

static bool add_command(card_loader *work, ability_id ability, int index) {
    const ability_rule *rule = rule_of(work->sim, ability);
    const class_command *command = &class_commands[rule->kind][index];
    const layout_button *placed = find_layout_button(&work->record, rule, index);
    const bool is_scan_move = rule->kind == ABILITY_MOVE && command->action == ACTION_ATTACK;
    if (!placed && (work->record.buttons.count > 0 || is_scan_move)) {
        return true;
    }
    command_record record;
    card_button button = {{ability, command->action}, .name = command->name, .index = index};
    if (!read_command(work, rule->id, command->name, &record) ||
        !requirement_add(work->sim, record.requirement, &button.needs, work->error) ||
        !requirement_add(work->sim, placed ? placed->requirement : NULL, &button.needs,
                         work->error)) {
        return false;
    }
    button.is_suppressed = record.is_hidden || text_equal_nocase(record.state, "Suppressed");
    const char *missing = button.needs.unsupported;
    if (command->is_missing) {
        missing = arena_format(&work->sim->memory, "%s's %s", rule->class_name, command->name);
    } else if (command->action == ACTION_CAST && work->card->spell_count == LIMIT_UNIT_SPELLS) {
        missing = "A unit's ninth ability with an effect";
    } else if (command->action == ACTION_CAST) {
        work->card->spells[work->card->spell_count++] = ability;
    }
    return add_button(work, button, missing);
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
    for (int i = 0; i < MOST_COMMANDS && class_commands[rule->kind][i].name; i++) {
        if (!add_command(work, ability, i)) {
            return false;
        }
    }
    return true;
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
    arena_free(&scratch);
    return loaded;
}
