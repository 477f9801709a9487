#include "sc2/server/ordering.h"

#include <stdio.h>

#include "sc2/sim/cargo.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/weapons.h"

typedef struct order_request {
    player_id player, listener;
    const char *ability; /* NULL for a right click */
    order_target target;
    bool queue;
} order_request;

PRINTF_LIKE(4, 5)
static dispatch_result refuse(game_server *server, const order_request *request, thaw_error *error,
                              const char *format, ...) {
    char reason[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s", reason);
    const game_event event = {EVENT_ORDER_REFUSED, .target = request->target, .text = reason};
    return server_tell(server, request->listener, event, error) ? DISPATCH_REFUSED
                                                                : DISPATCH_FAILED;
}

/* The functions that choose an order return why there is none, in words that follow "unit 7". */
static const char *choose_by_name(simulation *sim, const sim_unit *unit, const char *ability,
                                  sim_order *order) {
    const char *refusal = ability_find(sim, unit, ability, &order->command);
    return refusal ? refusal : ability_refusal(sim, unit, order->command, order->target);
}

static bool would_attack(simulation *sim, const sim_unit *unit, const sim_unit *target) {
    fixed range;
    return player_relation(sim, unit->owner, target->owner) == RELATION_ENEMY &&
           weapon_can_hit(sim, unit, target, &range);
}

static bool would_board(simulation *sim, const sim_unit *unit, const sim_unit *transport) {
    ability_command load;
    return !(transport->state & UNIT_INACTIVE) &&
           ability_for_action(sim, transport, ACTION_LOAD, &load) &&
           !cargo_refusal(sim, transport, unit);
}

static const char *choose_for_right_click(simulation *sim, const sim_unit *unit, sim_order *order) {
    const sim_unit *target =
        order->target.kind == TARGET_UNIT ? sim_find_unit(sim, order->target.unit) : NULL;
    if (target && would_attack(sim, unit, target) &&
        ability_for_action(sim, unit, ACTION_ATTACK, &order->command)) {
        return ability_refusal(sim, unit, order->command, order->target);
    }
    if (!ability_for_action(sim, unit, ACTION_MOVE, &order->command)) {
        return "cannot move";
    }
    const char *refusal = ability_refusal(sim, unit, order->command, order->target);
    if (!refusal && target && would_board(sim, unit, target)) {
        order->command.action = ACTION_LOAD;
        order->boards = true;
    }
    return refusal;
}

static const char *choose_order(simulation *sim, const sim_unit *unit, const order_request *request,
                                sim_order *order) {
    const unit_type *type = unit_type_of(sim, unit);
    if (unit->owner != request->player) {
        return "belongs to another player";
    }
    if (!type->known) {
        return "is of an unknown type";
    }
    if (type->flags & UNIT_FLAG_UNCOMMANDABLE) {
        return "takes no commands";
    }
    *order = (sim_order){.target = request->target};
    const char *refusal = request->ability ? choose_by_name(sim, unit, request->ability, order)
                                           : choose_for_right_click(sim, unit, order);
    return refusal ? refusal : sim_order_refusal(sim, unit, order, request->queue);
}

/* Only the members that the kind uses, since the target becomes part of the hash. */
static order_target plain_target(const simulation *sim, order_target target) {
    switch (target.kind) {
    case TARGET_UNIT:
        return (order_target){TARGET_UNIT, .unit = target.unit};
    case TARGET_POINT:
        return (order_target){TARGET_POINT, nav_clamp(&sim->grid, target.point)};
    default:
        return (order_target){TARGET_NONE};
    }
}

static bool find_takers(game_server *server, const order_request *request) {
    const unit_set *selection = &server->players[request->player].selection;
    server->takers.count = server->orders.count = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        const sim_unit *unit = sim_find_unit(server->sim, selection->items[i]);
        sim_order order;
        if (!choose_order(server->sim, unit, request, &order) &&
            !(ARRAY_PUSH(&server->memory, &server->takers, unit->id) &&
              ARRAY_PUSH(&server->memory, &server->orders, order))) {
            return false;
        }
    }
    return true;
}

static dispatch_result give(game_server *server, const order_request *request, thaw_error *error) {
    simulation *sim = server->sim;
    const unit_set *selection = &server->players[request->player].selection;
    if (selection->count == 0) {
        return refuse(server, request, error, "nothing is selected");
    }
    const order_target target = request->target;
    if (target.kind == TARGET_UNIT && !sim_find_known_unit(sim, request->player, target.unit)) {
        return refuse(server, request, error, "there is no unit %u in sight", target.unit);
    }
    if (!find_takers(server, request)) {
        return done_if(fail_memory(error));
    }
    if (server->takers.count == 0) {
        const sim_unit *first = sim_find_unit(sim, selection->items[0]);
        sim_order order;
        return refuse(server, request, error, "unit %u (%s) %s", first->id,
                      unit_type_of(sim, first)->id, choose_order(sim, first, request, &order));
    }
    const game_event confirmed = {EVENT_ORDER_CONFIRMED, .unit = server->takers.items[0],
                                  .target = target};
    return done_if(sim_give_orders(sim, ids_of(&server->takers), server->orders.items,
                                   request->queue, error) &&
                   server_tell(server, request->listener, confirmed, error));
}

dispatch_result server_order(game_server *server, player_id player, player_id listener,
                             const game_command *request, thaw_error *error) {
    const order_request order = {player, listener,
                                 request->kind == COMMAND_ORDER ? request->name : NULL,
                                 plain_target(server->sim, request->target), request->queue};
    return give(server, &order, error);
}
