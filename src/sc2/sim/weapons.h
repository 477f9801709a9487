/* Weapons: choosing a target, aiming and firing. Walking into range is the orders' business. */
#ifndef SC2_SIM_WEAPONS_H
#define SC2_SIM_WEAPONS_H

#include "sc2/sim/simulation.h"

bool unit_is_armed(const simulation *sim, const sim_unit *unit);
/* Whether one of its weapons could hit that unit, wherever it stands, and from how far, rim to rim.
 */
bool weapon_can_hit(simulation *sim, const sim_unit *unit, const sim_unit *target, fixed *range);

/* Whether one of them could hit it from here: neither too far nor too near. */
bool weapon_reaches(simulation *sim, const sim_unit *unit, const sim_unit *target);

/* The best enemy that it sees and can hit: within its weapons' range, or with `may_chase`, within
 * its scan range. NULL if there is none. While it has a target it looks only every few ticks, and
 * gives NULL in between, so ask on every one. */
sim_unit *weapon_acquire(simulation *sim, const sim_unit *unit, bool may_chase);

/* From now on it turns to the target and fires whenever it is in range; NO_UNIT ends that. */
void weapon_engage(simulation *sim, sim_unit *unit, unit_id target);
unit_id weapon_target(const simulation *sim, const sim_unit *unit);
/* From the start of a swing to the end of its backswing, where an automatic order leaves it be. */
bool weapon_is_swinging(const simulation *sim, const sim_unit *unit);

#endif
