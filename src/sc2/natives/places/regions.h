/* What other families ask of a region, beyond values.h's region_holds. */
#ifndef SC2_NATIVES_PLACES_REGIONS_H
#define SC2_NATIVES_PLACES_REGIONS_H

#include "sc2/natives/values.h"

typedef struct region_box {
    fixed2 low, high;
} region_box;

/* Around all that it holds; the whole map for a null one. */
region_box region_bounds(script_vm *vm, script_value region);
/* One that stays as the region is now. */
script_value region_copy(script_vm *vm, script_value region);

#endif
