/* Making units on the nearest free ground. */
#ifndef SC2_SIM_SPAWN_H
#define SC2_SIM_SPAWN_H

#include "sc2/sim/simulation.h"

/* If the ground runs out it fails, and the units made so far stay. */
bool sim_spawn(simulation *sim, const char *type_id, player_id owner, fixed2 near, uint32_t count,
               thaw_error *error);

#endif
