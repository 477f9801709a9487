/* Merged values as JSON, for fields of which the engine knows nothing.
 *
 * array_fields.h says which are arrays. Both calls give NULL when the reader has failed. */
#ifndef SC2_CATALOG_NODE_JSON_H
#define SC2_CATALOG_NODE_JSON_H

#include "base/json.h"
#include "sc2/catalog/catalog.h"

/* Text for a scalar, an object for a struct, null for what is unset. */
json_t *catalog_node_json(const catalog_node *node);

/* The same for a field of `node`. An array with named elements is an object by index. */
json_t *catalog_field_json(const catalog_node *node, const char *name);

#endif
