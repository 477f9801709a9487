/* Target filters such as "Ground,Visible;Missile,Dead": what a unit must be, and must not be. */
#ifndef SC2_SIM_FILTER_H
#define SC2_SIM_FILTER_H

#include "sc2/sim/simulation.h"

/* The bits are the game's own, which scripts use. A zeroed filter passes every unit. */
typedef struct unit_filter {
    uint64_t required, excluded;
} unit_filter;

/* Between ticks. NULL is the filter that passes all. A word that it does not know is a finding. */
unit_filter filter_parse(simulation *sim, const char *text);

/* `viewer`, who may be NULL, is what Self means; `player` is whose Ally, Enemy and Visible. */
bool filter_passes(const simulation *sim, unit_filter filter, uint32_t player,
                   const sim_unit *viewer, const sim_unit *unit);

#endif
