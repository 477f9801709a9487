/* Carrying out move orders: turning, speeding up, following a route, and knowing when to stop. */
#ifndef SC2_SIM_MOVEMENT_H
#define SC2_SIM_MOVEMENT_H

#include "sc2/sim/simulation.h"

/* Sets out on the unit's current order, or brings it to rest if it has none. */
void sim_start_journey(simulation *sim, sim_unit *unit);

void sim_move_units(simulation *sim);

#endif
