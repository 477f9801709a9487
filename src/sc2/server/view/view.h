/* What each player may know: snapshots, and the happenings that witness.c gathers for them. */
#ifndef SC2_SERVER_VIEW_VIEW_H
#define SC2_SERVER_VIEW_VIEW_H

#include "sc2/server/state.h"
#include "sc2/sim/abilities.h"

/* A bit for each kind of happening that snapshots carry. */
#define SHOWN_KINDS                                                                                \
    (((1U << HAPPENING_KINDS) - 1) &                                                               \
     ~(1U << HAPPENING_BEHAVIOR | 1U << HAPPENING_ORDER | 1U << HAPPENING_IDLE))

/* Running out of memory in these is kept in the server's arena, and fails the next step. */

/* 0 for NULL. */
snapshot_name server_name(game_server *server, player_id player, const char *id);

/* Also true of one that has just died or boarded before the player's eyes. */
bool server_shows_unit(const game_server *server, player_id player, unit_id id);
bool server_shows_point(const game_server *server, player_id player, fixed2 point);

/* From 0 to 255, and 0 only for none of it. */
static inline uint8_t share_of(int64_t part, int64_t whole) {
    return part > 0 && whole > 0 ? (uint8_t)CLAMP(part * UINT8_MAX / whole, 1, UINT8_MAX) : 0;
}

/* The kind of order, as a player is shown it. */
uint8_t waypoint_kind_of(command_action action);

selection_view server_view_selection(game_server *server, player_id player);
/* Adds to the server's `buttons`. */
void server_list_buttons(game_server *server, player_id player, const sim_unit *focus);

/* Hands what has happened since the last call to the watchers who can see it now. */
void server_witness(game_server *server);

#endif
