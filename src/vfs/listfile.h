/* FileDataIDs and the paths that they stand for, found from either side.
 *
 * A zeroed list is empty. Of two entries for one id or one path, the later wins. */
#ifndef VFS_LISTFILE_H
#define VFS_LISTFILE_H

#include "vfs/archive.h"

typedef struct listfile_entry {
    const char *path; /* with forward slashes */
    uint32_t id, path_hash;
} listfile_entry;

typedef struct listfile {
    ARRAY(listfile_entry) entries;
    uint32_t *by_id, *by_path; /* hash tables of entries' numbers, from 1 */
    uint32_t slot_bits, indexed;
} listfile;

/* Adds a file's lines of "ID;PATH" or "ID,PATH": all of them, or none. The contents must lie in
 * `memory`, and become the list's own. */
bool listfile_read(listfile *list, arena *memory, const loaded_file *file, thaw_error *error);
bool listfile_add(listfile *list, arena *memory, uint32_t id, const char *path, thaw_error *error);

/* NULL or 0 where the list does not have it. A path takes either slash and any letter case. */
const char *listfile_path_of(const listfile *list, uint32_t id);
uint32_t listfile_id_of(const listfile *list, const char *path);

#endif
