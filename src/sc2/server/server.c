#include "sc2/server/server.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/relocate.h"
#include "sc2/server/replay/journal.h"
#include "sc2/server/replay/recorder.h"
#include "sc2/server/scripting.h"
#include "sc2/server/selection.h"
#include "sc2/server/view/view.h"
#include "sc2/sim/types.h"

static bool set_up_banks_and_replay(game_server *server, const server_desc *desc,
                                    thaw_error *error) {
    server_origin *origin = server->origin = calloc(1, sizeof *origin);
    if (!origin) {
        return fail_memory(error);
    }
    origin->bank_folder = desc->bank_folder ? strdup(desc->bank_folder) : NULL;
    origin->banks = desc->banks.run ? desc->banks : bank_keeper_in(origin->bank_folder);
    server->journal = desc->keeps_journal ? journal_new(desc) : NULL;
    if ((desc->bank_folder && !origin->bank_folder) || (desc->keeps_journal && !server->journal)) {
        return fail_memory(error);
    }
    const bool records = desc->record || desc->keeps_replay;
    server->recording = records ? recorder_new(desc, error) : NULL;
    server->banks = recorder_watch_banks(server->recording,
                                         journal_watch_banks(server->journal, origin->banks));
    return !records || server->recording;
}

static game_server *allocate(thaw_error *error) {
    arena memory = {0};
    game_server *server = ARENA_NEW(&memory, game_server, 1);
    if (!server) {
        fail_memory(error);
        return NULL;
    }
    server->memory = memory;
    return server;
}

game_server *server_new(const server_desc *desc, thaw_error *error) {
    game_server *server = allocate(error);
    if (!server) {
        return NULL;
    }
    server->no_onlooker = desc->no_onlooker;
    server->sim = sim_new(desc->map, desc->data, desc->seed, desc->findings, error);
    if (!server->sim || !set_up_banks_and_replay(server, desc, error) ||
        !server_start_script(server, desc, error) || !server_reserve_view(server, 0, error) ||
        !recorder_add_tick(server->recording, server, error)) {
        server_free(server);
        return NULL;
    }
    server_prune_selections(server); /* the script may have selected what it then removed */
    return server;
}

static void copy_selections(server_player *player, const server_player *from, arena *memory) {
    player->focus = from->focus;
    player->focus_type = from->focus_type;
    player->selection = from->selection;
    RELOCATE_ARRAY(memory, player->selection);
    for (int group = 0; group < CONTROL_GROUP_COUNT; group++) {
        player->groups[group] = from->groups[group];
        RELOCATE_ARRAY(memory, player->groups[group]);
    }
}

game_server *server_copy(const game_server *from, thaw_findings *findings, thaw_error *error) {
    game_server *server = allocate(error);
    if (!server) {
        return NULL;
    }
    server->origin = from->origin;
    share_add(&server->origin->servers);
    server->earlier_ticks = from->earlier_ticks;
    server->witnessed = from->witnessed;
    server->selectors = from->selectors;
    server->ticks_happenings = from->ticks_happenings;
    server->no_onlooker = from->no_onlooker;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        copy_selections(&server->players[player], &from->players[player], &server->memory);
    }
    server->journal = journal_copy(from->journal);
    server->banks = journal_watch_banks(server->journal, server->origin->banks);
    server->sim = sim_copy(from->sim, findings, error);
    if (!server->sim || (from->journal && !server->journal && !fail_memory(error)) ||
        !server_copy_script(server, from, error) || !server_reserve_view(server, 0, error)) {
        server_free(server);
        return NULL;
    }
    return server;
}

static void leave_origin(server_origin *origin) {
    if (origin && share_leave(&origin->servers)) {
        script_program_free(origin->program);
        thaw_findings_free(origin->mistakes);
        free(origin->bank_folder);
        free(origin);
    }
}

void server_free(game_server *server) {
    if (server) {
        if (recorder_has_file(server->recording)) {
            (void)server_end_recording(server, NULL);
        }
        mission_free(server->script);
        leave_origin(server->origin);
        journal_free(server->journal);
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

void server_bar_onlooker(game_server *server) {
    if (!server->no_onlooker && server_tick(server) == 0) {
        recorder_bar_onlooker(server->recording);
        journal_bar_onlooker(server->journal);
    }
    server->no_onlooker = true;
}

bool server_is_recorded(const game_server *server) {
    return server->recording != NULL;
}

bool server_end_recording(game_server *server, thaw_error *error) {
    return recorder_end(server->recording, server, error);
}

char *server_replay_text(const game_server *server, thaw_error *error) {
    return recorder_text(server->recording, server, error);
}

char *server_save(const game_server *server, thaw_error *error) {
    return journal_replay(server->journal, server, error);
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
        /* A huge block that was kept would count as unread for ever. */
        const bool is_huge = listener->event_memory.reserved > LIMIT_UNREAD_BYTES / 4;
        (is_huge ? arena_free : arena_reset)(&listener->event_memory);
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
