#include "sc2/actor/model_cache.h"

#include "base/findings.h"
#include "m3/m3.h"

static bool read_model(model_cache *cache, const char *path, scene **out, thaw_error *error) {
    arena scratch = {0};
    loaded_file file;
    thaw_error cause = {0};
    if (vfs_read(cache->files, path, &scratch, &file, &cause)) {
        /* What a model that loads has wrong with it is for `thaw model` to say. */
        *out = m3_read_scene(file.name, file.contents, NULL, &cause);
    }
    arena_free(&scratch);
    if (!*out && cause.code == THAW_ERROR_MEMORY) {
        return fail_memory(error);
    }
    if (!*out && cause.code != THAW_ERROR_NOT_FOUND) {
        report_error(cache->findings, THAW_SEVERITY_WARNING, "bad-model", &cause);
    }
    return true;
}

bool model_cache_get(model_cache *cache, const char *path, cached_model *out, thaw_error *error) {
    const uint32_t number = table_add(&cache->paths, &cache->memory, span_of(path));
    const bool is_new = number == cache->scenes.count;
    if (number == NO_ENTRY || (is_new && !ARRAY_PUSH(&cache->memory, &cache->scenes, NULL))) {
        return fail_memory(error);
    }
    if (is_new && !read_model(cache, path, &cache->scenes.items[number], error)) {
        return false;
    }
    *out = (cached_model){cache->scenes.items[number], number};
    return true;
}

void model_cache_free(model_cache *cache) {
    for (uint32_t i = 0; i < cache->scenes.count; i++) {
        scene_free(cache->scenes.items[i]);
    }
    arena_free(&cache->memory);
}
