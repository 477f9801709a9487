#include "sc2/sim/abilities.h"

#include "sc2/sim/system.h"

const sim_system ability_system = {0};
