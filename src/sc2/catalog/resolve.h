/* From a unit or doodad type to its actor, its CModel and its model files.
 *
 * Any thread may resolve. Results go into the decoder's arena; keep one for each type. */
#ifndef SC2_CATALOG_RESOLVE_H
#define SC2_CATALOG_RESOLVE_H

#include "sc2/catalog/model_type.h"
#include "sc2/catalog/role.h"

typedef struct appearance {
    const char *id;
    bool known;                /* some layer has the unit, or the doodad's actor */
    const char *actor, *model; /* ids; NULL where the chain breaks */
    /* As the catalog spells it, for data_assets; the file need not be there. NULL for an
     * invisible type that the catalogs give no file. */
    const char *path;
    bool guessed;         /* the catalogs gave no path, so this one is made from the id */
    text_list variations; /* "..._00.m3" and on; empty when `path` is the only file */
    type_role role;       /* what to draw when the file is missing */

    model_type settings;   /* the model's */
    float scale[3];        /* the actor's, which multiplies the model's */
    float radius;          /* the unit's or the doodad's own, to size a stand-in */
    const char *footprint; /* an id for footprint_load; may be NULL */
} appearance;

/* An unknown id is no error: see `known`. */
bool resolve_unit(const catalog_decoder *decoder, const char *id, appearance *out);
bool resolve_doodad(const catalog_decoder *decoder, const char *id, appearance *out);
/* A CModel by itself, such as an effect's. Nothing stands in for it, so its role is invisible. */
bool resolve_lone_model(const catalog_decoder *decoder, const char *id, appearance *out);

/* The file for a placed object's `Variation`, which wraps around; `path` when there are none. */
const char *appearance_file(const appearance *look, uint32_t variation);

/* What `thaw data resolve --json` prints. */
json_t *appearance_json(const appearance *look);

#endif
