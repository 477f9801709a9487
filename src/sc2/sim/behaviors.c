#include "sc2/sim/behaviors.h"

#include "sc2/sim/system.h"

const sim_system behavior_system = {0};
