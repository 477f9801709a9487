#include "sc2/server/staging.h"

#include "sc2/server/selection.h"
#include "sc2/sim/alliances.h"
#include "sc2/sim/spawn.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"

bool stage_spawn(game_server *server, const game_command *request, thaw_error *error) {
    unit_set *made = &server->spawned;
    const bool is_made =
        (ARRAY_RESERVE(&server->memory, made, MIN_OF(request->count, LIMIT_UNITS)) ||
         fail_memory(error)) &&
        server_reserve_view(server, request->count, error) &&
        sim_spawn(server->sim, request->name, request->player, request->target.point,
                  request->count, made->items, error);
    made->count = is_made ? request->count : 0;
    return is_made;
}

bool stage_pause(game_server *server, const game_command *request, thaw_error *error) {
    const unit_ids ids = request->units;
    for (uint32_t i = 0; i < ids.count; i++) {
        if (!sim_find_unit(server->sim, ids.items[i])) {
            return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no unit %u", ids.items[i]);
        }
    }
    for (uint32_t i = 0; i < ids.count; i++) {
        sim_pause_unit(server->sim, sim_find_unit(server->sim, ids.items[i]),
                       request->kind == COMMAND_PAUSE);
    }
    return true;
}

bool stage_alliance(game_server *server, const game_command *request, thaw_error *error) {
    const player_id pair[] = {request->player, request->other_player};
    if (pair[0] == pair[1]) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "an alliance needs two different players");
    }
    const relation stance = request->stance == STANCE_ALLY    ? RELATION_ALLY
                            : request->stance == STANCE_ENEMY ? RELATION_ENEMY
                                                              : RELATION_NEUTRAL;
    for (int side = 0; side < 2; side++) {
        player_set_relation(server->sim, pair[side], pair[!side], stance);
        player_share_vision(server->sim, pair[side], pair[!side], request->shares_vision);
    }
    server_prune_selections(server);
    return true;
}

bool stage_upgrade(game_server *server, const game_command *request, thaw_error *error) {
    return upgrade_set_level(server->sim, request->player, request->name, request->count, error);
}
