/* One player's side of a game. It learns of the world through snapshots and events alone. */
#ifndef CLIENT_CLIENT_H
#define CLIENT_CLIENT_H

#include <stdio.h>

#include "client/audio.h"
#include "client/game_view.h"
#include "client/link.h"

typedef struct game_client {
    game_link *link;
    timeline history;
    stage *actors;
    game_view *view;
    game_camera camera;
    controls hands;
    audio_output speakers; /* silent unless it is opened */
    FILE *console;         /* takes the server's text */
} game_client;

/* Fills a zeroed client, which needs client_close even if this fails. A GL context is current. */
bool client_open(game_client *client, game_link *link, thaw_findings *findings, thaw_error *error);
void client_close(game_client *client);

/* What the link is to give its snapshots and events to. */
link_listener client_listener(game_client *client);
bool client_send(game_client *client, const game_command *request, thaw_error *error);

/* Moves the actors to `phase` between the last two snapshots, `elapsed_ms` after the last call. */
bool client_advance(game_client *client, float phase, float elapsed_ms, thaw_error *error);

/* Looks at the selection or the player's camp, or at the whole map if there is neither. */
void client_aim_camera(game_client *client);

game_sight client_sight(game_client *client);

#endif
