/* Why a value is what it is: every edit that touched it, in the order in which they were merged. */
#ifndef SC2_CATALOG_EXPLAIN_H
#define SC2_CATALOG_EXPLAIN_H

#include "base/json.h"
#include "sc2/catalog/catalog.h"

/* The "entries" and "fields" of thaw_data_explain_json. `root` is from catalog_read, and `path` is
 * one that catalog_path takes. Each gives NULL when memory runs out. */
json_t *explain_entries(const catalog_node *root);
json_t *explain_path(const catalog_node *root, const char *path);

#endif
