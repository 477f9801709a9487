/* Which fields are arrays, for readers that know nothing of a field. The XML does not say. */
#ifndef SC2_CATALOG_ARRAY_FIELDS_H
#define SC2_CATALOG_ARRAY_FIELDS_H

#include "sc2/catalog/catalog.h"

/* Whether an edit gives the field an index, one element repeats it as a struct, or its name is
 * that of an array in Blizzard's records. `node` may be NULL. */
bool catalog_is_array(const catalog_node *node, const char *name);

#endif
