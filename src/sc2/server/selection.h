/* What each player has selected, and their control groups. */
#ifndef SC2_SERVER_SELECTION_H
#define SC2_SERVER_SELECTION_H

#include "sc2/server/state.h"

/* Carries out a select or group command. */
bool server_select(game_server *server, player_id player, const game_command *request,
                   thaw_error *error);

/* Carries out a focus command. */
dispatch_result server_move_focus(game_server *server, player_id player,
                                  const game_command *request, thaw_error *error);
/* The selected unit whose card is shown; NULL if there is none. */
const sim_unit *server_focus(const game_server *server, player_id player);

/* Takes out of every selection the dead, the carried, and what its player no longer sees. */
void server_prune_selections(game_server *server);

#endif
