/* Each player's colour. */
#ifndef SC2_MAP_PLAYER_COLORS_H
#define SC2_MAP_PLAYER_COLORS_H

#include "image/image.h"
#include "thaw/map.h"

enum {
    PLAYER_COLORS = 16
};

/* One of the lobby's, below PLAYER_COLORS. */
rgba lobby_color(uint32_t number);

/* The colour that the map gives a slot, or else the one of the slot's own number. */
void player_colors_of(const thaw_map *map, rgba out[PLAYER_COLORS]);

#endif
