#include "sc2/server/selection.h"

#include <stdlib.h>

#include "sc2/sim/abilities/rules.h"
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
    if (request->kind != COMMAND_GROUP_SET && request->kind != COMMAND_GROUP_ADD) {
        server->players[player].focus = NO_UNIT;
    }
    server->selectors |= 1U << player;
    return change_selection(server, player, request) || fail_memory(error);
}

/* A subgroup is the units of one type. The player's own come first, by SubgroupPriority. */
static int compare_subgroups(const simulation *sim, player_id player, const sim_unit *a,
                             const sim_unit *b) {
    const int32_t first = card_of(sim, a)->subgroup_priority,
                  second = card_of(sim, b)->subgroup_priority;
    if ((a->owner == player) != (b->owner == player)) {
        return a->owner == player ? -1 : 1;
    }
    if (first != second) {
        return first > second ? -1 : 1;
    }
    return (a->type > b->type) - (a->type < b->type);
}

/* The first unit of the nearest subgroup beyond `from`, which may be NULL. `way` is 1 or -1. */
static const sim_unit *next_subgroup(const game_server *server, player_id player,
                                     const sim_unit *from, int way) {
    const simulation *sim = server->sim;
    const unit_set *selection = &server->players[player].selection;
    const sim_unit *best = NULL;
    for (uint32_t i = 0; i < selection->count; i++) {
        const sim_unit *unit = sim_find_unit(sim, selection->items[i]);
        if ((!from || way * compare_subgroups(sim, player, unit, from) > 0) &&
            (!best || way * compare_subgroups(sim, player, unit, best) < 0)) {
            best = unit;
        }
    }
    return best;
}

static const sim_unit *find_selected(const game_server *server, player_id player, unit_id id) {
    const unit_set *selection = &server->players[player].selection;
    const bool is_selected = selection->count && bsearch(&id, selection->items, selection->count,
                                                         sizeof id, compare_unit_ids);
    return is_selected ? sim_find_unit(server->sim, id) : NULL;
}

const sim_unit *server_focus(const game_server *server, player_id player) {
    const server_player *chooser = &server->players[player];
    const sim_unit *focus = find_selected(server, player, chooser->focus);
    for (uint32_t i = 0; chooser->focus && !focus && i < chooser->selection.count; i++) {
        const sim_unit *unit = sim_find_unit(server->sim, chooser->selection.items[i]);
        focus = unit->type == chooser->focus_type && unit->owner == player ? unit : NULL;
    }
    return focus ? focus : next_subgroup(server, player, NULL, 1);
}

dispatch_result server_move_focus(game_server *server, player_id player,
                                  const game_command *request, thaw_error *error) {
    const sim_unit *focus = NULL;
    if (request->kind == COMMAND_FOCUS) {
        focus = find_selected(server, player, request->target.unit);
        if (!focus) {
            FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "unit %u is not selected",
                 request->target.unit);
            return DISPATCH_REFUSED;
        }
    } else {
        const int way = request->kind == COMMAND_FOCUS_NEXT ? 1 : -1;
        focus = next_subgroup(server, player, server_focus(server, player), way);
        focus = focus ? focus : next_subgroup(server, player, NULL, way);
    }
    if (focus) {
        server->players[player].focus = focus->id;
        server->players[player].focus_type = focus->type;
    }
    return DISPATCH_DONE;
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
