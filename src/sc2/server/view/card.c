/* The command card of a player's selection. */
#include <stdio.h>

#include "sc2/server/view/view.h"
#include "sc2/sim/abilities/offers.h"
#include "sc2/sim/economy/state.h"

typedef struct card_viewer {
    game_server *server;
    player_id player;
    const sim_unit *focus;
} card_viewer;

/* A button as the selected unit that is best able to use it has it. */
typedef struct best_user {
    const sim_unit *unit;
    const card_button *button;
    button_offer offer;
} best_user;

static snapshot_name name_of(const card_viewer *at, const char *text) {
    return server_name(at->server, at->player, text);
}

static uint16_t clamped(int64_t amount) {
    return (uint16_t)CLAMP(amount, 0, UINT16_MAX);
}

static uint32_t cooldown_of(const simulation *sim, const best_user *user) {
    return ability_status(sim, user->unit, user->button->command.ability).cooldown;
}

static bool is_better(const simulation *sim, const best_user *user, const best_user *best) {
    return user->offer.level != best->offer.level
               ? user->offer.level > best->offer.level
               : user->offer.level == OFFER_DISABLED &&
                     cooldown_of(sim, user) < cooldown_of(sim, best);
}

static best_user find_best_user(const card_viewer *at, const card_button *button,
                                const char *command) {
    const simulation *sim = at->server->sim;
    const unit_set *selection = &at->server->players[at->player].selection;
    best_user best = {at->focus, button, button_offer_of(sim, at->focus, button)};
    const bool type_is_judged = best.offer.is_for_type;
    best_user user = best;
    for (uint32_t i = 0; i < selection->count && best.offer.level != OFFER_ENABLED; i++) {
        const sim_unit *unit = sim_find_unit(sim, selection->items[i]);
        const bool is_alike = unit->type == user.unit->type;
        if (!server_commands_unit(sim, at->player, unit) ||
            (is_alike && (!user.button || user.offer.is_for_type)) ||
            (unit->type == at->focus->type ? type_is_judged : best.offer.level == OFFER_HIDDEN)) {
            continue;
        }
        user.unit = unit;
        user.button = is_alike ? user.button : button_named(sim, unit, command);
        if (user.button) {
            user.offer = button_offer_of(sim, unit, user.button);
            best = is_better(sim, &user, &best) ? user : best;
        }
    }
    return best;
}

/* A plain word such as "attack" also reaches the selected units that have it by another ability. */
static const char *command_of(const card_viewer *at, const card_slot *slot,
                              const card_button *button) {
    const command_action action = button->command.action;
    const bool is_plain = action <= ACTION_ATTACK &&
                          button_named(at->server->sim, at->focus, action_word(action)) == button;
    return is_plain ? action_word(action) : slot->command;
}

static uint8_t target_flags(const simulation *sim, const card_button *button) {
    const ability_rule *rule = rule_of(sim, button->command.ability);
    const uint8_t either = BUTTON_TAKES_POINT | BUTTON_TAKES_UNIT;
    switch (button->command.action) {
    case ACTION_MOVE:
    case ACTION_PATROL:
    case ACTION_ATTACK:
    case ACTION_RALLY:
        return either;
    case ACTION_LOAD:
    case ACTION_GATHER:
        return BUTTON_TAKES_UNIT;
    case ACTION_UNLOAD:
        return text_equal_nocase(button->name, "UnloadAt") ? either : 0;
    case ACTION_CAST:
        return rule->kind != ABILITY_TARGETED ? 0
               : rule->spell.needs_unit       ? BUTTON_TAKES_UNIT
                                              : either;
    case ACTION_BUILD:
        return BUTTON_TAKES_POINT;
    case ACTION_MORPH:
        return rule->economy.is_placed ? BUTTON_TAKES_POINT : 0;
    default:
        return 0;
    }
}

static bool is_active(const simulation *sim, const sim_unit *unit, ability_command command) {
    const sim_order *order = unit_first_order(sim, unit);
    if (!order) {
        return command.action == ACTION_STOP;
    }
    return order->command.ability == command.ability && order->command.action == command.action &&
           order->command.index == command.index;
}

static void add_price(const card_viewer *at, ability_command command, snapshot_button *out) {
    const simulation *sim = at->server->sim;
    recipe *item = recipe_of(sim, command);
    const price cost = command.action == ACTION_MORPH ? morph_price(sim, at->focus, command)
                                                      : recipe_price(sim, item);
    out->minerals = clamped(cost.stock[RESOURCE_MINERALS]);
    out->vespene = clamped(cost.stock[RESOURCE_VESPENE]);
    if (out->flags & BUTTON_TAKES_POINT && item->units.count) {
        out->builds = name_of(at, item->units.items[0]);
    }
}

static void add_timers(const card_viewer *at, const best_user *user, snapshot_button *out) {
    const simulation *sim = at->server->sim;
    const ability_id ability = user->button->command.ability;
    const spell_rule *spell = &rule_of(sim, ability)->spell;
    const spell_status own = ability_status(sim, at->focus, ability);
    out->flags |= (own.can_autocast ? BUTTON_CAN_AUTOCAST : 0) |
                  (own.can_autocast && own.autocasts ? BUTTON_AUTOCASTS : 0);
    const uint32_t left = cooldown_of(sim, user);
    out->cooldown = share_of(left, MAX_OF(left, spell->cooldown));
    out->energy = clamped(fixed_floor(spell->cost[VITAL_ENERGY]));
}

static button_offer describe_command(const card_viewer *at, const card_slot *slot,
                                     snapshot_button *out) {
    const simulation *sim = at->server->sim;
    const card_button *button = button_named(sim, at->focus, slot->command);
    if (!button) {
        return (button_offer){OFFER_HIDDEN};
    }
    const char *command = command_of(at, slot, button);
    const best_user user = find_best_user(at, button, command);
    if (user.offer.level == OFFER_HIDDEN) {
        return user.offer;
    }
    out->command = name_of(at, command);
    if (button->gap == NO_GAP) {
        out->flags = target_flags(sim, button) |
                     (is_active(sim, at->focus, button->command) ? BUTTON_ACTIVE : 0);
        if (button->command.action >= ACTION_BUILD) {
            add_price(at, button->command, out);
        } else if (button->command.action == ACTION_CAST) {
            add_timers(at, &user, out);
        }
    }
    return user.offer;
}

static button_offer describe(const card_viewer *at, const card_slot *slot, snapshot_button *out) {
    if (slot->kind == SLOT_COMMAND) {
        return describe_command(at, slot, out);
    }
    const button_offer offer = requirement_offer(at->server->sim, at->focus, &slot->needs);
    if (offer.level == OFFER_HIDDEN || at->focus->state & UNIT_UNFINISHED) {
        return (button_offer){OFFER_HIDDEN};
    }
    out->flags = slot->kind == SLOT_PASSIVE ? BUTTON_PASSIVE : 0;
    out->opens = slot->kind == SLOT_SUBMENU ? name_of(at, slot->opens) : 0;
    return slot->kind == SLOT_OTHER
               ? (button_offer){OFFER_DISABLED, "has a kind of button that is not implemented"}
               : offer;
}

/* As a sentence of its own, for a tooltip. */
static snapshot_name refusal_of(const card_viewer *at, button_offer offer) {
    char text[256];
    if (offer.lacks) {
        const size_t prefix = text_starts_nocase(offer.lacks, "Alias_") ? sizeof "Alias_" - 1 : 0;
        snprintf(text, sizeof text, "Requires %s", offer.lacks + prefix);
    } else {
        snprintf(text, sizeof text, "This unit %s", offer.refusal);
    }
    return name_of(at, text);
}

/* Of buttons that share a place, the first that can be pressed is shown, or else the first. */
static void put_in_place(game_server *server, snapshot_button button) {
    for (uint32_t i = 0; i < server->buttons.count; i++) {
        snapshot_button *other = &server->buttons.items[i];
        if (other->card == button.card && other->row == button.row &&
            other->column == button.column) {
            const uint8_t use = BUTTON_ENABLED | BUTTON_PASSIVE;
            if ((button.flags & use) == BUTTON_ENABLED && (other->flags & use) != BUTTON_ENABLED) {
                *other = button;
            }
            return;
        }
    }
    (void)ARRAY_PUSH(&server->memory, &server->buttons, button);
}

void server_list_buttons(game_server *server, player_id player, const sim_unit *focus) {
    const card_viewer at = {server, player, focus};
    const command_card *card = card_of(server->sim, focus);
    for (uint32_t i = 0; i < card->slots.count; i++) {
        const card_slot *slot = &card->slots.items[i];
        if (slot->row < 0 || slot->row >= CARD_ROWS || slot->column < 0 ||
            slot->column >= CARD_COLUMNS) {
            continue;
        }
        snapshot_button button = {.row = (uint8_t)slot->row, .column = (uint8_t)slot->column};
        const button_offer offer = describe(&at, slot, &button);
        if (offer.level != OFFER_HIDDEN) {
            button.face = name_of(&at, slot->face);
            button.card = name_of(&at, slot->card);
            button.flags |= offer.level == OFFER_ENABLED ? BUTTON_ENABLED : 0;
            button.refusal = offer.level == OFFER_ENABLED ? 0 : refusal_of(&at, offer);
            put_in_place(server, button);
        }
    }
}
