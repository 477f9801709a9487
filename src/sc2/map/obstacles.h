/* Closes the grids under what is placed on a map. Each type is decoded once, into the decoder's
 * arena. */
#ifndef SC2_MAP_OBSTACLES_H
#define SC2_MAP_OBSTACLES_H

#include "sc2/catalog/unit_type.h"
#include "sc2/map/grids.h"
#include "sc2/map/objects.h"

bool obstacles_add_doodads(map_grids *grids, const map_objects *objects,
                           const catalog_decoder *decoder);

/* The types of the placed units, by type_number; NULL on failure. */
const unit_type *obstacles_load_unit_types(const map_objects *objects,
                                           const catalog_decoder *decoder);

/* Whether a unit can be seen, and stands in the way, when a game starts. */
static inline bool object_is_present(const map_object *unit) {
    return !(unit->flags & (OBJECT_HIDDEN | OBJECT_NO_CREATE));
}

/* Those that stand still, as they do at the start of a game. */
void obstacles_add_units(map_grids *grids, const map_objects *objects, const unit_type *types);

#endif
