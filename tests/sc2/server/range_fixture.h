/* A flat map of 64 by 64 cells, for watching a shot. */
#ifndef SC2_SERVER_RANGE_FIXTURE_H
#define SC2_SERVER_RANGE_FIXTURE_H

#include "sc2/map/map_fixture.h"

/* An Archer's Bow launches an Arrow (the effect Loose). It gives the behaviour Scorched, and a
 * Wound of which two kill a Dummy, by Fire. The upgrade Plating shows on a Dummy. `actors` are the
 * records of the Actor catalog, or NULL. */
const char *put_range_map(const char *actors);
/* Writes the map's own catalog of that name, such as "Unit". */
void put_range_catalog(const char *map, const char *name, const char *records);

#endif
