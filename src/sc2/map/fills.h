/* Pathing fills: a BlockPathing point closes the whole region that it stands in. */
#ifndef SC2_MAP_FILLS_H
#define SC2_MAP_FILLS_H

#include "sc2/map/grids.h"
#include "sc2/map/objects.h"

/* A fill runs through the open parts of half-closed cells, so it needs each cell's `closed_parts`,
 * which it uses up. False when `scratch` runs out of memory. */
bool fills_apply(map_grids *grids, uint8_t *closed_parts, const map_objects *objects,
                 arena *scratch, thaw_findings *findings);

#endif
