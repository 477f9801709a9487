#include "client/player_fixture.h"

#include <stdlib.h>

#include "client/link/local.h"

static thaw_error error;

static void advance(test_player *player, float seconds) {
    game_client *client = &player->client;
    float passed = 0;
    assert_ok(client->link->kind->advance(client->link, seconds, client_listener(client), &passed,
                                          &error) &&
                  client_advance(client, 1, passed * 1000, &error),
              &error);
}

test_player *player_open(const char *map) {
    test_player *player = ARENA_NEW(test_memory(), test_player, 1);
    game_client *client = &player->client;
    game_link *link = link_local_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = map},
                                      &(server_desc){0}, &error);
    assert_ok(link, &error);
    client->console = open_memstream(&player->printed, &player->printed_size);
    client->camera.screen = (vec2s){{1280, 720}};
    player->layout = layout_of(client->camera.screen);
    assert_ok(client_open_unseen(client, link, NULL, &error), &error);
    advance(player, 0);
    camera_look_at(&client->camera, (vec2s){{16, 16}}, CAMERA_USUAL_DISTANCE);
    return player;
}

void player_close(test_player *player) {
    client_close(&player->client);
    player->client.link->kind->close(player->client.link);
    fclose(player->client.console);
    free(player->printed);
}

void player_input(test_player *player, input_event event) {
    event.shift = player->shift;
    event.control = player->control;
    event.time_ms = player->time_ms;
    assert_ok(client_input(&player->client, &event, &error), &error);
    advance(player, 0);
}

void player_press(test_player *player, int key) {
    player_input(player, (input_event){INPUT_PRESS, key, player->client.hands.cursor});
    player_input(player, (input_event){INPUT_RELEASE, key, player->client.hands.cursor});
}

void player_drag(test_player *player, int button, vec2s from, vec2s to) {
    player->time_ms += 1000;
    player_input(player, (input_event){INPUT_PRESS, button, from});
    player_input(player, (input_event){INPUT_MOVE, KEY_OTHER, to});
    player_input(player, (input_event){INPUT_RELEASE, button, to});
}

void player_click(test_player *player, int button, vec2s at) {
    player_drag(player, button, at, at);
}

void player_type(test_player *player, const char *line) {
    player_press(player, KEY_CONSOLE);
    player_input(player, (input_event){INPUT_TEXT, .text = line});
    player_press(player, KEY_ENTER);
    player_press(player, KEY_CONSOLE);
}

void player_wait(test_player *player, uint32_t ticks) {
    while (ticks--) {
        advance(player, 1.0F / TICKS_PER_SECOND);
    }
}

vec2s player_sees(const test_player *player, float x, float y) {
    const game_camera *camera = &player->client.camera;
    return camera_to_screen(camera,
                            (vec3s){{x, y, terrain_height_at(camera->terrain, x, y) + 0.2F}});
}

vec2s middle_of(area box) {
    return (vec2s){{box.x + box.width / 2, box.y + box.height / 2}};
}

const char *player_selection(const test_player *player) {
    const unit_ids selection = player->client.history.later.selection;
    const char *ids = "";
    for (uint32_t i = 0; i < selection.count; i++) {
        ids = test_format("%s%u", ids, selection.items[i]);
    }
    return ids;
}

const char *player_reads(test_player *player) {
    fflush(player->client.console);
    const char *text = test_format("%.*s", (int)player->printed_size, player->printed);
    rewind(player->client.console);
    return text;
}
