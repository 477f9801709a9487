/* Small mods on disk, and short ways to ask them questions. All of it fails the test on an error.
 */
#ifndef SC2_CATALOG_DATA_FIXTURE_H
#define SC2_CATALOG_DATA_FIXTURE_H

#include "sc2/catalog/decode.h"
#include "support/test.h"

/* Writes `records`, from line 2, into the file GameData/`name` of a document in `folder`. */
const char *put_catalog(const char *folder, const char *document_path, const char *name,
                        const char *records);
/* Writes a DocumentInfo. `dependencies` is files such as "Mods/A.SC2Mod", with ';' between. */
void put_dependencies(const char *folder, const char *document_path, const char *dependencies);

/* Fills in the size. The handle lives until the program ends. */
const thaw_data *open_data(thaw_data_desc desc);
/* A base mod and a map, each with one catalog file `name`. `map_records` may be NULL. */
const thaw_data *two_layers(const char *name, const char *base_records, const char *map_records);

/* A decoder with findings and an error of its own. */
catalog_decoder test_decoder(const thaw_data *data);

/* The value as text; "(unset)" for null, and JSON with ' for " where it is no scalar. */
const char *get_value(const thaw_data *data, const char *catalog_name, const char *id,
                      const char *path);
/* The codes of the findings, with a space after each. */
const char *finding_codes(const thaw_findings *findings);

#endif
