/* What the catalogs ask for and the simulation does not implement: counted, and named once. */
#ifndef SC2_SIM_GAPS_H
#define SC2_SIM_GAPS_H

#include "base/json.h"
#include "sc2/sim/simulation.h"

/* Between ticks: a number for something such as the class "CEffectTeleport". This says nothing
 * yet, since most of what a type's rules mention never happens in a game. */
bool sim_name_gap(simulation *sim, const char *name, uint32_t *out, thaw_error *error);

/* The game has come to it. */
static inline void sim_meet_gap(simulation *sim, uint32_t gap) {
    sim->gap_uses.items[gap].count++;
    sim->has_new_gaps |= !sim->gap_uses.items[gap].reported;
}

/* Between ticks: a finding, "not-implemented", for each that has been met for the first time. */
void sim_report_gaps(simulation *sim);
/* {NAME: how often it was met} */
json_t *sim_gaps_json(const simulation *sim);

#endif
