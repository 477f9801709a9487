#include "sc2/sim/abilities/offers.h"

#include <string.h>

#include "sc2/sim/economy/state.h"
#include "sc2/sim/tech.h"

static bool is_named(const card_button *button, const char *name) {
    return button->name && strcmp(button->name, name) == 0;
}

/* Such a button makes way for the one that shares its place. */
static bool has_no_use(const simulation *sim, const sim_unit *unit, const card_button *button) {
    const ability_command command = button->command;
    if (button->gap != NO_GAP) {
        return unit->state & UNIT_UNFINISHED || is_named(button, "Cancel") ||
               is_named(button, "Halt");
    }
    if (command.action == ACTION_CANCEL) {
        return !economy_can_cancel(sim, unit, command);
    }
    if (unit->state & UNIT_UNFINISHED) {
        return command.action != ACTION_RALLY;
    }
    if (command.action == ACTION_MORPH) {
        const text_list made = recipe_of(sim, command)->units;
        return made.count && strcmp(made.items[0], unit_type_of(sim, unit)->id) == 0;
    }
    return command.action == ACTION_RETURN && harvester_of(sim, unit)->load <= 0;
}

button_offer requirement_offer(const simulation *sim, const sim_unit *unit,
                               const requirement *needs) {
    const requirement_verdict verdict = requirement_judge(sim, needs, unit->owner, unit);
    if (verdict.is_met || tech_switch_is_on(sim, unit->owner, TECH_WAIVES_REQUIREMENTS)) {
        return (button_offer){OFFER_ENABLED};
    }
    return (button_offer){verdict.is_hidden ? OFFER_HIDDEN : OFFER_DISABLED,
                          "lacks what that command requires", verdict.lacks, !needs->reads_unit};
}

static const char *readiness_refusal(const simulation *sim, const sim_unit *unit,
                                     const card_button *button) {
    const ability_command command = button->command;
    const char *refusal = command_state_refusal(sim, unit, command.action);
    refusal = refusal ? refusal : button_refusal(sim, unit, button);
    if (refusal || command.action < ACTION_CAST) {
        return refusal;
    }
    if (command.action == ACTION_CAST) {
        return spell_cost_refusal(sim, unit, command.ability);
    }
    return command.action == ACTION_MORPH && unit->state & UNIT_PRODUCING ? "is busy producing"
                                                                          : NULL;
}

button_offer button_offer_of(const simulation *sim, const sim_unit *unit,
                             const card_button *button) {
    if (button->is_suppressed ||
        (button->gap == NO_GAP && button_is_forbidden(sim, unit->owner, button))) {
        return (button_offer){OFFER_HIDDEN, .is_for_type = true};
    }
    if (has_no_use(sim, unit, button)) {
        return (button_offer){OFFER_HIDDEN};
    }
    const button_offer required = requirement_offer(sim, unit, &button->needs);
    if (button->gap != NO_GAP && required.level != OFFER_HIDDEN) {
        return (button_offer){OFFER_DISABLED, button->gap_refusal, .is_for_type = true};
    }
    if (required.level != OFFER_ENABLED) {
        return required;
    }
    const char *refusal = readiness_refusal(sim, unit, button);
    return (button_offer){refusal ? OFFER_DISABLED : OFFER_ENABLED, refusal};
}
