/* The clients that an M2 can be made for, and the file versions at which its layout changes. */
#ifndef M2_ERA_H
#define M2_ERA_H

#include "thaw/m2_era.h"

/* Field tables go by these. */
enum {
    M2_VANILLA = 256,
    M2_TBC = 260,           /* packed bone rotations; sorting bounds on submeshes */
    M2_WRATH = 264,         /* a timeline for each sequence; .skin and .anim files */
    M2_CATA = 265,          /* an animated field of view; shadow batches */
    M2_MULTI_TEXTURE = 272, /* particles with three textures; what Cataclysm to Warlords write */
    M2_LEGION = 274,        /* inside chunks, with companions named by FileDataID */
};

/* The version that thaw writes for an era. */
uint32_t m2_era_version(thaw_m2_era era);
/* The first era with that layout: a file does not tell Cataclysm from Warlords. */
thaw_m2_era m2_era_of(uint32_t version, bool chunked);

#endif
