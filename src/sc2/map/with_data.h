/* A map, and the game data with its catalogs on top. */
#ifndef SC2_MAP_WITH_DATA_H
#define SC2_MAP_WITH_DATA_H

#include "thaw/data.h"
#include "thaw/map.h"

/* Opens the map that `desc` names. The caller frees both, even where this fails. */
bool map_open_with_data(thaw_data_desc desc, thaw_map **map, thaw_data **data, thaw_error *error);

#endif
