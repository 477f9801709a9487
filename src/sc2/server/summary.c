#include "sc2/server/summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/writer.h"
#include "sc2/sim/gaps.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/units.h"

static void describe_order(writer *line, const simulation *sim, const sim_unit *unit) {
    const sim_order *order = unit_first_order(sim, unit);
    if (!order) {
        write_text(line, "idle");
    } else if (order->target.kind == TARGET_UNIT) {
        write_format(line, MOVE_ABILITY " to unit %u", order->target.unit);
    } else {
        write_format(line, MOVE_ABILITY " to (%g, %g)", fixed_to_double(order->target.point.x),
                     fixed_to_double(order->target.point.y));
    }
    if (unit_order_count(sim, unit) > 1) {
        write_format(line, " and %u more queued", unit_order_count(sim, unit) - 1);
    }
}

static char *describe_unit(const simulation *sim, const sim_unit *unit, thaw_error *error) {
    const unit_type *type = unit_type_of(sim, unit);
    const fixed2 at = unit_agent(sim, unit)->position;
    writer line = {0};
    write_format(&line, "unit %u: %s, owner %u, life %g/%g, at (%g, %g), facing %g, speed %g, ",
                 unit->id, type->id, unit->owner, fixed_to_double(unit->life),
                 fixed_to_double(type->life_max), fixed_to_double(at.x), fixed_to_double(at.y),
                 fixed_to_double(unit->facing), fixed_to_double(unit->speed));
    describe_order(&line, sim, unit);
    return writer_take_text(&line, error);
}

bool server_describe_selection(game_server *server, player_id player, thaw_error *error) {
    const unit_set *selection = &server->players[player].selection;
    if (selection->count == 0) {
        const game_event empty = {.kind = EVENT_TEXT, .text = "nothing is selected"};
        return server_tell(server, player, empty, error);
    }
    bool told = true;
    for (uint32_t i = 0; told && i < selection->count; i++) {
        const unit_id id = selection->items[i];
        char *line = describe_unit(server->sim, sim_find_unit(server->sim, id), error);
        const game_event event = {.kind = EVENT_TEXT, .unit = id, .text = line};
        told = line && server_tell(server, player, event, error);
        thaw_text_free(line);
    }
    return told;
}

static json_t *json_fixed(fixed value) {
    return json_float(fixed_to_float(value));
}

static json_t *unit_to_json(const simulation *sim, const sim_unit *unit) {
    const nav_agent *agent = unit_agent(sim, unit);
    return json_pack("{sI so sI so so so so so ss?}", "id", (json_int_t)unit->id, "type",
                     json_text(unit_type_of(sim, unit)->id), "owner", (json_int_t)unit->owner, "x",
                     json_fixed(agent->position.x), "y", json_fixed(agent->position.y), "facing",
                     json_fixed(unit->facing), "radius", json_fixed(agent->radius), "life",
                     json_fixed(unit->life), "order",
                     unit_order_count(sim, unit) > 0 ? MOVE_ABILITY : NULL);
}

json_t *server_summary(const game_server *server, player_id player) {
    const simulation *sim = server->sim;
    const unit_set *selected = &server->players[player].selection;
    json_t *selection = json_array(), *units = json_array(), *unsupported = json_array();
    for (uint32_t i = 0; i < selected->count; i++) {
        selection = json_add(selection, json_integer(selected->items[i]));
    }
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        units = unit->state & UNIT_DEAD ? units : json_add(units, unit_to_json(sim, unit));
    }
    if (server->script_not_run) {
        unsupported = json_add(unsupported, json_string(MAP_SCRIPT_MEMBER));
    }
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, sim_hash(sim));
    return json_pack("{sI ss ss so so s{s[] so} so}", "tick", (json_int_t)sim->tick, "hash", hash,
                     "outcome", "none", "selection", selection, "units", units, "script", "errors",
                     "unsupported", unsupported, "unimplemented", sim_gaps_json(sim));
}
