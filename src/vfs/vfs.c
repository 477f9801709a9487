#include "vfs/vfs.h"

#include <stdio.h>

#include "base/limits.h"
#include "base/text.h"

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

bool vfs_read(const vfs *stack, const char *path, arena *memory, loaded_file *out,
              thaw_error *error) {
    joined_path member;
    const archive *source = find(stack, path, member);
    return source ? archive_read(source, member, memory, out, error)
                  : FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(path), "no mounted archive has it");
}
