/* An unpacked archive. */
#include "vfs/backend.h"

#include <dirent.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/table.h"

typedef char disk_path[PATH_MAX];

/* Most lookups miss, and a miss in any letter case needs a folder's names. They are read once. */
typedef struct folder_archive {
    archive base;
    pthread_mutex_t lock;
    text_table paths;
    ARRAY(text_list) names; /* by the paths' numbers */
    const char *fence; /* the real folder that links must stay in; NULL lets them lead anywhere */
} folder_archive;

static bool append_part(disk_path path, size_t length, span part) {
    const size_t room = sizeof(disk_path) - length;
    return (size_t)snprintf(path + length, room, "/%.*s", SPAN_ARGS(part)) < room;
}

static bool check_fence(const archive *source, const char *path, thaw_error *error) {
    const char *fence = ((const folder_archive *)source)->fence;
    disk_path real;
    if (!fence || strcmp(fence, "/") == 0) {
        return true;
    }
    if (!realpath(path, real)) {
        return FAIL_SYSTEM(error, path, "open");
    }
    const size_t length = strlen(fence);
    return (strncmp(real, fence, length) == 0 && (real[length] == '/' || !real[length])) ||
           FAIL(error, THAW_ERROR_FORMAT, IN_FILE(path),
                "a link leads outside the folder; copy in what it leads to");
}

static bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

/* Empty for what is no folder. */
static text_list names_in(folder_archive *source, const char *path) {
    arena *memory = &source->base.memory;
    pthread_mutex_lock(&source->lock);
    const uint32_t number = ARRAY_RESERVE(memory, &source->names, source->names.count + 1)
                                ? table_add(&source->paths, memory, span_of(path))
                                : NO_ENTRY;
    if (number == source->names.count) {
        source->names.items[source->names.count++] = file_names_in(path, memory);
    }
    const text_list names = number == NO_ENTRY ? (text_list){0} : source->names.items[number];
    pthread_mutex_unlock(&source->lock);
    return names;
}

/* Extends `path` by `rest` as the disk spells it. Folders that differ only in case count as one,
 * as they do on the systems that maps are made on. */
static bool resolve(folder_archive *source, disk_path path, const char *rest, struct stat *status) {
    if (!*rest) {
        return stat(path, status) == 0;
    }
    const size_t length = strlen(path);
    const span part = {rest, strcspn(rest, "/")};
    const text_list names = names_in(source, path);
    const char *tried = NULL;
    for (uint32_t i = 0; i < names.count; i++) {
        if (!span_equal_nocase(part, names.items[i])) {
            continue;
        }
        /* Twin links back to their own folder would double the search with each part. */
        if (tried && append_part(path, length, span_of(tried)) && is_link(path)) {
            return false;
        }
        tried = names.items[i];
        if (append_part(path, length, span_of(tried)) &&
            resolve(source, path, rest + part.size + (rest[part.size] ? 1 : 0), status)) {
            return true;
        }
    }
    return false;
}

/* The file type of a member, or 0 if there is none. */
static mode_t locate(const archive *source, const char *member, disk_path path) {
    struct stat status;
    const size_t length = (size_t)snprintf(path, sizeof(disk_path), "%s", source->name);
    if (!append_part(path, length, span_of(member)) || stat(path, &status) != 0) {
        path[length] = '\0';
        if (!resolve((folder_archive *)source, path, member, &status)) {
            return 0;
        }
    }
    return status.st_mode & S_IFMT;
}

static bool folder_has(const archive *source, const char *member) {
    disk_path path;
    return locate(source, member, path) == S_IFREG;
}

static bool folder_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                        thaw_error *error) {
    disk_path path;
    if (locate(source, member, path) != S_IFREG) {
        return fail_no_member(source, member, error);
    }
    if (!check_fence(source, path, error)) {
        return false;
    }
    out->name = arena_text(memory, path);
    return out->name ? file_read(path, memory, &out->contents, error) : fail_memory(error);
}

static bool folder_size(const archive *source, const char *member, uint64_t *out) {
    disk_path path;
    struct stat status;
    if (locate(source, member, path) != S_IFREG || stat(path, &status) != 0) {
        return false;
    }
    *out = (uint64_t)status.st_size;
    return true;
}

typedef struct listing {
    const archive *source;
    const char *folder;
    size_t root_length;
    arena *memory;
    text_list *out;
    thaw_error *error;
    uint32_t folder_links;
    disk_path path;
} listing;

static bool list_folder(listing *walk, int depth);

static bool list_entry(listing *walk, unsigned char type, int depth) {
    const char *member = walk->path + walk->root_length + 1;
    if (!member_is_under(member, walk->folder) && !member_is_under(walk->folder, member) &&
        !text_equal_nocase(member, walk->folder)) {
        return true;
    }
    struct stat status;
    if ((type == DT_LNK || type == DT_UNKNOWN) && stat(walk->path, &status) == 0) {
        type = IFTODT(status.st_mode);
        if (!check_fence(walk->source, walk->path, walk->error)) {
            return false;
        }
        if (type == DT_DIR && is_link(walk->path) && ++walk->folder_links > LIMIT_FOLDER_LINKS) {
            return FAIL(walk->error, THAW_ERROR_LIMIT, IN_FILE(walk->path),
                        "more links to folders than the limit of %d", LIMIT_FOLDER_LINKS);
        }
    }
    if (type != DT_REG) {
        return type != DT_DIR || list_folder(walk, depth + 1);
    }
    if (walk->out->count >= LIMIT_ARCHIVE_MEMBERS) {
        return FAIL(walk->error, THAW_ERROR_LIMIT, IN_FILE(walk->path),
                    "more files than the limit of %d", LIMIT_ARCHIVE_MEMBERS);
    }
    const char *copy = arena_text(walk->memory, member);
    return (copy && ARRAY_PUSH(walk->memory, walk->out, copy)) || fail_memory(walk->error);
}

static bool list_folder(listing *walk, int depth) {
    if (depth > LIMIT_FOLDER_DEPTH) {
        return FAIL(walk->error, THAW_ERROR_LIMIT, IN_FILE(walk->path),
                    "folders nest deeper than the limit of %d", LIMIT_FOLDER_DEPTH);
    }
    DIR *folder = opendir(walk->path);
    if (!folder) {
        return FAIL_SYSTEM(walk->error, walk->path, "list");
    }
    const size_t length = strlen(walk->path);
    bool listed = true;
    for (const struct dirent *entry; listed && (entry = readdir(folder));) {
        /* What starts with a dot, such as .git, belongs to the user's tools. */
        if (entry->d_name[0] != '.' && append_part(walk->path, length, span_of(entry->d_name))) {
            listed = list_entry(walk, entry->d_type, depth);
        }
    }
    closedir(folder);
    return listed;
}

static bool folder_list(const archive *source, const char *folder, arena *memory, text_list *out,
                        thaw_error *error) {
    listing walk = {source, folder, strlen(source->name), memory, out, error};
    snprintf(walk.path, sizeof walk.path, "%s", source->name);
    return list_folder(&walk, 0);
}

/* Takes over `opened`, which may be NULL. */
static archive *with_fence(archive *opened, const char *fence, thaw_error *error) {
    if (opened && fence) {
        const char *copy = arena_text(&opened->memory, fence);
        if (!copy) {
            archive_free(opened);
            fail_memory(error);
            return NULL;
        }
        ((folder_archive *)opened)->fence = copy;
    }
    return opened;
}

static archive *folder_open_member(const archive *source, const char *member, thaw_error *error) {
    disk_path path;
    const mode_t type = locate(source, member, path);
    if (type != S_IFDIR && type != S_IFREG) {
        fail_no_member(source, member, error);
        return NULL;
    }
    if (!check_fence(source, path, error)) {
        return NULL;
    }
    const char *fence = ((const folder_archive *)source)->fence;
    return type == S_IFDIR ? with_fence(folder_open(path, error), fence, error)
                           : mpq_open_file(path, error);
}

static void folder_close(archive *source) {
    pthread_mutex_destroy(&((folder_archive *)source)->lock);
}

bool is_folder_archive(const archive *source) {
    return source->backend->has == folder_has;
}

archive *folder_open(const char *path, thaw_error *error) {
    static const archive_backend backend = {folder_has,         folder_read,  folder_list,
                                            folder_open_member, folder_close, .size = folder_size};
    disk_path name;
    snprintf(name, sizeof name, "%s", path);
    for (size_t length = strlen(name); length > 1 && name[length - 1] == '/'; length--) {
        name[length - 1] = '\0';
    }
    folder_archive *opened = archive_create(&backend, sizeof *opened, name, error);
    if (!opened) {
        return NULL;
    }
    pthread_mutex_init(&opened->lock, NULL);
    return &opened->base;
}

archive *archive_open_fenced(const char *path, thaw_error *error) {
    archive *opened = archive_open(path, error);
    disk_path real;
    if (!opened || !is_folder_archive(opened)) {
        return opened;
    }
    if (!realpath(opened->name, real)) {
        FAIL_SYSTEM(error, path, "open");
        archive_free(opened);
        return NULL;
    }
    return with_fence(opened, real, error);
}
