/* Files by path or by number: mounted folders and archives, and a list that pairs the two.
 *
 * Later mounts win. Once it is set up, several threads may read through one gateway. */
#ifndef VFS_GATEWAY_H
#define VFS_GATEWAY_H

#include "thaw/files.h"
#include "vfs/vfs.h"

typedef struct thaw_files gateway;

/* Either may be missing: a NULL path, or an id of 0. With both, the id is tried first. */
typedef struct file_key {
    const char *path;
    uint32_t id;
} file_key;

/* One that starts with the mounts and ids of `base`, which may be NULL and must outlive it. */
gateway *gateway_over(const gateway *base, thaw_error *error);
/* Adds the mounts of `tree`, whose archives must outlive the gateway. */
bool gateway_borrow(gateway *files, const vfs *tree, thaw_error *error);
/* Unless a listfile was given, uses the listfile.csv of the latest mount that has one. */
bool gateway_adopt_listfile(gateway *files, thaw_error *error);

/* Takes over `source`, also when it fails. */
bool gateway_mount(gateway *files, archive *source, thaw_error *error);
bool gateway_add_id(gateway *files, uint32_t id, const char *path, thaw_error *error);

/* NULL or 0 where the list does not have it, or `files` is NULL. */
const char *gateway_path_of(const gateway *files, uint32_t id);
uint32_t gateway_id_of(const gateway *files, const char *path);

/* As archive_read. */
bool gateway_read(const gateway *files, file_key key, arena *memory, loaded_file *out,
                  thaw_error *error);
const vfs *gateway_tree(const gateway *files);

#endif
