/* An unpacked archive. Nothing is cached, so threads share no state and edits show at once. */
#include "vfs/backend.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"

typedef char disk_path[PATH_MAX];

static bool append_part(disk_path path, size_t length, span part) {
    const size_t room = sizeof(disk_path) - length;
    return (size_t)snprintf(path + length, room, "/%.*s", SPAN_ARGS(part)) < room;
}

/* Extends `path` by `rest` as the disk spells it. Folders that differ only in case count as one,
 * as they do on the systems that maps are made on. */
static bool resolve(disk_path path, const char *rest, struct stat *status) {
    const size_t length = strlen(path);
    if (!*rest) {
        return stat(path, status) == 0;
    }
    if (append_part(path, length, span_of(rest)) && stat(path, status) == 0) {
        return true;
    }
    path[length] = '\0';
    const span part = {rest, strcspn(rest, "/")};
    DIR *folder = opendir(path);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));) {
        found = span_equal_nocase(part, entry->d_name) &&
                append_part(path, length, span_of(entry->d_name)) &&
                resolve(path, rest + part.size + (rest[part.size] ? 1 : 0), status);
    }
    if (folder) {
        closedir(folder);
    }
    return found;
}

/* The file type of a member, or 0 if there is none. */
static mode_t locate(const archive *source, const char *member, disk_path path) {
    struct stat status;
    snprintf(path, sizeof(disk_path), "%s", source->name);
    return resolve(path, member, &status) ? status.st_mode & S_IFMT : 0;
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
    const char *folder;
    size_t root_length;
    arena *memory;
    text_list *out;
    thaw_error *error;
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
    listing walk = {folder, strlen(source->name), memory, out, error};
    snprintf(walk.path, sizeof walk.path, "%s", source->name);
    return list_folder(&walk, 0);
}

static archive *folder_open_member(const archive *source, const char *member, thaw_error *error) {
    disk_path path;
    const mode_t type = locate(source, member, path);
    if (type == S_IFDIR || type == S_IFREG) {
        return type == S_IFDIR ? folder_open(path, error) : mpq_open_file(path, error);
    }
    fail_no_member(source, member, error);
    return NULL;
}

archive *folder_open(const char *path, thaw_error *error) {
    static const archive_backend backend = {folder_has, folder_read, folder_list,
                                            folder_open_member, .size = folder_size};
    disk_path name;
    snprintf(name, sizeof name, "%s", path);
    for (size_t length = strlen(name); length > 1 && name[length - 1] == '/'; length--) {
        name[length - 1] = '\0';
    }
    return archive_create(&backend, sizeof(archive), name, error);
}
