/* Where the script has sent each player's camera. */
#ifndef SC2_NATIVES_INTERFACE_CAMERAS_H
#define SC2_NATIVES_INTERFACE_CAMERAS_H

#include "sc2/natives/family.h"

camera_cue camera_cue_of(const script_vm *vm, player_id player);

#endif
