/* Orders for a player's selection: which units take one, and what the player is told. */
#ifndef SC2_SERVER_ORDERING_H
#define SC2_SERVER_ORDERING_H

#include "sc2/server/state.h"

/* Carries out a COMMAND_ORDER or COMMAND_SMART as `player`, and answers `listener`. */
dispatch_result server_order(game_server *server, player_id player, player_id listener,
                             const game_command *request, thaw_error *error);
/* Turns autocast on or off for the selected units that have it. */
dispatch_result server_autocast(game_server *server, player_id player, player_id listener,
                                const game_command *request, thaw_error *error);

#endif
