/* How a map's ground textures repeat: the `uvtiling` of t3Terrain.xml. */
#ifndef SC2_MAP_TERRAIN_TILING_H
#define SC2_MAP_TERRAIN_TILING_H

#include "sc2/map/terrain.h"

/* Along x and y. All zero where the map does not say. */
typedef struct terrain_tiling {
    float cells[2];  /* that one repeat covers */
    float offset[2]; /* in repeats */
} terrain_tiling;

bool terrain_tiling_read(const archive *source, const map_terrain *terrain, terrain_tiling *out,
                         thaw_error *error);

#endif
