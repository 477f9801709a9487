#include "vfs/backend.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"

void *archive_create(const archive_backend *backend, size_t size, const char *name,
                     thaw_error *error) {
    arena memory = {0};
    archive *made = arena_alloc(&memory, 1, size);
    const char *copy = arena_text(&memory, name);
    if (!made || !copy) {
        arena_free(&memory);
        fail_memory(error);
        return NULL;
    }
    *made = (archive){backend, copy, memory};
    return made;
}

void archive_free(archive *source) {
    while (source) {
        archive *parent = source->parent;
        if (source->backend->close) {
            source->backend->close(source);
        }
        arena_free(&source->memory);
        source = parent;
    }
}

#define HASH_FACTOR 0x9E3779B97F4A7C15u
#define CASE_BITS 0x2020202020202020u

uint32_t member_hash(span path) {
    uint64_t hash = 0, word;
    for (; path.size >= sizeof word; path.data += sizeof word, path.size -= sizeof word) {
        memcpy(&word, path.data, sizeof word);
        hash = (hash ^ hash >> 32 ^ (word | CASE_BITS)) * HASH_FACTOR;
    }
    word = 0;
    memcpy(&word, path.data, path.size);
    return (uint32_t)(((hash ^ hash >> 32 ^ (word | CASE_BITS)) * HASH_FACTOR) >> 32);
}

const char *member_in_place(span path) {
    char *text = (char *)path.data;
    text[path.size] = '\0';
    for (char *slash = text; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return text;
}

bool member_name_clean(const char *name, member_name clean) {
    size_t used = 0;
    while (*name) {
        const span part = {name, strcspn(name, "/\\")};
        name += part.size + (name[part.size] ? 1 : 0);
        if (span_equal(part, "..") || used + part.size + 2 > sizeof(member_name)) {
            return false;
        }
        if (part.size && !span_equal(part, ".")) {
            if (used) {
                clean[used++] = '/';
            }
            memcpy(clean + used, part.data, part.size);
            used += part.size;
        }
    }
    clean[used] = '\0';
    return true;
}

bool member_is_under(const char *member, const char *folder) {
    return !*folder || (text_starts_nocase(member, folder) && member[strlen(folder)] == '/');
}

bool member_is_own(const char *member) {
    return text_equal_nocase(member, "(listfile)") || text_equal_nocase(member, "(attributes)") ||
           text_equal_nocase(member, "(signature)");
}

bool fail_no_member(const archive *source, const char *member, thaw_error *error) {
    return FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(source->name), "it has no %s", member);
}

static archive *open_on_disk(const char *path, thaw_error *error) {
    return file_is_folder(path) ? folder_open(path, error) : mpq_open_file(path, error);
}

/* Opens what lies at `rest` inside `outer`, which it takes over. */
static archive *open_through(archive *outer, char *rest, thaw_error *error) {
    /* The first part of the path that names a file is the next archive on the way. */
    char *end = rest + strcspn(rest, "/\\");
    for (; *end; end += 1 + strcspn(end + 1, "/\\")) {
        *end = '\0';
        const bool is_file = archive_has(outer, rest);
        *end = '/';
        if (is_file) {
            break;
        }
    }
    const bool more = end[0] && end[1];
    *end = '\0';
    archive *inner = archive_open_member(outer, rest, error);
    if (!inner) {
        archive_free(outer);
        return NULL;
    }
    inner->parent = outer;
    return more ? open_through(inner, end + 1, error) : inner;
}

archive *archive_open(const char *path, thaw_error *error) {
    struct stat status;
    char head[LIMIT_PATH_BYTES];
    if (stat(path, &status) == 0 || strlen(path) >= sizeof head) {
        return open_on_disk(path, error);
    }
    /* Cut parts off until something exists, and look for the rest inside that. */
    memcpy(head, path, strlen(path) + 1);
    size_t length;
    while ((length = path_folder(head).size) > 1 || (length == 1 && head[0] != '/')) {
        head[length] = '\0';
        if (stat(head, &status) == 0) {
            break;
        }
    }
    const bool is_relative = length == 0;
    archive *outer =
        open_on_disk(is_relative ? "." : (length == 1 && head[0] == '/' ? "/" : head), error);
    if (!outer) {
        return NULL;
    }
    memcpy(head, path, strlen(path) + 1);
    thaw_error cause = {0};
    archive *found = open_through(outer, head + length, &cause);
    if (!found && cause.code == THAW_ERROR_NOT_FOUND) {
        error_set(error, cause.code, IN_FILE(path), "no such file or folder");
    } else if (!found && error) {
        *error = cause;
    }
    return found;
}

static archive *open_packed_member(const archive *parent, const char *member, thaw_error *error) {
    arena memory = {0};
    loaded_file file;
    archive *opened = archive_read(parent, member, &memory, &file, error)
                          ? mpq_open_owned(file.name, file.contents, &memory, error)
                          : NULL;
    arena_free(&memory);
    return opened;
}

archive *archive_open_member(const archive *parent, const char *member, thaw_error *error) {
    member_name clean;
    if (!member_name_clean(member, clean)) {
        fail_no_member(parent, member, error);
        return NULL;
    }
    if (parent->backend->open_member) {
        return parent->backend->open_member(parent, clean, error);
    }
    return parent->backend->has(parent, clean) ? open_packed_member(parent, clean, error)
                                               : subtree_open(parent, clean, error);
}

const char *archive_name(const archive *source) {
    return source->name;
}

bool archive_has(const archive *source, const char *member) {
    member_name clean;
    return member_name_clean(member, clean) && source->backend->has(source, clean);
}

bool archive_deletes(const archive *source, const char *member) {
    member_name clean;
    return source->backend->deletes && member_name_clean(member, clean) &&
           source->backend->deletes(source, clean);
}

bool archive_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                  thaw_error *error) {
    member_name clean;
    if (!member_name_clean(member, clean)) {
        return fail_no_member(source, member, error);
    }
    *out = (loaded_file){arena_format(memory, "%s/%s", source->name, clean)};
    return out->name ? source->backend->read(source, clean, memory, out, error)
                     : fail_memory(error);
}

int member_compare(const void *a, const void *b) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    const int order = text_compare_nocase(first, second);
    return order ? order : strcmp(first, second);
}

bool archive_list(const archive *source, const char *folder, arena *memory, text_list *out,
                  thaw_error *error) {
    member_name clean;
    const uint32_t first = out->count;
    if (!member_name_clean(folder, clean)) {
        return true;
    }
    if (!source->backend->list(source, clean, memory, out, error)) {
        return false;
    }
    const uint32_t end = out->count;
    if (end > first) {
        qsort(out->items + first, end - first, sizeof *out->items, member_compare);
    }
    out->count = first;
    for (uint32_t i = first; i < end; i++) {
        const char *name = out->items[i];
        const bool repeats =
            out->count > first && text_equal_nocase(out->items[out->count - 1], name);
        if (!repeats && member_is_under(name, clean)) {
            out->items[out->count++] = name;
        }
    }
    return true;
}

bool archive_has_folder(const archive *source, const char *folder) {
    member_name clean;
    if (source->backend->has_folder) {
        return member_name_clean(folder, clean) && source->backend->has_folder(source, clean);
    }
    arena scratch = {0};
    text_list members = {0};
    archive_list(source, folder, &scratch, &members, NULL);
    arena_free(&scratch);
    return members.count > 0;
}

bool archive_size(const archive *source, const char *member, uint64_t *out, thaw_error *error) {
    member_name clean;
    if (source->backend->size) {
        return (member_name_clean(member, clean) && source->backend->size(source, clean, out)) ||
               fail_no_member(source, member, error);
    }
    arena scratch = {0};
    loaded_file file = {0};
    const bool read = archive_read(source, member, &scratch, &file, error);
    *out = file.contents.size;
    arena_free(&scratch);
    return read;
}

bool archive_take_census(const archive *source, arena *memory, archive_census *out,
                         thaw_error *error) {
    *out = (archive_census){0};
    return !source->backend->census || source->backend->census(source, memory, out, error);
}
