/* Each player's colour. */
#ifndef CLIENT_TEAM_COLORS_H
#define CLIENT_TEAM_COLORS_H

#include "image/image.h"
#include "sc2/protocol/ids.h"
#include "thaw/map.h"

/* The colour that the map gives a slot, or else the one of the slot's own number. */
void team_colors_of(const thaw_map *map, rgba out[PLAYER_COUNT]);

#endif
