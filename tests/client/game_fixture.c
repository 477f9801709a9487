#include "client/game_fixture.h"

#include "sc2/map/map.h"
#include "sc2/protocol/console.h"

static void deliver(test_game *game, float elapsed_ms) {
    thaw_error error;
    const snapshot latest = server_snapshot(game->server, LOCAL_PLAYER);
    assert_ok(timeline_receive(&game->history, &latest, &error) &&
                  stage_hear(game->actors, &game->history, &error) &&
                  stage_update(game->actors, &game->history, 1, elapsed_ms, &error),
              &error);
}

test_game *game_open(const char *map, const char *data_folder) {
    return game_open_at(map, data_folder, THAW_QUALITY_HIGH);
}

test_game *game_open_at(const char *map, const char *data_folder, thaw_quality quality) {
    thaw_error error;
    test_game *game = ARENA_NEW(test_memory(), test_game, 1);
    game->findings = thaw_findings_new();
    game->map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), map}, &error);
    assert_ok(game->map, &error);
    const thaw_data_desc data = {sizeof data, &data_folder, data_folder ? 1 : 0, .map = map,
                                 .quality = quality};
    game->data = thaw_data_open(&data, &error);
    assert_ok(game->data, &error);
    game->server = server_new(&(server_desc){game->map, game->data}, &error);
    assert_ok(game->server, &error);
    game->actors =
        stage_new(&(stage_desc){game->map, game->data, game->findings, LOCAL_PLAYER}, &error);
    assert_ok(game->actors, &error);

    game->camera = (game_camera){
        map_load_terrain(game->map, NULL, NULL), thaw_map_playable(game->map), {{640, 360}}};
    camera_show_all(&game->camera);
    game->camera.distance = CAMERA_USUAL_DISTANCE;
    deliver(game, 0);
    return game;
}

void game_close(test_game *game) {
    timeline_free(&game->history);
    stage_free(game->actors);
    server_free(game->server);
    thaw_data_free(game->data);
    thaw_map_free(game->map);
    thaw_findings_free(game->findings);
}

static void dispatch(test_game *game, const game_command *request) {
    thaw_error error;
    assert_ok(server_dispatch(game->server, LOCAL_PLAYER, request, &error) != DISPATCH_FAILED,
              &error);
    deliver(game, 0);
}

void game_send(test_game *game, const char *console_line) {
    thaw_error error;
    game_command request;
    assert_ok(console_parse(span_of(console_line), NOWHERE, test_memory(), &request, &error),
              &error);
    dispatch(game, &request);
}

void game_wait(test_game *game, uint32_t ticks) {
    while (ticks--) {
        assert_true(server_step(game->server, NULL));
        deliver(game, 1000.0F / TICKS_PER_SECOND);
    }
}

const figure *game_figure(const test_game *game, unit_id unit) {
    const figure_list *figures = &stage_show(game->actors)->figures;
    for (uint32_t i = 0; i < figures->count; i++) {
        if (figures->items[i].unit == unit) {
            return &figures->items[i];
        }
    }
    return NULL;
}
