/* What each player may know: view.c builds snapshots, and witness.c gathers their happenings. */
#ifndef SC2_SERVER_VIEW_H
#define SC2_SERVER_VIEW_H

#include "sc2/server/state.h"

/* A bit for each kind of happening that snapshots carry. */
#define SHOWN_KINDS                                                                                \
    (((1U << HAPPENING_KINDS) - 1) &                                                               \
     ~(1U << HAPPENING_BEHAVIOR | 1U << HAPPENING_ORDER | 1U << HAPPENING_IDLE))

/* Running out of memory in these is kept in the server's arena, and fails the next step. */

/* 0 for NULL. */
snapshot_name server_name(game_server *server, const char *id);

/* Also true of one that has just died or boarded before the player's eyes. */
bool server_shows_unit(const game_server *server, player_id player, unit_id id);
bool server_shows_point(const game_server *server, player_id player, fixed2 point);

/* Hands what has happened since the last call to the watchers who can see it now. */
void server_witness(game_server *server);

#endif
