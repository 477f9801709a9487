/* The units that a map's author placed. */
#ifndef SC2_SIM_PLACED_H
#define SC2_SIM_PLACED_H

#include "sc2/sim/simulation.h"

/* Fills an empty world, in file order. A type that no catalog has is one finding. */
bool sim_add_placed_units(simulation *sim, thaw_error *error);

#endif
