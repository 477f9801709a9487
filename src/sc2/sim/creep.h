/* The cells that creep covers, by a script's hand or around a CBehaviorCreepSource. */
#ifndef SC2_SIM_CREEP_H
#define SC2_SIM_CREEP_H

#include "sc2/sim/simulation.h"

/* Painted creep stays until it is removed. A `permanent` removal keeps sources' creep out too. */
void creep_paint(simulation *sim, fixed2 centre, fixed radius, bool present, bool permanent);
bool creep_is_present(const simulation *sim, fixed2 point);
/* `speed`, times the type's SpeedMultiplierCreep if the unit is on creep. */
fixed creep_speed(const simulation *sim, const sim_unit *unit, fixed speed);

#endif
