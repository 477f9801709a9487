#include "games.h"

#include "sc2/map/map_fixture.h"
#include "sc2/natives/mission.h"
#include "sc2/protocol/wire.h"
#include "sc2/server/exec.h"

enum {
    MOST_TICKS = 48,
    TICKS_BETWEEN_VIEWS = 6,
    VIEW_COUNT = 8,
};

const char skirmish_commands[] = "spawn Marine 1 9 9 2\n"
                                 "spawn Zergling 2 11 9\n"
                                 "select all\n"
                                 "order attack 12 9\n"
                                 "chat hello\n";

server_desc skirmish(void) {
    static server_desc game;
    if (!game.map) {
        const char *path = put_map(&(map_fixture){
            .width = 24,
            .height = 24,
            .objects =
                "<ObjectUnit Id='1' UnitType='CommandCenter' Position='5.5,17.5' Player='1'/>"
                "<ObjectUnit Id='2' UnitType='SCV' Position='9,14' Player='1'/>"
                "<ObjectUnit Id='3' UnitType='MineralField' Position='13,17.5'/>"
                "<ObjectPoint Id='4' Type='StartLoc' Position='5.5,17.5'/>"});
        put_text(path, MAP_SCRIPT_MEMBER, "");
        thaw_error error;
        game.map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, &error);
        assert_ok(game.map, &error);
        game.data = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = path}, &error);
        assert_ok(game.data, &error);
        game.no_script = true;
    }
    return game;
}

void run_commands(game_server *server, bytes lines) {
    exec_script *script = exec_open_text("commands", lines, NULL);
    game_command for_host = {COMMAND_WAIT};
    while (script && for_host.kind != COMMAND_NOTHING && server_tick(server) < MOST_TICKS) {
        if (!exec_advance(script, server, NULL, &for_host, NULL) || for_host.kind != COMMAND_WAIT) {
            continue;
        }
        for (uint32_t i = 0; i < MIN_OF(for_host.count, MOST_TICKS / 4U); i++) {
            assert_true(server_step(server, NULL));
        }
    }
    exec_free(script);
}

bytes skirmish_views(void) {
    static writer views;
    if (views.size) {
        return writer_bytes(&views);
    }
    const server_desc game = skirmish();
    game_server *server = server_new(&game, NULL);
    wire_encoder *encoder = wire_encoder_new();
    assert_true(server && encoder);
    run_commands(server, test_bytes(skirmish_commands));
    for (uint32_t number = 1; number <= VIEW_COUNT; number++) {
        const game_events events = server_take_events(server, LOCAL_PLAYER);
        const snapshot latest = server_snapshot(server, LOCAL_PLAYER);
        bytes message;
        assert_true(wire_encode(encoder, &latest, events, &message, NULL));
        bundle_add(&views, "view", message);
        assert_true(wire_acknowledge(encoder, number));
        for (int i = 0; i < TICKS_BETWEEN_VIEWS; i++) {
            assert_true(server_step(server, NULL));
        }
    }
    wire_encoder_free(encoder);
    server_free(server);
    return writer_bytes(&views);
}

void show_snapshot(stage *actors, timeline *history, const snapshot *latest) {
    if (timeline_receive(history, latest, NULL) && stage_hear(actors, history, NULL)) {
        stage_update(actors, history, 0.5F, 400, NULL);
    }
}

thaw_data_desc bare_game(void) {
    static const char *folder;
    static const char *map;
    if (!map) {
        folder = scratch_folder();
        put_text(folder, "Mods/Core.SC2Mod/" GAME_DATA "UnitData.xml", "<Catalog/>");
        map = put_map(
            &(map_fixture){.width = 24, .height = 24, .dependency = "file:Mods/Core.SC2Mod"});
        put_text(map, GAME_DATA "UnitData.xml", "<Catalog/>");
    }
    return (thaw_data_desc){sizeof(thaw_data_desc), &folder, 1, .map = map};
}

bytes builtin_source(const char *member) {
    return get_bytes(source_path(test_format("data/Mods/Thaw.SC2Mod/%s", member)));
}
