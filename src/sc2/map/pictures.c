#include "sc2/map/pictures.h"

#include "sc2/catalog/data.h"
#include "sc2/catalog/game_strings.h"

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

bool map_read_picture(const thaw_map *map, const thaw_data *data, const char *path, arena *memory,
                      image *out, thaw_error *error) {
    vfs own = {0};
    if (!mount_map(map, memory, &own, error)) {
        return false;
    }
    loaded_file file;
    return vfs_read(data && !vfs_has(&own, path) ? data_assets(data) : &own, path, memory, &file,
                    error) &&
           image_read(file.name, file.contents, memory, out, error);
}
