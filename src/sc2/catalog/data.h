/* The inside of thaw_data: its layers, their assets and their text.
 *
 * Any thread may call these, and what they return lives as long as the handle. */
#ifndef SC2_CATALOG_DATA_H
#define SC2_CATALOG_DATA_H

#include "thaw/data.h"
#include "vfs/vfs.h"

typedef enum layer_origin {
    LAYER_BUILTIN,
    LAYER_BASE, /* one of Blizzard's mods or campaigns */
    LAYER_MOD,
    LAYER_MAP,
} layer_origin;

typedef struct data_layer {
    const char *name; /* "Mods/Void.SC2Mod", or the path that was given */
    const archive *source;
    layer_origin origin;
} data_layer;

/* From the bottom up: a later layer wins. */
size_t data_layer_count(const thaw_data *data);
const data_layer *data_layer_at(const thaw_data *data, size_t index);

/* The built-in mod, whether or not it is a layer; NULL if it is not installed. */
const archive *data_builtin(const thaw_data *data);

/* Whether the built-in mod takes the place of base mods that were not found. Most of the game's
 * ids are then unknown, and worth one message for all rather than one each. */
bool data_lacks_base(const thaw_data *data);

thaw_quality data_quality(const thaw_data *data);

/* Where a catalog's "Assets\..." paths lead. From the bottom up: the built-in mod, the data
 * folders, then each layer's root, Base.SC2Assets, Base.SC2Data and locale folders. */
const vfs *data_assets(const thaw_data *data);

/* Sets `text` to the topmost layer's string for a key such as "Unit/Name/Marine", or to NULL. */
bool data_find_text(const thaw_data *data, const char *key, const char **text, thaw_error *error);

/* Parses every catalog file, and reports each top-level element that no catalog takes, in layers of
 * the origin `lowest` and above: `unknown-class`, or `incomplete-record` for one with no id. */
bool data_report_ignored(const thaw_data *data, layer_origin lowest, thaw_findings *findings,
                         thaw_error *error);

#endif
