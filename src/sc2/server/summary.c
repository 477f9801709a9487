#include "sc2/server/summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/writer.h"
#include "sc2/map/numbers.h"
#include "sc2/server/scripting.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vitals.h"
#include "sc2/sim/weapons.h"

static void describe_order(writer *line, const simulation *sim, const sim_order *order) {
    static const char *const manners[ACTION_COUNT] = {[ACTION_RETURN] = "return",
                                                      [ACTION_PATROL] = "patrol",
                                                      [ACTION_HOLD] = "hold",
                                                      [ACTION_LOAD] = "load",
                                                      [ACTION_UNLOAD] = "unload"};
    const char *manner = order->boards ? "board" : manners[order->command.action];
    write_text(line, ability_name(sim, order->command.ability));
    if (manner) {
        write_format(line, " (%s)", manner);
    }
    if (order->target.kind == TARGET_UNIT) {
        write_format(line, " to unit %u", order->target.unit);
    } else if (order->target.kind == TARGET_POINT) {
        write_format(line, " to (%g, %g)", fixed_to_double(order->target.point.x),
                     fixed_to_double(order->target.point.y));
    }
}

static void describe_doings(writer *line, const simulation *sim, const sim_unit *unit) {
    const uint32_t orders = unit_order_count(sim, unit);
    if (orders == 0) {
        write_text(line, "idle");
    } else {
        describe_order(line, sim, unit_first_order(sim, unit));
    }
    if (orders > 1) {
        write_format(line, " and %u more queued", orders - 1);
    }
    if (weapon_target(sim, unit) != NO_UNIT) {
        write_format(line, ", target unit %u", weapon_target(sim, unit));
    }
    if (cargo_count(sim, unit) > 0) {
        write_format(line, ", carrying %u", cargo_count(sim, unit));
    }
    if (production_count(sim, unit) > 0) {
        write_format(line, ", producing %u", production_count(sim, unit));
    }
    if (unit->state & UNIT_PAUSED) {
        write_text(line, ", paused");
    }
}

static const char *movement_words(const simulation *sim, const sim_unit *unit) {
    static const char *const words[] = {[JOURNEY_NONE] = "standing",
                                        [JOURNEY_UNDER_WAY] = "under way",
                                        [JOURNEY_ARRIVED] = "arrived",
                                        [JOURNEY_GAVE_UP] = "blocked"};
    return words[movement_status(sim, unit)];
}

static char *describe_unit(const simulation *sim, const sim_unit *unit, bool tells_orders,
                           thaw_error *error) {
    static const char *const vital_names[VITAL_COUNT] = {"life", "shields", "energy"};
    writer line = {0};
    write_format(&line, "unit %u: %s, owner %u, ", unit->id, unit_type_of(sim, unit)->id,
                 unit->owner);
    for (vital which = 0; which < VITAL_COUNT; which++) {
        const fixed most = vital_max(sim, unit, which);
        if (which == VITAL_LIFE || most > 0) {
            write_format(&line, "%s %g/%g, ", vital_names[which],
                         fixed_to_double(vital_value(unit, which)), fixed_to_double(most));
        }
    }
    const fixed2 at = unit_position(sim, unit);
    write_format(&line, "at (%g, %g), facing %g, ", fixed_to_double(at.x), fixed_to_double(at.y),
                 fixed_to_double(unit->facing));
    if (tells_orders) {
        write_format(&line, "%s, speed %g, ", movement_words(sim, unit),
                     fixed_to_double(unit->speed));
        describe_doings(&line, sim, unit);
    } else {
        write_format(&line, "speed %g, orders unknown", fixed_to_double(unit->speed));
    }
    return writer_take_text(&line, error);
}

bool server_describe_selection(game_server *server, player_id player, player_id listener,
                               thaw_error *error) {
    const unit_set *selection = &server->players[player].selection;
    if (selection->count == 0) {
        const game_event empty = {.kind = EVENT_TEXT, .text = "nothing is selected"};
        return server_tell(server, listener, empty, error);
    }
    bool told = true;
    for (uint32_t i = 0; told && i < selection->count; i++) {
        const unit_id id = selection->items[i];
        const sim_unit *unit = sim_find_unit(server->sim, id);
        const bool tells_orders =
            unit->owner == player || (listener == LOCAL_PLAYER && !server->no_onlooker);
        char *line = describe_unit(server->sim, unit, tells_orders, error);
        const game_event event = {.kind = EVENT_TEXT, .unit = id, .text = line};
        told = line && server_tell(server, listener, event, error);
        thaw_text_free(line);
    }
    return told;
}

static json_t *unit_to_json(const simulation *sim, const sim_unit *unit) {
    const nav_agent *agent = unit_agent(sim, unit);
    const sim_order *order = unit_first_order(sim, unit);
    return json_pack("{sI so sI so so so so so so so so}", "id", (json_int_t)unit->id, "type",
                     json_text(unit_type_of(sim, unit)->id), "owner", (json_int_t)unit->owner, "x",
                     json_fixed(agent->position.x), "y", json_fixed(agent->position.y), "facing",
                     json_fixed(unit->facing), "radius", json_fixed(agent->radius), "life",
                     json_fixed(unit->life), "shields", json_fixed(unit->shields), "energy",
                     json_fixed(unit->energy), "order",
                     order ? json_text(ability_name(sim, order->command.ability)) : json_null());
}

const char *outcome_name(game_outcome outcome) {
    static const char *const names[] = {
        [OUTCOME_NONE] = "none", [OUTCOME_VICTORY] = "victory", [OUTCOME_DEFEAT] = "defeat"};
    return names[outcome];
}

const char *server_outcome_name(const game_server *server, player_id player) {
    return outcome_name(server->script ? mission_outcome(server->script, player) : OUTCOME_NONE);
}

json_t *server_summary(const game_server *server, player_id player) {
    const simulation *sim = server->sim;
    const unit_set *selected = &server->players[player].selection;
    json_t *selection = json_array(), *units = json_array();
    for (uint32_t i = 0; i < selected->count; i++) {
        selection = json_add(selection, json_integer(selected->items[i]));
    }
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        units = unit->state & UNIT_DEAD ? units : json_add(units, unit_to_json(sim, unit));
    }
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, server_hash(server));
    return json_pack("{sI ss ss so so so so}", "tick", (json_int_t)server_tick(server), "hash",
                     hash, "outcome", server_outcome_name(server, player), "selection", selection,
                     "units", units, "script", server_script_summary(server), "unimplemented",
                     sim_gaps_json(sim));
}
