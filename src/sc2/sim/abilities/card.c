/* Finding a unit's command, and judging whether it is enabled. */
#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/economy/state.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/tech.h"

/* What a player may call a command, whichever ability has it. */
static const char *const action_words[ACTION_COUNT] = {
    [ACTION_MOVE] = "move",     [ACTION_PATROL] = "patrol", [ACTION_HOLD] = "hold",
    [ACTION_STOP] = "stop",     [ACTION_ATTACK] = "attack", [ACTION_LOAD] = "load",
    [ACTION_UNLOAD] = "unload", [ACTION_GATHER] = "gather", [ACTION_RETURN] = "return",
    [ACTION_RALLY] = "rally",   [ACTION_CANCEL] = "cancel",
};

const char *action_word(command_action action) {
    return action_words[action];
}

/* Allowing or forbidding a unit or an upgrade does the same to the commands that make it. */
bool button_is_forbidden(const simulation *sim, uint32_t player, const card_button *button) {
    const ability_command command = button->command;
    const tech_item own = {TECH_ABILITY, ability_name(sim, command.ability), button->index};
    tech_verdict verdict = tech_verdict_on(sim, player, own);
    if (command.action >= ACTION_BUILD) {
        const recipe *item = recipe_of(sim, command);
        const tech_item made = item->units.count ? (tech_item){TECH_UNIT, item->units.items[0]}
                                                 : (tech_item){TECH_UPGRADE, item->upgrade};
        verdict = MAX_OF(verdict, tech_verdict_on(sim, player, made));
    }
    return verdict == TECH_FORBIDDEN || (verdict == TECH_UNDECIDED && button->is_restricted &&
                                         tech_switch_is_on(sim, player, TECH_RESTRICTS));
}

const char *button_refusal(const simulation *sim, const sim_unit *unit, const card_button *button) {
    if (button->gap != NO_GAP) {
        return button->gap_refusal;
    }
    if (button->is_suppressed || !ability_is_enabled(sim, unit, button->command.ability)) {
        return "has that command disabled";
    }
    if (button_is_forbidden(sim, unit->owner, button)) {
        return "is not allowed that command";
    }
    if (button->command.action == ACTION_CANCEL &&
        !economy_can_cancel(sim, unit, button->command)) {
        return "has nothing to cancel";
    }
    return requirement_is_met(sim, &button->needs, unit->owner, unit) ||
                   tech_switch_is_on(sim, unit->owner, TECH_WAIVES_REQUIREMENTS)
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
                                      ability_command wanted) {
    const command_card *card = card_of(sim, unit);
    const card_button *best = NULL;
    for (uint32_t i = 0; i < card->buttons.count; i++) {
        const card_button *button = &card->buttons.items[i];
        if (button->command.action == wanted.action && button->gap == NO_GAP &&
            (!wanted.ability || (button->command.ability == wanted.ability &&
                                 button->command.index == wanted.index))) {
            best = better_button(sim, unit, best, button);
        }
    }
    return best;
}

static const card_button *button_with_face(const simulation *sim, const sim_unit *unit,
                                           const char *face) {
    const command_card *card = card_of(sim, unit);
    const card_button *best = NULL;
    for (uint32_t i = 0; i < card->buttons.count; i++) {
        const card_button *button = &card->buttons.items[i];
        if (button->face && text_equal_nocase(button->face, face)) {
            best = better_button(sim, unit, best, button);
        }
    }
    return best;
}

const card_button *button_named(const simulation *sim, const sim_unit *unit, const char *name) {
    for (command_action action = 0; action < ACTION_COUNT; action++) {
        if (action_words[action] && text_equal_nocase(name, action_words[action])) {
            return find_button(sim, unit, (ability_command){.action = action});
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
    /* The game takes one rally ability for another, and its own maps count on that. */
    return span_equal_nocase(ability, "Rally")
               ? find_button(sim, unit, (ability_command){.action = ACTION_RALLY})
               : button_with_face(sim, unit, name);
}

const char *ability_find(simulation *sim, const sim_unit *unit, const char *name,
                         ability_command *out) {
    const card_button *button = button_named(sim, unit, name);
    if (!button) {
        return "has no such command";
    }
    if (button->gap != NO_GAP) {
        sim_meet_gap(sim, button->gap);
    }
    *out = button->command;
    const char *refusal = button_refusal(sim, unit, button);
    return refusal ? refusal : economy_ready(sim, *out);
}

bool ability_for_action(const simulation *sim, const sim_unit *unit, command_action action,
                        ability_command *out) {
    const card_button *button = find_button(sim, unit, (ability_command){.action = action});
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

const char *command_state_refusal(const simulation *sim, const sim_unit *unit,
                                  command_action action) {
    if (unit->state & UNIT_INACTIVE) {
        return state_refusal(unit);
    }
    if ((unit->state & UNIT_CHANGING) && action != ACTION_CANCEL && action != ACTION_RALLY) {
        return unit->state & UNIT_MORPHING ? "is morphing" : "is under construction";
    }
    const bool is_silenced = action >= ACTION_CAST && unit_stats_of(sim, unit)->conditions &
                                                          (CONDITION_STUNNED | CONDITION_SILENCED);
    return is_silenced ? "has its abilities disabled" : NULL;
}

const char *ability_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target) {
    const char *unfit = command_state_refusal(sim, unit, command.action);
    if (unfit) {
        return unfit;
    }
    const card_button *button = find_button(sim, unit, command);
    const char *refusal = button ? button_refusal(sim, unit, button) : "has no such command";
    if (!refusal && command.action == ACTION_LOAD && target.kind == TARGET_UNIT) {
        const sim_unit *passenger = sim_find_unit(sim, target.unit);
        return passenger && !cargo_refusal(sim, unit, passenger) ? NULL : "cannot load that unit";
    }
    if (refusal || command.action < ACTION_CAST) {
        return refusal;
    }
    return command.action == ACTION_CAST ? spell_refusal(sim, unit, command.ability, target)
                                         : economy_refusal(sim, unit, command, target);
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
