#include "sc2/sim/vitals.h"

#include "sc2/sim/system.h"

const sim_system vital_system = {0};
