/* A replay, read and then played. The map and mods that it names are not opened. */
#include "games.h"
#include "sc2/server/replay/playback.h"

enum {
    MOST_TICKS = 32
};

static void play(playback *tape) {
    server_desc game = skirmish();
    thaw_data_desc files = {sizeof files, .map = thaw_map_path(game.map)};
    game_server *server =
        playback_describe(tape, &files, &game, NULL) ? server_new(&game, NULL) : NULL;
    bool goes_on = server && playback_begin(tape, server, game.map, game.data, LOCAL_PLAYER, NULL);
    while (goes_on && !playback_has_ended(tape) && server_tick(server) < MOST_TICKS) {
        goes_on = playback_step(tape, NULL);
    }
    if (goes_on) {
        json_decref(playback_add_summary(tape, json_object()));
    }
    server_free(server);
}

static void run(bytes input) {
    arena memory = {0};
    thaw_findings *findings = thaw_findings_new();
    const char *text = arena_text_n(&memory, (const char *)input.data, input.size);
    playback *tape = playback_open("fuzz.replay", text, findings, NULL);
    if (tape) {
        play(tape);
    }
    playback_free(tape);
    thaw_findings_free(findings);
    arena_free(&memory);
}

static void seed(const char *folder) {
    server_desc game = skirmish();
    game.keeps_replay = true;
    game_server *server = server_new(&game, NULL);
    assert_non_null(server);
    run_commands(server, test_bytes(test_format("%swait 2\nsmart 999\n", skirmish_commands)));
    char *text = server_replay_text(server, NULL);
    put_seed(folder, test_bytes(text));
    thaw_text_free(text);
    server_free(server);
    put_seed(folder, get_bytes(source_path("tests/sc2/server/format-1.replay")));
}

const fuzz_target replay_target = {run, seed, .has_text = true};
