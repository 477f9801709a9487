#include "client/play.h"

#include <time.h>

#include "base/findings.h"
#include "client/client.h"
#include "client/link/local.h"
#include "client/window.h"
#include "render/hidden.h"
#include "sc2/catalog/data.h"
#include "sc2/server/exec.h"

#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)
#define HIDDEN_FPS 60
#define LONGEST_FRAME_SECONDS 0.5F /* after a stall the game slows down rather than leaps */

typedef struct session {
    const play_desc *desc;
    game_link *link;
    thaw_findings *findings;
    thaw_error *error;
    exec_script *script; /* NULL once it is done */
    window *screen;
    hidden_context *hidden;
    game_client client;

    uint64_t resume_tick; /* when the script goes on */
    double frame_began;   /* in seconds; 0 before the first */
    bool aimed, quit;
    uint32_t missing_reported;
} session;

static bool open_client(session *game) {
    const play_desc *desc = game->desc;
    if (desc->exec && !(game->script = exec_open(desc->exec, game->error))) {
        return false;
    }
    if (desc->hidden) {
        game->hidden = hidden_context_open(desc->width, desc->height, game->error);
    } else {
        const window_desc frame = {"thaw", desc->width, desc->height, "--hidden"};
        game->screen = window_open(&frame, game->error);
    }
    if (game->screen) {
        audio_open(&game->client.speakers, data_assets(game->link->data), game->findings);
    }
    game->client.console = desc->console;
    game->client.camera.screen = (vec2s){{(float)desc->width, (float)desc->height}};
    return (game->hidden || game->screen) &&
           client_open(&game->client, game->link, game->findings, game->error);
}

static void close_game(session *game) {
    client_close(&game->client);
    hidden_context_free(game->hidden);
    window_close(game->screen);
    exec_free(game->script);
    game->link->kind->close(game->link);
}

static void report_missing_models(session *game) {
    const text_list *missing = stage_missing_models(game->client.actors);
    const uint32_t count = missing->count - game->missing_reported;
    if (count) {
        report(game->findings, THAW_SEVERITY_WARNING, "missing-model",
               IN_FILE(thaw_map_path(game->link->map)),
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
    } else if (!game->aimed && !client->script_camera.has_aimed) {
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

/* As exec_advance, for a server that is elsewhere. */
static bool send_script(session *game, game_command *for_host) {
    for (;;) {
        *for_host = exec_next(game->script);
        const command_kind kind = for_host->kind;
        if (kind == COMMAND_NOTHING || kind == COMMAND_WAIT || kind == COMMAND_SCREENSHOT) {
            return true;
        }
        if (kind == COMMAND_EXPECT) {
            return FAIL(game->error, THAW_ERROR_UNSUPPORTED, exec_place(game->script),
                        "`expect` works only in a single-player game");
        }
        if (!client_send(&game->client, for_host, game->error)) {
            return false;
        }
    }
}

static bool advance_script(session *game, game_command *for_host) {
    game_server *server = link_local_server(game->link);
    if (!server) {
        return send_script(game, for_host);
    }
    /* The empty command brings back what came of the others. */
    return exec_advance(game->script, server, game->findings, for_host, game->error) &&
           client_send(&game->client, &(game_command){COMMAND_NOTHING}, game->error);
}

/* Runs the script up to its next `wait`. */
static bool run_script(session *game) {
    const uint32_t tick = game->client.history.later.tick;
    while (game->script && tick >= game->resume_tick) {
        game_command request;
        if (!advance_script(game, &request)) {
            return false;
        }
        if (request.kind == COMMAND_WAIT) {
            game->resume_tick = (uint64_t)tick + request.count;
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

static bool advance_link(session *game, float seconds, float *game_seconds) {
    return game->link->kind->advance(game->link, seconds, client_listener(&game->client),
                                     game_seconds, game->error);
}

/* Off screen, a `wait` takes no longer than it must. */
static bool rush_through_script(session *game) {
    while (game->script && !game->link->has_ended) {
        float passed = 0;
        if (!advance_link(game, TICK_SECONDS, &passed) ||
            !client_advance(&game->client, 1, passed * 1000, game->error) || !run_script(game)) {
            return false;
        }
        hud_advance(game->client.overlay, passed * 1000);
    }
    timeline_forget_earlier(&game->client.history);
    return true;
}

static bool pass_time(session *game, float seconds) {
    seconds = MIN_OF(seconds, LONGEST_FRAME_SECONDS);
    float left = seconds, game_seconds = 0;
    do { /* a script must get its turn after every tick, at any pace */
        const float slice = game->script ? MIN_OF(left, TICK_SECONDS / 16) : left;
        float passed = 0;
        if (!advance_link(game, slice, &passed) || !run_script(game)) {
            return false;
        }
        game_seconds += passed;
        left -= slice;
    } while (left > 0);
    client_pass_real_time(&game->client, seconds);
    return client_advance(&game->client, game->link->phase, game_seconds * 1000, game->error);
}

static bool take_input(session *game) {
    for (input_event event; window_poll(game->screen, &event);) {
        game->quit |= event.kind == INPUT_QUIT;
        if (!client_input(&game->client, &event, game->error)) {
            return false;
        }
    }
    window_set_targeting(game->screen, game->client.hands.orders.pending.command != 0);
    return true;
}

/* A picture that cannot be written does not end the game. */
static void save_wanted_picture(session *game) {
    char *path = game->client.wanted_picture;
    if (path[0] && !save(game, path)) {
        client_print(&game->client, game->error->message);
    }
    path[0] = '\0';
}

static void update_title(session *game) {
    static const char *const outcomes[] = {
        [OUTCOME_NONE] = "", [OUTCOME_VICTORY] = "Victory - ", [OUTCOME_DEFEAT] = "Defeat - "};
    const timeline *history = &game->client.history;
    uint32_t moving = 0;
    for (uint32_t i = 0; i < history->later.unit_count; i++) {
        const snapshot_unit *unit = &history->later.units[i];
        moving += unit->flags & SNAPSHOT_MOVING && timeline_is_selected(history, unit->id);
    }
    const game_outcome outcome = history->later.shown.outcome;
    char title[512];
    snprintf(title, sizeof title, "%.400s - %u selected, %u moving - %sthaw",
             thaw_map_name(game->link->map), history->later.selection.count, moving,
             outcome < COUNT_OF(outcomes) ? outcomes[outcome] : "");
    window_set_title(game->screen, title);
}

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool keeps_real_time(const session *game) {
    return game->screen || !game->link->kind->change_pace;
}

/* Returns the seconds that the frame stands for. */
static float end_frame(session *game) {
    const uint32_t fps = game->desc->most_fps || game->screen ? game->desc->most_fps : HIDDEN_FPS;
    if (!keeps_real_time(game)) {
        return 1.0F / (float)fps;
    }
    if (game->screen) {
        window_present(game->screen);
    }
    const double began = game->frame_began;
    const double early = fps ? began + 1.0 / fps - clock_seconds() : 0;
    if (early > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(early * 1e9)}, NULL);
    }
    game->frame_began = clock_seconds();
    return began > 0 ? (float)(game->frame_began - began) : 0;
}

static bool run(session *game) {
    const play_desc *desc = game->desc;
    float seconds = 0;
    if (!advance_link(game, 0, &seconds) || !run_script(game) ||
        (!keeps_real_time(game) && !rush_through_script(game))) {
        return false;
    }
    for (uint32_t frames = 0;;) {
        if (!pass_time(game, seconds)) {
            return false;
        }
        frames += !game->script;
        const bool is_last = game->quit || (desc->frames && frames == desc->frames) ||
                             (game->hidden && game->link->has_ended);
        const bool saves = desc->screenshot &&
                           (desc->screenshot_frame ? frames == desc->screenshot_frame : is_last);
        /* Off screen, nobody would see the other frames. */
        if ((game->screen || saves || is_last) && !draw(game)) {
            return false;
        }
        if (saves && !save(game, desc->screenshot)) {
            return false;
        }
        save_wanted_picture(game);
        if (is_last) {
            return true;
        }
        seconds = end_frame(game);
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
               IN_FILE(thaw_map_path(game->link->map)), "no file for %u sound%s (%s%s)",
               missing->count, missing->count > 1 ? "s" : "", missing->items[0],
               missing->count > 1 ? " and others" : "");
    }
}

static json_t *summarise(session *game) {
    report_missing_sounds(game);
    if (game->script) {
        exec_report_unfinished(game->script, game->findings);
    }
    json_t *types = json_texts(stage_missing_models(game->client.actors));
    json_t *summary = json_put(game->link->kind->summary(game->link), "missing_models", types);
    if (!summary) {
        fail_memory(game->error);
    }
    return summary;
}

json_t *play(game_link *link, const play_desc *desc, thaw_error *error) {
    if (!link) {
        return NULL;
    }
    session game = {desc, link, desc->findings, error};
    desc->show_findings(desc->context);
    game_server *server = link_local_server(link);
    json_t *summary =
        open_client(&game) && run(&game) && (!server || server_end_recording(server, error))
            ? summarise(&game)
            : NULL;
    close_game(&game);
    return summary;
}
