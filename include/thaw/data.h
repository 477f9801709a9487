/* StarCraft II game data: the catalogs of base mods, dependencies and a map, layered in order.
 *
 * Opening finds the layers; a catalog is parsed when it is first asked for. Several threads may
 * use one handle at once. */
#ifndef THAW_DATA_H
#define THAW_DATA_H

#include "thaw/base.h"

/* The layers that were found, and the catalogs parsed so far. */
typedef struct thaw_data thaw_data;

/* Which of a type's models is meant. */
typedef enum thaw_quality {
    THAW_QUALITY_HIGH,
    THAW_QUALITY_LOW, /* types resolve to their low-quality models, where they have one */
} thaw_quality;

/* Which layers to open. */
typedef struct thaw_data_desc {
    size_t size; /* sizeof(thaw_data_desc) */
    /* Folders that hold Mods/ and Campaigns/; the first that has a mod supplies it. Where none
     * has Blizzard's base mods, the built-in mod stands in for them. */
    const char *const *folders;
    size_t folder_count;
    /* Names such as "VoidMulti", or paths. They lie over the map's dependencies and under the map.
     * With neither these nor a map, the newest multiplayer mod in the folders is taken. */
    const char *const *mods;
    size_t mod_count;
    const char *map;         /* an archive or an unpacked folder; may be NULL */
    const char *locale;      /* default "enUS" */
    thaw_findings *findings; /* missing and circular dependencies; used only while opening */
    thaw_quality quality;
} thaw_data_desc;

/* Keeps no pointer into `desc`. A folder, mod or map that `desc` names must exist. */
THAW_API thaw_data *thaw_data_open(const thaw_data_desc *desc, thaw_error *error);
THAW_API void thaw_data_free(thaw_data *data);

/* {"catalog", "id", "field", "value"} for thaw_text_free, with "text" where the value is the key of
 * a localised string. `field` reads like "LifeMax" or "InfoArray[Train1].Time"; NULL asks for the
 * whole record. The value is text as authored, an object or an array of such, or null when unset.
 * An unset one may come with "suggestions", near names. An unknown catalog or id is
 * THAW_ERROR_NOT_FOUND. */
THAW_API char *thaw_data_get_json(const thaw_data *data, const char *catalog_name, const char *id,
                                  const char *field_path, thaw_error *error);

/* The same, with "entries", all that make up the record from class default to topmost layer, and
 * "fields", the edits of the field and of each of its members, with file and line. With a NULL
 * field there is no "value" and "fields" is empty. */
THAW_API char *thaw_data_explain_json(const thaw_data *data, const char *catalog_name,
                                      const char *id, const char *field_path, thaw_error *error);

/* The ids of a catalog as an array, in order of first appearance, for thaw_text_free. */
THAW_API char *thaw_data_ids_json(const thaw_data *data, const char *catalog_name,
                                  thaw_error *error);

/* One merged record, for thaw_text_free: {"id", "class", "parent", "template", "fields"}. A value
 * that is written twice and is not known as an array is the finding "repeated-field". */
THAW_API char *thaw_data_dump_json(const thaw_data *data, const char *catalog_name, const char *id,
                                   thaw_findings *findings, thaw_error *error);

/* How a unit or doodad type is drawn, for thaw_text_free: {"unit", "actor", "model", "path",
 * "variations", "guessed", ...}. An id of neither kind is THAW_ERROR_NOT_FOUND. */
THAW_API char *thaw_data_resolve_json(const thaw_data *data, const char *id,
                                      thaw_findings *findings, thaw_error *error);

#endif
