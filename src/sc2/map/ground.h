/* What the shape of the terrain alone makes of each cell: flat ground, a ramp or a cliff. */
#ifndef SC2_MAP_GROUND_H
#define SC2_MAP_GROUND_H

#include "sc2/map/terrain.h"

typedef enum ground_kind {
    GROUND_FLAT,
    GROUND_CLIFF, /* a cliff face or the void */
    GROUND_RAMP,  /* to walk on, but not to build on */
    GROUND_RAMP_WALL,
} ground_kind;

/* Fills `kinds` with a ground_kind for each cell. */
void ground_classify(const map_terrain *terrain, uint8_t *kinds);

/* The parts (cell_parts.h) of a cell of that kind that cannot be walked on. */
uint8_t ground_closed_parts(const map_terrain *terrain, uint32_t x, uint32_t y, ground_kind kind);

#endif
