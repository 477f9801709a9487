#include "sc2/catalog/data.h"

#include "sc2/catalog/handle.h"
#include "sc2/catalog/request.h"

static bool mount_locale(thaw_data *data, const archive *source, const char *locale,
                         thaw_error *error) {
    static const char *const folders[] = {"%s.SC2Assets", "%s.SC2Data"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = arena_format(&data->memory, folders[i], locale);
        if (!folder) {
            return fail_memory(error);
        }
        if (!vfs_mount(&data->assets, &data->memory, source, folder, error)) {
            return false;
        }
    }
    return true;
}

static bool mount_document(thaw_data *data, const archive *source, thaw_error *error) {
    return vfs_mount(&data->assets, &data->memory, source, "", error) &&
           mount_locale(data, source, "Base", error) &&
           mount_locale(data, source, DEFAULT_LOCALE, error) &&
           (text_equal_nocase(data->locale, DEFAULT_LOCALE) ||
            mount_locale(data, source, data->locale, error));
}

static bool mount_assets(thaw_data *data, thaw_error *error) {
    if (data->builtin && !mount_document(data, data->builtin, error)) {
        return false;
    }
    for (uint32_t i = data->folders.count; i-- > 0;) {
        if (!vfs_mount(&data->assets, &data->memory, data->folders.items[i], "", error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < data->layers.count; i++) {
        const data_layer *layer = &data->layers.items[i];
        if (layer->origin != LAYER_BUILTIN && !mount_document(data, layer->source, error)) {
            return false;
        }
    }
    return true;
}

static bool keep_mods(thaw_data *data, const thaw_data_desc *desc, thaw_error *error) {
    for (size_t i = 0; i < desc->mod_count; i++) {
        const char *mod = arena_text(&data->memory, desc->mods[i]);
        if (!mod || !ARRAY_PUSH(&data->memory, &data->requested_mods, mod)) {
            return fail_memory(error);
        }
    }
    return true;
}

thaw_data *thaw_data_open(const thaw_data_desc *desc, thaw_error *error) {
    thaw_data_desc options = {0};
    if (!desc_copy(&options, sizeof options, desc, error)) {
        return NULL;
    }
    arena memory = {0};
    thaw_data *data = ARENA_NEW(&memory, thaw_data, 1);
    data_cache *cache = ARENA_NEW(&memory, data_cache, 1);
    const char *locale = arena_text(&memory, options.locale ? options.locale : DEFAULT_LOCALE);
    if (!data || !cache || !locale) {
        arena_free(&memory);
        fail_memory(error);
        return NULL;
    }
    *data =
        (thaw_data){.memory = memory, .cache = cache, .locale = locale, .quality = options.quality};
    pthread_mutex_init(&cache->lock, NULL);
    if (!layers_find(data, &options, error) || !mount_assets(data, error) ||
        !keep_mods(data, &options, error)) {
        thaw_data_free(data);
        return NULL;
    }
    return data;
}

void thaw_data_free(thaw_data *data) {
    if (!data) {
        return;
    }
    for (uint32_t i = data->archives.count; i-- > 0;) {
        archive_free(data->archives.items[i]);
    }
    pthread_mutex_destroy(&data->cache->lock);
    arena_free(&data->cache->memory);
    arena_free(&data->memory);
}

size_t data_layer_count(const thaw_data *data) {
    return data->layers.count;
}

const data_layer *data_layer_at(const thaw_data *data, size_t index) {
    return &data->layers.items[index];
}

const archive *data_builtin(const thaw_data *data) {
    return data->builtin;
}

bool data_lacks_base(const thaw_data *data) {
    return data->lacks_base;
}

thaw_quality data_quality(const thaw_data *data) {
    return data->quality;
}

const text_list *data_requested_mods(const thaw_data *data) {
    return &data->requested_mods;
}

const char *data_locale(const thaw_data *data) {
    return data->locale;
}

const vfs *data_assets(const thaw_data *data) {
    return &data->assets;
}

static const game_strings *read_strings(const thaw_data *data, thaw_error *error) {
    arena *memory = &data->cache->memory;
    game_strings *strings = ARENA_NEW(memory, game_strings, data->layers.count);
    bool read = strings || fail_memory(error);
    for (uint32_t i = 0; read && i < data->layers.count; i++) {
        read = game_strings_read(data->layers.items[i].source, data->locale, memory, &strings[i],
                                 error);
    }
    return read ? strings : NULL;
}

bool data_find_text(const thaw_data *data, const char *key, const char **text, thaw_error *error) {
    data_cache *cache = data->cache;
    pthread_mutex_lock(&cache->lock);
    if (!cache->strings) {
        cache->strings = read_strings(data, error);
    }
    const game_strings *strings = cache->strings;
    pthread_mutex_unlock(&cache->lock);

    const game_string *found = NULL;
    for (uint32_t i = data->layers.count; strings && !found && i-- > 0;) {
        found = game_strings_find(&strings[i], key);
    }
    *text = found ? found->text : NULL;
    return strings != NULL;
}
