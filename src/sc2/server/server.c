#include "sc2/server/server.h"

#include <string.h>

#include "sc2/server/replay_recorder.h"
#include "sc2/server/scripting.h"
#include "sc2/server/selection.h"
#include "sc2/server/view.h"
#include "sc2/sim/types.h"

static bool set_up_banks_and_replay(game_server *server, const server_desc *desc,
                                    thaw_error *error) {
    const char *folder = desc->bank_folder ? arena_text(&server->memory, desc->bank_folder) : NULL;
    if (desc->bank_folder && !folder) {
        return fail_memory(error);
    }
    const bool records = desc->record || desc->keeps_replay;
    server->recording = records ? recorder_new(desc, error) : NULL;
    server->banks = recorder_watch_banks(server->recording,
                                         desc->banks.run ? desc->banks : bank_keeper_in(folder));
    return !records || server->recording;
}

game_server *server_new(const server_desc *desc, thaw_error *error) {
    arena memory = {0};
    game_server *server = ARENA_NEW(&memory, game_server, 1);
    if (!server) {
        fail_memory(error);
        return NULL;
    }
    server->memory = memory;
    server->no_onlooker = desc->no_onlooker;
    server->sim = sim_new(desc->map, desc->data, desc->seed, desc->findings, error);
    if (!server->sim || !set_up_banks_and_replay(server, desc, error) ||
        !server_start_script(server, desc, error) || !server_reserve_view(server, 0, error) ||
        !recorder_add_tick(server->recording, server, error)) {
        server_free(server);
        return NULL;
    }
    return server;
}

void server_free(game_server *server) {
    if (server) {
        if (recorder_has_file(server->recording)) {
            (void)server_end_recording(server, NULL);
        }
        server_free_script(server);
        recorder_free(server->recording);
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

/* Types keep their numbers, since clients remember them. Chance goes on from where it is. */
static simulation *new_sim_after(const simulation *old, thaw_error *error) {
    simulation *sim = sim_new(old->map, old->data, old->random.state, old->findings, error);
    for (uint32_t i = 0, type; sim && i < old->type_ids.count; i++) {
        if (!sim_find_type(sim, old->type_ids.items[i], &type, error)) {
            sim_free(sim);
            return NULL;
        }
    }
    return sim;
}

static bool restart(game_server *server, thaw_error *error) {
    simulation *old = server->sim, *fresh = new_sim_after(old, error);
    if (!fresh) {
        return false;
    }
    server->earlier_ticks += old->tick;
    server->sim = fresh;
    server->witnessed = 0;
    fresh->heard_kinds = old->heard_kinds;
    for (server_player *each = server->players; each < server->players + PLAYER_COUNT; each++) {
        each->selection.count = each->seen.count = each->witnessed.count = each->looked_at = 0;
        each->fog_until = 0;
        for (int group = 0; group < CONTROL_GROUP_COUNT; group++) {
            each->groups[group].count = 0;
        }
    }
    const bool has_begun = mission_restart(server->script, fresh, error);
    sim_free(old);
    return has_begun;
}

static bool step(game_server *server, thaw_error *error) {
    server_witness(server);
    forget_happenings(server);
    server->witnessed = server->sim->happenings.count;
    if (!sim_step(server->sim, error) || (server->script && !mission_step(server->script, error))) {
        return false;
    }
    if (server->script && mission_wants_restart(server->script) && !restart(server, error)) {
        return false;
    }
    server->ticks_happenings = server->sim->happenings.count;
    server_witness(server);
    server_prune_selections(server);
    return server_reserve_view(server, 0, error);
}

bool server_step(game_server *server, thaw_error *error) {
    if (!step(server, error)) {
        recorder_abandon(server->recording);
        return false;
    }
    return recorder_add_tick(server->recording, server, error);
}

bool server_end_recording(game_server *server, thaw_error *error) {
    return recorder_end(server->recording, server, error);
}

char *server_replay_text(const game_server *server, thaw_error *error) {
    return recorder_text(server->recording, server, error);
}

uint32_t server_tick(const game_server *server) {
    return server->earlier_ticks + server->sim->tick;
}

uint64_t server_hash(const game_server *server) {
    state_walk walk = {WALK_TO_HASH, sim_hash(server->sim)};
    if (server->script) {
        script_walk(mission_vm(server->script), &walk);
    }
    return walk.hash;
}

bool server_tell(game_server *server, player_id player, game_event event, thaw_error *error) {
    server_player *listener = &server->players[player];
    if (listener->events_taken) {
        arena_reset(&listener->event_memory);
        listener->events.count = listener->events.capacity = 0;
        listener->events.items = NULL;
        listener->events_taken = false;
    }
    event.tick = server_tick(server);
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
