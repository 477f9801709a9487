/* A map's terrain members, put together and checked against its size.
 *
 * Every array is there and has the map's size: what a missing member would hold is made from the
 * others, or else is flat ground at cliff level 1. Vertices are the corners of cells. */
#ifndef SC2_MAP_TERRAIN_H
#define SC2_MAP_TERRAIN_H

#include "sc2/map/cell_flags.h"
#include "sc2/map/cliff_levels.h"
#include "sc2/map/map_info.h"
#include "sc2/map/painted_pathing.h"
#include "sc2/map/sync_height_map.h"
#include "sc2/map/terrain_xml.h"
#include "sc2/map/water.h"

/* Not read: no real file with one has been seen. */
#define SYNC_PATHING_MEMBER "t3SyncPathingInfo"

typedef struct map_terrain {
    uint32_t width, height; /* in cells */
    const float *heights;   /* of each vertex, (width + 1) to a row; for drawing only */
    terrain_xml description;
    height_map height_map;
    sync_height_map sync_heights;
    cliff_levels cliffs;
    cell_flags flags;
    painted_pathing paint;
    map_water water;
} map_terrain;

bool terrain_read(const archive *source, const map_info *info, arena *memory, map_terrain *out,
                  thaw_findings *findings, thaw_error *error);

/* The drawn ground at a point, between the four vertices around it. Off the map, at its edge. */
float terrain_height_at(const map_terrain *terrain, float x, float y);
void terrain_prefetch_height(const map_terrain *terrain, float x, float y);

/* Cliff tiles have their corners at even vertices. This is the one that a cell touches. */
static inline uint32_t near_corner(uint32_t cell) {
    return (cell + 1) & ~1U;
}

/* The cliff level of a vertex; past the map's far edges, of the last one. */
static inline uint32_t terrain_level(const map_terrain *terrain, uint32_t x, uint32_t y) {
    const uint32_t row = MIN_OF(y, terrain->height);
    return terrain->height_map.samples[row * (terrain->width + 1) + MIN_OF(x, terrain->width)]
        .level;
}

/* The texture set, below TERRAIN_TEXTURE_SETS, that the masks' layers refer to in a cell. */
uint32_t terrain_texture_set(const map_terrain *terrain, uint32_t x, uint32_t y);

#endif
