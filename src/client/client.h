/* One player's side of a game. It learns of the world through snapshots and events alone. */
#ifndef CLIENT_CLIENT_H
#define CLIENT_CLIENT_H

#include <stdio.h>

#include "client/director.h"
#include "client/game_view.h"
#include "client/link/link.h"
#include "client/placement.h"
#include "client/sound/audio.h"

typedef struct game_client {
    game_link *link;
    timeline history;
    stage *actors;
    game_view *view; /* NULL in a client that does not draw */
    hud *overlay;
    game_camera camera;
    director script_camera;
    controls hands;
    placement site;
    unit_id hovered;
    uint32_t answers_at;               /* the tick by which a new selection speaks up; 0 for none */
    char wanted_picture[PROMPT_BYTES]; /* the console asks for this file, unless it is empty */
    audio_output speakers;             /* silent unless it is opened */
    FILE *console;                     /* takes the server's text */
} game_client;

/* Fills a zeroed client, which needs client_close even if this fails. A GL context is current. */
bool client_open(game_client *client, game_link *link, thaw_findings *findings, thaw_error *error);
/* The same with no view, which needs no context. */
bool client_open_unseen(game_client *client, game_link *link, thaw_findings *findings,
                        thaw_error *error);
void client_close(game_client *client);

/* What the link is to give its snapshots and events to. */
link_listener client_listener(game_client *client);
bool client_send(game_client *client, const game_command *request, thaw_error *error);
bool client_input(game_client *client, const input_event *event, thaw_error *error);
/* Shows an event, be it the server's or the client's own. */
void client_hear(game_client *client, const game_event *event);
/* A line for the console, on the screen and in the stream. */
void client_print(game_client *client, const char *line);

/* Moves the actors to `phase` between the last two snapshots, `elapsed_ms` of game time after the
 * last call. */
bool client_advance(game_client *client, float phase, float elapsed_ms, thaw_error *error);
/* Scrolls, and ages messages. These go by real time, also in a game that is paused. */
void client_pass_real_time(game_client *client, float seconds);

/* Looks at the selection or the player's camp, or at the whole map if there is neither. */
void client_aim_camera(game_client *client);

game_sight client_sight(game_client *client);

#endif
