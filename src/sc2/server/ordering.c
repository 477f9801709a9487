#include "sc2/server/ordering.h"

#include <stdio.h>
#include <stdlib.h>

#include "sc2/server/view/view.h"
#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/behaviors.h"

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

static const char *choose_order(simulation *sim, const sim_unit *unit, const order_request *request,
                                sim_order *order) {
    const unit_type *type = unit_type_of(sim, unit);
    if (unit->owner != request->player) {
        return "belongs to another player";
    }
    if (!type->known) {
        return "is of an unknown type";
    }
    if (type->flags & UNIT_FLAG_UNCOMMANDABLE ||
        unit_stats_of(sim, unit)->conditions & CONDITION_UNCOMMANDABLE) {
        return "takes no commands";
    }
    return sim_choose_order(sim, unit, request->ability, request->target, request->queue, order);
}

/* `refusal` is that of the selection's first unit. */
static bool ask_selection(game_server *server, const order_request *request, const char **refusal) {
    const unit_set *selection = &server->players[request->player].selection;
    server->takers.count = server->orders.count = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        const sim_unit *unit = sim_find_unit(server->sim, selection->items[i]);
        sim_order order;
        const char *why_not = choose_order(server->sim, unit, request, &order);
        *refusal = i == 0 ? why_not : *refusal;
        if (!why_not && !(ARRAY_PUSH(&server->memory, &server->takers, unit->id) &&
                          ARRAY_PUSH(&server->memory, &server->orders, order))) {
            return false;
        }
    }
    return true;
}

/* An order meets what is not implemented once, however many units it is put to. */
static bool find_takers(game_server *server, const order_request *request, const char **refusal) {
    simulation *sim = server->sim;
    const uint32_t gap_count = sim->gap_uses.count;
    uint64_t *before = calloc((size_t)gap_count + 1, sizeof *before);
    if (!before) {
        return false;
    }
    for (uint32_t gap = 0; gap < gap_count; gap++) {
        before[gap] = sim->gap_uses.items[gap].count;
    }
    const bool asked = ask_selection(server, request, refusal);
    for (uint32_t gap = 0; gap < gap_count; gap++) {
        sim->gap_uses.items[gap].count = MIN_OF(sim->gap_uses.items[gap].count, before[gap] + 1);
    }
    free(before);
    return asked;
}

static void keep_best_caster(game_server *server) {
    const uint32_t best =
        sim_best_caster(server->sim, ids_of(&server->takers), server->orders.items);
    server->takers.items[0] = server->takers.items[best];
    server->orders.items[0] = server->orders.items[best];
    server->takers.count = server->orders.count = 1;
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
    const char *refusal = "";
    if (!find_takers(server, request, &refusal)) {
        return done_if(fail_memory(error));
    }
    if (server->takers.count == 0) {
        const sim_unit *first = sim_find_unit(sim, selection->items[0]);
        return refuse(server, request, error, "unit %u (%s) %s", first->id,
                      unit_type_of(sim, first)->id, refusal);
    }
    const sim_order *order = &server->orders.items[0];
    if (sim_order_is_for_one(order)) {
        keep_best_caster(server);
    }
    const game_event confirmed = {EVENT_ORDER_CONFIRMED, .unit = server->takers.items[0],
                                  .target = target,
                                  .order = waypoint_kind_of(order->command.action)};
    return done_if(sim_give_orders(sim, ids_of(&server->takers), server->orders.items,
                                   request->queue, error) &&
                   server_tell(server, request->listener, confirmed, error));
}

dispatch_result server_order(game_server *server, player_id player, player_id listener,
                             const game_command *request, thaw_error *error) {
    const order_request order = {player, listener,
                                 request->kind == COMMAND_ORDER ? request->name : NULL,
                                 sim_plain_target(server->sim, request->target), request->queue};
    return give(server, &order, error);
}

dispatch_result server_autocast(game_server *server, player_id player, player_id listener,
                                const game_command *request, thaw_error *error) {
    simulation *sim = server->sim;
    const unit_set *selection = &server->players[player].selection;
    bool is_set = false;
    for (uint32_t i = 0; i < selection->count; i++) {
        sim_unit *unit = sim_find_unit(sim, selection->items[i]);
        const card_button *button =
            server_commands_unit(sim, player, unit) ? button_named(sim, unit, request->name) : NULL;
        is_set |=
            button && ability_set_autocast(sim, unit, button->command.ability, request->is_on);
    }
    return is_set ? DISPATCH_DONE
                  : refuse(server, &(order_request){player, listener}, error,
                           "no selected unit can cast %s by itself", request->name);
}
