#include "client/link/local.h"

#include <stdlib.h>

#include "client/link/pace.h"
#include "sc2/map/with_data.h"

typedef struct local_link {
    game_link link;
    thaw_map *map;
    thaw_data *data;
    game_server *server;
    game_pace pace;
    bool has_begun;
} local_link;

/* The in-memory transport: all that ever passes from the server to the client. */
static bool deliver(local_link *local, link_listener to, thaw_error *error) {
    const game_events events = server_take_events(local->server, local->link.player);
    const snapshot latest = server_snapshot(local->server, local->link.player);
    local->has_begun = true;
    return to.take(to.context, &latest, events, error);
}

static bool advance(game_link *link, float seconds, link_listener to, float *game_seconds,
                    thaw_error *error) {
    local_link *local = (local_link *)link;
    if (!local->has_begun && !deliver(local, to, error)) {
        return false;
    }
    for (uint32_t ticks = pace_advance(&local->pace, link, seconds, game_seconds); ticks > 0;
         ticks--) {
        if (!server_step(local->server, error) || !deliver(local, to, error)) {
            return false;
        }
    }
    return true;
}

static bool send(game_link *link, const game_command *request, link_listener to,
                 thaw_error *error) {
    local_link *local = (local_link *)link;
    thaw_error cause;
    if (server_dispatch(local->server, link->player, request, &cause) != DISPATCH_FAILED) {
        return deliver(local, to, error);
    }
    const snapshot latest = server_snapshot(local->server, link->player);
    const game_event complaint = {EVENT_TEXT, latest.tick, .text = cause.message};
    return to.take(to.context, &latest, (game_events){&complaint, 1}, error);
}

static void change_pace(game_link *link, float factor) {
    link->status = pace_change(&((local_link *)link)->pace, factor);
}

static json_t *summary(const game_link *link) {
    return server_summary(link_local_server(link), link->player);
}

static void close_link(game_link *link) {
    local_link *local = (local_link *)link;
    server_free(local->server);
    thaw_data_free(local->data);
    thaw_map_free(local->map);
    free(local);
}

static const link_kind local_kind = {advance, send, change_pace, summary, close_link};

static bool start(local_link *local, thaw_data_desc data, server_desc rules, thaw_error *error) {
    if (!map_open_with_data(data, &local->map, &local->data, error)) {
        return false;
    }
    rules.map = local->link.map = local->map;
    rules.data = local->link.data = local->data;
    local->server = server_new(&rules, error);
    return local->server != NULL;
}

game_link *link_local_open(const thaw_data_desc *data, const server_desc *rules,
                           thaw_error *error) {
    local_link *local = malloc(sizeof *local);
    if (!local) {
        fail_memory(error);
        return NULL;
    }
    *local = (local_link){{&local_kind, .player = LOCAL_PLAYER}, .pace.speed = 1};
    if (!start(local, *data, *rules, error)) {
        close_link(&local->link);
        return NULL;
    }
    return &local->link;
}

game_server *link_local_server(const game_link *link) {
    return link->kind == &local_kind ? ((const local_link *)link)->server : NULL;
}
