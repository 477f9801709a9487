/* The map's script in a server. */
#ifndef SC2_SERVER_SCRIPTING_H
#define SC2_SERVER_SCRIPTING_H

#include "sc2/server/state.h"

/* Runs its initialisation, if the map has one. One that does not compile is only findings. */
bool server_start_script(game_server *server, const server_desc *desc, thaw_error *error);
bool server_copy_script(game_server *server, const game_server *from, thaw_error *error);

/* It lasts as a snapshot does. Where memory runs out, widgets are left out. */
display server_display(game_server *server, player_id player);

/* {errors, unsupported, recorded} */
json_t *server_script_summary(const game_server *server);

#endif
