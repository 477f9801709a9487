/* The steps that make an overview, in the order in which they paint. */
#ifndef SC2_MAP_OVERVIEW_PAINTER_H
#define SC2_MAP_OVERVIEW_PAINTER_H

#include "sc2/catalog/unit_type.h"
#include "sc2/map/grids.h"
#include "sc2/map/map.h"
#include "sc2/map/overview/canvas.h"
#include "sc2/map/player_colors.h"
#include "sc2/map/terrain_look.h"

typedef struct painter {
    canvas paper;
    const map_terrain *terrain;
    const texture_masks *masks;
    const map_objects *objects;
    const unit_type *unit_types; /* by type_number */
    const uint8_t *ground_kinds; /* of each cell */
    map_grids grids;             /* with units; only for the pathing overlay */
    terrain_look look;
    rgba players[PLAYER_COLORS];
} painter;

/* These two are false when `scratch` runs out of memory. */
bool paint_textures(const painter *work, arena *scratch);
/* Cliffs, ramps, the void, light and water. */
bool paint_relief(const painter *work, arena *scratch);

void paint_doodads(const painter *work);
void paint_cliff_levels(const painter *work);
void paint_pathing(const painter *work);
void paint_units(const painter *work);
void paint_resources(const painter *work);
void paint_starts(const painter *work);

/* Smooth, from -1 to 1, with features about one unit across. Neither argument is negative. */
float overview_noise(float x, float y);

#endif
