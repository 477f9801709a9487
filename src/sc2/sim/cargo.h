/* Transports and what they carry. A carried unit belongs to its transport's owner. */
#ifndef SC2_SIM_CARGO_H
#define SC2_SIM_CARGO_H

#include "sc2/sim/simulation.h"

/* Why the unit cannot board now, wherever it stands, in words that follow "unit 7"; or NULL. */
const char *cargo_refusal(simulation *sim, const sim_unit *transport, const sim_unit *unit);
/* How near they must be, rim to rim. */
fixed cargo_range(const simulation *sim, const sim_unit *transport);

/* For a unit that may board. Its orders are the caller's to drop. */
void cargo_load(simulation *sim, sim_unit *transport, sim_unit *unit);
/* Makes a unit inside the transport, for the transport's owner. NULL if it does not fit, or if the
 * world has no room, which sim_reserve_units makes. */
sim_unit *cargo_create(simulation *sim, sim_unit *transport, uint32_t type);
/* Each tick of an unload order: sets one down when its time has come and there is ground for it.
 * True when the order is done: it is empty, or there is no ground. */
bool cargo_unload(simulation *sim, sim_unit *transport);

uint32_t cargo_count(const simulation *sim, const sim_unit *transport);
typedef struct cargo_figures {
    int32_t size; /* as a passenger */
    int32_t space, used, most_size;
} cargo_figures;

cargo_figures cargo_figures_of(const simulation *sim, const sim_unit *unit);
/* The passengers in the order in which they boarded; NULL at the end. */
sim_unit *cargo_first(const simulation *sim, const sim_unit *transport);
sim_unit *cargo_next(const simulation *sim, const sim_unit *passenger);
/* NO_UNIT for one that is not carried. */
unit_id cargo_carrier(const simulation *sim, const sim_unit *unit);
/* Where the unit is, which for a passenger is where its transport is. */
fixed2 place_of_unit(const simulation *sim, const sim_unit *unit);

#endif
