#include "sc2/sim/effects.h"

#include "sc2/sim/system.h"

const sim_system effect_system = {0};
