#include "client/play.h"

#include "base/findings.h"
#include "client/client.h"
#include "client/window.h"
#include "render/hidden.h"
#include "sc2/catalog/data.h"
#include "sc2/server/exec.h"

#define TICK_MS (1000.0F / TICKS_PER_SECOND)
#define HIDDEN_FRAME_SECONDS (1.0F / 60)
#define LONGEST_FRAME_SECONDS 0.5F /* after a stall the game slows down rather than leaps */

typedef struct session {
    const play_desc *desc;
    thaw_findings *findings;
    thaw_error *error;
    thaw_map *map;
    thaw_data *data;
    game_server *server;
    exec_script *script; /* NULL once it is done */
    window *screen;
    hidden_context *hidden;
    game_client client;

    uint32_t ticks_to_wait; /* before the script goes on */
    float phase;            /* how far the next tick is, from 0 to 1 */
    bool aimed, quit;
    uint32_t missing_reported;
} session;

static bool open_game(session *game) {
    const play_desc *desc = game->desc;
    if (desc->exec && !(game->script = exec_open(desc->exec, game->error))) {
        return false;
    }
    const thaw_map_desc map = {sizeof map, desc->data.map, desc->data.locale, game->findings};
    game->map = thaw_map_open(&map, game->error);
    if (!game->map) {
        return false;
    }
    thaw_data_desc data = desc->data;
    data.map = thaw_map_path(game->map);
    game->data = thaw_data_open(&data, game->error);
    const server_desc server = {game->map,  game->data,      game->findings,
                                desc->seed, desc->no_script, desc->bank_folder};
    game->server = game->data ? server_new(&server, game->error) : NULL;
    return game->server != NULL;
}

static bool open_client(session *game) {
    const play_desc *desc = game->desc;
    if (desc->hidden) {
        game->hidden = hidden_context_open(desc->width, desc->height, game->error);
    } else {
        const window_desc frame = {"thaw", desc->width, desc->height, "--hidden"};
        game->screen = window_open(&frame, game->error);
    }
    if (game->screen) {
        audio_open(&game->client.speakers, data_assets(game->data), game->findings);
    }
    game->client.console = desc->console;
    game->client.camera.screen = (vec2s){{(float)desc->width, (float)desc->height}};
    return (game->hidden || game->screen) &&
           client_open(&game->client, game->map, game->data, game->findings, game->error);
}

static void close_game(session *game) {
    client_close(&game->client);
    hidden_context_free(game->hidden);
    window_close(game->screen);
    exec_free(game->script);
    server_free(game->server);
    thaw_data_free(game->data);
    thaw_map_free(game->map);
}

/* The in-memory transport: all that ever passes from the server to the client. */
static bool deliver(session *game) {
    client_take_events(&game->client, server_take_events(game->server, LOCAL_PLAYER));
    const snapshot latest = server_snapshot(game->server, LOCAL_PLAYER);
    return timeline_receive(&game->client.history, &latest, game->error) &&
           stage_hear(game->client.actors, &game->client.history, game->error);
}

static bool step(session *game) {
    game->ticks_to_wait -= game->ticks_to_wait > 0;
    return server_step(game->server, game->error) && deliver(game);
}

static void report_missing_models(session *game) {
    const text_list *missing = stage_missing_models(game->client.actors);
    const uint32_t count = missing->count - game->missing_reported;
    if (count) {
        report(game->findings, THAW_SEVERITY_WARNING, "missing-model",
               IN_FILE(thaw_map_path(game->map)),
               "no model file for %u type%s (%s%s); stand-ins are drawn", count,
               count > 1 ? "s" : "", missing->items[game->missing_reported],
               count > 1 ? " and others, which --json lists" : "");
    }
    game->missing_reported = missing->count;
}

static bool draw(session *game) {
    game_client *client = &game->client;
    if (game->screen) {
        client->camera.screen = window_size(game->screen);
    }
    const float *given = game->desc->camera;
    if (!game->aimed && game->desc->camera_given) {
        camera_look_at(&client->camera, (vec2s){{given[0], given[1]}},
                       given[2] > 0 ? given[2] : CAMERA_USUAL_DISTANCE);
    } else if (!game->aimed) {
        client_aim_camera(client);
    }
    /* Off screen nobody can move the camera, so each picture finds the player's units again. */
    game->aimed = game->screen != NULL;
    const game_sight sight = client_sight(client);
    const bool drawn = game_view_draw(client->view, &sight, stage_show(client->actors),
                                      &client->hands, game->error);
    report_missing_models(game);
    game->desc->show_findings(game->desc->context);
    return drawn;
}

static bool save(session *game, const char *path) {
    if (!game_view_save(game->client.view, path, game->error)) {
        return false;
    }
    fprintf(game->desc->console, "Saved a picture to %s\n", path);
    return true;
}

/* Runs the script up to its next `wait`. */
static bool run_script(session *game) {
    while (game->script && !game->ticks_to_wait) {
        game_command request;
        if (!exec_advance(game->script, game->server, game->findings, &request, game->error) ||
            !deliver(game)) {
            return false;
        }
        if (request.kind == COMMAND_WAIT) {
            game->ticks_to_wait = request.count;
        } else if (request.kind == COMMAND_NOTHING) {
            exec_free(game->script);
            game->script = NULL;
        } else if (!client_advance(&game->client, 1, 0, game->error) || !draw(game) ||
                   !save(game, request.name)) {
            return false;
        }
    }
    return true;
}

/* Off screen, a `wait` takes no longer than it must. */
static bool rush_through_script(session *game) {
    while (game->script) {
        if (!step(game) || !client_advance(&game->client, 1, TICK_MS, game->error) ||
            !run_script(game)) {
            return false;
        }
    }
    timeline_forget_earlier(&game->client.history);
    return true;
}

static bool pass_time(session *game, float seconds) {
    seconds = MIN_OF(seconds, LONGEST_FRAME_SECONDS);
    for (game->phase += seconds * TICKS_PER_SECOND; game->phase >= 1; game->phase -= 1) {
        if (!step(game) || !run_script(game)) {
            return false;
        }
    }
    controls_scroll(&game->client.hands, &game->client.camera, seconds);
    camera_settle(&game->client.camera, seconds);
    return client_advance(&game->client, game->phase, seconds * 1000, game->error);
}

static bool take_input(session *game) {
    arena scratch = {0};
    bool taken = true;
    for (input_event event; taken && window_poll(game->screen, &event);) {
        const game_sight sight = client_sight(&game->client);
        game_command request;
        game->quit |= event.kind == INPUT_QUIT;
        taken =
            controls_handle(&game->client.hands, &event, &sight, &scratch, &request, game->error);
        if (taken && request.kind != COMMAND_NOTHING) {
            /* An order that is refused shows no mark, which is answer enough to a click. */
            server_dispatch(game->server, LOCAL_PLAYER, &request, NULL);
            taken = deliver(game); /* so that the next event sees the new selection */
            client_answer_command(&game->client, &request);
        }
    }
    arena_free(&scratch);
    return taken;
}

static void update_title(session *game) {
    const timeline *history = &game->client.history;
    uint32_t moving = 0;
    for (uint32_t i = 0; i < history->later.unit_count; i++) {
        const snapshot_unit *unit = &history->later.units[i];
        moving += unit->flags & SNAPSHOT_MOVING && timeline_is_selected(history, unit->id);
    }
    char title[512];
    snprintf(title, sizeof title, "%.400s - %u selected, %u moving - thaw",
             thaw_map_name(game->map), history->later.selection.count, moving);
    window_set_title(game->screen, title);
}

static bool run(session *game) {
    const play_desc *desc = game->desc;
    if (!deliver(game) || !run_script(game) || (game->hidden && !rush_through_script(game))) {
        return false;
    }
    float seconds = 0;
    for (uint32_t frames = 0;;) {
        if (!pass_time(game, seconds) || !draw(game)) {
            return false;
        }
        frames += !game->script;
        if (game->quit || (desc->frames && frames == desc->frames)) {
            return !desc->screenshot || save(game, desc->screenshot);
        }
        seconds = game->screen ? window_present(game->screen) : HIDDEN_FRAME_SECONDS;
        if (game->screen) {
            update_title(game);
            if (!take_input(game)) {
                return false;
            }
        }
    }
}

static void report_missing_sounds(session *game) {
    const text_list *missing = &game->client.speakers.bank.missing;
    if (missing->count) {
        report(game->findings, THAW_SEVERITY_WARNING, "missing-sound",
               IN_FILE(thaw_map_path(game->map)), "no file for %u sound%s (%s%s)", missing->count,
               missing->count > 1 ? "s" : "", missing->items[0],
               missing->count > 1 ? " and others" : "");
    }
}

static json_t *summarise(session *game) {
    report_missing_sounds(game);
    if (game->script) {
        exec_report_unfinished(game->script, game->findings);
    }
    json_t *types = json_texts(stage_missing_models(game->client.actors));
    json_t *summary = json_put(server_summary(game->server, LOCAL_PLAYER), "missing_models", types);
    if (!summary) {
        fail_memory(game->error);
    }
    return summary;
}

json_t *play(const play_desc *desc, thaw_error *error) {
    session game = {desc, desc->data.findings, error};
    json_t *summary =
        open_game(&game) && open_client(&game) && run(&game) ? summarise(&game) : NULL;
    close_game(&game);
    return summary;
}
