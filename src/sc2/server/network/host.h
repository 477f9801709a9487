/* Runs a server in real time for clients across a network. */
#ifndef SC2_SERVER_NETWORK_HOST_H
#define SC2_SERVER_NETWORK_HOST_H

#include "sc2/server/server.h"
#include "thaw/network.h"

typedef struct line_printer {
    void (*print)(void *context, const char *line); /* may be NULL */
    void *context;
} line_printer;

void print_formatted(line_printer to, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same line from both ends, so that they can be compared. */
void print_view_hash(line_printer to, player_id player, const snapshot *view);

/* As thaw_world_serve. From then on nobody sees more than their player does. */
bool host_run(game_server *server, const thaw_serve_desc *desc, line_printer log,
              thaw_error *error);

#endif
