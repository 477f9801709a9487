/* A map's identity and the counts of its objects, as JSON. */
#ifndef SC2_MAP_SUMMARY_H
#define SC2_MAP_SUMMARY_H

#include "sc2/map/map.h"

/* NULL when memory runs out. */
json_t *map_summary_to_json(const thaw_map *map, object_counts objects);

#endif
