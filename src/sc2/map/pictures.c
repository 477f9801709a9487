#include "sc2/map/pictures.h"

#include <stb_image.h>

#include "sc2/catalog/data.h"
#include "sc2/catalog/game_strings.h"

#define JPEG_MAGIC "\xFF\xD8\xFF"

static bool mount_map(const thaw_map *map, arena *memory, vfs *out, thaw_error *error) {
    const archive *source = map_archive(map);
    const char *locale = game_strings_pick_locale(source, map_locale(map));
    const char *localized = arena_format(memory, "%s.SC2Assets", locale ? locale : DEFAULT_LOCALE);
    const char *const folders[] = {"", "Base.SC2Assets", "Base.SC2Data", localized};
    bool ok = localized || fail_memory(error);
    for (size_t i = 0; ok && i < COUNT_OF(folders); i++) {
        ok = vfs_mount(out, memory, source, folders[i], error);
    }
    return ok;
}

static bool fail_jpeg(const loaded_file *file, thaw_error *error) {
    return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(file->name), "a damaged JPEG picture: %s",
                stbi_failure_reason());
}

/* Only a map's own pictures are ever JPEG; textures are not. */
static bool read_jpeg(const loaded_file *file, arena *memory, image *out, thaw_error *error) {
    const int size = (int)file->contents.size;
    int width, height, channels;
    if (!stbi_info_from_memory(file->contents.data, size, &width, &height, &channels)) {
        return fail_jpeg(file, error);
    }
    if (!image_new(out, (uint32_t)width, (uint32_t)height, memory, error)) {
        return false;
    }
    uint8_t *pixels =
        stbi_load_from_memory(file->contents.data, size, &width, &height, &channels, sizeof(rgba));
    if (!pixels) {
        return fail_jpeg(file, error);
    }
    memcpy(out->pixels, pixels, sizeof(rgba) * out->width * out->height);
    stbi_image_free(pixels);
    return true;
}

bool map_read_picture(const thaw_map *map, const thaw_data *data, const char *path, arena *memory,
                      image *out, thaw_error *error) {
    vfs own = {0};
    if (!mount_map(map, memory, &own, error)) {
        return false;
    }
    loaded_file file;
    if (!vfs_read(data && !vfs_has(&own, path) ? data_assets(data) : &own, path, memory, &file,
                  error)) {
        return false;
    }
    const bool is_jpeg =
        strncmp((const char *)file.contents.data, JPEG_MAGIC, strlen(JPEG_MAGIC)) == 0;
    return is_jpeg ? read_jpeg(&file, memory, out, error)
                   : image_read(file.name, file.contents, memory, out, error);
}
