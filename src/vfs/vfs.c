#include "vfs/vfs.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "vfs/backend.h"

typedef char joined_path[2 * LIMIT_PATH_BYTES];

bool vfs_mount(vfs *stack, arena *memory, const archive *source, const char *folder,
               thaw_error *error) {
    const char *copy = arena_text(memory, folder);
    return (copy && ARRAY_PUSH(memory, stack, (vfs_mount_point){source, copy})) ||
           fail_memory(error);
}

static const archive *find(const vfs *stack, const char *path, joined_path member) {
    for (uint32_t i = stack->count; i-- > 0;) {
        const vfs_mount_point *mount = &stack->items[i];
        const int length = snprintf(member, sizeof(joined_path), "%s/%s", mount->folder,
                                    mount->by_name ? path_name(path) : path);
        if (length >= (int)sizeof(joined_path)) {
            continue;
        }
        if (archive_has(mount->source, member)) {
            return mount->source;
        }
        if (archive_deletes(mount->source, member)) {
            break;
        }
    }
    return NULL;
}

bool vfs_has(const vfs *stack, const char *path) {
    joined_path member;
    return find(stack, path, member) != NULL;
}

uint64_t vfs_size(const vfs *stack, const char *path) {
    joined_path member;
    const archive *source = find(stack, path, member);
    uint64_t size;
    return source && archive_size(source, member, &size, NULL) ? size : 0;
}

bool vfs_read(const vfs *stack, const char *path, arena *memory, loaded_file *out,
              thaw_error *error) {
    joined_path member;
    const archive *source = find(stack, path, member);
    return source ? archive_read(source, member, memory, out, error)
                  : FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(path), "no mounted archive has it");
}

text_list vfs_files_in(const vfs *stack, const char *folder, arena *memory) {
    text_list found = {0};
    for (uint32_t i = stack->count; i-- > 0;) {
        const vfs_mount_point *mount = &stack->items[i];
        const char *inside = arena_format(memory, "%s/%s", mount->folder, folder);
        member_name clean;
        text_list members = {0};
        if (mount->by_name || !inside || !member_name_clean(inside, clean) ||
            !archive_list(mount->source, clean, memory, &members, NULL)) {
            continue;
        }
        for (uint32_t k = 0; k < members.count; k++) {
            const char *name = path_name(members.items[k]);
            if ((size_t)(name - members.items[k]) <= strlen(clean) + 1) {
                const char *path = arena_format(memory, "%s%s%s", folder, *folder ? "/" : "", name);
                memory->failed |= !path || !ARRAY_PUSH(memory, &found, path);
            }
        }
    }
    return found;
}
