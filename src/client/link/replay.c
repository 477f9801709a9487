#include "client/link/replay.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/link/local.h"
#include "client/link/pace.h"
#include "sc2/server/replay/playback.h"

typedef struct replay_link {
    game_link link;
    playback *tape;
    game_link *game; /* a local one, which owns the map, the data and the server */
    game_pace pace;
    const char *pace_words; /* NULL at the usual pace */
    bool has_begun;
    char status[96];
} replay_link;

static void update_status(replay_link *shown) {
    const uint32_t now = server_tick(link_local_server(shown->game)) / TICKS_PER_SECOND;
    const uint32_t length = playback_last_tick(shown->tape) / TICKS_PER_SECOND;
    const char *words = shown->link.has_ended ? "Ended" : shown->pace_words;
    snprintf(shown->status, sizeof shown->status, "Replay %u:%02u / %u:%02u%s%s", now / 60,
             now % 60, length / 60, length % 60, words ? " - " : "", words ? words : "");
    shown->link.status = shown->status;
}

/* The local link answers an empty command with its player's snapshot and events. */
static bool deliver(replay_link *shown, link_listener to, thaw_error *error) {
    shown->has_begun = true;
    return shown->game->kind->send(shown->game, &(game_command){COMMAND_NOTHING}, to, error);
}

static bool advance(game_link *link, float seconds, link_listener to, float *game_seconds,
                    thaw_error *error) {
    replay_link *shown = (replay_link *)link;
    if (!shown->has_begun && !deliver(shown, to, error)) {
        return false;
    }
    uint32_t ticks = pace_advance(&shown->pace, link, seconds, game_seconds);
    for (; ticks > 0 && !playback_has_ended(shown->tape); ticks--) {
        if (!playback_step(shown->tape, error) || !deliver(shown, to, error)) {
            return false;
        }
    }
    link->has_ended |= ticks > 0;
    if (link->has_ended) {
        link->phase = 1;
        *game_seconds = 0;
    }
    update_status(shown);
    return true;
}

/* Even a selection would change the game, since the recorded orders go to what is selected. */
static bool send(game_link *link, const game_command *request, link_listener to,
                 thaw_error *error) {
    const replay_link *shown = (replay_link *)link;
    const snapshot latest = server_snapshot(link_local_server(shown->game), link->player);
    const game_event complaint = {EVENT_TEXT, latest.tick, .text = "a replay takes no commands"};
    return to.take(to.context, &latest, (game_events){&complaint, request->kind != COMMAND_NOTHING},
                   error);
}

static void change_pace(game_link *link, float factor) {
    replay_link *shown = (replay_link *)link;
    shown->pace_words = pace_change(&shown->pace, factor);
    update_status(shown);
}

static json_t *summary(const game_link *link) {
    const replay_link *shown = (const replay_link *)link;
    return playback_add_summary(shown->tape, shown->game->kind->summary(shown->game));
}

static void close_link(game_link *link) {
    replay_link *shown = (replay_link *)link;
    if (shown->game) {
        shown->game->kind->close(shown->game);
    }
    playback_free(shown->tape);
    free(shown);
}

static const link_kind replay_kind = {advance, send, change_pace, summary, close_link};

static bool start(replay_link *shown, const char *path, thaw_data_desc data, thaw_error *error) {
    server_desc rules = {.findings = data.findings};
    shown->tape = playback_open(path, NULL, data.findings, error);
    if (!shown->tape || !playback_describe(shown->tape, &data, &rules, error)) {
        return false;
    }
    game_link *game = shown->game = link_local_open(&data, &rules, error);
    if (!game) {
        return false;
    }
    game->player = shown->link.player;
    shown->link.map = game->map;
    shown->link.data = game->data;
    return playback_begin(shown->tape, link_local_server(game), game->map, game->data, game->player,
                          error);
}

game_link *link_replay_open(const char *path, const thaw_data_desc *data, player_id player,
                            thaw_error *error) {
    replay_link *shown = malloc(sizeof *shown);
    if (!shown) {
        fail_memory(error);
        return NULL;
    }
    *shown = (replay_link){{&replay_kind, .player = player}, .pace.speed = 1};
    if (!start(shown, path, *data, error)) {
        close_link(&shown->link);
        return NULL;
    }
    return &shown->link;
}
