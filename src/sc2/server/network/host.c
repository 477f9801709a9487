/* A host's loop: commands in, ticks by the clock, views out. */
#include <inttypes.h>
#include <stdio.h>

#include "base/limits.h"
#include "sc2/map/map.h"
#include "sc2/protocol/console.h"
#include "sc2/server/network/host_state.h"
#include "sc2/server/state.h"

#define DEFAULT_ADDRESS "127.0.0.1:7916"
#define NAP_SECONDS 0.01
#define LEAST_VIEW_GAP 0.025 /* seconds; a faster game skips ticks */
#define MOST_VIEW_GAP 0.1    /* where nothing changes, in case the last one was lost */
#define MOST_ARREARS 0.25    /* after a longer stall the game slows down rather than leaps */
#define GREETING_SHARE 0.3   /* of the timeout, for a client to answer the challenge */

enum {
    /* A longer view takes so many datagrams that it would seldom arrive whole. */
    BULKY_VIEW_BYTES = 8 << 10,
    MOST_UNACKNOWLEDGED = 32, /* fewer than the wire remembers, so that no event is lost */
    EVENTS_AT_A_TIME = 1024,  /* from the network, so that a flood holds up no tick */
    AFTERMATH_TICKS = TICKS_PER_SECOND,
};

void print_formatted(line_printer to, const char *format, ...) {
    if (to.print) {
        char line[THAW_ERROR_TEXT_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        to.print(to.context, line);
    }
}

void print_view_hash(line_printer to, player_id player, const snapshot *view) {
    print_formatted(to, "view of player %u at tick %" PRIu32 ": %016" PRIx64, player, view->tick,
                    snapshot_hash(view));
}

static void hear_receipt(game_host *host, visitor *who, reader *in) {
    const uint32_t number = read_u32(in);
    if (!reader_ok(in) || reader_left(in) || (number && !wire_acknowledge(who->encoder, number))) {
        host_dismiss(host, who, "it acknowledged a view that was never sent");
        return;
    }
    who->stage = VISITOR_PLAYING;
    who->owes_receipt &= wire_unacknowledged(who->encoder) > 0;
}

static void hear_command(game_host *host, visitor *who, reader *in) {
    const size_t size = reader_left(in);
    const span line = {(const char *)read_view(in, size), size};
    game_command request;
    thaw_error cause;
    arena_reset(&host->scratch);
    if (++who->commands - who->commands_shown > LIMIT_CLIENT_COMMANDS) {
        host_dismiss(host, who, "it floods the server with commands");
    } else if (!line.data || memchr(line.data, 0, size) ||
               !console_parse(line, NOWHERE, &host->scratch, &request, &cause)) {
        /* The cause would quote the client's bytes into the log. */
        host_dismiss(host, who, "it sent a malformed command");
    } else if (server_dispatch_guest(host->server, who->player, &request, &cause) ==
               DISPATCH_FAILED) {
        (void)server_tell(host->server, who->player,
                          (game_event){EVENT_TEXT, .text = cause.message}, NULL);
    }
}

static void hear(game_host *host, visitor *who, bytes message) {
    reader in = reader_open(NULL, message, NULL);
    const uint8_t kind = read_u8(&in);
    who->heard_at = host->now;
    if (!allowance_spend(&who->messages, 1, host->now)) {
        host_dismiss(host, who, "it floods the server with more than %d messages a second",
                     LIMIT_CLIENT_MESSAGES);
    } else if (!allowance_spend(&who->traffic, (double)message.size, host->now)) {
        host_dismiss(host, who, "it floods the server with more than %g bytes a second",
                     who->traffic.per_second);
    } else if (kind == CLIENT_HELLO && who->stage == VISITOR_CHALLENGED) {
        host_hear_hello(host, who, &in);
    } else if (kind == CLIENT_RECEIPT && who->stage >= VISITOR_LOADING) {
        hear_receipt(host, who, &in);
    } else if (kind == CLIENT_COMMAND && who->stage >= VISITOR_LOADING) {
        hear_command(host, who, &in);
    } else {
        host_dismiss(host, who, "it sent a malformed message");
    }
}

static void handle(game_host *host, const transport_event *event) {
    visitor *who = &host->visitors[event->connection];
    switch (event->kind) {
    case TRANSPORT_CONNECTED:
        host_challenge(host, who);
        break;
    case TRANSPORT_MESSAGE:
        hear(host, who, event->message);
        break;
    case TRANSPORT_OVERSIZED:
        host_dismiss(host, who, "it sent a message of more than %d bytes",
                     LIMIT_CLIENT_MESSAGE_BYTES);
        break;
    case TRANSPORT_DISCONNECTED:
        if (who->stage >= VISITOR_LOADING) {
            print_formatted(host->log, "player %u has left", who->player);
        }
        host_forget(who);
        break;
    }
}

static void listen_for(game_host *host, double seconds) {
    transport_event event;
    for (int i = 0; i < EVENTS_AT_A_TIME && transport_poll(host->net, i ? 0 : seconds, &event);
         i++) {
        host->now = transport_now();
        handle(host, &event);
    }
    host->now = transport_now();
}

static void keep_order(game_host *host, visitor *who) {
    const double patience =
        host->desc.timeout * (who->stage == VISITOR_CHALLENGED ? GREETING_SHARE : 1);
    const double since = who->owes_receipt ? MIN_OF(who->shown_at, who->heard_at) : who->heard_at;
    if (who->stage == VISITOR_CLAIMING) {
        host_settle_claim(host, who);
    } else if (who->stage != VISITOR_ABSENT && host->now - since > patience) {
        host_dismiss(host, who, "it was silent for %g seconds", patience);
    }
}

static uint32_t players_awaited(const game_host *host) {
    uint32_t ready = 0;
    for (size_t i = 0; i < LIMIT_CONNECTIONS; i++) {
        ready += host->visitors[i].stage == VISITOR_PLAYING;
    }
    return host->has_begun ? 0 : host->desc.players - MIN_OF(ready, host->desc.players);
}

static void show(game_host *host, visitor *who, bool is_last) {
    const game_events events = server_take_events(host->server, who->player);
    const snapshot view = server_snapshot(host->server, who->player);
    bytes delta;
    thaw_error cause;
    if (!wire_encode(who->encoder, &view, events, &delta, &cause)) {
        host_dismiss(host, who, "%s", cause.message);
        return;
    }
    if (host->desc.trace_views) {
        print_view_hash(host->log, who->player, &view);
    }
    who->shown_at = host->now;
    who->tick_shown = view.tick;
    who->commands_shown = who->commands;
    who->owes_receipt = is_last || delta.size > BULKY_VIEW_BYTES ||
                        wire_unacknowledged(who->encoder) >= MOST_UNACKNOWLEDGED;
    writer *out = host_begin_message(host, SERVER_VIEW);
    write_u32(out, who->commands);
    write_u8(out, (uint8_t)players_awaited(host));
    write_bytes(out, delta.data, delta.size);
    host_send(host, who, who->owes_receipt ? DELIVER_SURELY : DELIVER_IF_TIMELY);
}

static bool is_due_a_view(const game_host *host, const visitor *who) {
    const bool has_news =
        who->tick_shown != server_tick(host->server) || who->commands_shown != who->commands;
    return who->stage == VISITOR_PLAYING && !who->owes_receipt &&
           host->now - who->shown_at >= (has_news ? LEAST_VIEW_GAP : MOST_VIEW_GAP);
}

static bool all_have_outcomes(game_host *host) {
    const mission *script = server_mission(host->server);
    bool is_anyone_there = false;
    for (uint32_t player = 0; script && player < PLAYER_COUNT; player++) {
        if (host_holder(host, player)) {
            if (mission_outcome(script, player) == OUTCOME_NONE) {
                return false;
            }
            is_anyone_there = true;
        }
    }
    return is_anyone_there;
}

static bool step(game_host *host, thaw_error *error) {
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        if (!host_holder(host, player)) {
            server_take_events(host->server, player);
        }
    }
    if (!server_step(host->server, error)) {
        return false;
    }
    if (all_have_outcomes(host)) {
        host->desc.last_tick =
            MIN_OF(host->desc.last_tick, server_tick(host->server) + AFTERMATH_TICKS);
    }
    return true;
}

static bool run(game_host *host, thaw_error *error) {
    const thaw_serve_desc *desc = &host->desc;
    const double tick_seconds = 1 / (TICKS_PER_SECOND * desc->speed);
    double next_tick_at = 0;
    while (server_tick(host->server) < desc->last_tick &&
           (!desc->goes_on || desc->goes_on(desc->context))) {
        const double until_tick = host->has_begun ? next_tick_at - transport_now() : NAP_SECONDS;
        listen_for(host, MIN_OF(until_tick, NAP_SECONDS));
        if (!host->has_begun && players_awaited(host) == 0) {
            print_formatted(host->log, "the game begins");
            host->has_begun = true;
            next_tick_at = host->now + tick_seconds;
        }
        if (host->has_begun && host->now >= next_tick_at) {
            next_tick_at = MAX_OF(next_tick_at + tick_seconds, host->now - MOST_ARREARS);
            if (!step(host, error)) {
                return false;
            }
        }
        for (visitor *who = host->visitors; who < host->visitors + LIMIT_CONNECTIONS; who++) {
            keep_order(host, who);
            if (is_due_a_view(host, who)) {
                show(host, who, false);
            }
        }
    }
    return true;
}

static void see_off(game_host *host, visitor *who, bool ran_well) {
    if (ran_well && who->stage >= VISITOR_LOADING) {
        show(host, who, true);
    }
    if (ran_well && who->stage >= VISITOR_LOADING) {
        host_begin_message(host, SERVER_END);
        host_send(host, who, DELIVER_SURELY);
        transport_hang_up(host->net, (uint32_t)(who - host->visitors));
        host_forget(who);
    } else if (who->stage != VISITOR_ABSENT) {
        host_dismiss(host, who, ran_well ? "the game is over" : "the server has failed");
    }
}

static void close_host(game_host *host, bool ran_well) {
    for (visitor *who = host->visitors; who < host->visitors + LIMIT_CONNECTIONS; who++) {
        see_off(host, who, ran_well);
    }
    for (transport_event ignored; transport_is_hanging_up(host->net);) {
        transport_poll(host->net, NAP_SECONDS, &ignored);
    }
    transport_close(host->net);
    writer_free(&host->message);
    arena_free(&host->scratch);
}

static void find_slots(game_host *host) {
    const map_info *info = map_get_info(host->server->sim->map);
    host->user_slots = 1U << LOCAL_PLAYER; /* as scripts are told, whatever the map says */
    for (uint32_t i = 0; i < info->players.count; i++) {
        const map_player *slot = &info->players.items[i];
        const uint32_t bit = slot->id == NEUTRAL_PLAYER ? 0 : 1U << slot->id;
        host->user_slots |= slot->control == MAP_CONTROL_USER ? bit : 0;
        host->computer_slots |= slot->control == MAP_CONTROL_COMPUTER ? bit : 0;
    }
}

static bool settle_options(game_host *host, thaw_error *error) {
    thaw_serve_desc *desc = &host->desc;
    desc->listen = desc->listen ? desc->listen : DEFAULT_ADDRESS;
    desc->players = MAX_OF(desc->players, 1);
    desc->last_tick = desc->last_tick ? MIN_OF(desc->last_tick, LIMIT_TICKS) : LIMIT_TICKS;
    desc->speed = desc->speed == 0 ? 1 : desc->speed;
    desc->timeout = desc->timeout > 0 ? desc->timeout : SESSION_TIMEOUT;
    const uint32_t slots = (uint32_t)__builtin_popcount(host->user_slots | host->computer_slots);
    if (desc->players > slots) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "cannot wait for %" PRIu32 " players: the map has room for %" PRIu32,
                    desc->players, slots);
    }
    return (desc->speed >= SLOWEST_SPEED && desc->speed <= FASTEST_SPEED) ||
           FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "the speed must be from %g to %g",
                SLOWEST_SPEED, FASTEST_SPEED);
}

bool host_run(game_server *server, const thaw_serve_desc *desc, line_printer log,
              thaw_error *error) {
    game_host host = {.log = log, .server = server};
    find_slots(&host);
    if (!desc_copy(&host.desc, sizeof host.desc, desc, error) || !settle_options(&host, error) ||
        !game_identify(server->sim->map, server->sim->data, &host.identity, error)) {
        return false;
    }
    const transport_desc door = {host.desc.listen, LIMIT_CONNECTIONS, LIMIT_CLIENT_MESSAGE_BYTES,
                                 LIMIT_SERVER_MESSAGE_BYTES, host.desc.timeout};
    host.net = transport_open(&door, error);
    if (!host.net) {
        return false;
    }
    server_bar_onlooker(server);
    /* What the script said at its start was read here, but its player has yet to hear it. */
    server->players[LOCAL_PLAYER].events_taken = false;
    print_formatted(log, "listening on %s", transport_address(host.net));
    const bool ran_well = run(&host, error);
    close_host(&host, ran_well);
    return ran_well;
}
