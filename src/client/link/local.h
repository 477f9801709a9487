/* The link of a single-player game, whose server is in the same process. */
#ifndef CLIENT_LINK_LOCAL_H
#define CLIENT_LINK_LOCAL_H

#include "client/link/link.h"
#include "sc2/server/server.h"

/* Opens `data->map`, or else the demo, and its data, which `rules` leaves NULL. */
game_link *link_local_open(const thaw_data_desc *data, const server_desc *rules, thaw_error *error);

/* NULL for a link of another kind. */
game_server *link_local_server(const game_link *link);

#endif
