/* A map's roads and rails, as ribbons with pictures. */
#ifndef CLIENT_TERRAIN_ROADS_H
#define CLIENT_TERRAIN_ROADS_H

#include "client/terrain/art.h"

/* Fills in the roads. `data` may be NULL. A damaged member is a finding, and gives none. */
bool terrain_roads_load(terrain_art *art, const struct thaw_data *data, render_terrain_desc *land);

#endif
