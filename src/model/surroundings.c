#include "model/surroundings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "sc2/catalog/data.h"

/* Tries each folder on the path from the innermost, since an MPQ need not list its folders. */
static bool read_from_archive(const char *path, arena *memory, bytes *out, thaw_error *error) {
    char *folder = arena_text(memory, path);
    if (!folder) {
        return fail_memory(error);
    }
    thaw_error cause = {.code = THAW_ERROR_NOT_FOUND};
    archive *source = NULL;
    size_t length;
    while (!source && cause.code == THAW_ERROR_NOT_FOUND &&
           (length = path_folder(folder).size) > 0) {
        folder[length] = '\0';
        source = archive_open(folder, &cause);
    }
    loaded_file file;
    const bool found =
        source && archive_read(source, path + strlen(folder) + 1, memory, &file, &cause);
    archive_free(source);
    if (found) {
        *out = file.contents;
    } else if (cause.code == THAW_ERROR_NOT_FOUND) {
        error_set(error, cause.code, IN_FILE(path), "no such file");
    } else if (error) {
        *error = cause;
    }
    return found;
}

bool model_read_file(const char *path, arena *memory, bytes *out, thaw_error *error) {
    return access(path, F_OK) == 0 ? file_read(path, memory, out, error)
                                   : read_from_archive(path, memory, out, error);
}

/* A path that leads into an archive has no real path, so the working folder completes it. */
static char *absolute_path(const char *path, arena *memory) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved)) {
        return arena_text(memory, resolved);
    }
    const bool is_whole = path[0] == '/' || !getcwd(resolved, sizeof resolved);
    return is_whole ? arena_text(memory, path) : arena_format(memory, "%s/%s", resolved, path);
}

/* Innermost first. A folder that cannot be opened holds no textures, and is no fault. */
static bool open_folders_above(const char *model_path, surroundings *around) {
    char *folder = absolute_path(model_path, &around->memory);
    for (size_t length; folder && around->opened.count < LIMIT_FOLDER_DEPTH &&
                        (length = path_folder(folder).size) > 1;) {
        folder[length] = '\0';
        archive *source = archive_open(folder, NULL);
        if (source && !ARRAY_PUSH(&around->memory, &around->opened, source)) {
            archive_free(source);
            return false;
        }
    }
    return folder != NULL;
}

bool surroundings_open(const char *model_path, const thaw_data *data, surroundings *out,
                       thaw_error *error) {
    *out = (surroundings){0};
    arena *memory = &out->memory;
    const vfs *assets = data ? data_assets(data) : &(const vfs){0};
    if (!open_folders_above(model_path, out) ||
        !ARRAY_RESERVE(memory, &out->files, assets->count + out->opened.count + 1)) {
        return fail_memory(error);
    }
    vfs_mount_point *mounts = out->files.items;
    for (uint32_t i = 0; i < assets->count; i++) {
        mounts[out->files.count++] = assets->items[i];
    }
    if (out->opened.count) {
        mounts[out->files.count++] = (vfs_mount_point){out->opened.items[0], "", .by_name = true};
    }
    for (uint32_t i = out->opened.count; i-- > 0;) {
        mounts[out->files.count++] = (vfs_mount_point){out->opened.items[i], ""};
    }
    return true;
}

void surroundings_close(surroundings *around) {
    for (uint32_t i = 0; i < around->opened.count; i++) {
        archive_free(around->opened.items[i]);
    }
    arena_free(&around->memory);
}
