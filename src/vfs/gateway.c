#include "vfs/gateway.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "base/file.h"
#include "vfs/casc.h"
#include "vfs/listfile.h"
#include "vfs/patch_chain.h"

#define LISTFILE_NAME "listfile.csv"

typedef struct found_list {
    listfile ids;
    const char *folder;
    struct found_list *next;
} found_list;

struct thaw_files {
    arena memory;
    ARRAY(archive *) owned;
    vfs tree;
    listfile ids;
    const gateway *base;
    const listfile *adopted;

    /* The lists that gateways over this one have come upon, so that a batch reads each once. */
    pthread_mutex_t lock;
    arena found_memory;
    found_list *found;
};

thaw_files *thaw_files_new(thaw_error *error) {
    arena memory = {0};
    gateway *files = ARENA_NEW(&memory, gateway, 1);
    if (!files) {
        fail_memory(error);
        return NULL;
    }
    files->memory = memory;
    pthread_mutexattr_t kind; /* a storage that is asked for a list asks for ids in turn */
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&files->lock, &kind);
    pthread_mutexattr_destroy(&kind);
    return files;
}

bool gateway_borrow(gateway *files, const vfs *tree, thaw_error *error) {
    for (uint32_t i = 0; i < tree->count; i++) {
        if (!ARRAY_PUSH(&files->memory, &files->tree, tree->items[i])) {
            return fail_memory(error);
        }
    }
    return true;
}

gateway *gateway_over(const gateway *base, thaw_error *error) {
    gateway *files = thaw_files_new(error);
    if (files && base && !gateway_borrow(files, &base->tree, error)) {
        thaw_files_free(files);
        return NULL;
    }
    if (files) {
        files->base = base;
    }
    return files;
}

void thaw_files_free(thaw_files *files) {
    if (files) {
        for (uint32_t i = 0; i < files->owned.count; i++) {
            archive_free(files->owned.items[i]);
        }
        pthread_mutex_destroy(&files->lock);
        arena_free(&files->found_memory);
        arena_free(&files->memory);
    }
}

bool gateway_mount(gateway *files, archive *source, thaw_error *error) {
    if (!source) {
        return false;
    }
    if (!ARRAY_PUSH(&files->memory, &files->owned, source)) {
        archive_free(source);
        return fail_memory(error);
    }
    return vfs_mount(&files->tree, &files->memory, source, "", error);
}

/* A storage is mounted before any list is given, or found by a gateway over this one. */
static uint32_t id_in_any_list(void *context, const char *path) {
    gateway *files = context;
    uint32_t id = gateway_id_of(files, path);
    pthread_mutex_lock(&files->lock);
    for (const found_list *list = files->found; !id && list; list = list->next) {
        id = listfile_id_of(&list->ids, path);
    }
    pthread_mutex_unlock(&files->lock);
    return id;
}

static bool mount_storage(gateway *files, const char *path, thaw_error *error) {
    archive *storage;
    return casc_open(path, (casc_options){.namer = {id_in_any_list, files}}, &storage, error) &&
           (!storage || gateway_mount(files, storage, error));
}

bool thaw_files_mount(thaw_files *files, const char *path, thaw_error *error) {
    if (!files || !path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "mounting needs files and a path");
    }
    const uint32_t before = files->tree.count;
    patch_chain chain;
    bool mounted =
        patch_chain_find(path, &files->memory, &chain, error) && mount_storage(files, path, error);
    for (uint32_t i = 0; mounted && i < chain.count; i++) {
        const chain_link *link = &chain.items[i];
        archive *source = archive_open(link->path, error);
        mounted =
            gateway_mount(files, source, error) &&
            (!link->folder || vfs_mount(&files->tree, &files->memory, source, link->folder, error));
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
    loaded_file file = {path};
    return file_read(path, &files->memory, &file.contents, error) &&
           listfile_read(&files->ids, &files->memory, &file, error);
}

static const listfile *read_once(gateway *keeper, const archive *source, thaw_error *error) {
    for (const found_list *known = keeper->found; known; known = known->next) {
        if (strcmp(known->folder, archive_name(source)) == 0) {
            return &known->ids;
        }
    }
    arena *memory = &keeper->found_memory;
    found_list *added = ARENA_NEW(memory, found_list, 1);
    const char *folder = arena_text(memory, archive_name(source));
    loaded_file file;
    if (!((added && folder) || fail_memory(error)) ||
        !archive_read(source, LISTFILE_NAME, memory, &file, error) ||
        !listfile_read(&added->ids, memory, &file, error)) {
        return NULL;
    }
    added->folder = folder;
    added->next = keeper->found;
    keeper->found = added;
    return &added->ids;
}

static bool has_listfile(const gateway *files) {
    return files->adopted || files->ids.entries.count;
}

bool gateway_adopt_listfile(gateway *files, thaw_error *error) {
    gateway *keeper = files;
    while (keeper->base && !has_listfile(keeper)) {
        keeper = (gateway *)keeper->base;
    }
    if (has_listfile(keeper)) {
        return true;
    }
    for (uint32_t i = files->tree.count; i-- > 0;) {
        const archive *source = files->tree.items[i].source;
        if (archive_has(source, LISTFILE_NAME)) {
            pthread_mutex_lock(&keeper->lock);
            files->adopted = read_once(keeper, source, error);
            pthread_mutex_unlock(&keeper->lock);
            return files->adopted != NULL;
        }
    }
    return true;
}

bool gateway_add_id(gateway *files, uint32_t id, const char *path, thaw_error *error) {
    return listfile_add(&files->ids, &files->memory, id, path, error);
}

const char *gateway_path_of(const gateway *files, uint32_t id) {
    if (!files) {
        return NULL;
    }
    const char *path = listfile_path_of(&files->ids, id);
    path = !path && files->adopted ? listfile_path_of(files->adopted, id) : path;
    return path ? path : gateway_path_of(files->base, id);
}

uint32_t gateway_id_of(const gateway *files, const char *path) {
    if (!files || !path) {
        return 0;
    }
    uint32_t id = listfile_id_of(&files->ids, path);
    id = !id && files->adopted ? listfile_id_of(files->adopted, path) : id;
    return id ? id : gateway_id_of(files->base, path);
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
