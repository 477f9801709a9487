/* Finding the faults of StarCraft II game data, and the uses of an id. Both parse every catalog. */
#ifndef THAW_CHECK_H
#define THAW_CHECK_H

#include "thaw/data.h"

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
