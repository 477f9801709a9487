/* Finding the faults of StarCraft II maps and game data, and the uses of an id. */
#ifndef THAW_CHECK_H
#define THAW_CHECK_H

#include "thaw/data.h"

/* Appends the faults of what `desc->map` adds or uses to `desc->findings`: those of its members and
 * of thaw_data_check. A damaged member is one of them; false means that there is no such map, or
 * no such folder or mod. */
THAW_API bool thaw_map_check(const thaw_data_desc *desc, thaw_error *error);

/* As thaw_data_open, and gives a melee map the multiplayer mod that the game's lobby adds. */
THAW_API thaw_data *thaw_data_open_hosted(const thaw_data_desc *desc, thaw_error *error);

/* Appends the faults of what the map and any mods that are not Blizzard's add or edit; with
 * neither, those of all layers. Faults are no failure: false means that a catalog could not be
 * read. */
THAW_API bool thaw_data_check(const thaw_data *data, thaw_findings *findings, thaw_error *error);

/* {"catalog", "id", "refs": [{"catalog", "id", "field", "file", "line", "target", "inherited"}]}
 * for thaw_text_free. A NULL `catalog_name` means any; an unknown one is THAW_ERROR_NOT_FOUND.
 * The id need not be that of a record. */
THAW_API char *thaw_data_refs_json(const thaw_data *data, const char *catalog_name, const char *id,
                                   thaw_error *error);

#endif
