#include "sc2/server/network/guest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/reader.h"
#include "net/allowance.h"
#include "net/password.h"
#include "net/transport.h"
#include "sc2/map/with_data.h"
#include "sc2/protocol/console.h"
#include "sc2/protocol/session.h"
#include "sc2/protocol/wire.h"
#include "sc2/server/identity.h"
#include "sc2/server/summary.h"

#define HEARTBEAT_SECONDS 0.1

enum {
    EVENTS_AT_A_TIME = 256,
    REASON_SIZE = 256,
};

typedef enum guest_stage {
    GUEST_CALLING,
    GUEST_GREETED,
    GUEST_SEATED,
} guest_stage;

struct guest {
    guest_status status;
    guest_stage stage;
    thaw_join_desc desc; /* its texts last only while joining */
    thaw_map *map;
    thaw_data *data;
    game_identity identity;
    transport *net;
    wire_decoder *decoder;
    writer message;
    writer outbox; /* commands, each as a u32 size and a message */
    size_t outbox_at;
    allowance commands, traffic;
    uint32_t given, sent, carried_out; /* commands */
    uint32_t acknowledged;
    double heard_at, receipt_at;
};

static place server_place(const guest *me) {
    return IN_FILE(transport_address(me->net));
}

static bool fail_nonsense(const guest *me, const char *what, thaw_error *error) {
    return FAIL(error, THAW_ERROR_FORMAT, server_place(me), "the server talks nonsense: %s", what);
}

static writer *begin_message(guest *me, session_message kind) {
    me->message.size = 0;
    write_u8(&me->message, (uint8_t)kind);
    return &me->message;
}

/* Where the connection is gone, the next poll says so, and with the server's own reason. */
static bool send_message(guest *me, delivery how, thaw_error *error) {
    if (!writer_ok(&me->message, error)) {
        return false;
    }
    (void)transport_send(me->net, 0, how, writer_bytes(&me->message));
    return true;
}

static bool hear_challenge(guest *me, reader *in, thaw_error *error) {
    const uint32_t version = read_u32(in);
    if (reader_ok(in) && version != PROTOCOL_VERSION) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, server_place(me),
                    "the server speaks protocol version %" PRIu32 ", and the client %d", version,
                    PROTOCOL_VERSION);
    }
    const uint64_t challenge = read_u64(in);
    if (!reader_ok(in)) {
        return fail_nonsense(me, "its challenge is cut short", error);
    }
    writer *out = begin_message(me, CLIENT_HELLO);
    write_u32(out, PROTOCOL_VERSION);
    write_u64(out, password_proof(me->desc.password, challenge));
    write_u64(out, me->identity.map);
    write_u64(out, me->identity.data);
    write_u8(out, (uint8_t)me->desc.player);
    me->stage = GUEST_GREETED;
    return send_message(me, DELIVER_SURELY, error);
}

static bool hear_welcome(guest *me, reader *in, thaw_error *error) {
    me->status.player = read_u8(in);
    me->status.speed = read_f32(in);
    me->stage = GUEST_SEATED;
    return (me->status.player < PLAYER_COUNT && me->status.speed >= (float)SLOWEST_SPEED &&
            me->status.speed <= (float)FASTEST_SPEED) ||
           fail_nonsense(me, "its welcome has no player or no speed", error);
}

static bool hear_dismissal(const guest *me, reader *in, thaw_error *error) {
    char reason[REASON_SIZE] = "";
    for (size_t i = 0; i + 1 < sizeof reason && reader_left(in); i++) {
        const uint8_t letter = read_u8(in);
        reason[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    return FAIL(error, THAW_ERROR_IO, server_place(me), "the server %s this client: %s",
                me->stage == GUEST_SEATED ? "dropped" : "refused", reason);
}

static bool hear_view(guest *me, reader *in, guest_listener to, thaw_error *error) {
    const uint32_t carried_out = read_u32(in);
    const uint8_t players_awaited = read_u8(in);
    const size_t size = reader_left(in);
    const bytes delta = {read_view(in, size), size};
    if (!reader_ok(in) || carried_out > me->sent) {
        return fail_nonsense(me, "a view is malformed", error);
    }
    snapshot latest;
    game_events events;
    thaw_error cause;
    const wire_result result = wire_decode(me->decoder, delta, &latest, &events, &cause);
    if (result != WIRE_DECODED) {
        return result == WIRE_STALE || fail_nonsense(me, cause.message, error);
    }
    const bool goes_forward = latest.tick >= me->status.latest.tick && latest.tick <= LIMIT_TICKS;
    me->status.latest = latest;
    me->status.views++;
    me->status.players_awaited = players_awaited;
    me->status.commands_out = me->given - carried_out;
    me->carried_out = carried_out;
    return goes_forward ? to.take(to.context, &latest, events, delta, error)
                        : fail_nonsense(me, "its time runs wild", error);
}

static bool hear(guest *me, bytes message, guest_listener to, thaw_error *error) {
    reader in = reader_open(NULL, message, NULL);
    const uint8_t kind = read_u8(&in);
    if (kind == SERVER_DISMISSAL) {
        return hear_dismissal(me, &in, error);
    }
    if (kind == SERVER_CHALLENGE && me->stage == GUEST_CALLING) {
        return hear_challenge(me, &in, error);
    }
    if (kind == SERVER_WELCOME && me->stage == GUEST_GREETED) {
        return hear_welcome(me, &in, error);
    }
    if (kind == SERVER_VIEW && me->stage == GUEST_SEATED) {
        return hear_view(me, &in, to, error);
    }
    me->status.has_ended = kind == SERVER_END && me->status.views > 0;
    return me->status.has_ended || fail_nonsense(me, "a message is out of place", error);
}

static bool fail_silence(const guest *me, thaw_error *error) {
    return FAIL(error, THAW_ERROR_IO, server_place(me),
                me->stage == GUEST_CALLING ? "no server answers"
                                           : "the connection to the server is lost");
}

static bool handle(guest *me, const transport_event *event, guest_listener to, thaw_error *error) {
    me->heard_at = transport_now();
    switch (event->kind) {
    case TRANSPORT_CONNECTED:
        return true;
    case TRANSPORT_MESSAGE:
        return hear(me, event->message, to, error);
    case TRANSPORT_OVERSIZED:
        return fail_nonsense(me, "a message is too long", error);
    case TRANSPORT_DISCONNECTED:
        break;
    }
    return fail_silence(me, error);
}

static bool is_in_touch(const guest *me, thaw_error *error) {
    return transport_now() - me->heard_at < me->desc.timeout || fail_silence(me, error);
}

static bool send_receipt(guest *me, thaw_error *error) {
    const uint32_t number = wire_acknowledgement(me->decoder);
    const double now = transport_now();
    if (number == me->acknowledged && now - me->receipt_at < HEARTBEAT_SECONDS) {
        return true;
    }
    me->acknowledged = number;
    me->receipt_at = now;
    write_u32(begin_message(me, CLIENT_RECEIPT), number);
    return send_message(me, DELIVER_IF_TIMELY, error);
}

static void send_commands(guest *me) {
    for (; me->sent != me->given && me->sent - me->carried_out < LIMIT_CLIENT_COMMANDS;
         me->sent++) {
        uint32_t size = 0;
        memcpy(&size, me->outbox.data + me->outbox_at, sizeof size);
        const bytes command = {me->outbox.data + me->outbox_at + sizeof size, size};
        const double now = transport_now();
        if (!allowance_covers(&me->commands, 1, now) || !allowance_spend(&me->traffic, size, now) ||
            !transport_send(me->net, 0, DELIVER_SURELY, command)) {
            return;
        }
        allowance_spend(&me->commands, 1, now);
        me->outbox_at += sizeof size + size;
    }
    if (me->sent == me->given) {
        me->outbox.size = me->outbox_at = 0;
    }
}

bool guest_poll(guest *me, double seconds, guest_listener to, thaw_error *error) {
    for (int i = 0; i < EVENTS_AT_A_TIME && !me->status.has_ended; i++) {
        send_commands(me);
        if (!send_receipt(me, error)) {
            return false;
        }
        transport_event event;
        if (!transport_poll(me->net, i ? 0 : MIN_OF(seconds, HEARTBEAT_SECONDS), &event)) {
            return is_in_touch(me, error);
        }
        if (!handle(me, &event, to, error)) {
            return false;
        }
    }
    return true;
}

bool guest_command(guest *me, const game_command *request, thaw_error *error) {
    if (!console_write(request, begin_message(me, CLIENT_COMMAND), error) ||
        !writer_ok(&me->message, error)) {
        return false;
    }
    if (me->message.size > LIMIT_CLIENT_MESSAGE_BYTES) {
        return FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "a command may take at most %d bytes",
                    LIMIT_CLIENT_MESSAGE_BYTES);
    }
    write_u32(&me->outbox, (uint32_t)me->message.size);
    write_bytes(&me->outbox, me->message.data, me->message.size);
    if (!writer_ok(&me->outbox, error)) {
        return false;
    }
    me->given++;
    me->status.commands_out++;
    return true;
}

static bool open_files(guest *me, thaw_data_desc files, thaw_error *error) {
    if (!map_open_with_data(files, &me->map, &me->data, error)) {
        return false;
    }
    me->status.map = me->map;
    me->status.data = me->data;
    return game_identify(me->map, me->data, &me->identity, error);
}

static bool call_server(guest *me, thaw_error *error) {
    if (!me->desc.address || me->desc.player >= PLAYER_COUNT) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "joining takes an address, and a player below %d", PLAYER_COUNT);
    }
    me->desc.timeout = me->desc.timeout > 0 ? me->desc.timeout : SESSION_TIMEOUT;
    const transport_desc line = {me->desc.address, 0, LIMIT_SERVER_MESSAGE_BYTES,
                                 LIMIT_CLIENT_MESSAGE_BYTES, me->desc.timeout};
    me->net = transport_open(&line, error);
    me->heard_at = transport_now();
    bool goes_well = me->net != NULL;
    while (goes_well && me->stage != GUEST_SEATED) {
        transport_event event;
        goes_well = transport_poll(me->net, HEARTBEAT_SECONDS, &event)
                        ? handle(me, &event, (guest_listener){0}, error)
                        : is_in_touch(me, error);
    }
    return goes_well;
}

guest *guest_join(const thaw_data_desc *files, const thaw_join_desc *desc, thaw_error *error) {
    guest *me = calloc(1, sizeof *me);
    if (!me) {
        fail_memory(error);
        return NULL;
    }
    me->commands = (allowance){LIMIT_CLIENT_COMMANDS, LIMIT_CLIENT_COMMANDS};
    me->traffic = (allowance){LIMIT_COMMAND_BYTE_RATE, LIMIT_CLIENT_MESSAGE_BYTES};
    me->decoder = wire_decoder_new();
    if (!(me->decoder || fail_memory(error)) ||
        !desc_copy(&me->desc, sizeof me->desc, desc, error) || !open_files(me, *files, error) ||
        !call_server(me, error)) {
        guest_leave(me);
        return NULL;
    }
    return me;
}

void guest_leave(guest *me) {
    if (me) {
        transport_close(me->net);
        wire_decoder_free(me->decoder);
        writer_free(&me->message);
        writer_free(&me->outbox);
        thaw_data_free(me->data);
        thaw_map_free(me->map);
        free(me);
    }
}

const guest_status *guest_status_of(const guest *me) {
    return &me->status;
}

static json_t *unit_to_json(const snapshot *view, const snapshot_unit *unit) {
    static const char *const keys[] = {"x", "y", "facing", "radius", "life", "shields", "energy"};
    const fixed values[] = {unit->position.x, unit->position.y, unit->facing, unit->radius,
                            unit->life,       unit->shields,    unit->energy};
    json_t *object = json_pack("{sI so si}", "id", (json_int_t)unit->id, "type",
                               json_text(view->type_ids[unit->type]), "owner", unit->owner);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        object = json_put(object, keys[i], json_float(fixed_to_float(values[i])));
    }
    return object;
}

json_t *guest_summary(const guest *me) {
    const snapshot *view = &me->status.latest;
    json_t *selection = json_array(), *units = json_array();
    for (uint32_t i = 0; i < view->selection.count; i++) {
        selection = json_add(selection, json_integer(view->selection.items[i]));
    }
    for (uint32_t i = 0; i < view->unit_count; i++) {
        units = json_add(units, unit_to_json(view, &view->units[i]));
    }
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, snapshot_hash(view));
    return json_pack("{sI si ss ss so so}", "tick", (json_int_t)view->tick, "player",
                     me->status.player, "view", hash, "outcome", outcome_name(view->shown.outcome),
                     "selection", selection, "units", units);
}
