#include "sc2/server/selection.h"

#include <stdlib.h>

#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"

static bool is_selectable(const simulation *sim, player_id player, const sim_unit *unit) {
    return unit && player_knows_unit(sim, player, unit) && !(unit->state & UNIT_UNSELECTABLE);
}

static void sort_and_drop_repeats(unit_set *set) {
    if (set->count < 2) {
        return;
    }
    qsort(set->items, set->count, sizeof *set->items, compare_unit_ids);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < set->count; i++) {
        if (set->items[i] != set->items[kept - 1]) {
            set->items[kept++] = set->items[i];
        }
    }
    set->count = kept;
}

/* `ids` may be the set's own, as when a client sends back part of its snapshot's selection. */
static bool add_selectable(game_server *server, player_id player, unit_set *set, unit_ids ids) {
    for (uint32_t i = 0; i < ids.count; i++) {
        if (is_selectable(server->sim, player, sim_find_unit(server->sim, ids.items[i])) &&
            !ARRAY_PUSH(&server->memory, set, ids.items[i])) {
            return false;
        }
    }
    sort_and_drop_repeats(set);
    return true;
}

static bool replace_with(game_server *server, player_id player, unit_set *set, unit_ids ids) {
    set->count = 0;
    return add_selectable(server, player, set, ids);
}

static bool select_all(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    unit_set *selection = &server->players[player].selection;
    selection->count = 0;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        if (unit->owner == player && is_selectable(sim, player, unit) &&
            !ARRAY_PUSH(&server->memory, selection, unit->id)) {
            return false;
        }
    }
    sort_and_drop_repeats(selection);
    return true;
}

static bool change_selection(game_server *server, player_id player, const game_command *request) {
    unit_set *selection = &server->players[player].selection;
    unit_set *group = &server->players[player].groups[request->group];
    switch (request->kind) {
    case COMMAND_SELECT_ALL:
        return select_all(server, player);
    case COMMAND_GROUP_SET:
        return replace_with(server, player, group, ids_of(selection));
    case COMMAND_GROUP_ADD:
        return add_selectable(server, player, group, ids_of(selection));
    case COMMAND_GROUP_RECALL:
        return replace_with(server, player, selection, ids_of(group));
    default:
        return replace_with(server, player, selection, request->units);
    }
}

bool server_select(game_server *server, player_id player, const game_command *request,
                   thaw_error *error) {
    if (request->group >= CONTROL_GROUP_COUNT) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no control group %u",
                    request->group);
    }
    server->selectors |= 1U << player;
    return change_selection(server, player, request) || fail_memory(error);
}

void server_prune_selections(game_server *server) {
    const simulation *sim = server->sim;
    for (uint32_t players = server->selectors; players; players &= players - 1) {
        const int player = __builtin_ctz(players);
        unit_set *selection = &server->players[player].selection;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < selection->count; i++) {
            if (is_selectable(sim, player, sim_find_unit(sim, selection->items[i]))) {
                selection->items[kept++] = selection->items[i];
            }
        }
        selection->count = kept;
    }
}
