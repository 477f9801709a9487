/* What the game's lobby makes of a map. */
#ifndef SC2_CATALOG_LOBBY_H
#define SC2_CATALOG_LOBBY_H

#include "vfs/archive.h"

#define MAP_SCRIPT_MEMBER "MapScript.galaxy"

/* Whether its script sets up a melee game. False where it cannot be read. */
bool lobby_is_melee(const archive *map);

#endif
