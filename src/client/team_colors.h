/* Each player's colour as the game goes on, and the colours that tell friend from foe. */
#ifndef CLIENT_TEAM_COLORS_H
#define CLIENT_TEAM_COLORS_H

#include "sc2/map/player_colors.h"
#include "sc2/protocol/snapshot.h"

typedef struct team_colors {
    rgba of[PLAYER_COLORS];
    bool recolored[PLAYER_COLORS];
} team_colors;

team_colors team_colors_start(const thaw_map *map);
/* Takes the colours that the map's script has given since. */
void team_colors_follow(team_colors *colors, const display *shown);

typedef enum relation {
    RELATION_OWN,
    RELATION_ALLY,
    RELATION_NEUTRAL,
    RELATION_ENEMY,
} relation;

relation relation_to(const snapshot *seen, player_id watcher, player_id owner);
rgba relation_color(relation toward);

#endif
