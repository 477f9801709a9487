#include "sc2/sim/cargo.h"

#include "sc2/sim/system.h"

const sim_system cargo_system = {0};
