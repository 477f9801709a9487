/* The inside of the public world, shared by world*.c. */
#ifndef SC2_SERVER_WORLD_H
#define SC2_SERVER_WORLD_H

#include "sc2/actor/stage.h"
#include "sc2/server/replay_playback.h"
#include "thaw/world.h"

struct thaw_world {
    thaw_map *map;
    thaw_data *data;
    game_server *server;
    thaw_findings *findings;
    void (*print)(void *context, const char *line);
    void *print_context;
    stage *actors; /* only where they are traced */
    timeline history;
    playback *replay; /* only where it was opened from one */
};

/* Lets the actors and `print` hear of what commands have done. */
bool world_finish_commands(thaw_world *world, thaw_error *error);

#endif
