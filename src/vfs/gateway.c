#include "vfs/gateway.h"

#include <inttypes.h>

#include "vfs/listfile.h"
#include "vfs/patch_chain.h"

struct thaw_files {
    arena memory;
    ARRAY(archive *) owned;
    vfs tree;
    listfile ids;
};

thaw_files *thaw_files_new(thaw_error *error) {
    arena memory = {0};
    gateway *files = ARENA_NEW(&memory, gateway, 1);
    if (!files) {
        fail_memory(error);
        return NULL;
    }
    files->memory = memory;
    return files;
}

void thaw_files_free(thaw_files *files) {
    if (files) {
        for (uint32_t i = 0; i < files->owned.count; i++) {
            archive_free(files->owned.items[i]);
        }
        arena_free(&files->memory);
    }
}

static bool mount_owned(gateway *files, archive *source, const char *folder, thaw_error *error) {
    if (!source) {
        return false;
    }
    if (!ARRAY_PUSH(&files->memory, &files->owned, source)) {
        archive_free(source);
        return fail_memory(error);
    }
    return vfs_mount(&files->tree, &files->memory, source, folder, error);
}

bool gateway_mount(gateway *files, archive *source, thaw_error *error) {
    return mount_owned(files, source, "", error);
}

bool thaw_files_mount(thaw_files *files, const char *path, thaw_error *error) {
    if (!files || !path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "mounting needs files and a path");
    }
    const uint32_t before = files->tree.count;
    patch_chain chain;
    bool mounted = patch_chain_find(path, &files->memory, &chain, error);
    for (uint32_t i = 0; mounted && i < chain.count; i++) {
        const chain_link *link = &chain.items[i];
        mounted = mount_owned(files, archive_open(link->path, error), link->folder, error);
    }
    if (mounted && gateway_mount(files, archive_open(path, error), error)) {
        return true;
    }
    files->tree.count = before;
    return false;
}

bool thaw_files_add_listfile(thaw_files *files, const char *path, thaw_error *error) {
    if (!files || !path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "a listfile needs files and a path");
    }
    return listfile_read(&files->ids, &files->memory, path, error);
}

bool gateway_add_id(gateway *files, uint32_t id, const char *path, thaw_error *error) {
    return listfile_add(&files->ids, &files->memory, id, path, error);
}

const char *gateway_path_of(const gateway *files, uint32_t id) {
    return files ? listfile_path_of(&files->ids, id) : NULL;
}

uint32_t gateway_id_of(const gateway *files, const char *path) {
    return files && path ? listfile_id_of(&files->ids, path) : 0;
}

bool gateway_read(const gateway *files, file_key key, arena *memory, loaded_file *out,
                  thaw_error *error) {
    const char *listed = gateway_path_of(files, key.id);
    const char *path = listed && (!key.path || vfs_has(&files->tree, listed)) ? listed : key.path;
    return path ? vfs_read(&files->tree, path, memory, out, error)
                : FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE,
                       "no listfile has the FileDataID %" PRIu32, key.id);
}

const vfs *gateway_tree(const gateway *files) {
    return &files->tree;
}
