/* Changing a unit from outside the rules, as a script does. All of it is for between ticks. */
#ifndef SC2_SIM_MEDDLING_H
#define SC2_SIM_MEDDLING_H

#include "sc2/sim/simulation.h"

/* It drops its orders, and its cargo changes hands with it. */
void sim_set_owner(simulation *sim, sim_unit *unit, uint32_t owner);
/* It keeps its orders. A walker that would be in a wall goes to the nearest free ground. */
void sim_teleport(simulation *sim, sim_unit *unit, fixed2 to);

#endif
