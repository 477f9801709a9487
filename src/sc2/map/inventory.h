/* The members of a map or a mod, also where its list file is missing or leaves some out. */
#ifndef SC2_MAP_INVENTORY_H
#define SC2_MAP_INVENTORY_H

#include "vfs/archive.h"

typedef struct inventory {
    text_list names;  /* sorted */
    uint32_t unnamed; /* members that no name was found for */
    uint32_t unsafe;  /* members with a name such as "..\x" */
} inventory;

/* Members that stay out of `names` are findings. */
bool inventory_take(const archive *source, arena *memory, inventory *out, thaw_findings *findings,
                    thaw_error *error);

#endif
