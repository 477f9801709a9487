/* Each end against another that breaks the protocol. */
#include <string.h>

#include "base/limits.h"
#include "base/writer.h"
#include "net/transport.h"
#include "sc2/protocol/session.h"
#include "sc2/server/identity.h"
#include "sc2/server/serve_fixture.h"

#define MESSAGE(...) ((bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

enum {
    POLLS = 3000 /* of a hundredth of a second each, before a test gives up */
};

static transport *open_end(const char *address, uint32_t connections) {
    thaw_error error;
    const transport_desc desc = {address, connections, LIMIT_SERVER_MESSAGE_BYTES,
                                 LIMIT_SERVER_MESSAGE_BYTES, SESSION_TIMEOUT};
    transport *net = transport_open(&desc, &error);
    assert_ok(net, &error);
    return net;
}

/* Returns what follows the kind. A kind of 0 waits for a connection. */
static const char *await_message(transport *net, session_message kind) {
    for (int i = 0; i < POLLS; i++) {
        transport_event event;
        if (!transport_poll(net, 0.01, &event)) {
            continue;
        }
        if (!kind && event.kind == TRANSPORT_CONNECTED) {
            return "";
        }
        if (event.kind == TRANSPORT_MESSAGE && event.message.data[0] == kind) {
            return test_format("%.*s", (int)event.message.size - 1, event.message.data + 1);
        }
    }
    fail_msg("no message of kind %d came", kind);
    return "";
}

static void say(transport *net, bytes message) {
    assert_true(transport_send(net, 0, DELIVER_SURELY, message));
}

static transport *call(test_server server) {
    transport *net = open_end(server.address, 0);
    await_message(net, SERVER_CHALLENGE);
    return net;
}

static game_identity identify(const char *path) {
    thaw_error error;
    thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, &error);
    thaw_data *data =
        thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = path}, &error);
    game_identity identity = {0};
    assert_ok(map && data && game_identify(map, data, &identity, &error), &error);
    thaw_data_free(data);
    thaw_map_free(map);
    return identity;
}

static transport *join_as_player_two(test_server server, game_identity identity) {
    transport *net = call(server);
    writer hello = {0};
    write_u8(&hello, CLIENT_HELLO);
    write_u32(&hello, PROTOCOL_VERSION);
    write_u64(&hello, 0);
    write_u64(&hello, identity.map);
    write_u64(&hello, identity.data);
    write_u8(&hello, 2);
    say(net, writer_bytes(&hello));
    writer_free(&hello);
    await_message(net, SERVER_WELCOME);
    return net;
}

static void expect_dismissal(transport *net, bytes message, int times, const char *reason) {
    for (int i = 0; i < times; i++) {
        say(net, message);
    }
    assert_contains(await_message(net, SERVER_DISMISSAL), reason);
    transport_close(net);
}

static bytes padded_command(size_t size) {
    uint8_t *data = arena_alloc(test_memory(), size, 1);
    memset(data, ' ', size);
    data[0] = CLIENT_COMMAND;
    return (bytes){data, size};
}

static void bad_clients_are_dropped_and_a_good_one_plays_on(UNUSED void **state) {
    const char *map = put_duel_map(4);
    const game_identity files = identify(map);
    const test_server server = start_server(map, "--timeout", "8");
    const process good = start_client("wait 100000", map, server.address, "--json");
    await_words(server.program, "the game begins");
    transport *mute = call(server);

    expect_dismissal(call(server), MESSAGE(CLIENT_HELLO, 99, 0, 0, 0), 1, "and the client 99");
    expect_dismissal(call(server), MESSAGE(CLIENT_HELLO, PROTOCOL_VERSION, 0, 0, 0), 1,
                     "malformed");
    expect_dismissal(call(server), MESSAGE(CLIENT_COMMAND, '#'), 1, "malformed message");
    const struct {
        bytes message;
        int times;
        const char *reason;
    } cases[] = {
        {{(const uint8_t *)"", 0}, 1, "malformed message"},
        {MESSAGE(200), 1, "malformed message"},
        {MESSAGE(CLIENT_HELLO), 1, "malformed message"},
        {MESSAGE(CLIENT_COMMAND, 'f', 'l', 'y'), 1, "malformed command"},
        {MESSAGE(CLIENT_COMMAND, 'c', 'h', 'a', 't', ' ', 0, 'x'), 1, "malformed command"},
        {MESSAGE(CLIENT_RECEIPT, 1), 1, "never sent"},
        {MESSAGE(CLIENT_RECEIPT, 0, 0, 0, 1), 1, "never sent"},
        {MESSAGE(CLIENT_RECEIPT, 0, 0, 0, 0), 4 * LIMIT_CLIENT_MESSAGES, "messages a second"},
        {padded_command(2), LIMIT_CLIENT_COMMANDS + 1, "floods the server with commands"},
        {padded_command(LIMIT_CLIENT_MESSAGE_BYTES), 3, "bytes a second"},
        {padded_command(LIMIT_CLIENT_MESSAGE_BYTES + 1), 1, "more than 1048576 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_dismissal(join_as_player_two(server, files), cases[i].message, cases[i].times,
                         cases[i].reason);
    }
    expect_dismissal(mute, (bytes){0}, 0, "silent");

    assert_null(strstr(stop_server(server).err, "player 1 is dropped"));
    assert_int_equal(finish_program(good).status, 0);
}

static void seated_client_that_falls_silent_is_dropped(UNUSED void **state) {
    const char *map = put_duel_map(1);
    const game_identity files = identify(map);
    const test_server server = start_server(map, "--timeout", "2");
    expect_dismissal(join_as_player_two(server, files), (bytes){0}, 0, "silent for 2 seconds");
    stop_server(server);
}

static void expect_complaint(int good_messages, bytes nonsense, const char *complaint) {
    transport *net = open_end("127.0.0.1:0", 1);
    const process client = start_client("", "demo", transport_address(net), "--json");
    await_message(net, 0);
    if (good_messages > 0) {
        say(net, MESSAGE(SERVER_CHALLENGE, PROTOCOL_VERSION, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8));
    }
    if (good_messages > 1) {
        say(net, MESSAGE(SERVER_WELCOME, 1, 0, 0, 0x80, 0x3F));
    }
    say(net, nonsense);
    for (transport_event ignored; is_running(client);) {
        transport_poll(net, 0.01, &ignored);
    }
    transport_close(net);
    const run_result result = finish_program(client);
    assert_int_equal(result.status, 3);
    assert_contains(result.err, complaint);
}

static void guest_says_in_words_that_a_server_talks_nonsense(UNUSED void **state) {
    expect_complaint(0, MESSAGE(SERVER_CHALLENGE, 99, 0, 0, 0), "speaks protocol version 99");
    expect_complaint(0, MESSAGE(SERVER_CHALLENGE, 1), "cut short");
    expect_complaint(0, MESSAGE(SERVER_VIEW, 0, 0, 0, 0, 0), "out of place");
    expect_complaint(0, MESSAGE(SERVER_DISMISSAL, 'n', 0x1B, 'o'), "refused this client: n?o");
    expect_complaint(1, MESSAGE(SERVER_WELCOME, 16, 0, 0, 0x80, 0x3F), "no player");
    expect_complaint(1, MESSAGE(SERVER_WELCOME, 1, 0, 0, 0xC0, 0x7F), "no speed");
    expect_complaint(2, MESSAGE(SERVER_VIEW, 9, 0, 0, 0, 0), "a view is malformed");
    expect_complaint(2, MESSAGE(SERVER_VIEW, 0, 0, 0, 0, 0, 255, 255, 255), "talks nonsense");
    expect_complaint(2, MESSAGE(SERVER_END), "out of place");
}

static void guest_gives_up_where_nobody_answers(UNUSED void **state) {
    transport *deaf = open_end("127.0.0.1:0", 1);
    const run_result result =
        finish_program(start_client("", "demo", transport_address(deaf), "--timeout", "1"));
    transport_close(deaf);
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "no server answers");
}

static void guest_does_not_send_what_would_get_it_dropped(UNUSED void **state) {
    const char *map = put_duel_map(1);
    const test_server server = start_server(map, "--players", "1");
    /* Once its text is quoted, the line is at its own limit, and leaves no room for its kind. */
    const char *line = test_format("chat %0*d\n", LIMIT_CLIENT_MESSAGE_BYTES - 7, 0);
    const run_result result = finish_program(start_client(line, map, server.address, "--json"));
    assert_contains(result.err, "a command may take at most 1048576 bytes");
    stop_server(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(bad_clients_are_dropped_and_a_good_one_plays_on, stop_strays),
        cmocka_unit_test_teardown(seated_client_that_falls_silent_is_dropped, stop_strays),
        cmocka_unit_test_teardown(guest_says_in_words_that_a_server_talks_nonsense, stop_strays),
        cmocka_unit_test_teardown(guest_gives_up_where_nobody_answers, stop_strays),
        cmocka_unit_test_teardown(guest_does_not_send_what_would_get_it_dropped, stop_strays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
