/* Carrying out move orders: turning, speeding up, following a route, and knowing when to stop. */
#ifndef SC2_SIM_MOVEMENT_H
#define SC2_SIM_MOVEMENT_H

#include "sc2/sim/simulation.h"

/* A party's area, with one more unit. */
static inline fixed area_with(fixed area, fixed radius) {
    return MIN_OF(area + fixed_mul(radius, radius), INT32_MAX / 2);
}

/* Sets out on the unit's current order, or brings it to rest if it has none. */
void sim_start_journey(simulation *sim, sim_unit *unit);

void sim_move_units(simulation *sim);

#endif
