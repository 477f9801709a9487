#include "sc2/server/server.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "sc2/server/scripting.h"
#include "sc2/server/selection.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/vitals.h"
#include "sc2/sim/weapons.h"

game_server *server_new(const server_desc *desc, thaw_error *error) {
    arena memory = {0};
    game_server *server = ARENA_NEW(&memory, game_server, 1);
    if (!server) {
        fail_memory(error);
        return NULL;
    }
    server->memory = memory;
    server->sim = sim_new(desc->map, desc->data, desc->seed, desc->findings, error);
    if (!server->sim || !server_start_script(server, desc, error) ||
        !server_reserve_view(server, 0, error)) {
        server_free(server);
        return NULL;
    }
    return server;
}

void server_free(game_server *server) {
    if (server) {
        server_free_script(server);
        sim_free(server->sim);
        for (int player = 0; player < PLAYER_COUNT; player++) {
            arena_free(&server->players[player].event_memory);
        }
        arena_free(&server->memory);
    }
}

/* Those of the last tick go. Those of the commands since then count as this tick's. */
static void forget_happenings(game_server *server) {
    simulation *sim = server->sim;
    const uint32_t old = MIN_OF(server->ticks_happenings, sim->happenings.count);
    if (old == 0) {
        return;
    }
    sim->happenings.count -= old;
    memmove(sim->happenings.items, sim->happenings.items + old,
            sim->happenings.count * sizeof *sim->happenings.items);
    if (server->script) {
        mission_forget(server->script, old);
    }
}

bool server_step(game_server *server, thaw_error *error) {
    forget_happenings(server);
    if (!sim_step(server->sim, error) || (server->script && !mission_step(server->script, error))) {
        return false;
    }
    server->ticks_happenings = server->sim->happenings.count;
    server_prune_selections(server);
    return server_reserve_view(server, 0, error);
}

uint32_t server_tick(const game_server *server) {
    return server->sim->tick;
}

uint64_t server_hash(const game_server *server) {
    state_walk walk = {WALK_TO_HASH, sim_hash(server->sim)};
    if (server->script) {
        script_walk(mission_vm(server->script), &walk);
    }
    return walk.hash;
}

bool server_reserve_view(game_server *server, uint32_t more, thaw_error *error) {
    const size_t wanted = MIN_OF((size_t)server->sim->units.count + more, LIMIT_UNITS);
    return ARRAY_RESERVE(&server->memory, &server->view, wanted) || fail_memory(error);
}

static bool is_attacking(const simulation *sim, const sim_unit *unit) {
    return weapon_target(sim, unit) != NO_UNIT && movement_status(sim, unit) != JOURNEY_UNDER_WAY;
}

static snapshot_unit view_of(const simulation *sim, const sim_unit *unit) {
    const unit_type *type = unit_type_of(sim, unit);
    const nav_agent *agent = unit_agent(sim, unit);
    return (snapshot_unit){
        .id = unit->id,
        .type = unit->type,
        .object = unit->object,
        .position = agent->position,
        .height = unit_height(sim, unit),
        .scale = {unit_scale(sim, unit, 0), unit_scale(sim, unit, 1), unit_scale(sim, unit, 2)},
        .facing = unit->facing,
        .radius = agent->radius,
        .speed = unit->speed,
        .life = unit->life,
        .life_max = vital_max(sim, unit, VITAL_LIFE),
        .shields = unit->shields,
        .shields_max = vital_max(sim, unit, VITAL_SHIELDS),
        .energy = unit->energy,
        .energy_max = vital_max(sim, unit, VITAL_ENERGY),
        .flags = (unit->state & UNIT_UNSELECTABLE ? 0 : SNAPSHOT_SELECTABLE) |
                 (type->is_structure ? SNAPSHOT_STRUCTURE : 0) |
                 (type->is_resource ? SNAPSHOT_RESOURCE : 0) |
                 (type->plane == PLANE_AIR ? SNAPSHOT_FLYING : 0) |
                 (movement_status(sim, unit) == JOURNEY_UNDER_WAY ? SNAPSHOT_MOVING : 0) |
                 (is_attacking(sim, unit) ? SNAPSHOT_ATTACKING : 0) |
                 (cargo_count(sim, unit) > 0 ? SNAPSHOT_HAS_CARGO : 0) |
                 (type->known ? 0 : SNAPSHOT_UNKNOWN_TYPE),
        .owner = (player_id)unit->owner,
    };
}

static int compare_views(const void *a, const void *b) {
    return compare_unit_ids(&((const snapshot_unit *)a)->id, &((const snapshot_unit *)b)->id);
}

/* A host with no unit is only looking at the map, so fog hides nothing. */
static bool is_onlooker(const simulation *sim, player_id player) {
    for (uint32_t i = 0; player == LOCAL_PLAYER && i < sim->units.count; i++) {
        if (sim->units.items[i].owner == player && !(sim->units.items[i].state & UNIT_DEAD)) {
            return false;
        }
    }
    return player == LOCAL_PLAYER;
}

snapshot server_snapshot(game_server *server, player_id player) {
    const simulation *sim = server->sim;
    server->view.count = 0;
    const bool sees_all = is_onlooker(sim, player);
    bool reuses_slots = false;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        if (sees_all ? !(unit->state & UNIT_ABSENT) : player_knows_unit(sim, player, unit)) {
            server->view.items[server->view.count++] = view_of(sim, unit);
            reuses_slots |= unit->id > LIMIT_UNITS;
        }
    }
    if (reuses_slots) {
        qsort(server->view.items, server->view.count, sizeof *server->view.items, compare_views);
    }
    return (snapshot){.tick = sim->tick,
                      .units = server->view.items,
                      .unit_count = server->view.count,
                      .type_ids = sim->type_ids.items,
                      .type_count = sim->type_ids.count,
                      .selection = ids_of(&server->players[player].selection),
                      .shown = server_display(server, player)};
}

bool server_tell(game_server *server, player_id player, game_event event, thaw_error *error) {
    server_player *listener = &server->players[player];
    if (listener->events_taken) {
        arena_reset(&listener->event_memory);
        listener->events.count = listener->events.capacity = 0;
        listener->events.items = NULL;
        listener->events_taken = false;
    }
    event.tick = server->sim->tick;
    event.text = arena_text(&listener->event_memory, event.text ? event.text : "");
    return (event.text && ARRAY_PUSH(&listener->event_memory, &listener->events, event)) ||
           fail_memory(error);
}

game_events server_take_events(game_server *server, player_id player) {
    server_player *listener = &server->players[player];
    const game_events events = {listener->events.items,
                                listener->events_taken ? 0 : listener->events.count};
    listener->events_taken = true;
    return events;
}
