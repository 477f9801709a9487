/* The state of a game in words; server_summary gives it as JSON. */
#ifndef SC2_SERVER_SUMMARY_H
#define SC2_SERVER_SUMMARY_H

#include "sc2/server/state.h"

/* Tells `listener` one line for each unit that `player` has selected. */
bool server_describe_selection(game_server *server, player_id player, player_id listener,
                               thaw_error *error);

const char *outcome_name(game_outcome outcome);
const char *server_outcome_name(const game_server *server, player_id player);

#endif
