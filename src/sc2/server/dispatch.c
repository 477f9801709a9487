/* The one command dispatcher: who may do what, and what they are told. */
#include <stdio.h>

#include "base/findings.h"
#include "sc2/server/selection.h"
#include "sc2/server/summary.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/spawn.h"
#include "sc2/sim/units.h"

static dispatch_result done_if(bool succeeded) {
    return succeeded ? DISPATCH_DONE : DISPATCH_FAILED;
}

/* A command for the selected units, once its ability is known. */
typedef struct unit_order {
    player_id player;
    bool stops; /* or else moves */
    order_target target;
    bool queue;
} unit_order;

PRINTF_LIKE(4, 5)
static dispatch_result refuse(game_server *server, const unit_order *order, thaw_error *error,
                              const char *format, ...) {
    char reason[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s", reason);
    const game_event event = {.kind = EVENT_ORDER_REFUSED, .target = order->target, .text = reason};
    return server_tell(server, order->player, event, error) ? DISPATCH_REFUSED : DISPATCH_FAILED;
}

/* Words that follow "unit 7", or NULL if it takes the order. */
static const char *refusal(const simulation *sim, const sim_unit *unit, const unit_order *order) {
    const unit_type *type = unit_type_of(sim, unit);
    if (unit->owner != order->player) {
        return "belongs to another player";
    }
    if (!type->known) {
        return "is of an unknown type";
    }
    if (type->flags & UNIT_FLAG_UNCOMMANDABLE) {
        return "takes no commands";
    }
    return order->stops ? NULL : sim_move_refusal(sim, unit, order->target, order->queue);
}

static bool carry_out(game_server *server, const unit_order *order, thaw_error *error) {
    if (!order->stops) {
        return sim_order_move(server->sim, ids_of(&server->takers), order->target, order->queue,
                              error);
    }
    /* A queued stop has nothing to do: a unit stops by itself at the end of its queue. */
    for (uint32_t i = 0; !order->queue && i < server->takers.count; i++) {
        sim_order_stop(server->sim, sim_find_unit(server->sim, server->takers.items[i]));
    }
    return true;
}

static dispatch_result give_order(game_server *server, const unit_order *order, thaw_error *error) {
    const simulation *sim = server->sim;
    const unit_set *selection = &server->players[order->player].selection;
    if (selection->count == 0) {
        return refuse(server, order, error, "nothing is selected");
    }
    if (order->target.kind == TARGET_UNIT && !is_visible(sim_find_unit(sim, order->target.unit))) {
        return refuse(server, order, error, "there is no unit %u in sight", order->target.unit);
    }
    server->takers.count = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        if (!refusal(sim, sim_find_unit(sim, selection->items[i]), order) &&
            !ARRAY_PUSH(&server->memory, &server->takers, selection->items[i])) {
            return done_if(fail_memory(error));
        }
    }
    if (server->takers.count == 0) {
        const sim_unit *first = sim_find_unit(sim, selection->items[0]);
        return refuse(server, order, error, "unit %u (%s) %s", first->id,
                      unit_type_of(sim, first)->id, refusal(sim, first, order));
    }
    const game_event confirmed = {
        .kind = EVENT_ORDER_CONFIRMED, .unit = server->takers.items[0], .target = order->target};
    return done_if(carry_out(server, order, error) &&
                   server_tell(server, order->player, confirmed, error));
}

/* Only the members that the kind uses, since the target becomes part of the hash. */
static order_target plain_target(order_target target) {
    return target.kind == TARGET_UNIT ? (order_target){.kind = TARGET_UNIT, .unit = target.unit}
                                      : (order_target){.kind = target.kind, .point = target.point};
}

static dispatch_result use_ability(game_server *server, player_id player, const char *ability,
                                   const game_command *request, thaw_error *error) {
    const unit_order order = {player, text_equal_nocase(ability, STOP_ABILITY),
                              plain_target(request->target), request->queue};
    if (!order.stops && !text_equal_nocase(ability, MOVE_ABILITY)) {
        return done_if(FAIL(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                            "the ability \"%s\" is not implemented; move and stop are", ability));
    }
    if (order.stops != (order.target.kind == TARGET_NONE)) {
        return done_if(FAIL(error, THAW_ERROR_FORMAT, NOWHERE, "%s",
                            order.stops ? "stop takes no target" : "move needs a point or a unit"));
    }
    return give_order(server, &order, error);
}

static dispatch_result smart(game_server *server, player_id player, const game_command *request,
                             thaw_error *error) {
    const dispatch_result result = use_ability(server, player, MOVE_ABILITY, request, error);
    if (result == DISPATCH_DONE && request->target.kind == TARGET_UNIT &&
        !server->combat_reported) {
        const uint32_t owner = sim_find_unit(server->sim, request->target.unit)->owner;
        if (owner != player && owner != NEUTRAL_PLAYER) {
            server->combat_reported = true;
            report(server->sim->findings, THAW_SEVERITY_WARNING, "not-implemented", NOWHERE,
                   "combat is not implemented: units sent at another player's only walk up to it");
        }
    }
    return result;
}

static bool spawn(game_server *server, player_id player, const game_command *request,
                  thaw_error *error) {
    if (player != LOCAL_PLAYER) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "only the host may spawn units");
    }
    if (request->owner >= PLAYER_COUNT) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no player %u", request->owner);
    }
    return server_reserve_view(server, request->count, error) &&
           sim_spawn(server->sim, request->name, request->owner, request->target.point,
                     request->count, error);
}

dispatch_result server_dispatch(game_server *server, player_id player, const game_command *request,
                                thaw_error *error) {
    if (player >= PLAYER_COUNT) {
        return done_if(FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no player %u", player));
    }
    switch (request->kind) {
    case COMMAND_NOTHING:
        return DISPATCH_DONE;
    case COMMAND_SELECT:
    case COMMAND_SELECT_ALL:
    case COMMAND_GROUP_SET:
    case COMMAND_GROUP_ADD:
    case COMMAND_GROUP_RECALL:
        return done_if(server_select(server, player, request, error));
    case COMMAND_SMART:
        return smart(server, player, request, error);
    case COMMAND_ORDER:
        return use_ability(server, player, request->name, request, error);
    case COMMAND_UNIT_INFO:
        return done_if(server_describe_selection(server, player, error));
    case COMMAND_SPAWN:
        return done_if(spawn(server, player, request, error));
    case COMMAND_WAIT:
    case COMMAND_SCREENSHOT:
        break;
    }
    return done_if(FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "that command is not for a server"));
}
