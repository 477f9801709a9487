/* Finding a unit's command, and judging whether it is enabled. */
#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/overrides.h"

/* What a player may call a command, whichever ability has it. */
static const char *const action_words[ACTION_CAST] = {
    [ACTION_MOVE] = "move",     [ACTION_PATROL] = "patrol", [ACTION_HOLD] = "hold",
    [ACTION_STOP] = "stop",     [ACTION_ATTACK] = "attack", [ACTION_LOAD] = "load",
    [ACTION_UNLOAD] = "unload",
};

static const char *button_refusal(const simulation *sim, const sim_unit *unit,
                                  const card_button *button) {
    if (button->gap != NO_GAP) {
        return button->gap_refusal;
    }
    if (button->is_suppressed || !ability_is_enabled(sim, unit, button->command.ability)) {
        return "has that command disabled";
    }
    return requirement_is_met(sim, &button->needs, unit->owner, unit)
               ? NULL
               : "lacks what that command requires";
}

/* Of buttons that a name or an action fits, the lowest is meant. */
static int button_rank(const simulation *sim, const sim_unit *unit, const card_button *button) {
    const bool is_scan_move = button->command.action == ACTION_ATTACK &&
                              rule_of(sim, button->command.ability)->kind == ABILITY_MOVE;
    return button->gap != NO_GAP ? 3 : button_refusal(sim, unit, button) ? 2 : is_scan_move;
}

static const card_button *better_button(const simulation *sim, const sim_unit *unit,
                                        const card_button *best, const card_button *other) {
    return !best || button_rank(sim, unit, other) < button_rank(sim, unit, best) ? other : best;
}

/* An `ability` of 0 stands for any. NULL if there is no such button. */
static const card_button *find_button(const simulation *sim, const sim_unit *unit,
                                      ability_id ability, command_action action) {
    const command_card *card = card_of(sim, unit);
    const card_button *best = NULL;
    for (uint32_t i = 0; i < card->buttons.count; i++) {
        const card_button *button = &card->buttons.items[i];
        if (button->command.action == action && button->gap == NO_GAP &&
            (!ability || button->command.ability == ability)) {
            best = better_button(sim, unit, best, button);
        }
    }
    return best;
}

static const card_button *named_button(const simulation *sim, const sim_unit *unit,
                                       const char *name) {
    for (command_action action = 0; action < ACTION_CAST; action++) {
        if (text_equal_nocase(name, action_words[action])) {
            return find_button(sim, unit, 0, action);
        }
    }
    span rest = span_of(name), ability = rest, command;
    span_split(&rest, ',', &ability);
    const bool names_command = span_split(&rest, ',', &command);
    int64_t index;
    const bool is_numbered = names_command && span_to_int(command, &index);
    const command_card *card = card_of(sim, unit);
    for (uint32_t i = 0; i < card->buttons.count; i++) {
        const card_button *button = &card->buttons.items[i];
        if (span_equal_nocase(ability, ability_name(sim, button->command.ability)) &&
            (!names_command || !button->name ||
             (is_numbered ? index == button->index : span_equal_nocase(command, button->name)))) {
            return button;
        }
    }
    return NULL;
}

const char *ability_find(simulation *sim, const sim_unit *unit, const char *name,
                         ability_command *out) {
    const card_button *button = named_button(sim, unit, name);
    if (!button) {
        return "has no such command";
    }
    if (button->gap != NO_GAP) {
        sim_meet_gap(sim, button->gap);
    }
    *out = button->command;
    return button_refusal(sim, unit, button);
}

bool ability_for_action(const simulation *sim, const sim_unit *unit, command_action action,
                        ability_command *out) {
    const card_button *button = find_button(sim, unit, 0, action);
    if (!button || button_refusal(sim, unit, button)) {
        return false;
    }
    *out = button->command;
    return true;
}

static const char *state_refusal(const sim_unit *unit) {
    return unit->state & UNIT_DEAD      ? "is dead"
           : unit->state & UNIT_HIDDEN  ? "is hidden"
           : unit->state & UNIT_CARRIED ? "is inside a transport"
           : unit->state & UNIT_PAUSED  ? "is paused"
                                        : NULL;
}

const char *ability_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target) {
    if (unit->state & UNIT_INACTIVE) {
        return state_refusal(unit);
    }
    const card_button *button = find_button(sim, unit, command.ability, command.action);
    const char *refusal = button ? button_refusal(sim, unit, button) : "has no such command";
    if (!refusal && command.action == ACTION_LOAD && target.kind == TARGET_UNIT) {
        const sim_unit *passenger = sim_find_unit(sim, target.unit);
        return passenger && !cargo_refusal(sim, unit, passenger) ? NULL : "cannot load that unit";
    }
    if (refusal || command.action != ACTION_CAST) {
        return refusal;
    }
    if (unit_stats_of(sim, unit)->conditions & (CONDITION_STUNNED | CONDITION_SILENCED)) {
        return "has its abilities disabled";
    }
    return spell_refusal(sim, unit, command.ability, target);
}

ability_id ability_of_unit(const simulation *sim, const sim_unit *unit, const char *id) {
    const text_list all = unit_type_of(sim, unit)->abilities;
    for (uint32_t i = 0; id && i < all.count; i++) {
        if (text_equal_nocase(all.items[i], id)) {
            return table_find(&abilities_of(sim)->ids, span_of(all.items[i])) + 1;
        }
    }
    return 0;
}
