/* A whole client but its view, on a link to a server, and the hands of its player. */
#ifndef CLIENT_PLAYER_FIXTURE_H
#define CLIENT_PLAYER_FIXTURE_H

#include "sc2/map/map_fixture.h"

#include "client/client.h"
#include "client/hud/layout.h"

typedef struct test_player {
    game_client client; /* on a screen of 1280 by 720, looking at (16, 16) */
    hud_layout layout;
    bool shift, control; /* held for the events that follow */
    uint32_t time_ms;    /* a click takes a second */
    char *printed;
    size_t printed_size;
} test_player;

test_player *player_open(const char *map);
void player_close(test_player *player);

void player_input(test_player *player, input_event event);
void player_press(test_player *player, int key);
void player_drag(test_player *player, int button, vec2s from, vec2s to);
void player_click(test_player *player, int button, vec2s at);
/* Opens the console, enters the line, and closes it. */
void player_type(test_player *player, const char *line);
void player_wait(test_player *player, uint32_t ticks);

/* Where a body that stands there is on the screen. */
vec2s player_sees(const test_player *player, float x, float y);
vec2s middle_of(area box);
/* The selected ids, with nothing between them. */
const char *player_selection(const test_player *player);
/* What the console has printed since the last call. */
const char *player_reads(test_player *player);

#endif
