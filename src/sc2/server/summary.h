/* The state of a game in words; server_summary gives it as JSON. */
#ifndef SC2_SERVER_SUMMARY_H
#define SC2_SERVER_SUMMARY_H

#include "sc2/server/state.h"

/* Tells the player one line for each unit that they have selected. */
bool server_describe_selection(game_server *server, player_id player, thaw_error *error);

#endif
