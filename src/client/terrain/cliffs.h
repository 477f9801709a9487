/* Choosing a model from its cliff set for each of a map's cliff tiles. */
#ifndef CLIENT_TERRAIN_CLIFFS_H
#define CLIENT_TERRAIN_CLIFFS_H

#include "client/terrain/art.h"

/* The levels of a tile's corners in two bits each: from the lowest bits, counter-clockwise from the
 * bottom left. */
uint8_t terrain_tile_levels(const map_terrain *terrain, uint32_t column, uint32_t row);

/* Fills in the wall styles and the pieces. It needs the cells. */
bool terrain_cliffs_load(terrain_art *art, render_terrain_desc *land);

#endif
