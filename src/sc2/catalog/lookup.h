/* Names as a user typed them: a miss says which near ones there are. */
#ifndef SC2_CATALOG_LOOKUP_H
#define SC2_CATALOG_LOOKUP_H

#include "base/spelling.h"
#include "sc2/catalog/catalog.h"

/* Starts `near` afresh, and returns its spelling_hint for the ids of the catalog. */
const char *catalog_id_hint(const catalog *source, const char *id, spelling *near);

/* The same for a `path` that leads nowhere from `root`: the first name in it that is unknown,
 * against the fields or indices that are there. The hint lasts as long as `near`. */
const char *catalog_path_hint(const catalog_node *root, const char *path, spelling *near);

/* As catalog_load, and as catalog_find after it. A miss is THAW_ERROR_NOT_FOUND, with a hint. */
const catalog *catalog_require(const thaw_data *data, const char *name, thaw_error *error);
const catalog_record *catalog_require_record(const thaw_data *data, const char *catalog_name,
                                             const char *id, thaw_error *error);

#endif
