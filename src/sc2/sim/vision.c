#include "sc2/sim/vision.h"

#include "sc2/sim/system.h"

const sim_system vision_system = {0};
