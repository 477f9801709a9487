/* What the terrain allows, before any unit stands on it. */
#ifndef SC2_SIM_GROUND_H
#define SC2_SIM_GROUND_H

#include "sc2/sim/simulation.h"

/* False off the map. */
bool ground_is_buildable(const simulation *sim, int32_t x, int32_t y);

#endif
