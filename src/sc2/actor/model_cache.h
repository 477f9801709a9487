/* Model files as scenes, each read once. */
#ifndef SC2_ACTOR_MODEL_CACHE_H
#define SC2_ACTOR_MODEL_CACHE_H

#include "base/table.h"
#include "sc2/catalog/model_type.h"
#include "scene/scene.h"
#include "vfs/vfs.h"

typedef struct cached_model {
    const scene *source; /* NULL when the file is missing or damaged */
    uint32_t number;     /* small and stable, to keep things beside it */
} cached_model;

/* Start one as {.files = ..., .findings = ..., .paths.loose = true}. */
typedef struct model_cache {
    const vfs *files;
    thaw_findings *findings;
    arena memory;
    text_table paths;
    ARRAY(scene *) scenes; /* by the paths' numbers */
} model_cache;

/* Fails only when memory runs out. A damaged file is a finding, "bad-model". */
bool model_cache_get(model_cache *cache, const char *path, cached_model *out, thaw_error *error);
/* With the CModel's .m3a files layered on. Without a required one there is no model, but a finding,
 * "missing-animations". */
bool model_cache_get_animated(model_cache *cache, const char *path, const model_type *settings,
                              cached_model *out, thaw_error *error);
/* A model that shares all but its materials with `base`. `textures` has a path, which must outlive
 * the cache, for each role of each material, or NULL to leave that layer alone. */
bool model_cache_get_retextured(model_cache *cache, cached_model base, const char *const *textures,
                                cached_model *out, thaw_error *error);
void model_cache_free(model_cache *cache);

#endif
