/* What a server says to a client, through to the client's actors. */
#include "sc2/server/network/guest.h"
#include "games.h"
#include "mock_transport.h"
#include "sc2/protocol/session.h"

typedef struct audience {
    stage *actors;
    timeline history;
} audience;

static bool take(void *context, const snapshot *latest, UNUSED game_events events,
                 UNUSED bytes delta, thaw_error *error) {
    audience *to = context;
    if (!to->actors) {
        const server_desc game = skirmish();
        to->actors = stage_new(&(stage_desc){game.map, game.data, NULL, LOCAL_PLAYER}, error);
        assert_non_null(to->actors);
    }
    show_snapshot(to->actors, &to->history, latest);
    return true;
}

static void run(bytes input) {
    const thaw_data_desc files = bare_game();
    audience to = {0};
    mock_transport_play(input);
    guest *me = guest_join(&files, &(thaw_join_desc){sizeof(thaw_join_desc), "mock"}, NULL);
    for (bool goes_on = me != NULL; goes_on && !guest_status_of(me)->has_ended;) {
        goes_on = guest_poll(me, 0, (guest_listener){take, &to}, NULL);
    }
    if (me) {
        json_decref(guest_summary(me));
    }
    guest_leave(me);
    stage_free(to.actors);
    timeline_free(&to.history);
}

static void begin_message(writer *out, session_message kind) {
    bundle_add(out, "m0", (bytes){&(uint8_t){(uint8_t)kind}, 1});
}

static void seed(const char *folder) {
    writer out = {0};
    bundle_add(&out, "+0", test_bytes(""));
    begin_message(&out, SERVER_CHALLENGE);
    write_u32(&out, PROTOCOL_VERSION);
    write_u64(&out, 1);
    begin_message(&out, SERVER_WELCOME);
    write_u8(&out, LOCAL_PLAYER);
    write_f32(&out, 1);
    bytes views = skirmish_views();
    for (bundle_part view; bundle_next(&views, &view);) {
        begin_message(&out, SERVER_VIEW);
        write_fill(&out, 0, sizeof(uint32_t) + sizeof(uint8_t));
        write_bytes(&out, view.contents.data, view.contents.size);
        put_seed(folder, writer_bytes(&out));
    }
    begin_message(&out, SERVER_END);
    put_written_seed(folder, &out);
}

const fuzz_target guest_target = {run, seed};
