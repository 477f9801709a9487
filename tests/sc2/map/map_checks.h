/* Steps that the map tests share. Each fails the test rather than return an error. */
#ifndef SC2_MAP_MAP_CHECKS_H
#define SC2_MAP_MAP_CHECKS_H

#include "sc2/map/grids.h"
#include "support/test.h"

/* For thaw_map_free. */
thaw_map *open_map(const char *path, thaw_findings *findings);
map_grids derive_grids(const thaw_map *map, const struct thaw_data *data, thaw_findings *findings);
/* Not 0 for each cell that can be walked to from (x, y), by steps across cells' sides. */
const uint8_t *reachable_cells(const map_grids *grids, uint32_t x, uint32_t y);

#endif
