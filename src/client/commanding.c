#include "client/commanding.h"

game_command commanding_press(commanding *state, const snapshot *world,
                              const snapshot_button *button, bool queue) {
    const game_command nothing = {COMMAND_NOTHING};
    if (button->flags & BUTTON_PASSIVE) {
        return nothing;
    }
    if (!(button->flags & BUTTON_ENABLED)) {
        state->refusal = button->refusal ? world->names[button->refusal] : "Not available";
        return nothing;
    }
    if (button->command && button->flags & (BUTTON_TAKES_POINT | BUTTON_TAKES_UNIT)) {
        *state = (commanding){state->card, .pending = *button};
        return nothing;
    }
    *state = (commanding){button->opens};
    return button->command ? (game_command){COMMAND_ORDER, .name = world->names[button->command],
                                            .queue = queue}
                           : nothing;
}

game_command commanding_switch_autocast(const snapshot *world, const snapshot_button *button) {
    if (!(button->flags & BUTTON_CAN_AUTOCAST)) {
        return (game_command){COMMAND_NOTHING};
    }
    return (game_command){COMMAND_AUTOCAST, .name = world->names[button->command],
                          .is_on = !(button->flags & BUTTON_AUTOCASTS)};
}

game_command commanding_aim(commanding *state, const snapshot *world, unit_id unit,
                            const fixed2 *point, bool queue) {
    const snapshot_button button = state->pending;
    game_command order = {COMMAND_ORDER, .name = world->names[button.command], .queue = queue};
    if (unit != NO_UNIT && button.flags & BUTTON_TAKES_UNIT) {
        order.target = (order_target){TARGET_UNIT, .unit = unit};
    } else if (point && button.flags & BUTTON_TAKES_POINT) {
        order.target = (order_target){TARGET_POINT, *point};
    } else {
        state->refusal = point ? "Must target a unit" : "Must target the ground";
        return (game_command){COMMAND_NOTHING};
    }
    *state = queue ? (commanding){state->card, button, button, .has_queued = true}
                   : (commanding){.sent = button};
    return order;
}

bool commanding_cancel(commanding *state) {
    const bool had_either = state->pending.command || state->card;
    *state = (commanding){state->pending.command ? state->card : 0};
    return had_either;
}

void commanding_hear(commanding *state, const game_event *event) {
    if (event->kind == EVENT_ORDER_REFUSED && state->sent.command) {
        *state = (commanding){state->sent.card, .pending = state->sent};
    } else if (event->kind == EVENT_ORDER_CONFIRMED) {
        state->sent.command = 0;
    }
}

void commanding_follow(commanding *state, const snapshot *world) {
    bool has_card = false, has_pending = false;
    for (uint32_t i = 0; i < world->selected.button_count; i++) {
        has_card |= world->selected.buttons[i].card == state->card;
        has_pending |= world->selected.buttons[i].command == state->pending.command;
    }
    state->card = has_card ? state->card : 0;
    if (!has_pending) {
        state->pending = (snapshot_button){0};
        state->has_queued = false;
    }
}
