/* Where ground units can walk and build before any unit is placed, as the game derives it from
 * cliffs, ramps, paint, doodad footprints and pathing fills. Integer arithmetic only. */
#ifndef SC2_MAP_GRIDS_H
#define SC2_MAP_GRIDS_H

#include "base/arena.h"
#include "thaw/map.h"

enum {
    GRID_CLOSED = 0,
    GRID_OPEN = 255,
};

/* A byte for each cell of the whole map, row by row from y = 0. The caller may change them. */
typedef struct map_grids {
    uint32_t width, height;
    uint8_t *pathing, *placement;
} map_grids;

/* Sets `cell` to the index of (x, y); false when that is off the map. */
static inline bool grids_find_cell(const map_grids *grids, int32_t x, int32_t y, uint32_t *cell) {
    *cell = (uint32_t)y * grids->width + (uint32_t)x;
    return (uint32_t)x < grids->width && (uint32_t)y < grids->height;
}

/* The playable area as the game has it: an odd bound moves inward, to the edge of a cliff tile. */
thaw_map_area grids_area(const thaw_map *map);

/* Loads the terrain and objects if need be. With a NULL `data`, doodads block nothing. */
bool map_derive_grids(const thaw_map *map, const struct thaw_data *data, arena *memory,
                      map_grids *out, thaw_findings *findings, thaw_error *error);

#endif
