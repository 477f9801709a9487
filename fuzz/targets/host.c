/* What clients say to a server, through to its game. */
#include "sc2/server/network/host.h"
#include "games.h"
#include "mock_transport.h"
#include "sc2/protocol/session.h"
#include "sc2/server/identity.h"

enum {
    LAST_TICK = 16
};

static void run(bytes input) {
    const server_desc game = skirmish();
    const thaw_serve_desc desc = {sizeof desc, "mock", .last_tick = LAST_TICK, .timeout = 1,
                                  .goes_on = mock_transport_has_more};
    game_server *server = server_new(&game, NULL);
    mock_transport_play(input);
    assert_true(server && host_run(server, &desc, (line_printer){0}, NULL));
    server_free(server);
}

static void begin_message(writer *out, int client, session_message kind) {
    bundle_add(out, test_format("m%d", client), (bytes){&(uint8_t){(uint8_t)kind}, 1});
}

static void seed(const char *folder) {
    static const char *const lines[] = {"select all", "smartpoint 12 9", "order stop", "chat hi"};
    game_identity identity;
    assert_true(game_identify(skirmish().map, skirmish().data, &identity, NULL));
    writer out = {0};
    for (int client = 0; client < 2; client++) {
        bundle_add(&out, test_format("+%d", client), test_bytes(""));
        begin_message(&out, client, CLIENT_HELLO);
        write_u32(&out, PROTOCOL_VERSION);
        write_u64(&out, 0);
        write_u64(&out, identity.map);
        write_u64(&out, identity.data);
        write_u8(&out, (uint8_t)(2 * client));
        for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
            begin_message(&out, client, CLIENT_RECEIPT);
            write_u32(&out, i);
            begin_message(&out, client, CLIENT_COMMAND);
            write_text(&out, lines[i]);
            bundle_add(&out, "pause", test_bytes(""));
        }
        put_seed(folder, writer_bytes(&out));
    }
    writer_free(&out);
}

const fuzz_target host_target = {run, seed, .has_text = true};
