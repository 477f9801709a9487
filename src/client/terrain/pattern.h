/* Ground and road textures of our own, to stand in for those that the data does not have. */
#ifndef CLIENT_TERRAIN_PATTERN_H
#define CLIENT_TERRAIN_PATTERN_H

#include "sc2/map/terrain_look.h"

/* Paints a texture that tiles, close to the look's colour on average, with its relief in alpha. */
bool terrain_pattern_paint(const texture_look *look, uint32_t seed, arena *memory, image *out,
                           thaw_error *error);
/* One repeat of a road or a railway, running along the rows, and clear at its sides. */
bool terrain_pattern_paint_road(const road_look *look, arena *memory, image *out,
                                thaw_error *error);

#endif
