/* The host's commands for setting up a scene. */
#ifndef SC2_SERVER_STAGING_H
#define SC2_SERVER_STAGING_H

#include "sc2/server/state.h"

bool stage_spawn(game_server *server, const game_command *request, thaw_error *error);
bool stage_pause(game_server *server, const game_command *request, thaw_error *error);
bool stage_alliance(game_server *server, const game_command *request, thaw_error *error);
bool stage_upgrade(game_server *server, const game_command *request, thaw_error *error);

#endif
