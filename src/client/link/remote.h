/* The link to a server across a network. */
#ifndef CLIENT_LINK_REMOTE_H
#define CLIENT_LINK_REMOTE_H

#include "client/link/link.h"
#include "thaw/network.h"

/* Opens `files->map`, or else the demo, and its data, and waits to be given a slot. */
game_link *link_remote_open(const thaw_data_desc *files, const thaw_join_desc *desc,
                            thaw_error *error);

#endif
