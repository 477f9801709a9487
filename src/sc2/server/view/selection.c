/* What a player is told of their selection, other than its card. */
#include "sc2/server/selection.h"
#include "base/limits.h"
#include "sc2/server/view/view.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/economy/state.h"
#include "sc2/sim/overrides.h"

static snapshot_name product_name(game_server *server, player_id player, ability_command command) {
    const recipe *item = recipe_of(server->sim, command);
    return server_name(server, player, item->units.count ? item->units.items[0] : item->upgrade);
}

uint8_t waypoint_kind_of(command_action action) {
    static const uint8_t kinds[ACTION_COUNT] = {
        [ACTION_PATROL] = WAYPOINT_PATROL, [ACTION_ATTACK] = WAYPOINT_ATTACK,
        [ACTION_LOAD] = WAYPOINT_OTHER,    [ACTION_UNLOAD] = WAYPOINT_OTHER,
        [ACTION_CAST] = WAYPOINT_OTHER,    [ACTION_GATHER] = WAYPOINT_OTHER,
        [ACTION_RETURN] = WAYPOINT_OTHER,  [ACTION_RALLY] = WAYPOINT_RALLY,
        [ACTION_BUILD] = WAYPOINT_BUILD,   [ACTION_MORPH] = WAYPOINT_OTHER};
    return kinds[action];
}

/* One whose target is out of sight is left out. */
static void add_waypoint(game_server *server, const sim_unit *unit, const sim_order *order) {
    const simulation *sim = server->sim;
    const sim_unit *target = order->target.kind == TARGET_UNIT
                                 ? sim_find_known_unit(sim, unit->owner, order->target.unit)
                                 : NULL;
    if ((!target && order->target.kind != TARGET_POINT) ||
        server->waypoints.count == LIMIT_WAYPOINTS) {
        return;
    }
    const bool builds = order->command.action == ACTION_BUILD;
    fixed2 point = target ? unit_position(sim, target) : order->target.point;
    if (builds && !target && recipe_of(sim, order->command)->types.count) {
        point = site_snap(sim, recipe_of(sim, order->command)->types.items[0], point);
    }
    const snapshot_waypoint next = {
        unit->id, target ? target->id : NO_UNIT, point,
        builds ? product_name(server, (player_id)unit->owner, order->command) : 0,
        waypoint_kind_of(order->command.action)};
    (void)ARRAY_PUSH(&server->memory, &server->waypoints, next);
}

static void list_waypoints(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    const unit_set *selection = &server->players[player].selection;
    for (uint32_t i = 0; i < selection->count && server->waypoints.count < LIMIT_WAYPOINTS; i++) {
        const sim_unit *unit = sim_find_unit(sim, selection->items[i]);
        if (unit->owner != player) {
            continue;
        }
        const uint32_t count = MIN_OF(unit_order_count(sim, unit), LIMIT_UNIT_WAYPOINTS);
        for (uint32_t nth = 0; nth < count; nth++) {
            add_waypoint(server, unit, unit_order_at(sim, unit, nth));
        }
        add_waypoint(server, unit,
                     &(sim_order){{.action = ACTION_RALLY}, producer_of(sim, unit)->rally});
    }
}

static void list_contents(game_server *server, player_id player, const sim_unit *unit) {
    const simulation *sim = server->sim;
    for (const sim_unit *rider = cargo_first(sim, unit); rider; rider = cargo_next(sim, rider)) {
        const snapshot_name type = server_name(server, player, unit_type_of(sim, rider)->id);
        (void)ARRAY_PUSH(&server->memory, &server->contents, type);
    }
    const uint32_t queued = server->contents.count ? 0 : production_count(sim, unit);
    for (uint32_t i = 0; i < queued; i++) {
        const snapshot_name made = product_name(server, player, producer_of(sim, unit)->queue[i]);
        (void)ARRAY_PUSH(&server->memory, &server->contents, made);
    }
}

static void add_figures(const simulation *sim, const sim_unit *unit, selection_view *out) {
    const int32_t *left = resources_left(sim, unit);
    out->life_armor = unit_stats_of(sim, unit)->life_armor;
    out->shield_armor = unit_stats_of(sim, unit)->shield_armor;
    out->kills = *unit_kills(sim, unit);
    out->resources = left ? *left : 0;
}

/* A unit that has left the player's hands might have died unseen, so it is not counted. */
static uint16_t group_size(const simulation *sim, player_id player, const unit_set *group) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const sim_unit *unit = sim_find_unit(sim, group->items[i]);
        size += unit && unit->owner == player;
    }
    return (uint16_t)MIN_OF(size, UINT16_MAX);
}

selection_view server_view_selection(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    selection_view view = {0};
    for (int group = 0; group < CONTROL_GROUP_COUNT; group++) {
        view.group_sizes[group] = group_size(sim, player, &server->players[player].groups[group]);
    }
    const sim_unit *focus = server_focus(server, player);
    if (!focus) {
        return view;
    }
    view.focus = focus->id;
    server->buttons.count = server->waypoints.count = server->contents.count = 0;
    if (server_shows_unit(server, player, focus->id)) {
        add_figures(sim, focus, &view);
    }
    if (focus->owner == player) {
        list_contents(server, player, focus);
    }
    if (server_commands_unit(sim, player, focus)) {
        server_list_buttons(server, player, focus);
    }
    list_waypoints(server, player);
    view.buttons = server->buttons.items;
    view.button_count = server->buttons.count;
    view.waypoints = server->waypoints.items;
    view.waypoint_count = server->waypoints.count;
    view.contents = server->contents.items;
    view.content_count = server->contents.count;
    return view;
}
