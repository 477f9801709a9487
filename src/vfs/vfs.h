/* A stack of archives seen as one tree, in which the latest mount wins.
 *
 * A zeroed stack is empty. It borrows the archives. Several threads may read one. */
#ifndef VFS_VFS_H
#define VFS_VFS_H

#include "vfs/archive.h"

typedef struct vfs_mount_point {
    const archive *source;
    const char *folder;
    bool by_name; /* its files answer to any path that ends in their name */
} vfs_mount_point;

typedef ARRAY(vfs_mount_point) vfs;

/* Shows the contents of `folder` ("" for the whole archive) at the root of the tree. */
bool vfs_mount(vfs *stack, arena *memory, const archive *source, const char *folder,
               thaw_error *error);

bool vfs_has(const vfs *stack, const char *path);
/* As archive_size; 0 for a file that is missing or damaged. */
uint64_t vfs_size(const vfs *stack, const char *path);
/* The paths of the files directly in a folder, less those of a mount that cannot be listed. */
text_list vfs_files_in(const vfs *stack, const char *folder, arena *memory);
/* As archive_read. */
bool vfs_read(const vfs *stack, const char *path, arena *memory, loaded_file *out,
              thaw_error *error);

#endif
