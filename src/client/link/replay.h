/* The link that shows a recorded game, as one of its players saw it. It takes no commands. */
#ifndef CLIENT_LINK_REPLAY_H
#define CLIENT_LINK_REPLAY_H

#include "client/link/link.h"

/* The replay gives the map and the mods, unless `data` names them. */
game_link *link_replay_open(const char *path, const thaw_data_desc *data, player_id player,
                            thaw_error *error);

#endif
