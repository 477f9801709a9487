/* A server and the parts of a client that need no OpenGL, on a small map. */
#ifndef CLIENT_GAME_FIXTURE_H
#define CLIENT_GAME_FIXTURE_H

#include "sc2/map/map_fixture.h"

#include "client/controls.h"
#include "sc2/server/server.h"

typedef struct test_game {
    thaw_findings *findings;
    thaw_map *map;
    thaw_data *data;
    game_server *server;
    stage *actors;
    timeline history;
    game_camera camera; /* 640 by 360, on the middle of the map */
} test_game;

/* `data_folder` may be NULL. */
test_game *game_open(const char *map, const char *data_folder);
test_game *game_open_at(const char *map, const char *data_folder, thaw_quality quality);
void game_close(test_game *game);

void game_send(test_game *game, const char *console_line);
void game_wait(test_game *game, uint32_t ticks);

/* NULL if the unit is not drawn. */
const figure *game_figure(const test_game *game, unit_id unit);

#endif
