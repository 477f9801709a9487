/* Files that exist only in memory. */
#include "vfs/backend.h"

#include "base/table.h"

typedef struct memory_archive {
    archive base;
    text_table names;
    ARRAY(bytes) contents; /* by the names' numbers */
} memory_archive;

static bool memory_has(const archive *source, const char *member) {
    return table_find(&((const memory_archive *)source)->names, span_of(member)) != NO_ENTRY;
}

static bytes copy_bytes(arena *memory, bytes original) {
    const char *copy = arena_text_n(memory, (const char *)original.data, original.size);
    return (bytes){(const uint8_t *)copy, original.size};
}

static bool memory_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                        thaw_error *error) {
    const memory_archive *files = (const memory_archive *)source;
    const uint32_t number = table_find(&files->names, span_of(member));
    if (number == NO_ENTRY) {
        return fail_no_member(source, member, error);
    }
    out->contents = copy_bytes(memory, files->contents.items[number]);
    return out->contents.data || fail_memory(error);
}

static bool memory_list(const archive *source, const char *folder, arena *memory, text_list *out,
                        thaw_error *error) {
    (void)folder;
    const text_table *names = &((const memory_archive *)source)->names;
    for (uint32_t i = 0; i < names->entries.count; i++) {
        const char *name = arena_text(memory, table_text(names, i));
        if (!name || !ARRAY_PUSH(memory, out, name)) {
            return fail_memory(error);
        }
    }
    return true;
}

static const archive_backend backend = {memory_has, memory_read, memory_list};

archive *archive_new(const char *name, thaw_error *error) {
    memory_archive *files = archive_create(&backend, sizeof *files, name, error);
    if (!files) {
        return NULL;
    }
    files->names.loose = true;
    return &files->base;
}

bool archive_put(archive *in_memory, const char *member, bytes contents, thaw_error *error) {
    member_name clean;
    if (in_memory->backend != &backend || !member_name_clean(member, clean)) {
        return FAIL(error, THAW_ERROR_ARGUMENT, IN_FILE(in_memory->name), "cannot put %s here",
                    member);
    }
    memory_archive *files = (memory_archive *)in_memory;
    arena *memory = &in_memory->memory;
    const bytes copy = copy_bytes(memory, contents);
    const bool has_room =
        copy.data && ARRAY_RESERVE(memory, &files->contents, files->contents.count + 1);
    const uint32_t number = has_room ? table_add(&files->names, memory, span_of(clean)) : NO_ENTRY;
    if (number == NO_ENTRY) {
        return fail_memory(error);
    }
    files->contents.count = files->names.entries.count;
    files->contents.items[number] = copy;
    return true;
}
