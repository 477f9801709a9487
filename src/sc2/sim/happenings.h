/* What happened in the game, for scripts and actors to hear. It is no part of the game's state. */
#ifndef SC2_SIM_HAPPENINGS_H
#define SC2_SIM_HAPPENINGS_H

#include "sc2/sim/simulation.h"

void sim_log_happening(simulation *sim, const happening *news);

/* SIM_ANNOUNCE(sim, kind, .unit = ...). It costs one test where nobody listens for that kind. */
#define SIM_ANNOUNCE(sim, what, ...)                                                               \
    ((sim)->heard_kinds >> (what)&1                                                                \
         ? sim_log_happening(sim, &(happening){.kind = (what), __VA_ARGS__})                       \
         : (void)0)

#endif
