/* The handshake, the players' slots, and sending clients away. */
#include <inttypes.h>
#include <stdio.h>

#include "base/limits.h"
#include "net/password.h"
#include "sc2/server/network/host_state.h"

/* After this share of the timeout in silence, a client's slot goes to whoever asks for it. */
#define YIELDING_SILENCE 0.1

static uint32_t connection_of(const game_host *host, const visitor *who) {
    return (uint32_t)(who - host->visitors);
}

writer *host_begin_message(game_host *host, session_message kind) {
    host->message.size = 0;
    write_u8(&host->message, (uint8_t)kind);
    return &host->message;
}

static bool try_to_send(game_host *host, const visitor *to, delivery how) {
    return !host->message.failed &&
           transport_send(host->net, connection_of(host, to), how, writer_bytes(&host->message));
}

void host_send(game_host *host, visitor *to, delivery how) {
    if (!try_to_send(host, to, how)) {
        host_dismiss(host, to, "a message of %zu bytes cannot be sent", host->message.size);
    }
}

void host_forget(visitor *who) {
    wire_encoder_free(who->encoder);
    *who = (visitor){VISITOR_ABSENT};
}

void host_dismiss(game_host *host, visitor *who, const char *format, ...) {
    thaw_error reason;
    va_list arguments;
    va_start(arguments, format);
    error_set_v(&reason, THAW_ERROR_IO, NOWHERE, format, arguments);
    va_end(arguments);
    if (who->stage >= VISITOR_LOADING) {
        print_formatted(host->log, "player %u is dropped: %s", who->player, reason.message);
    } else {
        print_formatted(host->log, "a client is refused: %s", reason.message);
    }
    write_text(host_begin_message(host, SERVER_DISMISSAL), reason.message);
    (void)try_to_send(host, who, DELIVER_SURELY);
    transport_hang_up(host->net, connection_of(host, who));
    host_forget(who);
}

visitor *host_holder(game_host *host, player_id player) {
    for (visitor *each = host->visitors; each < host->visitors + LIMIT_CONNECTIONS; each++) {
        if (each->stage >= VISITOR_LOADING && each->player == player) {
            return each;
        }
    }
    return NULL;
}

void host_challenge(game_host *host, visitor *who) {
    host_forget(who);
    *who = (visitor){VISITOR_CHALLENGED, .heard_at = host->now,
                     .messages = {LIMIT_CLIENT_MESSAGES, LIMIT_CLIENT_MESSAGES},
                     .traffic = {2 * LIMIT_COMMAND_BYTE_RATE, 2 * LIMIT_CLIENT_MESSAGE_BYTES}};
    thaw_error cause;
    if (!password_challenge(&who->challenge, &cause)) {
        host_dismiss(host, who, "%s", cause.message);
        return;
    }
    writer *out = host_begin_message(host, SERVER_CHALLENGE);
    write_u32(out, PROTOCOL_VERSION);
    write_u64(out, who->challenge);
    host_send(host, who, DELIVER_SURELY);
}

void host_hear_hello(game_host *host, visitor *who, reader *in) {
    const uint32_t version = read_u32(in);
    const bool has_version = reader_ok(in);
    const uint64_t proof = read_u64(in);
    const uint64_t map = read_u64(in);
    const uint64_t data = read_u64(in);
    const player_id player = read_u8(in);
    const char *password = host->desc.password;
    if (has_version && version != PROTOCOL_VERSION) {
        host_dismiss(host, who, "the server speaks protocol version %d, and the client %" PRIu32,
                     PROTOCOL_VERSION, version);
    } else if (!reader_ok(in) || reader_left(in)) {
        host_dismiss(host, who, "its greeting is malformed");
    } else if (password && *password && proof != password_proof(password, who->challenge)) {
        host_dismiss(host, who, "the password is wrong or missing");
    } else if (map != host->identity.map) {
        host_dismiss(host, who,
                     "the maps differ: the server's has the hash %016" PRIx64
                     ", and the client's %016" PRIx64,
                     host->identity.map, map);
    } else if (data != host->identity.data) {
        host_dismiss(host, who,
                     "the game data and mods differ: the server's have the hash %016" PRIx64
                     ", and the client's %016" PRIx64,
                     host->identity.data, data);
    } else if (player && (player >= PLAYER_COUNT ||
                          !((host->user_slots | host->computer_slots) >> player & 1))) {
        host_dismiss(host, who, "the map has no user or computer as player %u", player);
    } else {
        who->stage = VISITOR_CLAIMING;
        who->player = player;
        host_settle_claim(host, who);
    }
}

static void seat(game_host *host, visitor *who, player_id player) {
    who->encoder = wire_encoder_new();
    if (!who->encoder) {
        host_dismiss(host, who, "the server is out of memory");
        return;
    }
    who->stage = VISITOR_LOADING;
    who->player = player;
    who->heard_at = host->now;
    print_formatted(host->log, "player %u joins at tick %" PRIu32, player,
                    server_tick(host->server));
    writer *out = host_begin_message(host, SERVER_WELCOME);
    write_u8(out, player);
    write_f32(out, (float)host->desc.speed);
    host_send(host, who, DELIVER_SURELY);
}

void host_settle_claim(game_host *host, visitor *who) {
    const uint32_t wanted = who->player ? 1U << who->player : host->user_slots;
    visitor *quietest = NULL;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        if (!(wanted >> player & 1)) {
            continue;
        }
        visitor *holder = host_holder(host, player);
        if (!holder) {
            seat(host, who, player);
            return;
        }
        quietest = quietest && quietest->heard_at <= holder->heard_at ? quietest : holder;
    }
    if (!quietest || quietest->heard_at > who->heard_at) {
        if (who->player) {
            host_dismiss(host, who, "player %u is taken", who->player);
        } else {
            host_dismiss(host, who, "the server is full: every user slot is taken");
        }
    } else if (host->now - quietest->heard_at >= YIELDING_SILENCE * host->desc.timeout) {
        const player_id player = quietest->player;
        host_dismiss(host, quietest, "it fell silent, and another client took its slot");
        seat(host, who, player);
    }
}
