/* Making units on the nearest free ground. */
#ifndef SC2_SIM_SPAWN_H
#define SC2_SIM_SPAWN_H

#include "sc2/sim/units.h"

/* Writes their ids to `made`, which is NULL or has room for `count`. If the ground runs out it
 * fails, and the units made so far stay. */
bool sim_spawn(simulation *sim, const char *type_id, player_id owner, fixed2 near, uint32_t count,
               unit_id *made, thaw_error *error);

/* The same near `desc`'s position, with no failure for lack of ground: the rest are put exactly
 * there, as are all with `exactly`. `made` has room for `count` ids. */
bool sim_spawn_all(simulation *sim, const unit_desc *desc, uint32_t count, bool exactly,
                   unit_id *made, thaw_error *error);

/* The nearest place with room for a unit of this type, no farther than `within` from `near`; false
 * if there is none. It allocates nothing, so it may be called inside a tick. */
bool sim_find_free_ground(simulation *sim, uint32_t type, fixed2 near, fixed within, fixed2 *out);

/* The nearest place where a footprint of so many cells lies on whole ones. */
fixed2 sim_snap_footprint(const simulation *sim, fixed2 near, int32_t width, int32_t height);

#endif
