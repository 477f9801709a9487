/* The inside of the public world, shared by world*.c. */
#ifndef SC2_SERVER_WORLD_H
#define SC2_SERVER_WORLD_H

#include "base/share.h"
#include "sc2/actor/stage.h"
#include "sc2/server/replay/playback.h"
#include "thaw/world.h"

/* What a world has in common with its clones. */
typedef struct world_origin {
    share_count worlds;
    thaw_map *map;
    thaw_data *data;
    playback *replay; /* only where it was opened from one */
} world_origin;

struct thaw_world {
    world_origin *origin;
    game_server *server;
    thaw_findings *findings;
    void (*print)(void *context, const char *line);
    void *print_context;
    stage *actors; /* only where they are traced */
    timeline history;
};

/* Lets the actors and `print` hear of what commands have done. */
bool world_finish_commands(thaw_world *world, thaw_error *error);

#endif
