#include "sc2/actor/model_cache.h"

#include <inttypes.h>

#include "base/findings.h"
#include "base/writer.h"
#include "m3/m3.h"

typedef struct layer_file {
    const char *path;
    bool is_required;
} layer_file;

typedef ARRAY(layer_file) layer_files;

static layer_files list_layers(arena *scratch, const model_type *settings) {
    layer_files layers = {0};
    for (uint32_t i = 0; i < settings->required_anims.count; i++) {
        (void)ARRAY_PUSH(scratch, &layers, (layer_file){settings->required_anims.items[i], true});
    }
    for (uint32_t i = 0; i < settings->required_anims_ex.count; i++) {
        const char *path = settings->required_anims_ex.items[i].path;
        (void)(path && ARRAY_PUSH(scratch, &layers, (layer_file){path, true}));
    }
    for (uint32_t i = 0; i < settings->optional_anims.count; i++) {
        (void)ARRAY_PUSH(scratch, &layers, (layer_file){settings->optional_anims.items[i], false});
    }
    return layers;
}

static bool add_layer(const model_cache *cache, m3_model *model, layer_file layer, arena *scratch,
                      thaw_error *cause) {
    loaded_file file;
    if (vfs_has(cache->files, layer.path)) {
        return vfs_read(cache->files, layer.path, scratch, &file, cause) &&
               m3_add_animations(model, file.name, file.contents, NULL, cause);
    }
    if (layer.is_required) {
        report(cache->findings, THAW_SEVERITY_WARNING, "missing-animations", (place){model->file},
               "the model requires the animations in %s, which is missing", layer.path);
    }
    return !layer.is_required;
}

/* What a model that loads has wrong with it is for `thaw model` to say. */
static bool read_model(const model_cache *cache, const char *path, layer_files layers,
                       arena *scratch, scene **out, thaw_error *error) {
    loaded_file file;
    thaw_error cause = {0};
    m3_model *model = vfs_read(cache->files, path, scratch, &file, &cause)
                          ? m3_read(file.name, file.contents, NULL, &cause)
                          : NULL;
    bool is_whole = model != NULL;
    for (uint32_t i = 0; is_whole && i < layers.count; i++) {
        is_whole = add_layer(cache, model, layers.items[i], scratch, &cause);
    }
    *out = is_whole ? m3_to_scene(model, NULL, &cause) : NULL;
    m3_free(model);
    if (!*out && cause.code == THAW_ERROR_MEMORY) {
        return fail_memory(error);
    }
    if (!*out && cause.code && cause.code != THAW_ERROR_NOT_FOUND) {
        report_error(cache->findings, THAW_SEVERITY_WARNING, "bad-model", &cause);
    }
    return true;
}

/* Where the scene of that key is kept; NULL when memory runs out, or has for the key. */
static scene **find_slot(model_cache *cache, const char *key, bool *is_new) {
    const uint32_t number = key ? table_add(&cache->paths, &cache->memory, span_of(key)) : NO_ENTRY;
    *is_new = number == cache->scenes.count;
    if (number == NO_ENTRY || (*is_new && !ARRAY_PUSH(&cache->memory, &cache->scenes, NULL))) {
        return NULL;
    }
    return &cache->scenes.items[number];
}

static cached_model model_in(const model_cache *cache, scene *const *slot) {
    return (cached_model){*slot, (uint32_t)(slot - cache->scenes.items)};
}

/* Frees the key. */
static scene **take_slot(model_cache *cache, writer *key, bool *is_new) {
    write_u8(key, 0);
    scene **slot = find_slot(cache, key->failed ? NULL : (const char *)key->data, is_new);
    writer_free(key);
    return slot;
}

bool model_cache_get_animated(model_cache *cache, const char *path, const model_type *settings,
                              cached_model *out, thaw_error *error) {
    arena scratch = {0};
    const layer_files layers = list_layers(&scratch, settings);
    writer key = {0};
    write_text(&key, path);
    for (uint32_t i = 0; i < layers.count; i++) {
        write_format(&key, "\n%d%s", layers.items[i].is_required, layers.items[i].path);
    }
    key.failed |= scratch.failed;
    bool is_new;
    scene **slot = take_slot(cache, &key, &is_new);
    const bool succeeded =
        slot && (!is_new || read_model(cache, path, layers, &scratch, slot, error));
    arena_free(&scratch);
    if (!slot) {
        return fail_memory(error);
    }
    *out = model_in(cache, slot);
    return succeeded;
}

bool model_cache_get(model_cache *cache, const char *path, cached_model *out, thaw_error *error) {
    return model_cache_get_animated(cache, path, &(model_type){0}, out, error);
}

static scene *retexture(arena *memory, const scene *base, const char *const *textures) {
    scene *copy = arena_copy(memory, base, sizeof *base);
    scene_material *materials =
        arena_copy(memory, base->materials, base->material_count * sizeof *materials);
    if (!copy || !materials) {
        return NULL;
    }
    copy->memory = (arena){0};
    copy->materials = materials;
    for (uint32_t i = 0; i < base->material_count * SCENE_LAYER_ROLES; i++) {
        const scene_layer **layer = &materials[i / SCENE_LAYER_ROLES].layers[i % SCENE_LAYER_ROLES];
        if (*layer && textures[i]) {
            scene_layer *changed = arena_copy(memory, *layer, sizeof **layer);
            if (!changed) {
                return NULL;
            }
            changed->texture = textures[i];
            *layer = changed;
        }
    }
    return copy;
}

bool model_cache_get_retextured(model_cache *cache, cached_model base, const char *const *textures,
                                cached_model *out, thaw_error *error) {
    writer key = {0};
    write_text(&key, table_text(&cache->paths, base.number));
    for (uint32_t i = 0; i < base.source->material_count * SCENE_LAYER_ROLES; i++) {
        if (textures[i]) {
            write_format(&key, "\t%" PRIu32 " %s", i, textures[i]);
        }
    }
    bool is_new;
    scene **slot = take_slot(cache, &key, &is_new);
    if (slot && is_new) {
        *slot = retexture(&cache->memory, base.source, textures);
    }
    if (!slot || !*slot) {
        return fail_memory(error);
    }
    *out = model_in(cache, slot);
    return true;
}

void model_cache_free(model_cache *cache) {
    for (uint32_t i = 0; i < cache->scenes.count; i++) {
        scene_free(cache->scenes.items[i]);
    }
    arena_free(&cache->memory);
}
