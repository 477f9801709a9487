/* The public world: a server with its own map and data, and a host that has no window. */
#include "sc2/server/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "sc2/map/with_data.h"
#include "sc2/natives/mission.h"
#include "sc2/server/exec.h"
#include "sc2/server/network/host.h"
#include "thaw/data.h"
#include "thaw/map.h"

static void print_events(thaw_world *world) {
    const game_events events = server_take_events(world->server, LOCAL_PLAYER);
    for (uint32_t i = 0; world->print && i < events.count; i++) {
        const game_event *event = &events.items[i];
        if (event->kind == EVENT_TEXT || (event->kind == EVENT_MESSAGE && *event->text)) {
            world->print(world->print_context, event->text);
        }
    }
}

static void print_trace(void *context, const char *line) {
    const thaw_world *world = context;
    char stamped[2048];
    (void)snprintf(stamped, sizeof stamped, "%5" PRIu32 " %s", server_tick(world->server), line);
    world->print(world->print_context, stamped);
}

static bool run_actors(thaw_world *world, float elapsed_ms, thaw_error *error) {
    if (!world->actors) {
        return true;
    }
    const snapshot latest = server_snapshot(world->server, LOCAL_PLAYER);
    return timeline_receive(&world->history, &latest, error) &&
           stage_hear(world->actors, &world->history, error) &&
           stage_update(world->actors, &world->history, 1, elapsed_ms, error);
}

bool world_finish_commands(thaw_world *world, thaw_error *error) {
    const bool have_run = run_actors(world, 0, error);
    print_events(world);
    return have_run;
}

static bool start_actors(thaw_world *world, thaw_error *error) {
    const stage_desc desc = {world->origin->map,
                             world->origin->data,
                             world->findings,
                             LOCAL_PLAYER,
                             .trace = world->print ? print_trace : NULL,
                             .trace_context = world};
    world->actors = stage_new(&desc, error);
    return world->actors && run_actors(world, 0, error);
}

static bool start_server(thaw_world *world, thaw_data_desc data, server_desc rules,
                         thaw_error *error) {
    world_origin *origin = world->origin;
    if (!map_open_with_data(data, &origin->map, &origin->data, error)) {
        return false;
    }
    rules.map = origin->map;
    rules.data = origin->data;
    world->server = server_new(&rules, error);
    return world->server != NULL;
}

static bool finish_tick(thaw_world *world, thaw_error *error) {
    const bool have_run = run_actors(world, 1000.0F / TICKS_PER_SECOND, error);
    print_events(world);
    return have_run;
}

static bool play_replay(thaw_world *world, thaw_error *error) {
    bool is_playing = playback_begin(world->origin->replay, world->server, world->origin->map,
                                     world->origin->data, LOCAL_PLAYER, error);
    while (is_playing && !playback_has_ended(world->origin->replay)) {
        is_playing = playback_step(world->origin->replay, error) && finish_tick(world, error);
    }
    return is_playing;
}

static bool load(thaw_world *world, const thaw_world_desc *desc, thaw_error *error) {
    thaw_data_desc data = {.size = sizeof data,
                           .folders = desc->data_folders,
                           .folder_count = desc->data_folder_count,
                           .mods = desc->mods,
                           .mod_count = desc->mod_count,
                           .map = desc->map,
                           .findings = desc->findings};
    server_desc rules = {.findings = desc->findings,
                         .seed = desc->seed,
                         .no_script = desc->no_script,
                         .bank_folder = desc->bank_folder,
                         .record = desc->record,
                         .keeps_replay = desc->keep_replay,
                         .keeps_journal = true};
    if (desc->replay || desc->replay_text) {
        world->origin->replay =
            playback_open(desc->replay, desc->replay_text, desc->findings, error);
        if (!world->origin->replay ||
            !playback_describe(world->origin->replay, &data, &rules, error)) {
            return false;
        }
    }
    return start_server(world, data, rules, error) &&
           (!desc->trace_actors || start_actors(world, error)) &&
           (!world->origin->replay || play_replay(world, error));
}

thaw_world *thaw_world_open(const thaw_world_desc *desc, thaw_error *error) {
    thaw_world_desc ours;
    if (!desc_copy(&ours, sizeof ours, desc, error)) {
        return NULL;
    }
    thaw_world *world = malloc(sizeof *world);
    if (!world) {
        fail_memory(error);
        return NULL;
    }
    *world = (thaw_world){calloc(1, sizeof *world->origin), .findings = ours.findings,
                          .print = ours.print, .print_context = ours.print_context};
    if (world->origin ? !load(world, &ours, error) : !fail_memory(error)) {
        thaw_world_free(world);
        return NULL;
    }
    print_events(world);
    return world;
}

static void leave_game(thaw_world *world) {
    world_origin *origin = world->origin;
    server_free(world->server);
    if (origin && share_leave(&origin->worlds)) {
        playback_free(origin->replay);
        thaw_data_free(origin->data);
        thaw_map_free(origin->map);
        free(origin);
    }
}

void thaw_world_free(thaw_world *world) {
    if (world) {
        stage_free(world->actors);
        timeline_free(&world->history);
        leave_game(world);
        free(world);
    }
}

static bool take_game(thaw_world *world, const thaw_world *from, thaw_error *error) {
    world_origin *origin = from->origin;
    game_server *server = server_copy(from->server, world->findings, error);
    if (!server) {
        return false;
    }
    share_add(&origin->worlds);
    leave_game(world);
    world->origin = origin;
    world->server = server;
    return true;
}

thaw_world *thaw_world_clone(const thaw_world *world, const thaw_clone_desc *desc,
                             thaw_error *error) {
    thaw_clone_desc ours = {0};
    if (desc && !desc_copy(&ours, sizeof ours, desc, error)) {
        return NULL;
    }
    thaw_world *clone = malloc(sizeof *clone);
    if (!clone) {
        fail_memory(error);
        return NULL;
    }
    *clone = (thaw_world){
        .findings = ours.findings, .print = ours.print, .print_context = ours.print_context};
    if (!take_game(clone, world, error)) {
        free(clone);
        return NULL;
    }
    return clone;
}

bool thaw_world_restore(thaw_world *world, const thaw_world *from, thaw_error *error) {
    if (world->actors || server_is_recorded(world->server)) {
        return FAIL(
            error, THAW_ERROR_ARGUMENT, NOWHERE,
            "a world that records a replay or traces actors cannot be restored; a clone of it can");
    }
    return take_game(world, from, error);
}

char *thaw_world_save(const thaw_world *world, thaw_error *error) {
    return server_save(world->server, error);
}

static bool step(thaw_world *world, uint32_t ticks, place where, thaw_error *error) {
    if (ticks > LIMIT_TICKS - server_tick(world->server)) {
        return FAIL(error, THAW_ERROR_LIMIT, where, "a game lasts at most %d ticks", LIMIT_TICKS);
    }
    for (uint32_t i = 0; i < ticks; i++) {
        if (!server_step(world->server, error) || !finish_tick(world, error)) {
            return false;
        }
    }
    return true;
}

bool thaw_world_step(thaw_world *world, uint32_t ticks, thaw_error *error) {
    return step(world, ticks, NOWHERE, error);
}

static bool host_script(thaw_world *world, exec_script *script, uint32_t last_tick,
                        thaw_error *error) {
    for (;;) {
        game_command request;
        const bool advanced =
            exec_advance(script, world->server, world->findings, &request, error) &&
            run_actors(world, 0, error);
        print_events(world);
        if (!advanced || request.kind == COMMAND_NOTHING) {
            return advanced;
        }
        if (request.kind == COMMAND_SCREENSHOT) {
            report(world->findings, THAW_SEVERITY_WARNING, "no-screenshot", exec_place(script),
                   "nothing is drawn here, so \"%s\" is not written; use thaw play --hidden",
                   request.name);
            continue;
        }
        const uint32_t ticks_left = last_tick - MIN_OF(server_tick(world->server), last_tick);
        if (!step(world, MIN_OF(request.count, ticks_left), exec_place(script), error)) {
            return false;
        }
        if (request.count > ticks_left) {
            exec_report_unfinished(script, world->findings);
            return true;
        }
    }
}

static bool run_and_free(thaw_world *world, exec_script *script, uint32_t last_tick,
                         thaw_error *error) {
    const bool ran = script && host_script(world, script, last_tick, error);
    exec_free(script);
    return ran;
}

bool thaw_world_execute(thaw_world *world, const char *commands, thaw_error *error) {
    const bytes text = {(const uint8_t *)commands, strlen(commands)};
    return run_and_free(world, exec_open_text("<console>", text, error), THAW_NO_LAST_TICK, error);
}

bool thaw_world_execute_file(thaw_world *world, const char *path, uint32_t last_tick,
                             thaw_error *error) {
    return run_and_free(world, exec_open(path, error), last_tick, error);
}

bool thaw_world_serve(thaw_world *world, const thaw_serve_desc *desc, thaw_error *error) {
    return host_run(world->server, desc, (line_printer){world->print, world->print_context}, error);
}

uint32_t thaw_world_tick(const thaw_world *world) {
    return server_tick(world->server);
}

uint64_t thaw_world_hash(const thaw_world *world) {
    return server_hash(world->server);
}

char *thaw_world_summary_json(const thaw_world *world, thaw_error *error) {
    json_t *summary = server_summary(world->server, LOCAL_PLAYER);
    return json_take_text(
        world->origin->replay ? playback_add_summary(world->origin->replay, summary) : summary,
        error);
}

bool thaw_world_end_recording(thaw_world *world, thaw_error *error) {
    return server_end_recording(world->server, error);
}

char *thaw_world_replay_text(const thaw_world *world, thaw_error *error) {
    return server_replay_text(world->server, error);
}

static void add_trigger(void *context, const char *name, uint32_t runs) {
    json_t **triggers = context;
    const json_int_t before = json_integer_value(json_object_get(*triggers, name));
    *triggers = json_put(*triggers, name, json_integer(before + runs));
}

char *thaw_world_triggers_json(const thaw_world *world, thaw_error *error) {
    json_t *triggers = json_object();
    if (server_mission(world->server)) {
        mission_list_triggers(server_mission(world->server), add_trigger, &triggers);
    }
    return json_take_text(triggers, error);
}
