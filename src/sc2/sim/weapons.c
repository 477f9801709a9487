#include "sc2/sim/weapons.h"

#include "sc2/sim/system.h"

const sim_system weapon_system = {0};
