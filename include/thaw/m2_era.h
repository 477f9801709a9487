/* World of Warcraft's expansions, as far as M2 files tell them apart. */
#ifndef THAW_M2_ERA_H
#define THAW_M2_ERA_H

#include "thaw/base.h"

/* In order of release. */
typedef enum thaw_m2_era {
    THAW_M2_ERA_ANY, /* whichever the file has */
    THAW_M2_VANILLA,
    THAW_M2_TBC,
    THAW_M2_WOTLK,
    THAW_M2_CATA,
    THAW_M2_MOP,
    THAW_M2_WOD,
    THAW_M2_LEGION,
    THAW_M2_BFA,
    THAW_M2_SHADOWLANDS,
    THAW_M2_DRAGONFLIGHT,
    THAW_M2_TWW,
} thaw_m2_era;

/* "vanilla", "tbc", "wotlk" and so on; NULL for what is no era. */
THAW_API const char *thaw_m2_era_name(thaw_m2_era era);
/* Takes any letter case. THAW_M2_ERA_ANY for an unknown name. */
THAW_API thaw_m2_era thaw_m2_era_named(const char *name);

#endif
